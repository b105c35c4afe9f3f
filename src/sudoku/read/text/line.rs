//! Puzzles that stand on one line: as one of its fields, or spread all over it.

use std::collections::HashSet;

use super::dress::{has_spaces_for_blanks, without_words};
use crate::sudoku::read::Options;
use crate::sudoku::read::cells::{Cells, is_map};
use crate::sudoku::read::entry::{Entry, Outcome, counted};
use crate::sudoku::read::notation::solo;
use crate::sudoku::read::plain::plain;
use crate::sudoku::read::token::{
    DELIMITERS, Mark, characters, commonest, false_blank, is_digit_or_blank, is_fragment, is_word,
    offset, size_of_square, tokens,
};
use crate::sudoku::{Layout, ParseError, Shape, Variant};

/// What stands before the first long run of cells.
pub fn lead(text: &str) -> &str {
    runs(text).find(|run| run.len() >= 16).map_or("", |run| &text[..offset(text, run)])
}

/// The cells of a text in which each takes `size` characters, the d-th being d or a blank.
pub fn positional(text: &str, size: usize) -> Option<Vec<&str>> {
    let fits = |(place, byte)| {
        matches!(byte, b'.' | b'0') || usize::from(byte) == usize::from(b'1') + place % size
    };
    (size <= 9 && text.len().is_multiple_of(size) && text.bytes().enumerate().all(fits))
        .then(|| (0..text.len()).step_by(size).map(|start| &text[start..start + size]).collect())
}

/// One line, read for the puzzles on it.
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub options: &'a Options,
    /// Whether it may be a row of a larger grid instead: 16 cells are a 4×4 puzzle, or a row.
    pub may_be_row: bool,
    /// Whether it is a list in brackets, whose items stand or fall one by one.
    pub is_list: bool,
}

impl<'a> Line<'a> {
    pub fn puzzles(&self) -> Option<Vec<Outcome>> {
        self.fields().or_else(|| Some(vec![self.spread()?.read(self.options)]))
    }

    /// Why the line is not a puzzle, though it is made of cells.
    pub fn error(&self) -> ParseError {
        if let Some(blank) = false_blank(self.text) {
            let cause = format!("{blank:?} is not a cell; a blank is 0 or .");
            return Layout::Line.error(self.number, cause);
        }
        let marks = tokens(self.text).take_while(|token| Mark::of(token).is_some()).count();
        let longest = runs(self.text).map(length).max().unwrap_or(0);
        let count = match tokens(self.text).count() {
            all if all == marks => all,
            _ if longest >= 20 => longest,
            _ => characters(self.text).count(),
        };
        self.miscount(count)
    }

    fn miscount(&self, count: usize) -> ParseError {
        let is_cell = |next: char| next.is_ascii_alphanumeric() || is_digit_or_blank(next);
        let mut cells = characters(self.text).filter_map(|text| text.chars().next());
        // The size whose square is nearest.
        let size = if count < 120 { 9 } else { (count + count.isqrt()).isqrt() };
        let cause = match cells.find(|&next| !is_cell(next)) {
            Some(odd) if tokens(self.text).count() == 1 => format!("{odd:?} is not a cell"),
            _ if count < 4 => "the line has too few cells for a puzzle or a row".into(),
            _ if count == 81 => "the line has 81 characters, but not all are cells".into(),
            _ if count > 81 && count.is_multiple_of(81) => format!(
                "the line has {count} cells; if they are {} puzzles of 9×9, give each its own line",
                count / 81
            ),
            _ if size > 49 => format!("the line has {count} cells, but the largest grid is 49×49"),
            _ => format!(
                "the line has {}, but a {size}×{size} puzzle has {} and its row has {size}",
                counted(count, "cell"),
                size * size
            ),
        };
        Layout::Line.error(self.number, cause)
    }

    /// Whether it could be a puzzle, but as well one row of a grid that is too large.
    pub fn may_be_huge_row(&self) -> bool {
        let cells: Vec<&str> = match tokens(self.text).count() {
            1 if self.text.trim().len() != 81 => characters(self.text).collect(),
            _ => tokens(self.text).collect(),
        };
        let is_given = |cell: &&&str| !Mark::of(cell).is_some_and(Mark::is_blank);
        let mut seen = HashSet::new();
        cells.len() > *Shape::SIZES.end()
            && size_of_square(cells.len()).is_some()
            && cells
                .iter()
                .filter(is_given)
                .all(|cell| cell.parse::<u16>().is_ok() && seen.insert(cell))
    }

