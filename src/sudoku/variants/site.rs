//! A marking on its grid, with what the catalogue's rules ask about it.

use std::ops::Deref;

use super::definition::Rules as Posting;
use super::form::{Form, heading, ray};
use super::{Kind, Marking};
use crate::sudoku::houses::pair_name;
use crate::sudoku::rules::Rules;
use crate::sudoku::{Cell, House, HouseKind, cell_name};
use crate::{
    Expr, Grid, Model, Rule, Var, all, all_different, any, distinct_sum, equation, relation, sum,
};

pub struct Site<'a> {
    marking: &'a Marking,
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    /// The variables of its cells.
    pub vars: Vec<Var>,
    pub size: i64,
}

impl Marking {
    /// Adds its marks, and what it asks beyond its houses.
    pub(in crate::sudoku) fn add(&self, rules: &Rules, model: &mut Model, grid: &Grid) {
        let (definition, size) = (self.kind.definition(), rules.shape.size());
        let cells = match definition.form {
            Form::Row => ray(self.cells[0], (0, 1), size).collect(),
            Form::Column => ray(self.cells[0], (1, 0), size).collect(),
            _ => self.cells.clone(),
        };
        let (vars, marking) = (grid.region(&cells).to_vec(), &Self { cells, ..self.clone() });
        let site = Site { marking, rules, grid, vars, size: size as i64 };
        let mut add = |marking: &Self, rule| {
            model.rule(marking.to_string(), rule);
            (definition.marks)(marking).into_iter().for_each(|mark| model.mark(mark));
        };
        match definition.rules {
            Posting::None => {}
            Posting::One(rule) => add(marking, rule(&site)),
            Posting::EachCell(rule) => {
                for &cell in &self.cells {
                    add(&Self { cells: vec![cell], ..self.clone() }, rule(&site, cell));
                }
            }
            Posting::Many(rules) => {
                for (name, rule) in rules(&site) {
                    model.rule(name, rule);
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
    pub fn number(&self) -> i64 {
        self.marking.number(self.size as usize).expect("its kind has a number").into()
    }

    /// Whether a digit is low, middle or high. The middle third takes up any remainder.
    pub fn third(&self) -> impl Fn(i64) -> i64 + Copy + Send + Sync + use<> {
        let (size, outer) = (self.size, (self.size + 1) / 3);
        move |digit| i64::from(digit > outer) + i64::from(digit > size - outer)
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

    /// The lower end, each digit between the ends, and the higher end are in this relation.
    pub fn each_inner(&self, holds: fn(i64, i64, i64) -> bool) -> Rule {
        let [first, last] = self.ends().map(|end| self.grid[end]);
        let inner = self.vars[1..self.vars.len() - 1].iter();
        all(inner.map(|&cell| {
            relation([first, cell, last], move |[a, digit, b]| holds(a.min(b), digit, a.max(b)))
        }))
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

    /// Each digit says how many of the cells have it.
    pub fn count_themselves(&self) -> Rule {
        let is_used = |digit: i64| has_one_of(&self.vars, digit..=digit);
        let is_used = Vec::from_iter((1..=self.size).map(is_used));
        let mut parts = vec![equation((1..).zip(&is_used), self.vars.len() as i64)];
        // A row has each digit once, in these cells or in its others. So a high digit needs these in nearly every row.
        let split = |house: &House| -> (Vec<Cell>, Vec<Cell>) {
            house.cells().iter().partition(|cell| self.cells.contains(cell))
        };
        for (digit, is_used) in (1..).zip(&is_used) {
            for kind in [HouseKind::Row, HouseKind::Column] {
                let mut times = Vec::new();
                for (own, others) in
                    self.rules.houses().iter().filter(|house| house.kind() == kind).map(split)
                {
                    let [own, others] = [own, others]
                        .map(|cells| has_one_of(&self.grid.region(cells), digit..=digit));
                    parts.push(own.clone() ^ others);
                    times.push(own);
                }
                parts.push(sum(times).eq(Expr::from(is_used) * digit));
            }
        }
        all(parts)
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

    /// The rows or columns that each side of the grid sees, but for the side of its own clue.
    pub fn lines_from_other_sides(&self) -> Vec<Vec<Vec<Var>>> {
        let size = self.size as usize;
        let line = |step: (isize, isize), at| {
            let start = |step| [size - 1, at, 0][(step + 1) as usize];
            self.grid.region(ray((start(step.0), start(step.1)), step, size)).to_vec()
        };
        let steps = [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter();
        let others = steps.filter(|&step| Some(step) != heading(&self.cells, size));
        others.map(|step| (0..size).map(|at| line(step, at)).collect()).collect()
    }

    pub fn at_each_cell(&self, rule: impl Fn(Cell) -> Rule) -> Vec<(String, Rule)> {
        let named = |cell| (format!("{} at {}", self.marking, cell_name(cell)), rule(cell));
        self.grid.positions().map(named).collect()
    }

    /// Each square of four cells has digits of the classes 0, 1 and 2.
    pub fn each_square(
        &self,
        class: impl Fn(i64) -> i64 + Copy + Send + Sync + 'static,
    ) -> Vec<(String, Rule)> {
        let digits = |own| (1..=self.size).filter(move |&digit| class(digit) == own);
        let squares = self.grid.windows(2, 2).map(|square| {
            let name = format!("{} at {}", self.marking, cell_name(square.positions()[0]));
            (name, all((0..3).map(|own| has_one_of(&square, digits(own)))))
        });
        squares.collect()
    }

    pub fn each_move(&self, piece: &str) -> Vec<(String, Rule)> {
        let pairs = self.distinct_groups(self.rules.shape).into_iter().map(|pair| {
            let name = format!("the {piece}'s move between {}", pair_name([pair[0], pair[1]]));
            (name, all_different(self.grid.region(pair)))
        });
        pairs.collect()
    }

    /// Neighbours that no sign exempts differ, and their lower and higher digit are not in this relation.
    pub fn each_unmarked_pair(
        &self,
        noun: &str,
        is_forbidden: impl Fn(i64, i64) -> bool + Clone + Send + Sync + 'static,
    ) -> Vec<(String, Rule)> {
        let signs: Vec<_> = self.rules.drawn().filter(|sign| self.kind.misses(sign.kind)).collect();
        let is_unmarked = |pair: &[Cell; 2]| {
            !signs.iter().any(|sign| pair.iter().all(|cell| sign.cells.contains(cell)))
        };
        let pairs = self.grid.adjacent_pairs().map(<[Cell; 2]>::from).filter(is_unmarked);
        let rules = pairs.map(|pair| {
            let is_forbidden = is_forbidden.clone();
            let holds = move |[a, b]: [i64; 2]| a != b && !is_forbidden(a.min(b), a.max(b));
            let name = format!("the {noun} between {}", pair_name(pair));
            (name, relation(pair.map(|cell| self.grid[cell]), holds))
        });
        rules.collect()
    }

    /// Those that the black dots show, or else 2.
    pub fn ratios(&self) -> Vec<i64> {
        let ratio = |dot: &Marking| match dot.kind {
            Kind::BlackDot => Some(2),
            Kind::Ratio => Some(dot.numbers[0].into()),
            _ => None,
        };
        let shown: Vec<i64> = self.rules.drawn().filter_map(ratio).collect();
        if shown.is_empty() { vec![2] } else { shown }
    }
}

/// Some cell has one of the `digits`.
pub(super) fn has_one_of(cells: &[Var], digits: impl Iterator<Item = i64>) -> Rule {
    any(digits.flat_map(|digit| cells.iter().map(move |cell| cell.eq(digit))))
}
