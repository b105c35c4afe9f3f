//! `generate`: new 9×9 puzzles on one thread, beside qqwing, which also confirms that ours are unique.

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::table::Table;

#[derive(clap::Args)]
pub struct Options {
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// Puzzles for backtrail to make
    #[arg(long, default_value = "10000")]
    puzzles: NonZeroUsize,
    /// Puzzles for qqwing to make
    #[arg(long, default_value = "1000")]
    peer_puzzles: NonZeroUsize,
    /// The seed of backtrail's puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The puzzles that one program made.
struct Made {
    file: PathBuf,
    count: usize,
    cpu_seconds_each: f64,
    mean_givens: f64,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { command, puzzles, peer_puzzles, seed } = options;
    let folder = tempfile::tempdir()?;
    let arguments = format!("sudoku generate --threads 1 --count {puzzles} --seed {seed}");
    let ours = make(command, &arguments, puzzles.get(), folder.path().join("ours"))?;
    let arguments = format!("--generate {peer_puzzles} --one-line");
    let peers =
        make("qqwing".as_ref(), &arguments, peer_puzzles.get(), folder.path().join("peers"))?;
    confirm_unique(&ours)?;

    let mut table = Table::new(["program", "puzzles", "mean givens", "CPU µs a puzzle", "speed"]);
    for (name, made) in [("backtrail", &ours), ("qqwing", &peers)] {
        let cells = [
            made.count.to_string(),
            format!("{:.1}", made.mean_givens),
            format!("{:.0}", made.cpu_seconds_each * 1e6),
            format!("{:.1}×", peers.cpu_seconds_each / made.cpu_seconds_each),
        ];
        table.row(name, cells);
    }
    println!("{table}\nqqwing confirms that each of backtrail's puzzles has one solution.");
    Ok(())
}

fn make(program: &Path, arguments: &str, count: usize, file: PathBuf) -> Result<Made> {
    let times = file.with_extension("time");
    let mut time = Command::new("time");
    time.args(["--format=%U %S", "--output"]).arg(&times).arg(program).args(arguments.split(' '));
    let status = time.stdout(File::create(&file)?).status().context("cannot run GNU time")?;
    ensure!(status.success(), "{} failed: {status}", program.display());

    let seconds = fs::read_to_string(times)?
        .split_whitespace()
        .map(str::parse::<f64>)
        .sum::<Result<f64, _>>()?;
    ensure!(seconds > 0.0, "{count} puzzles are too few to time");
    let text = fs::read_to_string(&file)?;
    let lines = text.lines().filter(|line| line.len() == 81).count();
    ensure!(lines == count, "{} made {lines} puzzles, not {count}", program.display());
    let mean_givens = text.bytes().filter(u8::is_ascii_digit).count() as f64 / count as f64;
    Ok(Made { file, count, cpu_seconds_each: seconds / count as f64, mean_givens })
}

fn confirm_unique(made: &Made) -> Result<()> {
    let mut qqwing = Command::new("qqwing");
    qqwing.args(["--solve", "--count-solutions", "--one-line"]).stdin(File::open(&made.file)?);
    let report = String::from_utf8(qqwing.output().context("cannot run qqwing")?.stdout)?;
    let unique = report.matches("The solution to the puzzle is unique.").count();
    ensure!(unique == made.count, "qqwing finds {unique} of {} puzzles unique", made.count);
    Ok(())
}
