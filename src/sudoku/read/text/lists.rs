//! Undoes the brackets of a programming language, so that each innermost list is a line.

use crate::sudoku::read::token::{Mark, is_size, is_word, size_of_square, tokens};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];
/// More than the largest grid takes with a cell a line.
const MAX_OPEN_BYTES: usize = 256 << 10;

/// A line, a part of one, or a list that ran over several. An empty one is a gap.
pub struct Piece {
    pub line: usize,
    pub text: String,
    /// Whether it shared its line with brackets. Most such pieces are mere syntax.
    pub is_part: bool,
    /// Whether it is the end of a list of cells that was never closed.
    pub is_cut_off: bool,
}

impl Piece {
    fn new(line: usize, text: impl Into<String>, is_part: bool) -> Self {
        Self { line, text: text.into(), is_part, is_cut_off: false }
    }
}

#[derive(Default)]
pub struct Lists {
    /// The lines so far of a list that has only cells and is not closed.
    open: Option<Vec<Piece>>,
    open_bytes: usize,
    /// Whether the open list is a call's arguments, which may be numbers and then anything.
    is_call: bool,
}

impl Lists {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Takes a line, and gives the pieces that it completes.
    pub fn push(&mut self, line: usize, text: &str) -> Vec<Piece> {
        if !self.is_open() && is_decorated(text) {
            let text = text.replace("[ ]", " . ").replace("( )", " . ").replace(BRACKETS, " ");
            return vec![Piece::new(line, text, false)];
        }
        let (mut pieces, brackets) = (Vec::new(), text.matches(BRACKETS).count());
        let ends = text.matches(BRACKETS).chain([""]);
        for (text, end) in text.split(BRACKETS).zip(ends) {
            // Rows in strings that run on over several lines share the first and the last with a bracket.
            let is_part = brackets > 1 || (brackets == 1 && !is_string_of_digits(text));
            let piece = Piece::new(line, text, is_part);
            let is_cells = || tokens(text).all(|token| Mark::of(token).is_some());
            match &mut self.open {
                Some(open)
                    if !end.starts_with(OPENERS)
                        && self.open_bytes < MAX_OPEN_BYTES
                        && is_cells() =>
                {
                    self.open_bytes += text.len() + size_of::<Piece>();
                    open.push(piece);
                    if end.starts_with(CLOSERS) {
                        pieces.extend(joined(self.take_open()));
                    }
                }
                open => {
                    let closes_outer_list = open.is_none() && end.starts_with(CLOSERS);
                    pieces.extend(if end.starts_with(CLOSERS) {
                        self.take_open()
                    } else {
                        self.abandon()
                    });
                    pieces.push(piece);
                    if closes_outer_list {
                        pieces.push(Piece::new(line, "", false));
                    }
                }
            }
            if end.starts_with(OPENERS) {
                self.open = Some(Vec::new());
                self.is_call = end == "(" && text.ends_with(char::is_alphanumeric);
            }
        }
        pieces
    }

    /// The lines of the open list, which will not be closed.
    pub fn abandon(&mut self) -> Vec<Piece> {
        let mut pieces = self.take_open();
        if let Some(last) = pieces.iter_mut().rfind(|piece| tokens(&piece.text).next().is_some()) {
            last.is_cut_off = !self.is_call;
        }
        pieces
    }

    fn take_open(&mut self) -> Vec<Piece> {
        self.open_bytes = 0;
        self.open.take().unwrap_or_default()
    }
}

fn is_string_of_digits(text: &str) -> bool {
    text.trim().len() >= 4 && text.trim().bytes().all(|byte| byte.is_ascii_digit())
}

/// One piece for a row or a puzzle that was wrapped. Lines that are rows stay so.
fn joined(pieces: Vec<Piece>) -> Vec<Piece> {
    let filled = || pieces.iter().filter(|piece| tokens(&piece.text).next().is_some());
    let (lines, cells) = (filled().count(), filled().flat_map(|piece| tokens(&piece.text)).count());
    let is_wrapped =
        lines > 1 && size_of_square(cells).map_or(is_size(cells), |size| size != lines);
    match filled().next() {
        Some(first) if is_wrapped => {
            let text = filled().map(|piece| piece.text.trim()).collect::<Vec<_>>().join(" ");
            vec![Piece::new(first.line, text, true)]
        }
        _ => pieces,
    }
}

/// Whether the brackets of a row only set off its label, its cells or its boxes: `[1,] 5 3`, `[5][ ]`.
fn is_decorated(text: &str) -> bool {
    let mut groups = text.split(OPENERS).skip(1).peekable();
    let is_small = |group: &str| {
        group.split_once(CLOSERS).is_some_and(|(inside, _)| {
            tokens(inside).count() <= if inside.contains(',') { 1 } else { 3 }
        })
    };
    let bare = || text.replace(BRACKETS, " ");
    groups.peek().is_some()
        && groups.all(is_small)
        && text.matches(OPENERS).count() == text.matches(CLOSERS).count()
        && tokens(&bare()).count() + text.matches("[ ]").count() >= 3
        && !tokens(&bare()).any(is_word)
}
