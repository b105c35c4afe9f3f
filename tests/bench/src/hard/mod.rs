//! `prove` and `first`: large and variant Sudokus, each under a time limit.

mod check;
mod solvers;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use backtrail::Sudoku;
use backtrail::sudoku::Reader;

use crate::table::Table;
use solvers::{Attempt, Backtrail, Gecode, Outcome};

#[derive(clap::Args)]
pub struct Options {
    /// Files of puzzles
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The time limit for each puzzle
    #[arg(long, default_value_t = 3.0)]
    seconds: f64,
    /// Take only the first so many puzzles of each file
    #[arg(long)]
    puzzles: Option<usize>,
    /// Leave Gecode out
    #[arg(long)]
    alone: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Prove,
    First,
}

pub fn run(options: &Options, goal: Goal) -> Result<()> {
    let limit = Duration::try_from_secs_f64(options.seconds).context("--seconds")?;
    let mut table =
        Table::new(["set", "solver", "answered", "mean ms", "slowest ms", "nodes", "overrun ms"]);
    for path in &options.files {
        let puzzles = read(path, options.puzzles.unwrap_or(usize::MAX))?;
        let mut backtrail = Backtrail::new(goal, limit);
        let mut gecode = if options.alone { None } else { Gecode::start(&puzzles, goal, limit)? };
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for puzzle in &puzzles {
            ours.push(backtrail.attempt(puzzle));
            theirs.extend(gecode.as_mut().map(|gecode| gecode.attempt(puzzle)).transpose()?);
        }
        let name = path.file_stem().unwrap_or_default().display().to_string();
        for (solver, attempts) in [("backtrail", ours), ("gecode", theirs)] {
            for (number, (puzzle, attempt)) in (1..).zip(puzzles.iter().zip(&attempts)) {
                check::outcome(puzzle, &attempt.outcome)
                    .with_context(|| format!("{solver} on puzzle {number} of {name}"))?;
            }
            if !attempts.is_empty() {
                table.row(&name, figures(solver, &attempts, limit));
            }
        }
    }
    println!("Up to {limit:?} a puzzle. The means include those that ran out of time.\n\n{table}");
    Ok(())
}

fn read(path: &Path, most: usize) -> Result<Vec<Sudoku>> {
    let file = path.display();
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {file}"))?;
    let puzzles = Reader::new().read(&text).take(most).map(|entry| Ok(entry?.sudoku().clone()));
    let puzzles: Vec<Sudoku> = puzzles.collect::<Result<_>>().with_context(|| file.to_string())?;
    ensure!(!puzzles.is_empty(), "{file} has no puzzles");
    Ok(puzzles)
}

fn figures(solver: &str, attempts: &[Attempt], limit: Duration) -> [String; 6] {
    let milliseconds = |time: Duration| format!("{:.3}", time.as_secs_f64() * 1e3);
    let count = attempts.len() as u32;
    let times = attempts.iter().map(|attempt| attempt.cpu_time);
    let stopped = attempts.iter().filter(|attempt| attempt.outcome == Outcome::Stopped);
    let overrun = stopped.clone().map(|attempt| attempt.wall_time.saturating_sub(limit)).max();
    [
        solver.to_owned(),
        format!("{} of {count}", attempts.len() - stopped.count()),
        milliseconds(times.clone().sum::<Duration>() / count),
        milliseconds(times.max().unwrap_or_default()),
        (attempts.iter().map(|attempt| attempt.nodes).sum::<u64>() / u64::from(count)).to_string(),
        overrun.map_or_else(String::new, milliseconds),
    ]
}
