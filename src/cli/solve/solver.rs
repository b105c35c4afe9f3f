//! The thread that reads a model and searches it.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::flatzinc::{Clock, Ending, LARGEST_FILE, News, Problem, Settings, Task};
use crate::trace::OutputFile;
use crate::{CancelToken, Search, Size};

use super::Command;
use super::console::Console;
use super::report::{self, Report};
use crate::cli::exit::Exit;
use crate::cli::{message, options, session};

const BETWEEN_BOUNDS: Duration = Duration::from_millis(200);

/// Stands for a model that MiniZinc has refuted by itself.
const CONTRADICTION: &str =
    r#"constraint bool_eq(false, true) :: mzn_constraint_name("the model"); solve satisfy;"#;

pub struct Solver {
    pub command: Command,
    pub console: Arc<Mutex<Console>>,
    pub cancel: CancelToken,
    pub started: Instant,
}

/// The last solution found, as it is printed, and its objective.
type Best = Option<(String, Option<i64>)>;

impl Solver {
    pub fn run(self) -> Exit {
        self.solve().unwrap_or_else(|error| {
            self.console().release();
            message::print(error);
            Exit::Error
        })
    }

    pub fn console(&self) -> MutexGuard<'_, Console> {
        self.console.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn log(&self, news: std::fmt::Arguments<'_>) {
        if self.command.verbose {
            message::print(format_args!("{:.3} s: {news}", self.started.elapsed().as_secs_f64()));
        }
    }

    fn solve(&self) -> io::Result<Exit> {
        let command = &self.command;
        let study = command.study.study().inputs(&command.files);
        let is_watched = command.is_watched();
        let (name, text) = self.flatzinc()?;
        let load = if command.explain { Problem::as_stated } else { Problem::load };
        let mut problem =
            load(&text, is_watched).map_err(|error| io::Error::other(format!("{name}:{error}")))?;
        let files =
            command.files.iter().filter_map(|file| Some(file.file_name()?.to_string_lossy()));
        problem.title(&files.collect::<Vec<_>>().join(" "));
        let fingerprint = command.report.as_ref().map(|_| report::fingerprint(&text));
        drop(text);
        problem
            .warnings()
            .iter()
            .for_each(|warning| message::print(format_args!("warning: {warning}")));
        if command.explain {
            return self.explain(&problem);
        }
        let Size { variables, constraints, .. } = problem.size();
        self.log(format_args!("loaded {variables} variables and {constraints} constraints"));

        let settings = self.settings(&problem);
        let mut search = problem.search(settings);
        search
            .learning(command.learn)
            .without(command.without.iter().copied())
            .threads(options::threads(command.parallel))
            .part(command.part.0, command.part.1);
        if !self.console().begin_files() {
            return Ok(Exit::Success);
        }
        let report_file = command
            .report
            .as_ref()
            .map(|path| OutputFile::create_sparing(path, &command.files))
            .transpose()?;
        search.begin_study(&study.inputs(&command.report))?;
        if command.trace {
            session::start_trace(&mut search, Some(&name), command.raw, self.cancel.clone())?;
        }

        let loaded = Instant::now();
        let (ending, best) = self.search(&problem, &mut search, settings);
        let statistics =
            command.statistics.then(|| self.statistics(&problem, &search, &ending, &best, loaded));
        let exit = self
            .console()
            .close(Some(&ending), &statistics.unwrap_or_default())
            .unwrap_or_default();
        if let Some(name) = ending.unbounded.as_ref().filter(|_| !ending.has_no_optimum) {
            message::print(format_args!(
                "warning: the search is not complete, since `{name}` has no bounds and may lie beyond the ±2^60 that were searched"
            ));
        }
        let reported = report_file.zip(fingerprint).map_or(Ok(()), |(file, fingerprint)| {
            Report::new(fingerprint, &problem, settings, command.part, &ending, best).write(file)
        });
        // One file that fails must not cost the others.
        reported.and(session::finish_trace(&mut search)).and(search.end_study(io::stderr()))?;
        // The process is about to end, and freeing a large model takes a while.
        std::mem::forget((search, problem));
        Ok(exit)
    }

    /// The name and the text of the FlatZinc.
    fn flatzinc(&self) -> io::Result<(String, String)> {
        let Command { files, data, .. } = &self.command;
        if let Some(model) = self.command.minizinc_model() {
            self.log(format_args!("flattened"));
            let file = self.console().flatzinc();
            let text = file.as_deref().map_or_else(|| Ok(CONTRADICTION.to_owned()), read)?;
            return Ok((format!("the FlatZinc of {}", model.display()), text));
        }
        match (&**files, &**data) {
            ([file], []) => Ok((file.display().to_string(), read(file)?)),
            _ => Err(io::Error::other(
                "data can go only with a .mzn model: a FlatZinc file stands alone",
            )),
        }
    }

