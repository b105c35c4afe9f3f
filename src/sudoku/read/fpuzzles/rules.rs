//! The variants under one key of an f-puzzles object.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use crate::sudoku::variants::definition::Numbers;
use crate::sudoku::variants::form::{Form, ray};
use crate::sudoku::{Cell, Kind, Variant};

/// An item of any rule's list.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Item {
    cell: Option<String>,
    direction: String,
    cells: Vec<String>,
    clone_cells: Vec<String>,
    lines: Vec<Vec<String>>,
    value: Value,
    values: Vec<u32>,
}

pub fn read(key: &str, value: &Value, size: usize) -> Result<Vec<Variant>, String> {
    let within = |fault| format!("in `{key}`: {fault}");
    if key == "negative" {
        let names = Vec::<String>::deserialize(value).map_err(|fault| within(fault.to_string()))?;
        let rules = names.iter().filter(|&name| name != "foglight");
        let each = rules.map(|name| read(&format!("negative {name}"), &Value::Bool(true), size));
        return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
    }
    // Of the kinds that share a key, the last is the most general.
    let kind =
        Kind::ALL.iter().rfind(|kind| kind.definition().link.key().is_some_and(|own| own == key));
    let &kind = kind.ok_or(format!("the rule `{key}` is not one that this program knows"))?;
    match kind.definition().form {
        Form::Switch if *value == true => Ok(vec![kind.on([])]),
        Form::Switch => Err(format!("`{key}` must be true or false")),
        _ => list(kind, value, size).map_err(within),
    }
}

fn list(kind: Kind, value: &Value, size: usize) -> Result<Vec<Variant>, String> {
    let items = Vec::<Item>::deserialize(value).map_err(|fault| fault.to_string())?;
    if kind.definition().form == Form::Cells {
        let all = cells(items.iter().flat_map(|item| item.cell.iter().chain(&item.cells)))?;
        return Ok(vec![kind.on(BTreeSet::from_iter(all))]);
    }
    let each = items.iter().map(|item| item.variants(kind, size));
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

impl Item {
    fn variants(&self, kind: Kind, size: usize) -> Result<Vec<Variant>, String> {
        let (definition, mut own) = (kind.definition(), cells(&self.cells)?);
        let number = match self.value.as_str() {
            Some("X" | "x") if kind == Kind::Xv => Some(10),
            Some("V" | "v") if kind == Kind::Xv => Some(5),
            _ if self.value.is_null() || self.value == "" => None,
            _ => Some(number(&self.value).ok_or(format!("{} is not a whole number", self.value))?),
        };
        // A click without a drag leaves a line of one cell, which says nothing.
        let lines = self.lines.iter().filter(|line| line.len() > 1).map(cells);
        let lines = lines.collect::<Result<Vec<_>, _>>()?.into_iter();
        Ok(match (kind, definition.form, number) {
            (Kind::Difference, _, None | Some(1)) => vec![Kind::WhiteDot.on(own)],
            (Kind::Ratio, _, None | Some(2)) => vec![Kind::BlackDot.on(own)],
            (Kind::Cage, _, Some(0)) => vec![kind.on(own)],
            (Kind::Arrow, ..) => {
                own.sort_unstable();
                let pill = (own.len() != 1).then_some(own.len() as u32);
                let kind = if pill.is_some() { Kind::PillArrow } else { kind };
                lines.map(|line| kind.with([&own, &line[1..]].concat(), pill)).collect()
            }
            // The editor keeps a clue whose number has not been typed.
            (.., None) if matches!(definition.numbers, Numbers::Required(_)) => Vec::new(),
            (_, Form::Line, _) if self.lines.is_empty() => vec![kind.with(own, number)],
            (_, Form::Line, _) => lines.map(|line| kind.with(line, number)).collect(),
            (_, Form::Column, _) => vec![match self.line_of_sight(size)?[..] {
                [a, b, ..] if a.0 == b.0 => Kind::RowSandwich.with([(a.0, 0)], number),
                [a, b, ..] if a.1 == b.1 => kind.with([(0, a.1)], number),
                _ => return Err("a clue is not beside a row or a column".into()),
            }],
            (_, Form::Diagonal, _) if self.direction.is_empty() => vec![kind.with(own, number)],
            (_, Form::FromEdge | Form::Diagonal, _) => {
                vec![kind.with(self.line_of_sight(size)?, number)]
            }
            (_, Form::Corner, _) => vec![kind.with(own, self.values.clone())],
            _ => vec![kind.with([own, cells(&self.clone_cells)?].concat(), number)],
        })
    }

    /// The cells that a clue outside the grid looks along: in its direction, or else straight in.
    fn line_of_sight(&self, size: usize) -> Result<Vec<Cell>, String> {
        let name = self.cell.as_deref().unwrap_or_default();
        let fault = || format!("{name:?} does not look along a line of the grid");
        let (row, col) = position(name).ok_or_else(fault)?;
        let inward = |line| isize::from(line == 0) - isize::from(line == size + 1);
        let goes = |letter| isize::from(self.direction.contains(letter));
        let step = match self.direction.is_empty() {
            true => (inward(row), inward(col)),
            false => (goes('D') - goes('U'), goes('R') - goes('L')),
        };
        let first = row.checked_add_signed(step.0 - 1).zip(col.checked_add_signed(step.1 - 1));
        let first = first.filter(|&(row, col)| step != (0, 0) && row.max(col) < size);
        Ok(ray(first.ok_or_else(fault)?, step, size).collect())
    }
}

/// The editor writes a number as text.
pub fn number(value: &Value) -> Option<u32> {
    value.as_str().map_or_else(|| value.as_u64()?.try_into().ok(), |text| text.trim().parse().ok())
}

/// The row and the column of `R1C2`, from 1.
fn position(name: &str) -> Option<Cell> {
    let (row, col) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    row.parse().ok().zip(col.parse().ok())
}

fn cells<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<Vec<Cell>, String> {
    let cell = |name: &String| {
        let cell = position(name).and_then(|(row, col)| row.checked_sub(1).zip(col.checked_sub(1)));
        cell.ok_or_else(|| format!("{name:?} is not a cell of the grid"))
    };
    names.into_iter().map(cell).collect()
}
