//! Hashi: join all the islands by straight bridges that do not cross, with at most two between a pair. An
//! island's number counts its bridges.
//!
//!     cargo run --release --example hashi -- examples/puzzles/hashi.txt

mod gallery;

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::{
    Direction::{Down, Right},
    Graph, Mark, Model, Var, View, sum,
};
use gallery::pencil::{self, Pencil, Size};
use gallery::{Cell, Solver, draw, input, name};

fn hashi(size: Size, islands: &[(Cell, i64)]) -> (Model, Graph<Cell>, Vec<Var>) {
    let is_island = |cell: &Cell| pencil::clue_at(islands, *cell).is_some();
    let facing = |cell| {
        [Right, Down]
            .into_iter()
            .filter_map(move |way| Some((cell, way.ray(cell, size).find(is_island)?)))
    };
    let cells = islands.iter().map(|&(cell, _)| cell);
    let (mut model, spans) = (Model::new(), Graph::new(cells.clone(), cells.flat_map(facing)));
    let bridges: Vec<Var> =
        spans.edges().map(|(a, b)| model.int(format!("{}–{}", name(a), name(b)), 0..=2)).collect();
    for ((a, b), &count) in spans.edges().zip(&bridges) {
        let ends = format!("{} and {}", name(a), name(b));
        let counts = ["no bridge joins", "one bridge joins", "two bridges join"];
        model.sentences(count, (0..).zip(counts.map(|words| format!("{words} {ends}"))));
    }
    for &(cell, count) in islands {
        let own = spans.edges_at(cell).map(|span| bridges[span]);
        model.rule(format!("the {count} at {}", name(cell)), sum(own).eq(count));
        model.mark(Mark::white_dot([cell]).text(count));
    }
    for ((left, right), across) in spans.edges().zip(&bridges) {
        let crosses = |(top, bottom): (Cell, Cell)| {
            top.0 < left.0 && left.0 < bottom.0 && left.1 < top.1 && top.1 < right.1
        };
        for (_, down) in spans.edges().zip(&bridges).filter(|&(span, _)| crosses(span)) {
            model.rule("bridges do not cross", across.eq(0) | down.eq(0));
        }
    }
    model.rule(
        "the islands are connected",
        spans.with_edges(bridges.iter().map(|count| count.gt(0))).connected(),
    );
    model.show(Mark::region(draw::tabulate(size, |cell| cell).concat()));
    model.show(View::lines(spans.edges().zip(&bridges)));
    (model, spans, bridges)
}

fn run(args: Pencil, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let (size, islands) = args.read(include_str!("puzzles/hashi.txt"), |sheet| {
        sheet.clues(|word| input::number("an island", word, 1..=8))
    })?;
    let (model, spans, bridges) = hashi(size, &islands);
    let solution = solver.search(&model)?.unique()?;

    let mut answer = draw::tabulate(size, |_| "-");
    let mut picture = draw::tabulate((2 * size.0 - 1, 4 * size.1 - 3), |_| ' ');
    for ((a, b), count) in spans.edges().zip(solution.values(&bridges)).filter(|span| span.1 > 0) {
        let (way, kind) =
            if a.0 == b.0 { (Right, count as usize - 1) } else { (Down, count as usize + 1) };
        for (row, col) in way.ray(a, size).take_while(|&cell| cell != b) {
            answer[row][col] = ["1", "2", "a", "b"][kind];
        }
        for row in &mut picture[2 * a.0..=2 * b.0] {
            row[4 * a.1..=4 * b.1].fill(['─', '═', '│', '║'][kind]);
        }
    }
    for ((row, col), count) in islands {
        picture[2 * row][4 * col] = char::from(b'0' + count as u8);
    }
    let picture = draw::join(picture.iter().map(String::from_iter));
    args.show(out, size, |(row, col)| answer[row][col].to_owned(), &picture)
}

fn main() -> ExitCode {
    gallery::main("Solves a Hashi, and proves the answer unique", run)
}

#[test]
fn solves_the_bundled_puzzle() {
    assert!(gallery::output(run, &["--line"]).starts_with("- 1 1 - 1 - - a - - b - - - "));
}

#[test]
fn answers_a_small_puzzle_or_says_why_not() {
    pencil::assert_outputs(
        run,
        &[
            ("3 3\n3 - 2\n- - -\n1 - -", "- 2 - a - - - - -"),
            ("3 3\n1 - 1\n- - -\n1 - 1", "exit 1: there is no solution"),
            ("1 2\n9 1", "exit 2: line 2, cell 1: an island must be from 1 to 8"),
        ],
    );
}
