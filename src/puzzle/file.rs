//! The `pzprv3` files of puzz.link, which hold a puzzle and what has been filled in. Each [`Section`] of one both
//! reads and writes.

use std::collections::BTreeMap;

use super::link::{arrow_of, number_of};
use super::{Cell, Clue, Kind, Puzzle, PuzzleError, Symbol};
use crate::Filling;

type Checked<T = ()> = Result<T, PuzzleError>;

/// What comes next in a file. Whatever follows a kind's last section is passed over.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Section {
    /// A grid of clues.
    Clues(Word),
    /// The same for rooms, each of which may have a clue in any of its cells.
    RoomClues(Word),
    /// A grid of what has been filled in.
    Values(Values),
    /// One grid for both.
    Both(Word, Values),
    /// The number of rooms, and a grid with each cell's.
    Rooms,
    /// The puzzle's thick lines.
    Borders,
    /// A number for the whole puzzle.
    Count,
    /// The lines that have been drawn between the centres of cells.
    Lines,
    /// Those along their sides, inside the board.
    InnerSides,
    /// The same, and round the board.
    Sides,
    /// A section that only files of this version or a later one have. A kind's files are written in its latest.
    Since(u32, &'static Section),
    /// One that only earlier files have.
    Before(u32, &'static Section),
    /// A kind's own way to read, and to write.
    Own(fn(&mut Rows<'_>, &mut Puzzle, &mut Filling) -> Checked, fn(&Puzzle, &Filling) -> String),
}

/// How one clue is written. A cell without any is a dot.
#[derive(Clone, Copy)]
pub struct Word {
    /// `None` if it is no clue.
    pub read: fn(&str) -> Option<Clue>,
    /// The reverse.
    pub write: fn(&Clue) -> String,
}

/// How a cell's value is written. Any other word is a player's note.
#[derive(Clone, Copy)]
pub enum Values {
    /// As itself, in the cells that have no clue.
    Numbers,
    /// By this table, whose first entry for a value counts.
    Marks(&'static [(i64, &'static str)]),
}

/// Shaded cells, and those that are marked as not shaded.
pub const SHADING: Values = Values::Marks(&[(1, "#"), (0, "."), (0, "+")]);

/// A number, or a dash for a question mark.
pub const NUMBER: Word = Word {
    read: |word| Some(Clue::of(if word == "-" { None } else { Some(number(word)?) })),
    write: |clue| clue.number().map_or("-".to_owned(), |number| number.to_string()),
};

/// An arrow and a number, or a plain block.
pub const ARROW_NUMBER: Word = Word {
    read: |word| match word.split_once(',') {
        Some((way, rest)) => Some(Clue {
            arrow: arrow_of(number(way).filter(|&way| way < 5)?),
            ..(NUMBER.read)(rest)?
        }),
        None => (word == "#").then(Clue::default),
    },
    write: |clue| match clue.numbers.is_empty() {
        true => "#".to_owned(),
        false => format!("{},{}", number_of(clue.arrow), (NUMBER.write)(clue)),
    },
};

/// A white or a black circle.
pub const CIRCLE: Word = Word {
    read: |word| {
        Some([Symbol::White, Symbol::Black][["1", "2"].iter().position(|own| *own == word)?].into())
    },
    write: |clue| if clue.symbol == Some(Symbol::White) { "1" } else { "2" }.to_owned(),
};

/// The number from 0 to 65,535 that `word` is.
pub fn number(word: &str) -> Option<i64> {
    word.parse::<u16>().ok().map(i64::from)
}

/// The lines of a text that are not blank.
pub struct Rows<'a> {
    lines: std::iter::Peekable<std::vec::IntoIter<(usize, &'a str)>>,
    line: usize,
}

impl<'a> Rows<'a> {
    /// Stands before the first.
    pub fn new(text: &'a str) -> Self {
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        Self { lines: Vec::from_iter(lines).into_iter().peekable(), line: 1 }
    }

    /// The next line, if there is one, without taking it.
    pub fn peek(&mut self) -> Option<&'a str> {
        self.lines.peek().map(|own| own.1)
    }

    /// Whether the board has ended, as it may before what is filled in.
    pub fn has_ended(&mut self) -> bool {
        self.peek().is_none_or(is_a_trailer)
    }

    /// Takes the next line.
    ///
    /// # Errors
    /// If there is none.
    pub fn line(&mut self) -> Checked<&'a str> {
        let text;
        (self.line, text) =
            self.lines.next().ok_or_else(|| self.error("the file ends too soon"))?;
        Ok(text)
    }

    /// An error at the line that was taken last.
    pub fn error(&self, cause: impl Into<String>) -> PuzzleError {
        PuzzleError::new(cause).at(self.line)
    }

    /// Takes a grid of words, and has `read` say of each whether it can be there.
    ///
    /// # Errors
    /// If one cannot, or the grid has another size.
    pub fn grid(
        &mut self,
        (height, width): Cell,
        mut read: impl FnMut(Cell, &'a str) -> bool,
    ) -> Checked {
        for row in (0..height).filter(|_| width > 0) {
            let words = Vec::from_iter(self.line()?.split_whitespace());
            if words.len() != width {
                return Err(
                    self.error(format!("expected {width} cells, but found {}", words.len()))
                );
            }
            if let Some(col) = (0..width).find(|&col| !read((row, col), words[col])) {
                return Err(self.error(format!(
                    "cell {}: {:?} cannot be there",
                    col + 1,
                    words[col]
                )));
            }
        }
        Ok(())
    }

    fn number(&mut self, what: &str) -> Checked<usize> {
        let line = self.line()?;
        line.parse().map_err(|_| {
            self.error(format!("expected {what}, but found {:?}", format!("{line:.20}")))
        })
    }
}

