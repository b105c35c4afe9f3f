//! `--trace`: a search's steps on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use backtrail::trace::TextTrace;
use backtrail::{CancelToken, Search};

use crate::message;

type Trace = TextTrace<BufWriter<Stderr>>;

/// Traces `search` under a heading, until [`finish`].
pub fn start(
    search: &mut Search,
    heading: impl Display,
    is_raw: bool,
    cancel: CancelToken,
) -> io::Result<()> {
    let mut writer = BufWriter::new(Stderr { cancel });
    writeln!(writer, "# {}", message::printable(heading))?;
    search.observe(Trace::new(writer).raw(is_raw));
    Ok(())
}

/// Writes out the rest of the trace, and reports any write that failed.
pub fn finish(search: &mut Search) -> io::Result<()> {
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
