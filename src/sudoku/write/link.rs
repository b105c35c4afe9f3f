//! Writes f-puzzles' JSON, and a link that holds it.

use serde_json::{Value, json};

use super::{Lists, WriteError, region_of};
use crate::Sudoku;
use crate::model::{Mark, MarkKind};
use crate::sudoku::variants::Marking;
use crate::sudoku::variants::definition::Link;
use crate::sudoku::variants::form::{Form, heading};
use crate::sudoku::{Cell, Digits, Entry, HouseKind, Kind, Reader, Shape, cell_name};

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
    /// A link that holds the whole puzzle. Its written rules are followed by a sentence for each kind of
    /// variant, and one for each variant that the sites do not draw themselves.
    ///
    /// # Errors
    /// If f-puzzles has no way to state one of its variants.
    pub fn to_link(&self, website: Website) -> Result<String, WriteError> {
        let (sudoku, notes) = (self.sudoku(), self.notes.clone().unwrap_or_default());
        let mut lists = Lists(Vec::new());
        for marking in sudoku.markings() {
            add(marking, sudoku, &mut lists).ok_or_else(|| refusal(marking))?;
        }
        let mut puzzle = json!({
            "size": sudoku.shape().size(), "title": notes.title, "author": notes.author, "grid": grid(sudoku)?,
        });
        for (key, items) in lists.0 {
            puzzle[key] = if items[0] == true { true.into() } else { items.into() };
        }
        // Some variants are stated as others, and the sentences must fit what a player sees.
        let stated = Reader::new().read(&puzzle.to_string()).next().ok_or_else(|| refusal("it"))?;
        let stated = stated.map_err(|fault| refusal(format!("it: {fault}")))?;
        let mut lines: Vec<String> = notes.rules.lines().map(String::from).collect();
        for sentence in sentences(stated.sudoku()) {
            if !lines.contains(&sentence) {
                lines.push(sentence);
            }
        }
        puzzle["ruleset"] = lines.join("\n").into();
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

/// The rules in words, perhaps with repeats.
pub(in crate::sudoku) fn sentences(sudoku: &Sudoku) -> Vec<String> {
    let mut sentences = vec!["Normal Sudoku rules apply.".to_owned()];
    if sudoku.pencilmarks().is_some() {
        sentences.push("A cell that starts with small digits holds one of them.".into());
    }
    for marking in sudoku.markings() {
        sentences.push(marking.kind.meaning().into());
        if matches!(marking.kind.definition().link, Link::Plugin(_)) {
            sentences.push(marking.legend(sudoku.shape().size()));
        }
    }
    sentences
}

fn refusal(what: impl ToString) -> WriteError {
    WriteError { form: "a link", what: what.to_string() }
}

fn grid(sudoku: &Sudoku) -> Result<Vec<Vec<Value>>, WriteError> {
    let (shape, size) = (sudoku.shape(), sudoku.shape().size());
    let usual = Shape::of_size(size).unwrap_or(shape);
    let cell = |cell: Cell| {
        let mut object = json!({});
        if sudoku.board()[cell] > 0 {
            object = json!({ "value": sudoku.board()[cell], "given": true });
        }
        let marks = sudoku.pencilmarks().map(|marks| marks[shape.place(cell)]);
        if let Some(marks) = marks.filter(|&marks| marks != Digits::up_to(size)) {
            if marks.is_empty() {
                return Err(refusal(format!("that {} has no digit left", cell_name(cell))));
            }
            // Solvers read the first, and SudokuPad shows the second.
            object["givenPencilMarks"] = marks.iter().collect();
            object["centerPencilMarks"] = marks.iter().collect();
        }
        if region_of(sudoku, cell) != usual.region_of(cell) {
            object["region"] = region_of(sudoku, cell).into();
        }
        Ok(object)
    };
    (0..size).map(|row| (0..size).map(|col| cell((row, col))).collect()).collect()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|(row, col)| format!("R{}C{}", row + 1, col + 1)).collect()
}

