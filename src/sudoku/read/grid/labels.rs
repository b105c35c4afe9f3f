//! The numbers or letters that name rows and columns.

use super::{Role, Row};
use crate::sudoku::read::token::{DELIMITERS, characters, offset, tokens};

/// The place of a label in its count: `3`, `3.`, `r3`, or `C`, which counts from 101.
fn ordinal(label: &str) -> Option<u16> {
    let number = label.trim_matches('*').trim_start_matches(['r', 'R', 'c', 'C', 'V']);
    match *label.trim_matches('*').as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u16::from(letter & 31) + 100),
        _ => number.trim_end_matches(".0").trim_end_matches('.').parse().ok().filter(|&n| n < 100),
    }
}

/// Whether the labels count up from 0, 1 or A, once or several times over. Players leave out the I.
fn is_count<'a>(labels: impl Iterator<Item = &'a str>, may_restart: bool) -> bool {
    let Some(all) = labels.map(ordinal).collect::<Option<Vec<_>>>() else { return false };
    let restarts = |pair: &[u16]| may_restart && pair[1] == all[0] && pair[0] >= all[0] + 3;
    matches!(all[..], [0 | 1 | 101, ..])
        && all.windows(2).all(|pair| pair[1] == pair[0] + 1 || pair == [108, 110] || restarts(pair))
}

/// Whether the line counts the columns, perhaps after a word in the corner.
pub fn is_heading(text: &str) -> bool {
    let is_corner = |token: &&str| ordinal(token).is_none() && !token.contains(char::is_numeric);
    let spaced = tokens(text).skip(tokens(text).take(2).take_while(is_corner).count());
    let fields = text.matches(DELIMITERS).count().max(text.matches('|').count());
    let is_enough = |length: usize| length >= 4 && fields <= length + 4;
    is_enough(spaced.clone().count()) && is_count(spaced, false)
        || is_enough(characters(text).count()) && is_count(characters(text), false)
}

/// The rows without the labels or bullets at their starts, and then without those at their ends, as
/// far as they have such.
pub fn without(rows: &[Row]) -> Vec<Vec<Row>> {
    let led = cut(rows, true);
    let trailed = cut(led.as_deref().unwrap_or(rows), false);
    led.into_iter().chain(trailed).collect()
}

fn cut(rows: &[Row], is_leading: bool) -> Option<Vec<Row>> {
    let (mut kept, mut labels, mut margins) = (Vec::new(), Vec::new(), Vec::new());
    for row in rows.iter().filter(|row| row.role == Role::Cells || row.role > Role::Empty) {
        let mut text = &row.text[..];
        if row.role == Role::Cells {
            let label = if is_leading { tokens(text).next() } else { tokens(text).next_back() }?;
            let (before, rest) = text.split_at(offset(text, label));
            let after = &rest[label.len()..];
            text = match is_leading {
                true => after.trim_start_matches(' ').strip_prefix(DELIMITERS).unwrap_or(after),
                false => before.trim_end_matches(' ').strip_suffix(DELIMITERS).unwrap_or(before),
            };
            margins.push(if is_leading { before } else { after }.trim_matches(' '));
            labels.push(label);
        }
        kept.push((text, row));
    }
    let is_column = labels.len() >= 4 && margins.iter().all(|margin| *margin == margins[0]);
    let is_bulleted = ["-", "*"].iter().any(|bullet| labels.iter().all(|label| label == bullet));
    let kept = kept.into_iter().map(|(text, row)| Row { text: text.into(), ..*row });
    (is_column && (is_bulleted || is_count(labels.into_iter(), true))).then(|| kept.collect())
}
