//! A variant in normal form: its checks, its name, and which cells it keeps apart.

use std::collections::HashSet;
use std::fmt;

use super::Kind;
use super::definition::Numbers;
use super::form::Form;
use crate::sudoku::{BuildError, Cell, Shape, cell_name};

/// A [`Kind`] with its cells and its numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marking {
    pub(in crate::sudoku) kind: Kind,
    pub(in crate::sudoku) cells: Vec<Cell>,
    pub(in crate::sudoku) numbers: Vec<u32>,
}

impl Kind {
    /// A dot of any colour exempts its cells from every rule about missing dots.
    pub(in crate::sudoku) fn is_dot(self) -> bool {
        matches!(self, Self::WhiteDot | Self::BlackDot | Self::Difference | Self::Ratio)
    }

    /// Whether this rule speaks of the neighbours that have no such `sign` between them.
    pub(in crate::sudoku) fn misses(self, sign: Self) -> bool {
        let mut all_given = self.definition().all_given.iter();
        all_given.any(|&kind| kind == sign || kind.is_dot() && sign.is_dot())
    }

    /// Whether there is a rule that would speak of its cells if it were not there.
    pub(in crate::sudoku) fn is_exception(self) -> bool {
        self.is_dot() || self == Self::Xv
    }
}

impl Marking {
    /// Its one number, or else the usual one for a grid of this size.
    pub(in crate::sudoku) fn number(&self, size: usize) -> Option<u32> {
        match self.kind.definition().numbers {
            Numbers::Usually(_, usual) if self.numbers.is_empty() => Some(usual(size as u32)),
            _ => self.numbers.first().copied(),
        }
    }

    /// Its cells, each once.
    pub(in crate::sudoku) fn distinct_cells(&self) -> Vec<Cell> {
        let mut seen = HashSet::new();
        self.cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
    }

    pub(super) fn ends(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }

    /// Whether its numbers are the lengths of groups that make up its cells.
    pub(super) fn has_lengths(&self) -> bool {
        self.numbers.iter().map(|&length| u64::from(length)).sum::<u64>() == self.cells.len() as u64
    }

    /// Those groups.
    pub(in crate::sudoku) fn groups(&self) -> Vec<Vec<Cell>> {
        let mut cells = self.cells.iter().copied();
        self.numbers.iter().map(|&length| cells.by_ref().take(length as usize).collect()).collect()
    }

    /// The groups in which it lets no digit repeat, apart from its houses.
    pub(in crate::sudoku) fn distinct_groups(&self, shape: Shape) -> Vec<Vec<Cell>> {
        let definition = self.kind.definition();
        if definition.is_distinct {
            return vec![self.distinct_cells()];
        }
        let from = |(row, col): Cell| {
            definition.moves.iter().filter_map(move |&(down, across)| {
                let to = (row + down, col.checked_add_signed(across)?);
                (to.0.max(to.1) < shape.size()).then(|| vec![(row, col), to])
            })
        };
        // Most variants have no moves, and need not look at each cell.
        shape.cells().take_while(|_| !definition.moves.is_empty()).flat_map(from).collect()
    }

    pub(super) fn check(&self, shape: Shape) -> Result<(), BuildError> {
        let (definition, size) = (self.kind.definition(), shape.size());
        if definition.form == Form::Regions {
            self.check_regions(shape)?;
        }
        let mut seen = HashSet::new();
        for &cell in &self.cells {
            if cell.0.max(cell.1) >= size {
                return Err(BuildError::OffGrid { cell, shape });
            } else if !seen.insert(cell) && !definition.form.may_repeat() {
                return Err(BuildError::RepeatedCell { cell, rule: self.to_string() });
            }
        }
        if definition.is_distinct && seen.len() > size {
            return Err(BuildError::TooLong { rule: self.to_string(), found: seen.len(), shape });
        }
        let lack = (definition.form.lack(&self.cells, size).map(String::from))
            .or_else(|| definition.numbers.lack(self))
            .or_else(|| (!(definition.is_met)(self, size)).then(|| definition.need.into()));
        lack.map_or(Ok(()), |need| Err(BuildError::Needs { rule: self.to_string(), need }))
    }

    fn check_regions(&self, shape: Shape) -> Result<(), BuildError> {
        let regions = self.groups();
        let found = regions.iter().filter(|cells| !cells.is_empty()).count();
        if found != shape.size() || regions.len() != found {
            let found = if found == shape.size() { regions.len() } else { found };
            return Err(BuildError::RegionCount { found, shape });
        }
        regions.iter().find(|cells| cells.len() != shape.size()).map_or(Ok(()), |cells| {
            Err(BuildError::RegionSize { first: cells[0], found: cells.len(), shape })
        })
    }

    /// A sentence that tells a player where it is, and its number.
    #[cfg(feature = "links")]
    pub(in crate::sudoku) fn legend(&self, size: usize) -> String {
        let definition = self.kind.definition();
        let cells: Vec<String> = self.cells.iter().copied().map(cell_name).collect();
        let place = match definition.form {
            Form::Cells => format!("a {} in each of {}", definition.noun, cells.join(", ")),
            _ => self.to_string(),
        };
        match definition.numbers.key().zip(self.number(size)) {
            Some((key, number)) => format!("There is {place}, whose {key} is {number}."),
            None => format!("There is {place}."),
        }
    }
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let definition = self.kind.definition();
        match (self.kind, &self.numbers[..]) {
            (Kind::Cage | Kind::RowSandwich | Kind::ColumnSandwich, [sum]) => {
                write!(f, "the {sum} {}", definition.noun)?;
            }
            _ => write!(f, "the {}", definition.noun)?,
        }
        let (Some(&corner), false) = (self.cells.iter().min(), definition.form == Form::Regions)
        else {
            return Ok(());
        };
        let [first, last] = self.ends().map(cell_name);
        match definition.form {
            Form::Row => write!(f, " in row {}", corner.0.saturating_add(1)),
            Form::Column => write!(f, " in column {}", corner.1.saturating_add(1)),
            Form::Group => write!(f, " at {}", cell_name(corner)),
            Form::Corner | Form::TwoShapes | Form::Groups => write!(f, " at {first}"),
            _ if self.cells.len() == 1 => write!(f, " at {first}"),
            Form::Pair => write!(f, " between {first} and {last}"),
            Form::Cells => write!(f, "s from {first} to {last}"),
            _ => write!(f, " from {first} to {last}"),
        }
    }
}
