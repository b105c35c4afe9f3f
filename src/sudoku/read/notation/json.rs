//! JSON objects. Any field may hold a puzzle, and the others may say what it is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Deserializer, from_str};

use super::{Part, Parts, list, solo};
use crate::sudoku::read::file;
use crate::sudoku::read::text::{line::has_remains, titles::speaks_of_solution};
use crate::sudoku::read::token::{Mark, is_digit_or_blank, offset, tokens};

const MAX_DEPTH: usize = 32;

pub fn read(text: &str) -> Parts {
    let text = &strict(text);
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |part: &str| line_ends.partition_point(|&end| end < offset(text, part));
    let (mut parts, mut rest) = (Vec::new(), &text[..]);
    while let Some(start) = rest.find('{') {
        let cause = match Deserializer::from_str(&rest[start..]).into_iter::<&RawValue>().next() {
            Some(Ok(object)) => {
                parts.extend(record(object.get(), &line, 0));
                rest = &rest[start + object.get().len()..];
                continue;
            }
            Some(Err(fault)) if !fault.is_eof() => format!("the record is not JSON: {fault}"),
            _ => "the record breaks off before its end".into(),
        };
        parts.push((line(&rest[start..]), Part::Puzzle(Err(cause))));
        return parts;
    }
    parts.extend(has_remains(rest).then(|| (line(rest), Part::Text(rest.into()))));
    parts
}

/// JSON for what Python or JavaScript writes nearly as JSON.
fn strict(text: &str) -> String {
    let text = if text.contains('"') { text.into() } else { text.replace('\'', "\"") };
    let text = text.replace("None", "null").replace("True", "true").replace("False", "false");
    let is_trailing = |rest: &str| rest.trim_start().starts_with([']', '}']);
    let items = text.trim_end().split(',');
    items.flat_map(|item| [if is_trailing(item) { "" } else { "," }, item]).skip(1).collect()
}

/// An object's words come first, since they speak of all its cells. Its strings share a line, as the
/// fields of CSV do. In a list of objects, each is a record of its own.
fn record(object: &str, line: &dyn Fn(&str) -> usize, depth: usize) -> Parts {
    let (mut words, mut strings, mut parts) = (String::new(), String::new(), Parts::new());
    let refusal = |cause: &str| vec![(line(object), Part::Puzzle(Err(cause.into())))];
    let mut pending = vec![(String::new(), object, depth)];
    while let Some((key, value, depth)) = pending.pop() {
        let kind = |first| if value.starts_with(first) { value } else { "" };
        let (items, at) = (from_str::<Vec<&RawValue>>(kind('[')).unwrap_or_default(), line(value));
        let text = from_str::<String>(kind('"')).unwrap_or_else(|_| value.into());
        if file::is_unheeded_rule(&key, value) {
            return refusal(&file::unheeded(&key));
        } else if depth > MAX_DEPTH {
            return refusal("the record is nested too deeply");
        } else if let Ok(fields) = from_str::<BTreeMap<String, &RawValue>>(kind('{')) {
            let start = pending.len();
            pending.extend(fields.into_iter().map(|(key, value)| (key, value.get(), depth + 1)));
            pending[start..].sort_by_key(|(_, value, _)| Reverse(offset(object, value)));
            continue;
        }
        let has_records = items.iter().any(|item| item.get().starts_with('{'));
        if has_records && items.iter().any(|item| has_cells(item.get())) {
            parts.extend(items.iter().flat_map(|item| record(item.get(), line, depth + 1)));
            continue;
        }
        let is_unset = ["", "[]", "0"].contains(&&*text);
        words.extend((!is_unset).then(|| format!("{key}: {text:.200}, ")));
        let has_cells = !has_records && has_cells(&text);
        if has_cells && items.is_empty() && !text.contains([' ', '\n']) {
            strings += &format!("{text} ");
        } else if has_cells {
            let lines = text.lines().map(|text| (0, Part::Text(format!("\"{text}\""))));
            let cells = if items.is_empty() { lines.collect() } else { list::read(value) };
            let title = speaks_of_solution(&key).then_some(Part::Aside(key));
            parts.push((at, title.unwrap_or(Part::Text(String::new()))));
            parts.extend(cells.into_iter().map(|(more, part)| (at + more, part)));
        }
    }
    if strings.is_empty() && parts.is_empty() {
        return refusal("the record holds no puzzle as a string or an array of all its cells");
    }
    let first = [Part::Aside(words), Part::Text(strings)].map(|part| (line(object), part));
    first.into_iter().chain(parts).collect()
}

/// Whether a value may be a puzzle, and not an ID, a date or a remark.
fn has_cells(value: &str) -> bool {
    let cells = value.split(['[', ']', '\n']).flat_map(tokens).filter_map(Mark::of);
    let is_small = matches!(value.len(), 16 | 36) && value.chars().all(is_digit_or_blank);
    has_remains(value) || cells.count() >= 16 || solo::is_id(value) || is_small
}
