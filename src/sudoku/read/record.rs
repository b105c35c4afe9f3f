//! Gathers the lines of a record, which is checked as a whole: an object of JSON or of a program, or a line of
//! CSV with a line end between quotes.

use std::mem::take;

use super::token::DELIMITERS;
use super::{Layout, ParseError, file, fpuzzles};

/// A larger object is a collection, and the objects within it are the records.
const MOST_BYTES: usize = 256 << 10;
/// More entries than a header has, or a tally of the nine digits.
const MANY_ENTRIES: usize = 10;

/// A line with its number, or the refusal of a record.
pub type Passed = Result<(usize, String), ParseError>;

#[derive(Default)]
pub struct Records {
    first_line: usize,
    text: String,
    /// As it was typed. Made ASCII, the curly quotes in a JSON string would end it.
    typed: String,
    is_object: bool,
    depth: usize,
    in_string: bool,
}

impl Records {
    #[inline]
    pub fn is_open(&self) -> bool {
        !self.text.is_empty()
    }

    /// Takes a line, in ASCII and as it was typed, and gives those that it completes.
    pub fn push(&mut self, number: usize, line: &str, typed: &str) -> Vec<Passed> {
        let follows_broken_line = self.is_object
            && self.text.starts_with("{\"")
            && line.starts_with("{\"")
            && self.depth == 1;
        let mut passed = if follows_broken_line { self.finish() } else { Vec::new() };
        if !self.is_open() {
            let inside = line.split_once('{').map(|(_, inside)| inside.trim());
            let is_object = inside.is_some_and(|inside| {
                inside.is_empty()
                    || inside.contains(':')
                    || inside.contains("=>")
                    || inside.starts_with('"')
            });
            let opens_field = line.rsplit_once('"').is_some_and(|(before, _)| {
                before.ends_with(DELIMITERS) || before.is_empty() && line.contains(DELIMITERS)
            });
            let is_open_field = opens_field && line.matches('"').count() % 2 == 1;
            if !is_object && !is_open_field {
                passed.push(Ok((number, line.to_owned())));
                return passed;
            }
            *self = Self { first_line: number, is_object, ..Self::default() };
        }
        self.text.extend([line, "\n"]);
        self.typed.extend([typed.trim_start_matches('\u{feff}'), " "]);
        self.follow(if self.is_object && line.matches('"').count() % 2 == 1 {
            typed
        } else {
            line
        });
        let has_keys = || self.text.contains(':') || self.text.contains("=>");
        match (self.is_object, self.in_string, self.depth) {
            (false, false, _) => {
                passed.push(Ok((self.first_line, take(&mut self.text).replace('\n', " "))))
            }
            (true, true, _) => passed.extend(self.finish()),
            (true, _, 0) if fpuzzles::is_json(&self.typed) => {
                let record = take(self);
                passed.push(Ok((record.first_line, record.typed)));
            }
            (true, _, 0) => passed.extend(self.close(fault(&self.text))),
            // It is a list, or a block of code.
            (true, ..) if number == self.first_line + 1 && !has_keys() => {
                passed.extend(self.close(None))
            }
            _ if self.text.len() > MOST_BYTES => passed.extend(self.close(None)),
            _ => {}
        }
        passed
    }

    /// Gives up the record that is open. An object that breaks off is refused.
    pub fn finish(&mut self) -> Vec<Passed> {
        let is_broken = self.is_object && self.text.contains("\":");
        self.close(is_broken.then(|| "the record breaks off before its end".to_owned()))
    }

    fn follow(&mut self, line: &str) {
        let mut bytes = line.bytes();
        while let Some(byte) = bytes.next() {
            match (byte, self.in_string) {
                (b'\\', true) if self.is_object => _ = bytes.next(),
                (b'"', _) => self.in_string = !self.in_string,
                (b'{', false) => self.depth += 1,
                (b'}', false) => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }

    fn close(&mut self, fault: Option<String>) -> Vec<Passed> {
        let Self { first_line, text, .. } = take(self);
        match fault {
            Some(cause) => vec![Err(Layout::Line.error(first_line, cause))],
            None => (first_line..).zip(text.lines().map(String::from)).map(Ok).collect(),
        }
    }
}

/// Why an object must be refused: it says something of its puzzle that would go unheeded.
fn fault(object: &str) -> Option<String> {
    let mut givens = 0;
    for (at, sign) in object.match_indices(':').chain(object.match_indices("=>")) {
        let is_dress = |next: char| next.is_whitespace() || "\"')]".contains(next);
        let key = object[..at].rsplit(['{', ',', ':', '>', '\n']).next()?.trim_matches(is_dress);
        let value = object[at + sign.len()..].trim_start();
        let scalar = value.split(['}', ',', ':', '=']).next()?.trim_matches(is_dress);
        if file::is_unheeded_rule(key, value) {
            return Some(file::unheeded(key));
        }
        let names_cell =
            key.len() <= "r49c49".len() && key.ends_with(|last: char| last.is_ascii_digit());
        givens += usize::from(
            (names_cell || matches!(key, "col" | "column")) && scalar.parse::<u8>().is_ok(),
        );
    }
    let cause = "givens that are listed by cell are not read; write them as a grid or a line";
    (givens >= MANY_ENTRIES).then(|| cause.to_owned())
}
