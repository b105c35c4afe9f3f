//! Reads traces and prints answers, reporting what goes wrong.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use crate::trace::{Notice, OutputFile, Reader, Trace};

use super::Outcome;
use crate::cli::exit::Exit;
use crate::cli::message;

/// No answer is longer, so that an endless input cannot fill the memory.
const LONGEST_TEXT: u64 = 1 << 26;

fn source(path: &Path) -> Outcome<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| refuse(path, error))?),
    })
}

pub fn open(path: &Path) -> Outcome<Reader<impl BufRead + use<>>> {
    Reader::new(BufReader::with_capacity(1 << 16, source(path)?))
        .map_err(|error| refuse(path, error))
}

pub fn load(path: &Path) -> Outcome<Trace> {
    let trace = Trace::read(open(path)?).map_err(|error| refuse(path, error))?;
    note(path, trace.notice());
    Ok(trace)
}

pub fn text(path: &Path) -> Outcome<String> {
    match io::read_to_string(source(path)?.take(LONGEST_TEXT)) {
        Ok(text) if text.len() as u64 == LONGEST_TEXT => Err(refuse(path, "it is over 64 MiB")),
        text => text.map_err(|error| refuse(path, error)),
    }
}

pub fn note(path: &Path, notice: Option<Notice>) {
    if let Some(notice) = notice {
        tell(path, notice);
    }
}

pub fn refuse(path: &Path, cause: impl Display) -> Exit {
    tell(path, cause);
    Exit::Error
}

fn tell(path: &Path, message: impl Display) {
    let path = if path == Path::new("-") { Path::new("standard input") } else { path };
    message::print(format_args!("{}: {message}", path.display()));
}

pub fn print(answer: impl Display) -> Outcome {
    let mut output = BufWriter::new(io::stdout().lock());
    let written = write!(output, "{answer}").and_then(|()| output.flush());
    written.map_err(|error| Exit::after_failed_write("the output", &error))
}

/// Writes `bytes` to `path`, unless that is one of the `inputs`.
pub fn write(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Outcome {
    if path == Path::new("-") {
        let written = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        return written.map_err(|error| Exit::after_failed_write("the output", &error));
    }
    let written = OutputFile::create_sparing(path, inputs).and_then(|file| file.finish_with(bytes));
    written.map_err(|error| Exit::after_failure(&error))
}
