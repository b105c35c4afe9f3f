//! Skyscrapers: a Latin square of heights. A clue says how many towers are seen from there.
//!
//!     cargo run --release --example skyscrapers -- "$(sgt-towers --generate 1 6du)"

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::{Grid, Mark, Model, Rule, Var, all_different, automaton};
use gallery::tatham::{self, Game};
use gallery::{Cell, Solver, draw, input};

fn skyscrapers(Puzzle { size, views, givens }: &Puzzle) -> (Model, Grid) {
    let mut model = Model::new();
    let height = model.grid(*size, *size, 1..=*size as i64);
    for line in height.lines() {
        model.rule(line.name(), all_different(&line));
    }
    for View { cells, seen, .. } in views {
        let line = height.region(cells);
        model.rule(format!("{seen} are seen through {}", line.name()), sees(&line, *seen));
        model.mark(Mark::outside(cells, seen));
    }
    for &(cell, given) in givens {
        model.rule("a given", height[cell].eq(given));
    }
    (model, height)
}

/// Walks along the line, remembering the tallest tower so far and how many were seen.
fn sees(line: &[Var], clue: i64) -> Rule {
    let step = |(top, seen), h| Some(if h > top { (h, seen + 1) } else { (top, seen) });
    automaton(line, (0, 0), step, move |(_, seen)| seen == clue)
}

struct Puzzle {
    size: usize,
    views: Vec<View>,
    givens: Vec<(Cell, i64)>,
}

struct View {
    /// Where the clue stands, in a grid with a margin of one cell.
    margin: Cell,
    /// The nearest first.
    cells: Vec<Cell>,
    seen: i64,
}

fn parse((params, description): (&str, &str)) -> Result<Puzzle> {
    let size = input::number("the size", params, 1..=9)?;
    let heights = 1..=size as i64;
    let (clues, givens) = match description.split_once(',') {
        Some((clues, grid)) => (clues, tatham::sparse_grid(grid, (size, size), heights.clone())?),
        None => (description, Vec::new()),
    };
    input::expect_count("clues", clues.split('/').count(), 4 * size)?;

    let mut views = Vec::new();
    for (at, clue) in clues.split('/').enumerate().filter(|(_, clue)| !clue.is_empty()) {
        // From the top, the bottom, the left and the right.
        let place = |depth| match (at / size, at % size + 1) {
            (0, col) => (depth, col),
            (1, col) => (size + 1 - depth, col),
            (2, row) => (row, depth),
            (_, row) => (row, size + 1 - depth),
        };
        let cells = (1..=size).map(place).map(|(row, col)| (row - 1, col - 1)).collect();
        let seen = input::number(format!("clue {}", at + 1), clue, heights.clone())?;
        views.push(View { margin: place(0), cells, seen });
    }
    Ok(Puzzle { size, views, givens })
}

fn run(game: Game, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let puzzle = parse(game.id(include_str!("puzzles/skyscrapers.txt"))?)?;
    let (model, grid) = skyscrapers(&puzzle);
    let heights = solver.search(&model)?.unique()?.grid(&grid);

    let height = |(row, col): Cell| heights.get(row.checked_sub(1)?)?.get(col.checked_sub(1)?);
    let clue = |cell| puzzle.views.iter().find(|view| view.margin == cell).map(|view| &view.seen);
    let labels = draw::tabulate((puzzle.size + 2, puzzle.size + 2), |cell| {
        height(cell).or(clue(cell)).map(i64::to_string).unwrap_or_default()
    });
    game.show(out, &heights, &draw::outlined(&labels, |cell| height(cell).and(Some(0))))
}

fn main() -> ExitCode {
    gallery::main("Solves a Skyscrapers (Towers) puzzle, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert_eq!(gallery::output(run, &["--line"]), "125346432561641253513624264135356412");
}

#[test]
fn reads_givens() {
    assert_eq!(gallery::output(run, &["3:///////////,1_2b3d", "--line"]), "123231312");
}

#[test]
fn says_why_there_is_no_answer() {
    gallery::assert_failures(
        run,
        &[
            ("2:///////", "exit 1: there are several solutions"),
            ("2:2/2//////", "exit 1: there is no solution"),
            ("2:1/2", "exit 2: expected 8 clues, but found 2"),
            ("2:3///////", "exit 2: clue 1 must be from 1 to 2"),
            ("2:///////,a3b", "exit 2: the clue at r1c2 must be from 1 to 2"),
            ("2:///////,1z", "exit 2: expected 4 cells, but found 27"),
        ],
    );
}
