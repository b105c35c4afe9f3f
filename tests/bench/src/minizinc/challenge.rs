//! `challenge`: two FlatZinc solvers on the same instances, scored as the MiniZinc Challenge scores.

use std::collections::HashMap;
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::collection::{last_number, rows};
use super::driver::Driver;
use crate::table::Table;

/// Added to both times before they are compared, so that start-up does not decide a point.
const GRACE: f64 = 0.1;

/// A solver that overruns its limit by this many seconds is killed, and keeps what it has printed.
const OVERRUN: u64 = 2;

const SEPARATOR: &str = "----------\n";

#[derive(clap::Args)]
pub struct Options {
    /// A table with the columns `name`, `goal`, `optimum`, `model` and `data`
    instances: PathBuf,
    /// The folder that the table's paths start from
    #[arg(long, value_name = "FOLDER")]
    models: PathBuf,
    /// A release build of the `backtrail` command
    #[arg(long, value_name = "PATH")]
    command: PathBuf,
    /// The peer's solver configuration [default: backtrail itself]
    #[arg(long, value_name = "MSC")]
    peer: Option<PathBuf>,
    /// The flags of backtrail
    #[arg(long, default_value = "-f", allow_hyphen_values = true)]
    flags: String,
    /// The flags of the peer
    #[arg(long, default_value = "-f", allow_hyphen_values = true)]
    peer_flags: String,
    /// The time limit of each run
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// Only these instances
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(Clone, Copy)]
struct Answer {
    /// It is optimal, or there is no solution, or there is one and no objective.
    is_complete: bool,
    /// The objective of its best solution, or 0 if there is no objective.
    best: Option<i64>,
    seconds: f64,
}

pub fn run(options: &Options) -> Result<()> {
    let driver = Driver::new(&options.command)?;
    let peer = options.peer.as_ref().unwrap_or(&driver.solver);
    let mut table = Table::new(["instance", "goal", "backtrail", "peer", "points"]);
    let (mut points, mut closed, mut blank) = ([0.0; 2], [0; 2], [0; 2]);
    let mut instances = rows(&options.instances)?;
    instances.retain(|row| {
        options.only.is_empty() || row.get("name").is_some_and(|name| options.only.contains(name))
    });
    for row in &instances {
        let (name, goal) = (field(row, "name")?, field(row, "goal")?);
        let files =
            [field(row, "model")?, field(row, "data")?].map(|file| options.models.join(file));
        let solve = |solver, flags| {
            solve(&driver, solver, flags, &files, options).with_context(|| name.to_owned())
        };
        let answers = [solve(&driver.solver, &options.flags)?, solve(peer, &options.peer_flags)?];
        let sign = if goal == "maximize" { -1 } else { 1 };
        check(answers, field(row, "optimum")?, sign).with_context(|| name.to_owned())?;
        let share = share(answers, sign);
        for (side, answer) in answers.iter().enumerate() {
            points[side] += share.map_or(0.0, |share| if side == 0 { share } else { 1.0 - share });
            closed[side] += u32::from(answer.is_complete);
            blank[side] += u32::from(!answer.is_complete && answer.best.is_none());
        }
        let share = share.map_or("-".to_owned(), |share| format!("{share:.2}"));
        table.row(name, [goal.to_owned(), answers[0].to_string(), answers[1].to_string(), share]);
    }
    let percentage = 100.0 * points[0] / (points[0] + points[1]);
    println!("{table}\nPoints: {:.1} to {:.1}, or {percentage:.1}%.", points[0], points[1]);
    println!(
        "Closed: {} to {}. Nothing found: {} to {}.",
        closed[0], closed[1], blank[0], blank[1]
    );
    Ok(())
}

fn field<'a>(row: &'a HashMap<String, String>, column: &str) -> Result<&'a str> {
    row.get(column).map(String::as_str).with_context(|| format!("a row has no {column}"))
}

