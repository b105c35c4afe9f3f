//! `pencil`: pencil puzzles by the whole command, beside CP-SAT.

pub mod links;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::table::Table;

const KINDS: &str = "masyu,yajilin,numberlink,nurikabe,heyawake,fillomino,star_battle,hashi";
const PEER: &str = include_str!("cpsat.py");
const KINDS_OF_THE_PEER: [&str; 4] = ["masyu", "numberlink", "fillomino", "star_battle"];

/// The exit code of the command at its limit.
const STOPPED: i32 = 3;

#[derive(clap::Args)]
pub struct Options {
    /// A folder with KIND.jsonl for each kind, whose rows have a `name`, a `problem` and a `solution`
    folder: PathBuf,
    /// A release build of `backtrail`
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// Race CP-SAT too (needs Python with `ortools`)
    #[arg(long)]
    cpsat: bool,
    /// The time limit of each run, which is also what a run counts as that reaches it
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
    /// Only these kinds
    #[arg(long, value_name = "KIND", value_delimiter = ',', default_value = KINDS)]
    only: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let headings = [
        "kind",
        "within 2 s",
        "at the limit",
        "mean ms",
        "slowest ms",
        "CP-SAT at the limit",
        "speed",
    ];
    let (mut table, file) = (Table::new(headings), tempfile::NamedTempFile::new()?);
    for kind in &options.only {
        let (path, mut ours, mut theirs) =
            (options.folder.join(format!("{kind}.jsonl")), Vec::new(), Vec::new());
        for line in fs::read_to_string(&path).with_context(|| format!("{path:?}"))?.lines() {
            let row: serde_json::Value = serde_json::from_str(line)?;
            let field =
                |key| row[key].as_str().with_context(|| format!("a row of {path:?} has no {key}"));
            fs::write(&file, field("problem")?)?;
            let name = || format!("{kind} {}", row["name"]);
            ours.push(solve(kind, file.path(), field("solution")?, options).with_context(name)?);
            if options.cpsat && KINDS_OF_THE_PEER.contains(&&**kind) {
                theirs.push(solve_by_peer(kind, file.path(), options.seconds).with_context(name)?);
            }
        }
        let stopped = |times: &[f64]| {
            times.iter().filter(|&&time| time >= options.seconds).count().to_string()
        };
        let logs = theirs.iter().zip(&ours).map(|(theirs, ours)| (theirs / ours).ln());
        let speed = format!("{:.1}×", (logs.sum::<f64>() / ours.len() as f64).exp());
        let own = [
            format!("{} of {}", ours.iter().filter(|&&time| time <= 2.0).count(), ours.len()),
            stopped(&ours),
            format!("{:.0}", 1e3 * ours.iter().sum::<f64>() / ours.len() as f64),
            format!("{:.0}", 1e3 * ours.iter().copied().fold(0.0, f64::max)),
        ];
        let peer = if theirs.is_empty() { Default::default() } else { [stopped(&theirs), speed] };
        table.row(kind, own.into_iter().chain(peer));
    }
    println!("{table}");
    Ok(())
}

fn solve(kind: &str, puzzle: &Path, solution: &str, options: &Options) -> Result<f64> {
    let mut command = Command::new(&options.command);
    command.args(["puzzle", "solve", "--kind", kind, "--output", "line", "--threads", "1"]);
    command.args(["--time-limit", &options.seconds.to_string()]).arg(puzzle);
    let start = Instant::now();
    let output = command.output()?;
    let seconds = start.elapsed().as_secs_f64();
    if output.status.code() == Some(STOPPED) {
        return Ok(options.seconds);
    }
    ensure!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let cells = solution.lines().skip(1).flat_map(str::split_whitespace);
    ensure!(String::from_utf8(output.stdout)?.split_whitespace().eq(cells), "the answer is wrong");
    Ok(seconds)
}

fn solve_by_peer(kind: &str, puzzle: &Path, limit: f64) -> Result<f64> {
    let output = Command::new("python3")
        .args(["-c", PEER, kind])
        .arg(puzzle)
        .arg(limit.to_string())
        .output()?;
    ensure!(output.status.success(), "CP-SAT failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(match String::from_utf8(output.stdout)?.trim() {
        "-" => limit,
        seconds => seconds.parse()?,
    })
}