    /// Whether it has what no title may: a piece of a puzzle, or as many words of one length as that length,
    /// most with digits, as rows would be.
    pub fn has_remains(&self) -> bool {
        let size = commonest(tokens(self.text).map(str::len)).unwrap_or(0);
        let rows = || tokens(self.text).filter(|word| word.len() == size);
        let cells = tokens(self.text)
            .filter(|word| Mark::of(word).is_some_and(|mark| !matches!(mark, Mark::Letter(_))));
        is_fragment(self.text)
            || cells.count() >= 40
            || runs(self.text).any(|run| length(run) > 64)
            || self.text.split_whitespace().any(solo::resembles_id)
            || size >= 4
                && rows().count() == size
                && 2 * rows().filter(|row| is_marked(row)).count() > size
    }

    /// Puzzles that are a field each. Beside one may stand its solution, its regions, and remarks.
    fn fields(&self) -> Option<Vec<Outcome>> {
        let runs: Vec<&str> = runs(self.text).collect();
        let map_lengths: HashSet<usize> =
            runs.iter().filter(|run| is_regions(run)).map(|run| length(run)).collect();
        let is_puzzle = |run: &&'a str| {
            let is_whole =
                |cells: Cells| self.is_whole(&cells.texts) || map_lengths.contains(&length(run));
            plain(run).is_some() || self.cells_of(run).is_some_and(is_whole)
        };
        let lengths = runs.iter().copied().filter(is_puzzle).map(length);
        let wanted = lengths.max_by_key(|&length| (matches!(length, 81 | 729), length))?;
        let mut found = Vec::<Outcome>::new();
        for run in runs {
            if length(run) == wanted {
                let jigsaw =
                    found.pop_if(|earlier| earlier.is_ok() && is_regions(run)).and_then(Result::ok);
                found.push(match jigsaw {
                    Some(entry) => {
                        entry.with_variants([Variant::jigsaw(characters(run))], self.number)
                    }
                    None => self.cells_of(run)?.read(self.options),
                });
            } else if is_damaged(run, wanted) && self.is_list {
                found.push(Err(self.miscount(length(run))));
            } else if is_damaged(run, wanted) {
                // It may be the puzzle, its regions, or one half of either.
                return Some(vec![Err(self.miscount(length(run)))]);
            }
        }
        // Beside a puzzle, a full grid is its solution.
        let is_full = |found: &Outcome| found.as_ref().is_ok_and(Entry::is_full);
        if !found.iter().all(is_full) {
            found.retain(|found| !is_full(found));
        }
        found.dedup_by(|a, b| {
            is_full(a) && a.as_ref().ok().map(Entry::sudoku) == b.as_ref().ok().map(Entry::sudoku)
        });
        Some(found)
    }

    fn cells_of(&self, run: &'a str) -> Option<Cells<'a>> {
        let cube = (4..=9).find(|size: &usize| size.pow(3) == run.len());
        let has_marks =
            |cells: &Vec<&str>| run.len() != 64 || cells.iter().all(|cell| is_marked(cell));
        let texts = cube.and_then(|size| positional(run, size)).filter(has_marks);
        let texts =
            texts.or_else(|| size_of_square(length(run)).map(|_| characters(run).collect()))?;
        Some(Cells::on_line(self.number, texts, true))
    }

    /// A puzzle whose cells are parted by spaces or punctuation, or are spaces.
    fn spread(&self) -> Option<Cells<'a>> {
        let text = without_words(self.text);
        let words: Vec<&str> = tokens(text).collect();
        let is_rising =
            |word: &&str| word.bytes().filter(|&byte| byte != b'.').is_sorted_by(|a, b| a < b);
        let is_pencilled_row = |size| words.len() == size && words.iter().all(is_rising);
        if text.len() == 81
            && has_spaces_for_blanks(text)
            && text.contains("  ")
            && !is_pencilled_row(9)
        {
            let texts = text.matches(|_| true).map(str::trim).collect();
            return Some(Cells::on_line(self.number, texts, true));
        }
        let is_puzzle = |texts: &Vec<&str>| {
            size_of_square(texts.len()).is_some_and(|size| has_even_rows(text, size))
                && self.is_whole(texts)
        };
        let fields =
            DELIMITERS.iter().map(|&delimiter| text.split(delimiter).map(str::trim).collect());
        let marks =
            fields.filter(|texts: &Vec<&str>| texts.iter().all(|text| Mark::of(text).is_some()));
        let parted = Some(words.clone()).filter(|words| !words.iter().any(|word| is_word(word)));
        if let Some(texts) = parted.into_iter().chain(marks).find(is_puzzle) {
            return Some(Cells::on_line(self.number, texts, false));
        }
        let texts: Vec<&str> = characters(text).collect();
        let is_grouped = words.len() > 1
            && words.iter().all(|word| word.len() == words[0].len() && word.len() > 2)
            && (texts.len() > 81
                || text.matches(['.', '0']).count() > 3
                || !words.iter().any(|word| is_word(word)))
            && (!is_pencilled_row(words[0].len()) || !words.iter().all(|word| is_marked(word)));
        (is_grouped && is_puzzle(&texts)).then(|| Cells::on_line(self.number, texts, true))
    }

    /// Whether these cells, whose number is a square, are a whole puzzle and not a row or a word.
    fn is_whole(&self, cells: &[&str]) -> bool {
        let size = cells.len().isqrt();
        if cells.len() > *Shape::SIZES.end() {
            let is_pencilled_row = || {
                positional(&cells.concat(), size)
                    .is_some_and(|row| row.len() == size && row.iter().all(|cell| is_marked(cell)))
            };
            return !(self.may_be_row && size == 9 && is_pencilled_row());
        }
        let is_small = |mark: Mark| match (&self.options.symbols, mark) {
            (Some(symbols), _) => symbols.digit(mark, size).is_some(),
            (None, Mark::Number(number)) => usize::from(number) <= size,
            (None, Mark::Letter(letter @ b'A'..=b'F')) => {
                usize::from(letter - b'A') < size && !cells.iter().any(|cell| is_marked(cell))
            }
            (None, _) => mark.is_blank(),
        };
        let marks = cells.iter().map(|cell| Mark::of(cell).filter(|&mark| is_small(mark)));
        let Some(mut marks) = marks.collect::<Option<Vec<_>>>() else {
            return self.options.layout == Some(Layout::Line)
                && cells.iter().all(|cell| Mark::of(cell).is_some());
        };
        marks.retain(|mark| !mark.is_blank());
        let repeats = (1..marks.len()).any(|index| marks[..index].contains(&marks[index]));
        let has_boxes = matches!(size, 4 | 6);
        has_boxes && (!self.may_be_row || (repeats && marks.len() >= 4))
    }
}