/// The text of a grid of words.
pub fn grid((height, width): Cell, word: impl Fn(Cell) -> String) -> String {
    let row = |row| String::from_iter((0..width).map(|col| word((row, col)) + " ")) + "\n";
    (0..height).map(row).collect()
}

impl Values {
    /// The value that `word` stands for. A dot stands for none.
    pub fn read(self, word: &str) -> Option<i64> {
        match self {
            Self::Numbers => number(word.split('[').next()?),
            Self::Marks(marks) => Some(marks.iter().find(|mark| mark.1 == word && word != ".")?.0),
        }
    }

    /// The word for a cell's value.
    pub fn write(self, value: Option<i64>) -> String {
        let word = value.and_then(|value| match self {
            Self::Numbers => Some(value.to_string()),
            Self::Marks(marks) => Some(marks.iter().find(|mark| mark.0 == value)?.1.to_owned()),
        });
        word.unwrap_or_else(|| ".".to_owned())
    }
}

/// A grid of lines in a file: its size, and the ends of the line at each of its places.
type Layout = (Cell, fn(Cell) -> (Cell, Cell));

impl Section {
    /// The grid between left and right neighbours, and then that between upper and lower ones.
    fn layouts(self, (height, width): Cell) -> [Layout; 2] {
        let down: fn(Cell) -> _ = |(row, col)| ((row, col), (row + 1, col));
        let across: fn(Cell) -> _ = |(row, col)| ((row, col), (row, col + 1));
        match self {
            Self::Sides => [((height, width + 1), down), ((height + 1, width), across)],
            Self::InnerSides => [
                ((height, width - 1), |(row, col)| ((row, col + 1), (row + 1, col + 1))),
                ((height - 1, width), |(row, col)| ((row + 1, col), (row + 1, col + 1))),
            ],
            _ => [((height, width - 1), across), ((height - 1, width), down)],
        }
    }

    /// A line that is crossed out has the value 0.
    fn read_lines(self, rows: &mut Rows<'_>, size: Cell) -> Checked<BTreeMap<(Cell, Cell), i64>> {
        let mut lines = BTreeMap::new();
        for (size, ends) in self.layouts(size) {
            rows.grid(size, |at, word| {
                let count = word.parse::<i8>().ok().map(i64::from);
                let most = if matches!(self, Self::InnerSides) { 1 } else { i64::MAX };
                lines.extend(
                    count.filter(|&count| count != 0).map(|count| (ends(at), count.clamp(0, most))),
                );
                count.is_some()
            })?;
        }
        Ok(lines)
    }

