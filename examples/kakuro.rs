//! A crossword of sums: each run of white cells holds different digits that add up to its clue.
//!
//!     cargo run --release --example kakuro -- examples/puzzles/kakuro.txt

mod gallery;

use std::collections::BTreeMap;
use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use backtrail::{Mark, Model, Var, View, distinct_sum};
use gallery::{Cell, Solver, draw, input};

fn kakuro(size: (usize, usize), runs: &[Run]) -> (Model, BTreeMap<Cell, Var>) {
    let (mut model, mut digit) = (Model::new(), BTreeMap::new());
    for &cell in runs.iter().flat_map(|run| &run.cells) {
        digit.entry(cell).or_insert_with(|| model.int(name(cell), 1..=9));
    }
    for Run { total, direction, cells } in runs {
        let name = format!("{total} {direction} from {}", name(cells[0]));
        model.rule(name, distinct_sum(cells.iter().map(|cell| digit[cell]), total));
        model.mark(Mark::outside(cells, total));
    }
    let cells = draw::tabulate(size, |cell| cell).concat();
    model.show(Mark::block(cells.iter().filter(|cell| !digit.contains_key(cell))));
    model.show(View::cells(digit.clone()));
    (model, digit)
}

struct Run {
    total: i64,
    direction: &'static str,
    cells: Vec<Cell>,
}

fn name((row, col): Cell) -> String {
    format!("r{}c{}", row + 1, col + 1)
}

#[derive(clap::Args)]
struct Args {
    /// Rows of cells parted by spaces: `.` is white, `#` is black, and `DOWN\ACROSS` holds one or
    /// both clues [default: a bundled puzzle]
    file: Option<PathBuf>,
}

const BUNDLED: &str = include_str!("puzzles/kakuro.txt");
const LONGEST_SIDE: usize = 100;

fn parse(text: &str) -> Result<(Vec<Vec<String>>, Vec<Run>)> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (at, line) in input::lines(text) {
        rows.push(line.split_whitespace().map(str::to_owned).collect());
        let (height, width) = (rows.len(), rows[0].len());
        ensure!(height.max(width) <= LONGEST_SIDE, "a side is over {LONGEST_SIDE} cells long");
        input::expect_count("cells", rows[height - 1].len(), width)
            .context(format!("line {at}"))?;
    }
    let mut runs = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        for cell in (0..cells.len()).map(|col| (row, col)) {
            runs.extend(runs_from(cell, &rows).context(name(cell))?);
        }
    }
    ensure!(!runs.is_empty(), "there is no clue");
    Ok((rows, runs))
}

/// The runs whose clues stand in the cell at `(row, col)`.
fn runs_from((row, col): Cell, rows: &[Vec<String>]) -> Result<Vec<Run>> {
    let (down, across) = match rows[row][col].as_str() {
        "." if row == 0 || col == 0 => bail!("a white cell on this edge can have no clue"),
        "." => return Ok(Vec::new()),
        "#" => ("", ""),
        text => text.split_once('\\').context(format!("{text:?} is not `.`, `#` or a clue"))?,
    };
    let is_white =
        |&(r, c): &Cell| rows.get(r).and_then(|row| row.get(c)).is_some_and(|t| t == ".");
    let mut runs = Vec::new();
    for (direction, clue, (dr, dc)) in [("down", down, (1, 0)), ("across", across, (0, 1))] {
        let cells: Vec<_> =
            (1..).map(|n| (row + n * dr, col + n * dc)).take_while(is_white).collect();
        match (clue, cells.len()) {
            ("", 0 | 1) => {}
            (_, 0) => bail!("the clue {direction} has no white cell"),
            _ => {
                let total = input::number(format!("the clue {direction}"), clue, 1..=45)?;
                runs.push(Run { total, direction, cells });
            }
        }
    }
    Ok(runs)
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (mut rows, runs) = input::load(args.file.as_deref(), BUNDLED, parse)?;
    let (model, digit) = kakuro((rows.len(), rows[0].len()), &runs);
    let white = rows.iter().flatten().filter(|text| *text == ".").count();
    input::expect_count("white cells with a clue", digit.len(), white)?;
    let solution = solver.search(&model)?.unique()?;
    for (&(row, col), &var) in &digit {
        rows[row][col] = format!("{}  ", solution.get(var));
    }
    Ok(writeln!(out, "{}", draw::outlined(&rows, |cell| Some(digit.contains_key(&cell).into())))?)
}

fn main() -> ExitCode {
    gallery::main("Solves a kakuro, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    let output = gallery::output(run, &[]);
    let digits: String =
        output.split_whitespace().filter(|cell| cell.parse::<u8>().is_ok()).collect();
    assert_eq!(digits, "62189834564126259578427115");
}

#[test]
fn refuses_a_bad_file() {
    let error = |text| format!("{:#}", parse(text).err().unwrap());
    assert_eq!(error("# #\n\\3 . ."), "line 2: expected 2 cells, but found 3");
    assert_eq!(error("# # #\n# . ."), "r2c1: the clue across must be from 1 to 45, not \"\"");
    assert_eq!(error("3\\ #\n# #"), "r1c1: the clue down has no white cell");
    assert_eq!(error(""), "there is no clue");
}
