//! Reads any text but a puzzle file: sorts its lines, and minds what stands between puzzles.

use std::mem;

use super::entry::{Entry, Outcome};
use super::grid::{Block, Found, Role, Row};
use super::kind::Kind;
use super::lists::{Lists, Piece};
use super::results::Results;
use super::token::{DELIMITERS, characters, tokens};
use super::{Layout, Options, ParseError, file, killer, line, solo, tidy};

/// The sections of a SadMan file that show a game in progress.
const STATE_SECTIONS: [&str; 5] =
    ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[solution]"];
/// More lines of a few digits in a row than any header has.
const MAX_HEADER_NUMBERS: usize = 8;

/// What the last line with any content was.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Nothing,
    Title,
    Line,
    Row,
}

#[derive(Default)]
pub struct Text {
    pub options: Options,
    pub results: Results,
    lists: Lists,
    block: Block,
    /// A line of letters that is a row if the next line is like it.
    letters: Option<Piece>,
    /// Lines that are damaged puzzles, unless a grid follows whose title they are.
    strays: Vec<ParseError>,
    /// The first line of grids that were answered in a pause, if no gap has followed them.
    unparted_since: Option<usize>,
    last: Last,
    gap: usize,
    /// Whether puzzles on a line have titles here, so that words between them are expected.
    has_titled_lines: bool,
    is_called_solution: bool,
    is_sectioned: bool,
    is_in_state_section: bool,
    pub first_title: Option<usize>,
}

impl Text {
    #[inline]
    pub fn push_line(&mut self, number: usize, text: &str) {
        if self.last == Last::Line
            && self.options.allows_plain()
            && self.strays.is_empty()
            && !self.lists.is_open()
            && self.letters.is_none()
            && !self.is_in_state_section
            && let Some(sudoku) = line::plain(text)
        {
            self.gap = 0;
            self.results.push_plain(Entry::on_line(number, sudoku));
        } else {
            self.push_any_line(number, &tidy::ascii(text));
        }
    }

    fn push_any_line(&mut self, number: usize, text: &str) {
        let trimmed = text.trim();
        let is_section = |name: &&str| trimmed.eq_ignore_ascii_case(name);
        if trimmed.starts_with('[') && trimmed[1..].starts_with(char::is_alphabetic) {
            self.is_sectioned |= is_section(&"[puzzle]");
            self.is_in_state_section = self.is_sectioned && STATE_SECTIONS.iter().any(is_section);
        }
        if self.is_in_state_section {
            return;
        } else if tidy::is_comment(text) {
            self.is_called_solution |= speaks_of_solution(text);
            self.gap += usize::from(!self.lists.is_open());
            return;
        }
        if let Some(rule) = file::rule_named(text).filter(|_| self.options.layout.is_none()) {
            let cause = format!(
                "`{rule}` is a rule that only a TOML puzzle file can state, so any puzzle beside it \
                 is read without it; see --format"
            );
            return self.push_whole(Err(Layout::Line.error(number, cause)));
        }
        let id = killer::numbers(trimmed)
            .or_else(|| solo::read(trimmed))
            .or_else(|| killer::pointers(trimmed));
        if let Some(id) = id {
            let outcome = id.map(|sudoku| Entry::on_line(number, sudoku));
            return self.push_whole(outcome.map_err(|cause| Layout::Line.error(number, cause)));
        }
        let bare = tidy::without_syntax(text);
        // A line that was all syntax, such as `\hline`, is no gap.
        if !bare.trim().is_empty() || trimmed.is_empty() {
            for piece in self.lists.push(number, &bare) {
                self.push_piece(piece);
            }
        }
    }

    /// Takes a puzzle or a refusal that is all of its line.
    pub fn push_whole(&mut self, outcome: Outcome) {
        self.close_lists();
        self.push_puzzles(vec![outcome]);
    }

    fn close_lists(&mut self) {
        for piece in self.lists.abandon() {
            self.push_piece(piece);
        }
        self.settle_letters(None);
    }

