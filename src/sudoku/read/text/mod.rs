//! Reads any text but a puzzle file: sorts its lines, and hands each to what reads its kind.

mod kind;
pub mod line;
pub mod markup;
pub mod titles;

use self::kind::{Kind, are_alike};
use self::line::{Line, has_remains};
use self::titles::{Last, Titles, speaks_of_solution};
use super::entry::{Entry, Outcome};
use super::grid::{Block, Role};
use super::notation::{self, Part, at, killer, link};
use super::record::Record;
use super::results::{Found, Results};
use super::token::is_among;
use super::{Layout, Options, file, names, plain, typography};

/// The sections in which a file of SadMan's shows a game in progress, after its `[Puzzle]`.
const GAME_SECTIONS: &str = "[state] [pencilmarks] [colours] [colors] [solution]";

#[derive(Default)]
pub struct Text {
    pub options: Options,
    pub results: Results,
    titles: Titles,
    record: Option<Record>,
    block: Block,
    /// In a file of SadMan's, whether the present section is a game in progress.
    is_in_game: Option<bool>,
    /// The line before, if it was taken for a title but may be the first row of a grid in letters.
    letters: Option<(usize, String)>,
}

impl Text {
    #[inline]
    pub fn push_line(&mut self, line: usize, text: &str) {
        if self.titles.is_in_plain_list()
            && matches!((&self.record, &self.results.held), (None, None))
            && matches!(self.options, Options { shape: None, symbols: None, .. })
            && self.options.layout != Some(Layout::Grid)
            && let Some((lead, sudoku)) = plain::among_remarks(text)
        {
            lead.clone_into(&mut self.titles.lead);
            (self.block.gap, self.results.last) = (0, Some(sudoku.board().clone()));
            return self.results.ready.push_back(Ok(Entry::on_line(line, sudoku)));
        }
        let text = &*typography::without_codes(text);
        if text.trim() == "[Puzzle]" || self.is_in_game.is_some() && text.starts_with('[') {
            self.is_in_game = Some(is_among(text.trim(), GAME_SECTIONS));
        }
        if self.record.as_ref().is_some_and(|record| record.is_cut_by(text)) {
            self.close_record();
        }
        let text = if self.is_in_game == Some(true) { "" } else { text };
        let is_settled = self.record.is_none() && self.letters.is_none();
        if is_settled && self.options.layout.is_none() && plain::is_row(text) {
            self.push_row(line, Role::Cells, text);
        } else if self.record.get_or_insert_with(|| Record::new(line, text)).push(text) {
            self.close_record();
        }
    }

    fn close_record(&mut self) {
        let Some(record) = self.record.take() else { return };
        for (more, part) in notation::read_record(&record.text) {
            let line = record.line + more;
            match part {
                Part::Puzzle(parsed) => self.push_puzzles(vec![at(line, parsed)], ""),
                Part::Text(text) => self.push_text(line, &typography::ascii(&text)),
                Part::Aside(text) => self.push_aside(&text),
            }
        }
    }

    fn push_text(&mut self, line: usize, typed: &str) {
        let (text, payloads) = link::decode(typed).unwrap_or_else(|| (typed.into(), Vec::new()));
        if markup::is_comment(typed) && !self.titles.begins_like_puzzle(typed) {
            return self.push_aside(&text);
        }
        let mut parsed = notation::read_line(&text, &payloads);
        parsed.extend(file::stray_rule(&text).filter(|_| self.options.layout.is_none()).map(Err));
        // In a list, this many dashes are an empty puzzle and not a rule.
        let is_dashes = text.len() == 81 && text.trim_matches(['-', '*', '_']).is_empty();
        if is_dashes && self.titles.last == Last::Line {
            self.push_free(line, &".".repeat(81), typed);
        } else if !parsed.is_empty() {
            self.push_puzzles(parsed.into_iter().map(|each| at(line, each)).collect(), &text);
        } else if text.matches("\\n").count() >= 3 {
            let lines = text.replace("\\r", "").replace("\\t", "\t").replace("\\n", "\n");
            lines.split(['\n', '"', '\'']).for_each(|text| self.push_free(line, text, text));
        } else {
            self.push_free(line, &text, typed);
        }
    }

