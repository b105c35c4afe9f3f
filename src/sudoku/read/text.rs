//! Reads any text but a puzzle file: sorts its lines, and hands each to what reads its kind.

use std::mem;

use super::entry::{Entry, Outcome};
use super::grid::{Block, Found, Role, Row};
use super::kind::{Kind, are_rows_alike, starts_grid};
use super::lists::{Lists, Piece};
use super::mapping::Mapping;
use super::results::Results;
use super::titles::{Last, Titles, speaks_of_solution};
use super::{Layout, Options, ParseError, file, killer, plain, solo, tidy};
use crate::Sudoku;

#[derive(Default)]
pub struct Text {
    pub options: Options,
    pub results: Results,
    titles: Titles,
    mapping: Mapping,
    lists: Lists,
    block: Block,
    section: Section,
    /// A line of letters that is a row if the next line is like it.
    letters: Option<Piece>,
    /// How many empty lines have come since the last row or puzzle.
    gap: usize,
}

/// Where a file of SadMan's has got to. After its puzzle, it shows a game in progress.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Game,
}

impl Section {
    fn after(self, line: &str) -> Self {
        const GAME: [&str; 5] = ["state", "pencilmarks", "colours", "colors", "solution"];
        let name = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match name.filter(|name| name.starts_with(char::is_alphabetic)).map(str::to_lowercase) {
            Some(name) if self != Self::None && GAME.contains(&&*name) => Self::Game,
            Some(name) if self != Self::None || name == "puzzle" => Self::Puzzle,
            _ => self,
        }
    }
}

fn is_all_dashes(line: &str) -> bool {
    line.len() == 81 && ['-', '*', '_'].iter().any(|&dash| line.trim_matches(dash).is_empty())
}

impl Text {
    #[inline]
    pub fn push_line(&mut self, number: usize, text: &str) {
        let is_settled =
            self.letters.is_none() && self.section == Section::None && !self.lists.is_open();
        if is_settled
            && self.titles.last == Last::Line
            && self.titles.strays.is_empty()
            && !self.results.awaits_puzzle()
            && self.options.allows_plain()
            && let Some(sudoku) = plain::among_remarks(text)
        {
            (self.gap, self.mapping) = (0, Mapping::default());
            self.results.push_plain(Entry::on_line(number, sudoku));
        } else if is_settled && self.options.layout.is_none() && plain::is_row(text) {
            self.push_row(number, Role::Cells, text);
        } else {
            self.push_any_line(number, &tidy::ascii(text));
        }
    }

    fn push_any_line(&mut self, number: usize, text: &str) {
        let trimmed = text.trim();
        self.section = self.section.after(trimmed);
        if self.section == Section::Game {
            return;
        } else if tidy::is_comment(trimmed) {
            self.titles.names_solution = speaks_of_solution(text);
            self.gap += usize::from(!self.lists.is_open());
            return;
        }
        let whole = (killer::numbers(trimmed).or_else(|| solo::read(trimmed)))
            .or_else(|| killer::pointers(trimmed))
            .or_else(|| file::stray_rule(text).filter(|_| self.options.layout.is_none()).map(Err));
        if let Some(whole) = whole {
            let outcome = whole.map(|sudoku| Entry::on_line(number, sudoku));
            return self.push_whole(outcome.map_err(|cause| Layout::Line.error(number, cause)));
        }
        // In a list, this many dashes are an empty puzzle and not a rule.
        if self.titles.last == Last::Line && is_all_dashes(text) {
            return self.push_whole(Ok(Entry::on_line(number, Sudoku::empty())));
        }
        self.mapping.push_line(number, text);
        match tidy::escaped_lines(text) {
            Some(lines) => lines.iter().for_each(|line| self.push_pieces(number, line)),
            None => self.push_pieces(number, text),
        }
        if let Some(error) = self.mapping.refusal() {
            self.push_whole(Err(error));
            self.mapping = Mapping::refused();
        }
    }

