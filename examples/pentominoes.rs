//! Pentominoes: tile a rectangle of 60 cells with the twelve shapes of five cells.
//!
//!     cargo run --release --example pentominoes -- 6x10 --count

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result, ensure};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::text::number;
use backtrail::puzzle::{Cell, name};
use backtrail::{Model, NotUnique, Shape, Var, View, exactly_one};

const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#"),
    ('N', "###/..##"),
    ('P', "###/##"),
    ('T', "###/.#./.#."),
    ('U', "#.#/###"),
    ('V', "###/#/#"),
    ('W', "#/##/.##"),
    ('X', ".#./###/.#."),
    ('Y', "####/.#"),
    ('Z', "##/.#/.##"),
];

/// A piece, the cells that it would cover, and whether it does.
type Placement = (char, Vec<Cell>, Var<bool>);

fn pentominoes((height, width): (usize, usize)) -> Model {
    let (mut model, mut placements) = (Model::new(), Vec::<Placement>::new());
    for (piece, drawing) in PIECES {
        let first = placements.len();
        for cells in Shape::drawn(drawing.split('/')).placements(height, width) {
            let is_used = model.bool(format!(
                "{piece} on {}",
                cells.iter().copied().map(name).collect::<String>()
            ));
            placements.push((piece, cells, is_used));
        }
        model.rule(
            format!("{piece} is used once"),
            exactly_one(placements[first..].iter().map(|own| own.2)),
        );
    }
    for cell in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
        let covering = placements.iter().filter(|(_, cells, _)| cells.contains(&cell));
        model.rule(
            format!("{} is covered once", name(cell)),
            exactly_one(covering.map(|own| own.2)),
        );
    }
    model.show(View::pieces(placements));
    model
}

#[derive(clap::Args)]
struct Args {
    /// The height and the width
    #[arg(default_value = "6x10", value_parser = size)]
    size: (usize, usize),
    /// Count the tilings, rotations and reflections included
    #[arg(long)]
    count: bool,
}

fn size(text: &str) -> Result<(usize, usize)> {
    let (height, width) = text.split_once('x').context("expected a size such as 6x10")?;
    let size = (number("the height", height, 1..=60)?, number("the width", width, 1..=60)?);
    ensure!(size.0 * size.1 == 60, "the pieces have 60 cells, not {}", size.0 * size.1);
    Ok(size)
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let search = solver.search(&pentominoes(args.size))?;
    if args.count {
        return Ok(writeln!(out, "{}", search.count()?)?);
    }
    Ok(write!(out, "{}", search.first()?.ok_or(NotUnique::None)?.drawing())?)
}

fn main() -> ExitCode {
    cli::run("Tiles a rectangle with the twelve pentominoes", run)
}

#[test]
fn three_by_twenty_has_two_tilings_in_four_positions() {
    assert_eq!(cli::output(run, &["3x20", "--count"]), "8");
}

#[test]
fn draws_each_piece_with_five_cells() {
    let picture = cli::output(run, &[]);
    assert!(PIECES.iter().all(|&(piece, _)| picture.matches(piece).count() == 5), "{picture}");
}

#[test]
fn says_why_there_is_no_answer() {
    for (argument, start) in
        [("2x30", "exit 1: there is no solution"), ("6x9", "exit 2: error: invalid value")]
    {
        let output = cli::output(run, &[argument]);
        assert!(output.starts_with(start), "{argument}: {output}");
    }
}
