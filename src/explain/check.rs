//! What is wrong with an attempt.

use super::Explanation;
use super::prune::drop_spare;
use crate::domain::Atom;
use crate::search::Limit;

/// What [`Explanation::check`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Some answer has all the entries.
    Right,
    /// No answer has any of these.
    Wrong(Vec<Atom>),
    /// Each entry is in some answer, but none has all of these.
    Incompatible(Vec<Atom>),
    /// There is no answer, whatever the entries.
    NoSolution,
}

impl Explanation {
    /// Whether some answer agrees with the position, and has all the `entries`.
    ///
    /// # Errors
    /// At a limit.
    ///
    /// # Panics
    /// As [`knowing`](Self::knowing).
    #[track_caller]
    pub fn admits(&self, entries: &[Atom]) -> Result<bool, Limit> {
        for &entry in entries {
            self.expect_in_answer(entry);
        }
        Ok(self.solution(&self.book.model, entries)?.is_some())
    }

    /// Names the wrong `entries` of an attempt, and gives nothing else away. The position stays as it is.
    ///
    /// # Errors
    /// At a limit.
    ///
    /// # Panics
    /// As [`knowing`](Self::knowing).
    #[track_caller]
    pub fn check(&self, entries: &[Atom]) -> Result<Verdict, Limit> {
        let model = &self.book.model;
        if self.admits(entries)? {
            return Ok(Verdict::Right);
        }
        let (mut wrong, mut other) = (entries.to_vec(), model.clone());
        let mut found = self.solution(model, &[])?;
        if found.is_none() {
            return Ok(Verdict::NoSolution);
        }
        while let Some(solution) = found {
            wrong.retain(|entry| !entry.accepts(solution.get(entry.var())));
            other.rule("another entry is right", crate::any(wrong.iter().copied()));
            found = self.solution(&other, &[])?;
        }
        if !wrong.is_empty() {
            return Ok(Verdict::Wrong(wrong));
        }
        let mut entries = entries.to_vec();
        drop_spare(&mut entries, &mut |rest| Ok(!self.admits(rest)?))?;
        Ok(Verdict::Incompatible(entries))
    }
}
