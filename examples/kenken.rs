//! KenKen: a Latin square, cut into cages whose digits make a target by one operation.
//!
//!     cargo run --release --example kenken -- "$(sgt-keen --generate 1 9dx)"

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::Cell;
use backtrail::puzzle::text::{expect_count, game_id, number, split_number};
use backtrail::{Domain, Grid, Mark, Model, all_different, product, relation, sum};

fn kenken(size: usize, cages: &[Cage]) -> (Model, Grid) {
    let mut model = Model::new();
    model.title("KenKen");
    let grid = model.grid(size, size, 1..=size as i64);
    for line in grid.lines() {
        model.rule(line.name(), all_different(&line));
    }
    for &Cage { ref cells, sign, target } in cages {
        let cage = grid.region(cells);
        let rule = match sign {
            '+' => sum(&cage).eq(target),
            '×' => product(&cage).eq(target),
            '−' => relation([cage[0], cage[1]], move |[a, b]| (a - b).abs() == target),
            _ => relation([cage[0], cage[1]], move |[a, b]| a.max(b) == a.min(b) * target),
        };
        model.rule(format!("the cage {target}{sign} at {}", cage.name()), rule);
        model.mark(Mark::region(cells).text(format!("{target}{sign}")));
    }
    (model, grid)
}

struct Cage {
    cells: Vec<Cell>,
    sign: char,
    target: i64,
}

fn parse((params, description): (&str, &str)) -> Result<(usize, Vec<Cage>)> {
    // An `m` only says that every cage is a product.
    let size = number("the size", params.trim_end_matches('m'), 1..=9)?;
    let (walls, clues) = description.split_once(',').context("expected a comma after the walls")?;
    let regions = regions(walls, size)?;
    expect_count("clues", tokens(clues).count(), regions.len())?;

    let mut cages = Vec::new();
    for (at, (cells, (letter, target))) in (1..).zip(regions.into_iter().zip(tokens(clues))) {
        let sign = match (letter, cells.len()) {
            ('a', _) => '+',
            ('m', _) => '×',
            ('s', 2) => '−',
            ('d', 2) => '÷',
            ('s' | 'd', count) => {
                bail!("cage {at} needs two cells for {letter:?}, but has {count}")
            }
            _ => bail!("the operation of cage {at} must be a, m, s or d, not {letter:?}"),
        };
        let largest_product = (size as i64).saturating_pow(cells.len() as u32);
        ensure!(
            sign != '×' || largest_product <= Domain::LIMIT,
            "cage {at} is too large to multiply"
        );
        let target = number(format!("the target of cage {at}"), target, 1..=10_i64.pow(15))?;
        cages.push(Cage { cells, sign, target });
    }
    Ok((size, cages))
}

/// Each character that is not a digit, with the digits after it.
fn tokens(mut text: &str) -> impl Iterator<Item = (char, &str)> {
    std::iter::from_fn(move || {
        let mut chars = text.chars();
        let (first, digits);
        (first, text) = (chars.next()?, chars.as_str());
        (digits, text) = split_number(text);
        Some((first, digits))
    })
}

/// The regions that walls cut a square into, in the order of their first cells.
fn regions(text: &str, size: usize) -> Result<Vec<Vec<Cell>>> {
    let steps = || (0..size).flat_map(|line| (1..size).map(move |at| (line, at)));
    let across = steps().map(|(row, col)| (row * size + col - 1, row * size + col));
    let down = steps().map(|(col, row)| ((row - 1) * size + col, row * size + col));

    let mut first_cell: Vec<usize> = (0..size * size).collect();
    for ((a, b), is_wall) in across.chain(down).zip(walls(text, 2 * size * (size - 1))?) {
        if !is_wall {
            let (a, b) = (first_cell[a], first_cell[b]);
            let later = first_cell.iter_mut().filter(|first| **first == a.max(b));
            later.for_each(|first| *first = a.min(b));
        }
    }
    let mut regions = vec![Vec::new(); size * size];
    for (cell, first) in first_cell.into_iter().enumerate() {
        regions[first].push((cell / size, cell % size));
    }
    regions.retain(|region| !region.is_empty());
    Ok(regions)
}

/// Which of the `edges` are walls. `_` is a wall, a letter is so many open edges and then a wall, a
/// number repeats either, and one more wall ends the list.
fn walls(text: &str, edges: usize) -> Result<Vec<bool>> {
    let mut walls = Vec::new();
    for (c, repeats) in tokens(text) {
        let open = match c {
            '_' => 0,
            'a'..='x' => c as usize - 'a' as usize + 1,
            'y' | 'z' => bail!("a run of over 24 open edges ({c:?}) is not supported"),
            _ => bail!("{c:?} cannot stand among the walls"),
        };
        let repeats = if repeats.is_empty() { "1" } else { repeats };
        for _ in 0..number("a wall's repeat count", repeats, 1..=edges + 1)? {
            walls.extend((0..=open).map(|edge| edge == open));
            ensure!(walls.len() <= edges + 1, "the walls run past the end of the grid");
        }
    }
    ensure!(walls.len() == edges + 1, "the walls stop before the end of the grid");
    Ok(walls)
}

#[derive(clap::Args)]
struct Args {
    /// A game ID of Simon Tatham's collection
    #[arg(default_value = include_str!("puzzles/kenken.txt").trim())]
    puzzle: String,
    /// Print just the answer, a character for each cell in reading order
    #[arg(long)]
    line: bool,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, cages) = parse(game_id(&args.puzzle)?)?;
    let (model, grid) = kenken(size, &cages);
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
    cli::run("Solves a KenKen (Keen), and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert_eq!(cli::output(run, &["--line"]), "463521126453534162241635315246652314");
}

#[test]
fn says_why_there_is_no_answer() {
    for (argument, start) in [
        ("2:b__,a3a3", "exit 1: there are several solutions"),
        ("2:b__,a3a4", "exit 1: there is no solution"),
        ("2:b__,a3", "exit 2: expected 2 clues, but found 1"),
        ("2:d,s1", "exit 2: cage 1 needs two cells"),
        ("2:b_,a3a3", "exit 2: the walls stop before"),
        ("2:b_3,a3a3", "exit 2: the walls run past"),
        ("2:_99999999999,a3", "exit 2: a wall's repeat count"),
        ("6:z,a3", "exit 2: a run of over 24"),
        ("6:tsr_,m1", "exit 2: cage 1 is too large"),
        ("99999:_,a1", "exit 2: the size must be from 1 to 9"),
        ("6#123", "exit 2: expected a game ID"),
    ] {
        let output = cli::output(run, &[argument]);
        assert!(output.starts_with(start), "{argument}: {output}");
    }
}
