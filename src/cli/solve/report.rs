//! What one part of a search found, as a file, and `backtrail combine`, which adds the parts up.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use crate::flatzinc::{Ending, Problem, Settings, Task};
use crate::trace::OutputFile;
use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::status;
use crate::cli::exit::Exit;
use crate::cli::message;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// The version of this format.
    backtrail_report: u32,
    #[serde(flatten)]
    run: Run,
    part: u32,
    /// Whether it did all that it was asked, and whether that was to search the whole part.
    finished: bool,
    complete: bool,
    solutions: u64,
    /// The last one, as it was printed.
    solution: Option<String>,
    objective: Option<i64>,
}

/// What all parts of one search have in common.
#[derive(Serialize, Deserialize)]
struct Run {
    model: String,
    release: String,
    options: String,
    goal: Goal,
    parts: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Goal {
    First,
    Count,
    Minimize,
    Maximize,
}

/// FNV-1a of all lines but comments, in which MiniZinc notes how it was called.
pub fn fingerprint(flatzinc: &str) -> String {
    let bytes = flatzinc
        .lines()
        .filter(|line| !line.starts_with('%'))
        .flat_map(|line| line.bytes().chain([b'\n']));
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}

impl Report {
    pub fn new(
        model: String,
        problem: &Problem,
        settings: Settings,
        (part, parts): (u32, u32),
        ending: &Ending,
        best: Option<(String, Option<i64>)>,
    ) -> Self {
        let goal = match (settings.task, problem.maximises()) {
            (Task::List(1), None) => Goal::First,
            (Task::Count, _) | (_, None) => Goal::Count,
            (_, Some(false)) => Goal::Minimize,
            (_, Some(true)) => Goal::Maximize,
        };
        let task = match settings.task {
            Task::Count => "--count".to_owned(),
            Task::List(u64::MAX) => "-a".to_owned(),
            Task::List(most) => format!("-n {most}"),
        };
        let options =
            format!("{task} -r {}{}", settings.seed, if settings.is_free { " -f" } else { "" });
        let run =
            Run { model, release: env!("CARGO_PKG_VERSION").to_owned(), options, goal, parts };
        let (solution, objective) = best.unzip();
        let Ending { solutions, is_complete: complete, is_cut_short, .. } = *ending;
        Self {
            backtrail_report: VERSION,
            run,
            part,
            finished: !is_cut_short,
            complete,
            solutions,
            solution,
            objective: objective.flatten(),
        }
    }

    pub fn write(&self, file: OutputFile) -> io::Result<()> {
        file.finish_with(serde_json::to_string(self)? + "\n")
    }

    /// `None` for an empty file, which a part leaves when it is killed.
    fn read(path: &Path) -> Result<Option<Self>, String> {
        let file = File::open(path).map_err(|error| error.to_string())?;
        let mut values = serde_json::Deserializer::from_reader(BufReader::new(file))
            .into_iter::<serde_json::Value>();
        let not_a_report = |error| format!("it is not a report: {error}");
        let Some(value) = values.next().transpose().map_err(not_a_report)? else { return Ok(None) };
        if value["backtrail_report"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err("it is the report of a later release".to_owned());
        }
        let report = Self::deserialize(value).map_err(not_a_report)?;
        match (
            values.next(),
            (1..=report.run.parts).contains(&report.part) && report.run.parts <= super::MOST_PARTS,
        ) {
            (None, true) => Ok(Some(report)),
            (None, false) => {
                Err(format!("there is no part {} of {}", report.part, report.run.parts))
            }
            (Some(_), _) => Err("it holds more than one report".to_owned()),
        }
    }
}

impl Run {
    fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.model != other.model, "another model"),
            (self.options != other.options || self.goal != other.goal, "other options"),
            (self.parts != other.parts, "another number of parts"),
            (self.release != other.release, "another release"),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, what)| what)
    }
}

const HELP: &str = "\
Example:
  parallel backtrail solve --count --part {}/16 --report part{}.json queens.fzn ::: {1..16}
  backtrail combine part*.json

The exit code is 3 if a part is missing or unfinished, and 2 if the reports do not belong together.";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Combine {
    /// The files that `backtrail solve --part K/N --report FILE` wrote
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
}

impl Combine {
    pub fn run(self) -> Exit {
        let Ok(reports) = self.gather().map_err(message::print) else { return Exit::Error };
        let Some(&Run { parts, goal, .. }) = reports.values().next().map(|report| &report.run)
        else {
            message::print("no part has finished");
            return Exit::Limit;
        };
        let missing: Vec<u32> = (1..=parts).filter(|part| !reports.contains_key(part)).collect();
        let unfinished: Vec<u32> =
            reports.values().filter(|report| !report.finished).map(|report| report.part).collect();
        for (state, numbers) in [("missing", &missing), ("unfinished", &unfinished)] {
            if !numbers.is_empty() {
                let list: Vec<String> = numbers.iter().map(u32::to_string).collect();
                message::print(format_args!("of {parts} parts, {state}: {}", list.join(", ")));
            }
        }
        let is_complete = missing.is_empty() && reports.values().all(|report| report.complete);
        let solved = reports.values().filter_map(|report| {
            Some((report.solution.as_deref()?, report.objective.map(i128::from)))
        });
        let best = solved.min_by_key(|&(_, objective)| {
            objective.map(|value| if goal == Goal::Maximize { -value } else { value })
        });
        let text = if goal == Goal::Count {
            let total: u128 = reports.values().map(|report| u128::from(report.solutions)).sum();
            format!("{total}{}\n", if is_complete { "" } else { "+" })
        } else {
            let lines = best.into_iter().flat_map(|(solution, _)| solution.lines());
            lines.map(|line| message::printable(line) + "\n").collect::<String>()
                + status(is_complete, best.is_some())
        };
        let exit =
            if missing.is_empty() && unfinished.is_empty() { Exit::Success } else { Exit::Limit };
        let written = io::stdout().write_all(text.as_bytes());
        written.map_or_else(
            |error| exit.max(Exit::after_failed_write("the output", &error)),
            |()| exit,
        )
    }

    /// The reports by their parts, if they belong together.
    fn gather(&self) -> Result<BTreeMap<u32, Report>, String> {
        let mut reports: BTreeMap<u32, (&Path, Report)> = BTreeMap::new();
        for path in &self.reports {
            let at_fault = |cause| format!("{}: {cause}", path.display());
            let Some(report) = Report::read(path).map_err(at_fault)? else {
                message::print(at_fault(
                    "it is empty: its part is still running, or was killed".to_owned(),
                ));
                continue;
            };
            if let Some((first, other)) = reports.values().next()
                && let Some(difference) = report.run.difference(&other.run)
            {
                return Err(at_fault(format!("it is of {difference} than {}", first.display())));
            }
            if let Some((earlier, twin)) = reports.insert(report.part, (path, report)) {
                return Err(at_fault(format!(
                    "part {} is in {} too",
                    twin.part,
                    earlier.display()
                )));
            }
        }
        Ok(reports.into_iter().map(|(part, (_, report))| (part, report)).collect())
    }
}
