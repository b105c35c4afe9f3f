//! Each region of a division is two areas of one shape, a white one and a grey one.
//!
//! A *motion* turns, mirrors and slides the board. It *fits* a cell if the borders so far let the cell's area lie on
//! cells that the motion takes to the other colour, with the image as its twin. For each border and each of its values,
//! the constraint keeps a motion that would still fit, and looks for another only when a border near that one is
//! decided. If there is none, the value is ruled out, and the reason is what stopped each motion.

use std::sync::Arc;

use super::Division;
use crate::puzzle::Cell;
use crate::{
    Atom, Changes, Conflict, Constraint, Direction, Domains, Inference, Priority, Reason, Setup,
    Var, Wake,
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

/// Cells go by their numbers in reading order.
struct Board {
    height: i32,
    width: i32,
    squares: Vec<Square>,
    borders: Vec<([usize; 2], Var)>,
}

#[derive(Clone)]
struct Square {
    place: [i32; 2],
    is_grey: bool,
    size: Option<usize>,
    /// Each neighbour, with the border on the way to it.
    sides: Vec<(usize, usize)>,
}

/// Whether some motion fits one of the two cells at a border, supposing that the border is drawn or not.
#[derive(Clone, Copy)]
struct Question {
    border: usize,
    is_drawn: bool,
    cell: usize,
}

#[derive(Clone)]
struct Support {
    motion: Motion,
    /// It fits for as long as no border at these cells is decided.
    cells: Vec<usize>,
}

/// It takes `from` to `to`. The three bits of `turn` say whether it swaps the axes, and then reverses each.
#[derive(Clone, Copy)]
struct Motion {
    from: usize,
    to: usize,
    turn: u8,
}

/// For each border, whether it is drawn, if that is known.
type Known = [Option<bool>];

type Sizes = std::ops::RangeInclusive<usize>;

impl Twins {
    /// For these `grey` cells, and the `sizes` that the areas of some cells must have.
    ///
    /// # Panics
    /// If a cell is off the board.
    pub fn new(
        division: &Division,
        grey: impl IntoIterator<Item = Cell>,
        sizes: impl IntoIterator<Item = (Cell, i64)>,
    ) -> Self {
        let (height, width) = division.size();
        let number = |(row, col): Cell| row * width + col;
        let square = |at: usize| Square {
            place: [at / width, at % width].map(|part| part as i32),
            is_grey: false,
            size: None,
            sides: Vec::with_capacity(Direction::ALL.len()),
        };
        let (mut squares, mut borders) =
            (Vec::from_iter((0..height * width).map(square)), Vec::new());
        grey.into_iter().for_each(|cell| squares[number(cell)].is_grey = true);
        for (cell, size) in sizes {
            squares[number(cell)].size = Some(size.max(0) as usize);
        }
        for (border, &((a, b), var)) in division.borders().iter().enumerate() {
            squares[number(a)].sides.push((number(b), border));
            squares[number(b)].sides.push((number(a), border));
            borders.push(([number(a), number(b)], var.as_int()));
        }
        let board = Board { height: height as i32, width: width as i32, squares, borders };
        let (changes, supports, trial) = (Changes::default(), Vec::new(), Trial::new(&board));
        Self { board: board.into(), changes, supports, trial }
    }
}

impl Board {
    /// A border that is drawn needs a motion on either side, and one that is not needs one for both.
    fn question(&self, number: usize) -> Question {
        let (border, kind) = (number / 3, number % 3);
        Question { border, is_drawn: kind > 0, cell: self.borders[border].0[kind / 2] }
    }

    /// Whether areas with these cells can have one of these sizes.
    fn allows(&self, cells: [usize; 2], sizes: &Sizes) -> bool {
        let mut own = cells.into_iter().filter_map(|cell| self.squares[cell].size);
        !sizes.is_empty() && own.all(|size| sizes.contains(&size))
    }

    /// The cell that `motion` pairs with `cell`, if that has the other colour.
    #[inline]
    fn twin(&self, motion: Motion, cell: usize) -> Option<usize> {
        let back = self.squares[cell].is_grey != self.squares[motion.from].is_grey;
        let (from, to) = if back { (motion.to, motion.from) } else { (motion.from, motion.to) };
        let [here, from, to] = [cell, from, to].map(|at| self.squares[at].place);
        let swapped = |[a, b]: [i32; 2]| if motion.turn & 1 == 0 { [a, b] } else { [b, a] };
        let sign = |bit: u8| if motion.turn & bit == 0 { 1 } else { -1 };
        let reversed = |[a, b]: [i32; 2]| [a * sign(2), b * sign(4)];
        let step = [here[0] - from[0], here[1] - from[1]];
        let step = if back { swapped(reversed(step)) } else { reversed(swapped(step)) };
        let (row, col) = (to[0] + step[0], to[1] + step[1]);
        let is_on_board = (0..self.height).contains(&row) && (0..self.width).contains(&col);
        let twin = is_on_board.then(|| (row * self.width + col) as usize);
        twin.filter(|&twin| self.squares[twin].is_grey != self.squares[cell].is_grey)
    }

    /// The motions that take `cell` to the other colour within its reach, the nearest first. The borders that limit
    /// that reach go in `wall`.
    fn motions(
        &self,
        cell: usize,
        known: &Known,
        wall: &mut Vec<usize>,
    ) -> impl Iterator<Item = Motion> + use<> {
        let is_twin = |at: usize| self.squares[at].is_grey != self.squares[cell].is_grey;
        let (mut reach, mut is_seen, mut done) = (vec![cell], vec![false; self.squares.len()], 0);
        is_seen[cell] = true;
        while let Some(&at) = reach.get(done) {
            for &(next, border) in &self.squares[at].sides {
                if is_seen[next] || is_twin(at) && !is_twin(next) {
                    continue;
                } else if known[border] == Some(true) {
                    wall.push(border);
                } else {
                    is_seen[next] = true;
                    reach.push(next);
                }
            }
            done += 1;
        }
        wall.retain(|&border| self.borders[border].0.iter().any(|&end| !is_seen[end]));
        reach.retain(|&at| is_twin(at));
        reach
            .into_iter()
            .flat_map(move |to| (0..8).map(move |turn| Motion { from: cell, to, turn }))
    }
}

/// Scratch for trying one motion.
#[derive(Clone)]
struct Trial {
    /// The cells that the region must have, and then those that it may have. Each is next to its twin.
    cells: Vec<usize>,
    /// For each cell, [`NEEDED`] and [`REACHED`].
    marks: Vec<u8>,
    /// For each cell of the area that was reached, the least size of an area that has it.
    least: Vec<usize>,
    /// The decided borders that the last trial rested on.
    grounds: Vec<usize>,
}

const NEEDED: u8 = 1;
const REACHED: u8 = 2;

impl Trial {
    fn new(board: &Board) -> Self {
        let count = board.squares.len();
        Self {
            cells: Vec::new(),
            marks: vec![0; count],
            least: vec![0; count],
            grounds: Vec::new(),
        }
    }

    fn add(&mut self, pair: [usize; 2], mark: u8) {
        self.cells.extend(pair);
        pair.into_iter().for_each(|cell| self.marks[cell] |= mark);
    }

    /// Once all borders are decided, this is exact.
    fn fits(&mut self, board: &Board, motion: Motion, known: &Known) -> bool {
        self.cells.drain(..).for_each(|cell| self.marks[cell] = 0);
        self.grounds.clear();
        self.gather(board, motion, known)
            .is_some_and(|size| self.spread(board, motion, known, size))
    }

    /// Collects the cells that the region must have. Unless they clash, gives the size that they ask of an area.
    fn gather(&mut self, board: &Board, motion: Motion, known: &Known) -> Option<Option<usize>> {
        let (mut size, mut done) = (None, 0);
        self.add([motion.from, motion.to], NEEDED);
        while let Some(&cell) = self.cells.get(done) {
            let own = board.squares[cell].size;
            size = size.or(own);
            if own.is_some_and(|own| Some(own) != size)
                || size.is_some_and(|size| self.cells.len() > 2 * size)
            {
                return None;
            }
            for &(next, border) in &board.squares[cell].sides {
                match (known[border], self.marks[next] == NEEDED) {
                    (Some(true), true) => {
                        self.grounds.push(border);
                        return None;
                    }
                    (Some(false), false) => {
                        self.grounds.push(border);
                        self.add([next, board.twin(motion, next)?], NEEDED);
                    }
                    _ => {}
                }
            }
            done += 1;
        }
        Some(size)
    }

    /// Whether an area can grow from the motion's first cell until it has those that are needed, has this `size`, and
    /// touches its twin.
    fn spread(
        &mut self,
        board: &Board,
        motion: Motion,
        known: &Known,
        size: Option<usize>,
    ) -> bool {
        let [from, to] = [motion.from, motion.to].map(|cell| &board.squares[cell]);
        let distance = from.place[0].abs_diff(to.place[0]) + from.place[1].abs_diff(to.place[1]);
        if size.is_some_and(|size| distance as usize >= 2 * size) {
            return false;
        }
        let start = self.cells.len();
        let (mut done, mut missing, mut touches) = (start, start / 2, false);
        self.add([motion.from, motion.to], REACHED);
        self.least[motion.from] = start / 2;
        while let Some(&[cell, twin]) = self.cells.get(done..done + 2) {
            done += 2;
            missing -= usize::from(self.marks[cell] & NEEDED);
            touches =
                touches || self.touches(board, cell, known) || self.touches(board, twin, known);
            if touches && missing == 0 && done - start >= 2 * size.unwrap_or(0) {
                return true;
            }
            for &(next, _) in &board.squares[cell].sides {
                let is_needed = self.marks[next] & NEEDED != 0;
                let least = self.least[cell] + usize::from(!is_needed);
                let sizes = size.map_or(least..=usize::MAX, |size| least.max(size)..=size);
                if self.marks[next] & REACHED == 0
                    && board.squares[next].is_grey == from.is_grey
                    && let Some(image) = board.twin(motion, next)
                    && board.allows([next, image], &sizes)
                    && self.may_join(board, motion, (cell, next), known, &sizes)
                    && self.may_join(board, motion, (twin, image), known, &sizes)
                {
                    self.add([next, image], REACHED);
                    self.least[next] = least;
                    // The queue stays in the order of `least`.
                    self.cells[done..].rotate_right(if is_needed { 2 } else { 0 });
                }
            }
        }
        false
    }

    /// Whether `cell` can be joined to one of the other colour that has been reached.
    fn touches(&mut self, board: &Board, cell: usize, known: &Known) -> bool {
        let Square { sides, is_grey, .. } = &board.squares[cell];
        sides.iter().any(|&(next, border)| {
            let meets = self.marks[next] & REACHED != 0 && board.squares[next].is_grey != *is_grey;
            self.grounds.extend((meets && known[border] == Some(true)).then_some(border));
            meets && known[border] != Some(true)
        })
    }

    /// Whether the region can take in `cell` by a step, as far as that cell's own borders tell.
    fn may_join(
        &mut self,
        board: &Board,
        motion: Motion,
        (from, cell): (usize, usize),
        known: &Known,
        sizes: &Sizes,
    ) -> bool {
        let obstacle =
            board.squares[cell].sides.iter().find(|&&(next, border)| match known[border] {
                Some(true) => next == from || self.marks[next] & NEEDED != 0,
                Some(false) => {
                    self.marks[next] == 0
                        && !board
                            .twin(motion, next)
                            .is_some_and(|twin| board.allows([next, twin], sizes))
                }
                None => false,
            });
        self.grounds.extend(obstacle.map(|side| side.1));
        obstacle.is_none()
    }

    /// A motion that fits `cell`.
    fn search(&mut self, board: &Board, cell: usize, known: &Known) -> Option<Motion> {
        board.motions(cell, known, &mut Vec::new()).find(|&motion| self.fits(board, motion, known))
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
        let mut known = Vec::from_iter(
            board.borders.iter().map(|own| domains.value(own.1).map(|value| value == 1)),
        );
        for (number, support) in supports.iter_mut().enumerate() {
            let Question { border, is_drawn, cell } = board.question(number);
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
        let Question { border, is_drawn, cell } = board.question(inference.hint() as usize);
        let mut known = Vec::from_iter(
            board.borders.iter().map(|own| past.value(own.1).map(|value| value == 1)),
        );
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
