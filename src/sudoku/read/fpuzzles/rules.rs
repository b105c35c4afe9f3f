//! The variants under one key of an f-puzzles object.

use serde::Deserialize;
use serde_json::Value;

use crate::sudoku::markings::definition::{Form, Numbers, ray};
use crate::sudoku::{Cell, Kind, Variant};

/// An item of any rule's list.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Item {
    cell: Option<String>,
    cells: Vec<String>,
    clone_cells: Vec<String>,
    lines: Vec<Vec<String>>,
    value: Value,
    values: Vec<u32>,
}

pub fn read(key: &str, value: &Value, size: usize) -> Result<Vec<Variant>, String> {
    let kind =
        Kind::ALL.iter().copied().find(|kind| !key.is_empty() && kind.definition().link_key == key);
    let is_other_list = ["killercage", "thermometer", "arrow", "sandwichsum"].contains(&key);
    let switch = match (key, kind) {
        ("diagonal-", _) => Variant::FallingDiagonal,
        ("diagonal+", _) => Variant::RisingDiagonal,
        ("antiknight", _) => Variant::AntiKnight,
        ("antiking", _) => Variant::AntiKing,
        ("negative", _) => {
            let names = Vec::<String>::deserialize(value)
                .map_err(|fault| format!("in `{key}`: {fault}"))?;
            let each = names
                .iter()
                .map(|name| read(&format!("negative {name}"), &Value::Bool(true), size));
            return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
        }
        (_, Some(kind)) if kind.definition().form == Form::Switch => kind.on([]),
        (_, None) if !is_other_list => {
            return Err(format!("the rule `{key}` is not one that this program knows"));
        }
        _ => return list(key, kind, value, size).map_err(|fault| format!("in `{key}`: {fault}")),
    };
    if *value == true { Ok(vec![switch]) } else { Err(format!("`{key}` must be true or false")) }
}

fn list(key: &str, kind: Option<Kind>, value: &Value, size: usize) -> Result<Vec<Variant>, String> {
    let items = Vec::<Item>::deserialize(value).map_err(|fault| fault.to_string())?;
    if let Some(kind) = kind.filter(|kind| kind.definition().form == Form::Cells) {
        let mut all = cells(items.iter().flat_map(|item| item.cell.iter().chain(&item.cells)))?;
        all.sort_unstable();
        all.dedup();
        return Ok(vec![kind.on(all)]);
    }
    let each = items.iter().map(|item| match kind {
        Some(kind) => item.markings(kind, size),
        None => item.others(key, size),
    });
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

impl Item {
    fn markings(&self, kind: Kind, size: usize) -> Result<Vec<Variant>, String> {
        let (definition, own) = (kind.definition(), cells(&self.cells)?);
        let number = match self.value.as_str() {
            Some("X" | "x") if kind == Kind::Xv => Some(10),
            Some("V" | "v") if kind == Kind::Xv => Some(5),
            _ => self.number()?,
        };
        Ok(match (kind, number, &own[..]) {
            (Kind::Difference, None | Some(1), &[a, b]) => vec![Variant::WhiteDot(a, b)],
            (Kind::Ratio, None | Some(2), &[a, b]) => vec![Variant::BlackDot(a, b)],
            // The editor keeps a clue whose number has not been typed.
            (_, None, _) if matches!(definition.numbers, Numbers::Required(_)) => Vec::new(),
            _ => match definition.form {
                Form::Line => {
                    self.lines()?.into_iter().map(|line| kind.with(line, number)).collect()
                }
                Form::FromEdge => vec![kind.with(self.line_of_sight(size)?, number)],
                Form::Corner => vec![kind.with(own, self.values.clone())],
                _ => vec![kind.with([own, cells(&self.clone_cells)?].concat(), number)],
            },
        })
    }

    fn others(&self, key: &str, size: usize) -> Result<Vec<Variant>, String> {
        let mut own = cells(&self.cells)?;
        Ok(match key {
            "killercage" => {
                vec![Variant::Cage { cells: own, sum: self.number()?.filter(|&sum| sum > 0) }]
            }
            "thermometer" => self.lines()?.into_iter().map(Variant::Thermometer).collect(),
            "arrow" => {
                own.sort_unstable();
                let arrow = |line: Vec<Cell>| match own[..] {
                    [circle] => Variant::Arrow { circle, shaft: line[1..].to_vec() },
                    _ => Kind::PillArrow.with([&own, &line[1..]].concat(), [own.len() as u32]),
                };
                self.lines()?.into_iter().map(arrow).collect()
            }
            _ => {
                let line = self.line_of_sight(size)?;
                let sandwich = |sum| match (line[0], line[1]) {
                    ((row, _), (next, _)) if row == next => Variant::RowSandwich { row, sum },
                    ((_, column), _) => Variant::ColumnSandwich { column, sum },
                };
                self.number()?.map(sandwich).into_iter().collect()
            }
        })
    }

    fn number(&self) -> Result<Option<u32>, String> {
        match self.value.is_null() || self.value == "" {
            true => Ok(None),
            false => number(&self.value)
                .map(Some)
                .ok_or_else(|| format!("{} is not a whole number", self.value)),
        }
    }

    /// A click without a drag leaves a line of one cell, which says nothing.
    fn lines(&self) -> Result<Vec<Vec<Cell>>, String> {
        self.lines.iter().filter(|line| line.len() > 1).map(cells).collect()
    }

    /// The row or column that a clue outside the grid looks along.
    fn line_of_sight(&self, size: usize) -> Result<Vec<Cell>, String> {
        let name = self.cell.as_deref().unwrap_or_default();
        let is_within = |line| (1..=size).contains(&line);
        let (first, step) = match position(name) {
            Some((0, col)) if is_within(col) => ((0, col - 1), (1, 0)),
            Some((row, 0)) if is_within(row) => ((row - 1, 0), (0, 1)),
            Some((row, col)) if row == size + 1 && is_within(col) => ((size - 1, col - 1), (-1, 0)),
            Some((row, col)) if col == size + 1 && is_within(row) => ((row - 1, size - 1), (0, -1)),
            _ => return Err(format!("{name:?} is not beside a row or a column")),
        };
        Ok(ray(first, step, size).collect())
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
