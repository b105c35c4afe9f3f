//! What MiniZinc runs as its solver under `backtrail solve MODEL.mzn`, and our end of the line to it.
//!
//! The line is two entries of a private folder. The relay names the FlatZinc in the file `call`, and then copies the
//! named pipe `answers` to MiniZinc until we close it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const CALL: &str = "call";
const ANSWERS: &str = "answers";

/// Our end, until the relay has called.
pub struct Line {
    call: PathBuf,
    answers: File,
}

impl Line {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let (call, pipe) = (folder.join(CALL), folder.join(ANSWERS));
        File::create_new(&call)?;
        create_pipe(&pipe)?;
        Ok(Self { call, answers: open_end(&pipe, File::options().write(true))? })
    }

    /// The FlatZinc file, once the relay is listening.
    pub fn call(&self) -> Option<PathBuf> {
        Some(fs::read_to_string(&self.call).ok()?.strip_suffix('\0')?.into())
    }

    pub fn into_answers(self) -> File {
        self.answers
    }
}

pub fn run(folder: &Path, flatzinc: &str) -> io::Result<()> {
    let mut answers = open_end(&folder.join(ANSWERS), File::options().read(true))?;
    // It creates nothing, since the folder may be being removed.
    write!(File::options().write(true).open(folder.join(CALL))?, "{flatzinc}\0")?;
    io::copy(&mut answers, &mut io::stdout()).map(drop)
}

/// Opening one end of a named pipe waits for the other, which may never come. So both are held for a moment.
fn open_end(pipe: &Path, end: &fs::OpenOptions) -> io::Result<File> {
    let _both = File::options().read(true).write(true).open(pipe)?;
    end.open(pipe)
}

#[cfg(unix)]
fn create_pipe(path: &Path) -> io::Result<()> {
    use nix::sys::stat::Mode;
    Ok(nix::unistd::mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?)
}

#[cfg(not(unix))]
fn create_pipe(_: &Path) -> io::Result<()> {
    Err(io::Error::other(
        "on this system, run `backtrail minizinc install` and then `minizinc --solver backtrail`",
    ))
}
