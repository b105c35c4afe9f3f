//! What the flags of a solving command do to each of its searches: its options, its trace and its study.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::batch::{self, Output, Progress};
use super::exit::Exit;
use super::input::{Chunk, Input, Reads};
use super::options::SearchOptions;
use super::study::StudyOptions;
use super::{message, signals};
use crate::trace::{Study, TextTrace};
use crate::{CancelToken, Learning, Search, Strategy};

type Trace = TextTrace<BufWriter<Stderr>>;

pub struct Session {
    pub options: SearchOptions,
    pub study: Study,
    pub cancel: CancelToken,
}

impl Session {
    /// Works through `input`: as a batch, or as one puzzle if that is to be studied.
    pub fn run<R: Reads, W: batch::Worker<Chunk<R>>>(
        input: &Input<R>,
        (options, study): (SearchOptions, &StudyOptions),
        new_worker: impl Fn(Self) -> W + Clone + Send + 'static,
    ) -> Exit {
        let study = study.study().inputs(&input.arguments);
        let is_batch = study.is_empty();
        let worker = move |cancel| new_worker(Self { options, study: study.clone(), cancel });
        if is_batch {
            let progress = if options.trace { Progress::hidden() } else { input.progress() };
            let threads = if input.is_one_line() { 1 } else { options.threads() };
            return batch::run(input.chunks(), threads, progress, worker);
        }
        match input.single("--record, --html and --profile take one puzzle") {
            Ok(chunks) => {
                // Any signal must leave the study's files whole.
                signals::catch_all();
                batch::run(chunks.into_iter(), 1, Progress::hidden(), worker)
            }
            Err(refusal) => {
                refusal.iter().for_each(message::print);
                Exit::Error
            }
        }
    }

    pub fn is_watched(&self) -> bool {
        self.options.trace || !self.study.is_empty()
    }

    pub fn configure(&self, search: &mut Search) {
        search.time_limit(self.options.time_limit).cancel_on(self.cancel.clone());
        // A puzzle's own search may come with better options than the default ones.
        if self.options.strategy != Strategy::Default {
            search.strategy(self.options.strategy);
        }
        if self.options.learn != Learning::Auto {
            search.learning(self.options.learn);
        }
    }

    /// Begins any trace or study. Tells whether it could, and otherwise reports why not.
    pub fn begin(&self, search: &mut Search, heading: impl Display, output: &mut Output) -> bool {
        if self.options.trace {
            let started =
                start_trace(search, Some(&heading), self.options.raw, self.cancel.clone());
            return started.inspect_err(|error| output.fail("the trace", error)).is_ok();
        }
        search.begin_study(&self.study).map_err(|error| output.note(Exit::Error, error)).is_ok()
    }

    /// Completes them, after the answer.
    pub fn end(&self, search: &mut Search, output: &mut Output) {
        if self.is_watched() {
            output.flush();
            finish_trace(search).unwrap_or_else(|error| output.fail("the trace", &error));
            search.end_study(io::stderr()).unwrap_or_else(|error| output.report(&error));
        }
    }
}

/// Writes the steps of `search` to standard error, until [`finish_trace`].
pub fn start_trace(
    search: &mut Search,
    heading: Option<&dyn Display>,
    is_raw: bool,
    cancel: CancelToken,
) -> io::Result<()> {
    let mut writer = BufWriter::new(Stderr { cancel });
    heading
        .into_iter()
        .try_for_each(|heading| writeln!(writer, "# {}", message::printable(heading)))?;
    search.observe(Trace::new(writer).raw(is_raw));
    Ok(())
}

/// Writes out the rest of the trace, and reports any write that failed.
pub fn finish_trace(search: &mut Search) -> io::Result<()> {
    search.take_observer::<Trace>().map_or(Ok(()), |trace| trace.finish().map(drop))
}

/// Standard error, which stops the search when nobody takes the trace any more.
struct Stderr {
    cancel: CancelToken,
}

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(bytes).inspect_err(|_| self.cancel.cancel())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
