//! The one place where an example gets its search, and so the options that they all take.

use std::io::{self, LineWriter, Write};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use backtrail::trace::{Study, TextTrace};
use backtrail::{CancelToken, Kernel, Learning, Model, Search, Strategy};

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Options {
    /// naive, forward or default
    #[arg(long, default_value_t)]
    strategy: Strategy,
    /// Learn from conflicts: auto (when it pays), on or off
    #[arg(long, value_name = "WHEN", default_value_t)]
    learn: Learning,
    /// Give up after this time: seconds, or with a unit, as in 50ms
    #[arg(long, value_name = "SECONDS", value_parser = super::duration::parse)]
    time_limit: Option<Duration>,
    /// Write every step of the search to standard error
    #[arg(long)]
    trace: bool,
    /// With --trace, show the engine's own steps, with its auxiliary variables
    #[arg(long, requires = "trace")]
    raw: bool,
}

/// Makes an example's search, and keeps it so as to finish its trace.
pub struct Solver {
    options: Options,
    study: Study,
    kernel: Kernel,
    search: Option<Search>,
}

impl Solver {
    pub(super) fn new(options: Options, study: Study) -> Result<Self> {
        Ok(Self { options, study, kernel: Kernel::from_env()?, search: None })
    }

    /// `model.search()`, with the options of the command line.
    pub fn search(&mut self, model: &Model) -> Result<&mut Search> {
        let Options { strategy, learn, time_limit, trace, raw } = self.options;
        let search = self.search.insert(model.search());
        search.kernel(self.kernel).strategy(strategy).learning(learn).time_limit(time_limit);
        if trace {
            let stop = CancelToken::new();
            search
                .cancel_on(stop.clone())
                .observe(Trace::new(LineWriter::new(Stderr { stop })).raw(raw));
        }
        if !self.study.is_empty() {
            search.cancel_on(on_a_signal()?);
        }
        Ok(search.begin_study(&self.study)?)
    }

    #[cfg(test)]
    pub fn kernel_in_use(&mut self) -> Option<Kernel> {
        self.search.as_mut().map(Search::kernel_in_use)
    }

    pub(super) fn finish(self) -> Result<()> {
        let Some(mut search) = self.search else { return Ok(()) };
        if let Some(trace) = search.take_observer::<Trace>() {
            trace.finish().context("cannot write the trace")?;
        }
        Ok(search.end_study(io::stderr())?)
    }
}

/// Makes a signal such as Ctrl-C stop the search rather than the process, so that its files are completed.
fn on_a_signal() -> io::Result<CancelToken> {
    let (is_signalled, token) = (super::signals::catch_all(), CancelToken::new());
    let stop = token.clone();
    thread::Builder::new().spawn(move || {
        while !is_signalled.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(25));
        }
        stop.cancel();
    })?;
    Ok(token)
}

type Trace = TextTrace<LineWriter<Stderr>>;

/// Stops the search at the first write that fails, as when the pager is closed.
struct Stderr {
    stop: CancelToken,
}

impl Write for Stderr {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(line).map(|()| line.len()).inspect_err(|_| self.stop.cancel())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
