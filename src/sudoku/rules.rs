//! All of a puzzle but its givens, and the model made from that.

use std::fmt;
use std::sync::OnceLock;

use super::variants::Marking;
use super::{Cell, House, HouseKind, Shape, Variant, houses, innies, joint_sums};
use crate::{Grid, Mark, Model, all_different};

/// What is derived from the shape and the variants is made when it is first needed.
pub(super) struct Rules {
    pub shape: Shape,
    pub variants: Vec<Variant>,
    /// The same in normal form.
    pub markings: Vec<Marking>,
    /// Dots and signs that do not hold, but that still exempt their cells from a rule that all are given.
    pub left_out: Vec<Marking>,
    houses: OnceLock<Vec<House>>,
    peers: OnceLock<Vec<Vec<Cell>>>,
    model: OnceLock<(Model, Grid)>,
}

impl Rules {
    pub fn new(shape: Shape, variants: Vec<Variant>, left_out: Vec<Marking>) -> Self {
        let (houses, peers, model) = Default::default();
        let markings = variants.iter().map(Variant::marking).collect();
        Self { shape, variants, markings, left_out, houses, peers, model }
    }

    /// The rules that all plain puzzles of this shape share.
    #[inline]
    pub fn plain(shape: Shape) -> &'static Self {
        static PLAIN: [OnceLock<Box<Rules>>; Shape::COUNT] =
            [const { OnceLock::new() }; Shape::COUNT];
        PLAIN[shape.number()].get_or_init(|| Box::new(Self::new(shape, Vec::new(), Vec::new())))
    }

    pub fn drawn(&self) -> impl Iterator<Item = &Marking> {
        self.markings.iter().chain(&self.left_out)
    }

    pub fn houses(&self) -> &[House] {
        self.houses.get_or_init(|| houses::houses(self.shape, &self.markings))
    }

    #[track_caller]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        let all = || houses::peers(self.shape, self.houses(), &self.markings);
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
                HouseKind::Row | HouseKind::Column | HouseKind::Extra => {}
            }
        }
        for marking in &self.markings {
            marking.add(self, &mut model, &grid);
        }
        innies::add_rules(self, &mut model, &grid);
        joint_sums::add_rules(self, &mut model, &grid);
        (model, grid)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variants.fmt(f)
    }
}
