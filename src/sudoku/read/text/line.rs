//! Puzzles that stand on one line: as one of its fields, or spread all over it.

use std::collections::HashSet;

use super::markup::{has_spaces_for_blanks, without_words};
use crate::sudoku::read::Options;
use crate::sudoku::read::cells::{Cells, is_map};
use crate::sudoku::read::entry::{Entry, Outcome};
use crate::sudoku::read::notation::csv;
use crate::sudoku::read::token::{
    DELIMITERS, Mark, characters, false_blank, is_blank, is_digit_or_blank, is_fragment, is_marked,
    is_pencilled_row, is_word, offset, positional, size_of_square, tokens,
};
use crate::sudoku::{Layout, ParseError, Variant};

/// One line, read for the puzzles on it.
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub options: &'a Options,
    /// Whether it is known to be no row of a larger grid: 16 cells are a 4×4 puzzle, or a row.
    pub is_alone: bool,
}

impl Line<'_> {
    pub fn puzzles(&self) -> Option<Vec<Outcome>> {
        let line = Some(self).filter(|_| self.options.layout != Some(Layout::Grid))?;
        line.fields().or_else(|| Some(vec![line.spread()?]))
    }

    fn read(&self, texts: Vec<&str>, is_compact: bool) -> Outcome {
        let (layout, lines) = (Layout::Line, vec![self.number]);
        Cells { texts, layout, lines, is_compact, box_height: None }.read(self.options)
    }

    /// Why the line is not a puzzle, though it is made of cells.
    pub fn error(&self) -> ParseError {
        self.miscount(match runs(self.text).map(str::len).max() {
            Some(longest @ 20..) => longest,
            _ if tokens(self.text).all(|token| token.len() <= 2) => tokens(self.text).count(),
            _ => characters(self.text).count(),
        })
    }

    fn miscount(&self, count: usize) -> ParseError {
        let is_odd = |next: &char| !next.is_ascii_alphanumeric() && !is_digit_or_blank(*next);
        let odd = self.text.trim().chars().find(is_odd).filter(|_| tokens(self.text).count() == 1);
        // The size whose square is nearest.
        let size = if count < 120 { 9 } else { (count + count.isqrt()).isqrt() };
        let (has, square) = (format!("the line has {count} cells"), size * size);
        let cause = match false_blank(self.text).or(odd) {
            Some(odd) => format!("{odd:?} is not a cell; a blank is 0 or ."),
            _ if size > 49 => format!("{has}, but the largest grid is 49×49"),
            _ if count == square => format!("{has}, but not all are digits or blanks"),
            _ if count == 162 => format!("{has}; if they are 2 puzzles, give each its own line"),
            _ => format!("{has}, but a {size}×{size} puzzle has {square} and its row has {size}"),
        };
        Layout::Line.error(self.number, cause)
    }

    /// Puzzles that are a field each. Beside one may stand its solution, its regions, and remarks.
    fn fields(&self) -> Option<Vec<Outcome>> {
        let mut runs: Vec<&str> = runs(self.text).collect();
        runs.dedup_by(|run, earlier| run == earlier && !run.contains(['.', '0']));
        let is_regions = |run: &str| cells(run).is_some_and(|cells| is_map(&cells));
        let is_jigsaw = runs.iter().skip(1).any(|run| is_regions(run));
        let is_whole = |cells: Vec<&str>| is_jigsaw || self.is_whole(&cells);
        let whole = runs.iter().filter(|run| cells(run).is_some_and(is_whole));
        let wanted = whole.max_by_key(|run| (matches!(run.len(), 81 | 729), run.len()))?.len();
        let (mut found, mut damage) = (Vec::<Outcome>::new(), None);
        for run in runs {
            if run.len() != wanted {
                let error = is_damaged(run, wanted).then(|| self.miscount(run.len()));
                found.extend(error.map(|error| Err(damage.insert(error).clone())));
            } else if let Some(Ok(entry)) = found.pop_if(|last| last.is_ok() && is_regions(run)) {
                found.push(entry.with_variants([Variant::jigsaw(run.chars())], self.number));
            } else {
                found.push(self.read(cells(run)?, true));
            }
        }
        // Beside a puzzle, a full grid is its solution.
        let is_full = |found: &Outcome| found.as_ref().is_ok_and(Entry::is_full);
        if !found.iter().all(is_full) {
            found.retain(|found| !is_full(found));
        }
        // Except in a list of puzzles, a damaged field may be the puzzle, its regions, or half of either.
        let is_list = found.iter().flatten().count() > 1;
        Some(damage.filter(|_| !is_list).map_or(found, |damage| vec![Err(damage)]))
    }

    /// A puzzle whose cells are separated by spaces or punctuation, or are spaces.
    fn spread(&self) -> Option<Outcome> {
        let text = without_words(self.text);
        let words: Vec<&str> = tokens(text).collect();
        let is_pencilled = words.len() == 9 && words.iter().all(|word| word.as_bytes().is_sorted());
        if text.len() == 81 && has_spaces_for_blanks(text) && text.contains("  ") && !is_pencilled {
            return Some(self.read(text.matches(|_| true).map(str::trim).collect(), true));
        }
        let makes_square = |&each: &char| size_of_square(text.split(each).count()).is_some();
        let fields = DELIMITERS.into_iter().find(makes_square).map(|each| csv::fields(text, each));
        let fields = fields.iter().flatten().flatten().map(String::as_str).collect();
        let is_grouped = is_marked(text) && words.iter().all(|word| word.len() == words[0].len());
        let is_grouped = is_grouped && words.len() > 3 && (self.is_alone || !are_pencilled(&words));
        let groups = characters(text).filter(|_| is_grouped).collect();
        let is_puzzle = |(cells, _): &(Vec<&str>, bool)| {
            let is_square = size_of_square(cells.len()).is_some();
            is_square && !cells.iter().any(|cell| is_word(cell)) && self.is_whole(cells)
        };
        let readings = [(words, false), (fields, false), (groups, true)];
        readings.into_iter().find(is_puzzle).map(|(cells, is_compact)| self.read(cells, is_compact))
    }

    /// Whether these cells, whose number is a square, are a whole puzzle and not a row or a word.
    /// A puzzle repeats some given, and a row never does.
    fn is_whole(&self, cells: &[&str]) -> bool {
        let (size, givens) = (cells.len().isqrt(), cells.iter().filter(|cell| !is_blank(cell)));
        let repeats = || givens.clone().collect::<HashSet<_>>().len() < givens.clone().count();
        let is_small = |cell: &&str| match (&self.options.symbols, Mark::of(cell)) {
            (Some(symbols), Some(mark)) => symbols.digit(mark, size).is_some(),
            (_, Some(Mark::Number(number))) => usize::from(number) <= size,
            (_, Some(Mark::Letter(letter @ b'A'..=b'F'))) => usize::from(letter - b'A') < size,
            (_, mark) => mark.is_some_and(Mark::is_blank) || cell.len() == size,
        };
        let is_pencilled = is_pencilled_row(&cells.concat());
        match size {
            _ if self.options.layout == Some(Layout::Line) => true,
            5 | 7 => false,
            4 | 6 if !cells.iter().all(is_small) => false,
            // So many digits in the columns of their numbers would clash.
            _ if is_pencilled && (12..81).contains(&givens.clone().count()) => false,
            _ if self.is_alone => true,
            4 | 6 => repeats() && givens.count() > 3,
            _ if tokens(self.text).count() == cells.len() => repeats(),
            _ => !is_pencilled,
        }
    }
}

