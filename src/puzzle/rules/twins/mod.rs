//! Each region of a division is two areas of one shape, a white one and a grey one.
//!
//! A *motion* turns, mirrors and slides the board. It *fits* a cell if the borders so far let the cell's area lie on
//! cells that the motion takes to the other colour, with the image as its twin. For each border and each of its values,
//! the constraint keeps a motion that would still fit, and looks for another only when a border near that one is
//! decided. If there is none, the value is ruled out, and the reason is what stopped each motion.

mod board;
mod trial;

use std::sync::Arc;

use self::board::{Board, Motion};
use self::trial::Trial;
use super::Division;
use crate::puzzle::Cell;
use crate::{
    Atom, Changes, Conflict, Constraint, Domains, Inference, Priority, Reason, Setup, Var, Wake,
};

/// The constraint that each region is one white area and one grey area of the same shape, which may be turned or
/// mirrored. No border lies within a region.
#[derive(Clone)]
pub struct Twins {
    board: Arc<Board>,
    changes: Changes,
    /// By [`Question`] number.
    supports: Vec<Option<Support>>,
    trial: Trial,
}

/// Whether some motion fits one of the two cells at a border, supposing that the border is drawn or not.
#[derive(Clone, Copy)]
struct Question {
    border: usize,
    is_drawn: bool,
    cell: usize,
}

impl Question {
    /// A border that is drawn needs a motion on either side, and one that is not needs one for both.
    fn new(board: &Board, number: usize) -> Self {
        let (border, kind) = (number / 3, number % 3);
        Self { border, is_drawn: kind > 0, cell: board.borders[border].0[kind / 2] }
    }
}

#[derive(Clone)]
struct Support {
    motion: Motion,
    /// It fits for as long as no border at these cells is decided.
    cells: Vec<usize>,
}

impl Twins {
    /// For these `grey` cells, and the `sizes` that the areas of some cells must have.
    ///
    /// # Panics
    /// If a cell comes after the last of the board.
    pub fn new(
        division: &Division,
        grey: impl IntoIterator<Item = Cell>,
        sizes: impl IntoIterator<Item = (Cell, i64)>,
    ) -> Self {
        let board = Board::new(division, grey, sizes);
        let (changes, supports, trial) = (Changes::default(), Vec::new(), Trial::new(&board));
        Self { board: board.into(), changes, supports, trial }
    }
}

impl Constraint for Twins {
    fn scope(&self) -> Vec<Var> {
        self.board.borders.iter().map(|border| border.1).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (known, mut trial) =
            (Vec::from_iter(values.iter().map(|&value| Some(value == 1))), self.trial.clone());
        (0..self.board.squares.len()).all(|cell| trial.search(&self.board, cell, &known).is_some())
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.changes = setup.track(self.scope(), Wake::Fixed);
        self.supports = vec![None; 3 * self.board.borders.len()];
        setup.priority(Priority::Low).explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { board, changes, supports, trial } = self;
        let mut is_touched = vec![false; board.squares.len()];
        while let Some(border) = domains.next_change(*changes) {
            board.borders[border].0.into_iter().for_each(|cell| is_touched[cell] = true);
        }
        let mut known = board.known(|var| domains.value(var));
        for (number, support) in supports.iter_mut().enumerate() {
            let Question { border, is_drawn, cell } = Question::new(board, number);
            let is_intact = |own: &Support| !own.cells.iter().any(|&cell| is_touched[cell]);
            if known[border] == Some(!is_drawn) || support.as_ref().is_some_and(is_intact) {
                continue;
            }
            let before = known[border].replace(is_drawn);
            let last = support
                .as_ref()
                .map(|own| own.motion)
                .filter(|&own| trial.fits(board, own, &known));
            if let Some(motion) = last.or_else(|| trial.search(board, cell, &known)) {
                let own = support.get_or_insert(Support { motion, cells: Vec::new() });
                own.motion = motion;
                own.cells.clone_from(&trial.cells);
                known[border] = before;
            } else {
                domains
                    .hint(number as u32)
                    .impose(Atom::equal(board.borders[border].1, (!is_drawn).into()))?;
                known[border] = Some(!is_drawn);
            }
        }
        Ok(())
    }

    fn argument(&self, _: &Inference<'_>) -> Option<&'static str> {
        Some("an area would have no room for its twin")
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (board, mut trial, past) = (&*self.board, self.trial.clone(), inference.past());
        let Question { border, is_drawn, cell } = Question::new(board, inference.hint() as usize);
        let mut known = board.known(|var| past.value(var));
        let (mut used, mut wall) = (vec![None; known.len()], Vec::new());
        (known[border], used[border]) = (Some(is_drawn), Some(is_drawn));
        let motions = board.motions(cell, &known, &mut wall);
        wall.into_iter().for_each(|border| used[border] = known[border]);
        for motion in motions {
            // What stopped the earlier motions often stops this one too.
            if trial.fits(board, motion, &used) && !trial.fits(board, motion, &known) {
                trial.grounds.iter().for_each(|&border| used[border] = known[border]);
            }
        }
        used[border] = None;
        let facts = board.borders.iter().zip(used);
        facts.filter_map(|(own, is_drawn)| Some(Atom::equal(own.1, is_drawn?.into()))).collect()
    }
}