    fn settings(&self, problem: &Problem) -> Settings {
        let command = &self.command;
        let task = match command.num_solutions {
            _ if command.count => Task::Count,
            Some(most @ 1..) => Task::List(most),
            None if !command.all_solutions && problem.maximises().is_none() => Task::List(1),
            _ => Task::List(u64::MAX),
        };
        Settings { task, is_free: command.free_search, seed: command.random_seed as u64 }
    }

    fn search(&self, problem: &Problem, search: &mut Search, settings: Settings) -> (Ending, Best) {
        let command = &self.command;
        let shows_each =
            command.all_solutions || command.intermediate || command.num_solutions.is_some();
        let mut best = None;
        let deadline = command.time_limit().and_then(|limit| self.started.checked_add(limit));
        let clock = Clock { interval: BETWEEN_BOUNDS, deadline, token: self.cancel.clone() };
        let ending =
            problem.run_with_news(search.gap_limit(command.gap), settings, Some(clock), |news| {
                let solution = match news {
                    News::Solution(solution) => solution,
                    News::Bound(bound) => return self.console().gap.show(bound),
                };
                let (text, objective) = (problem.show(solution), problem.objective(solution));
                if let Some(objective) = objective {
                    self.log(format_args!("found a solution with objective {objective}"));
                }
                best = Some((
                    if command.report.is_some() { text.clone() } else { String::new() },
                    objective,
                ));
                self.console().gap.objective = objective;
                if !self.console().solution(text, objective.is_some() && !shows_each) {
                    self.cancel.cancel();
                }
            });
        self.log(format_args!("searched {} nodes", search.stats().nodes));
        (ending, best)
    }

    fn statistics(
        &self,
        problem: &Problem,
        search: &Search,
        ending: &Ending,
        best: &Best,
        loaded: Instant,
    ) -> String {
        let (stats, Size { variables, booleans, constraints, .. }) =
            (search.stats(), problem.size());
        let counts = [
            ("solutions", ending.solutions),
            ("nSolutions", ending.solutions),
            ("variables", variables as u64),
            ("intVariables", (variables - booleans) as u64),
            ("boolVariables", booleans as u64),
            ("propagators", constraints as u64),
            ("nodes", stats.nodes),
            ("failures", stats.failures),
            ("restarts", stats.restarts),
            ("nogoods", stats.learnt),
            ("peakDepth", stats.max_depth),
        ];
        let times = [("initTime", loaded - self.started), ("solveTime", loaded.elapsed())];
        let lines =
            (times.into_iter().map(|(name, time)| format!("{name}={:.6}", time.as_secs_f64())))
                .chain(counts.into_iter().map(|(name, count)| format!("{name}={count}")))
                .chain(best.iter().filter_map(|best| Some(format!("objective={}", best.1?))))
                .chain(ending.bound.map(|bound| format!("objectiveBound={bound}")));
        let mut text = String::new();
        lines.for_each(|line| _ = writeln!(text, "%%%mzn-stat: {line}"));
        text + "%%%mzn-stat-end\n"
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut read_from = |source: &mut dyn Read, size: u64| {
        bytes.reserve(size.min(LARGEST_FILE) as usize);
        // A file that is not text shows it early, and need not be read to an end that it may not have.
        source.take(1 << 12).read_to_end(&mut bytes)?;
        if size <= LARGEST_FILE && !bytes.contains(&0) {
            source.take(LARGEST_FILE).read_to_end(&mut bytes)?;
        }
        match size.max(bytes.len() as u64) > LARGEST_FILE {
            true => Err(io::Error::other("it is larger than 1 GiB")),
            false => Ok(()),
        }
    };
    let outcome = match path.to_str() {
        Some("-") => read_from(&mut io::stdin(), 0),
        _ => File::open(path).and_then(|mut file| {
            let size = file.metadata()?.len();
            read_from(&mut file, size)
        }),
    };
    outcome
        .map_err(|error| io::Error::other(format!("cannot read {}: {error}", path.display())))?;
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(io::Error::other(format!(
            "{}:1:1: this is UTF-16, but FlatZinc is UTF-8",
            path.display()
        )));
    }
    // Outside a comment or a string, a byte that is not UTF-8 is still refused, and with its place.
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}
