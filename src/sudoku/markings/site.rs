//! A marking on its grid, with what the catalogue's rules ask about it.

use std::ops::Deref;

use super::definition::Rules as Posting;
use super::{Kind, Marking};
use crate::sudoku::houses::pair_name;
use crate::sudoku::rules::Rules;
use crate::sudoku::{Cell, HouseKind, Variant};
use crate::{Expr, Grid, Model, Rule, Var, all, distinct_sum, relation, sum};

pub struct Site<'a> {
    marking: &'a Marking,
    rules: &'a Rules,
    pub grid: &'a Grid,
    /// The variables of its cells.
    pub vars: Vec<Var>,
    pub size: i64,
}

impl Marking {
    /// Adds its rules and its marks.
    pub(in crate::sudoku) fn add(&self, rules: &Rules, model: &mut Model, grid: &Grid) {
        let (vars, size) = (grid.region(&self.cells).to_vec(), rules.shape.size() as i64);
        let (site, definition) =
            (Site { marking: self, rules, grid, vars, size }, self.kind.definition());
        let mut add = |marking: &Self, rule| {
            model.rule(marking.to_string(), rule);
            (definition.marks)(marking).into_iter().for_each(|mark| model.mark(mark));
        };
        match definition.rules {
            Posting::None => {}
            Posting::One(rule) => add(self, rule(&site)),
            Posting::EachCell(rule) => {
                for &cell in &self.cells {
                    add(&Self { cells: vec![cell], ..self.clone() }, rule(&site, cell));
                }
            }
            Posting::EachPair(rule) => {
                for pair in grid.adjacent_pairs().map(<[Cell; 2]>::from) {
                    if let Some(rule) = rule(&site, pair) {
                        model.rule(format!("{self} between {}", pair_name(pair)), rule);
                    }
                }
            }
        }
    }
}

impl Deref for Site<'_> {
    type Target = Marking;

    fn deref(&self) -> &Marking {
        self.marking
    }
}

impl Site<'_> {
    pub fn number(&self) -> Option<i64> {
        self.numbers.first().map(|&number| number.into())
    }

    pub fn is_loop(&self) -> bool {
        self.cells.first() == self.cells.last()
    }

    /// The variables of a line that may cross itself.
    pub fn each_once(&self) -> Vec<Var> {
        self.grid.region(self.distinct_cells()).to_vec()
    }

    /// Each cell and the next are in this relation.
    pub fn each_step(
        &self,
        holds: impl Fn([i64; 2]) -> bool + Copy + Send + Sync + 'static,
    ) -> Rule {
        all(self.vars.windows(2).map(|pair| relation([pair[0], pair[1]], holds)))
    }

    /// The first cell and the last, the second and the last but one, and so on.
    pub fn mirrored(&self) -> impl Iterator<Item = [Cell; 2]> {
        let pairs = self.cells.iter().zip(self.cells.iter().rev());
        pairs.take(self.cells.len() / 2).map(|(&a, &b)| [a, b])
    }

    /// The line, cut wherever it enters another box.
    pub fn stretches_by_box(&self) -> Vec<Vec<Cell>> {
        let boxes = || self.rules.houses().iter().filter(|house| house.kind() == HouseKind::Box);
        let box_of = |cell: &Cell| boxes().position(|house| house.cells().contains(cell));

        let mut line = self.cells[usize::from(self.is_loop())..].to_vec();
        if self.is_loop() {
            let border = line.windows(2).position(|pair| box_of(&pair[0]) != box_of(&pair[1]));
            line.rotate_left(border.map_or(0, |at| at + 1));
        }
        line.chunk_by(|a, b| box_of(a) == box_of(b)).map(Vec::from).collect()
    }

    /// Cells that all see each other get the stronger rule for distinct digits.
    pub fn adds_up(&self, cells: &[Cell], total: Expr) -> Rule {
        let sees_later = |at: usize| {
            cells[at + 1..].iter().all(|cell| self.rules.peers(cells[at]).contains(cell))
        };
        match cells.len() > 1 && (0..cells.len()).all(sees_later) {
            true => distinct_sum(self.grid.region(cells), total),
            false => sum(self.grid.region(cells)).eq(total),
        }
    }

    pub fn have_equal_sums(&self, mut groups: Vec<Vec<Cell>>) -> Rule {
        groups.sort_by_key(Vec::len);
        let total = || sum(self.grid.region(&groups[0]));
        all(groups[1..].iter().map(|group| self.adds_up(group, total())))
    }

    /// The variables beside `cell` that are not among its own.
    pub fn neighbours_outside(&self, cell: Cell) -> impl Iterator<Item = Var> {
        let outside = self.grid.neighbours(cell).filter(|other| !self.cells.contains(other));
        outside.map(|other| self.grid[other])
    }

    /// Two neighbours differ, and their lower and higher digit are not in this relation.
    pub fn forbid(
        &self,
        pair: [Cell; 2],
        is_forbidden: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) -> Rule {
        relation(pair.map(|cell| self.grid[cell]), move |[a, b]| {
            a != b && !is_forbidden(a.min(b), a.max(b))
        })
    }

    pub fn has_dot(&self, pair: [Cell; 2]) -> bool {
        self.rules.drawn().any(|variant| variant.dot() == Some(pair.into()))
    }

    pub fn has(&self, kind: Kind, pair: [Cell; 2]) -> bool {
        let mut markings = self.rules.drawn().filter_map(|variant| variant.of_kind(kind));
        markings.any(|marking| pair.iter().all(|cell| marking.cells.contains(cell)))
    }

    /// Those that the black dots show, or else 2.
    pub fn ratios(&self) -> Vec<i64> {
        let ratio = |variant: &Variant| match variant {
            Variant::BlackDot(..) => Some(2),
            _ => variant.of_kind(Kind::Ratio).map(|dot| dot.numbers[0].into()),
        };
        let shown: Vec<i64> = self.rules.drawn().filter_map(ratio).collect();
        if shown.is_empty() { vec![2] } else { shown }
    }
}