    fn write_lines(self, size: Cell, count: impl Fn(&(Cell, Cell)) -> Option<i64>) -> String {
        let text =
            |(size, ends): Layout| grid(size, |at| count(&ends(at)).unwrap_or(0).to_string());
        self.layouts(size).map(text).concat()
    }

    fn read(
        self,
        version: u32,
        rows: &mut Rows<'_>,
        puzzle: &mut Puzzle,
        filling: &mut Filling,
    ) -> Checked {
        let (size, has_ended) = (puzzle.size(), rows.has_ended());
        let mut read_clue = |word: Word, cell: Cell, text: &str| {
            text == "." || (word.read)(text).map(|clue| puzzle.clues.insert(cell, clue)).is_some()
        };
        match self {
            Self::Values(_) | Self::Lines | Self::InnerSides | Self::Sides if has_ended => {}
            Self::Clues(word) => rows.grid(size, |cell, text| read_clue(word, cell, text))?,
            Self::RoomClues(word) => {
                Self::Clues(word).read(version, rows, puzzle, filling)?;
                for room in puzzle.rooms() {
                    let mut clues =
                        Vec::from_iter(room.iter().filter_map(|cell| puzzle.clues.remove(cell)));
                    puzzle.clues.extend(clues.pop().map(|clue| (room[0], clue)));
                    if !clues.is_empty() {
                        return Err(rows
                            .error(format!("the room at {} has two clues", super::name(room[0]))));
                    }
                }
            }
            Self::Values(values) => rows.grid(size, |cell, text| {
                filling.cells.extend(values.read(text).map(|value| (cell, value)));
                true
            })?,
            Self::Both(word, values) => rows.grid(size, |cell, text| match values.read(text) {
                Some(value) => filling.cells.insert(cell, value).is_none(),
                None => read_clue(word, cell, text),
            })?,
            Self::Rooms => {
                let mut rooms = BTreeMap::new();
                rows.number("the number of rooms")?;
                rows.grid(size, |cell, word| {
                    number(word).map(|room| rooms.insert(cell, room)).is_some()
                })?;
                puzzle.divide(|cell| rooms[&cell]);
            }
            Self::Borders => {
                puzzle.borders = self
                    .read_lines(rows, size)?
                    .into_iter()
                    .filter(|own| own.1 > 0)
                    .map(|own| own.0)
                    .collect()
            }
            Self::Count => {
                let count = u16::try_from(rows.number("a number")?)
                    .map_err(|_| rows.error("this number is too large"))?;
                puzzle.count = Some(count.into());
            }
            Self::Lines => filling.lines = self.read_lines(rows, size)?,
            Self::InnerSides | Self::Sides => filling.sides = self.read_lines(rows, size)?,
            Self::Since(first, section) if version >= first => {
                section.read(version, rows, puzzle, filling)?
            }
            Self::Before(first, section) if version < first => {
                section.read(version, rows, puzzle, filling)?
            }
            Self::Since(..) | Self::Before(..) => {}
            Self::Own(read, _) => read(rows, puzzle, filling)?,
        }
        Ok(())
    }

