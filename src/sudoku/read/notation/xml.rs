//! XML and HTML: OpenSudoku's games, the rows of a table, and the text of all else.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::{Parsed, Part, Parts, hodoku};
use crate::sudoku::read::text::line::has_remains;
use crate::sudoku::read::token::{is_digit_or_blank, is_word, tokens};

pub fn read(text: &str) -> Parts {
    parts(text).unwrap_or_else(|fault| vec![(0, Part::Puzzle(Err(format!("in the XML, {fault}"))))])
}

/// A table's row becomes a line with `|` around each cell.
fn parts(text: &str) -> quick_xml::Result<Parts> {
    let (mut parts, mut line, mut is_in_row) = (Parts::new(), 0, false);
    // A record is only a piece of its document, and HTML leaves out some end tags.
    let mut reader = Reader::from_str(text);
    let lenient = reader.config_mut();
    (lenient.allow_unmatched_ends, lenient.allow_dangling_amp) = (true, true);
    lenient.check_end_names = false;
    loop {
        let event = reader.read_event()?;
        let (name, attributes): (_, Result<Vec<_>, _>) = match &event {
            Event::Eof => return Ok(parts),
            Event::Start(it) | Event::Empty(it) => (it.name().0, it.html_attributes().collect()),
            Event::End(tag) if tag.eq_ignore_ascii_case("table") => ("table", Ok(Vec::new())),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => ("", Ok(Vec::new())),
            _ => ("/", Ok(Vec::new())),
        };
        let (name, attributes) = (name.to_lowercase(), attributes?);
        let value = |key| attributes.iter().find(|each| each.key.0 == key).map(|each| &*each.value);
        // An `<input>` has its digit as a value, and a picture must not pass for a blank.
        let text = name.is_empty().then(|| event.trim()).or(value("value")).or(value("src"));
        let text = text.filter(|&text| text != "nbsp").unwrap_or_default();
        match (&*name, parts.last_mut().filter(|_| is_in_row)) {
            ("tr", _) => parts.push((line, Part::Text("|".into()))),
            ("td" | "th", Some((_, Part::Text(row)))) => row.push('|'),
            (_, Some((_, Part::Text(row)))) => row.insert_str(row.len() - 1, text),
            ("game", _) => parts.push((line, Part::Aside(event.to_string()))),
            _ => parts.extend((line..).zip(event.lines().map(part))),
        }
        let game = value("data").filter(|_| name == "game").map(opensudoku);
        parts.extend(game.map(|game| (line, Part::Puzzle(game.map(Into::into)))));
        is_in_row = name == "tr" || is_in_row && name != "table";
        line += event.matches('\n').count();
    }
}

/// Text counts as cells only if it has many.
fn part(text: &str) -> Part {
    let is_row = text.matches(is_digit_or_blank).count() > 8 && !tokens(text).any(is_word);
    if is_row || has_remains(text) { Part::Text(text.into()) } else { Part::Aside(text.into()) }
}

/// The `data` of a `<game>`: 81 digits, or a version and then fields for each cell.
fn opensudoku(data: &str) -> Parsed {
    let data = quick_xml::escape::unescape(data).map_err(|fault| fault.to_string())?;
    let Some((_, cells)) = data.split_once('\n') else { return hodoku::classic(&data) };
    let fields: Vec<&str> = cells.split_terminator('|').collect();
    // A cell is its value, its notes, and whether the player may edit it.
    let givens = fields.chunks(if fields.len() > 243 { 4 } else { 3 }).map(|cell| match *cell {
        [value, _, .., "0"] => Ok(value),
        [_, _, .., "1"] => Ok("0"),
        _ => Err(format!("the cell {:?} does not end in 0 or 1", cell.join("|"))),
    });
    hodoku::classic(&givens.collect::<Result<String, _>>()?)
}
