//! Reading a puzzle's file and its numbers, with errors that say where and why.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

const MOST_BYTES: usize = 1 << 20;

/// What `parse` makes of the file at `path`, or of the `bundled` text if there is no path.
pub fn load<T>(
    path: Option<&Path>,
    bundled: &str,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    match path {
        Some(path) => read(path, parse),
        None => parse(bundled),
    }
}

/// As [`load`], but text that is piped in comes before the `bundled`.
pub fn load_or_piped<T>(
    path: Option<&Path>,
    bundled: &str,
    parse: fn(&str) -> Result<T>,
) -> Result<T> {
    let is_piped = path.is_none() && !io::stdin().is_terminal();
    let piped = if is_piped { text_of(io::stdin())? } else { String::new() };
    load(path, if piped.trim().is_empty() { bundled } else { &piped }, parse)
}

/// What `parse` makes of the file at `path`.
pub fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let parsed = || parse(&text_of(File::open(path)?)?);
    parsed().with_context(|| format!("{path:?}"))
}

fn text_of(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MOST_BYTES, "it is over 1 MiB, which is too long for a puzzle");
    decode(&bytes)
}

/// The text of a file, whichever system saved it.
pub fn decode(bytes: &[u8]) -> Result<String> {
    ensure!(!bytes.contains(&0), "it is not plain text; save it as UTF-8");
    // A title in another encoding does no harm.
    let text = String::from_utf8_lossy(bytes);
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines that are not blank, trimmed, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The number in `text`, which is `what` and must lie in `range`.
pub fn number<T>(what: impl Display, text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    text.parse().ok().filter(|number| range.contains(number)).with_context(|| {
        format!("{what} must be from {} to {}, not {text:?}", range.start(), range.end())
    })
}

/// Checks that there are as many `things` as there should be.
pub fn expect_count(things: &str, found: usize, expected: usize) -> Result<()> {
    ensure!(found == expected, "expected {expected} {things}, but found {found}");
    Ok(())
}
