//! The variants that a table defines. The puzzle file, links, traces and the page all work from `catalogue`.

mod catalogue;
pub(super) mod definition;
mod sequences;
mod site;

pub use catalogue::Kind;

use std::collections::HashSet;
use std::fmt;

use self::definition::{Form, Numbers};
use super::{BuildError, Cell, Shape, Variant, cell_name};

/// A line, a sign, a clue or a rule for the whole grid: a [`Kind`] with its cells and its numbers.
///
/// ```
/// use backtrail::Sudoku;
/// use backtrail::sudoku::{Board, Kind, Shape};
///
/// let sudoku = Sudoku::new(Board::empty(Shape::of_size(4)?)).with_variants([
///     Kind::Renban.on([(0, 0), (1, 0)]),
///     Kind::Skyscraper.with([(0, 0), (0, 1), (0, 2), (0, 3)], [4]),
/// ])?;
/// assert_eq!(sudoku.variants()[0].to_string(), "the renban line from r1c1 to r2c1");
/// assert!(sudoku.solve().board().is_none());
/// # Ok::<(), backtrail::sudoku::BuildError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marking {
    pub(super) kind: Kind,
    pub(super) cells: Vec<Cell>,
    pub(super) numbers: Vec<u32>,
}

impl Kind {
    /// The variant of this kind on these cells. A rule for the whole grid takes none.
    pub fn on(self, cells: impl IntoIterator<Item = Cell>) -> Variant {
        self.with(cells, [])
    }

    /// As [`on`](Self::on), for a kind that has a number, or a quadruple's digits.
    pub fn with(
        self,
        cells: impl IntoIterator<Item = Cell>,
        numbers: impl IntoIterator<Item = u32>,
    ) -> Variant {
        let (cells, numbers) = (cells.into_iter().collect(), numbers.into_iter().collect());
        Variant::Marking(Marking { kind: self, cells, numbers })
    }

    /// Its key in a puzzle file: `little-killers`.
    pub fn key(self) -> &'static str {
        self.definition().key
    }
}

impl Marking {
    /// What kind it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its cells, in the order given.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its numbers, in the order given.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// Its cells, each once.
    pub(super) fn distinct_cells(&self) -> Vec<Cell> {
        let mut seen = HashSet::new();
        self.cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
    }

    pub(super) fn check(&self, shape: Shape) -> Result<(), BuildError> {
        let (definition, size) = (self.kind.definition(), shape.size());
        let mut seen = HashSet::new();
        for &cell in &self.cells {
            if cell.0.max(cell.1) >= size {
                return Err(BuildError::OffGrid { cell, shape });
            } else if !seen.insert(cell) && !matches!(definition.form, Form::Line | Form::TwoShapes)
            {
                return Err(BuildError::RepeatedCell { cell, rule: self.to_string() });
            }
        }
        if definition.is_distinct && seen.len() > size {
            return Err(BuildError::TooLong { rule: self.to_string(), found: seen.len(), shape });
        }
        let are_digits = self.numbers.iter().all(|&digit| (1..=size).contains(&(digit as usize)));
        let numbers = match (definition.numbers, self.numbers.len()) {
            (Numbers::Without, 1..) => Some("no number".into()),
            (Numbers::Optional(key), 2..) | (Numbers::Required(key), 0 | 2..) => {
                Some(format!("one number, its {key}"))
            }
            (Numbers::Digits(_), count) if count > self.cells.len() || !are_digits => {
                Some(format!("at most {} digits, from 1 to {size}", self.cells.len()))
            }
            _ => None,
        };
        let lack = definition.form.lack(&self.cells, size).map(String::from).or(numbers);
        match lack.or_else(|| (!(definition.is_met)(self, size)).then(|| definition.need.into())) {
            Some(need) => Err(BuildError::Needs { rule: self.to_string(), need }),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let definition = self.kind.definition();
        write!(f, "the {}", definition.noun)?;
        let (Some(&first), Some(&last)) = (self.cells.first(), self.cells.last()) else {
            return Ok(());
        };
        let (first, last) = (cell_name(first), cell_name(last));
        match definition.form {
            Form::Line | Form::FromEdge | Form::Diagonal => write!(f, " from {first} to {last}"),
            Form::Pair => write!(f, " between {first} and {last}"),
            Form::Cells if self.cells.len() > 1 => write!(f, "s from {first} to {last}"),
            _ => write!(f, " at {first}"),
        }
    }
}