/// Whether each word could be the candidates of a cell. As parts of one puzzle, they would clash.
fn are_pencilled(words: &[&str]) -> bool {
    let is_list = |word: &&str| word.as_bytes().is_sorted_by(|a, b| b'0' < *a && a < b);
    let is_in_place = |word: &&str| is_marked(word) && positional(word, words.len()).is_some();
    words.iter().all(is_list) || words.iter().all(is_in_place)
}

/// What stands before the first long run of cells.
pub fn lead(text: &str) -> &str {
    runs(text).next().map_or("", |run| &text[..offset(text, run)])
}

/// Whether it has what no title may: a piece of a puzzle, a long code, or as many cells as half a puzzle.
pub fn has_remains(text: &str) -> bool {
    let is_code = |run: &str| run.len() > if run.contains('_') && is_marked(run) { 32 } else { 64 };
    let cells = text.matches(|next: char| next.is_ascii_digit() || next == '.').count();
    is_fragment(text) || runs(text).any(is_code) || cells >= 40
}

/// The long stretches of a line that may be all cells, less those that are only a rule.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |next: char| next.is_ascii_alphanumeric() || ".-*_?".contains(next);
    let is_rule = |run: &str| !run.contains(char::is_alphanumeric) && !run.contains(['.', '?']);
    text.split(move |next| !is_part(next)).filter(move |run| run.len() >= 15 && !is_rule(run))
}

/// The cells of a run, if it has as many as some puzzle: a character each, or a place for each candidate.
fn cells(run: &str) -> Option<Vec<&str>> {
    let size = (4..=9).find(|size: &usize| size.pow(3) == run.len());
    let has_marks = |cells: &Vec<&str>| run.len() != 64 || cells.iter().all(|cell| is_marked(cell));
    let pencilled = size.and_then(|size| positional(run, size)).filter(has_marks);
    pencilled.or_else(|| size_of_square(run.len()).map(|_| characters(run).collect()))
}

/// Whether a run that lacks the `wanted` length is no remark, but a piece of a puzzle or nearly a whole one.
fn is_damaged(run: &str, wanted: usize) -> bool {
    let is_near = run.len().abs_diff(wanted) <= wanted / 16 || wanted + run.len() == 80;
    // Rating programs print statistics such as `P9.16.467645.2.20` beside a puzzle.
    let is_statistic = wanted == 81 && run.starts_with(char::is_alphabetic);
    let has_pencilmarks_beside = run.len() * run.len().isqrt() == wanted;
    (is_near || is_fragment(run) && !is_statistic) && !has_pencilmarks_beside
}
