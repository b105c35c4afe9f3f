use std::collections::BTreeSet;

use crate::Direction::{Down, Left, Right, Up};
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::clue_name;
use crate::puzzle::{Cell, Clue, Extra, Kind, Puzzle, name};
use crate::{Direction, Links, Mark, Model, Rule, View, all, any};

pub const KIND: Kind = Kind {
    title: "Numberlink",
    names: &["numlin", "numberlink"],
    rules: "Join each number to an equal one by a line through the centres of cells. Lines neither branch nor cross, \
        and pass no other number. Cells may stay empty.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::Lines],
    model: |puzzle, model| lines(puzzle, model, false),
    extras: &[Extra::Shortcut(taut)],
};

pub const FILLED_NUMBERLINK: Kind = Kind {
    title: "Numberlink (every cell)",
    names: &["numlin-filled", "numberlink-filled"],
    rules: "Join each number to an equal one by a line through the centres of cells. Lines neither branch nor cross, \
        and pass no other number. Together they use every cell.",
    link: &[Part::WrittenAs("numlin"), Part::Cells(link::NUMBER)],
    file: KIND.file,
    model: |puzzle, model| lines(puzzle, model, true),
    extras: &[Extra::Shortcut(taut)],
};

/// As on puzz.link, a question mark is joined to another question mark.
fn number_of(end: &Clue) -> i64 {
    end.number().unwrap_or(-1)
}

/// Lines that end at the numbers and nowhere else, whichever those are.
fn paths(puzzle: &Puzzle, model: &mut Model, uses_every_cell: bool) -> Links {
    let line = model.links(puzzle.height, puzzle.width);
    model.show(&line);
    model.rule("there must be a line", !puzzle.clues.is_empty());
    model.rule("no line closes", line.acyclic());
    for cell in puzzle.cells() {
        if let Some(end) = puzzle.clues.get(&cell) {
            model.rule(format!("a line ends at {}", name(cell)), line.degree(cell).eq(1));
            model.mark(Mark::white_dot([cell]).text(end.text()));
        } else {
            let passes =
                if uses_every_cell { line.degree(cell).eq(2) } else { two_or_none(&line, cell) };
            model.rule(format!("no line forks or ends at {}", name(cell)), passes);
        }
    }
    line
}

/// As clauses, which make the search quicker than a sum does.
fn two_or_none(line: &Links, cell: Cell) -> Rule {
    all(Direction::ALL.map(|way| {
        let others = || {
            Direction::ALL
                .into_iter()
                .filter(|&other| other != way)
                .map(|other| line.runs(cell, other, 1))
        };
        line.runs(cell, way, 1).implies(any(others())) & !all(others())
    }))
}

fn lines(puzzle: &Puzzle, model: &mut Model, uses_every_cell: bool) {
    let line = paths(puzzle, model, uses_every_cell);
    let numbers = Vec::from_iter(puzzle.clues.values().map(number_of));
    if numbers.is_empty() {
        return;
    }
    let number = model.named("number").grid(puzzle.height, puzzle.width, &numbers[..]);
    model.show_layer("Numbers", View::colours(number.positions().zip(&number)));
    for (&cell, end) in &puzzle.clues {
        model.rule(clue_name(cell, end), number[cell].eq(number_of(end)));
    }
    for (a, b) in number.adjacent_pairs() {
        let rule = line.between(a, b).implies(number[a].eq(number[b]));
        model.rule(format!("a line keeps its number from {} to {}", name(a), name(b)), rule);
    }
}

/// If cells may stay empty, any answer can be pulled taut: cut each U-turn short, and let each corner drop into an
/// empty cell. Each such step empties a cell. So if the only taut answer has no empty cell, there is no other at all.
fn taut(puzzle: &Puzzle, model: &mut Model) -> Rule {
    let line = paths(puzzle, model, false);
    // Clauses over the binary digits of a number's rank are quicker to learn from than the numbers.
    let numbers = BTreeSet::from_iter(puzzle.clues.values().map(number_of));
    for place in 0..numbers.len().next_power_of_two().ilog2() {
        let digit = model.bool_grid(puzzle.height, puzzle.width);
        for (&cell, end) in &puzzle.clues {
            model.require(
                digit[cell].iff(numbers.range(..number_of(end)).count() >> place & 1 == 1),
            );
        }
        for (a, b) in digit.adjacent_pairs() {
            let keeps = |from, to| any([!line.between(a, b), !digit[from], digit[to].into()]);
            model.require(keeps(a, b) & keeps(b, a));
        }
    }
    for cell in puzzle.cells() {
        for (along, side) in [(Right, Up), (Right, Down), (Down, Left), (Down, Right)] {
            model.require(no_u_turn(puzzle, &line, cell, along, side));
        }
        // A corner that cannot drop has a number or another such corner inside it.
        for way in [Left, Right] {
            let next = |cell, way: Direction| way.ray(cell, puzzle.size()).next();
            let is_corner = |cell| line.runs(cell, way, 1) & line.runs(cell, Down, 1);
            let inner = next(cell, way).and_then(|beside| next(beside, Down));
            if let Some(inner) = inner.filter(|inner| !puzzle.clues.contains_key(inner)) {
                model.require(is_corner(cell).implies(is_corner(inner)));
            }
        }
    }
    all(puzzle.cells().map(|cell| line.has(cell)))
}

/// No line comes to `cell` from `side`, runs `along` a few empty cells or none, and turns back.
fn no_u_turn(puzzle: &Puzzle, line: &Links, cell: Cell, along: Direction, side: Direction) -> Rule {
    const WIDEST: usize = 8;
    let Some(beside) = side.ray(cell, puzzle.size()).next() else { return true.into() };
    let pairs = along.ray(cell, puzzle.size()).zip(along.ray(beside, puzzle.size()));
    let (mut escapes, mut last, mut rules) = (vec![!line.between(cell, beside)], cell, Vec::new());
    // A U that opens downwards has corners that can drop.
    for (outer, inner) in pairs.take(if side == Down { 1 } else { WIDEST }) {
        escapes.push(!line.between(last, outer));
        rules.push(any(&escapes) | !line.between(outer, inner));
        if [outer, inner].iter().any(|cell| puzzle.clues.contains_key(cell)) {
            break;
        }
        escapes.push(line.has(inner));
        last = outer;
    }
    all(rules)
}
