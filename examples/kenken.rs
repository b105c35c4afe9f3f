//! KenKen: a Latin square, cut into cages whose digits make a target by one operation.
//!
//!     cargo run --release --example kenken -- "$(sgt-keen --generate 1 9dx)"

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use backtrail::{Domain, Grid, Mark, Model, all_different, product, relation, sum};
use gallery::tatham::{self, Game};
use gallery::{Cell, Solver, draw, input};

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
    let size = input::number("the size", params.trim_end_matches('m'), 1..=9)?;
    let (walls, clues) = description.split_once(',').context("expected a comma after the walls")?;
    let regions = tatham::regions(walls, size)?;
    input::expect_count("clues", tatham::tokens(clues).count(), regions.len())?;

    let mut cages = Vec::new();
    for (at, (cells, (letter, target))) in (1..).zip(regions.into_iter().zip(tatham::tokens(clues)))
    {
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
        let target = input::number(format!("the target of cage {at}"), target, 1..=10_i64.pow(15))?;
        cages.push(Cage { cells, sign, target });
    }
    Ok((size, cages))
}

fn run(game: Game, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, cages) = parse(game.id(include_str!("puzzles/kenken.txt"))?)?;
    let (model, grid) = kenken(size, &cages);
    let digits = solver.search(&model)?.unique()?.grid(&grid);

    let labels = draw::tabulate((size, size), |(row, col)| {
        let cage = cages.iter().find(|cage| cage.cells[0] == (row, col));
        let clue = cage.map(|cage| format!("{}{}", cage.target, cage.sign)).unwrap_or_default();
        format!("{clue} {}", digits[row][col])
    });
    let cage_of = |cell| cages.iter().position(|cage| cage.cells.contains(&cell));
    game.show(out, &digits, &draw::outlined(&labels, cage_of))
}

fn main() -> ExitCode {
    gallery::main("Solves a KenKen (Keen), and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert_eq!(gallery::output(run, &["--line"]), "463521126453534162241635315246652314");
}

#[test]
fn says_why_there_is_no_answer() {
    gallery::assert_failures(
        run,
        &[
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
        ],
    );
}
