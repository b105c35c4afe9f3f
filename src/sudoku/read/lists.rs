//! Undoes the brackets of a programming language, so that each innermost list is a line.

use super::token::{Mark, is_size, is_word, size_of_square, tokens};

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
}

#[derive(Default)]
pub struct Lists {
    /// The lines so far of a list that has only cells and is not closed.
    open: Option<Vec<Piece>>,
    open_bytes: usize,
}

impl Lists {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Takes a line, and gives the pieces that it completes.
    pub fn push(&mut self, line: usize, text: &str) -> Vec<Piece> {
        if !self.is_open() && is_decorated(text) {
            let text = text.replace("[ ]", " . ").replace("( )", " . ").replace(BRACKETS, " ");
            return vec![Piece { line, text, is_part: false }];
        }
        let (mut pieces, is_part) = (Vec::new(), text.contains(BRACKETS));
        let ends = text.matches(BRACKETS).chain([""]);
        for (text, end) in text.split(BRACKETS).zip(ends) {
            let piece = Piece { line, text: text.into(), is_part };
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
                        pieces.extend(joined(self.abandon()));
                    }
                }
                open => {
                    let closes_outer_list = open.is_none() && end.starts_with(CLOSERS);
                    pieces.append(&mut self.abandon());
                    pieces.push(piece);
                    if closes_outer_list {
                        pieces.push(Piece { line, text: String::new(), is_part: false });
                    }
                }
            }
            if end.starts_with(OPENERS) {
                self.open = Some(Vec::new());
            }
        }
        pieces
    }

    /// The lines of the open list, as they were.
    pub fn abandon(&mut self) -> Vec<Piece> {
        self.open_bytes = 0;
        self.open.take().unwrap_or_default()
    }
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
            vec![Piece { line: first.line, text, is_part: true }]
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
