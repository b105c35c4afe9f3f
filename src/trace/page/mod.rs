//! A trace as one web page that needs no server.

mod assets;
mod data;
mod ending;
mod explanation;
mod model;
mod picture;
mod steps;
mod tables;

pub use explanation::write_explanation;

use std::io::{self, BufRead, BufWriter, Write};

use super::{Notice, QueryError, ReadError, Reader, Trace};
use data::Data;

/// Why a page was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PageError {
    /// The trace cannot be read. Nothing has been written.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The page cannot be written.
    #[error(transparent)]
    Write(#[from] io::Error),
    /// Two traces cannot be compared. Nothing has been written.
    #[error(transparent)]
    Compare(#[from] QueryError),
}

/// Writes a trace, from a reader that has given no event yet, as a page that works offline.
///
/// A page holds at most 200,000 nodes and about 64 MB of steps. If it lacks some of the search, for
/// that reason or the trace's own, it shows the notice that is returned. `out` needs no buffer.
///
/// ```no_run
/// use backtrail::trace::{OutputFile, Reader, write_page};
///
/// let mut page = OutputFile::create("search.html")?;
/// write_page(Reader::open("search.jsonl")?, &mut page)?;
/// page.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the trace is damaged, or reading or writing fails.
pub fn write_page(
    reader: Reader<impl BufRead>,
    out: impl Write,
) -> Result<Option<Notice>, PageError> {
    write_live_page(reader, out, || {})
}

/// As [`write_page`]. Once the page `is_full`, only the trace's last line matters.
pub(super) fn write_live_page(
    reader: Reader<impl BufRead>,
    out: impl Write,
    is_full: impl FnOnce(),
) -> Result<Option<Notice>, PageError> {
    let (data, notice) = Data::read(reader, is_full)?;
    let mut out = BufWriter::with_capacity(1 << 16, out);
    assets::write_around(&data, &mut out)?;
    out.flush()?;
    Ok(notice)
}

/// Writes one page with two searches side by side, each opened where [`Trace::diff`] says that they part.
/// Above them are links to where they part, and one plot of both objectives.
///
/// # Errors
/// If they are over different variables, or writing fails.
pub fn write_comparison(a: &Trace, b: &Trace, out: impl Write) -> Result<(), PageError> {
    let (report, divergences) = (a.diff(b)?.to_string(), a.divergences(b)?);
    let [in_a, in_b] = divergences.first().map_or([None; 2], |first| first.nodes);
    let sides = [Data::beside(a, "A", in_a), Data::beside(b, "B", in_b)];
    let mut out = BufWriter::with_capacity(1 << 16, out);
    assets::write_side_by_side(&sides, &divergences, &report, &mut out)?;
    Ok(out.flush()?)
}
