//! Writes a search as JSON Lines while it runs.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::wire::Line;
use super::wire_header::HeaderLine;
use crate::model::Model;
use crate::search::{Limit, Node, Observer, Outcome, Pass, Search, Tactic};
use crate::trace::{End, Ending, Event, Header, Level, OutputFile, live};

/// Where a trace goes and how much of it is kept. Give it to [`Search::record_with`].
#[derive(Debug)]
pub struct Recorder<W> {
    writer: W,
    level: Level,
    cap: u64,
}

impl Recorder<()> {
    /// The size in bytes, 1 GB, past which a recording is cut unless it is given another cap.
    pub const DEFAULT_CAP: u64 = 1_000_000_000;
}

impl<W: Write + Send + 'static> Recorder<W> {
    /// Records every removal to `writer`, which needs no buffer of its own.
    pub fn new(writer: W) -> Self {
        Self { writer, level: Level::default(), cap: Recorder::DEFAULT_CAP }
    }

    /// Chooses how much is recorded.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Stops recording, but not searching, before the trace would pass this many bytes. The header,
    /// and the two lines that say that it was cut and how the search ended, are always written.
    #[must_use]
    pub fn cap(self, bytes: u64) -> Self {
        Self { cap: bytes, ..self }
    }
}

impl Search {
    /// Starts over, and writes all that the search does for `question` to the file at `path`. An old file there is
    /// replaced only by a whole trace; see [`OutputFile`].
    ///
    /// ```no_run
    /// # let model = backtrail::Model::new();
    /// let answer = model.search().record("search.jsonl", |search| search.unique())?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written, or if `question` starts the search over once it has begun,
    /// since a trace holds one problem.
    pub fn record<T>(
        &mut self,
        path: impl AsRef<Path>,
        question: impl FnOnce(&mut Self) -> T,
    ) -> io::Result<T> {
        let (answer, file) = self.record_with(Recorder::new(OutputFile::create(path)?), question);
        file?.finish().map(|()| answer)
    }

    /// As [`record`](Self::record), to any writer. It gives the answer even if the recording failed,
    /// and the writer if not. It takes the place of any observer.
    pub fn record_with<T, W: Write + Send + 'static>(
        &mut self,
        recorder: Recorder<W>,
        question: impl FnOnce(&mut Self) -> T,
    ) -> (T, io::Result<W>) {
        let answer = question(self.observe(Recording::new(recorder)));
        let writer = match self.take_observer::<Recording<W>>() {
            Some(recording) => recording.finish(self),
            None => Err(io::Error::other("the recorder was replaced by another observer")),
        };
        (answer, writer)
    }
}

pub(in crate::trace) struct Recording<W: Write> {
    writer: BufWriter<W>,
    level: Level,
    options: BTreeMap<String, String>,
    /// How many bytes may still be written; `None` once the trace is cut.
    room: Option<u64>,
    /// How many variables the header has, once it is written.
    variables: Option<usize>,
    /// What came before the first node, and waits for the header.
    early: Vec<Event>,
    line: Vec<u8>,
    end: End,
    /// Nothing is written after the first error.
    error: Option<io::Error>,
}

