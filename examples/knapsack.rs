//! The most valuable load that fits a van, by weight and by volume.
//!
//!     cargo run --release --example knapsack -- 100 --seed 2

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Expr, Model, Solution, Var, View, sum};

struct Parcel {
    weight: i64,
    volume: i64,
    worth: i64,
}

/// Larger parcels are worth more, which makes the choice hard.
fn parcels(count: usize, seed: u64) -> Vec<Parcel> {
    let mut random = fastrand::Rng::with_seed(seed);
    let parcel = |_| {
        let (weight, volume) = (random.i64(10..100), random.i64(10..100));
        Parcel { weight, volume, worth: weight + volume + random.i64(0..40) }
    };
    (0..count).map(parcel).collect()
}

/// The van has room for about a third of them. Gives what is taken, and its worth.
fn knapsack(parcels: &[Parcel]) -> (Model, Vec<Var<bool>>, Expr) {
    let mut model = Model::new();
    model.title("Knapsack");
    let taken = Vec::from_iter((1..=parcels.len()).map(|at| model.bool(format!("parcel {at}"))));
    let total = |of: fn(&Parcel) -> i64| {
        sum(taken.iter().zip(parcels).map(|(&taken, own)| taken * of(own)))
    };
    let room = 18 * parcels.len() as i64;
    model.rule("the van is not overloaded", total(|own| own.weight).le(room));
    model.rule("everything fits in the van", total(|own| own.volume).le(room));
    model.show(View::cells((0..).zip(&taken).map(|(at, &taken)| ((at / 10, at % 10), taken))));
    let worth = total(|own| own.worth);
    (model, taken, worth)
}

#[derive(clap::Args)]
struct Args {
    /// The number of parcels
    #[arg(default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..=5000))]
    parcels: u16,

    /// Which parcels to make up
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let (model, taken, worth) = knapsack(&parcels(args.parcels.into(), args.seed));
    let load = |solution: &Solution| {
        let numbers = (1..).zip(&taken).filter(|own| solution.get(*own.1)).map(|own| own.0);
        format!("take parcels {:?}", Vec::<usize>::from_iter(numbers))
    };
    let summary = |solution: &Solution| format!("worth {}", solution.evaluate(&worth).unwrap_or(0));
    cli::optimise(solver.search(&model)?.maximise(&worth), out, summary, load)
}

fn main() -> ExitCode {
    cli::run("Finds the most valuable load for a van, and proves it so", run)
}

#[test]
fn agrees_with_trying_every_load() {
    for seed in 1..=5 {
        let parcels = parcels(14, seed);
        let total = |set: u32, of: fn(&Parcel) -> i64| -> i64 {
            (0..14).filter(|at| set >> at & 1 == 1).map(|at| of(&parcels[at])).sum()
        };
        let fits =
            |&set: &u32| total(set, |own| own.weight).max(total(set, |own| own.volume)) <= 18 * 14;
        let best = (0..1 << 14).filter(fits).map(|set| total(set, |own| own.worth)).max().unwrap();
        let output = cli::output(run, &["14", "--seed", &seed.to_string()]);
        assert!(output.ends_with(&format!("worth {best}: proved optimal")), "{output}");
    }
}

#[test]
fn the_relaxation_proves_in_few_nodes_what_propagation_cannot() {
    let (model, _, worth) = knapsack(&parcels(50, 1));
    let mut search = model.search();
    assert!(search.node_limit(100_000).maximise(&worth).best().is_ok());
}

#[test]
fn a_gap_stops_it_early_and_it_can_go_on() {
    let (model, _, worth) = knapsack(&parcels(50, 1));
    for threads in [1, 2] {
        let mut search = model.search();
        let mut most = search.threads(threads).gap_limit(0.05).maximise(&worth);
        let stopped = most.best().unwrap_err();
        let (found, bound) = (stopped.best.unwrap().evaluate(&worth).unwrap(), most.bound());
        assert_eq!(stopped.limit, backtrail::Limit::Gap);
        assert!(found < bound && 100 * found >= 95 * bound, "{found} of {bound}");
        let best = most.gap_limit(None).best().unwrap().unwrap().evaluate(&worth).unwrap();
        assert!((found..=bound).contains(&best));
    }
}
