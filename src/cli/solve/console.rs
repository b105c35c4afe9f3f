//! What `solve` prints, in a form that either thread can bring to an end.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::flatzinc::Ending;

use super::gap::GapLine;
use crate::cli::exit::Exit;
use crate::cli::message;
use crate::cli::minizinc::driver::MiniZinc;

pub struct Console {
    product: Product,
    /// It puts the solutions in the model's own form.
    minizinc: Option<MiniZinc>,
    /// The best solution so far, if only the last is to be printed.
    held: Option<String>,
    has_a_solution: bool,
    exit: Exit,
    is_closed: bool,
    files: Files,
    pub gap: GapLine,
    pub has_explained: bool,
}

/// What is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    Solutions,
    Count,
    Steps,
}

/// How far a trace, a page or a report has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Files {
    Unwanted,
    Wanted,
    Begun,
}

/// The line that says how a search ended, if its solutions do not.
pub fn status(is_complete: bool, has_a_solution: bool) -> &'static str {
    match (is_complete, has_a_solution) {
        (true, true) => "==========\n",
        (true, false) => "=====UNSATISFIABLE=====\n",
        (false, true) => "",
        (false, false) => "=====UNKNOWN=====\n",
    }
}

impl Console {
    pub fn new(product: Product, shows_gap: bool, writes_files: bool) -> Self {
        Self {
            product,
            minizinc: None,
            held: None,
            has_a_solution: false,
            exit: Exit::Success,
            is_closed: false,
            files: if writes_files { Files::Wanted } else { Files::Unwanted },
            gap: GapLine::new(shows_gap),
            has_explained: false,
        }
    }

    /// Sends solutions through the `output` item of a model from now on.
    pub fn answer_through(&mut self, minizinc: MiniZinc) {
        self.minizinc = Some(minizinc);
    }

    /// The file that MiniZinc has made of the model, if any.
    pub fn flatzinc(&self) -> Option<PathBuf> {
        Some(self.minizinc.as_ref()?.flatzinc()?.to_owned())
    }

    /// Notes that the files are about to be created, unless it is too late.
    pub fn begin_files(&mut self) -> bool {
        if self.files == Files::Wanted && !self.is_closed {
            self.files = Files::Begun;
        }
        !self.is_closed
    }

    /// Whether the solver must be waited for, however late it is.
    pub fn has_begun_files(&self) -> bool {
        self.files == Files::Begun
    }

    /// Prints a solution, or holds it until a better one or the end. Tells whether anybody is reading.
    pub fn solution(&mut self, text: String, is_held: bool) -> bool {
        self.has_a_solution = true;
        if is_held {
            self.held = Some(text);
        } else if !self.is_closed {
            return self.write(&text);
        }
        true
    }

    /// Prints the rest, unless that has been done. Without an `ending`, the search was left behind.
    pub fn close(&mut self, ending: Option<&Ending>, statistics: &str) -> Option<Exit> {
        if std::mem::replace(&mut self.is_closed, true) {
            return None;
        }
        self.gap.clear();
        if self.files == Files::Wanted {
            message::print(
                "warning: it stopped before the search began, and wrote no trace, page or report",
            );
        }
        let is_complete = ending.is_some_and(|ending| ending.is_complete);
        let rest = if self.product == Product::Steps {
            if !self.has_explained {
                message::print("it stopped before the explanation was complete");
                self.exit = self.exit.max(Exit::Limit);
            }
            String::new()
        } else if self.product == Product::Count {
            self.exit = if is_complete { Exit::Success } else { Exit::Limit };
            format!(
                "{}{}\n",
                ending.map_or(0, |ending| ending.solutions),
                if is_complete { "" } else { "+" }
            )
        } else if ending.is_some_and(|ending| ending.has_no_optimum) {
            "=====UNBOUNDED=====\n".to_owned()
        } else {
            self.held.take().unwrap_or_default() + status(is_complete, self.has_a_solution)
        };
        self.write(&(rest + statistics));
        Some(self.release())
    }

    /// Ends without a word, after an error.
    pub fn release(&mut self) -> Exit {
        self.is_closed = true;
        self.gap.clear();
        if let Some(Err(error)) = self.minizinc.take().map(MiniZinc::finish) {
            self.fail(&error);
        }
        self.exit
    }

    fn write(&mut self, text: &str) -> bool {
        let minizinc = self.minizinc.as_mut().filter(|_| self.product == Product::Solutions);
        let written = self.gap.around(|| match minizinc {
            Some(minizinc) => minizinc.answer(text),
            None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
        });
        written.inspect_err(|error| self.fail(error)).is_ok()
    }

    fn fail(&mut self, error: &io::Error) {
        if self.exit != Exit::Error {
            self.exit = Exit::after_failed_write("the output", error);
        }
    }
}
