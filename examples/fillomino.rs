//! Fillomino: give each cell a number, so that each region of equal numbers has as many cells as they say.
//!
//!     cargo run --release --example fillomino -- examples/puzzles/fillomino.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::{Grid, Model};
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
