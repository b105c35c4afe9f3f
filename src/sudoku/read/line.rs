//! Puzzles that stand on one line: as one of its fields, or spread all over it.

use std::collections::HashSet;

use super::cells::{Cells, is_map};
use super::entry::{Entry, Outcome, counted};
use super::plain::plain;
use super::tidy::{has_spaces_for_blanks, offset, without_words};
use super::token::{
    DELIMITERS, Mark, characters, commonest, false_blank, is_digit_or_blank, is_word,
    size_of_square, tokens,
};
use super::{Layout, Options, ParseError};
use crate::sudoku::{Digits, Shape, Variant};

/// Digits and blanks of this length are too many for an ID or a rating.
const LONG_RUN: usize = 32;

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

    /// Whether it has a run of cells too long to be part of a title.
    pub fn has_long_run(&self) -> bool {
        runs(self.text).any(|run| length(run) > 64 || (length(run) >= 20 && is_cells(run)))
    }

    /// Whether it has as many words of one length as that length, most with digits, as rows would be.
    pub fn has_rows_as_words(&self) -> bool {
        let size = commonest(tokens(self.text).map(str::len)).unwrap_or(0);
        let rows = || tokens(self.text).filter(|word| word.len() == size);
        size >= 4
            && rows().count() == size
            && 2 * rows().filter(|row| is_marked(row)).count() > size
    }

    /// Puzzles that are a field each. Beside one may stand its solution, its regions, and remarks.
    fn fields(&self) -> Option<Vec<Outcome>> {
        let runs: Vec<&str> = runs(self.text).collect();
        let map_lengths: HashSet<usize> =
            runs.iter().filter(|run| is_regions(run)).map(|run| length(run)).collect();
        let has_map = |run| map_lengths.contains(&length(run));
        let is_puzzle = |run: &&'a str| {
            plain(run).is_some()
                || self
                    .cells_of(run)
                    .is_some_and(|cells| self.is_whole(&cells.texts) || has_map(run))
        };
        let lengths = runs.iter().copied().filter(is_puzzle).map(length);
        let wanted = lengths.max_by_key(|&length| (matches!(length, 81 | 729), length))?;
        let mut found = Vec::<Outcome>::new();
        for &run in &runs {
            if length(run) != wanted {
                found.extend(
                    is_damaged_puzzle(run, wanted).then(|| Err(self.miscount(length(run)))),
                );
                continue;
            }
            let last = match found.pop() {
                Some(Ok(entry)) if is_regions(run) => {
                    entry.with_variants([Variant::jigsaw(characters(run))], self.number)
                }
                earlier => {
                    found.extend(earlier);
                    self.field(run)?
                }
            };
            found.push(last);
        }
        // Beside a puzzle, a full grid is its solution.
        let is_full = |found: &Outcome| found.as_ref().is_ok_and(Entry::is_full);
        let has_only_solutions =
            found.iter().any(is_full) && found.iter().flatten().all(Entry::is_full);
        // A damaged puzzle beside its solution is no remark, nor is a damaged map beside its puzzle.
        let leeway = if has_only_solutions { wanted * 2 / 3 } else { wanted / 16 };
        let is_damaged = |run: &&str| {
            (1..=leeway).contains(&length(run).abs_diff(wanted))
                && length(run) >= 14
                && is_cells(run)
                && (has_only_solutions || !is_damaged_puzzle(run, wanted))
        };
        if let Some(run) = runs.iter().copied().find(is_damaged) {
            return Some(vec![Err(self.miscount(length(run)))]);
        }
        if !found.iter().all(is_full) {
            found.retain(|found| !is_full(found));
        }
        found.dedup_by(|a, b| {
            is_full(a) && a.as_ref().ok().map(Entry::sudoku) == b.as_ref().ok().map(Entry::sudoku)
        });
        Some(found)
    }

    fn field(&self, run: &'a str) -> Option<Outcome> {
        let outcome = match plain(run).filter(|_| self.options.allows_plain()) {
            Some(sudoku) => Ok(Entry::on_line(self.number, sudoku)),
            None => self.cells_of(run)?.read(self.options),
        };
        if !self.text.starts_with(':') {
            return Some(outcome);
        }
        // HoDoKu's library: the next field lists deleted candidates as digit, row and column.
        let deleted = self.text[offset(self.text, run)..].split(':').nth(1);
        Some(outcome.map(|entry| without_candidates(entry, deleted.unwrap_or_default())))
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

fn is_cells(run: &str) -> bool {
    run.chars().filter(|&next| !is_digit_or_blank(next) && next != '+').count() <= 2
}

/// Whether a run that lacks the `wanted` length is meant as a puzzle. A map or a solution has fewer
/// blanks.
fn is_damaged_puzzle(run: &str, wanted: usize) -> bool {
    let blanks = characters(run).filter(|cell| Mark::of(cell).is_some_and(Mark::is_blank)).count();
    let has_pencilmarks_beside =
        size_of_square(length(run)).is_some_and(|size| size.pow(3) == wanted);
    length(run) >= LONG_RUN.min(wanted - wanted / 16)
        && 3 * blanks > length(run)
        && is_cells(run)
        && is_marked(run)
        && !has_pencilmarks_beside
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

fn without_candidates(entry: Entry, deleted: &str) -> Entry {
    let mut marks = [Digits::up_to(9); 81];
    for word in deleted.split(' ') {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = word.as_bytes() else {
            return entry;
        };
        let cell = &mut marks[usize::from(row - b'1') * 9 + usize::from(col - b'1')];
        *cell = *cell - Digits::from_iter([digit - b'0']);
    }
    match entry.sudoku.clone().with_pencilmarks(marks) {
        Ok(sudoku) => Entry { sudoku, ..entry },
        Err(_) => entry,
    }
}
