//! A command line for a program with a model of its own.

use std::error::Error;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use clap::{Args, CommandFactory, FromArgMatches, Parser};

use super::exit::Exit;
use super::options::SearchOptions;
use super::session::{self, Session};
use super::study::StudyOptions;
use super::{message, signals};
use crate::{CancelToken, Kernel, Limit, Model, NotUnique, Optimisation, Search, Solution};

/// No puzzle's file is longer, so that an endless one cannot fill the memory.
const LONGEST_TEXT: u64 = 1 << 20;

#[derive(Parser)]
#[command(after_help = Exit::HELP)]
#[command(mut_arg("threads", |threads| threads.default_value("1").help("How many threads to use")))]
struct CommandLine<A: Args> {
    #[command(flatten)]
    own: A,
    #[command(flatten)]
    options: SearchOptions,
    #[command(flatten)]
    study: StudyOptions,
}

/// Makes a program's search, and keeps it so as to finish its trace.
pub struct Solver {
    session: Session,
    kernel: Kernel,
    search: Option<Search>,
}

impl Solver {
    /// `model.search()`, with the options of the command line.
    ///
    /// # Errors
    /// If the file of a trace or a page cannot be created.
    pub fn search(&mut self, model: &Model) -> io::Result<&mut Search> {
        let (Session { options, study, cancel }, search) =
            (&self.session, self.search.insert(model.search()));
        self.session.configure(search.kernel(self.kernel).threads(options.threads()));
        if options.trace {
            session::start_trace(search, None, options.raw, cancel.clone())?;
        } else if !study.is_empty() {
            cancel_on_a_signal(cancel.clone())?;
        }
        search.begin_study(study)
    }

    fn finish(self) -> io::Result<()> {
        let Some(mut search) = self.search else { return Ok(()) };
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot write the trace: {error}"))
        };
        session::finish_trace(&mut search).map_err(named)?;
        search.end_study(io::stderr())
    }
}

/// Makes a signal such as Ctrl-C stop the search rather than the process, so that its files are completed.
fn cancel_on_a_signal(cancel: CancelToken) -> io::Result<()> {
    let is_signalled = signals::catch_all();
    let watch = move || {
        while !is_signalled.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(25));
        }
        cancel.cancel();
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Runs `program` on its own arguments, with the flags and the exit codes of `backtrail`. It gets its search from the
/// [`Solver`], and writes its answer to the writer. Its error may be an `anyhow::Error` or a boxed one.
///
/// ```no_run
/// use backtrail::Model;
/// use backtrail::cli::{self, Solver};
///
/// #[derive(clap::Args)]
/// struct Args {
///     largest: i64,
/// }
///
/// fn count(args: Args, solver: &mut Solver, out: &mut dyn std::io::Write) -> anyhow::Result<()> {
///     let mut model = Model::new();
///     let [x, y] = ["x", "y"].map(|name| model.int(name, 0..=args.largest.clamp(0, 99)));
///     model.rule("in order", x.lt(y));
///     Ok(writeln!(out, "{}", solver.search(&model)?.count()?)?)
/// }
///
/// fn main() -> std::process::ExitCode {
///     cli::run("Counts pairs", count)
/// }
/// ```
pub fn run<A: Args, E: AsRef<dyn Error + Send + Sync>>(
    about: &'static str,
    program: impl FnOnce(A, &mut Solver, &mut dyn Write) -> Result<(), E>,
) -> ExitCode {
    match run_on(about, program, std::env::args_os(), &mut io::stdout()) {
        Ok(Ok(())) => Exit::Success,
        Ok(Err((exit, cause))) => {
            (exit != Exit::Success).then(|| message::print(cause));
            exit
        }
        Err(usage) => super::print_usage(&usage),
    }
    .into()
}

/// For tests: what `program` prints for `args`, and then any exit code and message, as in `exit 1: …`.
pub fn output<A: Args, E: AsRef<dyn Error + Send + Sync>>(
    program: impl FnOnce(A, &mut Solver, &mut dyn Write) -> Result<(), E>,
    args: &[&str],
) -> String {
    let mut out = Vec::new();
    let outcome = run_on("", program, ["program"].iter().chain(args), &mut out);
    let failure = outcome.unwrap_or_else(|usage| Err((Exit::Error, usage.to_string()))).err();
    let failure = failure.map(|(exit, cause)| format!("exit {}: {cause}", exit.code()));
    (String::from_utf8_lossy(&out) + &*failure.unwrap_or_default()).trim_end().to_owned()
}

