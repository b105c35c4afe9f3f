//! Words beside a puzzle that name a variant. A name does not state the rule exactly, so a puzzle that
//! lacks the rule is refused.

use super::entry::Outcome;
use super::token::{is_among, is_separator, offset};
use crate::sudoku::Variant;

/// Whether a rule is the one that is named.
type Fits = fn(&Variant) -> bool;
/// A name as it is written.
pub type Name = (String, Fits);

/// The names, with no space between two words. A long one is known inside a word too: `isDiagonal`.
#[rustfmt::skip]
const NAMES: [(Fits, &[&str]); 4] = [
    (|rule| *rule == Variant::FallingDiagonal, &["diagonal", "sudokux", "xsudoku", "typex", "modex"]),
    (|rule| matches!(rule, Variant::Jigsaw(_)), &["jigsaw", "irregular", "squiggl", "nonomino"]),
    (|rule| matches!(rule, Variant::Cage { .. }), &["killer", "cage", "sumdoku"]),
    (|_| false, &[
        "antiking", "antiqueen", "argyle", "arrow", "asterisksudoku", "centerdot", "centredot", "chess",
        "colorsudoku", "coloursudoku", "consecutive", "disjoint", "entropic", "evenodd", "extraregion",
        "futoshiki", "girandola", "greaterthan", "hyper", "hypersudoku", "kingsmove", "knight", "kropki",
        "miracle", "nabner", "nrc", "oddeven", "palindrom", "renban", "samurai", "sandwich", "skyscrapers",
        "skyscrapersudoku", "thermo", "whisper", "windoku", "xsum", "xv",
    ]),
];
/// Any value of these keys but a plain one names a variant, known or not.
const KEYS: [&str; 5] = ["variant", "variants", "variation", "constraints", "regions"];
pub const CLASSIC: &str = "classic standard normal regular plain vanilla default";
/// Beside one of these a name is denied, or is that of a symmetry or a technique.
const BEFORE: &str = "no not without symmetry";
const AFTER: &str = "false none null symmetry symmetric wing chain cycle";

/// The words of a text, less those that are long enough to be a puzzle's cells.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_cells = |part: &str| part.len() > 40 || part.len() >= 16 && part.contains("..");
    let parts = text.split(is_separator).filter(move |part| !is_cells(part));
    let words = parts.flat_map(|part| part.split(|next: char| !next.is_alphanumeric()));
    words.filter(|word| !word.is_empty())
}

pub fn find(text: &str) -> Vec<Name> {
    let has_words = text.bytes().any(|byte| matches!(byte | 32, b'g'..=b'z'));
    let text = if has_words { text.to_ascii_lowercase() } else { return Vec::new() };
    let words: Vec<&str> = [""].into_iter().chain(words(&text)).chain([""; 2]).collect();
    let is_form = |word: &str, name: &str| word == name || word.strip_suffix('s') == Some(name);
    let name = |window: &[&str]| {
        let &[before, word, next, after] = window else { return None };
        let bytes = word.starts_with(char::is_alphabetic).then_some(word.as_bytes())?;
        let has = |name: &[u8]| bytes.windows(name.len()).any(|it| it[0] == name[0] && it == name);
        let is_word = |name: &str| is_form(word, name) || name.len() > 5 && has(name.as_bytes());
        let is_pair = |name: &str| name.strip_prefix(word).is_some_and(|end| is_form(next, end));
        let may_be = |name: &[u8]| name[0] == bytes[0] || name.len() < bytes.len() && has(name);
        let is_it = |name: &&&str| may_be(name.as_bytes()) && (is_word(name) || is_pair(name));
        let known = NAMES.iter().find_map(|&(fits, all)| Some((fits, all.iter().find(is_it)?)));
        let rest = text[offset(&text, word) + word.len()..].trim_start_matches([' ', '"', '\'']);
        let (name, follower, fits): (_, _, Fits) = match known {
            Some((fits, name)) if is_word(name) => (word.into(), next, fits),
            Some((fits, _)) => ([word, next].join(" "), after, fits),
            _ if !KEYS.contains(&word) || !rest.starts_with([':', '=']) => return None,
            _ if next.is_empty() || next == "sudoku" || is_among(next, CLASSIC) => return None,
            _ => (word.into(), next, |_| true),
        };
        (!is_among(before, BEFORE) && !is_among(follower, AFTER)).then_some((name, fits))
    };
    words.windows(4).filter_map(name).collect()
}

/// Refuses a puzzle that lacks a rule which is named. A puzzle file or a link speaks for itself.
pub fn check(outcome: Outcome, names: &[Name]) -> Outcome {
    let entry = outcome?;
    let lacking = names.iter().find(|(_, fits)| !entry.sudoku.variants().iter().any(fits));
    let Some((name, _)) = lacking.filter(|_| entry.notes.is_none()) else { return Ok(entry) };
    let cause = format!("`{name}` names a variant; state it in a puzzle file, or remove the name");
    Err(entry.layout.error(entry.line, cause))
}
