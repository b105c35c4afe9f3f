//! `trace`: how fast a search is recorded, and what it costs to read and to view a large trace.

use std::fs::{self, File};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use backtrail::trace::{Event, Reader, Recorder, write_page};
use backtrail::{Limit, Model, Search, Strategy, Sudoku, all_different};

use crate::command::{self, Cost};
use crate::table::Table;

const RECORDED_NODES: u64 = 200_000;
const PAGE_NODES: u64 = 100_000;

#[derive(clap::Args)]
pub struct Options {
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// Nodes in each trace that `trace stats` reads
    #[arg(long, default_value = "1000000")]
    nodes: NonZeroU64,
    /// Also time pages of 100,000 nodes in Chromium; needs `npm ci` in tests/page
    #[arg(long)]
    page: bool,
    /// Runs of each measurement; the best time and the largest memory count
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("trace.jsonl");
    let mut searches = [
        ("16 queens", queens(16)),
        ("Sudoku, naive", sudoku(Strategy::Naive)?),
        ("Sudoku, default", sudoku(Strategy::Default)?),
    ];

    let mut recording = Table::new(["recording", "events", "MB", "seconds", "events a second"]);
    let mut reading = Table::new(["trace stats", "nodes", "MB", "seconds", "peak MB"]);
    for (name, search) in &mut searches {
        recording.row(name, time_recording(search, &path, options)?);
        reading.row(name, time_stats(search, &path, options)?);
    }
    println!("{recording}\n{reading}");

    if options.page {
        time_page("Sudoku, default", &mut sudoku(Strategy::Default)?, &path)?;
        time_page("one branch", &mut one_branch(), &path)?;
    }
    Ok(())
}

/// No rule prunes, so each node is below the last.
fn one_branch() -> Search {
    let mut model = Model::new();
    model.bools("b", PAGE_NODES as usize);
    model.search()
}

fn queens(count: usize) -> Search {
    let mut model = Model::new();
    let queens = model.ints("queen", count, 0..count as i64);
    for (name, slope) in [("the rows", 0), ("the rising lines", 1), ("the falling lines", -1)] {
        model.rule(name, all_different(queens.iter().zip(0..).map(|(row, col)| row + slope * col)));
    }
    model.search()
}

/// The top four rows of Arto Inkala's puzzle, which leave more solutions than are ever counted.
fn sudoku(strategy: Strategy) -> Result<Search> {
    let sudoku: Sudoku = format!("{:.<81}", "8..........36......7..9.2...5...7...").parse()?;
    let mut search = sudoku.model().search();
    sudoku.load(&mut search).strategy(strategy);
    Ok(search)
}

/// The wall time to count solutions for `nodes` nodes, with every removal written to `path`.
fn record(search: &mut Search, nodes: u64, path: &Path) -> Result<Duration> {
    let recorder = Recorder::new(File::create(path)?).cap(u64::MAX);
    let start = Instant::now();
    let (count, file) = search.record_with(recorder, |search| search.node_limit(nodes).count());
    drop(file?);
    let time = start.elapsed();
    ensure!(count == Err(Limit::Nodes), "the search ended before {nodes} nodes");
    Ok(time)
}

fn time_recording(search: &mut Search, path: &Path, options: &Options) -> Result<[String; 4]> {
    let mut best = Duration::MAX;
    for _ in 0..options.rounds.get() {
        best = best.min(record(search, RECORDED_NODES, path)?);
    }
    let (mut events, mut nodes) = (0_u64, 0);
    for event in Reader::open(path)? {
        events += 1;
        nodes += u64::from(matches!(event?, Event::Node(_)));
    }
    ensure!(nodes == RECORDED_NODES, "the trace has {nodes} nodes");
    let seconds = best.as_secs_f64();
    let rate = format!("{:.0}", events as f64 / seconds);
    Ok([events.to_string(), megabytes(path)?, format!("{seconds:.2}"), rate])
}

fn time_stats(search: &mut Search, path: &Path, options: &Options) -> Result<[String; 4]> {
    let nodes = options.nodes.get();
    record(search, nodes, path)?;
    let mut cost = Cost::UNMEASURED;
    for _ in 0..options.rounds.get() {
        let output =
            command::measure(&options.command, &["trace", "stats", "--json"], path, &mut cost)?;
        let stats: serde_json::Value = serde_json::from_str(&output)?;
        let is_right = stats["nodes"] == nodes && stats["failures"] == search.stats().failures;
        ensure!(is_right, "the search had {:?}, but the command printed {output}", search.stats());
    }
    let (seconds, peak) = (cost.wall.as_secs_f64(), cost.peak_bytes as f64 / 1e6);
    Ok([nodes.to_string(), megabytes(path)?, format!("{seconds:.2}"), format!("{peak:.1}")])
}

fn time_page(name: &str, search: &mut Search, path: &Path) -> Result<()> {
    record(search, PAGE_NODES, path)?;
    let page = path.with_extension("html");
    let notice = write_page(Reader::open(path)?, File::create(&page)?)?;
    ensure!(notice.is_none(), "the page lacks some of the search: {notice:?}");
    println!("the page of {name}, {} MB", megabytes(&page)?);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../page/timing.js");
    let status = Command::new("node").arg(script).arg(page).status().context("cannot run node")?;
    ensure!(status.success(), "{script} failed: {status}");
    Ok(())
}

fn megabytes(path: &Path) -> Result<String> {
    Ok(format!("{:.0}", fs::metadata(path)?.len() as f64 / 1e6))
}
