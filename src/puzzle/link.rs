//! The links of puzz.link and pzv.jp. Each [`Part`] of one both reads and writes.

use super::{Clue, Extra, Kind, Puzzle, PuzzleError, Symbol};
use crate::Direction;

type Checked<T = ()> = Result<T, PuzzleError>;

/// What comes next in a link.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Part {
    /// Perhaps a clue for each cell.
    Cells(Token),
    /// Perhaps a clue for each room. It comes after the borders.
    Rooms(Token),
    /// Perhaps a clue above each column, below each, left of each row, and right of each.
    Outside(Token),
    /// For each cell, one of these one or two symbols, or none.
    Symbols(&'static [Symbol]),
    /// The thick lines between cells.
    Borders,
    /// A number for the whole puzzle, and a slash.
    Count,
    /// A part at the end, which a link has only if the puzzle needs it.
    Optional(&'static Part),
    /// The letters that may come before the board's size, and change only how it looks.
    Styles(&'static str),
    /// The name that is written in links, where other programs do not know the kind's first.
    LinkedAs(&'static str),
    /// The name that links and files give a kind whose further rule puzz.link lacks.
    WrittenAs(&'static str),
    /// A kind's own way: it reads from the start of the text and moves past that, or it writes.
    Own(fn(&mut &str, &mut Puzzle) -> Checked, fn(&Puzzle) -> Checked<String>),
}

/// How one clue is written in a list, where a letter stands for a run of places without any.
#[derive(Clone, Copy)]
pub struct Token {
    /// The digit or letter for a run of one. Those after it, up to `z`, are for longer runs.
    pub skip: char,
    /// Takes a clue from the start of the text, and tells how many empty places it implies after it.
    pub read: fn(&mut &str) -> Option<(Clue, usize)>,
    /// `None` if it cannot be written.
    pub write: fn(&Clue) -> Option<String>,
}

/// A number up to 8,191, or a question mark.
pub const NUMBER: Token = Token {
    skip: 'g',
    read: |text| {
        let number = match take(text, 1)? {
            "." => None,
            "-" => Some(digits(text, 2, 16)?),
            "+" => Some(digits(text, 3, 16)?),
            "=" => Some(digits(text, 3, 16)? + 4096),
            mut digit => Some(digits(&mut digit, 1, 16)?),
        };
        Some((Clue::of(number), 0))
    },
    write: |clue| match clue.number() {
        None => Some(".".to_owned()),
        Some(number @ 0..16) => Some(format!("{number:x}")),
        Some(number @ 16..256) => Some(format!("-{number:x}")),
        Some(number @ 256..4096) => Some(format!("+{number:x}")),
        Some(number @ 4096..8192) => Some(format!("={:03x}", number - 4096)),
        Some(_) => None,
    },
};

/// A number from 0 to 4, or a question mark.
pub const SMALL_NUMBER: Token = Token {
    skip: 'g',
    read: |text| match take(text, 1)? {
        "." => Some((Clue::of(None), 0)),
        mut digit => {
            digits(&mut digit, 1, 15).map(|digit| (Clue::of(digit % 5), digit as usize / 5))
        }
    },
    write: |clue| match clue.number() {
        None => Some(".".to_owned()),
        Some(number) => (0..=4).contains(&number).then(|| number.to_string()),
    },
};

/// A number or a question mark, perhaps with an arrow; or a plain block.
pub const ARROW_NUMBER: Token = Token {
    skip: 'a',
    read: |text| {
        let (way, length) = match take(text, 1)? {
            "+" => return Some((Clue::default(), 0)),
            "-" => (digits(text, 1, 5)?, 3),
            mut digit => {
                digits(&mut digit, 1, 10).map(|digit| (digit % 5, 1 + digit as usize / 5))?
            }
        };
        let is_unknown = length == 1 && text.starts_with('.');
        let number =
            if is_unknown { take(text, 1).and(None) } else { Some(digits(text, length, 16)?) };
        Some((Clue { arrow: arrow_of(way), ..Clue::of(number) }, 0))
    },
    write: |clue| match (number_of(clue.arrow), clue.numbers.first()) {
        (_, None) => Some("+".to_owned()),
        (way, Some(None)) => Some(format!("{way}.")),
        (way, Some(Some(number @ 0..16))) => Some(format!("{way}{number:x}")),
        (way, Some(Some(number @ 16..256))) => Some(format!("{}{number:x}", way + 5)),
        (way, Some(Some(number))) => {
            (256..4096).contains(number).then(|| format!("-{way}{number:x}"))
        }
    },
};

/// The arrow that links and files give this number: from 1 on, up, down, left and right.
pub fn arrow_of(number: i64) -> Option<Direction> {
    Direction::ALL.get(usize::try_from(number.checked_sub(1)?).ok()?).copied()
}

/// The reverse of [`arrow_of`].
pub fn number_of(arrow: Option<Direction>) -> i64 {
    arrow.map_or(0, |way| way as i64 + 1)
}

/// Takes this many characters from the start of `text`.
pub fn take<'a>(text: &mut &'a str, length: usize) -> Option<&'a str> {
    let start;
    (start, *text) = text.split_at_checked(length)?;
    Some(start)
}

/// Takes a number of this many digits from the start of `text`. Its letters are small ones.
pub fn digits(text: &mut &str, length: usize, radix: u32) -> Option<i64> {
    take(text, length)?.chars().try_fold(0, |number, digit| {
        let value = digit.to_digit(radix).filter(|_| !digit.is_ascii_uppercase())?;
        Some(number * i64::from(radix) + i64::from(value))
    })
}

/// The digits of `number`, which is not negative, in base 36.
pub fn base_36(number: i64) -> String {
    let higher = if number < 36 { String::new() } else { base_36(number / 36) };
    higher.chars().chain(char::from_digit((number % 36) as u32, 36)).collect()
}

/// The error for a link that cannot be read from `rest` on.
pub fn damaged(rest: &str) -> PuzzleError {
    PuzzleError::new(match rest {
        "" => "the link is damaged: it ends too soon".to_owned(),
        _ => format!("the link is damaged: it cannot be read from {:?} on", format!("{rest:.12}")),
    })
}

impl Token {
    /// Takes a list of `count` places from the start of `text`, and gives those that have clues.
    ///
    /// # Errors
    /// If it is damaged, or is a list of more or fewer.
    pub fn read_list(self, text: &mut &str, count: usize) -> Checked<Vec<(usize, Clue)>> {
        let (mut place, mut clues) = (0, Vec::new());
        while place < count {
            let (start, first_skip) = (*text, self.skip.to_digit(36).map(i64::from));
            let run = digits(text, 1, 36)
                .zip(first_skip)
                .and_then(|(own, first)| usize::try_from(own - first).ok());
            if let Some(run) = run {
                place = Some(place + run + 1)
                    .filter(|&end| end <= count)
                    .ok_or_else(|| damaged(start))?;
                continue;
            }
            *text = start;
            let (clue, empty) = (self.read)(text).ok_or_else(|| damaged(start))?;
            clues.push((place, clue));
            place += 1 + empty;
        }
        Ok(clues)
    }

    /// The reverse of [`read_list`](Self::read_list).
    ///
    /// # Errors
    /// If a clue cannot be written.
    pub fn write_list<'a>(self, places: impl Iterator<Item = Option<&'a Clue>>) -> Checked<String> {
        let (mut text, first) = (String::new(), self.skip.to_digit(36).unwrap_or(35) as usize);
        for run in Vec::from_iter(places).chunk_by(|a, b| a.is_none() && b.is_none()) {
            let Some(clue) = run[0] else {
                let letter = |part: &[_]| char::from_digit((first + part.len() - 1) as u32, 36);
                text.extend(run.chunks(36 - first).filter_map(letter));
                continue;
            };
            let refusal =
                || PuzzleError::new(format!("a link cannot hold the clue {}", clue.text()));
            text += &(self.write)(clue).ok_or_else(refusal)?;
        }
        Ok(text)
    }
}

/// Small digits, several to a character.
#[derive(Clone, Copy)]
struct Packing {
    base: i64,
    length: u32,
}

impl Packing {
    /// For digits from 0 to `most`, which is 1 or 2.
    fn up_to(most: usize) -> Self {
        if most == 1 { Self { base: 2, length: 5 } } else { Self { base: 3, length: 3 } }
    }

    fn read(self, text: &mut &str, count: usize) -> Checked<Vec<i64>> {
        let (Self { base, length }, mut all) = (self, Vec::new());
        while all.len() < count {
            let start = *text;
            let packed = digits(text, 1, base.pow(length) as u32).ok_or_else(|| damaged(start))?;
            all.extend((0..length).rev().map(|place| packed / base.pow(place) % base));
        }
        Ok(all)
    }

    fn write(self, all: impl Iterator<Item = i64>) -> String {
        let packed = |some: &[i64]| {
            let places = some.iter().zip((0..self.length).rev());
            char::from_digit(
                places.map(|(digit, place)| digit * self.base.pow(place)).sum::<i64>() as u32,
                36,
            )
        };
        Vec::from_iter(all).chunks(self.length as usize).filter_map(packed).collect()
    }
}

/// The places round the board, in a link's order.
fn sides(puzzle: &Puzzle) -> Vec<(Direction, usize)> {
    let lengths = [puzzle.width, puzzle.width, puzzle.height, puzzle.height];
    let sides = Direction::ALL.into_iter().zip(lengths);
    sides.flat_map(|(side, length)| (0..length).map(move |at| (side, at))).collect()
}

impl Part {
    /// The cells that its clues go in.
    fn cells(self, puzzle: &Puzzle) -> Vec<(usize, usize)> {
        match self {
            Self::Rooms(_) => puzzle.rooms().iter().map(|room| room[0]).collect(),
            _ => puzzle.cells().collect(),
        }
    }

    fn read(self, text: &mut &str, puzzle: &mut Puzzle) -> Checked {
        match self {
            Self::Cells(token) | Self::Rooms(token) => {
                let cells = self.cells(puzzle);
                for (place, clue) in token.read_list(text, cells.len())? {
                    let own = puzzle.clues.entry(cells[place]).or_default();
                    *own = Clue { symbol: clue.symbol.or(own.symbol), ..clue };
                }
            }
            Self::Outside(token) => {
                let sides = sides(puzzle);
                let clues = token.read_list(text, sides.len())?.into_iter();
                puzzle.outside.extend(clues.map(|(place, clue)| (sides[place], clue)));
            }
            Self::Symbols(symbols) => {
                let digits =
                    Packing::up_to(symbols.len()).read(text, puzzle.height * puzzle.width)?;
                for (cell, digit) in puzzle.cells().zip(digits).filter(|own| own.1 > 0) {
                    puzzle.clues.entry(cell).or_default().symbol =
                        symbols.get(digit as usize - 1).copied();
                }
            }
            Self::Borders => {
                for pairs in puzzle.neighbours() {
                    let digits = Packing::up_to(1).read(text, pairs.len())?;
                    puzzle.borders.extend(
                        pairs.into_iter().zip(digits).filter(|own| own.1 > 0).map(|own| own.0),
                    );
                }
            }
            Self::Count => {
                let (count, rest) = text.split_once('/').unwrap_or((text, ""));
                (puzzle.count, *text) =
                    (Some(count.parse::<u16>().map_err(|_| damaged(text))?.into()), rest);
            }
            Self::Optional(part) if !text.is_empty() => part.read(text, puzzle)?,
            Self::Optional(_) | Self::Styles(_) | Self::LinkedAs(_) | Self::WrittenAs(_) => {}
            Self::Own(read, _) => read(text, puzzle)?,
        }
        Ok(())
    }

    fn write(self, puzzle: &Puzzle) -> Checked<String> {
        match self {
            Self::Cells(token) | Self::Rooms(token) => {
                let has_symbols =
                    puzzle.kind.link.iter().any(|part| matches!(part, Self::Symbols(_)));
                let clue = |cell| {
                    puzzle.clues.get(&cell).filter(|own| !(has_symbols && own.numbers.is_empty()))
                };
                token.write_list(self.cells(puzzle).into_iter().map(clue))
            }
            Self::Outside(token) => {
                token.write_list(sides(puzzle).iter().map(|side| puzzle.outside.get(side)))
            }
            Self::Symbols(symbols) => {
                let place = |cell| {
                    symbols.iter().position(|&own| {
                        puzzle.clues.get(&cell).is_some_and(|clue| clue.symbol == Some(own))
                    })
                };
                let digits =
                    puzzle.cells().map(|cell| place(cell).map_or(0, |place| place as i64 + 1));
                Ok(Packing::up_to(symbols.len()).write(digits))
            }
            Self::Borders => {
                let is_border = |pair| puzzle.borders.contains(&pair).into();
                Ok(puzzle
                    .neighbours()
                    .map(|pairs| Packing::up_to(1).write(pairs.into_iter().map(is_border)))
                    .concat())
            }
            Self::Count => Ok(format!("{}/", puzzle.count.unwrap_or(1))),
            Self::Optional(part) => {
                let blank = part.write(&Puzzle::new(puzzle.kind, puzzle.height, puzzle.width)?)?;
                Ok(Some(part.write(puzzle)?).filter(|text| *text != blank).unwrap_or_default())
            }
            Self::Styles(_) | Self::LinkedAs(_) | Self::WrittenAs(_) => Ok(String::new()),
            Self::Own(_, write) => write(puzzle),
        }
    }
}

impl Puzzle {
    /// Reads a link of puzz.link or pzv.jp, or what follows the `?` of one, if it is of one of `kinds`.
    ///
    /// # Errors
    /// If it is of another kind, has a flag that changes the rules, is damaged or is too large.
    pub fn from_link(link: &str, kinds: &[&'static Kind]) -> Checked<Self> {
        let query = link.trim().split_once('?').map_or(link.trim(), |(_, query)| query);
        let query = percent_encoding::percent_decode_str(query).decode_utf8_lossy();
        let query = query.split(['&', '#']).find(|field| field.contains('/')).unwrap_or(&query);
        if query.starts_with("pzprv3") {
            return Ok(Self::from_file(&query.replace('/', "\n"), kinds)?.0);
        }
        let (name, mut text) = query.split_once('/').unwrap_or((query, ""));
        if name.starts_with("v:") || text.starts_with("v:") {
            return Err(PuzzleError::new(
                "it is marked as a variant, whose rules the link does not hold",
            ));
        }
        let kind = Kind::find(name.trim_end_matches("_edit").trim_end_matches("_play"), kinds)?;
        let is_style = |flag: char| {
            kind.link.iter().any(|part| matches!(part, Part::Styles(own) if own.contains(flag)))
        };
        if let Some((flags, rest)) =
            text.split_once('/').filter(|_| text.starts_with(char::is_alphabetic))
        {
            if let Some(flag) = flags.chars().find(|&flag| !is_style(flag)) {
                return Err(PuzzleError::new(format!(
                    "its flag {flag:?} changes the rules of {}",
                    kind.title
                )));
            }
            text = rest;
        }
        let mut side = || {
            let (field, rest) = text.split_once('/').ok_or_else(|| damaged(""))?;
            field.parse().map_err(|_| damaged(text)).inspect(|_| text = rest)
        };
        let (width, height) = (side()?, side()?);
        let mut puzzle = Self::new(kind, height, width)?;
        kind.link.iter().try_for_each(|part| {
            text = text.trim_end_matches('/');
            part.read(&mut text, &mut puzzle)
        })?;
        // Published links may end in a stray quote, or in `.0`.
        let is_stray = text.len() <= 2 && text.starts_with(['"', '\'', '.', ',', ')']);
        if text.is_empty() || is_stray { puzzle.checked() } else { Err(damaged(text)) }
    }

    /// Itself, if its kind takes it: a link can hold its clues, and it passes each [`Extra::Check`].
    ///
    /// # Errors
    /// If not.
    pub fn checked(self) -> Checked<Self> {
        for extra in self.kind.extras {
            if let Extra::Check(check) = extra {
                check(&self)?;
            }
        }
        self.link().map(|_| self)
    }

    /// Its link on puzz.link.
    ///
    /// # Errors
    /// If it has a clue that a link cannot hold.
    pub fn link(&self) -> Checked<String> {
        let body: String =
            self.kind.link.iter().map(|part| part.write(self)).collect::<Checked<_>>()?;
        let own = |part: &Part| if let Part::LinkedAs(name) = *part { Some(name) } else { None };
        Ok(format!(
            "https://puzz.link/p?{}/{}/{}/{body}",
            self.kind.link.iter().find_map(own).unwrap_or(self.kind.written_name()),
            self.width,
            self.height
        ))
    }
}
