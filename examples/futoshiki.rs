//! Futoshiki: a Latin square with signs between some neighbours. In the variant Adjacent, bars stand
//! between all the neighbours that differ by one.
//!
//!     cargo run --release --example futoshiki -- "$(sgt-unequal --generate 1 7dx)"

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use backtrail::{Grid, Mark, Model, all_different, relation};
use gallery::tatham::{self, Game};
use gallery::{Cell, Solver, draw, input};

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
    let size = input::number("the size", params.strip_suffix('a').unwrap_or(params), 1..=32)?;
    input::expect_count("cells", description.split_terminator(',').count(), size * size)?;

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
        let (given, flags) = tatham::split_number(item);
        let given = input::number("the number", given, 0..=self.size as i64)?;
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

fn run(game: Game, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let puzzle = parse(game.id(include_str!("puzzles/futoshiki.txt"))?)?;
    let (model, grid) = futoshiki(&puzzle);
    let digits = solver.search(&model)?.unique()?.grid(&grid);

    let is_marked = |a, b| puzzle.marks.contains(&(b, a));
    let sign = |a: Cell, b: Cell| match (puzzle.is_adjacent && is_marked(a, b), a.0 == b.0) {
        (true, true) => '│',
        (true, false) => '─',
        (false, _) => draw::inequality(a, b, is_marked),
    };
    game.show(out, &digits, &draw::with_signs(&digits, sign))
}

fn main() -> ExitCode {
    gallery::main("Solves a Futoshiki (Unequal), and proves the answer unique", run)
}

#[test]
fn solves_both_variants() {
    assert_eq!(gallery::output(run, &["--line"]), "5312434215154322154342351");
    let adjacent =
        "5a:0D,0RD,0L,0D,0D,0U,0U,5,0UD,0U,0R,0RDL,0DL,0UR,0DL,0D,0U,0U,0RD,0UL,0UR,0RL,0RL,0UL,1,";
    assert_eq!(gallery::output(run, &[adjacent, "--line"]), "4213531524543121524323451");
}

#[test]
fn draws_the_signs() {
    assert_eq!(gallery::output(run, &["2:0RD,0,0,0U,"]), "2 > 1\n∨   ∧\n1   2");
}

#[test]
fn says_why_there_is_no_answer() {
    gallery::assert_failures(
        run,
        &[
            ("2:0,0,0,0,", "exit 1: there are several solutions"),
            ("2:1R,0,0,0,", "exit 1: there is no solution"),
            ("2:0,0,0,", "exit 2: expected 4 cells, but found 3"),
            ("2:0,0U,0,0,", "exit 2: r1c2: 'U' points out of the grid"),
            ("2:0,0,3,0,", "exit 2: r2c1: the number must be from 0 to 2"),
            ("2a:0R,0,0,0,", "exit 2: r1c1: its neighbour does not list"),
        ],
    );
}