    fn push_piece(&mut self, piece: Piece) {
        let options = self.options.clone();
        let kind = Kind::of(&piece, &options);
        match kind {
            Kind::Nothing | Kind::Gap | Kind::Row(Role::Rule | Role::Dashes, _) => {}
            Kind::Row(Role::Cells, _) | Kind::Letters => self.settle_letters(Some(&piece.text)),
            _ => self.settle_letters(None),
        }
        match kind {
            Kind::Nothing => {}
            Kind::Gap => self.gap += 1,
            Kind::Title => self.push_title(&piece),
            Kind::Numbers => self.push_numbers(&piece),
            Kind::Sums(sums) => {
                self.close_block();
                if !self.results.push_sums(piece.line, sums, &options) {
                    self.push_title(&piece);
                }
            }
            Kind::Letters => {
                let above =
                    self.block.rows.iter().rev().take(3).find(|row| row.role == Role::Cells);
                if above.is_some_and(|row| are_rows_alike(&piece.text, &row.text)) {
                    self.push_row(piece.line, Role::Cells, &piece.text);
                } else {
                    self.letters = Some(piece);
                }
            }
            Kind::Row(Role::Rule | Role::Dashes, _) if self.letters.is_some() => {}
            Kind::Row(role, text) => self.push_row(piece.line, role, text),
            Kind::Puzzles(puzzles) => {
                self.is_called_solution |= puzzles.len() == 1 && speaks_of_solution(&piece.text);
                self.push_puzzles(puzzles);
            }
        }
    }

    fn settle_letters(&mut self, next_row: Option<&str>) {
        let Some(piece) = self.letters.take() else { return };
        let word = piece.text.trim();
        let is_capitalised = word.starts_with(char::is_uppercase)
            && word.chars().skip(1).all(|next| next.is_lowercase() || next.is_ascii_digit());
        if !is_capitalised && next_row.is_some_and(|row| are_rows_alike(&piece.text, row)) {
            self.push_row(piece.line, Role::Cells, &piece.text);
        } else if characters(word).count() >= 16 && word.matches('.').count() > 2 {
            self.push_row(piece.line, Role::Cells, &piece.text);
        } else {
            self.push_title(&piece);
        }
    }

    fn push_row(&mut self, line: usize, role: Role, text: &str) {
        let is_frame = |role| matches!(role, Role::Rule);
        let follows_frame =
            is_frame(role) && self.block.rows.last().is_some_and(|row| is_frame(row.role));
        let gap = mem::take(&mut self.gap).max(follows_frame.into());
        if self.block.rows.is_empty() && (gap > 0 || is_frame(role)) {
            self.unparted_since = None;
        }
        let is_called_solution = self.is_called_solution;
        self.block.rows.push(Row { line, text: text.into(), role, gap, is_called_solution });
        self.last = Last::Row;
        let found = self.block.relieve(&self.options);
        self.push_found(found);
    }

