//! Whether one motion fits a cell. It can only cease to as more borders are decided.

use super::board::{Board, Known, Motion, Sizes, Square};

/// Scratch for trying one motion.
#[derive(Clone)]
pub struct Trial {
    /// The cells that the region must have, and then those that it may have. Each is next to its twin.
    pub cells: Vec<usize>,
    /// For each cell, [`NEEDED`] and [`REACHED`].
    marks: Vec<u8>,
    /// For each cell of the area that was reached, the least size of an area that has it.
    least: Vec<usize>,
    /// The decided borders that the last trial rested on.
    pub grounds: Vec<usize>,
}

const NEEDED: u8 = 1;
const REACHED: u8 = 2;

impl Trial {
    pub fn new(board: &Board) -> Self {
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
    pub fn fits(&mut self, board: &Board, motion: Motion, known: &Known) -> bool {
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
    pub fn search(&mut self, board: &Board, cell: usize, known: &Known) -> Option<Motion> {
        board.motions(cell, known, &mut Vec::new()).find(|&motion| self.fits(board, motion, known))
    }
}
