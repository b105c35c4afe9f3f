//! Jobs pass from machine to machine, each in its own order. How soon can they all be done?
//!
//!     cargo run --release --example jobshop -- examples/puzzles/ft06.txt

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::text::{expect_count, number};
use backtrail::{Grid, Model, Solution, Var, View, disjunctive};

/// A row of the grid holds the times at which the steps of one job start.
fn jobshop(jobs: &[Vec<Step>], machines: usize) -> (Model, Grid, Var) {
    let mut model = Model::new();
    model.title("Job shop");
    let horizon: i64 = jobs.iter().flatten().map(|step| step.time).sum();
    let steps = (1..=jobs.len()).flat_map(|job| (1..=machines).map(move |step| (job, step)));
    let starts = steps.map(|(job, step)| model.int(format!("job {job} step {step}"), 0..=horizon));
    let start = Grid::new(jobs.len(), machines, starts.collect());
    let end = model.int("the end", 0..=horizon);
    for (job, step) in start.positions() {
        let next = if step + 1 < machines { start[(job, step + 1)] } else { end };
        let done = start[(job, step)] + jobs[job][step].time;
        model.rule(format!("job {} keeps its order", job + 1), done.le(next));
    }
    for machine in 0..machines {
        let steps = start.positions().filter(|&(job, step)| jobs[job][step].machine == machine);
        let tasks: Vec<_> =
            steps.map(|at @ (job, step)| (job + 1, start[at], jobs[job][step].time)).collect();
        let times = tasks.iter().map(|&(_, start, time)| (start, time));
        model.rule(format!("machine {machine} does one thing at a time"), disjunctive(times));
        model.show(View::machine(format!("machine {machine}"), tasks));
    }
    (model, start, end)
}

struct Step {
    machine: usize,
    time: i64,
}

#[derive(clap::Args)]
struct Args {
    /// The numbers of jobs and of machines, then a line for each job with the machine (from 0) and
    /// the time of each step [default: ft06]
    file: Option<PathBuf>,
}

const BUNDLED: &str = include_str!("puzzles/ft06.txt");

/// A name for each job in the chart.
const SYMBOLS: &[u8] = b"123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WIDEST_CHART: i64 = 64;

fn parse(text: &str) -> Result<Vec<Vec<Step>>> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let header = lines.next().and_then(|(_, line)| line.split_once(char::is_whitespace));
    let (count, machines) = header.context("expected the numbers of jobs and of machines first")?;
    let count = number("the number of jobs", count, 1..=SYMBOLS.len())?;
    let machines = number("the number of machines", machines.trim(), 1..=100)?;
    let jobs =
        lines.map(|(at, line)| parse_job(line, machines).with_context(|| format!("line {at}")));
    let jobs = jobs.collect::<Result<Vec<_>>>()?;
    expect_count("jobs", jobs.len(), count)?;
    Ok(jobs)
}

fn parse_job(line: &str, machines: usize) -> Result<Vec<Step>> {
    let numbers: Vec<_> = line.split_whitespace().collect();
    expect_count("numbers", numbers.len(), 2 * machines)?;
    let step = |pair: &[&str]| {
        let machine = number("a machine", pair[0], 0..=machines - 1)?;
        Ok(Step { machine, time: number("a time", pair[1], 0..=1_000_000)? })
    };
    numbers.chunks(2).map(step).collect()
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let jobs = parse(&args.file.map_or(Ok(BUNDLED.to_owned()), cli::read_text)?)?;
    let machines = jobs[0].len();
    let (model, start, end) = jobshop(&jobs, machines);

    let chart = |solution: &Solution| {
        let symbol = |machine, time| {
            let running = start.positions().find(|&(job, step)| {
                let (since, step) = (time - solution.get(start[(job, step)]), &jobs[job][step]);
                step.machine == machine && (0..step.time).contains(&since)
            });
            running.map_or('·', |(job, _)| SYMBOLS[job].into())
        };
        let (end, width) = (solution.get(end), solution.get(end).min(WIDEST_CHART));
        Vec::from_iter((0..machines).map(|machine| {
            let bar: String = (0..width).map(|x| symbol(machine, x * end / width)).collect();
            format!("machine {machine:<2} {bar}")
        }))
        .join("\n")
    };
    let summary = |solution: &Solution| format!("done at {}", solution.get(end));
    cli::optimise(solver.search(&model)?.minimise(end), out, summary, chart)
}

fn main() -> ExitCode {
    cli::run("Finds the shortest schedule of a job shop, and proves it so", run)
}

#[test]
fn ft06_takes_55() {
    let output = cli::output(run, &[]);
    assert!(output.ends_with("done at 55: proved optimal"), "{output}");
    let bars: String =
        output.lines().filter_map(|line| line.strip_prefix("machine")?.get(4..)).collect();
    let work = ['1', '2', '3', '4', '5', '6'].map(|job| bars.matches(job).count());
    assert_eq!(work, [26, 47, 34, 35, 25, 30]);
}

#[test]
fn refuses_a_bad_file() {
    let error = |text| format!("{:#}", parse(text).err().unwrap());
    assert_eq!(error("1 2\n0 5 2 5"), "line 2: a machine must be from 0 to 1, not \"2\"");
    assert_eq!(error("1 2\n0 5 1"), "line 2: expected 4 numbers, but found 3");
    assert_eq!(error("2 1\n0 5"), "expected 2 jobs, but found 1");
}

#[test]
fn records_its_search_but_not_over_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let (jobs, trace, page) = (path("jobs"), path("trace"), path("page"));
    std::fs::write(&jobs, BUNDLED).unwrap();
    assert!(cli::output(run, &[&jobs, "--html", &jobs]).ends_with("it is also an input"));
    let recorded = cli::output(run, &[&jobs, "--record", &trace, "--html", &page]);
    assert_eq!(recorded, cli::output(run, &[]));
    assert!(backtrail::trace::Trace::open(trace).unwrap().end().unwrap().solutions > 0);
    assert!(std::fs::read_to_string(page).unwrap().contains("</html>"));
}
