//! A nonogram: shade cells so that each row and column has the runs that its clue lists.
//!
//!     cargo run --release --example nonogram -- examples/puzzles/key.non
//!     cargo run --release --example nonogram -- "$(sgt-pattern --generate 1 25x25)"

mod gallery;

use std::{io::Write, path::Path, process::ExitCode};

use anyhow::{Context, Result, ensure};
use backtrail::{Grid, Mark, Model, NotUnique, Rule, Var, automaton};
use gallery::non::{self, Clues};
use gallery::tatham::{self, Game};
use gallery::{Solver, draw, input};

fn nonogram(Clues { rows, columns }: &Clues) -> (Model, Grid<bool>) {
    let mut model = Model::new();
    let shaded = model.bool_grid(rows.len(), columns.len());
    model.words(&shaded, [(true, "shaded"), (false, "white")]);
    for (line, runs) in shaded.lines().zip(rows.iter().chain(columns)) {
        model.rule(format!("{} has the runs {runs:?}", line.name()), has_runs(&line, runs));
        model.mark(Mark::outside(
            line.positions(),
            runs.iter().map(|run| format!("{run} ")).collect::<String>(),
        ));
    }
    (model, shaded)
}

/// The state is the number of runs finished, and of cells shaded since.
fn has_runs(line: &[Var<bool>], runs: &[usize]) -> Rule {
    let (runs, count, last) = (runs.to_vec(), runs.len(), runs.last().copied());
    let step = move |(done, length): (usize, usize), shaded| match (shaded, length) {
        (0, 0) => Some((done, 0)),
        (0, _) => (length == runs[done]).then_some((done + 1, 0)),
        _ => (length < *runs.get(done)?).then_some((done, length + 1)),
    };
    automaton(line, (0, 0), step, move |(done, length)| {
        done == count || (done + 1 == count && Some(length) == last)
    })
}

fn parse((params, description): (&str, &str)) -> Result<Clues> {
    let (height, width) = tatham::dimensions(params, non::MOST_CELLS_IN_A_LINE)?;
    ensure!(!description.contains(','), "cells given after a comma are not supported");
    let fields: Vec<_> = description.split('/').collect();
    input::expect_count("clues", fields.len(), width + height)?;
    let clues = |kind, fields: &[&str], length| -> Result<_> {
        let runs = |(at, field)| non::runs(field, &['.'], length).context(format!("{kind} {at}"));
        (1..).zip(fields.iter().copied()).map(runs).collect()
    };
    let columns = clues("column", &fields[..width], height)?;
    Ok(Clues { columns, rows: clues("row", &fields[width..], width)? })
}

fn run(game: Game, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let is_file =
        |path: &&str| !path.contains(':') || path.ends_with(".non") || Path::new(path).exists();
    let clues = match game.puzzle.as_deref().filter(is_file) {
        Some(path) => input::read(path.as_ref(), non::parse)?,
        None => parse(game.id(include_str!("puzzles/nonogram.txt"))?)?,
    };
    // This is what a mistyped clue looks like, and a search can take very long to see it.
    let [across, down] = [&clues.rows, &clues.columns].map(|c| c.iter().flatten().sum::<usize>());
    if across != down {
        return Err(NotUnique::None)
            .context(format!("the rows shade {across} cells, the columns {down}"));
    }
    let (model, grid) = nonogram(&clues);
    let shaded = solver.search(&model)?.unique()?.grid(&grid);
    let lines = shaded.iter().map(|row| row.iter().map(|&s| if s { "██" } else { " ·" }).collect());
    game.show(out, &shaded, &draw::join(lines))
}

fn main() -> ExitCode {
    gallery::main(
        "Solves a nonogram (Pattern) from its ID or a .non file, and proves the answer unique",
        run,
    )
}

#[test]
fn solves_the_bundled_puzzles() {
    let answer = "11100000001111110000110111110000011110000011110000\
                  00111100000000111000000011100101011111110001111111";
    assert_eq!(gallery::output(run, &["--line"]), answer);
    let goal = include_str!("puzzles/key.non").rsplit('"').nth(1).unwrap();
    assert_eq!(gallery::output(run, &["examples/puzzles/key.non", "--line"]), goal);
}

#[test]
fn a_line_may_be_empty() {
    assert_eq!(gallery::output(run, &["3x2:1//1/1.1/"]), "██ ·██\n · · ·");
    let clues = non::parse("Height 2\nwidth 3\n\ncolumns\n1\n0\n1\nrows\n1, 1\n\ntitle 1\n");
    assert_eq!(clues.unwrap(), parse(("3x2", "1//1/1.1/")).unwrap());
}

#[test]
fn says_why_there_is_no_answer() {
    gallery::assert_failures(
        run,
        &[
            ("2x2:1/1/1/1", "exit 1: there are several solutions"),
            ("2x2:2//2/", "exit 1: there is no solution"),
            ("2x2:1/1/1/2", "exit 1: the rows shade 3 cells, the columns 2"),
            ("2x2:1/1/1.1/", "exit 2: row 1: the runs need 3 cells, but there are 2"),
            ("2x2:1/1/1", "exit 2: expected 4 clues, but found 3"),
            ("99999x1:1", "exit 2: the width must be from 1 to 200"),
            ("missing.non", "exit 2: \"missing.non\": "),
        ],
    );
}

#[test]
fn refuses_a_bad_file() {
    for (rest, message) in [
        ("rows\n1\n", "there is no `columns` line"),
        ("rows\n", "the file ends after 0 of its 1 rows"),
        ("rows\n\n1\n", "line 5: no row or column is left"),
        ("rows\n1a\n", "line 4, number 1 of the 1 rows: a run must be from 1 to 1"),
        ("width 1\n", "line 3: `width` comes a second time"),
    ] {
        let error = non::parse(&format!("width 1\nheight 1\n{rest}")).unwrap_err();
        assert!(format!("{error:#}").starts_with(message), "{error:#}");
    }
}

#[test]
fn reads_a_file_from_another_system() {
    let text =
        input::decode(b"\xef\xbb\xbfwidth 1\r\nby \xa9\rheight 1\r\nrows\r\n1\r\ncolumns\r1");
    assert_eq!(non::parse(&text.unwrap()).unwrap(), parse(("1x1", "1/1")).unwrap());
    assert!(input::decode(b"\xff\xfew\0").is_err());
}
