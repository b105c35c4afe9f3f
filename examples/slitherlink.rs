//! Slitherlink: draw one loop along the grid. A clue says how many sides of its cell the loop takes.
//!
//!     cargo run --release --example slitherlink -- "$(sgt-loopy --generate 1 10x10t0dh)"

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Result, ensure};
use backtrail::{Edges, Mark, Model, single_loop, sum};
use gallery::tatham::{self, Game};
use gallery::{Cell, Solver, draw};

fn slitherlink((height, width): (usize, usize), clues: &[(Cell, i64)]) -> (Model, Edges) {
    let mut model = Model::new();
    let edges = model.edges(height, width);
    model.rule("one loop", single_loop(&edges));
    for &(cell @ (row, col), sides) in clues {
        let name = format!("the {sides} at r{}c{}", row + 1, col + 1);
        model.rule(name, sum(edges.around(cell)).eq(sides));
        model.mark(Mark::clue([cell], sides));
    }
    (model, edges)
}

fn run(game: Game, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (params, description) = game.id(include_str!("puzzles/slitherlink.txt"))?;
    let (size, tiling) = params.split_once('t').unwrap_or((params, "0"));
    ensure!(tiling == "0", "only the tiling of squares, t0, is supported");
    let size = tatham::dimensions(size, 100)?;
    let clues = tatham::sparse_grid(description, size, 0..=4)?;

    let (model, edges) = slitherlink(size, &clues);
    let walls = solver.search(&model)?.unique()?.grid(edges.vertical());

    // From the left, a cell inside the loop is behind an odd number of its edges.
    let inside =
        draw::tabulate(size, |(row, col)| walls[row][..=col].iter().fold(false, |a, b| a ^ b));
    let mut labels = draw::tabulate(size, |_| " ".to_owned());
    for ((row, col), sides) in clues {
        labels[row][col] = sides.to_string();
    }
    game.show(out, &inside, &draw::outlined(&labels, |(row, col)| inside[row][col].then_some(0)))
}

fn main() -> ExitCode {
    gallery::main("Solves a Slitherlink (Loopy), and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert_eq!(
        gallery::output(run, &["--line"]),
        "1101111011100000100111011110111001110100101000111"
    );
}

#[test]
fn draws_the_loop() {
    assert_eq!(gallery::output(run, &["3x1t0:3a1"]), "┌───────┐   ·\n│ 3     │ 1\n└───────┘   ·");
}

#[test]
fn says_why_there_is_no_answer() {
    gallery::assert_failures(
        run,
        &[
            ("2x2t0:d", "exit 1: there are several solutions"),
            ("1x1t0:0", "exit 1: there is no solution"),
            ("2x2t0:c", "exit 2: expected 4 cells, but found 3"),
            ("2x2t0:c5", "exit 2: the clue at r2c2 must be from 0 to 4"),
            ("2x2t1:d", "exit 2: only the tiling of squares"),
        ],
    );
}
