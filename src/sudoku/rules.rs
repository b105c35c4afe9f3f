//! All of a puzzle but its givens, and the model made from that.

use std::collections::HashSet;
use std::fmt;
use std::sync::OnceLock;

use super::houses::{self, chess_pairs, pair_name};
use super::sandwich::Sandwich;
use super::{Cell, House, HouseKind, Shape, Variant, innies, joint_sums};
use crate::{Grid, Mark, Model, Region, Rule, all, all_different, distinct_sum, relation, sum};

/// What is derived from the shape and the variants is made when it is first needed.
pub(super) struct Rules {
    pub shape: Shape,
    pub variants: Vec<Variant>,
    /// Dots and signs that do not hold, but that still exempt their cells from a rule that all are given.
    pub left_out: Vec<Variant>,
    houses: OnceLock<Vec<House>>,
    peers: OnceLock<Vec<Vec<Cell>>>,
    model: OnceLock<(Model, Grid)>,
}

impl Rules {
    pub fn new(shape: Shape, variants: Vec<Variant>, left_out: Vec<Variant>) -> Self {
        let (houses, peers, model) = Default::default();
        Self { shape, variants, left_out, houses, peers, model }
    }

    /// The rules that all plain puzzles of this shape share.
    #[inline]
    pub fn plain(shape: Shape) -> &'static Self {
        static PLAIN: [OnceLock<Box<Rules>>; Shape::COUNT] =
            [const { OnceLock::new() }; Shape::COUNT];
        PLAIN[shape.number()].get_or_init(|| Box::new(Self::new(shape, Vec::new(), Vec::new())))
    }

    pub fn drawn(&self) -> impl Iterator<Item = &Variant> {
        self.variants.iter().chain(&self.left_out)
    }

    pub fn houses(&self) -> &[House] {
        self.houses.get_or_init(|| houses::houses(self.shape, &self.variants))
    }

    #[track_caller]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        let all = || houses::peers(self.shape, self.houses(), &self.variants);
        &self.peers.get_or_init(all)[self.shape.place(cell)]
    }

    #[inline]
    pub fn model(&self) -> &(Model, Grid) {
        self.model.get_or_init(|| self.build())
    }

    fn build(&self) -> (Model, Grid) {
        let (mut model, size) = (Model::new(), self.shape.size());
        let grid = model.grid(size, size, 1..=size as i64);
        model.title("Sudoku");
        for house in self.houses() {
            model.rule(house.name(), all_different(grid.region(house.cells())));
            match house.kind() {
                HouseKind::Box => model.mark(Mark::region(house.cells())),
                HouseKind::Diagonal => model.mark(Mark::line(house.cells()).hue(200)),
                HouseKind::Window => model.mark(Mark::area(house.cells())),
                HouseKind::Row | HouseKind::Column | HouseKind::Cage | HouseKind::Extra => {}
            }
        }
        for variant in &self.variants {
            self.add(variant, &mut model, &grid);
        }
        innies::add_rules(self, &mut model, &grid);
        joint_sums::add_rules(self, &mut model, &grid);
        (model, grid)
    }

    /// Adds what `variant` asks beyond its houses.
    fn add(&self, variant: &Variant, model: &mut Model, grid: &Grid) {
        let (rule, mark) = match variant {
            Variant::FallingDiagonal | Variant::RisingDiagonal | Variant::Jigsaw(_) => return,
            Variant::Marking(marking) => return marking.add(self, model, grid),
            Variant::Windoku => return self.add_hidden_windows(model, grid),
            Variant::AntiKnight => return self.add_moves(variant, "knight", model, grid),
            Variant::AntiKing => return self.add_moves(variant, "king", model, grid),
            Variant::AllDotsGiven => return self.add_missing_dots(model, grid),
            Variant::Cage { cells, sum: None } => {
                (all_different(grid.region(cells)), Mark::cage(cells))
            }
            Variant::Cage { cells, sum: Some(sum) } => {
                (distinct_sum(grid.region(cells), i64::from(*sum)), Mark::cage(cells).text(sum))
            }
            Variant::Thermometer(cells) => (
                all(grid.region(cells).windows(2).map(|pair| pair[0].lt(pair[1]))),
                Mark::thermometer(cells),
            ),
            Variant::Arrow { circle, shaft } => (
                sum(grid.region(shaft)).eq(grid[*circle]),
                Mark::arrow([circle].into_iter().chain(shaft)),
            ),
            &Variant::WhiteDot(a, b) => {
                (relation([grid[a], grid[b]], are_consecutive), Mark::white_dot([a, b]))
            }
            &Variant::BlackDot(a, b) => {
                (relation([grid[a], grid[b]], is_one_double), Mark::black_dot([a, b]))
            }
            &Variant::RowSandwich { row, sum } => sandwich(&grid.row(row), sum),
            &Variant::ColumnSandwich { column, sum } => sandwich(&grid.col(column), sum),
        };
        model.rule(variant.to_string(), rule);
        model.mark(mark);
    }

    fn add_hidden_windows(&self, model: &mut Model, grid: &Grid) {
        for cells in houses::hidden_windows(self.shape) {
            let cells = grid.region(cells);
            model.rule(format!("the hidden window at {}", cells.name()), all_different(&cells));
        }
    }

    fn add_moves(&self, variant: &Variant, piece: &str, model: &mut Model, grid: &Grid) {
        for pair in chess_pairs(variant, self.shape) {
            let name = format!("the {piece}'s move between {}", pair_name(pair));
            model.rule(name, all_different(grid.region(pair)));
        }
    }

    fn add_missing_dots(&self, model: &mut Model, grid: &Grid) {
        let dotted: HashSet<_> = self.drawn().filter_map(Variant::dot).collect();
        for (a, b) in grid.adjacent_pairs().filter(|pair| !dotted.contains(pair)) {
            let has_no_dot =
                |[a, b]: [i64; 2]| a != b && !are_consecutive([a, b]) && !is_one_double([a, b]);
            let name = format!("the lack of a dot between {}", pair_name([a, b]));
            model.rule(name, relation([grid[a], grid[b]], has_no_dot));
        }
    }
}

fn sandwich(line: &Region, sum: u32) -> (Rule, Mark) {
    (Sandwich::new(line, sum).into(), Mark::outside(line.positions(), sum))
}

fn are_consecutive([a, b]: [i64; 2]) -> bool {
    a.abs_diff(b) == 1
}

fn is_one_double([a, b]: [i64; 2]) -> bool {
    a == 2 * b || b == 2 * a
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variants.fmt(f)
    }
}
