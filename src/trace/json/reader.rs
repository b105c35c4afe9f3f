//! Reads a trace back a line at a time, checking that each makes sense where it stands.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use fixedbitset::FixedBitSet;

use super::memo::Memo;
use super::wire::Line;
use super::wire_header::{FORMAT, HeaderLine, Signature, VERSION};
use crate::trace::{Event, Grounds, Header, Inferred, Level};

/// No line may be longer, so that a file that is not a trace cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 29;

/// Why a trace cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not a trace, is damaged, or is of a later version.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// The line at fault, from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
}

/// Why a trace that can be read holds less than the whole search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    /// The recording reached its cap.
    #[error("the trace was cut at its cap on size, so it holds only the start of the search")]
    Cut,
    /// It has no last line, as when its writer was killed.
    #[error(
        "the trace breaks off before the end of the search, and was read up to its last whole line"
    )]
    Unfinished,
    /// It is more than a browser can open quickly.
    #[error("the trace is too large for a page, which holds only its first {nodes} nodes")]
    #[non_exhaustive]
    TooLarge {
        /// How many nodes the page has.
        nodes: usize,
    },
}

/// An iterator over the events of a trace, in memory that grows with the depth of the search, and by
/// a bit for each node.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    header: Header,
    version: u64,
    memo: Memo,
    /// The latest node and its ancestors, from the root down.
    path: Vec<u64>,
    nodes: u64,
    /// Whether the latest node may still get changes, a failure or a solution.
    in_node: bool,
    after_failure: bool,
    /// The nodes at which a clause was learnt.
    learnt: FixedBitSet,
    is_cut: bool,
    has_ended: bool,
    is_done: bool,
}

#[derive(Debug)]
struct Lines<R> {
    source: R,
    text: Vec<u8>,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    /// Reads the next line that is not blank; false at the end.
    fn advance(&mut self) -> Result<bool, ReadError> {
        loop {
            self.text.clear();
            self.number += 1;
            let length = (&mut self.source).take(LONGEST_LINE).read_until(b'\n', &mut self.text)?;
            if length as u64 == LONGEST_LINE {
                return Err(self.invalid("the line is longer than 512 MiB"));
            }
            if length == 0 || !self.text.trim_ascii().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    fn invalid(&self, cause: impl Into<String>) -> ReadError {
        ReadError::Invalid { line: self.number, cause: cause.into() }
    }

    fn malformed(&self, error: &serde_json::Error) -> ReadError {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        self.invalid(if error.line() == 1 {
            format!("{cause}, at column {}", error.column())
        } else {
            cause.to_owned()
        })
    }

    /// The header, and the version of the format.
    fn header(&mut self) -> Result<(Header, u64), ReadError> {
        let not_a_trace =
            || ReadError::Invalid { line: 1, cause: "this is not a backtrail trace".to_owned() };
        if self.source.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
            self.source.consume(3);
        }
        match self.source.fill_buf()?.first().copied() {
            None => {
                return Err(ReadError::Invalid { line: 1, cause: "the file is empty".to_owned() });
            }
            Some(first) if !b"{ \t\r\n".contains(&first) || !self.advance()? => {
                return Err(not_a_trace());
            }
            Some(_) => {}
        }
        let signature: Signature =
            serde_json::from_slice(&self.text).map_err(|error| self.malformed(&error))?;
        let version = match (signature.format.as_deref(), signature.version) {
            (Some(FORMAT), Some(version @ 1..=VERSION)) => version,
            (Some(FORMAT), Some(version)) => {
                return Err(self.invalid(format!("the trace is of version {version}, and this backtrail reads only up to version {VERSION}: use a newer one")));
            }
            _ => return Err(not_a_trace()),
        };
        let header: HeaderLine =
            serde_json::from_slice(&self.text).map_err(|error| self.malformed(&error))?;
        Ok((header.checked().map_err(|cause| self.invalid(cause))?, version))
    }
}

impl Reader<BufReader<File>> {
    /// Opens the trace at `path`, and reads its header.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::new(BufReader::with_capacity(1 << 16, File::open(path)?))
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads the header of the trace in `source`.
    ///
    /// # Errors
    /// If it cannot be read, is not a trace, or is of a later version.
    pub fn new(source: R) -> Result<Self, ReadError> {
        let mut lines = Lines { source, text: Vec::new(), number: 0 };
        let (header, version) = lines.header()?;
        Ok(Self {
            lines,
            header,
            version,
            memo: Memo::default(),
            after_failure: false,
            learnt: FixedBitSet::new(),
            path: Vec::new(),
            nodes: 0,
            in_node: false,
            is_cut: false,
            has_ended: false,
            is_done: false,
        })
    }

