//! The rules that a puzzle may have beyond rows, columns and boxes.
//!
//! `catalogue` has one entry for each [`Kind`]. A [`Variant`] is what a user holds, and a `Marking` is
//! its normal form: a kind, cells and numbers. The model, files, links and hints read only markings and
//! their entries.

mod catalogue;
pub(super) mod definition;
pub(super) mod form;
mod marking;
mod sandwich;
mod sequences;
mod site;

pub use self::catalogue::Kind;
pub(super) use self::marking::Marking;

use std::fmt;

use super::{BuildError, Cell, Shape};

/// A rule beyond rows, columns and boxes. It displays in a player's words: `the 12 cage at r1c1`.
///
/// [`Kind::on`] and [`Kind::with`] make any variant, and the commonest can also be written as the cases
/// below.
///
/// ```
/// use backtrail::sudoku::{Kind, Variant};
///
/// let cage = Variant::Cage { cells: vec![(0, 0), (0, 1)], sum: Some(12) };
/// assert_eq!(cage, Kind::Cage.with([(0, 0), (0, 1)], [12]));
/// assert_eq!(Kind::Renban.on([(0, 0), (1, 0)]).to_string(), "the renban line from r1c1 to r2c1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// [`Kind::FallingDiagonal`].
    FallingDiagonal,
    /// [`Kind::RisingDiagonal`].
    RisingDiagonal,
    /// [`Kind::Jigsaw`], with the cells of each region.
    Jigsaw(Vec<Vec<Cell>>),
    /// [`Kind::Windoku`].
    Windoku,
    /// [`Kind::AntiKnight`].
    AntiKnight,
    /// [`Kind::AntiKing`].
    AntiKing,
    /// [`Kind::Cage`].
    Cage {
        /// They all differ.
        cells: Vec<Cell>,
        /// What they add up to, if that is given.
        sum: Option<u32>,
    },
    /// [`Kind::Thermometer`], from the bulb.
    Thermometer(Vec<Cell>),
    /// [`Kind::Arrow`].
    Arrow {
        /// The cell that holds the sum.
        circle: Cell,
        /// The cells that are added.
        shaft: Vec<Cell>,
    },
    /// [`Kind::WhiteDot`].
    WhiteDot(Cell, Cell),
    /// [`Kind::BlackDot`].
    BlackDot(Cell, Cell),
    /// [`Kind::AllDotsGiven`].
    AllDotsGiven,
    /// [`Kind::RowSandwich`].
    RowSandwich {
        /// The row, from 0.
        row: usize,
        /// The sum of the digits between its 1 and its largest digit.
        sum: u32,
    },
    /// [`Kind::ColumnSandwich`].
    ColumnSandwich {
        /// The column, from 0.
        column: usize,
        /// The sum of the digits between its 1 and its largest digit.
        sum: u32,
    },
    #[doc(hidden)]
    Other(Marking),
}

impl Kind {
    /// The variant of this kind on these cells. A rule for the whole grid takes none.
    pub fn on(self, cells: impl IntoIterator<Item = Cell>) -> Variant {
        self.with(cells, [])
    }

    /// As [`on`](Self::on), for a kind that has a number, or several.
    pub fn with(
        self,
        cells: impl IntoIterator<Item = Cell>,
        numbers: impl IntoIterator<Item = u32>,
    ) -> Variant {
        let (cells, numbers) = (Vec::from_iter(cells), Vec::from_iter(numbers));
        let marking = Marking { kind: self, cells, numbers };
        match (self, &marking.cells[..], &marking.numbers[..]) {
            (Self::FallingDiagonal, [], []) => Variant::FallingDiagonal,
            (Self::RisingDiagonal, [], []) => Variant::RisingDiagonal,
            (Self::Jigsaw, ..) if marking.has_lengths() => Variant::Jigsaw(marking.groups()),
            (Self::Windoku, [], []) => Variant::Windoku,
            (Self::AntiKnight, [], []) => Variant::AntiKnight,
            (Self::AntiKing, [], []) => Variant::AntiKing,
            (Self::Cage, _, sum @ ([] | [_])) => {
                Variant::Cage { sum: sum.first().copied(), cells: marking.cells }
            }
            (Self::Thermometer, _, []) => Variant::Thermometer(marking.cells),
            (Self::Arrow, &[circle, ref shaft @ ..], []) => {
                Variant::Arrow { circle, shaft: shaft.into() }
            }
            (Self::WhiteDot, &[a, b], []) => Variant::WhiteDot(a, b),
            (Self::BlackDot, &[a, b], []) => Variant::BlackDot(a, b),
            (Self::AllDotsGiven, [], []) => Variant::AllDotsGiven,
            (Self::RowSandwich, &[(row, 0)], &[sum]) => Variant::RowSandwich { row, sum },
            (Self::ColumnSandwich, &[(0, column)], &[sum]) => {
                Variant::ColumnSandwich { column, sum }
            }
            _ => Variant::Other(marking),
        }
    }

