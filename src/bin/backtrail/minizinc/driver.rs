//! Has MiniZinc flatten a model, and put our solutions in the model's own form.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use backtrail::CancelToken;
use tempfile::TempDir;

use super::enums;

const HOW_TO_GET_IT: &str = "a .mzn model needs the `minizinc` program on the PATH: install it with \
    `apt install minizinc` or `brew install minizinc`, or from https://www.minizinc.org";

/// A flattened model, whose files last as long as this does.
pub struct Flattened(TempDir);

impl Flattened {
    /// `None` if it is cancelled. MiniZinc's own messages go to standard error.
    pub fn new(
        files: &[PathBuf],
        data: &[String],
        is_traced: bool,
        cancel: &CancelToken,
    ) -> io::Result<Option<Self>> {
        let flattened = Self(tempfile::Builder::new().prefix("backtrail-").tempdir()?);
        let (folder, solver) = (flattened.0.path(), super::install(flattened.0.path())?);
        let minizinc = |task: &str| {
            let mut command = Command::new("minizinc");
            command.arg(task).arg("--solver").arg(&solver).stdin(Stdio::null());
            command.args(data.iter().flat_map(|assignments| ["-D", assignments]));
            // A name that begins with a dash must not be taken for a flag.
            command.args(files.iter().map(|file| Path::new(".").join(file)));
            command
        };
        let mut command = minizinc("--compile");
        command.arg("--fzn").arg(flattened.flatzinc()).arg("--ozn").arg(flattened.output_model());
        if is_traced {
            let (types, names) = (folder.join("types.json"), folder.join("names.mzn"));
            let mut check = minizinc("--model-types-only");
            if finish(check.stdout(File::create(&types)?).stderr(Stdio::null()), cancel)?.is_none()
            {
                return Ok(None);
            }
            fs::write(&names, enums::naming(&fs::read(types)?))?;
            command
                .arg(names)
                .arg("--keep-paths")
                .arg("--output-paths-to-file")
                .arg(folder.join("paths"));
        }
        match finish(command.stdout(io::stderr()), cancel)? {
            Some(false) => Err(io::Error::other("MiniZinc could not compile the model")),
            outcome => Ok(outcome.map(|_| flattened)),
        }
    }

    pub fn flatzinc(&self) -> PathBuf {
        self.0.path().join("model.fzn")
    }

    fn output_model(&self) -> PathBuf {
        self.0.path().join("model.ozn")
    }

    /// A process that reads a solver's output, and prints what the model's `output` item makes of it.
    pub fn formatter(&self) -> io::Result<Child> {
        spawn(
            Command::new("minizinc")
                .arg("--ozn-file")
                .arg(self.output_model())
                .stdin(Stdio::piped()),
        )
    }
}

/// Runs `command`, and tells whether it succeeded; `None` if it is cancelled.
fn finish(command: &mut Command, cancel: &CancelToken) -> io::Result<Option<bool>> {
    let mut child = spawn(command)?;
    loop {
        match child.try_wait()? {
            Some(status) => return Ok(Some(status.success())),
            None if cancel.is_cancelled() => {
                return child.kill().and_then(|()| child.wait()).map(|_| None);
            }
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn spawn(command: &mut Command) -> io::Result<Child> {
    // Ctrl-C is for us alone: the formatter still has the best solution to print.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::other(HOW_TO_GET_IT),
        _ => io::Error::other(format!("cannot run minizinc: {error}")),
    })
}
