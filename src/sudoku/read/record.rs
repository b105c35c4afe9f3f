//! Gathers the lines of a record, so that its parser gets it whole.

use super::notation::{is_markup, list, object_body};
use super::text::markup::is_comment;
use super::token::DELIMITERS;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Line,
    Object,
    /// A tag, or a table.
    Markup,
    /// An innermost list of cells.
    List,
    /// A line of CSV with a line end between quotes.
    Quoted,
}

pub struct Record {
    pub line: usize,
    pub text: String,
    syntax: Syntax,
    depth: isize,
}

impl Record {
    /// An empty record, of the syntax that its first line shows.
    pub fn new(line: usize, text: &str) -> Self {
        let opens_field = text.rsplit('"').nth(1).is_some_and(|rest| rest.ends_with(DELIMITERS));
        let syntax = match object_body(text) {
            _ if is_comment(text) => Syntax::Line,
            Some(body) if body.is_empty() || body.contains([':', '>']) => Syntax::Object,
            _ if is_markup(text) => Syntax::Markup,
            _ if list::is_open(text) => Syntax::List,
            _ if has_open_quote(text) && opens_field => Syntax::Quoted,
            _ => Syntax::Line,
        };
        Self { line, text: String::new(), syntax, depth: 0 }
    }

    /// Whether `line` is no part of it: it has lost its end, or is too long to hold.
    pub fn is_cut_by(&self, line: &str) -> bool {
        let start = self.text.split_inclusive([':', '\n']).next().unwrap_or_default();
        let is_in_tag = || self.text.rfind(['<', '>']) != self.text.rfind('>');
        let (is_cut, most_bytes) = match self.syntax {
            Syntax::Object => (start.ends_with(':') && line.starts_with(start), 64 << 20),
            Syntax::Markup => (is_markup(line) && is_in_tag(), 1 << 20),
            Syntax::List => (!list::goes_on(line), 1 << 20),
            Syntax::Quoted | Syntax::Line => (false, 4 << 10),
        };
        is_cut || self.text.len() > most_bytes
    }

    /// Takes a line, and says whether it was the last.
    pub fn push(&mut self, line: &str) -> bool {
        self.text.extend([line, "\n"]);
        let line = line.replace("\\\\", "").replace("\\\"", "").to_ascii_lowercase();
        let count = |text: &str, part| text.matches(part).count() as isize;
        let braces = line.split('"').step_by(2).map(|code| count(code, "{") - count(code, "}"));
        let tags = |all: [_; 3]| all.into_iter().map(|tag| count(&line, tag)).sum::<isize>();
        self.depth += match self.syntax {
            Syntax::Line => 0,
            Syntax::Object if has_open_quote(&line) => return true,
            Syntax::Object => braces.sum(),
            Syntax::Markup => tags(["<", "<table", "<tr"]) - tags([">", "</table", "</tr"]),
            Syntax::List => return line.contains([']', '}']) && !list::is_open(&line),
            Syntax::Quoted if self.depth == 0 || !has_open_quote(&line) => 1,
            Syntax::Quoted => {
                self.text = self.text.replace('\n', " ");
                -1
            }
        };
        self.depth <= 0
    }
}

fn has_open_quote(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}
