//! A setter's questions: which clues conflict, and which could go.

use super::Analysis;
use crate::sudoku::{Cell, Digits, Kind, Sudoku};
use crate::{Limit, NotUnique, Search};

/// Something that a setter could take out of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// The given of this cell.
    Given(Cell),
    /// The pencilmarks of this cell.
    Pencilmarks(Cell),
    /// One of the [variants](Sudoku::variants), by index.
    Variant(usize),
}

impl Analysis<'_> {
    /// Clues that cannot all hold, though they can without any one of them; or `None` if there is a
    /// solution.
    pub fn conflict(&mut self) -> Result<Option<Vec<Clue>>, Limit> {
        if self.solution()?.is_some() {
            return Ok(None);
        }
        let mut parts = Parts::new(self.sudoku);
        let (mut kept, mut undecided) = (parts.clues(), parts.clues());
        // Without some clue, the rest may be very hard to settle. Such a clue waits for a later round,
        // when fewer are left, and so the set shrinks towards a conflict that is easy to show.
        let mut nodes = 4 * self.sudoku.board().digits().len() as u64;
        while !undecided.is_empty() {
            for clue in std::mem::take(&mut undecided) {
                let others: Vec<Clue> =
                    kept.iter().copied().filter(|&other| other != clue).collect();
                match self.budget.limit(parts.load(&others)).node_limit(nodes).first() {
                    Ok(None) => kept = others,
                    Ok(Some(_)) => {}
                    Err(Limit::Nodes) => undecided.push(clue),
                    Err(limit) => return Err(limit),
                }
            }
            nodes = nodes.saturating_mul(8);
        }
        Ok(Some(kept))
    }

    /// The clues of which any one could go without adding a solution. Variants are tried only if the
    /// puzzle has one solution, and never a jigsaw or, where all are given, a dot or an XV sign: to erase
    /// those is to state another rule.
    pub fn spare_clues(&mut self) -> Result<Vec<Clue>, Limit> {
        if self.solution()?.is_none() {
            return Ok(Vec::new());
        }
        let (sudoku, is_unique) = (self.sudoku, !self.has_second_solution()?);

        let can_be_erased = |kind| {
            kind != Kind::Jigsaw && !sudoku.markings().iter().any(|rule| rule.kind.misses(kind))
        };
        let (mut parts, mut spare) = (Parts::new(sudoku), Vec::new());
        let clues = parts.clues();
        for &clue in &clues {
            let others: Vec<Clue> = clues.iter().copied().filter(|&other| other != clue).collect();
            let is_spare = match clue {
                Clue::Given(cell) | Clue::Pencilmarks(cell) => {
                    let broken =
                        parts.allowed_by(clue).iter().map(|digit| !sudoku.atom(cell, digit));
                    self.budget.limit(parts.load(&others).assume(broken)).first()?.is_none()
                }
                Clue::Variant(index)
                    if is_unique && can_be_erased(sudoku.markings()[index].kind) =>
                {
                    match self.budget.limit(parts.load(&others)).unique() {
                        Err(NotUnique::Stopped(limit)) => return Err(limit),
                        answer => answer.is_ok(),
                    }
                }
                Clue::Variant(_) => false,
            };
            spare.extend(is_spare.then_some(clue));
        }
        Ok(spare)
    }
}

/// Searches a puzzle with only some of its clues.
struct Parts<'a> {
    whole: &'a Sudoku,
    /// The variants that `part` has and `search` is for.
    variants: Vec<usize>,
    part: Sudoku,
    search: Search,
}

impl<'a> Parts<'a> {
    fn new(whole: &'a Sudoku) -> Self {
        let variants = (0..whole.variants().len()).collect();
        Self { whole, variants, part: whole.clone(), search: whole.search() }
    }

    fn clues(&self) -> Vec<Clue> {
        let (cells, all) = (self.whole.shape().cells(), Digits::up_to(self.whole.shape().size()));
        let in_cells = cells.clone().map(Clue::Given).chain(cells.map(Clue::Pencilmarks));
        let variants = (0..self.whole.variants().len()).map(Clue::Variant);
        in_cells.filter(|&clue| self.allowed_by(clue) != all).chain(variants).collect()
    }

    /// The digits that a clue allows in its cell.
    fn allowed_by(&self, clue: Clue) -> Digits {
        let (shape, board) = (self.whole.shape(), self.whole.board());
        match (clue, self.whole.pencilmarks()) {
            (Clue::Given(cell), _) if board[cell] != 0 => Digits::from_iter([board[cell]]),
            (Clue::Pencilmarks(cell), Some(marks)) => marks[shape.place(cell)],
            _ => Digits::up_to(shape.size()),
        }
    }

    fn load(&mut self, clues: &[Clue]) -> &mut Search {
        let (mut variants, mut denied) = (Vec::new(), Vec::new());
        let all = Digits::up_to(self.whole.shape().size());
        for &clue in clues {
            match clue {
                Clue::Variant(index) => variants.push(index),
                Clue::Given(cell) | Clue::Pencilmarks(cell) => {
                    denied.extend((all - self.allowed_by(clue)).iter().map(|digit| (cell, digit)));
                }
            }
        }
        if variants != self.variants {
            self.part = self.whole.keeping_variants(|index| variants.contains(&index));
            (self.search, self.variants) = (self.part.search(), variants);
        }
        let atoms = denied.into_iter().map(|(cell, digit)| !self.part.atom(cell, digit));
        self.search.reset().assume(atoms)
    }
}
