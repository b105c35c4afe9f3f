//! Futoshiki: a Latin square with signs between some neighbours. In the variant Adjacent, bars stand
//! between all the neighbours that differ by one.
//!
//!     cargo run --release --example futoshiki -- "$(sgt-unequal --generate 1 7dx)"

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::Cell;
use backtrail::puzzle::text::{expect_count, game_id, number, split_number};
use backtrail::{Grid, Mark, Model, all_different, relation};

fn futoshiki(Puzzle { size, is_adjacent, marks, givens }: &Puzzle) -> (Model, Grid) {
    let mut model = Model::new();
    let grid = model.grid(*size, *size, 1..=*size as i64);
    for line in grid.lines() {
        model.rule(line.name(), all_different(&line));
    }
    for &(cell, given) in givens {
        model.rule("a given", grid[cell].eq(given));
    }
    if *is_adjacent {
        for (a, b) in grid.adjacent_pairs() {
            let bar = marks.contains(&(a, b));
            let rule = relation([grid[a], grid[b]], move |[a, b]| ((a - b).abs() == 1) == bar);
            model.rule(if bar { "a bar" } else { "no bar" }, rule);
            if bar {
                model.mark(Mark::white_dot([a, b]));
            }
        }
    } else {
        for &(greater, less) in marks {
            model.rule("a sign", grid[greater].gt(grid[less]));
            model.mark(Mark::less(less, greater));
        }
    }
    (model, grid)
}

struct Puzzle {
    size: usize,
    is_adjacent: bool,
    /// A sign is listed from its greater cell, and a bar from both.
    marks: Vec<(Cell, Cell)>,
    givens: Vec<(Cell, i64)>,
}

fn parse((params, description): (&str, &str)) -> Result<Puzzle> {
    let is_adjacent = params.ends_with('a');
    let size = number("the size", params.strip_suffix('a').unwrap_or(params), 1..=32)?;
    expect_count("cells", description.split_terminator(',').count(), size * size)?;

    let mut puzzle = Puzzle { size, is_adjacent, marks: Vec::new(), givens: Vec::new() };
    for (at, item) in description.split_terminator(',').enumerate() {
        let (row, col) = (at / size, at % size);
        puzzle.read_cell((row, col), item).context(format!("r{}c{}", row + 1, col + 1))?;
    }
    let is_one_sided = |&&(a, b): &&_| is_adjacent && !puzzle.marks.contains(&(b, a));
    if let Some(((row, col), _)) = puzzle.marks.iter().find(is_one_sided) {
        bail!("r{}c{}: its neighbour does not list the bar between them", row + 1, col + 1);
    }
    Ok(puzzle)
}

impl Puzzle {
    fn read_cell(&mut self, cell @ (row, col): Cell, item: &str) -> Result<()> {
        let (given, flags) = split_number(item);
        let given = number("the number", given, 0..=self.size as i64)?;
        self.givens.extend((given != 0).then_some((cell, given)));
        for flag in flags.chars() {
            let other = match flag {
                'U' => (row.wrapping_sub(1), col),
                'R' => (row, col + 1),
                'D' => (row + 1, col),
                'L' => (row, col.wrapping_sub(1)),
                _ => bail!("{flag:?} is not U, R, D or L"),
            };
            ensure!(other.0.max(other.1) < self.size, "{flag:?} points out of the grid");
            self.marks.push((cell, other));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
struct Args {
    /// A game ID of Simon Tatham's collection
    #[arg(default_value = include_str!("puzzles/futoshiki.txt").trim())]
    puzzle: String,
    /// Print just the answer, a character for each cell in reading order
    #[arg(long)]
    line: bool,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (model, grid) = futoshiki(&parse(game_id(&args.puzzle)?)?);
    let solution = solver.search(&model)?.unique()?;
    if args.line {
        let digits = solution
            .values(&grid)
            .into_iter()
            .filter_map(|digit| char::from_digit(digit as u32, 36));
        return Ok(writeln!(out, "{}", String::from_iter(digits))?);
    }
    Ok(write!(out, "{}", solution.drawing())?)
}

fn main() -> ExitCode {
    cli::run("Solves a Futoshiki (Unequal), and proves the answer unique", run)
}

#[test]
fn solves_both_variants() {
    assert_eq!(cli::output(run, &["--line"]), "5312434215154322154342351");
    let adjacent =
        "5a:0D,0RD,0L,0D,0D,0U,0U,5,0UD,0U,0R,0RDL,0DL,0UR,0DL,0D,0U,0U,0RD,0UL,0UR,0RL,0RL,0UL,1,";
    assert_eq!(cli::output(run, &[adjacent, "--line"]), "4213531524543121524323451");
}

#[test]
fn draws_the_signs() {
    assert!(cli::output(run, &["2:0RD,0,0,0U,"]).contains("┃ 2 > 1 ┃\n┃ ∨   ∧ ┃\n┃ 1   2 ┃"));
}

#[test]
fn says_why_there_is_no_answer() {
    for (argument, start) in [
        ("2:0,0,0,0,", "exit 1: there are several solutions"),
        ("2:1R,0,0,0,", "exit 1: there is no solution"),
        ("2:0,0,0,", "exit 2: expected 4 cells, but found 3"),
        ("2:0,0U,0,0,", "exit 2: r1c2: 'U' points out of the grid"),
        ("2:0,0,3,0,", "exit 2: r2c1: the number must be from 0 to 2"),
        ("2a:0R,0,0,0,", "exit 2: r1c1: its neighbour does not list"),
    ] {
        let output = cli::output(run, &[argument]);
        assert!(output.starts_with(start), "{argument}: {output}");
    }
}