fn solve(
    driver: &Driver,
    solver: &Path,
    flags: &str,
    files: &[PathBuf],
    options: &Options,
) -> Result<Answer> {
    let seconds = options.seconds;
    let flat = driver.flatten("instance", solver, files)?;
    let fzn = &flat.fzn;
    let optimises = !fs::read_to_string(fzn)?.trim_end().ends_with("satisfy;");

    let mut command = Command::new("timeout");
    command.args(["--signal=KILL", &(seconds + OVERRUN).to_string()]);
    if solver == driver.solver {
        command.arg(&options.command).arg("solve");
    } else {
        command.arg(executable(solver)?);
    }
    command.args(flags.split_whitespace()).args(optimises.then_some("-a"));
    command.args(["-t", &(1000 * seconds).to_string()]).arg(fzn);
    let (output, start) = (fzn.with_extension("out"), Instant::now());
    let status = command
        .stdout(File::create(&output)?)
        .stderr(File::create(fzn.with_extension("err"))?)
        .status()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(
        status.code().is_none_or(|code| code == 0 || code == 137),
        "{} failed: {status}",
        solver.display()
    );

    let output = fs::read_to_string(output)?;
    // The objective need not be an output variable, so MiniZinc works it out from the last solution.
    let objective = |solution: &str| {
        let answer = flat.answer(&format!("{solution}{SEPARATOR}"))?;
        last_number(&answer, "_objective = ").context("the objective was not printed")
    };
    let last = output.rsplit(SEPARATOR).nth(1);
    let best = last.map(|last| if optimises { objective(last) } else { Ok(0) }).transpose()?;
    let is_proved = output.contains("==========") || output.contains("=====UNSATISFIABLE=====");
    Ok(Answer { is_complete: is_proved || best.is_some() && !optimises, best, seconds })
}

/// The program of a solver configuration. MiniZinc reads that, since not every one is strict JSON.
fn executable(solver: &Path) -> Result<String> {
    let output = Command::new("minizinc").arg("--solver-json").arg(solver).output()?;
    let configuration: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let program = configuration["extraInfo"]["executable"].as_str();
    Ok(program.context("the configuration names no executable")?.to_owned())
}

/// Neither answer may contradict the other, or the `known` optimum: a number, `UNSAT` or `-`.
fn check(answers: [Answer; 2], known: &str, sign: i64) -> Result<()> {
    let known = (known != "-").then(|| known.parse().ok());
    let proved = answers.iter().filter(|answer| answer.is_complete).map(|answer| answer.best);
    for optimum in known.into_iter().chain(proved) {
        for answer in answers {
            let is_too_good = answer
                .best
                .is_some_and(|best| optimum.is_none_or(|own: i64| sign * best < sign * own));
            let is_false_proof = answer.is_complete && answer.best != optimum;
            ensure!(
                !is_too_good && !is_false_proof,
                "the answer {answer} contradicts the optimum {optimum:?}"
            );
        }
    }
    Ok(())
}

/// The first answer's share of the point, unless neither found anything.
fn share([ours, theirs]: [Answer; 2], sign: i64) -> Option<f64> {
    if ours.is_complete && theirs.is_complete {
        return Some((theirs.seconds + GRACE) / (ours.seconds + theirs.seconds + 2.0 * GRACE));
    }
    let rank = |answer: Answer| (answer.is_complete, answer.best.map(|best| -sign * best));
    let order = rank(ours).cmp(&rank(theirs));
    (order.is_ne() || ours.best.is_some()).then(|| f64::from(order as i8 + 1) / 2.0)
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.best, self.is_complete) {
            (Some(best), true) => write!(f, "{best} in {:.2} s", self.seconds),
            (None, true) => write!(f, "none in {:.2} s", self.seconds),
            (Some(best), false) => write!(f, "{best}"),
            (None, false) => f.write_str("-"),
        }
    }
}
