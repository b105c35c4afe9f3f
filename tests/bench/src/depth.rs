//! `depth`: a deep search needs little stack, and time linear in its depth.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use backtrail::{Model, Order};
use cpu_time::ThreadTime;

use crate::table::Table;

const STACK_BYTES: usize = 256 * 1024;

#[derive(clap::Args)]
pub struct Options {
    /// Decisions from the root to the solution
    #[arg(default_values = ["100000", "1000000"])]
    depths: Vec<NonZeroUsize>,
    /// Runs at each depth; the best counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

pub fn run(options: &Options) -> Result<()> {
    let mut table = Table::new(["depth", "ms", "ns a decision"]);
    for depth in options.depths.iter().map(|depth| depth.get()) {
        let mut best = Duration::MAX;
        for _ in 0..options.rounds.get() {
            let diver =
                thread::Builder::new().stack_size(STACK_BYTES).spawn(move || dive(depth))?;
            best = best.min(diver.join().map_err(|_| anyhow!("the search panicked"))??);
        }
        let seconds = best.as_secs_f64();
        let cells =
            [format!("{:.1}", seconds * 1e3), format!("{:.0}", seconds * 1e9 / depth as f64)];
        table.row(&depth.to_string(), cells);
    }
    println!("{table}");
    Ok(())
}

/// The CPU time to set up a search and reach its first solution. No rule prunes, so each variable
/// takes a decision.
fn dive(depth: usize) -> Result<Duration> {
    let mut model = Model::new();
    model.ints("x", depth, 0..=1);
    let start = ThreadTime::now();
    let mut search = model.search();
    let first = search.order(Order::Input).first();
    let time = start.elapsed();
    ensure!(matches!(first, Ok(Some(_))), "no solution at depth {depth}");
    let nodes = search.stats().nodes;
    ensure!(nodes >= depth as u64, "only {nodes} nodes for depth {depth}");
    Ok(time)
}
