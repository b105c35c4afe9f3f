//! Writes results to standard output and standard error.

use std::io::{self, Write};

use crate::CancelToken;

use super::Progress;
use crate::cli::exit::Exit;
use crate::cli::message;

/// What is to be printed for some consecutive items.
#[derive(Default)]
pub struct Page {
    pub text: Vec<u8>,
    /// Where in `text` the results end and the placeholders of cancelled items begin.
    pub placeholders_from: Option<usize>,
    pub messages: String,
    pub exit: Exit,
}

pub struct Printer {
    progress: Progress,
    cancel: CancelToken,
    /// Placeholders that no result has followed yet.
    placeholders: Vec<u8>,
    has_printed: bool,
    has_failed: bool,
    exit: Exit,
}

impl Printer {
    pub fn new(progress: Progress, cancel: CancelToken) -> Self {
        Self {
            progress,
            cancel,
            placeholders: Vec::new(),
            has_printed: false,
            has_failed: false,
            exit: Exit::Success,
        }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    pub fn print(&mut self, page: Page) {
        if self.has_failed {
            return;
        }
        let (results, placeholders) =
            page.text.split_at(page.placeholders_from.unwrap_or(page.text.len()));
        if !results.is_empty() {
            let gap = std::mem::take(&mut self.placeholders);
            if let Err(error) = self.write(&gap).and_then(|()| self.write(results)) {
                return self.fail("the output", &error);
            }
        }
        self.placeholders.extend_from_slice(placeholders);
        if !page.messages.is_empty() {
            self.progress.around_stderr(|| message::print_lines(&page.messages));
        }
        self.exit = self.exit.max(page.exit);
    }

    /// Reports a failed write, and ends the run.
    pub fn fail(&mut self, what: &str, error: &io::Error) {
        self.has_failed = true;
        self.cancel.cancel();
        let exit = self.progress.around_stderr(|| Exit::after_failed_write(what, error));
        self.exit = self.exit.max(exit);
    }

    /// A reader that has seen enough is no error.
    pub fn report(&mut self, error: &io::Error) {
        if error.kind() != io::ErrorKind::BrokenPipe {
            self.progress.around_stderr(|| message::print(error));
            self.exit = self.exit.max(Exit::Error);
        }
    }

    fn write(&mut self, mut text: &[u8]) -> io::Result<()> {
        // A result may open with empty lines that part it from the one before, if there is one.
        while !self.has_printed
            && let [b'\n', rest @ ..] = text
        {
            text = rest;
        }
        if text.is_empty() {
            return Ok(());
        }
        self.has_printed = true;
        self.progress.around_stdout(|| {
            let mut stdout = io::stdout().lock();
            stdout.write_all(text)?;
            stdout.flush()
        })
    }
}
