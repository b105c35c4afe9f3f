//! Vans take parcels from a depot to some stops. How little driving will do?
//!
//!     cargo run --release --example deliveries -- 40 --seed 2 --time-limit 2

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Expr, Model, Routes, Solution};

/// What a van can hold.
const ROOM: i64 = 30;

/// The map is a square of this many cells a side.
const SIDE: usize = 21;

/// The first is the depot.
struct Place {
    cell: (usize, usize),
    parcels: i64,
}

/// The expression is the distance driven.
fn deliveries(places: &[Place]) -> (Model, Routes, Expr) {
    let mut model = Model::new();
    model.title("Deliveries");
    let stops = places.len() - 1;
    let vans = places.iter().map(|place| place.parcels).sum::<i64>() / ROOM + 2;
    let routes = model.routes(stops, vans as usize);
    let loads = (1..=stops).map(|stop| model.int(format!("the load up to stop {stop}"), 0..=ROOM));
    let loads = Vec::from_iter(loads);
    model.rule("a van holds only so much", routes.carry(&loads, |_, to| places[to].parcels));
    routes.show_at(&mut model, &Vec::from_iter(places.iter().map(|place| place.cell)));
    let length = routes.total(|from, to| distance(&places[from], &places[to]));
    (model, routes, length)
}

/// In tenths of a cell.
fn distance(Place { cell: a, .. }: &Place, Place { cell: b, .. }: &Place) -> i64 {
    (100 * (a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2))).isqrt() as i64
}

/// A depot in the middle of the map, and stops all over it.
fn scatter(stops: usize, seed: u64) -> Vec<Place> {
    let (mut random, middle) = (fastrand::Rng::with_seed(seed), (SIDE / 2, SIDE / 2));
    let mut cells = Vec::from_iter((0..SIDE * SIDE).map(|cell| (cell / SIDE, cell % SIDE)));
    cells.retain(|&cell| cell != middle);
    random.shuffle(&mut cells);
    let stops = cells[..stops].iter().map(|&cell| Place { cell, parcels: random.i64(1..=12) });
    [Place { cell: middle, parcels: 0 }].into_iter().chain(stops).collect()
}

#[derive(clap::Args)]
struct Args {
    /// The number of stops. With many more than a dozen, give a time limit
    #[arg(default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=300))]
    stops: u16,

    /// Where to put them
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let places = scatter(args.stops.into(), args.seed);
    let (model, routes, length) = deliveries(&places);
    let van = |stops: Vec<usize>| {
        let parcels: i64 = stops.iter().map(|&stop| places[stop].parcels).sum();
        let stops = Vec::from_iter(stops.iter().map(usize::to_string));
        format!("{parcels:>2} parcels: depot → {} → depot", stops.join(" → "))
    };
    let plan = |best: &Solution| Vec::from_iter(routes.read(best).into_iter().map(van)).join("\n");
    let summary = |best: &Solution| format!("length {}", best.evaluate(&length).unwrap_or(0));
    cli::optimise(solver.search(&model)?.minimise(&length), out, summary, plan)
}

fn main() -> ExitCode {
    cli::run("Finds the shortest routes for some vans", run)
}

/// The least that is left to drive from `at`, with `load` delivered on this route, over every way to go on.
#[cfg(test)]
fn shortest(places: &[Place], left: u32, at: usize, load: i64) -> i64 {
    let home = distance(&places[at], &places[0]);
    let stops = (1..places.len()).filter(|stop| left >> stop & 1 == 1);
    let onward = stops.filter(|&stop| load + places[stop].parcels <= ROOM).map(|stop| {
        let rest = shortest(places, left ^ 1 << stop, stop, load + places[stop].parcels);
        distance(&places[at], &places[stop]) + rest
    });
    let afresh = (at != 0).then(|| home + shortest(places, left, 0, 0));
    onward.chain(afresh).min().unwrap_or(0)
}

#[test]
fn agrees_with_brute_force() {
    for seed in 1..=4 {
        let best = shortest(&scatter(7, seed), 0b1111_1110, 0, 0);
        let output = cli::output(run, &["7", "--seed", &seed.to_string()]);
        assert!(output.ends_with(&format!("length {best}: proved optimal")), "{output}");
    }
}