impl<W: Write + Send + 'static> Recording<W> {
    pub fn new(Recorder { writer, level, cap }: Recorder<W>) -> Self {
        Self {
            writer: BufWriter::with_capacity(1 << 16, writer),
            level,
            options: BTreeMap::new(),
            room: Some(cap),
            variables: None,
            early: Vec::new(),
            line: Vec::new(),
            end: End::default(),
            error: None,
        }
    }

    #[cfg(feature = "cli")]
    pub fn is_cut(&self) -> bool {
        self.room.is_none()
    }

    /// Records nothing more but the end.
    #[cfg(feature = "cli")]
    pub fn cut(&mut self) {
        if self.room.take().is_some() {
            self.format(&Line::new(&Event::Cut));
            self.write_line();
        }
    }

    fn is_live(&self) -> bool {
        self.room.is_some() && self.error.is_none()
    }

    fn format(&mut self, line: &impl Serialize) -> u64 {
        self.line.clear();
        serde_json::to_writer(&mut self.line, line).expect("plain data can be written to memory");
        self.line.push(b'\n');
        self.line.len() as u64
    }

    fn write_line(&mut self) {
        if self.error.is_none() {
            self.error = self.writer.write_all(&self.line).err();
        }
    }

    fn write_header(&mut self, model: &Model, root: Option<&Node<'_>>) {
        let mut header = Header {
            level: self.level,
            options: std::mem::take(&mut self.options),
            ..Header::of(model)
        };
        if let Some(root) = root.filter(|_| self.level == Level::Decisions) {
            let events = live::events(root, live::Detail { changes: true, reasons: false });
            let givens = events.filter_map(|event| match event {
                Event::Change(change) if header.is_given(&change) => change.atom,
                _ => None,
            });
            header.givens = givens.collect();
        }
        self.variables = Some(header.variables.len());
        let length = self.format(&HeaderLine::new(header));
        self.room = self.room.map(|room| room.saturating_sub(length));
        self.write_line();
        // So that even a search that is killed at once leaves a trace that opens.
        self.error = self.error.take().or_else(|| self.writer.flush().err());
        std::mem::take(&mut self.early).iter().for_each(|event| self.write(event));
    }

    fn write(&mut self, event: &Event) {
        if self.variables.is_none() {
            return self.early.push(event.clone());
        }
        let Some(room) = self.room else { return };
        self.room = room.checked_sub(self.format(&Line::new(event)));
        if self.room.is_none() {
            self.format(&Line::new(&Event::Cut));
        }
        self.write_line();
    }

    fn refuse_second_problem(&mut self) {
        let message =
            "a trace holds one problem, but the search was started over while it was recorded";
        self.error.get_or_insert_with(|| io::Error::new(io::ErrorKind::InvalidInput, message));
    }

    pub fn finish(mut self, search: &Search) -> io::Result<W> {
        if self.variables.is_none() {
            self.options(&search.option_names());
            self.write_header(search.model(), None);
        }
        self.format(&Line::new(&Event::End(self.end)));
        self.write_line();
        self.error.map_or(Ok(()), Err)?;
        self.writer.flush()?;
        self.writer.into_inner().map_err(io::IntoInnerError::into_error)
    }
}

impl<W: Write + Send + 'static> Observer for Recording<W> {
    fn options(&mut self, options: &[(&str, String)]) {
        self.options =
            options.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
    }

    fn pass(&mut self, pass: Pass, model: &Model) {
        if self.variables.is_some_and(|variables| variables != model.all_vars().len()) {
            self.refuse_second_problem();
        }
        self.write(&Event::Pass(pass));
    }

    fn node(&mut self, node: &Node<'_>) {
        if self.variables.is_none() {
            self.write_header(node.model(), Some(node));
        }
        if node.id() != self.end.nodes {
            self.refuse_second_problem();
        }
        self.end.nodes += 1;
        self.end.failures += u64::from(node.outcome() == Outcome::Failed);
        self.end.solutions += u64::from(node.outcome() == Outcome::Solved);
        self.end.max_depth = self.end.max_depth.max(node.depth() as u64);
        self.end.ending = Ending::Answered;
        let mut events = live::events(node, self.level.into());
        while let Some(event) = self.is_live().then(|| events.next()).flatten() {
            self.write(&event);
        }
    }

    fn tactic(&mut self, tactic: Tactic) {
        self.write(&Event::Tactic(tactic));
    }

    fn restart(&mut self) {
        self.write(&Event::Restart);
    }

    fn halt(&mut self, limit: Option<Limit>) {
        self.end.ending = limit.map_or(Ending::Exhausted, Ending::Stopped);
    }
}
