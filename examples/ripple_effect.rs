//! A kind of puzzle of your own, with the whole `puzzle` command: links, files, drawings, batches and traces.
//!
//!     cargo run --release --example ripple_effect -- solve 'https://puzz.link/p?ripple/5/5/dimkknehi41h2k1n2h'

use backtrail::puzzle::file::{self, Section, Values};
use backtrail::puzzle::link::{self, Part};
use backtrail::puzzle::rules::Rooms;
use backtrail::puzzle::{Kind, Puzzle, name};
use backtrail::{Direction, Mark, Model, all_different};

const RIPPLE_EFFECT: Kind = Kind {
    title: "Ripple Effect",
    names: &["ripple"],
    rules: "Fill each room with the numbers from 1 to its size. Equal numbers in a row or a column have at least \
        that many cells between them.",
    link: &[Part::Borders, Part::Cells(link::NUMBER)],
    file: &[Section::Borders, Section::Clues(file::NUMBER), Section::Values(Values::Numbers)],
    model,
    extras: &[],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let rooms = Rooms::shown(puzzle, model);
    let largest = rooms.iter().map(|room| room.cells.len()).max().unwrap_or(1);
    let grid = model.grid(puzzle.height, puzzle.width, 1..=largest as i64);
    model.show(&grid);
    for room in rooms.iter() {
        model.rule(room.name(), all_different(grid.region(&room.cells)));
        for &cell in &room.cells {
            model.rule(room.name(), grid[cell].le(room.cells.len() as i64));
        }
    }
    for (cell, number) in puzzle.numbers() {
        model.rule("a given", grid[cell].eq(number));
        model.mark(Mark::clue([cell], number));
    }
    for cell in puzzle.cells() {
        for way in [Direction::Right, Direction::Down] {
            for (distance, other) in (1..=largest as i64).zip(way.ray(cell, puzzle.size())) {
                let is_clear = grid[cell].lt(distance) | grid[cell].ne(grid[other]);
                model.rule(format!("the ripple from {}", name(cell)), is_clear);
            }
        }
    }
}

fn main() -> std::process::ExitCode {
    backtrail::cli::puzzle(&[&RIPPLE_EFFECT])
}

#[test]
fn solves_a_small_puzzle() {
    let model =
        Puzzle::from_link("ripple/5/5/dimkknehi41h2k1n2h", &[&RIPPLE_EFFECT]).unwrap().model();
    let digits = model.search().unique().unwrap().values(model.shown_vars());
    assert_eq!(String::from_iter(digits.iter().map(i64::to_string)), "3214114235215131235231214");
}