    /// As [`on`](Self::on), for a kind that compares groups of cells. Its numbers are their lengths.
    pub fn on_groups<G: IntoIterator<Item = Cell>>(
        self,
        groups: impl IntoIterator<Item = G>,
    ) -> Variant {
        let groups: Vec<Vec<Cell>> = groups.into_iter().map(Vec::from_iter).collect();
        self.with(groups.concat(), lengths(&groups))
    }

    /// Its key in a puzzle file: `little-killers`.
    pub fn key(self) -> &'static str {
        self.definition().key
    }
}

fn lengths(groups: &[Vec<Cell>]) -> Vec<u32> {
    groups.iter().map(|group| group.len() as u32).collect()
}

impl Variant {
    /// The jigsaw whose regions are the cells with equal labels, given a label for each cell in
    /// reading order.
    pub fn jigsaw<L: PartialEq>(labels: impl IntoIterator<Item = L>) -> Self {
        let labels: Vec<L> = labels.into_iter().collect();
        let size = labels.len().isqrt();
        let mut regions: Vec<(&L, Vec<Cell>)> = Vec::new();
        for (place, label) in labels.iter().enumerate() {
            let cell = (place / size, place % size);
            match regions.iter_mut().find(|(known, _)| *known == label) {
                Some((_, cells)) => cells.push(cell),
                None => regions.push((label, vec![cell])),
            }
        }
        Self::Jigsaw(regions.into_iter().map(|(_, cells)| cells).collect())
    }

    /// What kind it is.
    pub fn kind(&self) -> Kind {
        self.marking().kind
    }

    /// Its cells, as [`Kind::with`] takes them.
    pub fn cells(&self) -> Vec<Cell> {
        self.marking().cells
    }

    /// Its numbers, as [`Kind::with`] takes them.
    pub fn numbers(&self) -> Vec<u32> {
        self.marking().numbers
    }

    /// Whether it makes sense on a grid of this shape. Adding it to a puzzle checks that too.
    ///
    /// # Errors
    /// The first fault found.
    pub fn check(&self, shape: Shape) -> Result<(), BuildError> {
        self.marking().check(shape)
    }

    /// Whether it would mean something else if the digits ran from 0.
    #[cfg(feature = "toml")]
    pub(super) fn counts_from_one(&self) -> bool {
        let definition = self.kind().definition();
        let has_total = matches!(definition.numbers, definition::Numbers::Optional(_));
        !definition.is_relative || has_total && !self.numbers().is_empty()
    }

    /// The inverse of [`Kind::with`].
    pub(super) fn marking(&self) -> Marking {
        let (kind, cells, numbers) = match self.clone() {
            Self::FallingDiagonal => (Kind::FallingDiagonal, vec![], vec![]),
            Self::RisingDiagonal => (Kind::RisingDiagonal, vec![], vec![]),
            Self::Jigsaw(regions) => (Kind::Jigsaw, regions.concat(), lengths(&regions)),
            Self::Windoku => (Kind::Windoku, vec![], vec![]),
            Self::AntiKnight => (Kind::AntiKnight, vec![], vec![]),
            Self::AntiKing => (Kind::AntiKing, vec![], vec![]),
            Self::Cage { cells, sum } => (Kind::Cage, cells, Vec::from_iter(sum)),
            Self::Thermometer(cells) => (Kind::Thermometer, cells, vec![]),
            Self::Arrow { circle, shaft } => (Kind::Arrow, [vec![circle], shaft].concat(), vec![]),
            Self::WhiteDot(a, b) => (Kind::WhiteDot, vec![a, b], vec![]),
            Self::BlackDot(a, b) => (Kind::BlackDot, vec![a, b], vec![]),
            Self::AllDotsGiven => (Kind::AllDotsGiven, vec![], vec![]),
            Self::RowSandwich { row, sum } => (Kind::RowSandwich, vec![(row, 0)], vec![sum]),
            Self::ColumnSandwich { column, sum } => {
                (Kind::ColumnSandwich, vec![(0, column)], vec![sum])
            }
            Self::Other(marking) => return marking,
        };
        Marking { kind, cells, numbers }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.marking().fmt(f)
    }
}
