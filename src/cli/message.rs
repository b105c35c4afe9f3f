//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Prints one message.
pub fn print(message: impl Display) {
    print_lines(&line(message));
}

/// A message as it is printed.
pub fn line(message: impl Display) -> String {
    format!("backtrail: {}\n", printable(message))
}

/// Prints messages made by [`line`].
pub fn print_lines(lines: &str) {
    // There is nowhere left to report a failure, and the exit code still tells the outcome.
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// Escapes what could drive the terminal, as a file's name or content may.
pub fn printable(text: impl Display) -> String {
    crate::printable::printable(&text.to_string())
}
