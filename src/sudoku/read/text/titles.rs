//! The words and numbers between puzzles: which are titles, and which take a puzzle's place and are refused.

use crate::sudoku::read::token::{is_digit_or_blank, is_word};
use crate::sudoku::{Layout, ParseError};

/// More lines in a row, or numbers, than any header has.
pub const LONGEST_HEADER: usize = 8;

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
    /// Whether the latest speaks of a solution.
    pub names_solution: bool,
    /// The numbers since the latest, which may be the height and width of a box.
    pub numbers: Vec<usize>,
    /// Lines to be refused, unless a grid follows whose titles they are.
    pub strays: Vec<ParseError>,
    /// The refusal of the latest line, should the text end there.
    pub if_last: Option<ParseError>,
    /// What stood before the latest puzzle on its line.
    pub lead: String,
    /// The latest line without a puzzle, and its number, unless a puzzle has come since.
    idle: Option<(usize, String)>,
    /// The latest number that stood alone.
    count: Option<usize>,
}

impl Titles {
    pub fn push_words(&mut self, line: usize, text: &str, follows_gap: bool) {
        (self.names_solution, self.if_last) = (speaks_of_solution(text), None);
        self.numbers.clear();
        let is_title = self.last != Last::Line
            || follows_gap
            || text.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
            || text.starts_with(char::is_alphabetic)
                && text.ends_with(|last: char| last.is_ascii_digit())
            || text.contains([':', '=', '<']);
        if is_title && text.contains(char::is_alphanumeric) {
            self.last = Last::Title;
        } else {
            let cause = "the line is not a puzzle; start it with # if it is a remark";
            self.strays.push(Layout::Line.error(line, cause));
        }
    }

    /// Takes a line with too few cells for a row.
    pub fn push_numbers(&mut self, line: usize, text: &str) {
        let (known, number) = (self.numbers.len(), text.trim_end_matches(['.', ')']).parse().ok());
        let numbers = text.split(|next: char| !next.is_ascii_digit()).flat_map(str::parse::<usize>);
        self.numbers.extend(numbers.take((LONGEST_HEADER + 1).saturating_sub(known)));
        let counts_on = number.is_some() && number == self.count.map(|count| count + 1);
        self.count = number;
        let too_few = Layout::Line.error(line, "the line has too few cells for a puzzle or a row");
        match self.last {
            _ if known > LONGEST_HEADER && self.last == Last::Title => {}
            Last::Title if self.numbers.len() > LONGEST_HEADER => {
                let cause = "the numbers up to here are too many for a header; write a row a line";
                self.if_last = None;
                self.strays.push(Layout::Line.error(line, cause));
            }
            // Programming exercises end their input so.
            Last::Row if text == "0" => self.last = Last::Title,
            last if last == Last::Title && self.numbers.len() > known
                || last == Last::Line && counts_on =>
            {
                (self.last, self.if_last) = (Last::Title, Some(too_few));
            }
            _ => self.strays.push(too_few),
        }
    }

    /// Takes a whole line that has given no puzzle, row or refusal. It is what is left of a puzzle if it begins
    /// as the line of the puzzle before it did, or if it is the last and breaks off within brackets.
    pub fn push_idle(&mut self, line: usize, text: &str) {
        let is_open =
            text.matches(['[', '{', '(', '<']).count() > text.matches([']', '}', ')', '>']).count();
        let ends_in_cells = text
            .rsplit_once(']')
            .is_some_and(|(_, end)| end.contains(is_digit_or_blank) && !is_word(end));
        if self.strays.last().is_some_and(|stray| stray.line() == line) {
            return;
        } else if begins_alike(text, &self.lead) {
            self.strays.push(cut_short(line));
        } else if is_open && text.contains(char::is_numeric)
            || ends_in_cells
            || begins_alike(&self.lead, text)
        {
            self.if_last = Some(cut_short(line));
        }
        self.idle = Some((line, text.to_owned()));
    }

    /// Notes that a puzzle on a line has come, after this text.
    pub fn push_puzzle(&mut self, lead: &str) {
        let idle =
            self.idle.take().filter(|(_, text)| self.strays.is_empty() && begins_alike(text, lead));
        self.strays.extend(idle.map(|(line, _)| cut_short(line)));
        lead.clone_into(&mut self.lead);
        self.numbers.clear();
        (self.last, self.if_last) = (Last::Line, None);
    }

    pub fn push_row(&mut self) {
        (self.last, self.if_last, self.idle) = (Last::Row, None, None);
        self.lead.clear();
    }
}

/// Whether `text` begins as `lead` does, but for numbers and spaces, and `lead` has a word.
fn begins_alike(text: &str, lead: &str) -> bool {
    let [text, lead] = [text, lead]
        .map(|text| text.replace(|next: char| next.is_numeric() || next.is_whitespace(), ""));
    lead.matches(char::is_alphabetic).count() > 2 && text.starts_with(&lead)
}

fn cut_short(line: usize) -> ParseError {
    Layout::Line.error(line, "the line begins like a puzzle, but is cut short")
}

pub fn speaks_of_solution(title: &str) -> bool {
    let title = title.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| title.contains(word))
        && !title.contains("unsolved")
}
