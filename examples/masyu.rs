//! Masyu: draw one loop through all the pearls. It goes straight through a white pearl, and turns in a cell
//! next to it. It turns in a black pearl, and goes straight through both cells next to it.
//!
//!     cargo run --release --example masyu -- examples/puzzles/masyu.txt
//!     cargo run --release --example masyu -- --generate 10x10 --seed 1

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Result, bail};
use backtrail::{
    Direction::{Down, Left, Right, Up},
    Links, Mark, Model, NotUnique, Rule, any, sum,
};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Cell, Solver, draw, input, name};

fn masyu((height, width): Size, pearls: &[(Cell, Pearl)]) -> (Model, Links) {
    let mut model = Model::new();
    let line = model.links(height, width);
    model.rule("one loop", line.single_loop());
    for &(cell, pearl) in pearls {
        model.rule(format!("the pearl at {}", name(cell)), obeys(&line, cell, pearl));
        model.mark(if pearl == Pearl::White {
            Mark::white_dot([cell])
        } else {
            Mark::black_dot([cell])
        });
    }
    (model, line)
}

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
fn generate(size: Size, seed: u64, solver: &mut Solver) -> Result<Vec<(Cell, Pearl)>> {
    const ATTEMPTS: usize = 100;
    let ((model, line), mut random) = (masyu(size, &[]), fastrand::Rng::with_seed(seed));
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
    #[command(flatten)]
    pencil: Pencil,
    /// Print a new puzzle of this size, from which no pearl can be spared
    #[arg(long, value_name = "HEIGHTxWIDTH", value_parser = size, conflicts_with_all = ["file", "line"])]
    generate: Option<Size>,
    /// Which new puzzle to print
    #[arg(long, default_value_t = 0, requires = "generate")]
    seed: u64,
}

fn size(text: &str) -> Result<Size> {
    let (height, width) = text.split_once('x').unwrap_or((text, text));
    Ok((input::number("the height", height, 2..=30)?, input::number("the width", width, 2..=30)?))
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let symbol = |pearl, white, black| if pearl == Pearl::White { white } else { black };
    if let Some(size @ (height, width)) = args.generate {
        let pearls = generate(size, args.seed, solver)?;
        let text =
            |cell| pencil::clue_at(&pearls, cell).map_or("-", |pearl| symbol(pearl, "w", "b"));
        return Ok(writeln!(
            out,
            "{height} {width}\n{}",
            draw::table(&draw::tabulate(size, text))
        )?);
    }
    let (size, pearls) = args.pencil.read(include_str!("puzzles/masyu.txt"), |sheet| {
        sheet.clues(|word| match word {
            "w" | "W" => Ok(Pearl::White),
            "b" | "B" => Ok(Pearl::Black),
            _ => bail!("expected w, b or -, not {word:?}"),
        })
    })?;
    let (model, line) = masyu(size, &pearls);
    let solution = solver.search(&model)?.unique()?;
    let leaves = pencil::leaves(&line, &solution);
    let label = |cell| Some(symbol(pencil::clue_at(&pearls, cell)?, "○", "●").to_owned());
    args.pencil.show(
        out,
        size,
        |cell| pencil::sides(cell, leaves),
        &draw::lines(size, leaves, label),
    )
}

fn main() -> ExitCode {
    gallery::main("Solves a Masyu, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(
        gallery::output(run, &["--line"]).starts_with("se ew ew sw se ew ew ew ew sw ns - - ns ")
    );
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    pencil::assert_outputs(
        run,
        &[
            ("2 2\n- -\n- -", "se sw ne nw"),
            ("3 3\n- - -\n- - -\n- - -", "exit 1: there are several"),
            ("2 2\nw -\n- -", "exit 1: there is no solution"),
            ("2 2\n- -\n\n- o", "exit 2: line 4, cell 2: expected w, b or -"),
            ("2 2\n- -\n-", "exit 2: line 3: expected 2 cells, but found 1"),
            ("2 2\n- -", "exit 2: line 2: the file ends here"),
            ("1 2\n- -\n- -", "exit 2: line 3: the puzzle has all its rows"),
            ("2 2 2\n- -\n- -", "exit 2: line 1: expected no more"),
            ("2\n- -", "exit 2: line 1: the width is missing"),
            ("0 2", "exit 2: line 1: the height must be"),
            ("", "exit 2: it is empty"),
        ],
    );
}

#[test]
fn a_seed_gives_one_puzzle_with_one_answer() {
    let [first, again, other] =
        ["1", "1", "2"].map(|seed| gallery::output(run, &["--generate", "5x6", "--seed", seed]));
    assert!(first == again && first != other);
    assert_eq!(pencil::output(run, &first).split(' ').count(), 30);
}

#[test]
fn its_trace_speaks_of_the_puzzle() {
    insta::assert_snapshot!(gallery::sentences(run, &[]));
}