fn run_on<A: Args, E: AsRef<dyn Error + Send + Sync>>(
    about: &'static str,
    program: impl FnOnce(A, &mut Solver, &mut dyn Write) -> Result<(), E>,
    args: impl IntoIterator<Item: Into<OsString> + Clone>,
    out: &mut dyn Write,
) -> Result<Result<(), (Exit, String)>, clap::Error> {
    let mut command = CommandLine::<A>::command().about(about);
    let matches = command.try_get_matches_from_mut(args)?;
    let CommandLine { own, options, study } = CommandLine::from_arg_matches(&matches)?;
    // Any argument that is not an option may name the puzzle's file.
    let inputs = command.get_positionals().filter_map(|arg| matches.get_raw(arg.get_id().as_str()));
    let study = study.study().inputs(inputs.flatten()).inputs(["-"]);
    let session = Session { options, study, cancel: CancelToken::new() };
    Ok(Kernel::from_env().map_err(|error| judged(&error)).and_then(|kernel| {
        let mut solver = Solver { session, kernel, search: None };
        let outcome = program(own, &mut solver, out).map_err(|error| judged(error.as_ref()));
        // A trace that could not be written is what stopped the search, so it is reported first.
        solver.finish().map_err(|error| judged(&error)).and(outcome)
    }))
}

/// The exit for `error`, and its message with all its causes. A reader that has seen enough is no error.
fn judged(error: &(dyn Error + 'static)) -> (Exit, String) {
    let causes = || std::iter::successors(Some(error), |&error| error.source());
    let of_limit =
        |limit: &Limit| if *limit == Limit::Cancelled { Exit::Interrupted } else { Exit::Limit };
    let exit = causes().find_map(|cause| match (cause.downcast_ref(), cause.downcast_ref()) {
        (Some(NotUnique::Stopped(limit)), _) | (_, Some(limit)) => Some(of_limit(limit)),
        (Some(_), _) => Some(Exit::NoSolution),
        _ => (cause.downcast_ref::<io::Error>()?.kind() == io::ErrorKind::BrokenPipe)
            .then_some(Exit::Success),
    });
    (exit.unwrap_or(Exit::Error), Vec::from_iter(causes().map(ToString::to_string)).join(": "))
}

/// Prints the `summary` of each improvement, and then a `picture` of the last, even at a limit.
///
/// # Errors
/// If there is no solution, the search hits a limit, or a write fails.
pub fn optimise<E: From<io::Error> + From<NotUnique>>(
    mut optimisation: Optimisation<'_>,
    out: &mut dyn Write,
    summary: impl Fn(&Solution) -> String,
    picture: impl Fn(&Solution) -> String,
) -> Result<(), E> {
    let mut best = None;
    let proof = optimisation.improvements().try_for_each(|better| -> Result<(), E> {
        Ok(writeln!(out, "{}", summary(best.insert(better.map_err(NotUnique::Stopped)?)))?)
    });
    let Some(best) = best else { return proof.and(Err(NotUnique::None.into())) };
    let verdict = if proof.is_ok() { "proved optimal" } else { "the best so far" };
    writeln!(out, "\n{}\n{}: {verdict}", picture(&best), summary(&best))?;
    proof
}

/// The text of a small file, or of standard input for `-`, with `\n` for whatever ends its lines.
///
/// # Errors
/// If it cannot be read, is over 1 MiB or is not text. The message names it.
pub fn read_text(path: impl AsRef<Path>) -> io::Result<String> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let mut read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        if source.take(LONGEST_TEXT + 1).read_to_end(&mut bytes)? as u64 > LONGEST_TEXT {
            return Err(io::Error::other("it is over 1 MiB, which is too long for a puzzle"));
        }
        match encoding_rs::UTF_8.decode(&bytes).0 {
            text if text.contains('\0') => {
                Err(io::Error::other("it is not plain text; save it as UTF-8"))
            }
            text => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        }
    };
    read().map_err(|error| io::Error::new(error.kind(), format!("{path:?}: {error}")))
}
