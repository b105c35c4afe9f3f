//! The words and numbers between puzzles: what a title says of the puzzles below it, and which lines
//! take a puzzle's place and are refused.

use crate::sudoku::read::names::{self, Name};
use crate::sudoku::read::notation::link;
use crate::sudoku::read::token::{DELIMITERS, is_among, is_blank, is_word, tokens};
use crate::sudoku::{Layout, ParseError};

/// What programs write for a puzzle that they lack, besides the words for a blank.
const PLACEHOLDERS: &str = "error failed timeout unknown invalid malformed empty tbd not found";

/// What the last line with any content was.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Last {
    /// Only titles so far.
    #[default]
    Start,
    Title,
    Line,
    Row,
}

#[derive(Default)]
pub struct Titles {
    pub last: Last,
    pub first_line: Option<usize>,
    /// Whether no puzzle has come since the latest.
    pub is_new: bool,
    pub names_solution: bool,
    /// The variants named by a title above other titles, which hold until one says that its puzzles
    /// are classic, and by the latest, which hold until the next.
    pub names: [Vec<Name>; 2],
    /// The numbers since the latest, which may be the height and width of a box.
    pub numbers: Vec<usize>,
    /// Lines to be refused, unless a grid follows whose titles they are.
    pub strays: Vec<ParseError>,
    /// What stood before the latest puzzle on its line.
    pub lead: String,
}

impl Titles {
    #[inline]
    pub fn is_in_plain_list(&self) -> bool {
        let says_nothing = !self.names_solution && self.names.iter().all(Vec::is_empty);
        self.last == Last::Line && self.strays.is_empty() && says_nothing && !self.is_new
    }

    /// Notes what a title or a comment says.
    pub fn heed(&mut self, text: &str) {
        if self.is_new && self.names[0].is_empty() {
            self.names.swap(0, 1);
        } else if !self.is_new && tokens(text).any(|word| is_among(word, names::CLASSIC)) {
            self.names[0].clear();
        }
        self.names[1] = names::find(text);
        (self.names_solution, self.is_new) = (speaks_of_solution(text), true);
    }

    /// Takes words, or numbers that may count the puzzles, give their boxes, or be a 0 that ends them.
    pub fn push_words(&mut self, line: usize, text: &str, follows_gap: bool) {
        self.first_line.get_or_insert(line);
        let digits = text.matches(char::is_numeric).count();
        let is_stray = if text.contains(char::is_alphabetic) || digits > 3 {
            self.heed(text);
            self.numbers.clear();
            self.takes_puzzles_place(text, self.last == Last::Line && !follows_gap)
        } else {
            let numbers = text.split(|next: char| !next.is_numeric()).flat_map(str::parse::<usize>);
            self.numbers.extend(numbers.take(3_usize.saturating_sub(self.numbers.len())));
            let is_header = matches!(self.numbers.len(), 1 | 2) || text.contains(DELIMITERS);
            !(is_header && self.last == Last::Start || text == "0" && self.last == Last::Row)
        };
        let cause = "the line is not a puzzle or a row; start it with # if it is a remark";
        // Below a grid, a link names its source.
        match link::fault(text).filter(|_| self.last != Last::Row).or(is_stray.then_some(cause)) {
            Some(cause) => self.strays.push(Layout::Line.error(line, cause)),
            None if self.last == Last::Start => {}
            None => self.last = Last::Title,
        }
    }

    fn takes_puzzles_place(&self, text: &str, is_in_list: bool) -> bool {
        let is_heading = text.starts_with(char::is_alphabetic)
            && (!text.starts_with(char::is_lowercase) || text.ends_with(char::is_numeric));
        let is_odd = !is_heading && !text.contains([':', '='])
            || text.split([' ', ':', ',']).take(1).any(is_placeholder)
            || self.lead.ends_with(DELIMITERS) && text.contains(DELIMITERS);
        is_in_list && is_odd || is_placeholder(text) || self.begins_like_puzzle(text)
    }

    /// Whether it begins with the same words as the line of the puzzle before it.
    pub fn begins_like_puzzle(&self, text: &str) -> bool {
        let [text, lead] = [text, self.lead.trim()].map(|text| text.replace(char::is_numeric, ""));
        is_word(&lead) && text.starts_with(&lead)
    }

    /// Notes that a puzzle or a row has come, with this text before it on its line.
    pub fn push_cells(&mut self, last: Last, lead: &str) {
        (self.last, self.is_new, self.lead) = (last, false, lead.into());
        self.numbers.clear();
    }
}

/// Whether it has only words that stand for a missing puzzle, or is a spreadsheet's error.
pub fn is_placeholder(text: &str) -> bool {
    let words = text.replace("N/A", "NA").replace(|next: char| !next.is_alphanumeric(), " ");
    text.starts_with('#') || tokens(&words).all(|it| is_blank(it) || is_among(it, PLACEHOLDERS))
}

pub fn speaks_of_solution(title: &str) -> bool {
    let title = title.to_ascii_lowercase().replace("unsolved", "");
    ["solution", "answer", "solved"].iter().any(|word| title.contains(word))
}
