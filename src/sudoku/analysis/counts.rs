//! How many solutions each candidate is in.

use std::collections::HashSet;

use super::Analysis;
use crate::sudoku::{Board, Cell, Digits, Shape};
use crate::{Atom, Limit};

/// For each digit in each cell, the number of solutions that have it there, up to a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CandidateCounts {
    shape: Shape,
    limit: u32,
    /// By cell in reading order, and then by digit.
    counts: Vec<u32>,
}

impl CandidateCounts {
    /// A count that is at the limit means that many or more.
    ///
    /// # Panics
    /// If the grid has no such cell or digit.
    #[track_caller]
    pub fn get(&self, cell: Cell, digit: u8) -> u32 {
        self.of(self.shape.place(cell))[usize::from(digit).wrapping_sub(1)].min(self.limit)
    }

    /// The givens of which any one would make a puzzle with several solutions unique. It knows none if the limit is below 2.
    pub fn deciding_givens(&self) -> Vec<(Cell, u8)> {
        let cells =
            self.shape.cells().zip(self.candidates()).filter(|(_, digits)| digits.len() > 1);
        let all = cells.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)));
        all.filter(|&(cell, digit)| self.limit > 1 && self.get(cell, digit) == 1).collect()
    }

    /// For each cell in reading order, the digits that it has in some solution.
    pub fn candidates(&self) -> Vec<Digits> {
        (0..self.shape.size().pow(2)).map(|place| self.reaching(place, 1)).collect()
    }

    fn of(&self, place: usize) -> &[u32] {
        &self.counts[place * self.shape.size()..][..self.shape.size()]
    }

    /// The digits that the cell at `place` has in at least this many solutions so far.
    fn reaching(&self, place: usize, count: u32) -> Digits {
        (1..).zip(self.of(place)).filter(|own| *own.1 >= count).map(|own| own.0).collect()
    }

    fn add(&mut self, solution: &Board) {
        for (place, &digit) in solution.digits().iter().enumerate() {
            self.counts[place * self.shape.size() + usize::from(digit) - 1] += 1;
        }
    }
}

impl Analysis<'_> {
    /// Counts each candidate's solutions up to `limit`, or to 1 if that is 0. `None` if there is no solution.
    ///
    /// A solution counts for all its digits, so it takes far fewer than `limit` for each candidate.
    pub fn count_candidates(&mut self, limit: u32) -> Result<Option<CandidateCounts>, Limit> {
        let (sudoku, shape, limit) = (self.sudoku, self.sudoku.shape(), limit.max(1));
        let mut counts = CandidateCounts { shape, limit, counts: vec![0; shape.size().pow(3)] };
        let mut known = HashSet::new();
        // Lists the solutions of which the atoms are true, until there are enough. Tells whether they ran out first.
        let mut list = |atoms: Vec<Atom>,
                        counts: &mut CandidateCounts,
                        enough: &dyn Fn(&CandidateCounts) -> bool| {
            let search = self.load().assume(atoms);
            while !enough(counts) {
                let Some(solution) = search.next_solution()? else { return Ok(true) };
                let solution = sudoku.read(&solution);
                if known.insert(solution.digits().to_vec()) {
                    counts.add(&solution);
                }
            }
            Ok(false)
        };
        let total = |counts: &CandidateCounts| counts.of(0).iter().sum::<u32>();
        if list(Vec::new(), &mut counts, &|counts| total(counts) > limit)? {
            return Ok((total(&counts) > 0).then_some(counts));
        }
        // Once all the solutions with a candidate are known, the later searches can do without it.
        let (all, mut exhausted) = (Digits::up_to(shape.size()), Vec::new());
        for (place, cell) in shape.cells().enumerate() {
            let denials =
                |digits: Digits| digits.iter().map(move |digit| !sudoku.atom(cell, digit));
            loop {
                let full = counts.reaching(place, limit);
                let atoms = exhausted.iter().copied().chain(denials(full)).collect();
                if list(atoms, &mut counts, &|counts| counts.reaching(place, limit) != full)? {
                    exhausted.extend(denials(all - full));
                    break;
                }
            }
        }
        Ok(Some(counts))
    }
}
