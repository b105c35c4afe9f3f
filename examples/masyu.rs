//! Makes a Masyu: one loop passes through all the pearls. It goes straight through a white pearl, and turns in a
//! cell next to it. It turns in a black pearl, and goes straight through both cells next to it.
//!
//!     cargo run --release --example masyu -- --generate 10x10 --seed 1 | backtrail puzzle solve --kind masyu

use std::{io::Write, process::ExitCode};

use anyhow::{Result, bail};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::Cell;
use backtrail::puzzle::text::number;
use backtrail::{
    Direction::{Down, Left, Right, Up},
    Links, Model, NotUnique, Rule, any, sum,
};

fn obeys(line: &Links, cell: Cell, pearl: Pearl) -> Rule {
    let (leaves, goes_on) = (|way| line.runs(cell, way, 1), |way| line.runs(cell, way, 2));
    let through = |(a, b)| leaves(a) & leaves(b) & !(goes_on(a) & goes_on(b));
    match pearl {
        Pearl::White => any([(Up, Down), (Left, Right)].map(through)),
        Pearl::Black => (goes_on(Up) | goes_on(Down)) & (goes_on(Left) | goes_on(Right)),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pearl {
    White,
    Black,
}

/// Finds a loop with room for many pearls, and takes pearls away until none is spare.
fn generate(
    (height, width): (usize, usize),
    seed: u64,
    solver: &mut Solver,
) -> Result<Vec<(Cell, Pearl)>> {
    const ATTEMPTS: usize = 100;
    let (mut model, mut random) = (Model::new(), fastrand::Rng::with_seed(seed));
    let line = model.links(height, width);
    model.rule("one loop", line.single_loop());
    let cells = line.graph().nodes().iter();
    let all: Vec<_> =
        cells.flat_map(|&cell| [(cell, Pearl::White), (cell, Pearl::Black)]).collect();
    let rule = |&(cell, pearl): &(Cell, Pearl)| obeys(&line, cell, pearl);
    for _ in 0..ATTEMPTS {
        let worth = sum(all.iter().map(|pearl| rule(pearl) * random.i64(1..10)));
        let search = solver.search(&model)?.node_limit(100 * all.len() as u64);
        let Some(found) = search.maximise(worth).best().unwrap_or_else(|stopped| stopped.best)
        else {
            continue;
        };
        let pearls: Vec<_> =
            all.iter().filter(|pearl| found.evaluate(rule(pearl)) == Some(1)).collect();
        match solver.search(&model)?.needed_clues(pearls.iter().copied().map(rule), random.u64(..))
        {
            Ok(needed) => return Ok(needed.into_iter().map(|place| *pearls[place]).collect()),
            Err(NotUnique::Several(..)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    bail!("none of {ATTEMPTS} loops of this size was the only one with its pearls")
}

#[derive(clap::Args)]
struct Args {
    /// The size of the new puzzle, from which no pearl can be spared
    #[arg(long, value_name = "HEIGHTxWIDTH", value_parser = size, default_value = "10x10")]
    generate: (usize, usize),
    /// Which new puzzle to print
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn size(text: &str) -> Result<(usize, usize)> {
    let (height, width) = text.split_once('x').unwrap_or((text, text));
    Ok((number("the height", height, 2..=30)?, number("the width", width, 2..=30)?))
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (height, width) = args.generate;
    let mut rows = vec![vec!["-"; width]; height];
    for ((row, col), pearl) in generate(args.generate, args.seed, solver)? {
        rows[row][col] = if pearl == Pearl::White { "w" } else { "b" };
    }
    writeln!(out, "{height} {width}")?;
    Ok(rows.iter().try_for_each(|row| writeln!(out, "{}", row.join(" ")))?)
}

fn main() -> ExitCode {
    cli::run("Makes a Masyu with one answer", run)
}

#[test]
fn a_seed_gives_one_puzzle_with_one_answer() {
    use backtrail::puzzle::{KINDS, Kind, text};
    let [first, again, other] =
        ["1", "1", "2"].map(|seed| cli::output(run, &["--generate", "5x6", "--seed", seed]));
    assert!(first == again && first != other);
    let puzzle = text::read(Kind::find("masyu", KINDS).unwrap(), KINDS, &first).unwrap();
    assert!(puzzle.size() == (5, 6) && puzzle.model().search().unique().is_ok());
}
