//! Applies a trace's changes as they are read, so that one that cannot be is reported with its line.

use std::io::BufRead;

use super::{ReadError, Reader};
use crate::domain::{Domains, Mark};
use crate::trace::{Event, Header};

/// The domains at the latest event.
pub(crate) struct Replay {
    domains: Domains,
    /// For each node of the current branch, the moment before its decision.
    marks: Vec<Mark>,
}

impl Replay {
    pub fn new(header: &Header) -> Self {
        Self { domains: header.declared_domains(), marks: Vec::new() }
    }

    /// The next event of a reader whose every event has come through here.
    pub fn next(&mut self, reader: &mut Reader<impl BufRead>) -> Result<Option<Event>, ReadError> {
        let event = reader.next().transpose()?;
        let asserted = match &event {
            Some(Event::Node(visit)) if visit.id == 0 || !self.marks.is_empty() => {
                if let Some(&mark) = self.marks.get(reader.depth()) {
                    self.domains.undo_to(mark);
                }
                self.marks.truncate(reader.depth());
                self.marks.push(self.domains.mark());
                visit.decision
            }
            Some(Event::Node(_) | Event::Change(_) | Event::Failure(_) | Event::Solution(_))
                if self.marks.is_empty() =>
            {
                return Err(reader.invalid("the reader had given events already"));
            }
            Some(Event::Change(change)) => change.atom,
            _ => None,
        };
        match asserted.filter(|&atom| self.domains.impose(atom).is_err()) {
            Some(atom) => {
                Err(reader
                    .invalid(format!("{} leaves it no value", reader.header().describe(atom))))
            }
            None => Ok(event),
        }
    }
}
