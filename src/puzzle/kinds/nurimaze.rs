use crate::puzzle::file::{self, Section, Word};
use crate::puzzle::link::{self, Part, Token};
use crate::puzzle::rules::{self, Rooms};
use crate::puzzle::{Clue, Extra, Kind, Puzzle, PuzzleError, Symbol, name};
use crate::{Mark, Model, all, connected, sum};

pub const KIND: Kind = Kind {
    title: "Nuri-Maze",
    names: &["nurimaze"],
    rules: "Shade whole rooms, so that no 2×2 block is of one colour, and the white cells are a maze: connected, \
            and without a loop. Cells with marks are white. The way from S to G passes each circle, and no triangle.",
    link: &[Part::Borders, Part::Cells(TOKEN)],
    file: &[Section::Rooms, Section::Clues(WORD), Section::Values(file::SHADING)],
    model,
    extras: &[Extra::Check(check)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    for room in Rooms::shown(puzzle, model).iter().filter(|room| room.cells.len() > 1) {
        let alike = room.cells[1..].iter().map(|&cell| shaded[cell].iff(shaded[room.cells[0]]));
        model.rule(format!("{} is of one colour", room.name()), all(alike));
    }
    rules::no_block(model, &shaded, true, "shaded block");
    rules::no_block(model, &shaded, false, "white block");
    model.rule("the white cells are connected", connected(&shaded, false));
    // A loop would enclose a corner, and so be a white block, or else some shaded cells.
    let touching = puzzle
        .cells()
        .flat_map(|a| shaded.surrounding(a).filter(move |&b| a < b).map(move |b| (a, b)));
    model.rule("the white cells have no loop", rules::connected_to_edge(&shaded, touching));

    let way = model.named("way").bool_grid(puzzle.height, puzzle.width);
    model.words(&way, [(true, "on the way"), (false, "off the way")]);
    model.show_layer("The way", &way);
    model.rule("the way is in one piece", connected(&way, true));
    for cell in puzzle.cells() {
        let symbol = puzzle.clues.get(&cell).and_then(|clue| clue.symbol);
        let exits = if matches!(symbol, Some(Symbol::Start | Symbol::Goal)) { 1 } else { 2 };
        let leads_on = sum(way.neighbours(cell).map(|other| way[other])).eq(exits);
        model.rule(
            format!("the way at {}", name(cell)),
            way[cell].implies(!shaded[cell] & leads_on),
        );
        if let Some(&(symbol, .., sign)) = puzzle.clues.get(&cell).and_then(entry) {
            let is_passed = symbol != Symbol::Triangle;
            rules::white_clue(model, &shaded, cell);
            model.rule(format!("the {sign} at {}", name(cell)), way[cell].iff(is_passed));
            model.mark(Mark::clue([cell], sign));
        }
    }
}

/// A mark as it is in a link, in a file and on the board.
type Entry = (Symbol, &'static str, &'static str, char);

const MARKS: [Entry; 4] = [
    (Symbol::Start, "1", "s", 'S'),
    (Symbol::Goal, "2", "g", 'G'),
    (Symbol::Circle, "3", "o", '○'),
    (Symbol::Triangle, "4", "t", '△'),
];

fn entry(clue: &Clue) -> Option<&'static Entry> {
    MARKS.iter().find(|mark| Some(mark.0) == clue.symbol)
}

const TOKEN: Token = Token {
    skip: '5',
    read: |text| {
        let digit = link::take(text, 1)?;
        Some((MARKS.iter().find(|mark| mark.1 == digit)?.0.into(), 0))
    },
    write: |clue| Some(entry(clue)?.1.to_owned()),
};

const WORD: Word = Word {
    read: |word| Some(MARKS.iter().find(|mark| mark.2 == word)?.0.into()),
    write: |clue| entry(clue).map_or(".", |mark| mark.2).to_owned(),
};

fn check(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    let count = |symbol| puzzle.clues.values().filter(|clue| clue.symbol == Some(symbol)).count();
    match (count(Symbol::Start), count(Symbol::Goal)) {
        (1, 1) => Ok(()),
        (starts, goals) => {
            Err(PuzzleError::new(format!("it needs one S and one G, but has {starts} and {goals}")))
        }
    }
}