    fn write(self, puzzle: &Puzzle, filling: &Filling) -> String {
        let (size, clue) =
            (puzzle.size(), |word: Word, cell| puzzle.clues.get(&cell).map(word.write));
        let value = |values: Values, cell| {
            let is_given = matches!(values, Values::Numbers)
                && puzzle.clues.get(&cell).is_some_and(|own| own.number().is_some());
            values.write(filling.cells.get(&cell).copied().filter(|_| !is_given))
        };
        match self {
            Self::Clues(word) | Self::RoomClues(word) => {
                grid(size, |cell| clue(word, cell).unwrap_or(".".into()))
            }
            Self::Values(values) => grid(size, |cell| value(values, cell)),
            Self::Both(word, values) => {
                grid(size, |cell| clue(word, cell).unwrap_or_else(|| value(values, cell)))
            }
            Self::Rooms => {
                let rooms = puzzle.rooms();
                let numbered = rooms
                    .iter()
                    .enumerate()
                    .flat_map(|(number, room)| room.iter().map(move |&cell| (cell, number)));
                let room_of = BTreeMap::from_iter(numbered);
                format!("{}\n{}", rooms.len(), grid(size, |cell| room_of[&cell].to_string()))
            }
            Self::Borders => {
                self.write_lines(size, |pair| Some(puzzle.borders.contains(pair).into()))
            }
            Self::Count => format!("{}\n", puzzle.count.unwrap_or(1)),
            Self::Lines => self.write_lines(size, |ends| filling.lines.get(ends).copied()),
            Self::InnerSides | Self::Sides => {
                self.write_lines(size, |ends| filling.sides.get(ends).copied())
            }
            Self::Since(_, section) => section.write(puzzle, filling),
            Self::Before(..) => String::new(),
            Self::Own(_, write) => write(puzzle, filling),
        }
    }
}

/// Whether it begins what an editor keeps after the board.
fn is_a_trailer(line: &str) -> bool {
    ["info:", "history:", "__HISTORY__", "TrialData", "http"]
        .iter()
        .any(|start| line.starts_with(start))
}

/// Only a Sudoku's file gives one number for its size.
fn is_square(kind: &Kind) -> bool {
    kind.names[0] == "sudoku"
}

impl Puzzle {
    /// Reads a `pzprv3` file, if it is of one of `kinds`, with what has been filled in.
    ///
    /// # Errors
    /// If it is of another kind, has a flag that changes the rules, is damaged or is too large.
    pub fn from_file(text: &str, kinds: &[&'static Kind]) -> Checked<(Self, Filling)> {
        let mut rows = Rows::new(text);
        let version = match rows.line()? {
            "pzprv3" => Some(0),
            line if line.starts_with("v:") => {
                return Err(
                    rows.error("it is marked as a variant, whose rules the file does not hold")
                );
            }
            line => line.strip_prefix("pzprv3.").and_then(|version| version.parse().ok()),
        };
        let version = version.ok_or_else(|| rows.error("a pzprv3 file begins with `pzprv3`"))?;
        let kind = Kind::find(rows.line()?, kinds).map_err(|error| error.at(rows.line))?;
        let height = rows.number("the number of rows")?;
        let width = if is_square(kind) { height } else { rows.number("the number of columns")? };
        let mut puzzle = Self::new(kind, height, width).map_err(|error| error.at(rows.line))?;
        let is_a_flag =
            |line: &str| line.starts_with(char::is_alphabetic) && !line.contains(' ') && width > 1;
        if rows.peek().is_some_and(is_a_flag) {
            let flag = rows.line()?;
            return Err(
                rows.error(format!("its flag {flag:?} changes the rules of {}", kind.title))
            );
        }
        let mut filling = Filling::default();
        kind.file
            .iter()
            .try_for_each(|own| own.read(version, &mut rows, &mut puzzle, &mut filling))?;
        Ok((puzzle.checked()?, filling))
    }

    /// A `pzprv3` file of it with `filling`, which puzz.link opens.
    pub fn file(&self, filling: &Filling) -> String {
        let since = |section: &Section| match *section {
            Section::Since(version, _) | Section::Before(version, _) => Some(version),
            _ => None,
        };
        let version =
            self.kind.file.iter().filter_map(since).max().map(|version| format!(".{version}"));
        let width = (!is_square(self.kind)).then(|| format!("{}\n", self.width));
        let [version, width] = [version, width].map(Option::unwrap_or_default);
        let body =
            String::from_iter(self.kind.file.iter().map(|section| section.write(self, filling)));
        format!("pzprv3{version}\n{}\n{}\n{width}{body}", self.kind.written_name(), self.height)
    }
}
