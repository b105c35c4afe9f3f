//! Exit codes.

use std::io;
use std::process::ExitCode;

use crate::cli::message;

/// How a run ended. Of several, the later variant wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    NoSolution,
    Limit,
    Error,
    Interrupted,
}

impl Exit {
    pub const HELP: &str = "\
Exit codes:
    0  all went well
    1  a puzzle has no solution or its givens clash, or an attempt has a mistake
    2  bad input, bad usage or a failed write (wins over 3 and 1)
    3  a limit was hit (wins over 1)
  130  interrupted";

    /// Reports that `what` could not be written. A reader that has seen enough is no error.
    pub fn after_failed_write(what: &str, error: &io::Error) -> Self {
        let named = io::Error::new(error.kind(), format!("cannot write {what}: {error}"));
        Self::after_failure(&named)
    }

    /// The same, for an `error` that names its file.
    pub fn after_failure(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::Success;
        }
        message::print(error);
        Self::Error
    }
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::NoSolution => 1,
            Self::Error => 2,
            Self::Limit => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}
