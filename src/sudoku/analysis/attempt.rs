//! Judges what a player has written.

use super::Analysis;
use crate::sudoku::{Cell, Digits, Sudoku};
use crate::{Atom, Limit};

/// What [`Analysis::check`] makes of an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is right so far. This is the puzzle with the entries as givens, to go on from.
    Right(Sudoku),
    /// No solution has the entry of any of these cells, or one of its pencilmarks.
    Wrong(Vec<Cell>),
    /// Each entry is in some solution, but none has all of these, and the list has no cell to spare.
    Incompatible(Vec<Cell>),
    /// The puzzle itself has no solution.
    Unsolvable,
}

impl Analysis<'_> {
    /// Judges the givens and pencilmarks of `attempt` as a player's entries. It need not repeat the
    /// puzzle's givens, and its variants are ignored.
    ///
    /// # Panics
    /// If it is of another size.
    #[track_caller]
    pub fn check(&mut self, attempt: &Sudoku) -> Result<Verdict, Limit> {
        let (sudoku, shape) = (self.sudoku, self.sudoku.shape());
        assert_eq!(attempt.shape().size(), shape.size(), "the attempt is of another size");
        let all = Digits::up_to(shape.size());
        let entries = shape.cells().map(|cell| (cell, allowed(attempt, cell)));
        let mut entries: Vec<_> = entries.filter(|&(_, digits)| digits != all).collect();
        let denials = |entries: &[(Cell, Digits)]| -> Vec<Atom> {
            let denied = |&(cell, digits): &(Cell, Digits)| {
                (all - digits).iter().map(move |digit| !sudoku.atom(cell, digit))
            };
            entries.iter().flat_map(denied).collect()
        };
        if self.solve(denials(&entries))?.is_some() {
            return Ok(Verdict::Right(merge(sudoku, attempt)));
        }
        let Some(solution) = self.solution()? else { return Ok(Verdict::Unsolvable) };
        let (is_unique, mut wrong) = (!self.has_second_solution()?, Vec::new());
        for &(cell, digits) in entries.iter().filter(|&&(cell, own)| !own.contains(solution[cell]))
        {
            if is_unique || self.solve(denials(&[(cell, digits)]))?.is_none() {
                wrong.push(cell);
            }
        }
        if !wrong.is_empty() {
            return Ok(Verdict::Wrong(wrong));
        }
        for index in (0..entries.len()).rev() {
            let entry = entries.remove(index);
            if self.solve(denials(&entries))?.is_some() {
                entries.insert(index, entry);
            }
        }
        Ok(Verdict::Incompatible(entries.into_iter().map(|(cell, _)| cell).collect()))
    }
}

/// The digits that the given or else the pencilmarks of `cell` allow.
fn allowed(sudoku: &Sudoku, cell: Cell) -> Digits {
    match (sudoku.board()[cell], sudoku.pencilmarks()) {
        (0, Some(marks)) => marks[sudoku.shape().place(cell)],
        (0, None) => Digits::up_to(sudoku.shape().size()),
        (digit, _) => Digits::from_iter([digit]),
    }
}

fn merge(sudoku: &Sudoku, attempt: &Sudoku) -> Sudoku {
    let mut merged = sudoku.clone();
    for (digit, &entry) in merged.board.digits_mut().iter_mut().zip(attempt.board().digits()) {
        *digit = entry.max(*digit);
    }
    if attempt.pencilmarks().is_some() {
        let both = |cell| allowed(sudoku, cell) & allowed(attempt, cell);
        merged.pencilmarks = Some(sudoku.shape().cells().map(both).collect());
    }
    merged
}
