//! `answers`: every status, optimum and count of a folder, the way a user would get it.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::collection::{self, Problem, last_number};
use super::driver::{AS_DATA, Driver, minizinc, output_of};

#[derive(clap::Args)]
pub struct Options {
    /// A folder with `expected.tsv`
    folder: PathBuf,
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// The time limit of each model
    #[arg(long, default_value_t = 20)]
    seconds: u64,
    /// More flags for the solver, after `--`
    #[arg(last = true)]
    flags: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let driver = Driver::new(&options.command)?;
    let problems = collection::read(&options.folder)?;
    let (mut right, mut slowest) = (0, (Duration::ZERO, ""));
    for problem in &problems {
        let start = Instant::now();
        match check(problem, &driver, options) {
            Ok(()) => right += 1,
            Err(error) => println!("{}: {error:#}", problem.name),
        }
        slowest = slowest.max((start.elapsed(), &problem.name));
    }
    let (time, name) = slowest;
    println!("{right} of {} are right. The slowest is {name}, in {time:.2?}.", problems.len());
    ensure!(right == problems.len(), "some answers are wrong or missing");
    Ok(())
}

fn check(problem: &Problem, driver: &Driver, options: &Options) -> Result<()> {
    let is_flat = problem.files[0].extension().is_some_and(|kind| kind == "fzn");
    let mut solver =
        if is_flat { Command::new(&options.command) } else { minizinc(&driver.solver) };
    solver.args(if is_flat { &["solve", "-s"][..] } else { &AS_DATA });
    solver.arg("-t").arg((options.seconds * 1000).to_string()).args(&options.flags);
    solver.args(problem.solutions.map(|_| "-a")).args(&problem.files);
    let mut output = output_of(&mut solver)?;
    if let Some(objective) = last_number(&output, "%%%mzn-stat: objective=") {
        output += &format!("_objective = {objective};\n");
    }
    problem.check(&output)?;
    if let Some(expected) = problem.solutions {
        let found = output.lines().filter(|&line| line == "----------").count();
        ensure!(found == expected, "{found} solutions, not {expected}");
        ensure!(output.lines().any(|line| line.starts_with("=====")), "the list is not complete");
    }
    Ok(())
}
