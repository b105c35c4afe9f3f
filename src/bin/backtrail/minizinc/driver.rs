//! Has MiniZinc flatten a model, and put our solutions in the model's own form.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use backtrail::CancelToken;
use tempfile::TempDir;

const HOW_TO_GET_IT: &str = "a .mzn model needs the `minizinc` program on the PATH: install it with \
    `apt install minizinc` or `brew install minizinc`, or from https://www.minizinc.org";

/// A flattened model, whose files last as long as this does.
pub struct Flattened(TempDir);

impl Flattened {
    /// `None` if it is cancelled. MiniZinc's own messages go to standard error.
    pub fn new(
        files: &[PathBuf],
        data: &[String],
        keeps_paths: bool,
        cancel: &CancelToken,
    ) -> io::Result<Option<Self>> {
        let flattened = Self(tempfile::Builder::new().prefix("backtrail-").tempdir()?);
        let mut command = Command::new("minizinc");
        command.arg("--compile").arg("--solver").arg(super::install(flattened.0.path())?);
        command.arg("--fzn").arg(flattened.flatzinc()).arg("--ozn").arg(flattened.output_model());
        command.args(keeps_paths.then_some("--keep-paths"));
        command.args(data.iter().flat_map(|assignments| ["-D", assignments]));
        // A name that begins with a dash must not be taken for a flag.
        command.args(files.iter().map(|file| std::path::Path::new(".").join(file)));
        let mut child = spawn(command.stdin(Stdio::null()).stdout(io::stderr()))?;
        loop {
            match child.try_wait()? {
                Some(status) if status.success() => return Ok(Some(flattened)),
                Some(_) => return Err(io::Error::other("MiniZinc could not compile the model")),
                None if cancel.is_cancelled() => {
                    return child.kill().and_then(|()| child.wait()).map(|_| None);
                }
                None => thread::sleep(Duration::from_millis(2)),
            }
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

fn spawn(command: &mut Command) -> io::Result<Child> {
    // Ctrl-C is for us alone: the formatter still has the best solution to print.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::other(HOW_TO_GET_IT),
        _ => io::Error::other(format!("cannot run minizinc: {error}")),
    })
}
