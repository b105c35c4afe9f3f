//! Nurikabe: shade a connected sea with no 2×2 pool. Each island has one number, which is its size.
//!
//!     cargo run --release --example nurikabe -- examples/puzzles/nurikabe.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::{Grid, Mark, Model, View, all};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Cell, Solver, draw, name};

fn nurikabe((height, width): Size, clues: &[(Cell, i64)]) -> (Model, Grid<bool>) {
    let mut model = Model::new();
    let sea = model.bool_grid(height, width);
    model.words(&sea, [(true, "shaded"), (false, "white")]);
    let island = model.named("island").grid(height, width, 0..=clues.len() as i64);
    model.words(&island, (0..=clues.len() as i64).zip(['~'].into_iter().chain('A'..='Z')));
    let islands = clues.iter().map(|&(clue, _)| format!("island of {}", name(clue)));
    let homes = Vec::from_iter((0..).zip(["sea".to_owned()].into_iter().chain(islands)));
    for cell in island.positions() {
        let lies_in =
            |(number, home): &(i64, String)| (*number, format!("{} is in the {home}", name(cell)));
        model.sentences(island[cell], homes.iter().map(lies_in));
    }
    let cells_of =
        |number: i64| island.graph().with_nodes(island.cells().iter().map(|cell| cell.eq(number)));
    model.rule(
        "just the sea is shaded",
        all(sea.positions().map(|cell| sea[cell].iff(island[cell].eq(0)))),
    );
    model.rule("the sea is connected", sea.graph().with_nodes(&sea).connected());
    for pool in sea.windows(2, 2) {
        model.rule(format!("no pool at {}", pool.name()), !all(&pool));
    }
    for (number, &(cell, size)) in (1..).zip(clues) {
        model.rule(
            format!("the {size} at {}", name(cell)),
            island[cell].eq(number) & cells_of(number).region(size),
        );
        model.mark(Mark::clue([cell], size));
    }
    for (a, b) in sea.adjacent_pairs() {
        model.rule("islands do not touch", sea[a] | sea[b] | island[a].eq(island[b]));
    }
    model.show(&sea);
    model.show_layer("Islands", View::colours(island.positions().zip(&island)));
    (model, sea)
}

fn run(args: Pencil, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, clues) =
        args.read(include_str!("puzzles/nurikabe.txt"), |sheet| sheet.numbers(1))?;
    let (model, sea) = nurikabe(size, &clues);
    let solution = solver.search(&model)?.unique()?;
    let picture = draw::tabulate(size, |cell| match pencil::clue_at(&clues, cell) {
        Some(number) => number.to_string(),
        None => if solution.get(sea[cell]) { "██" } else { "·" }.to_owned(),
    });
    args.show(out, size, |cell| pencil::mark(solution.get(sea[cell])), &draw::table(&picture))
}

fn main() -> ExitCode {
    gallery::main("Solves a Nurikabe, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(gallery::output(run, &["--line"]).starts_with("- x x x x x x - x - - - x - "));
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    pencil::assert_outputs(
        run,
        &[
            ("2 2\n1 -\n- -", "- x x x"),
            ("2 2\n2 -\n- -", "exit 1: there are several"),
            ("1 2\n1 1", "exit 1: there is no solution"),
            ("1 2\n- 0", "exit 2: line 2, cell 2: a clue must be from 1"),
        ],
    );
}

#[test]
fn its_trace_speaks_of_the_puzzle() {
    insta::assert_snapshot!(gallery::sentences(run, &[]));
}
