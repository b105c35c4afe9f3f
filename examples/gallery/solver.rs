//! The one place where an example gets its search, and so the options that they all take.

use std::io::{self, LineWriter, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use backtrail::trace::TextTrace;
use backtrail::{CancelToken, Kernel, Model, Search, Strategy};

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Options {
    /// naive, forward or default
    #[arg(long, default_value_t)]
    strategy: Strategy,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Write every step of the search to standard error
    #[arg(long)]
    trace: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above zero")
}

/// Makes an example's search, and keeps it so as to finish its trace.
pub struct Solver {
    options: Options,
    kernel: Kernel,
    search: Option<Search>,
}

impl Solver {
    pub(super) fn new(options: Options) -> Result<Self> {
        Ok(Self { options, kernel: Kernel::from_env()?, search: None })
    }

    /// `model.search()`, with the options of the command line.
    pub fn search(&mut self, model: &Model) -> &mut Search {
        let Options { strategy, time_limit, trace } = self.options;
        let search = self.search.insert(model.search());
        search.kernel(self.kernel).strategy(strategy).time_limit(time_limit);
        if trace {
            let stop = CancelToken::new();
            search.cancel_on(stop.clone()).observe(Trace::new(LineWriter::new(Stderr { stop })));
        }
        search
    }

    pub(super) fn finish(self) -> Result<()> {
        if let Some(trace) = self.search.and_then(|mut search| search.take_observer::<Trace>()) {
            trace.finish().context("cannot write the trace")?;
        }
        Ok(())
    }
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
