//! The extra rules that a puzzle may have, as a setter states them.

use std::collections::HashSet;
use std::fmt;

use super::{BuildError, Cell, Kind, Marking, Shape, cell_name};

/// A rule beyond rows, columns and boxes. It displays in a player's words: `the 12 cage at r1c1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The diagonal from the top left has each digit once.
    FallingDiagonal,
    /// The diagonal from the top right has each digit once.
    RisingDiagonal,
    /// These regions take the place of the boxes. Together they hold each cell once.
    Jigsaw(Vec<Vec<Cell>>),
    /// Squares the size of a box, one cell from the edge and from each other, have each digit once.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// A killer cage. Cages may overlap, and need not cover the grid.
    Cage {
        /// They all differ.
        cells: Vec<Cell>,
        /// What they add up to, if that is given.
        sum: Option<u32>,
    },
    /// The digits rise strictly from the bulb, which comes first.
    Thermometer(Vec<Cell>),
    /// The digits along an arrow add up to the one in its circle.
    Arrow {
        /// The cell that holds the sum.
        circle: Cell,
        /// The cells that are added. They may repeat a digit if no other rule forbids it.
        shaft: Vec<Cell>,
    },
    /// A white Kropki dot: the two neighbours differ by 1.
    WhiteDot(Cell, Cell),
    /// A black Kropki dot: one neighbour is twice the other.
    BlackDot(Cell, Cell),
    /// Neighbours with no dot between them could have neither. A 1 and a 2 may have either.
    AllDotsGiven,
    /// A sandwich sum beside a row.
    RowSandwich {
        /// The row, from 0.
        row: usize,
        /// The sum of the digits between its 1 and its largest digit.
        sum: u32,
    },
    /// A sandwich sum above a column.
    ColumnSandwich {
        /// The column, from 0.
        column: usize,
        /// The sum of the digits between its 1 and its largest digit.
        sum: u32,
    },
    /// Any of the many [kinds](Kind) of lines, signs, clues and further rules.
    Marking(Marking),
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

    /// Whether it makes sense on a grid of this shape. Adding it to a puzzle checks that too.
    ///
    /// # Errors
    /// The first fault found.
    pub fn check(&self, shape: Shape) -> Result<(), BuildError> {
        let size = shape.size();
        match self {
            Self::Marking(marking) => marking.check(shape),
            Self::Jigsaw(regions) => self.check_regions(regions, shape),
            Self::Windoku if size.isqrt().pow(2) != size => Err(BuildError::NoWindows(shape)),
            Self::Cage { cells, .. } | Self::Thermometer(cells) if cells.len() > size => {
                Err(BuildError::TooLong { rule: self.to_string(), found: cells.len(), shape })
            }
            Self::Cage { cells, .. } => self.check_cells(cells, 1, shape),
            Self::Thermometer(cells) => self.check_cells(cells, 2, shape),
            Self::Arrow { circle, shaft } => {
                self.check_cells(&[&[*circle], &shaft[..]].concat(), 2, shape)
            }
            &Self::WhiteDot(a, b) | &Self::BlackDot(a, b) => {
                self.check_cells(&[a, b], 2, shape)?;
                let are_neighbours = a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
                if are_neighbours { Ok(()) } else { Err(BuildError::DotApart(a, b)) }
            }
            &Self::RowSandwich { row: line, .. } | &Self::ColumnSandwich { column: line, .. }
                if line >= size =>
            {
                Err(BuildError::NoSuchLine { line, shape })
            }
            _ => Ok(()),
        }
    }

    /// Its rule, in one sentence.
    pub fn meaning(&self) -> &'static str {
        match self {
            Self::FallingDiagonal | Self::RisingDiagonal => {
                "A marked diagonal has each digit once."
            }
            Self::Jigsaw(_) => "Each region has each digit once.",
            Self::Windoku => "Each shaded window has each digit once.",
            Self::AntiKnight => "Digits a knight's move apart differ.",
            Self::AntiKing => "Digits a king's move apart differ.",
            Self::Cage { .. } => {
                "The digits in a cage differ, and add up to its number if it has one."
            }
            Self::Thermometer(_) => "The digits on a thermometer rise from the bulb.",
            Self::Arrow { .. } => "The digits on an arrow add up to the one in its circle.",
            Self::WhiteDot(..) => "Two digits with a white dot between them differ by 1.",
            Self::BlackDot(..) => {
                "Of two digits with a black dot between them, one is twice the other."
            }
            Self::AllDotsGiven => {
                "Neighbours without a dot between them neither differ by 1 nor are in the ratio 1:2."
            }
            Self::RowSandwich { .. } | Self::ColumnSandwich { .. } => {
                "A sandwich clue is the sum of the digits between the 1 and the largest digit of its row or column."
            }
            Self::Marking(marking) => marking.kind.meaning(),
        }
    }

    pub(super) fn of_kind(&self, kind: Kind) -> Option<&Marking> {
        match self {
            Self::Marking(marking) if marking.kind == kind => Some(marking),
            _ => None,
        }
    }

    /// The cells of a dot, the earlier first.
    pub(super) fn dot(&self) -> Option<(Cell, Cell)> {
        let (a, b) = match self {
            &Self::WhiteDot(a, b) | &Self::BlackDot(a, b) => (a, b),
            Self::Marking(Marking { kind: Kind::Difference | Kind::Ratio, cells, .. }) => {
                (cells[0], cells[1])
            }
            _ => return None,
        };
        Some((a.min(b), a.max(b)))
    }

    /// Whether there is a rule that would speak of its cells if it were not there.
    pub(super) fn is_exception(&self) -> bool {
        self.dot().is_some() || self.of_kind(Kind::Xv).is_some()
    }

    /// Whether this rule says that all such as `other` are given.
    pub(super) fn misses(&self, other: &Self) -> bool {
        let is = |kind| self.of_kind(kind).is_some();
        let is_about_dots = *self == Self::AllDotsGiven
            || is(Kind::AllWhiteDotsGiven)
            || is(Kind::AllBlackDotsGiven);
        is_about_dots && other.dot().is_some()
            || is(Kind::AllXvGiven) && other.of_kind(Kind::Xv).is_some()
    }

    fn check_regions(&self, regions: &[Vec<Cell>], shape: Shape) -> Result<(), BuildError> {
        let found = regions.iter().filter(|cells| !cells.is_empty()).count();
        if found != shape.size() || regions.len() != found {
            let found = if found == shape.size() { regions.len() } else { found };
            return Err(BuildError::RegionCount { found, shape });
        }
        if let Some(cells) = regions.iter().find(|cells| cells.len() != shape.size()) {
            return Err(BuildError::RegionSize { first: cells[0], found: cells.len(), shape });
        }
        self.check_cells(&regions.concat(), 0, shape)
    }

    fn check_cells(&self, cells: &[Cell], least: usize, shape: Shape) -> Result<(), BuildError> {
        let mut seen = HashSet::new();
        for &cell in cells {
            if cell.0.max(cell.1) >= shape.size() {
                return Err(BuildError::OffGrid { cell, shape });
            } else if !seen.insert(cell) {
                return Err(BuildError::RepeatedCell { cell, rule: self.to_string() });
            }
        }
        if cells.len() < least {
            return Err(BuildError::TooShort { rule: self.to_string(), least });
        }
        Ok(())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |word, cell: Option<&Cell>| {
            cell.map_or_else(String::new, |&cell| format!(" {word} {}", cell_name(cell)))
        };
        let ends = |cells: &[Cell]| at("to", cells.last());
        match self {
            Self::FallingDiagonal => f.write_str("the falling diagonal"),
            Self::RisingDiagonal => f.write_str("the rising diagonal"),
            Self::Jigsaw(_) => f.write_str("the jigsaw regions"),
            Self::Marking(marking) => marking.fmt(f),
            Self::Windoku => f.write_str("the windows"),
            Self::AntiKnight => f.write_str("the anti-knight rule"),
            Self::AntiKing => f.write_str("the anti-king rule"),
            Self::Cage { cells, sum: Some(sum) } => {
                write!(f, "the {sum} cage{}", at("at", cells.iter().min()))
            }
            Self::Cage { cells, sum: None } => {
                write!(f, "the cage{}", at("at", cells.iter().min()))
            }
            Self::Thermometer(cells) => {
                let rest = cells.get(1..).unwrap_or_default();
                write!(f, "the thermometer{}{}", at("from", cells.first()), ends(rest))
            }
            Self::Arrow { circle, shaft } => {
                write!(f, "the arrow from {}{}", cell_name(*circle), ends(shaft))
            }
            &Self::WhiteDot(a, b) => {
                write!(f, "the white dot between {} and {}", cell_name(a), cell_name(b))
            }
            &Self::BlackDot(a, b) => {
                write!(f, "the black dot between {} and {}", cell_name(a), cell_name(b))
            }
            Self::AllDotsGiven => f.write_str("the rule that all dots are given"),
            Self::RowSandwich { row, sum } => {
                write!(f, "the {sum} sandwich in row {}", row.saturating_add(1))
            }
            Self::ColumnSandwich { column, sum } => {
                write!(f, "the {sum} sandwich in column {}", column.saturating_add(1))
            }
        }
    }
}
