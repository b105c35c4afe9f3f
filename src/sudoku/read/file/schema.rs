//! The keys of a puzzle file, and the puzzle that they make.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::super::entry::{Entry, Notes, Outcome};
use super::super::token::{characters, size_of_square, tokens};
use super::super::{Layout, Options, ParseError, Reader, only_puzzle, typography};
use super::Draft;
use super::cell_names::{CellNames, index};
use crate::Sudoku;
use crate::sudoku::markings::definition::Form;
use crate::sudoku::{Board, Cell, Kind, Shape, Variant, cell_name};

const VERSION: i64 = 2;

type Text = Spanned<String>;
/// A rule, and where it is written.
pub type Rule = (Variant, Range<usize>);

/// Read first, since a later version may have keys that this one refuses.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    title: String,
    author: String,
    rules: String,
    solution: Option<Text>,
    size: Option<Spanned<usize>>,
    #[serde(rename = "box")]
    boxes: Option<Text>,
    symbols: Option<Text>,
    givens: Option<Text>,
    regions: Option<Text>,
    diagonals: Option<Spanned<Diagonals>>,
    windoku: Option<Spanned<bool>>,
    anti_knight: Option<Spanned<bool>>,
    anti_king: Option<Spanned<bool>>,
    cages: Vec<Cage>,
    thermometers: Vec<Spanned<CellNames>>,
    arrows: Vec<Spanned<CellNames>>,
    kropki: Option<Kropki>,
    sandwich: Sandwich,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false, \"falling\" or \"rising\"")]
