//! Fillomino: give each cell a number, so that each region of equal numbers has as many cells as they say.
//!
//!     cargo run --release --example fillomino -- examples/puzzles/fillomino.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::{Grid, Model, View};
use gallery::pencil::{Pencil, Size};
use gallery::{Cell, Solver, draw, name};

fn fillomino((height, width): Size, clues: &[(Cell, i64)]) -> (Model, Grid) {
    let mut model = Model::new();
    let size = model.grid(height, width, 1..=(height * width) as i64);
    let cells = size.graph();
    let joined = cells.edges().map(|(a, b)| size[a].eq(size[b]));
    model.rule("each region has as many cells as its number", cells.regions(joined, &size));
    for &(cell, number) in clues {
        model.rule(format!("the {number} at {}", name(cell)), size[cell].eq(number));
    }
    model.show(View::colours(size.positions().zip(&size)));
    (model, size)
}

fn run(args: Pencil, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, clues) =
        args.read(include_str!("puzzles/fillomino.txt"), |sheet| sheet.numbers(1))?;
    let (model, grid) = fillomino(size, &clues);
    let solution = solver.search(&model)?.unique()?;
    let number = |cell| solution.get(grid[cell]).to_string();
    let picture = draw::outlined(&draw::tabulate(size, number), |cell| {
        Some(solution.get(grid[cell]) as usize)
    });
    args.show(out, size, number, &picture)
}

fn main() -> ExitCode {
    gallery::main("Solves a Fillomino, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(gallery::output(run, &["--line"]).starts_with("2 2 3 3 4 4 4 1 6 3 2 4 2 2 "));
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    gallery::pencil::assert_outputs(
        run,
        &[
            ("1 5\n1 - - - 1", "1 3 3 3 1"),
            ("1 4\n1 - - -", "exit 1: there are several"),
            ("1 2\n1 -", "exit 1: there is no solution"),
            ("1 2\n- 3", "exit 2: line 2, cell 2: a clue must be from 1 to 2"),
        ],
    );
}