    /// Takes a line that is in no notation. `typed` is how it stood before its links were decoded.
    fn push_free(&mut self, line: usize, whole: &str, typed: &str) {
        let text = &markup::without_syntax(whole).replace(['[', ']', '{', '}'], " ");
        let is_alone = self.options.layout == Some(Layout::Line);
        let reader = Line { number: line, text, options: &self.options, is_alone };
        if let Some(puzzles) = reader.puzzles() {
            self.titles.names_solution |= puzzles.len() == 1 && speaks_of_solution(text);
            return self.push_puzzles(puzzles, whole);
        }
        let above = self.letters.take().filter(|(_, letters)| are_alike(letters, text));
        let is_row = above.is_some() || self.block.last_row().any(|row| are_alike(text, row));
        if let Some((line, letters)) = above {
            self.titles.strays.pop_if(|stray| stray.line == line);
            self.block.push(line, Role::Cells, &letters, &[]);
        }
        let is_title = !has_remains(text) || link::fault(typed).is_some();
        match Kind::of(text) {
            Kind::Gap => self.block.gap += 1,
            Kind::Words if is_title => self.push_words(line, typed),
            Kind::Letters if !is_row && text.matches('.').count() < 4 => {
                self.letters = Some((line, text.clone()));
                self.push_words(line, typed);
            }
            Kind::Letters if !is_alone => self.push_row(line, Role::Cells, text),
            Kind::Row(role, row) if !is_alone || role > Role::Heading => {
                // A note beside a row may name a variant, but capitals may be cells.
                if self.titles.names[1].is_empty() && whole.contains(char::is_lowercase) {
                    self.titles.names[1] = names::find(whole);
                }
                self.push_row(line, role, row);
            }
            _ => self.push_puzzles(vec![Err(reader.error())], ""),
        }
    }

    fn push_row(&mut self, line: usize, role: Role, text: &str) {
        self.block.push(line, role, text, &self.titles.numbers);
        if role <= Role::Heading {
            self.titles.push_cells(Last::Row, "");
        }
        let found = self.block.relieve(&self.options);
        self.push_found(found);
    }

    fn push_words(&mut self, line: usize, text: &str) {
        self.close_block();
        match self.results.cages().zip(killer::sums(text)) {
            Some((map, sums)) => map.add_sums(line, sums),
            None => self.titles.push_words(line, text.trim(), self.block.gap > 0),
        }
        // No grid has such a title, or so many.
        if titles::is_placeholder(text) || self.titles.strays.len() > 100 {
            self.refuse_strays();
        }
    }

    /// Takes a comment, or a name in a program. It may stand before each row, as `vec!` does, so it
    /// ends a grid only if it says something of the next.
    fn push_aside(&mut self, text: &str) {
        let has_names = !(self.titles.names[1].is_empty() && names::find(text).is_empty());
        if has_names || speaks_of_solution(text) || self.block.last_row().next().is_none() {
            self.close_block();
            self.titles.heed(text);
        }
        self.block.gap = self.block.gap.max(1);
    }

    /// Takes the puzzles or refusals of the line `text`.
    pub fn push_puzzles(&mut self, puzzles: Vec<Outcome>, text: &str) {
        self.close_block();
        self.refuse_strays();
        let names = names::find(text);
        let found = puzzles.into_iter().map(|each| Found { names: names.clone(), ..each.into() });
        self.push_found(found.collect());
        self.titles.push_cells(Last::Line, line::lead(text));
        (self.titles.names_solution, self.block.gap, self.letters) = (false, 0, None);
    }

    fn close_block(&mut self) {
        let found = self.block.close(&self.options);
        self.push_found(found);
    }

    fn push_found(&mut self, found: Vec<Found>) {
        for mut found in found {
            let entry = found.outcome.as_ref().ok();
            if found.map.is_some() || entry.is_some_and(|entry| entry.layout == Layout::Grid) {
                self.titles.strays.clear();
            }
            self.refuse_strays();
            found.is_solution = self.titles.names_solution && entry.is_some_and(Entry::is_full);
            found.names.extend(self.titles.names.concat());
            self.results.push(found);
        }
    }

    fn refuse_strays(&mut self) {
        self.titles.strays.drain(..).for_each(|error| self.results.push(Err(error).into()));
    }

    pub fn pause(&mut self) {
        if self.titles.last == Last::Line && self.block.gap == 0 {
            self.refuse_strays();
        }
        if self.block.is_whole(&self.options) {
            self.close_block();
        }
        if !self.results.cages().is_some_and(|map| map.lacks_sums()) {
            self.results.release();
        }
    }

    pub fn finish(&mut self) {
        self.close_record();
        self.close_block();
        // With no puzzle below it, a title is the caption of the one above.
        if let Some(held) = self.results.held.as_mut().filter(|_| self.titles.is_new) {
            held.names.extend(self.titles.names.concat());
        }
        self.refuse_strays();
        let line = self.titles.first_line.filter(|_| self.results.count == 0);
        let cause = "no puzzle found: there is no line of cells, and no grid";
        self.results.ready.extend(line.map(|line| Err(Layout::Line.error(line, cause))));
        self.results.release();
    }
}
