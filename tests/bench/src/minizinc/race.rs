//! `minizinc`: the whole solver process beside Gecode's, without the flattening.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::collection::{self, Problem, last_number};
use super::driver::Driver;
use crate::command::{self, Cost};
use crate::table::Table;

#[derive(clap::Args)]
pub struct Options {
    /// A folder with `expected.tsv`
    folder: PathBuf,
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// A solver configuration that gives `fzn-gecode` its native globals
    #[arg(long, value_name = "MSC")]
    gecode: PathBuf,
    /// Runs of each solver, in turns; the best time and the largest memory count
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
    /// Only these models, timed or not
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(Clone, Copy)]
struct Run {
    cost: Cost,
    nodes: i64,
}

pub fn run(options: &Options) -> Result<()> {
    let driver = Driver::new(&options.command)?;
    let mut problems = collection::read(&options.folder)?;
    problems.retain(|problem| match &*options.only {
        [] => problem.is_timed,
        only => only.contains(&problem.name),
    });
    ensure!(!problems.is_empty(), "there is nothing to time");

    let headings = ["ms", "Gecode ms", "speed", "nodes", "Gecode nodes", "MB", "Gecode MB"];
    let mut table = Table::new(["family"].into_iter().chain(headings));
    let (mut speeds, mut memories) = (Vec::new(), Vec::new());
    for problem in &problems {
        let runs = race(problem, &driver, options).with_context(|| problem.name.clone())?;
        let [times, sizes] = [
            runs.map(|run| run.cost.wall.as_secs_f64() * 1e3),
            runs.map(|run| run.cost.peak_bytes as f64 / 1e6),
        ];
        let speed = times[1] / times[0];
        let cells = (times.iter().map(|time| format!("{time:.0}")))
            .chain([format!("{speed:.2}×")])
            .chain(runs.map(|run| run.nodes.to_string()))
            .chain(sizes.map(|size| format!("{size:.0}")));
        table.row(&problem.name, cells);
        speeds.push(speed);
        memories.push(sizes[0] / sizes[1]);
    }
    println!(
        "{table}\nIn the geometric mean of {} families: {:.2}× as fast as Gecode, in {:.2}× its memory.",
        problems.len(),
        geometric_mean(&speeds),
        geometric_mean(&memories),
    );
    Ok(())
}

/// Our run, then Gecode's.
fn race(problem: &Problem, driver: &Driver, options: &Options) -> Result<[Run; 2]> {
    let ours = driver.flatten("ours", &driver.solver, &problem.files)?;
    let peers = driver.flatten("peers", &options.gecode, &problem.files)?;
    let solvers: [(&Path, &[&str], _); 2] =
        [(&options.command, &["solve", "-s"], ours), ("fzn-gecode".as_ref(), &["-s"], peers)];
    let mut runs = [Run { cost: Cost::UNMEASURED, nodes: 0 }; 2];
    for _ in 0..options.rounds.get() {
        for ((program, args, flat), run) in solvers.iter().zip(&mut runs) {
            let output = command::measure(program, args, &flat.fzn, &mut run.cost)?;
            problem.check(&flat.answer(&output)?).with_context(|| program.display().to_string())?;
            run.nodes = last_number(&output, "%%%mzn-stat: nodes=").context("no statistics")?;
        }
    }
    Ok(runs)
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
