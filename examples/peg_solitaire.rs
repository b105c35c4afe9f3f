//! Peg solitaire: a peg jumps over its neighbour into a hole, and the neighbour is removed. Start with only the
//! centre of the English board empty, and end with one peg there.
//!
//!     cargo run --release --example peg_solitaire

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use backtrail::Direction::{self, Down, Left, Right, Up};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::{Cell, name};
use backtrail::{Model, NotUnique, Shape, Var, View, all};

const BOARD: [&str; 7] =
    ["..###..", "..###..", "#######", "#######", "#######", "..###..", "..###.."];
const CENTRE: Cell = (3, 3);

/// The places, among the holes, that a peg jumps from, over and to.
type Jump = [usize; 3];

fn peg_solitaire(holes: &[Cell], jumps: &[Jump]) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let moves = model.ints("move", holes.len() - 2, 0..jumps.len() as i64);
    let mut pegs_after = |count| {
        holes.iter().map(|&hole| model.bool(format!("{} after {count}", name(hole)))).collect()
    };
    let pegs: Vec<Vec<Var<bool>>> = (0..=moves.len()).map(&mut pegs_after).collect();
    for (place, &hole) in holes.iter().enumerate() {
        model.rule("the start", pegs[0][place].iff(hole != CENTRE));
        model.rule("the end", pegs[moves.len()][place].iff(hole == CENTRE));
    }
    for (chosen, [before, after]) in
        moves.iter().zip(pegs.windows(2).map(|pair| [&pair[0], &pair[1]]))
    {
        for (number, &[from, over, to]) in (0..).zip(jumps) {
            let jumped =
                before[from] & before[over] & !before[to] & !after[from] & !after[over] & after[to];
            model.rule("a jump", chosen.eq(number).implies(jumped));
        }
        for hole in 0..holes.len() {
            let is_elsewhere = all((0..)
                .zip(jumps)
                .filter(|(_, jump)| jump.contains(&hole))
                .map(|(number, _)| chosen.ne(number)));
            model.rule("other pegs stay", is_elsewhere.implies(before[hole].iff(after[hole])));
        }
    }
    // The positions, six to a row.
    for (turn, pegs) in pegs.iter().enumerate() {
        let cells = holes.iter().map(|(row, col)| (turn / 6 * 8 + row, turn % 6 * 8 + col));
        model.show(View::cells(cells.zip(pegs)));
    }
    (model, moves)
}

/// The default strategy also tries values in order, so the order of the jumps affects its speed.
fn jumps(holes: &[Cell]) -> Vec<Jump> {
    let place = |cell| holes.iter().position(|&hole| hole == cell);
    let jump = |from: usize, way: Direction| {
        let mut ahead = way.ray(holes[from], (BOARD.len(), BOARD.len()));
        Some([from, place(ahead.next()?)?, place(ahead.next()?)?])
    };
    (0..holes.len())
        .flat_map(|from| [Left, Right, Up, Down].map(|way| jump(from, way)))
        .flatten()
        .collect()
}

#[derive(clap::Args)]
struct Args {}

fn run(_: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let board = Shape::drawn(BOARD);
    let (holes, jumps) = (board.cells(), jumps(board.cells()));
    let (model, moves) = peg_solitaire(holes, &jumps);
    let solution = solver.search(&model)?.first()?.ok_or(NotUnique::None)?;
    for (count, number) in (1..).zip(solution.values(&moves)) {
        let [from, _, to] = jumps[number as usize].map(|place| name(holes[place]));
        writeln!(out, "{count:2}. {from} → {to}")?;
    }
    Ok(())
}

fn main() -> ExitCode {
    cli::run("Solves the central game of English peg solitaire", run)
}

#[test]
fn the_jumps_leave_one_peg_in_the_centre() {
    let mut pegs = Shape::drawn(BOARD).cells().to_vec();
    pegs.retain(|&peg| peg != CENTRE);
    for line in cli::output(run, &[]).lines() {
        let digits: Vec<usize> =
            line[3..].chars().filter_map(|c| Some(c.to_digit(10)? as usize - 1)).collect();
        let (from, to) = ((digits[0], digits[1]), (digits[2], digits[3]));
        let over = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
        assert!(pegs.contains(&from) && pegs.contains(&over) && !pegs.contains(&to), "{line}");
        pegs.retain(|&peg| peg != from && peg != over);
        pegs.push(to);
    }
    assert_eq!(pegs, [CENTRE]);
}
