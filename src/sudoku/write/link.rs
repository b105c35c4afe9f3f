//! Writes f-puzzles' JSON, and a link that holds it.

use serde_json::{Value, json};

use super::{Lists, WriteError, region_of};
use crate::Sudoku;
use crate::model::MarkKind;
use crate::sudoku::markings::definition::{Form, heading};
use crate::sudoku::{Cell, Digits, Entry, HouseKind, Kind, Marking, Shape, Variant};

/// The kinds that the sites draw themselves. Any other gets a drawing made of its marks.
const DRAWN: &str = "palindrome betweenline extraregion clone quadruple xv difference ratio odd even minimum maximum littlekillersum";

/// Where a link opens a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Website {
    /// The f-puzzles editor.
    FPuzzles,
    /// SudokuPad, for playing.
    SudokuPad,
}

impl Entry {
    /// A link that holds the whole puzzle. Without written rules, it gets a sentence for each kind of variant.
    ///
    /// # Errors
    /// If f-puzzles has no way to state one of its variants.
    pub fn to_link(&self, website: Website) -> Result<String, WriteError> {
        let (sudoku, notes) = (self.sudoku(), self.notes.clone().unwrap_or_default());
        let mut lists = Lists(Vec::new());
        for variant in sudoku.variants() {
            add(variant, sudoku, &mut lists).ok_or_else(|| refusal(variant))?;
        }
        let mut puzzle = json!({
            "size": sudoku.shape().size(), "title": notes.title, "author": notes.author, "grid": grid(sudoku),
        });
        for (key, items) in lists.0 {
            puzzle[key] = if items[0] == true { true.into() } else { items.into() };
        }
        // Some variants are stated as others, and the sentences must fit what a player sees.
        let stated: Sudoku =
            puzzle.to_string().parse().map_err(|fault| refusal(format!("it: {fault}")))?;
        let mut sentences = vec!["Normal Sudoku rules apply."];
        for meaning in stated.variants().iter().map(Variant::meaning) {
            sentences.extend((!sentences.contains(&meaning)).then_some(meaning));
        }
        puzzle["ruleset"] =
            if notes.rules.is_empty() { sentences.join("\n") } else { notes.rules }.into();
        if let Some(solution) = notes.solution {
            puzzle["solution"] = solution.digits().into();
        }
        let payload = lz_str::compress_to_base64(&puzzle.to_string());
        Ok(match website {
            Website::FPuzzles => format!("https://www.f-puzzles.com/?load={payload}"),
            Website::SudokuPad => {
                format!("https://sudokupad.app/fpuzzles{}", payload.replace('/', "%2F"))
            }
        })
    }
}

fn refusal(what: impl ToString) -> WriteError {
    WriteError { form: "a link", what: what.to_string() }
}

fn grid(sudoku: &Sudoku) -> Vec<Vec<Value>> {
    let (shape, size) = (sudoku.shape(), sudoku.shape().size());
    let usual = Shape::of_size(size).unwrap_or(shape);
    let cell = |cell: Cell| {
        let mut object = json!({});
        if sudoku.board()[cell] > 0 {
            object = json!({ "value": sudoku.board()[cell], "given": true });
        }
        let marks = sudoku.pencilmarks().map(|marks| marks[shape.place(cell)]);
        if let Some(marks) = marks.filter(|&marks| marks != Digits::up_to(size)) {
            object["givenPencilMarks"] = marks.iter().collect();
        }
        if region_of(sudoku, cell) != usual.region_of(cell) {
            object["region"] = region_of(sudoku, cell).into();
        }
        object
    };
    (0..size).map(|row| (0..size).map(|col| cell((row, col))).collect()).collect()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|(row, col)| format!("R{}C{}", row + 1, col + 1)).collect()
}

