//! A job shop in which each step can be done on one of several machines, at different speeds.
//!
//!     cargo run --release --example flexible_shop -- 20 --steps 10 --machines 10 --time-limit 5

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Model, Solution, Task, Var, View, disjunctive, element};

/// One way to do a step.
struct Way {
    machine: usize,
    time: i64,
}

/// Each job is some steps in order, and each step has its ways.
type Shop = Vec<Vec<Vec<Way>>>;

/// A way, with the job that it is for, the start of its step, and whether it is taken.
struct Offer {
    job: usize,
    start: Var,
    time: i64,
    is_taken: Var<bool>,
}

/// Gives the offers of each machine, and the time at which all is done.
fn flexible_shop(shop: &Shop, machines: usize) -> (Model, Vec<Vec<Offer>>, Var) {
    let mut model = Model::new();
    model.title("Flexible job shop");
    let horizon: i64 = shop.iter().flatten().map(|ways| ways[0].time).sum();
    let end = model.int("the end", 0..=horizon);
    let mut offers = Vec::from_iter((0..machines).map(|_| Vec::new()));
    for (job, steps) in (1..).zip(shop) {
        let mut next = end;
        for (step, ways) in steps.iter().enumerate().rev() {
            let name = format!("job {job} step {}", step + 1);
            let start = model.int(&name, 0..=horizon);
            let way = model.int(format!("the way to do {name}"), 0..ways.len() as i64);
            let time = element(ways.iter().map(|way| way.time), way);
            model.rule(format!("job {job} keeps its order"), (start + time).le(next));
            for (number, &Way { machine, time }) in (0..).zip(ways) {
                let is_taken = model.bool(format!("{name} is on machine {machine}"));
                model.rule(format!("{name} is done in one way"), way.eq(number).iff(is_taken));
                offers[machine].push(Offer { job, start, time, is_taken });
            }
            next = start;
        }
    }
    for (machine, offers) in offers.iter().enumerate() {
        let tasks = offers.iter().map(|own| Task::new(own.start, own.time).only_if(own.is_taken));
        model.rule(format!("machine {machine} does one thing at a time"), disjunctive(tasks));
        let bars = offers.iter().map(|own| (own.job, own.start, own.time));
        let chart = View::machine(format!("machine {machine}"), bars);
        model.show(chart.only_if(offers.iter().map(|own| own.is_taken)));
    }
    (model, offers, end)
}

#[derive(clap::Args)]
struct Args {
    /// The number of jobs. With many more than six, give a time limit
    #[arg(default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=100))]
    jobs: u8,

    /// The steps of each job
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=20))]
    steps: u8,

    /// The number of machines. Each step can be done on up to three
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=20))]
    machines: u8,

    /// Which machines and times to draw
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn random_shop(args: &Args) -> Shop {
    let mut random = fastrand::Rng::with_seed(args.seed);
    let mut step = || {
        let machines = random.choose_multiple(0..args.machines.into(), 3);
        machines.into_iter().map(|machine| Way { machine, time: random.i64(5..100) }).collect()
    };
    (0..args.jobs).map(|_| (0..args.steps).map(|_| step()).collect()).collect()
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let (model, offers, end) = flexible_shop(&random_shop(&args), args.machines.into());
    let plan = |best: &Solution| {
        let line = |(machine, offers): (usize, &Vec<Offer>)| {
            let mut taken = Vec::from_iter(offers.iter().filter(|own| best.get(own.is_taken)));
            taken.sort_by_key(|own| best.get(own.start));
            let steps =
                taken.iter().map(|own| format!("job {} at {}", own.job, best.get(own.start)));
            format!("machine {machine}: {}", Vec::from_iter(steps).join(", "))
        };
        Vec::from_iter(offers.iter().enumerate().map(line)).join("\n")
    };
    let summary = |best: &Solution| format!("done at {}", best.get(end));
    cli::optimise(solver.search(&model)?.minimise(end), out, summary, plan)
}

fn main() -> ExitCode {
    cli::run("Finds the shortest schedule of a flexible job shop", run)
}

/// The soonest end over every way to go on, given the steps that each job has had and when it and each machine are free.
#[cfg(test)]
fn soonest(shop: &Shop, jobs: &[(usize, i64)], machines: &[i64]) -> i64 {
    let ways = (0..shop.len()).flat_map(|job| {
        shop[job].get(jobs[job].0).into_iter().flatten().map(move |way| {
            let (mut jobs, mut machines) = (jobs.to_vec(), machines.to_vec());
            let done = jobs[job].1.max(machines[way.machine]) + way.time;
            (jobs[job], machines[way.machine]) = ((jobs[job].0 + 1, done), done);
            soonest(shop, &jobs, &machines)
        })
    });
    ways.min().unwrap_or_else(|| machines.iter().copied().max().unwrap())
}

#[test]
fn agrees_with_brute_force() {
    for seed in 1..=5 {
        let shop = random_shop(&Args { jobs: 3, steps: 2, machines: 3, seed });
        let best = soonest(&shop, &[(0, 0); 3], &[0; 3]);
        let output =
            cli::output(run, &["3", "--steps=2", "--machines=3", &format!("--seed={seed}")]);
        assert!(output.ends_with(&format!("done at {best}: proved optimal")), "{output}");
    }
}
