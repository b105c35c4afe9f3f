use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::clue_name;
use crate::puzzle::{Kind, Puzzle, name};
use crate::{Links, Mark, Model, View};

pub const KIND: Kind = Kind {
    title: "Numberlink",
    names: &["numlin", "numberlink"],
    rules: "Join each number to an equal one by a line through the centres of cells. Lines neither branch nor cross, \
        and pass no other number. Cells may stay empty.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::Lines],
    model: |puzzle, model| _ = lines(puzzle, model, false),
};

pub const FILLED_NUMBERLINK: Kind = Kind {
    title: "Numberlink (every cell)",
    names: &["numlin-filled", "numberlink-filled"],
    rules: "Join each number to an equal one by a line through the centres of cells. Lines neither branch nor cross, \
        and pass no other number. Together they use every cell.",
    link: &[Part::WrittenAs("numlin"), Part::Cells(link::NUMBER)],
    file: KIND.file,
    model: |puzzle, model| _ = lines(puzzle, model, true),
};

/// As on puzz.link, a question mark is joined to another question mark.
const UNKNOWN: i64 = -1;

fn lines(puzzle: &Puzzle, model: &mut Model, uses_every_cell: bool) -> Links {
    let line = model.links(puzzle.height, puzzle.width);
    model.show(&line);
    if puzzle.clues.is_empty() {
        model.rule("there must be a line", false);
        return line;
    }
    let numbers = Vec::from_iter(puzzle.clues.values().map(|end| end.number().unwrap_or(UNKNOWN)));
    let number = model.named("number").grid(puzzle.height, puzzle.width, &numbers[..]);
    model.show_layer("Numbers", View::colours(number.positions().zip(&number)));
    model.rule("no line closes", line.acyclic());
    for cell in puzzle.cells() {
        let degree = line.degree(cell);
        if let Some(end) = puzzle.clues.get(&cell) {
            let own = end.number().unwrap_or(UNKNOWN);
            model.rule(clue_name(cell, end), degree.eq(1) & number[cell].eq(own));
            model.mark(Mark::white_dot([cell]).text(end.text()));
        } else {
            let passes = degree.eq((line.has(cell) | uses_every_cell) * 2);
            model.rule(format!("a line neither forks nor ends at {}", name(cell)), passes);
        }
    }
    for (a, b) in number.adjacent_pairs() {
        let rule = line.between(a, b).implies(number[a].eq(number[b]));
        model.rule(format!("a line keeps its number from {} to {}", name(a), name(b)), rule);
    }
    line
}
