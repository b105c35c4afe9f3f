//! Whether an answer to what a link encodes is an answer to the puzzle that its setter meant.

use super::{Board, BuildError, Entry, Kind, Sudoku};
use crate::{Limit, NotUnique, Search};

/// A message quotes at most so many unread parts.
const MOST_QUOTED: usize = 10;

/// What a link shows or says beyond the rules that it encodes.
#[derive(Clone, Debug, Default)]
pub(super) struct Unread {
    /// Its sentences as they are written, and its cosmetic marks in words.
    pub parts: Vec<String>,
    /// The first of those sentences that gives another meaning to what is encoded.
    pub change: Option<String>,
    /// The rules for the whole grid that those sentences name.
    pub named: Vec<Kind>,
}

/// Why [`Entry::vouch`] cannot vouch for a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// The puzzle seems to have a rule that was not read. The message quotes it.
    #[error("{0}")]
    Unread(String),
    /// The search was stopped before it could tell.
    #[error("{0}")]
    Stopped(Limit),
}

impl Entry {
    /// If it is from a link, the sentences and cosmetic marks that its variants do not account for.
    pub fn unread(&self) -> Option<&[String]> {
        Some(&self.notes.as_ref()?.unread.as_ref()?.parts)
    }

    /// Checks that nothing [unread](Self::unread) is likely to be a rule. That takes a proof that the
    /// puzzle as encoded has one solution, by a [search](Sudoku::search) of it. It gives that solution
    /// if it had to find it.
    ///
    /// # Errors
    /// If the puzzle has no solution or several. Unless the link states that one solution, also if its
    /// text changes what a variant means, or names a rule that the solution breaks.
    pub fn vouch(&self, search: &mut Search) -> Result<Option<Board>, Doubt> {
        let Some(notes) = &self.notes else { return Ok(None) };
        let Some(unread) = notes.unread.as_ref().filter(|unread| !unread.parts.is_empty()) else {
            return Ok(None);
        };
        // The reader has checked that a stated solution is one.
        let is_stated = notes.solution.is_some();
        if let Some(sentence) = unread.change.as_ref().filter(|_| !is_stated) {
            return Err(Doubt::Unread(format!(
                "the written rule {sentence:?} seems to change what the encoded rules mean"
            )));
        }
        let finding = match self.sudoku().load(search).unique() {
            Ok(solution) => {
                let board = self.sudoku().read(&solution);
                match unread.named.iter().find(|&&kind| !is_stated && !self.obeys(&board, kind)) {
                    Some(kind) => format!("its solution breaks {}", kind.on([])),
                    None => return Ok(Some(board)),
                }
            }
            Err(NotUnique::None) => "it has no solution".into(),
            Err(NotUnique::Several(..)) => "it has several solutions".into(),
            Err(NotUnique::Stopped(limit)) => return Err(Doubt::Stopped(limit)),
        };
        let (shown, others) = unread.parts.split_at(unread.parts.len().min(MOST_QUOTED));
        let mut quoted: Vec<String> = shown.iter().map(|part| format!("{part:?}")).collect();
        quoted.extend((!others.is_empty()).then(|| format!("and {} more", others.len())));
        Err(Doubt::Unread(format!(
            "as the link encodes the puzzle, {finding}, so a rule may lie in what was not read: {}",
            quoted.join(", ")
        )))
    }

    fn obeys(&self, solution: &Board, kind: Kind) -> bool {
        let filled = self.sudoku().clone().with_givens(solution.digits());
        let ruled = filled.and_then(|filled| filled.with_variants([kind.on([])]));
        ruled.is_ok_and(|ruled| ruled.solve().board().is_some())
    }
}

impl Sudoku {
    /// Refuses a stated `solution`, which may have blanks, if a short search shows that it is none.
    pub(super) fn check_solution(&self, solution: &Board) -> Result<(), BuildError> {
        const NODES: u64 = 10_000;
        let pairs = || self.board().digits().iter().zip(solution.digits());
        if pairs().any(|(&given, &digit)| given != digit && given.min(digit) > 0) {
            return Err(BuildError::Solution("differs from the givens"));
        }
        let digits: Vec<u8> = pairs().map(|(&given, &digit)| given.max(digit)).collect();
        let filled = self.clone().with_givens(&digits)?;
        let nodes = digits.contains(&0).then_some(NODES);
        match filled.load(&mut filled.search()).node_limit(nodes).first() {
            Ok(None) => Err(BuildError::Solution("breaks the rules")),
            _ => Ok(()),
        }
    }
}
