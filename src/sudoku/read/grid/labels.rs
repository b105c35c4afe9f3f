//! The numbers or letters that name rows and columns.

use super::super::token::{DELIMITERS, characters, offset, tokens};
use super::{Role, View};

/// The place of a label in its count, and whether it is a letter: `3`, `3.`, `r3`, `C`.
fn ordinal(label: &str) -> Option<(usize, bool)> {
    let label = label.trim_matches('*');
    match *label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some((usize::from(letter.to_ascii_lowercase() - b'a') + 1, true))
        }
        _ => {
            let number = label.strip_prefix(['r', 'R', 'c', 'C', 'V']).unwrap_or(label);
            let number = number.strip_suffix(".0").or(number.strip_suffix('.')).unwrap_or(number);
            Some((number.parse::<u16>().ok()?.into(), false))
        }
    }
}

/// Whether the labels count up from 0, 1 or A, once or several times over.
fn is_count<'a>(labels: impl Iterator<Item = &'a str>, may_restart: bool) -> bool {
    let mut ordinals = labels.map(ordinal);
    let Some(Some(first @ (0 | 1, _))) = ordinals.next() else { return false };
    let mut last = first.0;
    ordinals.all(|ordinal| {
        ordinal.is_some_and(|(next, is_letter)| {
            // Players leave out the letter I.
            let follows = next == last + 1 || (is_letter && (last, next) == (8, 10));
            let restarts = may_restart && next == first.0 && last >= 3;
            last = next;
            is_letter == first.1 && (follows || restarts)
        })
    })
}

/// How many columns the line names, if it counts them.
pub fn heading_length(text: &str) -> Option<usize> {
    let is_corner = |token: &&str| {
        ordinal(token).is_none() && !token.contains(|next: char| next.is_ascii_digit())
    };
    let spaced = tokens(text).skip(tokens(text).take(2).take_while(is_corner).count());
    let length = if is_count(spaced.clone(), false) && spaced.clone().nth(1).is_some() {
        spaced.count()
    } else if is_count(characters(text), false) {
        characters(text).count()
    } else {
        return None;
    };
    let fields = text.matches(DELIMITERS).count().max(text.matches('|').count());
    (length >= 4 && fields <= length + 4).then_some(length)
}

/// The rows without the labels or bullets at their starts, if they have such.
pub fn without_leading<'a>(rows: &[View<'a>]) -> Option<Vec<View<'a>>> {
    without(rows, |text| {
        let label = tokens(text).next()?;
        let (margin, rest) = text.split_at(offset(text, label));
        let rest = &rest[label.len()..];
        let rest = rest.trim_start_matches(' ').strip_prefix(DELIMITERS).unwrap_or(rest);
        Some((margin, label, rest))
    })
}

/// Likewise at their ends.
pub fn without_trailing<'a>(rows: &[View<'a>]) -> Option<Vec<View<'a>>> {
    without(rows, |text| {
        let label = tokens(text).next_back()?;
        let (rest, margin) = text.split_at(offset(text, label));
        let rest = rest.trim_end_matches(' ').strip_suffix(DELIMITERS).unwrap_or(rest);
        Some((&margin[label.len()..], label, rest))
    })
}

/// `cut` gives what lies outside a row's label, the label, and the rest of the row.
fn without<'a>(
    rows: &[View<'a>],
    cut: impl Fn(&'a str) -> Option<(&'a str, &'a str, &'a str)>,
) -> Option<Vec<View<'a>>> {
    let labelled = || rows.iter().filter(|row| row.role == Role::Cells);
    let cuts: Vec<_> = labelled().map(|row| cut(row.text)).collect::<Option<_>>()?;
    let labels = || cuts.iter().map(|&(_, label, _)| label);
    let is_column = cuts.len() >= 4
        && cuts.iter().all(|cut| cut.0.trim_matches(' ') == cuts[0].0.trim_matches(' '));
    let is_bulleted = labels().all(|label| label == "-") || labels().all(|label| label == "*");
    (is_column && (is_bulleted || is_count(labels(), true) || is_count(labels().rev(), true)))
        .then(|| labelled().zip(&cuts).map(|(&row, &(.., text))| View { text, ..row }).collect())
}
