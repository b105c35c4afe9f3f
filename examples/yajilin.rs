//! Yajilin: shade some cells, and draw one loop through all others that have no clue. Shaded cells may not
//! touch. A clue counts the shaded cells in the direction of its arrow.
//!
//!     cargo run --release --example yajilin -- examples/puzzles/yajilin.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result};
use backtrail::{Direction, Grid, Links, Mark, Model, sum};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Cell, Solver, draw, input, name};

fn yajilin(
    (height, width): Size,
    clues: &[(Cell, (i64, Direction))],
) -> (Model, Links, Grid<bool>) {
    let mut model = Model::new();
    let (line, shaded) = (model.links(height, width), model.named("").bool_grid(height, width));
    model.words(&shaded, [(true, "shaded"), (false, "white")]);
    model.rule("one loop", line.single_loop());
    for (a, b) in shaded.adjacent_pairs() {
        model.rule("shaded cells do not touch", !(shaded[a] & shaded[b]));
    }
    for cell in shaded.positions() {
        let Some((count, arrow)) = pencil::clue_at(clues, cell) else {
            model.rule("a cell is shaded or on the loop", shaded[cell] ^ line.has(cell));
            continue;
        };
        let seen = sum(shaded.region(shaded.ray(cell, arrow)));
        model.rule(
            format!("the clue at {}", name(cell)),
            seen.eq(count) & !shaded[cell] & !line.has(cell),
        );
        model.mark(Mark::clue([cell], label(count, arrow)));
    }
    model.show(&line);
    model.show(&shaded);
    (model, line, shaded)
}

fn label(count: i64, arrow: Direction) -> String {
    format!("{count}{}", ['↑', '↓', '←', '→'][arrow as usize])
}

fn clue(word: &str) -> Result<(i64, Direction)> {
    let lower = word.to_ascii_lowercase();
    let mut arrows = pencil::COMPASS.into_iter().zip(Direction::ALL);
    let (count, arrow) = (arrows
        .find_map(|(letter, arrow)| Some((lower.strip_suffix(letter)?, arrow))))
    .with_context(|| format!("expected - or a number and one of n, s, e and w, not {word:?}"))?;
    Ok((input::number("a clue", count, 0..=pencil::LARGEST_SIDE as i64)?, arrow))
}

fn run(args: Pencil, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, clues) =
        args.read(include_str!("puzzles/yajilin.txt"), |sheet| sheet.clues(clue))?;
    let (model, line, shaded) = yajilin(size, &clues);
    let solution = solver.search(&model)?.unique()?;
    let (leaves, is_shaded) = (pencil::leaves(&line, &solution), |cell| solution.get(shaded[cell]));
    let label = |cell| match pencil::clue_at(&clues, cell) {
        Some((count, arrow)) => Some(label(count, arrow)),
        None => is_shaded(cell).then(|| "██".to_owned()),
    };
    let answer =
        |cell| if is_shaded(cell) { pencil::mark(true) } else { pencil::sides(cell, leaves) };
    args.show(out, size, answer, &draw::lines(size, leaves, label))
}

fn main() -> ExitCode {
    gallery::main("Solves a Yajilin, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(gallery::output(run, &["--line"]).starts_with("x - se ew sw - x se sw ne sw ne sw - "));
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    pencil::assert_outputs(
        run,
        &[
            ("2 3\n- - 1s\n- - -", "se sw - ne nw x"),
            ("2 3\n- - 0s\n- - -", "exit 1: there is no solution"),
            ("1 2\n- 2", "exit 2: line 2, cell 2: expected - or a number"),
        ],
    );
}
