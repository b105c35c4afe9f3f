//! Numberlink: join each two equal numbers by a line. Lines neither cross nor branch, and use every cell.
//!
//!     cargo run --release --example numberlink -- examples/puzzles/numberlink.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Result, bail};
use backtrail::{Links, Mark, Model, NotUnique, Solution, View, all, sum};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Cell, Solver, draw, name};

fn numberlink(
    (height, width): Size,
    ends: &[(Cell, i64)],
    uses_every_cell: bool,
) -> (Model, Links) {
    let mut model = Model::new();
    let numbers: Vec<i64> = ends.iter().map(|&(_, number)| number).collect();
    let (lines, number) =
        (model.links(height, width), model.named("number").grid(height, width, &numbers[..]));
    model.answer(lines.vars());
    model.rule("no line closes", lines.acyclic());
    for cell in number.positions() {
        let degree = lines.degree(cell);
        if let Some(own) = pencil::clue_at(ends, cell) {
            model.rule(
                format!("a line ends at {}", name(cell)),
                degree.eq(1) & number[cell].eq(own),
            );
            model.mark(Mark::white_dot([cell]).text(own));
        } else {
            model.rule(
                format!("a line passes {}", name(cell)),
                degree.eq((lines.has(cell) | uses_every_cell) * 2),
            );
        }
    }
    for (a, b) in number.adjacent_pairs() {
        model.rule("a line keeps its number", lines.between(a, b).implies(number[a].eq(number[b])));
    }
    model.show_layer("Numbers", View::colours(number.positions().zip(&number)));
    (model, lines)
}

/// A shorter proof of uniqueness, which works for most published puzzles.
///
/// If cells may stay empty, any answer can be pulled taut: cut each U-turn short, and let each corner drop into an
/// empty cell. Each such step empties a cell. So if the only taut answer has no empty cell, there is no other at all.
fn taut(size: Size, ends: &[(Cell, i64)]) -> (Model, Links) {
    let (mut model, lines) = numberlink(size, ends, false);
    for &(row, col) in lines.graph().nodes().iter().filter(|cell| cell.0 > 0 && cell.1 > 0) {
        let [a, b, c, d] = [(row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)];
        let [top, left, right, bottom] =
            [(a, b), (a, c), (b, d), (c, d)].map(|(a, b)| lines.between(a, b));
        model.rule("no U-turn", sum([top, left, right, bottom]).le(2));
        model.rule(
            "no corner can drop",
            (top & left).implies(lines.has(d)) & (top & right).implies(lines.has(c)),
        );
    }
    (model, lines)
}

fn solve(
    size: Size,
    ends: &[(Cell, i64)],
    tries_taut: bool,
    solver: &mut Solver,
) -> Result<(Solution, Links)> {
    if tries_taut {
        let (model, lines) = taut(size, ends);
        let is_full = all(lines.graph().nodes().iter().map(|&cell| lines.has(cell)));
        match solver.search(&model)?.unique() {
            Ok(only) if only.evaluate(is_full) == Some(1) => return Ok((only, lines)),
            Ok(_) | Err(NotUnique::Several(..)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let (model, lines) = numberlink(size, ends, true);
    Ok((solver.search(&model)?.unique()?, lines))
}

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    pencil: Pencil,
    /// Use only the rules as they are worded, without the shorter proof
    #[arg(long)]
    plain: bool,
}

fn run(Args { pencil: args, plain }: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, ends) = args.read(include_str!("puzzles/numberlink.txt"), |sheet| {
        let ends = sheet.numbers(0)?;
        let times = |number| ends.iter().filter(|end| end.1 == number).count();
        match ends.iter().rfind(|end| times(end.1) != 2) {
            Some(&(cell, number)) => bail!(
                "{}: expected {number} twice, but found it {}×",
                sheet.place(cell),
                times(number)
            ),
            None if ends.is_empty() => bail!("it has no numbers"),
            None => Ok(ends),
        }
    })?;
    let (solution, lines) = solve(size, &ends, !plain, solver)?;
    let leaves = pencil::leaves(&lines, &solution);
    let label = |cell| Some(pencil::clue_at(&ends, cell)?.to_string());
    args.show(out, size, |cell| pencil::sides(cell, leaves), &draw::lines(size, leaves, label))
}

fn main() -> ExitCode {
    gallery::main("Solves a Numberlink, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(
        gallery::output(run, &["--line"]).starts_with("e ew ew ew sw s s e ew ew sw ns ns ns ")
    );
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    pencil::assert_outputs(
        run,
        &[
            ("2 2\n1 1\n2 2", "e w e w"),
            ("2 2\n1 1\n- -", "s s ne nw"),
            ("2 2\n1 2\n2 1", "exit 1: there is no solution"),
            ("3 3\n1 - -\n- - -\n- - 1", "exit 1: there are several"),
            ("1 3\n1 2 1", "exit 2: line 2, cell 2: expected 2 twice"),
        ],
    );
}

#[test]
fn the_shorter_proof_never_changes_the_outcome() {
    let (mut random, mut unique) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..400 {
        let mut cells = ["1", "1", "2", "2", "-", "-", "-", "-", "-", "-", "-", "-"];
        random.shuffle(&mut cells);
        let ends: Vec<_> =
            (0..12).filter_map(|at| Some(((at / 4, at % 4), cells[at].parse().ok()?))).collect();
        let (model, lines) = numberlink((3, 4), &ends, true);
        let text = format!(
            "3 4\n{}",
            draw::table(&draw::tabulate((3, 4), |(row, col)| cells[4 * row + col]))
        );
        let output = pencil::output(run, &text);
        match model.search().unique() {
            Ok(only) => {
                assert_eq!(
                    output,
                    draw::tabulate((3, 4), |cell| pencil::sides(
                        cell,
                        pencil::leaves(&lines, &only)
                    ))
                    .concat()
                    .join(" ")
                );
                unique += 1;
            }
            Err(_) => assert!(output.starts_with("exit 1"), "{text}"),
        }
    }
    assert!(unique > 20, "{unique}");
}
