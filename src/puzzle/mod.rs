//! Pencil puzzles. A [`Kind`] is defined once, and reading, solving, drawing and the command line are the same
//! for all kinds.
//!
//! ```
//! use backtrail::puzzle::{KINDS, Puzzle};
//!
//! let puzzle = Puzzle::from_link("https://puzz.link/p?slither/2/1/33", KINDS)?;
//! let model = puzzle.model();
//! let solution = model.search().unique()?;
//! let filling = model.filling(|var| Some(solution.get(var)));
//! assert_eq!(filling.sides.values().sum::<i64>(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
pub mod file;
mod generate;
mod kind;
mod kinds;
pub mod link;
mod reader;
pub mod rules;
pub mod text;

pub use crate::model::Symmetry;
pub use clues::{Cell, Clue, LARGEST_SIDE, Puzzle, Shortcut, Symbol, name};
pub use generate::{GenerateError, Generator};
pub use kind::{Extra, Kind, PuzzleError};
pub use kinds::KINDS;
pub use reader::{Entry, Reader};
