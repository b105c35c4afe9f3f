//! Notices givens that are listed by cell, as in `{(0, 4): 7}` or `{"A5": 7}`. We do not read them,
//! and each alone looks like a caption, so without this they would be passed over.

use super::{Layout, ParseError};

/// More entries than a header has, or a tally of the nine digits.
const MANY: usize = 10;
/// The longest name of a cell, `r49c49`.
const MAX_KEY: usize = 6;

/// The entries since the last puzzle or row.
#[derive(Default)]
pub struct Mapping {
    first_line: usize,
    entries: usize,
    is_refused: bool,
}

impl Mapping {
    pub fn push_line(&mut self, number: usize, text: &str) {
        let entries = (text.match_indices(':').chain(text.match_indices("=>")))
            .filter(|(at, sign)| is_entry(&text[..*at], &text[at + sign.len()..]))
            .count();
        // So many on one line are a puzzle of their own.
        if self.entries == 0 || entries >= MANY {
            *self = Self { first_line: number, ..Self::default() };
        }
        self.entries += entries;
    }

    /// The refusal of these entries, if they are enough for a puzzle and have had none.
    pub fn refusal(&self) -> Option<ParseError> {
        let cause = "givens that are listed by cell are not read; write them as a grid or a line";
        (self.entries >= MANY && !self.is_refused)
            .then(|| Layout::Line.error(self.first_line, cause))
    }

    /// What takes the rest of refused entries in silence.
    pub fn refused() -> Self {
        Self { first_line: 0, entries: MANY, is_refused: true }
    }
}

fn is_entry(before: &str, after: &str) -> bool {
    let is_dress = |next: char| next.is_whitespace() || "\"')]".contains(next);
    let key = before.rsplit(['{', ',', ':', '>']).next().unwrap_or_default().trim_matches(is_dress);
    let value = after.split(['}', ',', ':', '=']).next().unwrap_or_default().trim_matches(is_dress);
    let names_cell = key.len() <= MAX_KEY && key.ends_with(|last: char| last.is_ascii_digit());
    (names_cell || matches!(key, "col" | "column")) && value.parse::<u8>().is_ok()
}
