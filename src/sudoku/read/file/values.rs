//! The values of a puzzle file: lists, and cells such as `r1c2` or the range `r1c1-4`.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use crate::sudoku::{Cell, Shape};

pub type Value<'a> = Spanned<DeValue<'a>>;
/// By keys such as `size` and `kropki.white`.
pub type Values<'a> = BTreeMap<String, &'a Value<'a>>;
/// Where in the text something is wrong, and what.
pub type Fault = (Range<usize>, String);

pub fn at<T, E: ToString>(value: &Spanned<T>) -> impl Fn(E) -> Fault {
    move |cause| (value.span(), cause.to_string())
}

pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    T::deserialize(ValueDeserializer::from(value.clone()))
        .map_err(|error| at(value)(error.message().trim()))
}

/// The items of a list, or else the value alone.
pub fn items<'a, 'b>(value: &'a Value<'b>) -> &'a [Value<'b>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', ';', '\t', '\r', '\n']).filter(|word| !word.is_empty())
}

/// The cells of a text or a list of texts.
pub fn cells(value: &Value) -> Result<Vec<Cell>, Fault> {
    let mut cells = Vec::new();
    for item in items(value) {
        let expected = || at(item)("expected cells, as in \"r1c1 r1c2\"");
        for name in words(item.get_ref().as_str().ok_or_else(expected)?) {
            cells.extend(range(name).map_err(at(item))?);
            if cells.len() > 2 * Shape::SIZES.end().pow(2) {
                return Err(at(value)("the list has more cells than any grid"));
            }
        }
    }
    Ok(cells)
}

pub fn range(name: &str) -> Result<Vec<Cell>, String> {
    let parts = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    let fault =
        || format!("{name:?} is not a cell such as \"r1c2\", or a range such as \"r1c1-4\"");
    let (rows, cols) =
        parts.and_then(|(rows, cols)| lines(rows).zip(lines(cols))).ok_or_else(fault)?;
    Ok(rows.iter().flat_map(|&row| cols.iter().map(move |&col| (row, col))).collect())
}

/// The lines of `3`, `3-5` or `5-3`, from 0 and in that order.
pub fn lines(text: &str) -> Option<Vec<usize>> {
    let index = |number: &str| usize::from(number.parse::<u16>().ok()?).checked_sub(1);
    let Some((first, last)) = text.split_once('-') else { return Some(vec![index(text)?]) };
    let (first, last) = (index(first)?, index(last)?);
    let lines = (first..=last).chain((last..=first).rev().filter(|_| last < first));
    (first.max(last) < *Shape::SIZES.end()).then(|| lines.collect())
}
