//! Sudoku, as a model like any other: a grid, all-different on its houses, and a rule for each variant.

mod analysis;
mod board;
mod clash;
mod digits;
mod doubt;
mod error;
mod generate;
mod hints;
mod houses;
mod innies;
mod joint_sums;
#[cfg(feature = "cli")]
mod paper;
mod read;
mod rules;
mod shape;
mod solve;
mod variants;
#[cfg(feature = "links")]
mod write;

pub use analysis::{Analysis, CandidateCounts, Clue, Hints, Verdict};
pub use board::Board;
pub use clash::Clash;
pub use digits::Digits;
pub use doubt::Doubt;
pub use error::BuildError;
pub use generate::{GenerateError, Generator, Symmetry};
pub use hints::{Difficulty, Hint, Technique};
pub use houses::{House, HouseKind};
pub use read::{Entry, Layout, ParseError, Reader, Symbols};
pub use shape::Shape;
pub use solve::Answer;
pub use variants::{Kind, Variant};
#[cfg(feature = "links")]
pub use write::{Website, WriteError};

use std::sync::Arc;

use self::rules::Rules;
use self::variants::Marking;
use crate::{Grid, Model};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// `r1c1` for the top left.
fn cell_name((row, col): Cell) -> String {
    format!("r{}c{}", row.saturating_add(1), col.saturating_add(1))
}

/// A puzzle: givens on a [`Board`], perhaps with pencilmarks and [variants](Variant). Build one with
/// [`new`](Self::new), or parse it.
///
/// ```
/// use backtrail::Sudoku;
/// use backtrail::sudoku::Answer;
///
/// let sudoku: Sudoku =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let Answer::Unique(board) = sudoku.solve() else { panic!("it has one solution") };
/// assert_eq!(board.digits()[..9], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
///
/// // Any other question can be put to its model.
/// assert_eq!(sudoku.model().search().assume(sudoku.givens()).count(), Ok(1));
/// # Ok::<(), backtrail::sudoku::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku {
    board: Board,
    pencilmarks: Option<Arc<[Digits]>>,
    /// A plain puzzle has none of its own, so that threads do not contend for a count of references.
    extra: Option<Arc<Rules>>,
}

impl Sudoku {
    /// The plain puzzle with these givens.
    #[inline]
    pub fn new(board: Board) -> Self {
        Self { board, pencilmarks: None, extra: None }
    }

    /// The 9×9 puzzle with no givens.
    pub fn empty() -> Self {
        Self::new(Board::empty(Shape::CLASSIC))
    }

    /// The puzzle with these rules as well. A [jigsaw](Variant::Jigsaw) takes the boxes from its shape.
    ///
    /// # Errors
    /// If one fails its [check](Variant::check), or is a second jigsaw.
    pub fn with_variants(
        mut self,
        variants: impl IntoIterator<Item = Variant>,
    ) -> Result<Self, BuildError> {
        let mut all = self.variants().to_vec();
        for variant in variants {
            variant.check(self.shape())?;
            if matches!(variant, Variant::Jigsaw(_)) {
                if all.iter().any(|known| matches!(known, Variant::Jigsaw(_))) {
                    return Err(BuildError::SecondJigsaw);
                }
                self.board.remove_boxes();
            }
            all.push(variant);
        }
        if all.len() > self.variants().len() {
            self.extra = Some(Arc::new(Rules::new(self.shape(), all, self.left_out().to_vec())));
        }
        Ok(self)
    }

    /// The puzzle with only the [variants](Self::variants) that `keep` picks by index. It has every
    /// solution that this one has: a dot or an XV sign that is left out does not count as missing, and the
    /// boxes do not come back in place of a jigsaw.
    pub fn keeping_variants(&self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let (mut kept, mut left_out) = (Vec::new(), self.left_out().to_vec());
        for (index, variant) in self.variants().iter().enumerate() {
            if keep(index) {
                kept.push(variant.clone());
            } else {
                left_out.extend(variant.kind().is_exception().then(|| variant.marking()));
            }
        }
        let extra = (!kept.is_empty()).then(|| Arc::new(Rules::new(self.shape(), kept, left_out)));
        Self { extra, ..self.clone() }
    }

    /// The puzzle in which each cell, in reading order, may hold only these digits. They replace any
    /// earlier pencilmarks, and hold beside the givens. The model stays the same.
    ///
    /// # Errors
    /// If there is not a set for each cell, or one has a digit that the grid lacks.
    pub fn with_pencilmarks(
        self,
        marks: impl IntoIterator<Item = Digits>,
    ) -> Result<Self, BuildError> {
        let (marks, shape): (Arc<[Digits]>, _) = (marks.into_iter().collect(), self.shape());
        if marks.len() != self.board.digits().len() {
            return Err(BuildError::CellCount { found: marks.len(), shape });
        }
        let all = Digits::up_to(shape.size());
        match shape.cells().zip(marks.iter()).find(|&(_, &marks)| marks | all != all) {
            Some((cell, _)) => Err(BuildError::Digit { cell, shape }),
            None => Ok(Self { pencilmarks: Some(marks), ..self }),
        }
    }

    /// The puzzle with these givens in reading order in place of its own. The model stays the same.
    ///
    /// # Errors
    /// As [`Board::new`].
    pub fn with_givens(self, digits: &[u8]) -> Result<Self, BuildError> {
        Ok(Self { board: Board::new(self.shape(), digits)?, ..self })
    }

    /// Its givens as they stand on the page.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its size and its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    /// The digits that each cell may hold, in reading order, if it is a pencilmark puzzle.
    pub fn pencilmarks(&self) -> Option<&[Digits]> {
        self.pencilmarks.as_deref()
    }

    /// Its extra rules, in the order in which they were added.
    pub fn variants(&self) -> &[Variant] {
        self.extra.as_ref().map_or(&[], |rules| &rules.variants)
    }

    /// Its rows, its columns, its boxes, and then the houses of each variant.
    pub fn houses(&self) -> &[House] {
        self.rules().houses()
    }

    /// The cells that must differ from `cell`, in reading order: those that share a house, a cage or
    /// a thermometer with it, or are a forbidden chess move away.
    ///
    /// # Panics
    /// If it is off the grid.
    #[track_caller]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        self.rules().peers(cell)
    }

    /// Its rules, without the givens and pencilmarks. Clone it to add rules of your own.
    #[inline]
    pub fn model(&self) -> &Model {
        &self.rules().model().0
    }

    /// The model's variables.
    #[inline]
    pub fn cells(&self) -> &Grid {
        &self.rules().model().1
    }

    /// Whether one [search](Self::search) can serve both. Plain puzzles of one shape share a model; a
    /// puzzle with variants shares its own with its clones, whatever their givens and pencilmarks.
    #[inline]
    pub fn shares_model_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.rules(), other.rules())
    }

    fn markings(&self) -> &[Marking] {
        self.extra.as_ref().map_or(&[], |rules| &rules.markings)
    }

    fn left_out(&self) -> &[Marking] {
        self.extra.as_ref().map_or(&[], |rules| &rules.left_out)
    }

    #[inline]
    fn rules(&self) -> &Rules {
        self.extra.as_deref().unwrap_or_else(|| Rules::plain(self.shape()))
    }
}

/// Puzzles are equal if their givens, their pencilmarks and their lists of variants are.
impl PartialEq for Sudoku {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, self.pencilmarks(), self.variants(), self.left_out())
            == (&other.board, other.pencilmarks(), other.variants(), other.left_out())
    }
}

impl Eq for Sudoku {}