/// Adds a variant as f-puzzles knows it, which for some is as other variants. `None` if there is no way.
fn add(marking: &Marking, sudoku: &Sudoku, lists: &mut Lists<Value>) -> Option<()> {
    let Marking { kind, cells, numbers } = marking;
    let has = |test: fn(Kind) -> bool| sudoku.markings().iter().any(|own| test(own.kind));
    let plain = |kind, cells: &[Cell]| Marking { kind, cells: cells.into(), numbers: Vec::new() };
    let stated = match kind {
        Kind::Jigsaw => Vec::new(),
        Kind::Windoku => {
            let windows = sudoku.houses().iter().filter(|house| house.kind() == HouseKind::Window);
            windows.map(|window| plain(Kind::ExtraRegion, window.cells())).collect()
        }
        Kind::GreaterThan => vec![plain(Kind::Thermometer, &[cells[1], cells[0]])],
        // In a link, a sum of 0 is no sum, and a pill is read in reading order. A dot exempts its cells
        // from being non-consecutive, and the negative rule speaks of every ratio that is shown.
        Kind::Cage if *numbers == [0] => return None,
        Kind::PillArrow if !cells[..numbers[0] as usize].is_sorted() => return None,
        Kind::NonConsecutive if has(Kind::is_dot) => return None,
        Kind::AllDotsGiven if has(|other| other == Kind::Ratio) => return None,
        Kind::PillArrow => vec![Marking { kind: Kind::Arrow, ..marking.clone() }],
        Kind::NonConsecutive => vec![plain(Kind::AllWhiteDotsGiven, &[])],
        Kind::AllDotsGiven => {
            vec![plain(Kind::AllWhiteDotsGiven, &[]), plain(Kind::AllBlackDotsGiven, &[])]
        }
        _ => vec![marking.clone()],
    };
    for marking in &stated {
        let (definition, size) = (marking.kind.definition(), sudoku.shape().size());
        let key = definition.link.key()?;
        match key.split_once(' ') {
            Some((list, name)) => lists.add(list, name.into()),
            None => items(marking, size).into_iter().for_each(|item| lists.add(&key, item)),
        }
        if let Link::Plugin(name) = definition.link {
            for (key, mut drawing) in
                (definition.marks)(marking).iter().flat_map(|mark| drawings(mark, size))
            {
                drawing["fromConstraint"] = name.into();
                lists.add(key, drawing);
            }
        }
    }
    Some(())
}

/// The place just before a line that crosses the grid.
fn outside(line: &[Cell], size: usize) -> String {
    let ((row, col), (down, across)) = (line[0], heading(line, size).unwrap_or_default());
    format!("R{}C{}", row as isize + 1 - down, col as isize + 1 - across)
}

fn items(marking: &Marking, size: usize) -> Vec<Value> {
    let (own, cells) = (&marking.cells, names(&marking.cells));
    let mut item = match marking.kind.definition().form {
        Form::Switch => return vec![true.into()],
        Form::Cells => {
            return cells.iter().map(|cell| json!({ "cell": cell, "cells": [cell] })).collect();
        }
        Form::Corner => return vec![json!({ "cells": cells, "values": marking.numbers })],
        Form::Pointer => {
            let (pill, shaft) =
                own.split_at(marking.numbers.first().map_or(1, |&own| own as usize));
            let distance = |cell: &&Cell| cell.0.abs_diff(shaft[0].0) + cell.1.abs_diff(shaft[0].1);
            let line: Vec<Cell> =
                pill.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
            return vec![json!({ "cells": names(pill), "lines": [names(&line)] })];
        }
        Form::Group | Form::Groups | Form::Regions | Form::Pair => json!({ "cells": cells }),
        Form::Line => json!({ "lines": [cells] }),
        Form::Row => json!({ "cell": format!("R{}C0", own[0].0 + 1) }),
        Form::Column => json!({ "cell": format!("R0C{}", own[0].1 + 1) }),
        Form::FromEdge => json!({ "cell": outside(own, size) }),
        Form::Diagonal => {
            let (down, across) = heading(own, size).unwrap_or_default();
            let direction = [if down > 0 { "D" } else { "U" }, if across > 0 { "R" } else { "L" }];
            json!({ "cell": outside(own, size), "cells": cells, "direction": direction.concat() })
        }
        Form::TwoShapes => {
            json!({ "cells": cells[..cells.len() / 2], "cloneCells": cells[cells.len() / 2..] })
        }
    };
    match (marking.kind, &marking.numbers[..]) {
        (Kind::Xv, [sum]) => item["value"] = if *sum == 5 { "V" } else { "X" }.into(),
        (_, [number]) => item["value"] = number.to_string().into(),
        _ => {}
    }
    vec![item]
}

/// A mark of the page as cosmetic items, each with its key.
fn drawings(mark: &Mark, size: usize) -> Vec<(&'static str, Value)> {
    let (cells, colour) = (names(&mark.cells), colour(mark.hue.unwrap_or(0)));
    let line = ("line", json!({ "lines": [cells], "outlineC": colour, "width": 0.25 }));
    let circle = |fill: &str, outline: &str| {
        let circle = json!({ "cells": [cells[0]], "baseC": fill, "outlineC": outline, "width": 0.8, "height": 0.8 });
        ("circle", circle)
    };
    match mark.kind {
        MarkKind::Outside => {
            let place = outside(&mark.cells, size);
            vec![(
                "text",
                json!({ "cells": [place], "value": mark.text, "fontC": "#000000", "size": 0.5 }),
            )]
        }
        MarkKind::Area => {
            vec![("cage", json!({ "cells": cells, "outlineC": colour, "fontC": "#000000" }))]
        }
        MarkKind::WhiteDot => vec![circle("#FFFFFF", "#888888")],
        MarkKind::Thermometer => vec![circle(&colour, &colour), line],
        _ => vec![line],
    }
}

/// A light colour of this hue, as `#RRGGBB`.
fn colour(hue: u16) -> String {
    let [red, green, blue] = [0, 120, 240].map(|peak| {
        let distance = hue.abs_diff(peak).min(360 - hue.abs_diff(peak));
        240 - 2 * (distance.clamp(60, 120) - 60)
    });
    format!("#{red:02X}{green:02X}{blue:02X}")
}
