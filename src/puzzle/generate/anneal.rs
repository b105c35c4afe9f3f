//! Changes a puzzle a little at a time, until all of its answer is [evident](crate::Model::evident).
//!
//! This is simulated annealing. It never accepts a puzzle that has no solution.

use super::stock::{Layout, Place};
use super::{Generator, rooms};
use crate::puzzle::{Cell, Clue, Puzzle};
use crate::random::Random;
use crate::{Direction, Filling, Limit, Model};

/// What counts against a puzzle: a variable that is open, a clue or a room, and a flaw.
const OPEN: usize = 2;
const CLUE: usize = 3;
const FLAW: usize = 6;

/// A change for the worse by this much is taken one time in two.
const HEAT: usize = 2;

/// An attempt makes this many changes for each cell.
const CHANGES_FOR_A_CELL: usize = 100;

/// A puzzle whose solution takes more nodes than this to find is passed over.
const MOST_NODES: u64 = 2000;

struct Draft {
    puzzle: Puzzle,
    /// The cells of the variables that are open.
    open: Vec<Cell>,
    /// Where a question mark is to get a number, or a clue lacks its image.
    flaws: Vec<Cell>,
    penalty: usize,
}

impl Generator {
    /// One attempt.
    pub(super) fn anneal(&self, random: &mut Random) -> Result<Option<Puzzle>, Limit> {
        let mut current: Option<Draft> = None;
        for _ in 0..CHANGES_FOR_A_CELL * self.blank.height * self.blank.width {
            self.budget.check()?;
            let next = match &current {
                None => self.judge(self.start(random), usize::MAX)?,
                Some(draft) => {
                    let allowed = draft.penalty + HEAT * random.next().trailing_zeros() as usize;
                    self.change(draft, random)
                        .map(|puzzle| self.judge(puzzle, allowed))
                        .transpose()?
                        .flatten()
                }
            };
            match next {
                Some(Draft { puzzle, open, flaws, .. })
                    if open.is_empty() && flaws.is_empty() && puzzle != self.blank =>
                {
                    return Ok(Some(puzzle));
                }
                next => current = next.or(current),
            }
        }
        Ok(None)
    }

    fn start(&self, random: &mut Random) -> Puzzle {
        let (mut puzzle, cells) = (self.blank.clone(), Vec::from_iter(self.blank.cells()));
        while puzzle.clues.len() < self.stock.drafts.min(cells.len()) {
            puzzle
                .clues
                .extend(random.pick(&self.orbits).iter().map(|&cell| (cell, Clue::of(None))));
        }
        if self.stock.layout == Layout::RoomPerRow {
            rooms::one_per_row(&mut puzzle, random);
        }
        puzzle
    }

    /// Most changes are made where something is left to do.
    fn change(
        &self,
        Draft { puzzle, open, flaws, .. }: &Draft,
        random: &mut Random,
    ) -> Option<Puzzle> {
        let (mut puzzle, stock) = (puzzle.clone(), &self.stock);
        let mut cell = (random.index(puzzle.height), random.index(puzzle.width));
        if !flaws.is_empty() && random.one_in(2) {
            cell = *random.pick(flaws);
        } else if !open.is_empty() && !random.one_in(4) {
            cell = (0..random.index(3))
                .fold(*random.pick(open), |cell, _| beside(cell, &puzzle, random));
        }
        if stock.layout != Layout::Open && (stock.clues.is_empty() || random.one_in(2)) {
            let is_fit = rooms::reshape(&mut puzzle, cell, stock.layout, stock.is_by_room, random);
            return is_fit.then_some(puzzle);
        }
        let place = if stock.is_outside {
            *random.pick(&stock.places(&puzzle))
        } else if stock.is_by_room {
            Place::Cell(puzzle.rooms().into_iter().find(|room| room.contains(&cell))?[0])
        } else {
            Place::Cell(cell)
        };
        let clue = if stock.drafts > 0 && random.one_in(4) {
            Clue::of(None)
        } else {
            random.pick(&stock.clues).clone()
        };
        match (place.set(&mut puzzle, Some(clue.clone())), random.below(4)) {
            (Some(_), 0) => _ = place.set(&mut puzzle, None),
            (Some(old), 1) if place == Place::Cell(cell) && !stock.is_by_room => {
                puzzle.clues.remove(&cell);
                puzzle.clues.insert(beside(cell, &puzzle, random), old);
            }
            (Some(old), _) if old == clue => return None,
            _ => {}
        }
        Some(puzzle)
    }

    /// `None` if it has no solution, or a penalty above what is `allowed`.
    fn judge(&self, puzzle: Puzzle, allowed: usize) -> Result<Option<Draft>, Limit> {
        let is_partial = |orbit: &&Vec<Cell>| {
            orbit
                .iter()
                .any(|cell| puzzle.clues.contains_key(cell) != puzzle.clues.contains_key(&orbit[0]))
        };
        let drafts = puzzle.clues.iter().filter(|own| self.stock.is_draft(own.1)).map(|own| *own.0);
        let (partial, mut flaws) = (self.orbits.iter().filter(is_partial), Vec::from_iter(drafts));
        let things = puzzle.clues.len() + puzzle.outside.len() + puzzle.rooms().len();
        let penalty = CLUE * things + FLAW * (flaws.len() + partial.clone().count());
        flaws.extend(partial.flatten());
        let Some(puzzle) = puzzle.checked().ok().filter(|_| penalty <= allowed) else {
            return Ok(None);
        };

        let model = puzzle.model();
        let Some(evident) = model.evident() else { return Ok(None) };
        let open = open_cells(&model, &evident, puzzle.size());
        let penalty = penalty + OPEN * open.len();
        if penalty > allowed {
            return Ok(None);
        }
        match self.budget.limit(model.search().assume(evident).node_limit(MOST_NODES)).first() {
            Err(Limit::Nodes) => Ok(None),
            found => Ok(found?.map(|_| Draft { puzzle, open, flaws, penalty })),
        }
    }
}

fn beside(cell: Cell, puzzle: &Puzzle, random: &mut Random) -> Cell {
    random.pick(&Direction::ALL).ray(cell, puzzle.size()).next().unwrap_or(cell)
}

/// A cell for each place where the answer is not `evident`.
fn open_cells(model: &Model, evident: &[crate::Atom], (height, width): Cell) -> Vec<Cell> {
    let is_open = |var: crate::Var| {
        evident.binary_search_by_key(&var.index(), |atom| atom.var().index()).is_err()
    };
    let Filling { cells, lines, sides } = model.filling(|var| is_open(var).then_some(0));
    let ends = lines.into_keys().chain(sides.into_keys()).map(|ends| ends.0);
    cells
        .into_keys()
        .chain(ends)
        .map(|(row, col)| (row.min(height - 1), col.min(width - 1)))
        .collect()
}
