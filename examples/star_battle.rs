//! Star Battle: put the same number of stars in each row, column and region. No two stars touch, even at a
//! corner. The first line of the file ends with that number, and each cell names its region.
//!
//!     cargo run --release --example star_battle -- examples/puzzles/star_battle.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::{Grid, Mark, Model, View, sum};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Solver, draw};

fn star_battle((height, width): Size, stars: i64, regions: &[Vec<usize>]) -> (Model, Grid<bool>) {
    let mut model = Model::new();
    let star = model.bool_grid(height, width);
    model.words(&star, [(true, "a star"), (false, "empty")]);
    for line in star.lines() {
        model.rule(line.name(), sum(&line).eq(stars));
    }
    for number in 0..=regions.concat().into_iter().max().unwrap_or(0) {
        let region =
            star.region(star.positions().filter(|&(row, col)| regions[row][col] == number));
        model.rule(format!("the region at {}", region.name()), sum(&region).eq(stars));
        model.mark(Mark::region(region.positions()));
    }
    for a in star.positions() {
        for b in star.surrounding(a).filter(|&b| a < b) {
            model.rule("stars do not touch", !(star[a] & star[b]));
        }
    }
    model.show(View::symbols(&star, [(1, "★")]));
    (model, star)
}

fn run(args: Pencil, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, (stars, regions)) = args.read(include_str!("puzzles/star_battle.txt"), |sheet| {
        Ok((sheet.parameter("the number of stars", 1..=pencil::LARGEST_SIDE)?, sheet.regions()?))
    })?;
    let (model, star) = star_battle(size, stars as i64, &regions);
    let solution = solver.search(&model)?.unique()?;
    let labels =
        draw::tabulate(size, |cell| if solution.get(star[cell]) { "★" } else { " " }.to_owned());
    let picture = draw::outlined(&labels, |(row, col)| Some(regions[row][col]));
    args.show(out, size, |cell| pencil::mark(solution.get(star[cell])), &picture)
}

fn main() -> ExitCode {
    gallery::main("Solves a Star Battle, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(gallery::output(run, &["--line"]).starts_with("- - - - x - - - - - - - - x "));
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    pencil::assert_outputs(
        run,
        &[
            ("4 4 1\n1 2 1 1\n1 1 1 3\n1 4 3 3\n4 4 4 3", "- x - - - - - x x - - - - - x -"),
            ("2 2 1\n1 1\n2 2", "exit 1: there is no solution"),
            ("2 2\n1 1\n2 2", "exit 2: line 1: the number of stars is missing"),
        ],
    );
}
