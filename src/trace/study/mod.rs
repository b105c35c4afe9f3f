//! Keeps a trace, a page and a profile of one search, as a command's flags ask for them.

mod watchers;

use std::io::{self, Write};
use std::path::PathBuf;

use self::watchers::Watchers;
use super::{Level, Recorder};
use crate::search::Search;

/// What to keep of a search: any of a trace, a page and a profile.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Study {
    trace: Option<PathBuf>,
    page: Option<PathBuf>,
    has_profile: bool,
    level: Level,
    cap: u64,
    inputs: Vec<PathBuf>,
}

impl Default for Study {
    fn default() -> Self {
        Self::new()
    }
}

impl Study {
    /// A study that keeps nothing, and so costs nothing.
    pub fn new() -> Self {
        let (level, cap) = (Level::default(), Recorder::DEFAULT_CAP);
        Self { trace: None, page: None, has_profile: false, level, cap, inputs: Vec::new() }
    }

    /// Writes a trace to `path`.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Self { trace: Some(path.into()), ..self }
    }

    /// Writes a page to `path`. Of a search too large for a page, only the start is ever held.
    pub fn html(self, path: impl Into<PathBuf>) -> Self {
        Self { page: Some(path.into()), ..self }
    }

    /// Writes a [`Summary`](super::Summary) of the whole search to the log.
    pub fn profile(self) -> Self {
        Self { has_profile: true, ..self }
    }

    /// As [`Recorder::level`], for the trace and the page.
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// As [`Recorder::cap`], for the trace and the page.
    pub fn cap(self, bytes: u64) -> Self {
        Self { cap: bytes, ..self }
    }

    /// Names files that must not be overwritten. `-` is standard input.
    pub fn inputs(mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.inputs.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Whether it keeps nothing.
    pub fn is_empty(&self) -> bool {
        self.trace.is_none() && self.page.is_none() && !self.has_profile
    }
}

impl Search {
    /// Creates the files of `study`, starts over, and is watched until [`end_study`](Self::end_study),
    /// in place of any observer. An empty study does nothing.
    ///
    /// # Errors
    /// If a file cannot be created, or is also an input, the other file or standard output. No file
    /// has been changed then.
    pub(crate) fn begin_study(&mut self, study: &Study) -> io::Result<&mut Self> {
        if study.is_empty() {
            return Ok(self);
        }
        let watchers = Watchers::new(study, self.model())?;
        Ok(self.observe(watchers))
    }

    /// Completes the files of the study, if one is under way. The profile goes to `log`, and so does a
    /// note on each file that holds less than the whole search.
    ///
    /// # Errors
    /// If something could not be written, or if the search was started over once it had begun. The
    /// other outputs are still completed.
    pub(crate) fn end_study(&mut self, log: impl Write) -> io::Result<()> {
        self.take_observer::<Watchers>().map_or(Ok(()), |watchers| watchers.finish(self, log))
    }
}
