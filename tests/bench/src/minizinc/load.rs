//! `load`: a FlatZinc file, and one ten times larger, that need next to no search.

use std::fmt::Write;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::command::{self, Cost};
use crate::table::Table;

#[derive(clap::Args)]
pub struct Options {
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// Links in the smaller file's chain; each is three variables and four constraints
    #[arg(long, default_value = "30000")]
    links: NonZeroUsize,
    /// Runs on each file; the best time and the largest memory count
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("chain.fzn");
    let mut table = Table::new(["constraints", "file MB", "seconds", "peak MB"]);
    for links in [options.links.get(), 10 * options.links.get()] {
        let text = chain(links)?;
        fs::write(&file, &text)?;
        let mut cost = Cost::UNMEASURED;
        for _ in 0..options.rounds.get() {
            let output = command::measure(&options.command, &["solve"], &file, &mut cost)?;
            ensure!(output == "last = 0;\n----------\n", "the answer is {output:?}");
        }
        let cells = [
            format!("{:.1}", text.len() as f64 / 1e6),
            format!("{:.3}", cost.wall.as_secs_f64()),
            format!("{:.0}", cost.peak_bytes as f64 / 1e6),
        ];
        table.row(&(4 * links).to_string(), cells);
    }
    println!("{table}");
    Ok(())
}

/// A chain of numbers that never rise. Deciding on 0 for the first fixes everything.
fn chain(links: usize) -> Result<String> {
    let mut text = "var 0..9: x0;\nvar 0..9: last :: output_var;\n".to_owned();
    for i in 1..=links {
        writeln!(text, "var 0..9: x{i};\nvar bool: b{i};\nvar 0..1: n{i};")?;
    }
    for (before, i) in (0..).zip(1..=links) {
        writeln!(text, "constraint int_le(x{i}, x{before});")?;
        writeln!(text, "constraint int_lt_reif(x{i}, x{before}, b{i});")?;
        writeln!(text, "constraint bool2int(b{i}, n{i});")?;
        writeln!(text, "constraint int_lin_le([1, 1, 1], [x{i}, x{before}, n{i}], 17);")?;
    }
    writeln!(text, "constraint int_le(last, x{links});")?;
    writeln!(text, "solve :: int_search([x0], input_order, indomain_min, complete) satisfy;")?;
    Ok(text)
}
