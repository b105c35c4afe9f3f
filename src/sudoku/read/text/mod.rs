//! Reads any text but a puzzle file: sorts its lines, and hands each to what reads its kind.

mod dress;
mod kind;
pub mod line;
mod lists;
mod titles;

use std::mem;

use self::kind::{Kind, are_rows_alike, starts_grid};
use self::lists::{Lists, Piece};
use self::titles::{LONGEST_HEADER, Last, Titles, speaks_of_solution};
use super::entry::{Entry, Outcome};
use super::grid::{Block, Found, Role, Row};
use super::record::{Passed, Records};
use super::results::Results;
use super::{Layout, Options, ParseError, file, fpuzzles, link, notation, plain, typography};
use crate::Sudoku;

#[derive(Default)]
pub struct Text {
    pub options: Options,
    pub results: Results,
    titles: Titles,
    records: Records,
    lists: Lists,
    block: Block,
    section: Section,
    /// A line of letters that is a row if the next line is like it.
    letters: Option<Piece>,
    /// How many empty lines have come since the last row or puzzle.
    gap: usize,
    /// The first line with a word or a number.
    first_content: Option<usize>,
    /// The latest line that has given a puzzle, a row or a refusal.
    latest_cells: usize,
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

/// The puzzles of a line that is f-puzzles' JSON or has links to it.
fn read_fpuzzles(number: usize, line: &str) -> Option<Vec<Outcome>> {
    let outcome = |parsed: Result<Entry, String>| match parsed {
        Ok(entry) => Ok(Entry { line: number, ..entry }),
        Err(cause) => Err(Layout::Line.error(number, cause)),
    };
    if fpuzzles::is_json(line) {
        return Some(vec![outcome(fpuzzles::read(line))]);
    }
    let payloads = link::payloads(line);
    let found = payloads.iter().map(|payload| outcome(fpuzzles::read_compressed(payload)));
    (!payloads.is_empty()).then(|| found.collect())
}

impl Text {
    #[inline]
    pub fn push_line(&mut self, number: usize, text: &str) {
        let is_settled = self.letters.is_none()
            && self.section == Section::None
            && !self.lists.is_open()
            && !self.records.is_open();
        if is_settled
            && self.titles.last == Last::Line
            && self.titles.strays.is_empty()
            && !self.results.awaits_puzzle()
            && self.options.allows_plain()
            && let Some((lead, sudoku)) = plain::among_remarks(text)
        {
            self.gap = 0;
            lead.clone_into(&mut self.titles.lead);
            self.results.push_plain(Entry::on_line(number, sudoku));
        } else if is_settled && self.options.layout.is_none() && plain::is_row(text) {
            self.push_row(number, Role::Cells, text);
        } else {
            let (typed, text) = (text, typography::ascii(text));
            self.section = self.section.after(text.trim());
            if self.section != Section::Game {
                let is_comment = dress::is_comment(text.trim()) && !self.records.is_open();
                let passed = if is_comment {
                    vec![Ok((number, text.into()))]
                } else {
                    self.records.push(number, &text, typed)
                };
                self.push_passed(passed);
            }
        }
    }

    fn push_passed(&mut self, passed: Vec<Passed>) {
        for line in passed {
            match line {
                Ok((number, text)) => {
                    self.push_any_line(number, &text);
                    if self.latest_cells != number && !text.trim().is_empty() {
                        self.titles.push_idle(number, &text);
                    }
                }
                Err(refusal) => self.push_whole(Err(refusal)),
            }
        }
    }

