//! Heyawake: shade cells that do not touch, and keep the white ones connected. A number counts the shaded cells
//! of its room, and no straight line of white cells passes two walls. The file has a second grid, of the rooms.
//!
//!     cargo run --release --example heyawake -- examples/puzzles/heyawake.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::{Grid, Mark, Model, any, connected, sum};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Cell, Solver, draw, name};

fn heyawake(
    (height, width): Size,
    clues: &[(Cell, i64)],
    rooms: &[Vec<usize>],
) -> (Model, Grid<bool>) {
    let (mut model, room) = (Model::new(), |(row, col): Cell| rooms[row][col]);
    let shaded = model.bool_grid(height, width);
    model.words(&shaded, [(true, "shaded"), (false, "white")]);
    model.rule("the white cells are connected", connected(&shaded, false));
    for (a, b) in shaded.adjacent_pairs() {
        model.rule("shaded cells do not touch", !(shaded[a] & shaded[b]));
    }
    for &(cell, count) in clues {
        let cells = shaded.region(shaded.positions().filter(|&other| room(other) == room(cell)));
        model.rule(format!("the {count} at {}", name(cell)), sum(cells).eq(count));
        model.mark(Mark::clue([cell], count));
    }
    for line in shaded.lines() {
        let cells = line.positions();
        let walls: Vec<usize> =
            (1..cells.len()).filter(|&at| room(cells[at - 1]) != room(cells[at])).collect();
        for pair in walls.windows(2) {
            model.rule(
                format!("no white line passes two walls of {}", line.name()),
                any(&line[pair[0] - 1..=pair[1]]),
            );
        }
    }
    for number in 0..=rooms.concat().into_iter().max().unwrap_or(0) {
        model.show(Mark::region(shaded.positions().filter(|&cell| room(cell) == number)));
    }
    (model, shaded)
}

fn run(args: Pencil, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, (clues, rooms)) = args.read(include_str!("puzzles/heyawake.txt"), |sheet| {
        Ok((sheet.numbers(0)?, sheet.regions()?))
    })?;
    let (model, shaded) = heyawake(size, &clues, &rooms);
    let solution = solver.search(&model)?.unique()?;
    let labels = draw::tabulate(size, |cell| match solution.get(shaded[cell]) {
        true => "██".to_owned(),
        false => pencil::clue_at(&clues, cell).map(|count| count.to_string()).unwrap_or_default(),
    });
    let picture = draw::outlined(&labels, |(row, col)| Some(rooms[row][col]));
    args.show(out, size, |cell| pencil::mark(solution.get(shaded[cell])), &picture)
}

fn main() -> ExitCode {
    gallery::main("Solves a Heyawake, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(gallery::output(run, &["--line"]).starts_with("- - - x - - x - x - - x - - "));
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    pencil::assert_outputs(
        run,
        &[
            ("1 3\n0 0 -\n1 2 3", "- - x"),
            ("1 3\n- 1 -\n1 2 3", "exit 1: there is no solution"),
            ("1 3\n- 1 -", "exit 2: line 2: the file ends here"),
            ("1 2\n- -\n1 -", "exit 2: line 3, cell 2: a region must be"),
        ],
    );
}
