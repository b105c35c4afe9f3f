//! What a new puzzle of a kind may be made of. Its link says where clues go, and which there can be.

use crate::Direction;
use crate::puzzle::link::{Part, Token};
use crate::puzzle::{Cell, Clue, Extra, Puzzle};

/// Where a clue may stand. A room's is in its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Cell(Cell),
    Outside(Direction, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// There are no rooms.
    Open,
    Rooms,
    RoomPerRow,
    Rectangles,
}

#[derive(Clone, Debug)]
pub(super) struct Stock {
    /// One that comes twice is twice as likely.
    pub clues: Vec<Clue>,
    pub is_by_room: bool,
    pub is_outside: bool,
    pub layout: Layout,
    /// How many question marks to begin with. Each must get a number, or go.
    pub drafts: usize,
}

impl Stock {
    pub fn of(blank: &Puzzle) -> Self {
        let (mut numbers, mut has_unnumbered) = (0..=blank.height.max(blank.width) as i64, false);
        let mut stock = Self {
            clues: Vec::new(),
            is_by_room: false,
            is_outside: false,
            layout: Layout::Open,
            drafts: 0,
        };
        for part in blank.kind.link {
            match *part {
                Part::Cells(token) | Part::Rooms(token) | Part::Outside(token)
                    if stock.clues.is_empty() =>
                {
                    stock.clues = readable(token);
                    stock.is_by_room = matches!(part, Part::Rooms(_));
                    stock.is_outside = matches!(part, Part::Outside(_));
                }
                Part::Symbols(symbols) => {
                    stock.clues.extend(symbols.iter().map(|&symbol| Clue::from(symbol)))
                }
                Part::Borders => stock.layout = Layout::Rooms,
                _ => {}
            }
        }
        for extra in blank.kind.extras {
            match *extra {
                Extra::Numbers(least, most) => numbers = least..=most,
                Extra::Unnumbered => has_unnumbered = true,
                Extra::Regions(cells) => {
                    stock.drafts = (blank.height * blank.width).div_ceil(cells.max(1))
                }
                Extra::RoomPerRow => stock.layout = Layout::RoomPerRow,
                Extra::Rectangles => stock.layout = Layout::Rectangles,
                Extra::Check(_) | Extra::Shortcut(_) => {}
            }
        }
        let first = stock.places(blank)[0];
        stock.clues.retain(|clue| {
            let mut alone = blank.clone();
            first.set(&mut alone, Some(clue.clone()));
            clue != &Clue::default()
                && clue
                    .numbers
                    .iter()
                    .all(|own| own.is_some_and(|number| numbers.contains(&number)))
                && alone.checked().is_ok()
        });
        let unnumbered = if has_unnumbered { stock.clues.len().div_ceil(2) } else { 0 };
        stock.clues.extend(std::iter::repeat_n(Clue::of(None), unnumbered));
        stock
    }

    pub fn places(&self, puzzle: &Puzzle) -> Vec<Place> {
        let length = |side| {
            if matches!(side, Direction::Up | Direction::Down) {
                puzzle.width
            } else {
                puzzle.height
            }
        };
        if self.is_outside {
            Direction::ALL
                .into_iter()
                .flat_map(|side| (0..length(side)).map(move |at| Place::Outside(side, at)))
                .collect()
        } else if self.is_by_room {
            puzzle.rooms().iter().map(|room| Place::Cell(room[0])).collect()
        } else {
            puzzle.cells().map(Place::Cell).collect()
        }
    }

    pub fn is_draft(&self, clue: &Clue) -> bool {
        self.drafts > 0 && clue.number().is_none()
    }
}

/// The clues that are written with one character, or two.
fn readable(token: Token) -> Vec<Clue> {
    let (digits, mut clues) = (|| ('0'..='9').chain('a'..='z'), Vec::new());
    for (first, second) in digits()
        .filter(|&first| first < token.skip)
        .flat_map(|first| digits().map(move |second| (first, second)))
    {
        let read = (token.read)(&mut &*String::from_iter([first, second]));
        clues.extend(read.map(|own| own.0).filter(|clue| !clues.contains(clue)));
    }
    clues
}

impl Place {
    pub fn clue(self, puzzle: &Puzzle) -> Option<&Clue> {
        match self {
            Self::Cell(cell) => puzzle.clues.get(&cell),
            Self::Outside(side, at) => puzzle.outside.get(&(side, at)),
        }
    }

    /// Gives the clue that was there.
    pub fn set(self, puzzle: &mut Puzzle, clue: Option<Clue>) -> Option<Clue> {
        match (self, clue) {
            (Self::Cell(cell), Some(clue)) => puzzle.clues.insert(cell, clue),
            (Self::Cell(cell), None) => puzzle.clues.remove(&cell),
            (Self::Outside(side, at), Some(clue)) => puzzle.outside.insert((side, at), clue),
            (Self::Outside(side, at), None) => puzzle.outside.remove(&(side, at)),
        }
    }
}
