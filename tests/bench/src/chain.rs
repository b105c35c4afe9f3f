//! `chain`: where the job is linear, a model ten times larger costs about ten times as much.

use std::num::NonZeroUsize;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use backtrail::{Model, Rule, Var, all_different};
use clap::ValueEnum;
use cpu_time::ProcessTime;

use crate::table::Table;

#[derive(clap::Args)]
pub struct Options {
    /// Variables in the chain
    #[arg(default_values = ["100000", "1000000"])]
    lengths: Vec<NonZeroUsize>,
    /// Runs of each chain; the best counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
    /// Measure one chain in this process. Each gets its own, so that peak memory is its own.
    #[arg(long, hide = true)]
    only: Option<Link>,
}

/// The rule between neighbours.
#[derive(Clone, Copy, ValueEnum)]
enum Link {
    NotEqual,
    AllDifferent,
    Distance,
    Clause,
    /// Over `0..=length`, so that bounds travel the whole chain both ways.
    Less,
}

impl Link {
    fn rule(self, a: Var, b: Var) -> Rule {
        match self {
            Self::NotEqual => a.ne(b),
            Self::AllDifferent => all_different([a, b]),
            Self::Distance => (a - b).abs().ge(2),
            Self::Clause => a.ge(5) | b.ge(5),
            Self::Less => a.lt(b),
        }
    }

    fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::NotEqual | Self::AllDifferent => a != b,
            Self::Distance => (a - b).abs() >= 2,
            Self::Clause => a >= 5 || b >= 5,
            Self::Less => a < b,
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(link) = options.only {
        return measure(link, options.lengths[0].get());
    }
    let mut table = Table::new(["link", "variables", "build ms", "search ms", "peak MB"]);
    for link in Link::value_variants().iter().filter_map(Link::to_possible_value) {
        for length in options.lengths.iter().map(ToString::to_string) {
            let mut best = [f64::INFINITY; 3];
            for _ in 0..options.rounds.get() {
                let output = Command::new(std::env::current_exe()?)
                    .args(["chain", &length, "--only", link.get_name()])
                    .output()?;
                ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                for (best, figure) in
                    best.iter_mut().zip(String::from_utf8(output.stdout)?.split_whitespace())
                {
                    *best = best.min(figure.parse()?);
                }
            }
            table.row(
                link.get_name(),
                [length].into_iter().chain(best.map(|figure| format!("{figure:.0}"))),
            );
        }
    }
    println!("{table}");
    Ok(())
}

/// Prints the milliseconds to build and to find a solution by the default strategy, and the peak MB.
fn measure(link: Link, length: usize) -> Result<()> {
    let start = ProcessTime::now();
    let mut model = Model::new();
    let largest = if matches!(link, Link::Less) { length as i64 } else { 9 };
    let chain = model.ints("x", length, 0..=largest);
    for pair in chain.windows(2) {
        model.require(link.rule(pair[0], pair[1]));
    }
    let built = start.elapsed();
    let mut search = model.search();
    let solution = search.first()?.context("the chain has a solution")?;
    let searched = start.elapsed() - built;
    ensure!(
        solution.values(&chain).windows(2).all(|pair| link.holds(pair[0], pair[1])),
        "a wrong solution"
    );

    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let peak_kb: f64 = peak.context("no peak memory in /proc/self/status")?.trim().parse()?;
    println!("{} {} {}", built.as_secs_f64() * 1e3, searched.as_secs_f64() * 1e3, peak_kb / 1024.0);
    Ok(())
}
