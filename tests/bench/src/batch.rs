//! `batch`: the command on a large file, on one thread and on two.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::command::{self, Cost};
use crate::grid::{Grid, Set};
use crate::table::Table;

const THREADS: [usize; 2] = [1, 2];

#[derive(clap::Args)]
pub struct Options {
    /// A file with a puzzle a line, each with one solution
    file: PathBuf,
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// Puzzles in the batch; a smaller file is repeated, with fresh shuffles
    #[arg(long, default_value = "1000000")]
    puzzles: NonZeroUsize,
    /// Runs for each number of threads; the best time and the largest memory count
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
    /// The seed of the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let set = Set::read(&options.file)?;
    let puzzles = set.sample(options.puzzles.get(), options.seed);
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("puzzles.txt");
    let text: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    fs::write(&input, text).with_context(|| format!("cannot write {}", input.display()))?;

    let mut costs = THREADS.map(|_| Cost::UNMEASURED);
    for _ in 0..options.rounds.get() {
        for (threads, cost) in THREADS.into_iter().zip(&mut costs) {
            let solve = ["sudoku", "solve", "--threads", &threads.to_string()];
            let output = command::measure(&options.command, &solve, &input, cost)?;
            check(&output, &puzzles).with_context(|| format!("with --threads {threads}"))?;
        }
    }

    let mut table =
        Table::new(["threads", "wall seconds", "puzzles a second", "speed-up", "peak MB"]);
    for (threads, cost) in THREADS.into_iter().zip(costs) {
        let seconds = cost.wall.as_secs_f64();
        let cells = [
            format!("{seconds:.3}"),
            format!("{:.0}", puzzles.len() as f64 / seconds),
            format!("{:.2}", costs[0].wall.div_duration_f64(cost.wall)),
            format!("{:.1}", cost.peak_bytes as f64 / 1e6),
        ];
        table.row(&threads.to_string(), cells);
    }
    println!("{} puzzles from {}.\n\n{table}", puzzles.len(), set.name);
    Ok(())
}

fn check(output: &str, puzzles: &[Grid]) -> Result<()> {
    let lines = output.lines().count();
    ensure!(lines == puzzles.len(), "{lines} lines for {} puzzles", puzzles.len());
    for (line, puzzle) in output.lines().zip(puzzles) {
        let is_right = line.parse().is_ok_and(|solution: Grid| solution.solves(puzzle));
        ensure!(is_right, "{line:?} does not solve {puzzle}");
    }
    Ok(())
}
