//! The two colours of a board, and the motions that take one to the other.

use crate::Var;
use crate::puzzle::Cell;
use crate::puzzle::rules::Division;

/// Cells go by their numbers in reading order.
pub struct Board {
    height: i32,
    width: i32,
    pub squares: Vec<Square>,
    pub borders: Vec<([usize; 2], Var)>,
}

pub struct Square {
    pub place: [i32; 2],
    pub is_grey: bool,
    pub size: Option<usize>,
    /// Each neighbour, with the border on the way to it.
    pub sides: Vec<(usize, usize)>,
}

/// It takes `from` to `to`. The three bits of `turn` say whether it swaps the axes, and then reverses each.
#[derive(Clone, Copy)]
pub struct Motion {
    pub from: usize,
    pub to: usize,
    turn: u8,
}

/// For each border, whether it is drawn, if that is known.
pub type Known = [Option<bool>];

pub type Sizes = std::ops::RangeInclusive<usize>;

impl Board {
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
            sides: Vec::new(),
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
        Self { height: height as i32, width: width as i32, squares, borders }
    }

    pub fn known(&self, value: impl Fn(Var) -> Option<i64>) -> Vec<Option<bool>> {
        self.borders.iter().map(|own| Some(value(own.1)? == 1)).collect()
    }

    /// Whether areas with these cells can have one of these sizes.
    pub fn allows(&self, cells: [usize; 2], sizes: &Sizes) -> bool {
        let mut own = cells.into_iter().filter_map(|cell| self.squares[cell].size);
        !sizes.is_empty() && own.all(|size| sizes.contains(&size))
    }

    /// The cell that `motion` pairs with `cell`, if that has the other colour.
    #[inline]
    pub fn twin(&self, motion: Motion, cell: usize) -> Option<usize> {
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
    pub fn motions(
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
