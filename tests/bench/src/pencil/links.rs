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
    /// Explain each puzzle, in place of solving it
    #[arg(long, conflicts_with = "peer")]
    explain: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let text = fs::read_to_string(&options.table)?;
    let mut rows = text.lines().map(|line| Vec::from_iter(line.split('\t')));
    let header = rows.next().context("the table is empty")?;
    let column = |name| header.iter().position(|own| *own == name).context(name);
    let (kind, link) = (column("kind")?, column("link")?);
    if options.explain {
        return explain(rows.map(|row| (row[kind], row[link])), options);
    }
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

fn explain<'a>(puzzles: impl Iterator<Item = (&'a str, &'a str)>, options: &Options) -> Result<()> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (kind, link) in puzzles {
        let mut command = Command::new(&options.command);
        command.args(["puzzle", "explain", "--output", "json", link]);
        let (output, time) = timed(command.args(["--time-limit", &options.seconds.to_string()]))?;
        ensure!(matches!(output.status.code(), Some(0 | 3)), "{link}: {}", output.status);
        let mut sizes = Vec::new();
        for step in
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>()
        {
            sizes.extend(step?["rules"].as_array().map(Vec::len));
        }
        kinds.entry(kind).or_default().push((output.status.success(), time, sizes));
    }
    let all = kinds.values().flatten().cloned().collect();
    let mut table =
        Table::new(["kind", "to the end", "median ms", "steps", "with at most three rules"]);
    for (kind, mut runs) in kinds.into_iter().chain([("all", all)]) {
        runs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let sizes = Vec::from_iter(runs.iter().flat_map(|run| &run.2));
        table.row(
            kind,
            [
                format!("{} of {}", runs.iter().filter(|run| run.0).count(), runs.len()),
                format!("{:.0}", 1e3 * runs[runs.len() / 2].1),
                sizes.len().to_string(),
                format!(
                    "{:.0}%",
                    100.0 * sizes.iter().filter(|&&&size| size <= 3).count() as f64
                        / sizes.len() as f64
                ),
            ],
        );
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
