//! Runs `minizinc --solver backtrail`, with this process as the solver.
//!
//! MiniZinc starts a [relay](super::relay), which names the FlatZinc file and passes on what we answer. So MiniZinc
//! does all that it usually does, and we keep the terminal, the signals and the clock.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};

use tempfile::TempDir;

use super::enums;
use super::process::{Process, Waited};
use super::relay::Line;

/// MiniZinc, once it has flattened a model. Dropping it ends the process, and then removes its folder.
pub struct MiniZinc {
    /// The FlatZinc file and the way back, unless MiniZinc has settled the model alone.
    call: Option<(PathBuf, File)>,
    process: Process,
    /// It copies MiniZinc's output to ours, and so sees a write that fails.
    printer: JoinHandle<io::Result<()>>,
    _folder: TempDir,
}

impl MiniZinc {
    /// `None` if it `must_stop` first. Unless it `prints`, what it says on standard output is dropped.
    pub fn start(
        files: &[PathBuf],
        data: &[String],
        is_traced: bool,
        prints: bool,
        must_stop: impl Fn() -> bool,
    ) -> io::Result<Option<Self>> {
        let folder = private_folder()?;
        let line = Line::create(folder.path())?;
        let solver = super::install(folder.path(), Some(folder.path()))?;
        let minizinc = || {
            let mut command = Command::new("minizinc");
            // Its temporary files go in our folder, so they go when it does.
            command
                .arg("--solver")
                .arg(&solver)
                .env("TMPDIR", folder.path())
                .env("TMP", folder.path());
            command.args(data.iter().flat_map(|assignments| ["-D", assignments]));
            // A name that begins with a dash must not be taken for a flag.
            command.args(files.iter().map(|file| Path::new(".").join(file))).stdin(Stdio::null());
            command
        };
        let mut command = minizinc();
        if is_traced {
            let (types, names) =
                (folder.path().join("types.json"), folder.path().join("names.mzn"));
            let mut check = Process::spawn(
                minizinc()
                    .arg("--model-types-only")
                    .stdout(File::create(&types)?)
                    .stderr(Stdio::null()),
            )?;
            if let Waited::<()>::Stopped = check.wait_for(|| None, &must_stop)? {
                return Ok(None);
            }
            fs::write(&names, enums::naming(&fs::read(types)?))?;
            command.arg(names).arg("--keep-paths");
        }
        let mut process = Process::spawn(command.stdout(Stdio::piped()))?;
        let mut output = process.take_output();
        let printer = thread::Builder::new().spawn(move || match prints {
            true => io::copy(&mut output, &mut io::stdout()).and_then(|_| io::stdout().flush()),
            false => io::copy(&mut output, &mut io::sink()).map(drop),
        })?;
        let call = match process.wait_for(|| line.call(), must_stop)? {
            Waited::Stopped => return Ok(None),
            Waited::Found(flatzinc) => Some((flatzinc, line.into_answers())),
            Waited::Ended(status) if status.success() => None,
            Waited::Ended(_) => {
                return Err(io::Error::other("MiniZinc could not compile the model"));
            }
        };
        Ok(Some(Self { call, process, printer, _folder: folder }))
    }

    /// The FlatZinc file, unless MiniZinc has found that there is no solution, and said so.
    pub fn flatzinc(&self) -> Option<&Path> {
        self.call.as_ref().map(|(file, _)| &**file)
    }

    /// Gives it the next of a solver's output. If it has stopped listening, [`finish`](Self::finish) tells why.
    pub fn answer(&mut self, text: &str) -> io::Result<()> {
        let written =
            self.call.iter_mut().try_for_each(|(_, relay)| relay.write_all(text.as_bytes()));
        written.map_err(|_| ErrorKind::BrokenPipe.into())
    }

    /// Waits until it has printed all.
    pub fn finish(mut self) -> io::Result<()> {
        self.call = None;
        let status = self.process.wait()?;
        self.printer.join().expect("copying does not panic")?;
        if status.success() { Ok(()) } else { Err(io::Error::other("MiniZinc failed")) }
    }
}

/// A temporary folder that no other user can enter.
fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("backtrail-").tempdir()
}
