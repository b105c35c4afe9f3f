//! `backtrail solve`: a FlatZinc or MiniZinc model, with the flags that MiniZinc gives its solvers.

mod console;
mod explain;
mod gap;
pub mod report;
mod solver;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::{CancelToken, Learning, Tactic};
use clap::Args;

use self::console::{Console, Product};
use self::solver::Solver;
use crate::cli::exit::Exit;
use crate::cli::minizinc::driver::MiniZinc;
use crate::cli::study::StudyOptions;
use crate::cli::{message, signals};

/// How often the main thread looks at the clock and the signals.
const TICK: Duration = Duration::from_millis(5);

/// How long the solver may take to notice that it is cancelled, before it is left behind.
const GRACE: Duration = Duration::from_millis(40);

const MOST_PARTS: u32 = 100_000;

const HELP: &str = "\
Examples:
  backtrail solve queens.mzn -D n=8
  backtrail solve --count -p 4 queens.fzn

As MiniZinc expects, the exit code is 0 whatever the search finds, and 2 for bad input or a failed
write. Only --count and --explain end with 3 when they are cut short.";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Command {
    /// FlatZinc, as text or JSON (- for standard input), or MODEL.mzn and its data files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Data for a .mzn model, as in -D 'n=8'
    #[arg(short = 'D', long = "data", value_name = "ASSIGNMENTS")]
    data: Vec<String>,

    /// Print every solution; with an objective, every improvement
    #[arg(short, long)]
    all_solutions: bool,

    /// Print up to N solutions or improvements; 0 is all
    #[arg(short, long, value_name = "N")]
    num_solutions: Option<u64>,

    /// Print every improvement of the objective
    #[arg(short, long)]
    intermediate: bool,

    /// Print just the number of solutions, whatever the objective; N+ if it is cut short
    #[arg(long, conflicts_with = "num_solutions")]
    count: bool,

    /// Say step by step what the constraints force of the output variables, or why there is no solution. With
    /// --html, also write the steps as a page
    #[arg(long, conflicts_with_all = ["count", "all_solutions", "num_solutions", "report", "part", "trace", "record", "profile"])]
    explain: bool,

    /// Take the search annotation only as a suggestion, and use the default strategy
    #[arg(short, long)]
    free_search: bool,

    /// Learn from conflicts: auto (when it pays), on or off
    #[arg(long, value_name = "WHEN", default_value_t = Learning::Auto)]
    learn: Learning,

    /// Search on N threads; 0 is one for each core
    #[arg(short, long, visible_alias = "threads", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=1024))]
    parallel: u16,

    /// Optimise without these tactics of the default strategy, named as in a trace and with commas between
    #[arg(long, value_name = "TACTICS", value_delimiter = ',')]
    without: Vec<Tactic>,

    /// Seed the default strategy, and the random orders of the search annotation
    #[arg(short, long, value_name = "SEED", default_value_t = 0, allow_negative_numbers = true)]
    random_seed: i128,

    /// Stop after this time, as in 90s; 0 is never. A bare number is milliseconds, as MiniZinc expects,
    /// though it is seconds under `sudoku`
    #[arg(short, long, value_name = "MS", value_parser = parse_time_limit)]
    time_limit: Option<Duration>,

    /// With an objective, stop once the best solution is proved within this share of the optimum, as in 0.01 or 1%
    #[arg(long, value_name = "SHARE", value_parser = gap::parse, conflicts_with_all = ["count", "explain"])]
    gap: Option<f64>,

    /// Search only the K-th, from 1, of N parts that together cover the search
    #[arg(long, value_name = "K/N", value_parser = parse_part, default_value = "1/1", hide_default_value = true)]
    part: (u32, u32),

    /// Write the result to FILE, for `backtrail combine`
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Print statistics at the end
    #[arg(short, long)]
    statistics: bool,

    /// Write the progress to standard error
    #[arg(short, long)]
    verbose: bool,

    /// Write every step of the search to standard error; uses one thread
    #[arg(long)]
    trace: bool,

    /// With --trace, show the engine's own steps, with its auxiliary variables
    #[arg(long, requires = "trace")]
    raw: bool,

    #[command(flatten)]
    study: StudyOptions,
}