    /// The model and the options.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// How many decisions are between the latest node and its root.
    pub fn depth(&self) -> usize {
        self.path.len().saturating_sub(1)
    }

    /// Whether some of the search is missing. It is known once the last event has been read.
    pub fn notice(&self) -> Option<Notice> {
        if self.is_cut {
            Some(Notice::Cut)
        } else {
            (self.is_done && !self.has_ended).then_some(Notice::Unfinished)
        }
    }

    /// An error about the line that the latest event came from.
    pub(super) fn invalid(&self, cause: impl Into<String>) -> ReadError {
        self.lines.invalid(cause)
    }

    fn read(&mut self) -> Result<Option<Event>, ReadError> {
        while self.lines.advance()? {
            let event = match self.memo.recall(&self.lines.text) {
                None => self.parse()?,
                known => known,
            };
            if let Some(event) = event {
                self.follow(&event).map_err(|cause| self.invalid(cause))?;
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    /// The event of the latest line, unless it is of an unknown kind, or the trace breaks off inside it.
    fn parse(&mut self) -> Result<Option<Event>, ReadError> {
        let text = &self.lines.text;
        let line: Line<'_> = match serde_json::from_slice(text) {
            Ok(line) => line,
            Err(error) if error.is_eof() && !text.ends_with(b"\n") && !self.has_ended => {
                return Ok(None);
            }
            Err(error) => return Err(self.lines.malformed(&error)),
        };
        let event = line.checked(&self.header).map_err(|cause| self.invalid(cause))?;
        match &event {
            Some(event) => self.memo.remember(text, event),
            None if self.version == 1 => {
                return Err(self.invalid("version 1 has no such type of line"));
            }
            None => {}
        }
        Ok(event)
    }

    /// Checks that a clause was learnt at `node`.
    fn cite(&self, node: u64) -> Result<(), String> {
        let is_known = usize::try_from(node).is_ok_and(|node| self.learnt.contains(node));
        is_known
            .then_some(())
            .ok_or_else(|| format!("it names the clause of node {node}, and there is none"))
    }

    /// Checks that `event` can come next.
    fn follow(&mut self, event: &Event) -> Result<(), String> {
        let was_in_node = std::mem::replace(
            &mut self.in_node,
            matches!(event, Event::Node(_) | Event::Change(_)),
        );
        let was_after_failure =
            std::mem::replace(&mut self.after_failure, matches!(event, Event::Failure(_)));
        match event {
            _ if self.has_ended => return Err("the trace goes on after its end".to_owned()),
            Event::End(end) if !self.is_cut && end.nodes != self.nodes => {
                return Err(format!(
                    "the search had {} nodes, but the trace has {}",
                    end.nodes, self.nodes
                ));
            }
            Event::End(_) => self.has_ended = true,
            _ if self.is_cut => return Err("the trace goes on after it was cut".to_owned()),
            Event::Cut => self.is_cut = true,
            Event::Node(visit) if visit.id != self.nodes => {
                return Err(format!("node {} stands where node {} should", visit.id, self.nodes));
            }
            Event::Node(visit) => {
                let kept = match visit.parent {
                    None => 0,
                    Some(parent) => {
                        1 + self.path.binary_search(&parent).map_err(|_| {
                            format!("its parent, node {parent}, is not on the current branch")
                        })?
                    }
                };
                self.path.truncate(kept);
                self.path.push(visit.id);
                self.nodes += 1;
            }
            Event::Change(_) if self.header.level == Level::Decisions => {
                return Err("a trace of decisions has no changes".to_owned());
            }
            Event::Change(_) | Event::Failure(_) | Event::Solution(_) if !was_in_node => {
                return Err("it belongs to no node".to_owned());
            }
            Event::Change(Inferred { grounds: Grounds::Learnt(node), .. })
            | Event::Failure(Inferred { grounds: Grounds::Learnt(node), .. }) => {
                self.cite(*node)?
            }
            Event::Learnt(_) if !was_after_failure => {
                return Err("it follows no failure".to_owned());
            }
            Event::Learnt(clause) => {
                clause.clauses.iter().try_for_each(|&node| self.cite(node))?;
                self.learnt.grow_and_insert(self.nodes as usize - 1);
            }
            Event::Pass(_) | Event::Restart => self.path.clear(),
            _ => {}
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Event, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.is_done { None } else { self.read().transpose() };
        self.is_done = !matches!(next, Some(Ok(_)));
        next
    }
}