    fn push_pieces(&mut self, number: usize, text: &str) {
        let bare = tidy::without_syntax(text);
        // A line that was all syntax, such as `\hline`, is no gap.
        if !bare.trim().is_empty() || text.trim().is_empty() {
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
        let kind = Kind::of(&piece, &self.options);
        match kind {
            Kind::Nothing | Kind::Gap => {}
            Kind::Row(Role::Rule | Role::Dashes, _) if self.letters.is_some() => return,
            Kind::Row(Role::Cells, _) | Kind::Letters => self.settle_letters(Some(&piece.text)),
            _ => self.settle_letters(None),
        }
        match kind {
            Kind::Nothing => self.titles.note_content(piece.line, &piece.text),
            Kind::Gap => self.gap += 1,
            Kind::Title => self.push_title(&piece),
            Kind::Numbers => {
                self.close_block();
                self.titles.push_numbers(piece.line, piece.text.trim());
            }
            Kind::Sums(sums) => {
                self.close_block();
                if self.results.push_sums(piece.line, sums) {
                    self.mapping = Mapping::default();
                } else {
                    self.push_title(&piece);
                }
            }
            Kind::Letters => match self.block.last_cells() {
                Some(above) if are_rows_alike(&piece.text, above) => {
                    self.push_row(piece.line, Role::Cells, &piece.text);
                }
                _ => self.letters = Some(piece),
            },
            Kind::Row(role, text) => self.push_row(piece.line, role, text),
            Kind::Puzzles(puzzles) => {
                self.titles.names_solution |= puzzles.len() == 1 && speaks_of_solution(&piece.text);
                let puzzles =
                    puzzles.into_iter().map(|puzzle| self.results.unless_cut_short(puzzle));
                self.push_puzzles(puzzles.collect());
            }
        }
        let surplus = self.titles.take_surplus();
        self.refuse(surplus);
    }

    fn settle_letters(&mut self, next_row: Option<&str>) {
        match self.letters.take() {
            Some(piece) if starts_grid(&piece.text, next_row) => {
                self.push_row(piece.line, Role::Cells, &piece.text);
            }
            Some(piece) => self.push_title(&piece),
            None => {}
        }
    }

    fn push_row(&mut self, line: usize, role: Role, text: &str) {
        let (gap, is_called_solution) = (mem::take(&mut self.gap), self.titles.names_solution);
        let row = Row { line, text: text.into(), role, gap, is_called_solution };
        let found = self.block.push(row, &mut self.titles.numbers, &self.options);
        (self.titles.last, self.mapping) = (Last::Row, Mapping::default());
        self.push_found(found);
    }

    fn push_title(&mut self, piece: &Piece) {
        if piece.is_part {
            // It may stand before each row, as `vec!` does.
            self.gap = self.gap.max(1);
            self.titles.push_remark(piece.line, &piece.text);
        } else {
            self.close_block();
            self.titles.push_words(piece.line, piece.text.trim(), self.gap > 0);
        }
    }

    fn push_puzzles(&mut self, puzzles: Vec<Outcome>) {
        if !self.results.has_found_any {
            self.block.forget_count();
        }
        self.close_block();
        self.refuse_strays();
        let is_called_solution = mem::take(&mut self.titles.names_solution);
        for outcome in puzzles {
            self.results.push(outcome, is_called_solution);
        }
        self.titles.numbers.clear();
        self.mapping = Mapping::default();
        (self.titles.last, self.gap) = (Last::Line, 0);
    }

    fn close_block(&mut self) {
        let found = self.block.close(&self.options);
        self.push_found(found);
    }

    fn push_found(&mut self, found: Vec<Found>) {
        for found in found {
            match found {
                Found::Grid(grid) => {
                    self.titles.strays.clear();
                    self.results.push_grid(grid);
                }
                Found::Other(outcome) => {
                    self.refuse_strays();
                    self.results.push(self.results.unless_cut_short(outcome), false);
                }
            }
        }
    }

    fn refuse_strays(&mut self) {
        let strays = mem::take(&mut self.titles.strays);
        self.refuse(strays);
    }

    fn refuse(&mut self, errors: Vec<ParseError>) {
        errors.into_iter().for_each(|error| self.results.push(Err(error), false));
    }

    pub fn is_holding(&self) -> bool {
        !self.block.is_empty()
            || !self.titles.strays.is_empty()
            || self.letters.is_some()
            || self.results.is_holding()
    }

    pub fn pause(&mut self) {
        if self.titles.last == Last::Line && self.gap == 0 {
            self.settle_letters(None);
            self.refuse_strays();
        }
        let found = self.block.pause(&self.options);
        self.push_found(found);
        self.results.release_whole();
    }

    pub fn finish(&mut self) {
        self.close_lists();
        self.close_block();
        self.refuse_strays();
        self.results.settle();
        if let Some(line) = self.titles.first.filter(|_| !self.results.has_found_any) {
            let cause = "no puzzle found: there is no line of cells, and no grid";
            self.refuse(vec![Layout::Line.error(line, cause)]);
        }
    }
}