/// `None` if it cannot be stated.
fn add(variant: &Variant, sudoku: &Sudoku, lists: &mut Lists<Value>) -> Option<()> {
    let has = |test: &dyn Fn(&Variant) -> bool| sudoku.variants().iter().any(test);
    let arrow = |pill: &[Cell], shaft: &[Cell]| {
        let start = pill
            .iter()
            .min_by_key(|cell| cell.0.abs_diff(shaft[0].0) + cell.1.abs_diff(shaft[0].1));
        json!({ "cells": names(pill), "lines": [names(&[&[*start.unwrap_or(&shaft[0])], shaft].concat())] })
    };
    match variant {
        Variant::Jigsaw(_) => {}
        Variant::FallingDiagonal => lists.add("diagonal-", true.into()),
        Variant::RisingDiagonal => lists.add("diagonal+", true.into()),
        Variant::AntiKnight => lists.add("antiknight", true.into()),
        Variant::AntiKing => lists.add("antiking", true.into()),
        Variant::Windoku => {
            let windows = sudoku.houses().iter().filter(|house| house.kind() == HouseKind::Window);
            windows.for_each(|window| {
                lists.add("extraregion", json!({ "cells": names(window.cells()) }))
            });
        }
        Variant::Cage { cells, sum } => {
            let sum = sum.map_or_else(String::new, |sum| sum.to_string());
            lists.add(
                "killercage",
                json!({ "cells": names(cells), "value": (sum != "0").then_some(sum)? }),
            );
        }
        Variant::Thermometer(cells) => lists.add("thermometer", json!({ "lines": [names(cells)] })),
        Variant::Arrow { circle, shaft } => lists.add("arrow", arrow(&[*circle], shaft)),
        &Variant::WhiteDot(a, b) => lists.add("difference", json!({ "cells": names(&[a, b]) })),
        &Variant::BlackDot(a, b) => lists.add("ratio", json!({ "cells": names(&[a, b]) })),
        // In a link, the negative rule would speak of the other ratios too.
        Variant::AllDotsGiven if has(&|other| other.of_kind(Kind::Ratio).is_some()) => return None,
        Variant::AllDotsGiven => {
            lists.add("nonconsecutive", true.into());
            lists.add("negative", "ratio".into());
        }
        Variant::RowSandwich { row, sum } => {
            lists.add(
                "sandwichsum",
                json!({ "cell": format!("R{}C0", row + 1), "value": sum.to_string() }),
            );
        }
        Variant::ColumnSandwich { column, sum } => {
            lists.add(
                "sandwichsum",
                json!({ "cell": format!("R0C{}", column + 1), "value": sum.to_string() }),
            );
        }
        Variant::Marking(marking @ Marking { kind, cells, numbers }) => match kind {
            // A link reads a pill in reading order, and exempts dotted pairs from being non-consecutive.
            Kind::PillArrow => {
                let (pill, shaft) = cells.split_at(numbers[0] as usize);
                lists.add("arrow", pill.is_sorted().then(|| arrow(pill, shaft))?);
            }
            Kind::NonConsecutive => lists.add(
                "nonconsecutive",
                (!has(&|other| other.dot().is_some())).then_some(true)?.into(),
            ),
            Kind::GreaterThan => {
                lists.add("thermometer", json!({ "lines": [names(&[cells[1], cells[0]])] }))
            }
            _ => add_marking(marking, sudoku.shape().size(), lists)?,
        },
    }
    Some(())
}

fn add_marking(marking: &Marking, size: usize, lists: &mut Lists<Value>) -> Option<()> {
    let (definition, cells) = (marking.kind.definition(), names(&marking.cells));
    let key = Some(definition.link_key).filter(|key| !key.is_empty())?;
    let (down, across) = heading(&marking.cells, size).unwrap_or_default();
    let outside = marking
        .cells
        .first()
        .map(|&(row, col)| format!("R{}C{}", row as isize + 1 - down, col as isize + 1 - across));
    let direction = [if down > 0 { "D" } else { "U" }, if across > 0 { "R" } else { "L" }].concat();
    let items = match definition.form {
        Form::Switch => vec![key.strip_prefix("negative ").map_or(true.into(), Value::from)],
        Form::Cells => cells.iter().map(|cell| json!({ "cell": cell, "cells": [cell] })).collect(),
        Form::Group | Form::Pair => vec![json!({ "cells": cells })],
        Form::Line => vec![json!({ "lines": [cells] })],
        Form::Corner => vec![json!({ "cells": cells, "values": marking.numbers })],
        Form::FromEdge => vec![json!({ "cell": outside })],
        Form::Diagonal => vec![json!({ "cell": outside, "cells": cells, "direction": direction })],
        Form::TwoShapes => vec![
            json!({ "cells": cells[..cells.len() / 2], "cloneCells": cells[cells.len() / 2..] }),
        ],
    };
    for mut item in items {
        match (marking.kind, &marking.numbers[..]) {
            (Kind::Xv, [sum]) => item["value"] = if *sum == 5 { "V" } else { "X" }.into(),
            (kind, [number]) if kind != Kind::Quadruple => {
                item["value"] = number.to_string().into()
            }
            _ => {}
        }
        lists.add(if key.starts_with("negative") { "negative" } else { key }, item);
    }
    let is_drawn = DRAWN.split(' ').any(|drawn| drawn == key);
    for mark in (definition.marks)(marking).into_iter().filter(|_| !is_drawn) {
        let (colour, noun) = (colour(mark.hue.unwrap_or(0)), definition.noun);
        if mark.kind == MarkKind::Thermometer {
            let bulb = json!({ "cells": [cells[0]], "baseC": colour, "outlineC": colour, "width": 0.8, "height": 0.8, "fromConstraint": noun });
            lists.add("circle", bulb);
        }
        let (key, mut drawing) = match mark.kind {
            MarkKind::Outside => (
                "text",
                json!({ "cells": [outside], "value": mark.text, "fontC": "#000000", "size": 0.5 }),
            ),
            MarkKind::Area => {
                ("cage", json!({ "cells": cells, "outlineC": colour, "fontC": "#000000" }))
            }
            _ => ("line", json!({ "lines": [cells], "outlineC": colour, "width": 0.25 })),
        };
        drawing["fromConstraint"] = noun.into();
        lists.add(key, drawing);
    }
    Some(())
}

/// A light colour of this hue, as `#RRGGBB`.
fn colour(hue: u16) -> String {
    let [red, green, blue] = [0, 120, 240].map(|peak| {
        let distance = hue.abs_diff(peak).min(360 - hue.abs_diff(peak));
        240 - 2 * (distance.clamp(60, 120) - 60)
    });
    format!("#{red:02X}{green:02X}{blue:02X}")
}