    fn push_title(&mut self, piece: &Piece) {
        let text = piece.text.trim();
        self.first_title.get_or_insert(piece.line);
        if piece.is_part {
            // It may stand before each row, as `vec!` does.
            self.gap = self.gap.max(1);
            self.is_called_solution = speaks_of_solution(text);
            if self.last == Last::Line {
                self.last = Last::Title;
            }
            return;
        }
        self.close_block();
        self.block.header.clear();
        self.is_called_solution = speaks_of_solution(text);
        let is_caption = text.contains([':', '=', '<'])
            || (text.starts_with(char::is_alphabetic)
                && tokens(text)
                    .next_back()
                    .is_some_and(|last| last.trim_start_matches('#').parse::<u32>().is_ok()));
        let is_heading =
            text.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase());
        let is_among_lines = self.last == Last::Line && self.gap == 0;
        let is_expected = is_caption || (is_heading && self.has_titled_lines);
        if !text.contains(char::is_alphanumeric) || (is_among_lines && !is_expected) {
            let cause = "the line is not a puzzle; start it with # if it is a remark";
            return self.push_stray(piece.line, cause);
        }
        self.has_titled_lines |= is_heading && !is_caption && !text.contains(DELIMITERS);
        self.last = Last::Title;
    }

    fn push_numbers(&mut self, piece: &Piece) {
        self.close_block();
        self.block.header.extend(
            piece
                .text
                .split(|next: char| !next.is_ascii_digit())
                .filter_map(|number| number.parse::<usize>().ok()),
        );
        let is_expected = match self.last {
            Last::Nothing | Last::Title => self.block.header.len() <= MAX_HEADER_NUMBERS,
            Last::Line => self.has_titled_lines,
            // Programming exercises end their input so.
            Last::Row => piece.text.trim() == "0",
        };
        self.block.header.truncate(MAX_HEADER_NUMBERS + 1);
        self.first_title.get_or_insert(piece.line);
        if is_expected {
            self.has_titled_lines |= piece.text.trim() == "1";
            self.last = Last::Title;
        } else {
            self.push_stray(piece.line, "the line has too few cells for a puzzle or a row");
        }
    }

    fn push_stray(&mut self, line: usize, cause: &str) {
        self.strays.push(Layout::Line.error(line, cause));
        if self.strays.len() > MAX_HEADER_NUMBERS {
            self.refuse_strays();
        }
    }

    fn refuse_strays(&mut self) {
        for stray in mem::take(&mut self.strays) {
            self.results.push(Err(stray), false, &self.options);
        }
    }

    fn push_puzzles(&mut self, puzzles: Vec<Outcome>) {
        // A number on its own at the top counts the lines below.
        if let [row] = &self.block.rows[..]
            && !self.results.has_found_any
            && row
                .text
                .trim()
                .parse::<u32>()
                .is_ok_and(|count| count % 100 == 0 && count <= 10_000_000)
            && !row.text.starts_with('0')
        {
            self.block.rows.clear();
        }
        self.close_block();
        self.refuse_strays();
        let is_called_solution = mem::take(&mut self.is_called_solution);
        for outcome in puzzles {
            self.results.push(outcome, is_called_solution, &self.options);
        }
        self.block.header.clear();
        (self.last, self.gap, self.unparted_since) = (Last::Line, 0, None);
    }

    fn close_block(&mut self) {
        if !self.block.rows.is_empty() {
            let found = self.block.read(&self.options);
            self.block.rows.clear();
            self.block.header.clear();
            self.push_found(found);
        }
        self.unparted_since = None;
    }

    fn push_found(&mut self, found: Vec<Found>) {
        for found in found {
            match found {
                Found::Grid(grid) => {
                    self.strays.clear();
                    self.results.push_grid(grid, &self.options);
                }
                Found::Other(mut outcome) => {
                    self.refuse_strays();
                    if let (Err(error), Some(since)) = (&mut outcome, self.unparted_since.take()) {
                        error.cause += &format!(
                            "; no empty line parts the grids since line {since}, so the answers \
                             from there on are not to be trusted"
                        );
                    }
                    self.results.push(outcome, false, &self.options);
                }
            }
        }
    }

    pub fn is_holding(&self) -> bool {
        !self.block.rows.is_empty()
            || !self.strays.is_empty()
            || self.letters.is_some()
            || self.results.is_holding()
            || self.results.has_whole_cages()
    }

    pub fn pause(&mut self) {
        if self.last == Last::Line && self.gap == 0 {
            self.settle_letters(None);
        }
        if self.block.rows.is_empty() {
            if self.last == Last::Line {
                self.refuse_strays();
            }
        } else if let Some(found) = self.block.read_if_whole(&self.options) {
            let last_gap = self.block.rows.iter().rposition(|row| row.gap > 0);
            let since = self.unparted_since.take().filter(|_| last_gap.is_none());
            let since = since.unwrap_or(self.block.rows[last_gap.unwrap_or(0)].line);
            let is_grid = matches!(found.last(), Some(Found::Grid(_)));
            self.block.rows.clear();
            self.push_found(found);
            self.unparted_since = is_grid.then_some(since);
        }
        self.results.release_whole(&self.options);
    }

    pub fn finish(&mut self) {
        self.close_lists();
        self.close_block();
        self.refuse_strays();
        self.results.settle(&self.options);
    }
}

fn speaks_of_solution(title: &str) -> bool {
    let title = title.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| title.contains(word))
        && !title.contains("unsolved")
}

/// Whether a line of letters and its neighbour could be rows of one grid.
fn are_rows_alike(letters: &str, row: &str) -> bool {
    let (width, other) = (characters(letters).count(), characters(row).count());
    // Past nine rows, a label may grow by a digit.
    if width >= 12 {
        width.abs_diff(other) <= 1
    } else {
        width == other && row.contains(char::is_alphabetic)
    }
}
