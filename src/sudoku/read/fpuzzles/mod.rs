//! The JSON of the f-puzzles editor, and the links that hold it.

#[cfg(feature = "links")]
mod grid;
#[cfg(feature = "links")]
mod json;
#[cfg(feature = "links")]
mod rules;
#[cfg(feature = "links")]
mod written;

use super::Layout;
use super::entry::Outcome;
use super::notation::percent_decoded;

const SITES: [&str; 3] = ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com"];
/// What stands before the compressed JSON in a link.
const LEADS: [&str; 5] = ["load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];

/// Whether an object has a grid whose cells are objects, and a size.
pub fn is_json(text: &str) -> bool {
    let mut grids = text.split("\"grid\"").skip(1);
    text.trim_start().starts_with('{')
        && text.contains("\"size\"")
        && grids.any(|rest| {
            rest.chars().filter(|next| !next.is_whitespace()).take(4).eq(":[[{".chars())
        })
}

/// The puzzles of a line that is such an object or has such links.
pub fn read(number: usize, line: &str) -> Option<Vec<Outcome>> {
    let outcome = |parsed: Result<super::Entry, String>| match parsed {
        Ok(entry) => Ok(super::Entry { line: number, ..entry }),
        Err(cause) => Err(Layout::Line.error(number, cause)),
    };
    if is_json(line) {
        return Some(vec![outcome(json::read(line))]);
    }
    let found: Vec<_> =
        links(line).filter_map(payload).map(|text| outcome(json::read_compressed(&text))).collect();
    (!found.is_empty()).then_some(found)
}

/// Why a line that is only a link cannot be read, if it leads to a puzzle.
pub fn unreadable_link(line: &str) -> Option<&'static str> {
    let (_, path) = line.split_once("://").filter(|_| !line.contains(char::is_whitespace))?;
    let (host, id) = path.split_once('/').filter(|(_, id)| !id.is_empty())?;
    let is_packed =
        ["scl", "ctc"].iter().any(|lead| id.starts_with(lead) || id.contains(&format!("={lead}")));
    match SITES.iter().chain(&["tinyurl.com"]).any(|site| host.contains(site)) {
        true if is_packed && id.len() > 100 => {
            Some("the link is in SudokuPad's own format, which has drawings and no rules")
        }
        true => Some(
            "a short link needs the network; open it in a browser, and export the long f-puzzles link",
        ),
        false => None,
    }
}

fn links(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split([' ', '\t', '"', '\'', '(', ')', '<', '>', ',', ';', '|']);
    words.filter(|word| SITES.iter().any(|site| word.contains(site)))
}

fn payload(link: &str) -> Option<String> {
    let (_, rest) = LEADS.iter().find_map(|lead| link.split_once(lead))?;
    let rest = rest.strip_prefix("fpuzzles").unwrap_or(rest);
    Some(percent_decoded(rest.split(['&', '?', '#']).next()?))
}

#[cfg(not(feature = "links"))]
mod json {
    pub use read as read_compressed;

    pub fn read(_: &str) -> Result<crate::sudoku::Entry, String> {
        Err("reading f-puzzles needs the `links` feature".into())
    }
}
