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

/// Escapes control codes, so that a file's name or content cannot drive the terminal.
pub fn printable(text: impl Display) -> String {
    let text = text.to_string();
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}
