//! The four ways across a grid.

/// A way from a cell to one that shares a side with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the row before.
    Up,
    /// To the row after.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
}

impl Direction {
    /// Up, down, left and right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// How far it goes down and across.
    pub(super) fn step(self) -> (i8, i8) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    /// The positions that lie this way from `cell`, the nearest first, in a grid of this height and width.
    pub fn ray(
        self,
        cell: (usize, usize),
        (height, width): (usize, usize),
    ) -> impl Iterator<Item = (usize, usize)> + Clone {
        let (down, across) = self.step();
        let next = move |&(row, col): &(usize, usize)| {
            let next =
                (row.checked_add_signed(down.into())?, col.checked_add_signed(across.into())?);
            (next.0 < height && next.1 < width).then_some(next)
        };
        std::iter::successors(next(&cell), next)
    }
}
