//! `parallel`: counting queens on one thread, on two, and in parts.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::driver::Driver;
use crate::command::{self, Cost};

const QUEENS: &str = r#"
include "alldifferent.mzn";
array [1..n] of var 1..n: q;
constraint alldifferent(q);
constraint alldifferent([q[i] + i | i in 1..n]);
constraint alldifferent([q[i] - i | i in 1..n]);
solve :: int_search(q, first_fail, indomain_min) satisfy;
"#;

#[derive(clap::Args)]
pub struct Options {
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// The size of the board
    #[arg(long, default_value_t = 14)]
    queens: u8,
    /// The number of parts, which run one after another
    #[arg(long, default_value = "16")]
    parts: NonZeroUsize,
    /// Runs of each command; the best time counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { command, queens, parts, rounds } = options;
    let driver = Driver::new(command)?;
    let model = driver.path("queens.mzn");
    fs::write(&model, format!("int: n = {queens};{QUEENS}"))?;
    let flat = driver.flatten("queens", &driver.solver, &[model])?;

    let threads = ["--parallel=1".to_owned(), "--parallel=2".to_owned()];
    let each_part = (1..=parts.get()).map(|part| format!("--part={part}/{parts}"));
    let flags: Vec<String> = threads.into_iter().chain(each_part).collect();
    let (mut costs, mut counts) = (vec![Cost::UNMEASURED; flags.len()], vec![0_u64; flags.len()]);
    for _ in 0..rounds.get() {
        for ((flag, cost), count) in flags.iter().zip(&mut costs).zip(&mut counts) {
            let args = ["solve", "--count", flag];
            *count = command::measure(command, &args, &flat.fzn, cost)?.trim().parse()?;
        }
        let totals = [counts[0], counts[1], counts[2..].iter().sum()];
        ensure!(totals == [counts[0]; 3], "one thread, two and the parts count {totals:?}");
    }

    let seconds: Vec<f64> = costs.iter().map(|cost| cost.wall.as_secs_f64()).collect();
    let (one, two, of_parts) = (seconds[0], seconds[1], &seconds[2..]);
    let (total, slowest) =
        (of_parts.iter().sum::<f64>(), of_parts.iter().copied().fold(0.0, f64::max));
    println!("{queens} queens have {} solutions, however they are counted.", counts[0]);
    println!("One thread takes {one:.2} s, and two {two:.2} s: {:.2}× as fast.", one / two);
    println!(
        "{parts} parts take {total:.2} s in all, and the slowest {:.2}× their mean.",
        slowest * of_parts.len() as f64 / total
    );
    Ok(())
}
