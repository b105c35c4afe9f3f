//! The keys of a puzzle file, and the puzzle that they make.

use std::collections::BTreeSet;
use std::str::FromStr;

use toml::de::DeTable;

use super::super::entry::{Entry, Notes, Outcome};
use super::super::{Layout, Options, ParseError, Reader, only_puzzle};
use super::values::{Fault, Values, at, read};
use super::{COMMON_KEYS, Draft, givens, rules};
use crate::sudoku::{Kind, Shape};

const VERSION: i64 = 3;

impl Draft {
    pub(super) fn parse(&self, options: &Options) -> Outcome {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let advice = match self.text.get(span.start..).and_then(|rest| rest.chars().next()) {
                Some('\u{80}'..) => "; only plain spaces and quotes may stand here",
                _ if options.layout.is_some() => "",
                _ => "; if this is not a TOML puzzle file, give --format grid or line",
            };
            (span, error.message().trim().replace('\n', "; ") + advice)
        });
        let entry = table.and_then(|table| File::new(&self.text, table.get_ref())?.entry(options));
        let entry = entry.map_err(|(span, cause)| {
            let before = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n');
            Layout::Toml.error(self.first_line + before.count(), cause)
        });
        Ok(Entry { line: self.first_line, layout: Layout::Toml, ..entry? })
    }
}

struct File<'a> {
    text: &'a str,
    values: Values<'a>,
}

impl<'a> File<'a> {
    fn new(text: &'a str, table: &'a DeTable<'a>) -> Result<Self, Fault> {
        // This comes first, since a later version may have keys that this one refuses.
        if let Some(value) = table.get("version")
            && let version = read::<i64>(value)?
            && !(1..=VERSION).contains(&version)
        {
            let known = format!("but this program reads 1 to {VERSION}");
            return Err(at(value)(format!("the file is of version {version}, {known}")));
        }
        let mut values = Values::new();
        for (key, value) in table {
            match (&**key.get_ref(), value.get_ref().as_table()) {
                ("kropki", Some(dots)) if !dots.contains_key("all-given") => {
                    return Err(at(value)("missing key `all-given`"));
                }
                ("kropki" | "sandwich" | "givens", Some(inner)) => {
                    values.extend(inner.iter().map(|(own, value)| (format!("{key}.{own}"), value)));
                }
                _ => values.extend([(key.to_string(), value)]),
            }
        }
        let known = Kind::ALL.iter().map(|kind| kind.key()).chain(COMMON_KEYS.split(' '));
        let mut others = values.iter().filter(|(key, _)| givens::cells_of(key).is_none());
        if let Some((key, value)) = others.find(|(key, _)| known.clone().all(|own| own != *key)) {
            let known = Vec::from_iter(BTreeSet::from_iter(known)).join("`, `");
            return Err(at(value)(format!("unknown key `{key}`, expected one of `{known}`")));
        }
        Ok(Self { text, values })
    }

    fn parsed<T: FromStr<Err: ToString>>(&self, key: &str) -> Result<Option<T>, Fault> {
        let Some(value) = self.values.get(key) else { return Ok(None) };
        read::<String>(value)?.parse().map(Some).map_err(at(value))
    }

    fn entry(&self, options: &Options) -> Result<Entry, Fault> {
        let mut variants = Vec::new();
        for &kind in Kind::ALL {
            let stated = self.values.get(kind.key()).map(|value| rules::variants(kind, value));
            variants.extend(stated.transpose()?.into_iter().flatten());
        }
        let shape = self.parsed("box")?.or(options.shape);
        let symbols = self.parsed("symbols")?.or(options.symbols.clone());
        let size = self.values.get("size").map(|own| Ok((read(own)?, own.span()))).transpose()?;
        let entry = if givens::is_grid(&self.values) {
            self.grid("givens", Options { layout: None, shape, symbols })?
        } else {
            let regions = variants.iter().find(|(variant, _)| variant.kind() == Kind::Jigsaw);
            let regions = regions.map(|(own, span)| (own.cells().len().isqrt(), span.clone()));
            let (size, span) = size.clone().or(regions).unwrap_or((9, 0..0));
            let usual = || Shape::of_size(size).map_err(|fault| (span, fault.to_string()));
            let (own, symbols) = (shape.map_or_else(usual, Ok)?, symbols.unwrap_or_default());
            let has_assumed_boxes = shape.is_none() && own.boxes().is_some_and(|(h, w)| h != w);
            let entry = Entry::from(givens::by_cell(&self.values, own, &symbols)?);
            Entry { symbols, has_assumed_boxes, ..entry }
        };
        let shape = entry.sudoku.shape();
        if let Some((size, span)) = size.filter(|&(size, _)| size != shape.size()) {
            return Err((span, format!("the size is {size}, but the grid is {shape}")));
        }
        for (variant, span) in &variants {
            variant.check(shape).map_err(|fault| (span.clone(), fault.to_string()))?;
            if entry.symbols.name(1) == "0" && variant.counts_from_one() {
                let cause = "this rule needs digits that start at 1, but the symbols start at 0";
                return Err((span.clone(), cause.to_owned()));
            }
        }
        let sudoku = entry.sudoku.with_variants(variants.into_iter().map(|(variant, _)| variant));
        self.with_notes(Entry { sudoku: sudoku.expect("each variant is checked"), ..entry })
    }

    fn with_notes(&self, entry: Entry) -> Result<Entry, Fault> {
        let text = |key| self.parsed(key).map(Option::unwrap_or_default);
        let (title, author, rules) = (text("title")?, text("author")?, text("rules")?);
        let notes = Some(Box::new(Notes { title, author, rules, ..Notes::default() }));
        let entry = Entry { notes, ..entry };
        let Some(value) = self.values.get("solution") else { return Ok(entry) };
        let (shape, symbols) = (Some(entry.sudoku.shape()), Some(entry.symbols.clone()));
        let solution = self.grid("solution", Options { layout: None, shape, symbols })?;
        entry.with_solution(solution.sudoku.board().clone()).map_err(at(value))
    }

    /// The grid that is the value of `key`.
    fn grid(&self, key: &str, options: Options) -> Result<Entry, Fault> {
        let (value, mut reader) = (self.values[key], Reader::new());
        (reader.text.options, reader.text.results.allows_no_boxes) = (options, true);
        only_puzzle(reader, &read::<String>(value)?).map_err(|fault: ParseError| {
            // TOML drops a line end that follows the opening quotes.
            let lines = self.text[value.span()].split_inclusive('\n');
            let starts_below = lines.clone().next().is_some_and(|line| line.trim_end().len() == 3);
            let before = lines.take(fault.line - usize::from(!starts_below)).map(str::len);
            let start = (value.span().start + before.sum::<usize>()).min(value.span().end);
            (start..start, format!("in the {key}, {fault}"))
        })
    }
}
