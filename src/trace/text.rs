//! A trace for people to read, written as the search goes.

use std::io::{self, Write};

use super::fold::Folding;
use super::outline::Line;
use super::{Event, Header, Level, live};
use crate::domain::Domains;
use crate::model::Model;
use crate::search::{Node, Observer, Pass, Tactic};

/// An observer that writes a line for each decision, removal, failure and backtrack.
///
/// ```
/// use backtrail::trace::TextTrace;
/// use backtrail::{Model, all_different};
///
/// let mut model = Model::new();
/// let pair = [model.int("x", 1..=2), model.int("y", 1..=2)];
/// model.rule("the pair", all_different(pair));
///
/// let mut search = model.search();
/// search.observe(TextTrace::new(Vec::new())).first()?;
/// let trace: TextTrace<Vec<u8>> = search.take_observer().expect("it was given one");
/// assert_eq!(
///     String::from_utf8(trace.finish()?)?,
///     "#0 root\n  #1 x = 1\n    y = 2: the pair has no other place for 2\n    solved\n"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TextTrace<W> {
    writer: W,
    header: Header,
    is_raw: bool,
    folding: Folding,
    /// The first failed write. Nothing is written after it.
    error: Option<io::Error>,
    /// A backtrack is written with the node after it, whose depth says how far to indent it.
    returned_to: Option<u64>,
}

impl<W: Write> TextTrace<W> {
    /// A trace that writes to `writer`, a line at a time: a file is best wrapped in a `BufWriter`.
    pub fn new(writer: W) -> Self {
        let (header, folding) = Default::default();
        Self { writer, header, is_raw: false, folding, error: None, returned_to: None }
    }

    /// With `true`, it shows the changes of auxiliary variables too. Otherwise they are folded into the reasons of others.
    #[must_use]
    pub fn raw(self, is_raw: bool) -> Self {
        Self { is_raw, ..self }
    }

    /// Flushes the writer and gives it back.
    ///
    /// # Errors
    /// The first write that failed.
    pub fn finish(mut self) -> io::Result<W> {
        self.error.map_or(Ok(()), Err)?;
        self.writer.flush()?;
        Ok(self.writer)
    }

    fn write(&mut self, line: Line<'_>, depth: usize) {
        if self.error.is_none() {
            self.error = self.writer.write_all(line.text(&self.header, depth).as_bytes()).err();
        }
    }
}

impl<W: Write + Send + 'static> Observer for TextTrace<W> {
    fn node(&mut self, node: &Node<'_>) {
        if self.error.is_some() {
            return;
        }
        if let Some(parent) = self.returned_to.take() {
            self.write(Line::returning(parent, node.is_assertion()), node.depth());
        }
        for event in live::events(node, Level::Removals.into()) {
            let (header, depth) = (&self.header, node.depth());
            match &event {
                Event::Node(visit) => {
                    self.folding.enter(header, depth, visit.decision, visit.is_assertion);
                    self.write(Line::Node(visit.id, visit.decision), depth);
                }
                Event::Change(change) => {
                    let shown = self.folding.change(header, change);
                    shown.iter().for_each(|change| self.write(Line::Change(change), depth));
                }
                Event::Failure(failure) => {
                    self.write(Line::Failure(&self.folding.failure(header, failure)), depth)
                }
                Event::Learnt(clause) => self.write(Line::Learnt(clause), depth),
                _ => self.write(Line::Solved, depth),
            }
        }
    }

    fn pass(&mut self, pass: Pass, model: &Model) {
        self.header = Header::of(model);
        self.folding = Folding::new(&self.header, self.is_raw);
        self.write(Line::Pass(pass), 0);
    }

    fn backtrack(&mut self, to: u64, _: &Domains) {
        self.returned_to = Some(to);
    }

    fn tactic(&mut self, tactic: Tactic) {
        self.write(Line::Tactic(tactic), 0);
    }

    fn restart(&mut self) {
        self.write(Line::Restart, 0);
    }
}
