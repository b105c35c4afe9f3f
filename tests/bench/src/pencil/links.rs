//! `links`: puzzles from their links by the whole command, beside a peer.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::table::Table;

#[derive(clap::Args)]
pub struct Options {
    /// A tab-separated table with the columns `kind` and `link`, whose puzzles each have one answer
    table: PathBuf,
    /// A release build of `backtrail`
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// A program that takes a link as its argument
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// Our time limit for each puzzle, which is also what a run counts as that reaches it
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
}

pub fn run(options: &Options) -> Result<()> {
    let text = fs::read_to_string(&options.table)?;
    let mut rows = text.lines().map(|line| Vec::from_iter(line.split('\t')));
    let header = rows.next().context("the table is empty")?;
    let column = |name| header.iter().position(|own| *own == name).context(name);
    let (kind, link) = (column("kind")?, column("link")?);
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        let times = race(row[link], options).with_context(|| row[link].to_owned())?;
        kinds.entry(row[kind]).or_default().push(times);
    }
    let all = kinds.values().flatten().copied().collect();
    let mut table =
        Table::new(["kind", "within 1 s", "total ms", "slowest ms", "speed", "speed in total"]);
    for (kind, times) in kinds.into_iter().chain([("all", all)]) {
        let (ours, theirs): (Vec<f64>, Vec<Option<f64>>) = times.into_iter().unzip();
        let total: f64 = ours.iter().sum();
        let own = [
            format!("{} of {}", ours.iter().filter(|&&time| time <= 1.0).count(), ours.len()),
            format!("{:.0}", 1e3 * total),
            format!("{:.0}", 1e3 * ours.iter().copied().fold(0.0, f64::max)),
        ];
        let peer = Option::<Vec<f64>>::from_iter(theirs).map(|theirs| {
            let logs = theirs.iter().zip(&ours).map(|(theirs, ours)| (theirs / ours).ln());
            [(logs.sum::<f64>() / ours.len() as f64).exp(), theirs.iter().sum::<f64>() / total]
                .map(|ratio| format!("{ratio:.1}×"))
        });
        table.row(kind, own.into_iter().chain(peer.unwrap_or_default()));
    }
    println!("{table}");
    Ok(())
}

/// Our CPU time, and the peer's.
fn race(link: &str, options: &Options) -> Result<(f64, Option<f64>)> {
    let mut command = Command::new(&options.command);
    command.args(["puzzle", "solve", "--output", "json", link]);
    let (output, ours) = timed(command.args(["--time-limit", &options.seconds.to_string()]))?;
    let record: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    ensure!(record["status"] == "unique" || record["status"] == "unknown", "{record}");
    let ours = if record["status"] == "unique" { ours } else { options.seconds };
    let Some(peer) = &options.peer else { return Ok((ours, None)) };
    let (output, theirs) = timed(Command::new(peer).arg(link))?;
    ensure!(output.status.success(), "the peer failed: {}", output.status);
    Ok((ours, Some(theirs)))
}

fn timed(command: &mut Command) -> Result<(Output, f64)> {
    let spent = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN);
        usage.map(|own| (own.user_time() + own.system_time()).num_microseconds() as f64 / 1e6)
    };
    let (before, output) = (spent()?, command.output()?);
    Ok((output, spent()? - before))
}
