//! Minds the words and numbers between puzzles. A title is passed over, but in a list of puzzles on a
//! line each, what does not look like one takes a puzzle's place, and is refused.

use std::mem;

use super::token::{DELIMITERS, tokens};
use super::{Layout, ParseError};

/// More lines in a row, or numbers, than any header has.
const MAX_HEADER: usize = 8;

/// What the last line with any content was.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Last {
    #[default]
    Title,
    Line,
    Row,
}

#[derive(Default)]
pub struct Titles {
    pub last: Last,
    /// The line of the first one.
    pub first: Option<usize>,
    /// Whether the latest speaks of a solution.
    pub names_solution: bool,
    /// The numbers since the latest, which may be the height and width of a box.
    pub numbers: Vec<usize>,
    /// Lines to be refused, unless a grid follows whose titles they are.
    pub strays: Vec<ParseError>,
    /// Whether puzzles on a line have titles in this text.
    are_usual: bool,
}

impl Titles {
    pub fn push_words(&mut self, line: usize, text: &str, follows_gap: bool) {
        self.push_remark(line, text);
        self.numbers.clear();
        let is_number = |word: &str| word.trim_start_matches('#').parse::<u32>().is_ok();
        let is_numbered = text.starts_with(char::is_alphabetic)
            && tokens(text).next_back().is_some_and(is_number);
        let is_caption = is_numbered || text.contains([':', '=', '<']);
        let is_capitalised =
            text.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase());
        let is_expected = self.last != Last::Line
            || follows_gap
            || is_caption
            || (is_capitalised && self.are_usual);
        if is_expected && text.contains(char::is_alphanumeric) {
            self.are_usual |= is_capitalised && !is_caption && !text.contains(DELIMITERS);
            self.last = Last::Title;
        } else {
            let cause = "the line is not a puzzle; start it with # if it is a remark";
            self.strays.push(Layout::Line.error(line, cause));
        }
    }

    /// Takes words that are surely no puzzle.
    pub fn push_remark(&mut self, line: usize, text: &str) {
        self.first.get_or_insert(line);
        self.names_solution = speaks_of_solution(text);
    }

    /// Takes what is neither title nor cells, so that a text of only such does not pass for empty.
    pub fn note_content(&mut self, line: usize, text: &str) {
        if text.contains(char::is_alphanumeric) {
            self.first.get_or_insert(line);
        }
    }

    pub fn push_numbers(&mut self, line: usize, text: &str) {
        self.first.get_or_insert(line);
        let was_refused = self.numbers.len() > MAX_HEADER;
        let numbers = text.split(|next: char| !next.is_ascii_digit()).flat_map(str::parse::<usize>);
        self.numbers.extend(numbers);
        self.numbers.truncate(MAX_HEADER + 1);
        let is_expected = match self.last {
            Last::Title => self.numbers.len() <= MAX_HEADER,
            Last::Line => self.are_usual,
            // Programming exercises end their input so.
            Last::Row => text == "0",
        };
        if is_expected && !self.numbers.is_empty() {
            self.are_usual |= text == "1";
            self.last = Last::Title;
        } else if self.last == Last::Title && !self.numbers.is_empty() {
            let cause = "the numbers up to here are too many for a header; write a row a line";
            self.strays.extend((!was_refused).then(|| Layout::Line.error(line, cause)));
        } else {
            let cause = "the line has too few cells for a puzzle or a row";
            self.strays.push(Layout::Line.error(line, cause));
        }
    }

    /// The strays, if they are too many to be titles.
    pub fn take_surplus(&mut self) -> Vec<ParseError> {
        if self.strays.len() > MAX_HEADER { mem::take(&mut self.strays) } else { Vec::new() }
    }
}

pub fn speaks_of_solution(title: &str) -> bool {
    let title = title.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| title.contains(word))
        && !title.contains("unsolved")
}
