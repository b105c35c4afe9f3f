//! Numberlink: join each two equal numbers by a line. Lines neither cross nor branch, and use every cell.
//!
//!     cargo run --release --example numberlink -- examples/puzzles/numberlink.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::{Result, bail};
use backtrail::{Links, Model};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Cell, Solver, draw, name};

fn numberlink((height, width): Size, ends: &[(Cell, i64)]) -> (Model, Links) {
    let mut model = Model::new();
    let lines = model.links(height, width);
    let numbers: Vec<i64> = ends.iter().map(|&(_, number)| number).collect();
    let number = model.named("number").grid(height, width, &numbers[..]);
    model.rule("no line closes", lines.acyclic());
    for cell in number.positions() {
        match pencil::clue_at(ends, cell) {
            Some(own) => model.rule(
                format!("a line ends at {}", name(cell)),
                lines.degree(cell).eq(1) & number[cell].eq(own),
            ),
            None => model.rule(format!("a line passes {}", name(cell)), lines.degree(cell).eq(2)),
        }
    }
    for (a, b) in number.adjacent_pairs() {
        model.rule("a line keeps its number", lines.between(a, b).implies(number[a].eq(number[b])));
    }
    (model, lines)
}

fn run(args: Pencil, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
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
    let (model, lines) = numberlink(size, &ends);
    let solution = solver.search(&model)?.unique()?;
    let leaves = pencil::leaves(&lines, &solution);
    let label = |cell| Some(pencil::clue_at(&ends, cell)?.to_string());
    args.show(out, size, |cell| pencil::sides(cell, leaves), &draw::lines(size, leaves, label))
}

fn main() -> ExitCode {
    gallery::main("Solves a Numberlink, and proves the answer unique", run)
}
