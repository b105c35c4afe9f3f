//! The shortest round trip through some towns.
//!
//!     cargo run --release --example tour -- 60 --seed 2

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Expr, Model, Solution, Var, View, circuit, element, sum};

/// The distances between towns that are scattered over a square.
fn distances(towns: usize, seed: u64) -> Vec<Vec<i64>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let places = Vec::from_iter((0..towns).map(|_| (random.i64(0..1000), random.i64(0..1000))));
    let from = |a: &(i64, i64)| {
        places.iter().map(|b| ((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).isqrt()).collect()
    };
    places.iter().map(from).collect()
}

/// Each town holds the number of the next. Gives those, and the length of the trip.
fn tour(distances: &[Vec<i64>]) -> (Model, Vec<Var>, Expr) {
    let mut model = Model::new();
    model.title("Round trip");
    let towns = 0..distances.len() as i64;
    let next = Vec::from_iter(
        towns.clone().map(|town| model.int(format!("the town after {town}"), towns.clone())),
    );
    model.rule("one trip visits every town", circuit(&next));
    model.show(View::rows(&next, "●"));
    let length =
        sum(distances.iter().zip(&next).map(|(row, next)| element(row.iter().copied(), next)));
    (model, next, length)
}

#[derive(clap::Args)]
struct Args {
    /// The number of towns
    #[arg(default_value_t = 30, value_parser = clap::value_parser!(u16).range(2..=300))]
    towns: u16,

    /// Where to put them
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let (model, next, length) = tour(&distances(args.towns.into(), args.seed));
    let route = |solution: &Solution| {
        let towns = std::iter::successors(Some(0), |&town| Some(solution.get(next[town]) as usize));
        Vec::from_iter(towns.take(next.len() + 1).map(|town| town.to_string())).join(" → ")
    };
    let summary =
        |solution: &Solution| format!("length {}", solution.evaluate(&length).unwrap_or(0));
    cli::optimise(solver.search(&model)?.minimise(&length), out, summary, route)
}

fn main() -> ExitCode {
    cli::run("Finds the shortest round trip, and proves it so", run)
}

#[test]
fn agrees_with_dynamic_programming() {
    const TOWNS: usize = 15;
    for seed in 1..=5 {
        let distances = distances(TOWNS, seed);
        // The shortest way from town 0 through each set of towns to each of them.
        let mut shortest = vec![[i64::MAX / 2; TOWNS]; 1 << TOWNS];
        shortest[0][0] = 0;
        for set in 1..1_usize << TOWNS {
            for last in (0..TOWNS).filter(|last| set >> last & 1 == 1) {
                let ways = shortest[set ^ 1 << last].iter().zip(&distances[last]);
                shortest[set][last] = ways.map(|(way, step)| way + step).min().unwrap();
            }
        }
        let output = cli::output(run, &[&TOWNS.to_string(), "--seed", &seed.to_string()]);
        let best = shortest[(1 << TOWNS) - 1][0];
        assert!(output.ends_with(&format!("length {best}: proved optimal")), "{output}");
    }
}

#[test]
fn its_trace_names_the_rules_behind_a_bound() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    cli::output(run, &["20", "--record", trace.path().to_str().unwrap()]);
    let steps = backtrail::trace::Trace::open(trace.path()).unwrap().show().to_string();
    let is_bound = |line: &str| {
        line.contains("by adding rules up") && line.contains("one trip visits every town")
    };
    assert!(steps.lines().any(is_bound));
}