impl Command {
    pub fn run(self) -> Exit {
        self.supervise().unwrap_or_else(|error| {
            message::print(error);
            Exit::Error
        })
    }

    fn time_limit(&self) -> Option<Duration> {
        self.time_limit.filter(|limit| !limit.is_zero())
    }

    fn product(&self) -> Product {
        match (self.count, self.explain) {
            (true, _) => Product::Count,
            (_, true) => Product::Steps,
            _ => Product::Solutions,
        }
    }

    fn is_watched(&self) -> bool {
        self.explain || self.trace || !self.study.study().is_empty()
    }

    fn minizinc_model(&self) -> Option<&Path> {
        let is_model =
            |file: &&Path| file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("mzn"));
        self.files.iter().map(PathBuf::as_path).find(is_model)
    }

    /// Solves on another thread. A search stops by itself when it is cancelled, but loading a large model and
    /// setting up its stores do not, and must not delay the end.
    fn supervise(self) -> io::Result<Exit> {
        // A search that is watched gets the time to stop by itself, so that its trace can say why it did.
        let slack = if self.is_watched() { GRACE } else { Duration::ZERO };
        let (started, time_limit) =
            (Instant::now(), self.time_limit().map(|limit| limit.saturating_add(slack)));
        let is_signalled = signals::catch_all();
        let must_stop = || {
            is_signalled.load(Ordering::Relaxed)
                || time_limit.is_some_and(|limit| started.elapsed() >= limit)
        };
        let writes_files = self.report.is_some() || self.study.writes_a_file();
        let mut console = Console::new(self.product(), !self.verbose && !self.trace, writes_files);
        // On this thread, so that the process cannot end before the console has MiniZinc to tidy away.
        if self.minizinc_model().is_some() {
            match MiniZinc::start(
                &self.files,
                &self.data,
                self.is_watched(),
                self.product() == Product::Solutions,
                must_stop,
            )? {
                Some(minizinc) => console.answer_through(minizinc),
                None => return Ok(console.close(None, "").unwrap_or_default()),
            }
        }
        let (console, cancel) = (Arc::new(Mutex::new(console)), CancelToken::new());
        let solver = Solver {
            command: self,
            console: Arc::clone(&console),
            cancel: cancel.clone(),
            started,
        };
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || sender.send(solver.run()))
            .map_err(|error| io::Error::other(format!("cannot start the solver: {error}")))?;
        loop {
            match receiver.recv_timeout(if cancel.is_cancelled() { GRACE } else { TICK }) {
                Ok(exit) => return Ok(exit),
                Err(RecvTimeoutError::Disconnected) => return Ok(Exit::Error),
                Err(RecvTimeoutError::Timeout) if cancel.is_cancelled() => {
                    let mut console = console.lock().unwrap_or_else(PoisonError::into_inner);
                    // If the solver has closed it, the solver is about to end.
                    if !console.has_begun_files()
                        && let Some(exit) = console.close(None, "")
                    {
                        return Ok(exit);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if must_stop() {
                cancel.cancel();
            }
        }
    }
}

fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(milliseconds) => Ok(Duration::from_millis(milliseconds)),
        Err(_) if text.ends_with(char::is_alphabetic) => crate::cli::duration::parse(text),
        Err(_) => Err("expected whole milliseconds, or a time with a unit, such as 2.5s or 10m"),
    }
}

fn parse_part(text: &str) -> Result<(u32, u32), String> {
    let numbers =
        text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    (numbers.filter(|&(part, parts)| (1..=parts).contains(&part) && parts <= MOST_PARTS))
        .ok_or_else(|| format!("expected K/N, such as 3/16, with 1 ≤ K ≤ N ≤ {MOST_PARTS}"))
}
