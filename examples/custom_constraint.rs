//! A constraint of your own: thermometers, whose digits rise from the bulb, on a 6×6 Sudoku with no
//! givens. It needs no code to undo, to explain or to register itself.
//!
//!     cargo run --release --example custom_constraint -- --trace

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Conflict, Constraint, Domains, Mark, Model, Var, all_different};

#[derive(Clone)]
struct Thermometer(Vec<Var>);

impl Constraint for Thermometer {
    fn scope(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values.is_sorted_by(|low, high| low < high)
    }

    // Optional: without it the answers are the same, and the search is longer.
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.0.windows(2).try_for_each(|pair| {
            domains.set_min(pair[1], domains.min(pair[0]) + 1)?;
            domains.set_max(pair[0], domains.max(pair[1]) - 1)
        })
    }
}

fn thermo_sudoku() -> Model {
    let mut model = Model::new();
    let grid = model.grid(6, 6, 1..=6);
    for house in grid.lines().chain(grid.boxes(2, 3)) {
        model.rule(house.name(), all_different(&house));
    }
    for cells in THERMOMETERS.map(|cells| grid.region(cells)) {
        model.rule(format!("the thermometer from {}", cells.name()), Thermometer(cells.to_vec()));
        model.mark(Mark::thermometer(cells.positions()));
    }
    model
}

const THERMOMETERS: [&[(usize, usize)]; 4] = [
    &[(4, 0), (5, 0), (5, 1), (4, 1), (3, 1), (3, 0)],
    &[(1, 2), (1, 3), (1, 4), (0, 4), (0, 3)],
    &[(0, 1), (0, 0), (1, 0), (1, 1)],
    &[(3, 4), (3, 3), (3, 2), (4, 2)],
];

#[derive(clap::Args)]
struct Args {}

fn run(_: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let solution = solver.search(&thermo_sudoku())?.unique()?;
    Ok(write!(out, "{}", solution.drawing())?)
}

fn main() -> ExitCode {
    cli::run("Solves a thermometer Sudoku with a constraint of its own", run)
}

#[test]
fn the_propagator_agrees_with_its_meaning() {
    use backtrail::testing::{Consistency, check_constraint};
    let thermometer =
        |case: &mut backtrail::testing::Case| Thermometer(vec![case.var(), case.var(), case.var()]);
    check_constraint(Consistency::Domain, thermometer).unwrap();
}

#[test]
fn solves_the_puzzle() {
    let digits: String = cli::output(run, &[]).matches(char::is_numeric).collect();
    assert_eq!(digits, "423651561234312465654312146523235146");
}
