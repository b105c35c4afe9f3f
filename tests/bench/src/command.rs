//! Measures a run of the `backtrail` command.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// The best time and the largest memory of some runs.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: Duration,
    pub peak_bytes: u64,
}

impl Cost {
    pub const UNMEASURED: Self = Self { wall: Duration::MAX, peak_bytes: 0 };
}

/// Runs the command on `input`, takes the run into `cost`, and gives its output.
pub fn measure(command: &Path, args: &[&str], input: &Path, cost: &mut Cost) -> Result<String> {
    let (output, memory) = (input.with_extension("out"), input.with_extension("memory"));
    // Linux counts a parent's memory in its child's peak, so the parent must be small: GNU time.
    let mut time = Command::new("time");
    time.args(["--format=%M", "--output"]).arg(&memory);
    time.arg(command).args(args).arg(input);
    // A file, since reading a pipe would take a core from the command.
    time.stdout(File::create(&output)?);

    let start = Instant::now();
    let status = time.status().context("cannot run GNU time")?;
    cost.wall = cost.wall.min(start.elapsed());
    ensure!(status.success(), "{} failed: {status}", command.display());
    let kibibytes: u64 = fs::read_to_string(memory)?.trim().parse()?;
    cost.peak_bytes = cost.peak_bytes.max(kibibytes * 1024);
    Ok(fs::read_to_string(output)?)
}