/// The stretches of a line that may be all cells, less those that are only a rule.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let is_part =
        |next: char| next.is_ascii_alphanumeric() || next == '+' || is_digit_or_blank(next);
    let is_rule =
        |run: &str| !run.contains(char::is_alphanumeric) && run.contains(['-', '*', '_', '+']);
    text.split(move |next| !is_part(next)).filter(move |run| !run.is_empty() && !is_rule(run))
}

fn length(run: &str) -> usize {
    run.bytes().filter(|&byte| byte != b'+').count()
}

/// Whether a run that lacks the `wanted` length is no remark, but a piece of a puzzle or nearly a whole one.
fn is_damaged(run: &str, wanted: usize) -> bool {
    let is_near = length(run).abs_diff(wanted) <= wanted / 16 && (wanted > 36 || !is_word(run));
    let has_pencilmarks_beside =
        size_of_square(length(run)).is_some_and(|size| size.pow(3) == wanted);
    let is_other_half = wanted < 81 && wanted + length(run) == 80;
    // Rating programs print statistics such as `P9.16.467645.2.20` beside a puzzle.
    let is_statistic = wanted == 81 && run.starts_with(char::is_alphabetic);
    (is_near || is_other_half || is_fragment(run) && !is_statistic) && !has_pencilmarks_beside
}

fn is_marked(cell: &str) -> bool {
    cell.contains(|next| matches!(next, '1'..='9'))
}

fn is_regions(run: &str) -> bool {
    // A solution, the usual neighbour of a puzzle, is ruled out cheaply.
    run.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count() >= run.len() / 9
        && size_of_square(length(run)).is_some()
        && is_map(&characters(run).collect::<Vec<_>>())
}

/// Whether the rows are equally long, if the line marks where they end.
fn has_even_rows(text: &str, size: usize) -> bool {
    [';', '/', '|'].into_iter().all(|end| {
        let rows = text.split(end).map(|row| tokens(row).count()).filter(|&count| count > 0);
        let rows: Vec<usize> = rows.collect();
        rows.len() != size || rows.iter().all(|&count| count == rows[0])
    })
}
