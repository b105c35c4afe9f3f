//! Hitori: shade cells until no number repeats in a row or a column. Shaded cells may not touch, and
//! the white ones must stay connected.
//!
//!     cargo run --release --example hitori -- "$(sgt-singles --generate 1 12x12dk)"

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result};
use backtrail::{Grid, Mark, Model, connected};
use gallery::tatham::{self, Game};
use gallery::{Solver, draw, input};

fn hitori(numbers: &[Vec<u32>]) -> (Model, Grid<bool>) {
    let mut model = Model::new();
    let shaded = model.bool_grid(numbers.len(), numbers[0].len());
    model.words(&shaded, [(true, "shaded"), (false, "white")]);
    for (a, b) in shaded.pairs_in_line().filter(|(a, b)| numbers[a.0][a.1] == numbers[b.0][b.1]) {
        model.rule("no number repeats in a line", shaded[a] | shaded[b]);
    }
    for (a, b) in shaded.adjacent_pairs() {
        model.rule("shaded cells do not touch", !(shaded[a] & shaded[b]));
    }
    model.rule("the white cells are connected", connected(&shaded, false));
    for cell in shaded.positions() {
        model.show(Mark::clue([cell], numbers[cell.0][cell.1]));
    }
    (model, shaded)
}

fn parse((params, description): (&str, &str)) -> Result<Vec<Vec<u32>>> {
    let (height, width) = tatham::dimensions(params, 35)?;
    let number = |(at, c): (usize, char)| {
        let number = c.to_digit(36).filter(|_| !c.is_ascii_uppercase());
        number.with_context(|| format!("cell {at} must be a digit or a small letter, not {c:?}"))
    };
    let numbers = (1..).zip(description.chars()).map(number).collect::<Result<Vec<_>>>()?;
    input::expect_count("cells", numbers.len(), height * width)?;
    Ok(numbers.chunks(width).map(<[_]>::to_vec).collect())
}

fn run(game: Game, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let numbers = parse(game.id(include_str!("puzzles/hitori.txt"))?)?;
    let (model, grid) = hitori(&numbers);
    let shaded = solver.search(&model)?.unique()?.grid(&grid);
    let labels = draw::tabulate((grid.height(), grid.width()), |(row, col)| {
        if shaded[row][col] { "██".to_owned() } else { numbers[row][col].to_string() }
    });
    game.show(out, &shaded, &draw::table(&labels))
}

fn main() -> ExitCode {
    gallery::main("Solves a Hitori (Singles), and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert_eq!(gallery::output(run, &["--line"]), "010010000000101010010100000001100100");
}

#[test]
fn says_why_there_is_no_answer() {
    gallery::assert_failures(
        run,
        &[
            ("2x2:1221", "exit 1: there are several solutions"),
            ("2x2:1111", "exit 1: there is no solution"),
            ("2x2:122", "exit 2: expected 4 cells, but found 3"),
            ("2x2:12é1", "exit 2: cell 3 must be a digit"),
            ("0x2:", "exit 2: the width must be from 1 to 35"),
        ],
    );
}