enum Diagonals {
    Both(bool),
    One(Diagonal),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Diagonal {
    Falling,
    Rising,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cage {
    sum: Option<u32>,
    cells: Spanned<CellNames>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Kropki {
    all_given: Spanned<bool>,
    #[serde(default)]
    white: Vec<Spanned<CellNames>>,
    #[serde(default)]
    black: Vec<Spanned<CellNames>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sandwich {
    rows: BTreeMap<String, Spanned<u32>>,
    columns: BTreeMap<String, Spanned<u32>>,
}

impl Draft {
    pub(super) fn parse(&self, options: &Options) -> Outcome {
        let Versioned { version } = toml::from_str(&self.text).map_err(|error| {
            let mut error = self.syntax(error);
            if options.layout.is_none() {
                error.cause += "; if this is not a TOML puzzle file, give --format grid or line";
            }
            error
        })?;
        if let Some(version) = version.filter(|version| !(1..=VERSION).contains(version.get_ref()))
        {
            let cause = format!(
                "the file is of version {}, but this program reads 1 to {VERSION}",
                version.get_ref()
            );
            return Err(self.error(version.span(), cause));
        }
        let mut table = DeTable::parse(&self.text).map_err(|error| self.syntax(error))?;
        let markings = self.take_markings(table.get_mut())?;
        let file =
            File::deserialize(Deserializer::from(table)).map_err(|error| self.syntax(error))?;
        let rules = [self.rules(&file)?, markings].concat();
        let entry = self.givens(&file, &rules, options)?;
        for (rule, span) in &rules {
            rule.check(entry.sudoku.shape()).map_err(|fault| self.error(span.clone(), fault))?;
            check_touching(rule).map_err(|fault| self.error(span.clone(), fault))?;
        }
        let entry = Entry { line: self.first_line, layout: Layout::Toml, ..entry };
        let entry =
            entry.with_variants(rules.into_iter().map(|(rule, _)| rule), self.first_line)?;
        let File { title, author, rules, solution, .. } = file;
        let span = solution.as_ref().map(Spanned::span).unwrap_or_default();
        let options = Options {
            layout: None,
            shape: Some(entry.sudoku.shape()),
            symbols: Some(entry.symbols.clone()),
        };
        let solution = solution.map(|text| self.grid("solution", &text, options)).transpose()?;
        let solution = solution.map(|entry| entry.sudoku.board().clone());
        let notes = Notes { title, author, rules, solution, warning: None };
        entry.with_notes(notes).map_err(|fault| self.error(span, fault))
    }

    pub(super) fn syntax(&self, error: toml::de::Error) -> ParseError {
        let mut cause = error.message().trim().replace("field", "key").replace('\n', "; ");
        if cause.contains("expected one of `version`") {
            cause.extend(Kind::ALL.iter().map(|kind| format!(", `{}`", kind.key())));
        }
        self.error(error.span().unwrap_or_default(), cause)
    }

    pub(super) fn error(&self, span: Range<usize>, cause: impl ToString) -> ParseError {
        let lines_before = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Layout::Toml.error(self.first_line + lines_before, cause)
    }

    /// The puzzle without its variants.
    fn givens(&self, file: &File, rules: &[Rule], options: &Options) -> Outcome {
        let mut options = Options { layout: None, ..options.clone() };
        if let Some(text) = &file.symbols {
            options.symbols =
                Some(text.get_ref().parse().map_err(|fault| self.error(text.span(), fault))?);
        }
        if let Some(text) = &file.boxes {
            options.shape =
                Some(text.get_ref().parse().map_err(|fault| self.error(text.span(), fault))?);
        }
        let check_size = |shape: Shape| match &file.size {
            Some(size) if *size.get_ref() != shape.size() => Err(self.error(
                size.span(),
                format!("the size is {}, but the grid is {shape}", size.get_ref()),
            )),
            _ => Ok(()),
        };
        let Some(givens) =
            file.givens.as_ref().filter(|givens| !givens.get_ref().trim().is_empty())
        else {
            let regions = rules.iter().find_map(|rule| match rule {
                (Variant::Jigsaw(regions), span) => {
                    Some((regions.concat().len().isqrt(), span.clone()))
                }
                _ => None,
            });
            let stated = file.size.as_ref().map(|size| (*size.get_ref(), size.span()));
            let (size, span) = stated.or(regions).unwrap_or((9, 0..0));
            let shape = options.shape.map_or_else(|| Shape::of_size(size), Ok);
            let shape = shape.map_err(|fault| self.error(span, fault))?;
            check_size(shape)?;
            let has_assumed_boxes =
                options.shape.is_none() && shape.boxes().is_some_and(|(h, w)| h != w);
            let entry = Entry::on_line(self.first_line, Sudoku::new(Board::empty(shape)));
            return Ok(Entry {
                symbols: options.symbols.unwrap_or_default(),
                has_assumed_boxes,
                ..entry
            });
        };
        let entry = self.grid("givens", givens, options)?;
        check_size(entry.sudoku.shape()).map(|()| entry)
    }

    /// The grid that is the value of `key`.
    fn grid(&self, key: &str, text: &Text, options: Options) -> Outcome {
        let mut reader = Reader::new();
        (reader.text.options, reader.text.results.allows_no_boxes) = (options, true);
        only_puzzle(reader, text.get_ref()).map_err(|fault| {
            // TOML drops a line end that follows the opening quotes.
            let starts_below =
                self.text[text.span()].trim_start_matches(['"', '\'']).starts_with('\n');
            let mut error = self.error(text.span(), format!("in the {key}, {fault}"));
            error.line += fault.line - usize::from(!starts_below);
            error
        })
    }

    fn rules(&self, file: &File) -> Result<Vec<Rule>, ParseError> {
        let mut rules = Vec::new();
        if let Some(map) = &file.regions {
            rules.push((self.jigsaw(map)?, map.span()));
        }
        if let Some(diagonals) = &file.diagonals {
            let both = [Variant::FallingDiagonal, Variant::RisingDiagonal];
            let chosen = match diagonals.get_ref() {
                Diagonals::Both(true) => &both[..],
                Diagonals::Both(false) => &[],
                Diagonals::One(Diagonal::Falling) => &both[..1],
                Diagonals::One(Diagonal::Rising) => &both[1..],
            };
            rules.extend(chosen.iter().map(|rule| (rule.clone(), diagonals.span())));
        }
        let switches = [
            (file.windoku.as_ref(), Variant::Windoku),
            (file.anti_knight.as_ref(), Variant::AntiKnight),
            (file.anti_king.as_ref(), Variant::AntiKing),
            (file.kropki.as_ref().map(|kropki| &kropki.all_given), Variant::AllDotsGiven),
        ];
        for (switch, rule) in switches {
            rules.extend(
                switch.filter(|switch| *switch.get_ref()).map(|switch| (rule, switch.span())),
            );
        }
        for Cage { sum, cells } in &file.cages {
            rules.push((Variant::Cage { cells: self.cells(cells)?, sum: *sum }, cells.span()));
        }
        for path in &file.thermometers {
            rules.push((Variant::Thermometer(self.cells(path)?), path.span()));
        }
        for path in &file.arrows {
            let mut shaft = self.cells(path)?;
            rules.push((Variant::Arrow { circle: shaft.remove(0), shaft }, path.span()));
        }
        if let Some(Kropki { white, black, .. }) = &file.kropki {
            for (pairs, dot) in
                [(white, Variant::WhiteDot as fn(_, _) -> _), (black, Variant::BlackDot)]
            {
                for pair in pairs {
                    let [one, other] = self.cells(pair)?[..] else {
                        return Err(self.error(
                            pair.span(),
                            "a dot lies between two cells, as in \"r1c1 r1c2\"",
                        ));
                    };
                    rules.push((dot(one, other), pair.span()));
                }
            }
        }
        let in_row: fn(_, _) -> _ = |row, sum| Variant::RowSandwich { row, sum };
        let in_column = |column, sum| Variant::ColumnSandwich { column, sum };
        for (sums, sandwich) in [(&file.sandwich.rows, in_row), (&file.sandwich.columns, in_column)]
        {
            for (line, sum) in sums {
                let cause = || format!("`{line}` is not the number of a row or column, from 1");
                let line = index(line).ok_or_else(|| self.error(sum.span(), cause()))?;
                rules.push((sandwich(line, *sum.get_ref()), sum.span()));
            }
        }
        Ok(rules)
    }

    fn jigsaw(&self, map: &Text) -> Result<Variant, ParseError> {
        let plain = map.get_ref().lines().map(typography::ascii).collect::<Vec<_>>().join(" ");
        let is_label = |label: &&str| label.contains(char::is_alphanumeric);
        let readings = [
            characters(&plain).filter(is_label).collect(),
            tokens(&plain).filter(is_label).collect(),
        ];
        let is_square = |labels: &&Vec<&str>| size_of_square(labels.len()).is_some();
        // Nine rows of nine are also nine words, but those do not repeat as labels must.
        let repeats = |labels: &&Vec<&str>| {
            labels.iter().filter(|&label| *label == labels[0]).count() == labels.len().isqrt()
        };
        let squares = || readings.iter().filter(is_square);
        squares().rfind(repeats).or(squares().next()).map(Variant::jigsaw).ok_or_else(|| {
            let cause = format!(
                "the regions have {} labels, which do not fill a square",
                readings[0].len()
            );
            self.error(map.span(), cause)
        })
    }

    fn cells(&self, written: &Spanned<CellNames>) -> Result<Vec<Cell>, ParseError> {
        written.get_ref().cells().map_err(|fault| self.error(written.span(), fault))
    }
}

/// A line that jumps makes sense to the solver, but by hand it is a slip.
fn check_touching(rule: &Variant) -> Result<(), String> {
    let cells = match rule {
        Variant::Thermometer(cells) => cells,
        Variant::Marking(marking) if marking.kind.definition().form == Form::Line => &marking.cells,
        _ => return Ok(()),
    };
    let are_apart =
        |pair: &&[Cell]| pair[0].0.abs_diff(pair[1].0).max(pair[0].1.abs_diff(pair[1].1)) > 1;
    cells.windows(2).find(are_apart).map_or(Ok(()), |pair| {
        let (from, to) = (cell_name(pair[0]), cell_name(pair[1]));
        Err(format!("{from} and {to} do not touch, but follow each other in {rule}"))
    })
}