    fn push_any_line(&mut self, number: usize, text: &str) {
        let stray_rule = || file::stray_rule(text).filter(|_| self.options.layout.is_none());
        if dress::is_comment(text.trim()) {
            self.titles.names_solution = speaks_of_solution(text);
            self.gap += usize::from(!self.lists.is_open());
        } else if let Some(found) = read_fpuzzles(number, text) {
            self.close_lists();
            self.push_puzzles(found, "");
        } else if let Some(found) =
            notation::read(text.trim()).or_else(|| Some(vec![Err(stray_rule()?)]))
        {
            let outcome = |parsed: Result<Sudoku, String>| {
                parsed
                    .map(|sudoku| Entry::on_line(number, sudoku))
                    .map_err(|cause| Layout::Line.error(number, cause))
            };
            self.close_lists();
            // What follows a link's or a tag's first part varies from puzzle to puzzle.
            let lead = text.find(['#', '?']).or(text.find("<game ").map(|start| start + 6));
            self.push_puzzles(found.into_iter().map(outcome).collect(), &text[..lead.unwrap_or(0)]);
        } else if self.titles.last == Last::Line && is_all_dashes(text) {
            // In a list, this many dashes are an empty puzzle and not a rule.
            self.push_whole(Ok(Entry::on_line(number, Sudoku::empty())));
        } else if let Some(lines) = dress::escaped_lines(text) {
            lines.iter().for_each(|line| self.push_pieces(number, line));
        } else {
            self.push_pieces(number, text);
        }
    }

    fn push_pieces(&mut self, number: usize, text: &str) {
        let bare = dress::without_syntax(text);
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
        self.push_puzzles(vec![outcome], "");
    }

    fn close_lists(&mut self) {
        for piece in self.lists.abandon() {
            self.push_piece(piece);
        }
        self.settle_letters(None);
    }

    fn push_piece(&mut self, piece: Piece) {
        let kind = Kind::of(&piece, &self.options);
        if piece.text.contains(char::is_alphanumeric) {
            self.first_content.get_or_insert(piece.line);
        }
        match kind {
            Kind::Nothing | Kind::Gap => {}
            Kind::Row(Role::Rule | Role::Dashes, _) if self.letters.is_some() => return,
            Kind::Row(Role::Cells, _) | Kind::Letters => self.settle_letters(Some(&piece.text)),
            _ => self.settle_letters(None),
        }
        match kind {
            Kind::Nothing => {}
            Kind::Gap => self.gap += 1,
            Kind::Title => self.push_title(&piece),
            Kind::Numbers => {
                self.close_block();
                self.titles.push_numbers(piece.line, piece.text.trim());
            }
            Kind::Sums(sums) => {
                self.close_block();
                if !self.results.push_sums(piece.line, sums) {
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
                let lead = line::lead(if piece.is_part { "" } else { &piece.text });
                self.push_puzzles(puzzles.collect(), lead);
            }
        }
        if self.titles.strays.len() > LONGEST_HEADER {
            self.refuse_strays();
        }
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
        self.titles.push_row();
        self.latest_cells = line;
        self.push_found(found);
    }

    fn push_title(&mut self, piece: &Piece) {
        if piece.is_part {
            // It may stand before each row, as `vec!` does.
            self.gap = self.gap.max(1);
            self.titles.names_solution = speaks_of_solution(&piece.text);
        } else {
            self.close_block();
            // Below a grid, a link names its source.
            let follows_grid = self.titles.last == Last::Row;
            self.titles.push_words(piece.line, piece.text.trim(), self.gap > 0);
            let link = link::fault(piece.text.trim()).filter(|_| !follows_grid);
            self.titles.strays.extend(link.map(|cause| Layout::Line.error(piece.line, cause)));
        }
    }

    /// `lead` is what stands before them on their line.
    fn push_puzzles(&mut self, puzzles: Vec<Outcome>, lead: &str) {
        if !self.results.has_found_any {
            self.block.forget_count();
        }
        self.close_block();
        self.titles.push_puzzle(lead);
        self.latest_cells = puzzles
            .last()
            .map_or(0, |last| last.as_ref().map_or_else(ParseError::line, Entry::line));
        self.refuse_strays();
        let is_called_solution = mem::take(&mut self.titles.names_solution);
        puzzles.into_iter().for_each(|outcome| self.results.push(outcome, is_called_solution));
        self.gap = 0;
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
        self.titles.strays.drain(..).for_each(|error| self.results.push(Err(error), false));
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
        let passed = self.records.finish();
        self.push_passed(passed);
        self.close_lists();
        self.close_block();
        self.titles.strays.extend(self.titles.if_last.take());
        self.refuse_strays();
        self.results.settle();
        if let Some(line) = self.first_content.filter(|_| !self.results.has_found_any) {
            let cause = "no puzzle found: there is no line of cells, and no grid";
            self.results.push(Err(Layout::Line.error(line, cause)), false);
        }
    }
}
