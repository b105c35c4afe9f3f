use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Clue, Kind, Puzzle, PuzzleError, rules};
use crate::{Mark, Model, sum};

pub const KIND: Kind = Kind {
    title: "Hitori",
    names: &["hitori", "singles"],
    rules: "Shade some cells, no two of which share a side, and keep the white ones connected. No number is white \
            twice in a row or a column.",
    link: &[Part::Own(read, write)],
    file: &[Section::Clues(file::NUMBER), Section::Values(file::SHADING)],
    model,
    extras: &[],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    for (&cell, clue) in &puzzle.clues {
        model.show(Mark::clue([cell], clue.text()));
    }
    for line in shaded.lines() {
        let numbered = |cell| Some((puzzle.clues.get(cell)?.number()?, shaded[*cell]));
        let mut cells = Vec::from_iter(line.positions().iter().filter_map(numbered));
        cells.sort_by_key(|cell| cell.0);
        for same in cells.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
            let white = sum(same.iter().map(|cell| !cell.1));
            model.rule(format!("at most one {} in {}", same[0].0, line.name()), white.le(1));
        }
    }
    rules::apart_and_connected(model, &shaded);
    rules::some_shaded(model, &shaded);
}

/// Each cell is written, in base 36.
fn read(text: &mut &str, puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
    for cell in puzzle.cells() {
        let start = *text;
        let number = match link::take(text, 1).unwrap_or_default() {
            "." => continue,
            "%" | "@" => Some(None),
            "-" => link::digits(text, 2, 36).map(Some),
            mut digit => link::digits(&mut digit, 1, 36).map(Some),
        };
        puzzle.clues.insert(cell, Clue::of(number.ok_or_else(|| link::damaged(start))?));
    }
    Ok(())
}

fn write(puzzle: &Puzzle) -> Result<String, PuzzleError> {
    let word = |cell| match puzzle.clues.get(&cell).map(Clue::number) {
        None => Ok(".".to_owned()),
        Some(None) => Ok("@".to_owned()),
        Some(Some(number @ 0..36)) => Ok(link::base_36(number)),
        Some(Some(number @ 36..1296)) => Ok(format!("-{}", link::base_36(number))),
        Some(Some(number)) => {
            Err(PuzzleError::new(format!("a link cannot hold the clue {number}")))
        }
    };
    puzzle.cells().map(word).collect()
}
