//! The keys of a puzzle file that the catalogue of variants defines.

use std::ops::Range;

use super::super::token::{characters, size_of_square, tokens};
use super::super::typography;
use super::values::{Fault, Value, at, cells, items, lines, read};
use crate::sudoku::variants::form::Form;
use crate::sudoku::{Cell, Kind, Variant, cell_name};

/// Those that the value of a kind's key states, each with its place in the text.
pub fn variants(kind: Kind, value: &Value) -> Result<Vec<(Variant, Range<usize>)>, Fault> {
    let (form, own) = (kind.definition().form, value.get_ref());
    let one = match (form, own.as_str(), own.as_table()) {
        (Form::Switch, Some(which @ ("falling" | "rising")), _) if kind.key() == "diagonals" => {
            kind.definition().noun.starts_with(which).then(|| kind.on([]))
        }
        (Form::Switch, ..) => read::<bool>(value)?.then(|| kind.on([])),
        (Form::Regions, ..) => Some(jigsaw(&read::<String>(value)?).map_err(at(value))?),
        (Form::Cells, ..) => Some(kind.on(cells(value)?)),
        (Form::Row | Form::Column, _, Some(clues)) => {
            let clues = clues.iter().map(|(line, sum)| (line.get_ref(), sum));
            return clues.map(|(line, sum)| Ok((clue(kind, line, sum)?, sum.span()))).collect();
        }
        _ => return items(value).iter().map(|own| Ok((item(kind, own)?, own.span()))).collect(),
    };
    Ok(Vec::from_iter(one.map(|variant| (variant, value.span()))))
}

fn clue(kind: Kind, name: &str, number: &Value) -> Result<Variant, Fault> {
    let Some(&[line]) = lines(name).as_deref() else {
        return Err(at(number)(format!("`{name}` is not the number of a row or column, from 1")));
    };
    let first = if kind.definition().form == Form::Row { (line, 0) } else { (0, line) };
    Ok(kind.with([first], [read(number)?]))
}

/// From its cells, or from a table of those and its numbers.
fn item(kind: Kind, value: &Value) -> Result<Variant, Fault> {
    let (definition, mut names, mut numbers) = (kind.definition(), value, Vec::new());
    for (key, own) in value.get_ref().as_table().into_iter().flatten() {
        match (&**key.get_ref(), definition.numbers.key()) {
            ("cells", _) => names = own,
            (key, known) if Some(key) == known => {
                numbers = items(own).iter().flat_map(items).map(read).collect::<Result<_, _>>()?;
            }
            (key, known) => {
                let other = known.map_or_else(String::new, |known| format!(" or `{known}`"));
                return Err(at(own)(format!("unknown key `{key}`, expected `cells`{other}")));
            }
        }
    }
    if kind == Kind::Cage && !value.get_ref().is_table() {
        return Err(at(value)("expected a table, as in { cells = \"r1c1 r1c2\", sum = 3 }"));
    } else if definition.form == Form::Groups {
        return Ok(kind.on_groups(items(names).iter().map(cells).collect::<Result<Vec<_>, _>>()?));
    }
    let (cells, variant) = (cells(names)?, kind.with(cells(names)?, numbers));
    // A line that jumps makes sense to the solver, but by hand it is a slip.
    let jumps = |two: &&[Cell]| two[0].0.abs_diff(two[1].0).max(two[0].1.abs_diff(two[1].1)) > 1;
    if let (Form::Line, Some(&[from, to])) = (definition.form, cells.windows(2).find(jumps)) {
        let pair = format!("{} and {}", cell_name(from), cell_name(to));
        return Err(at(value)(format!("{pair} do not touch, but follow each other in {variant}")));
    }
    Ok(variant)
}

fn jigsaw(map: &str) -> Result<Variant, String> {
    let plain = map.lines().map(typography::ascii).collect::<Vec<_>>().join(" ");
    let is_label = |label: &&str| label.contains(char::is_alphanumeric);
    let words: Vec<&str> = tokens(&plain).filter(is_label).collect();
    // Nine rows of nine are also nine words, but those do not repeat as labels must.
    let repeats = words.iter().filter(|&word| *word == words[0]).count();
    let are_labels = size_of_square(words.len()) == Some(repeats);
    let labels = if are_labels { words } else { characters(&plain).filter(is_label).collect() };
    let fault = format!("the regions have {} labels, which do not fill a square", labels.len());
    size_of_square(labels.len()).map(|_| Variant::jigsaw(labels)).ok_or(fault)
}
