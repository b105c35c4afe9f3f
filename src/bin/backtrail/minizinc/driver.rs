//! Runs `minizinc --solver backtrail`, with this process as the solver.
//!
//! MiniZinc starts a [`relay`], which connects to us on the loopback interface, names the FlatZinc file, and passes
//! on what we answer. So MiniZinc does all that it usually does, and we keep the terminal, the signals and the clock.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use backtrail::CancelToken;
use tempfile::TempDir;

use super::enums;

const HOW_TO_GET_IT: &str = "a .mzn model needs the `minizinc` program on the PATH: install it with \
    `apt install minizinc` or `brew install minizinc`, or from https://www.minizinc.org";

/// MiniZinc, once it has flattened a model.
pub struct MiniZinc {
    process: Child,
    /// The FlatZinc file and the way back, unless MiniZinc has settled the model alone.
    call: Option<(PathBuf, TcpStream)>,
    /// It copies MiniZinc's output to ours, and so sees a write that fails.
    printer: JoinHandle<io::Result<()>>,
    _folder: TempDir,
}

impl MiniZinc {
    /// `None` if it is cancelled. Unless it `prints`, what it says on standard output is dropped.
    pub fn start(
        files: &[PathBuf],
        data: &[String],
        is_traced: bool,
        prints: bool,
        cancel: &CancelToken,
    ) -> io::Result<Option<Self>> {
        let (folder, listener) = (
            tempfile::Builder::new().prefix("backtrail-").tempdir()?,
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?,
        );
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port().to_string();
        let solver = super::install(folder.path(), &["minizinc", "relay", &port])?;
        let minizinc = || {
            let mut command = Command::new("minizinc");
            // Its temporary files go in our folder, which no other user can write to.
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
            let mut check = spawn(
                minizinc()
                    .arg("--model-types-only")
                    .stdout(File::create(&types)?)
                    .stderr(Stdio::null()),
            )?;
            if wait(&mut check, cancel, || None::<()>)?.is_none() {
                return Ok(None);
            }
            fs::write(&names, enums::naming(&fs::read(types)?))?;
            command.arg(names).arg("--keep-paths");
        }
        let mut process = spawn(command.stdout(Stdio::piped()))?;
        let mut output = process.stdout.take().expect("it was piped");
        let printer = thread::Builder::new().spawn(move || match prints {
            true => io::copy(&mut output, &mut io::stdout()).and_then(|_| io::stdout().flush()),
            false => io::copy(&mut output, &mut io::sink()).map(drop),
        })?;
        let call = match wait(&mut process, cancel, || accept(&listener, folder.path()))? {
            None => return Ok(None),
            Some(Ok(call)) => Some(call),
            Some(Err(status)) if status.success() => None,
            Some(Err(_)) => return Err(io::Error::other("MiniZinc could not compile the model")),
        };
        Ok(Some(Self { process, call, printer, _folder: folder }))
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

/// What MiniZinc runs as its solver.
pub fn relay(port: u16, flatzinc: &str) -> io::Result<()> {
    let mut solver = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    writeln!(solver, "{flatzinc}")?;
    io::copy(&mut solver, &mut io::stdout()).map(drop)
}

/// The relay's call, if it has come. Only the relay knows of a file in the `folder`.
fn accept(listener: &TcpListener, folder: &Path) -> Option<(PathBuf, TcpStream)> {
    let (stream, _) = listener.accept().ok()?;
    stream.set_nonblocking(false).and_then(|()| stream.set_nodelay(true)).ok()?;
    stream.set_read_timeout(Some(Duration::from_secs(10))).ok()?;
    let file = fs::canonicalize(BufReader::new(&stream).lines().next()?.ok()?).ok()?;
    file.starts_with(fs::canonicalize(folder).ok()?).then_some((file, stream))
}

/// What `poll` finds, or else how the process ended; `None` if it is cancelled.
fn wait<T>(
    process: &mut Child,
    cancel: &CancelToken,
    poll: impl Fn() -> Option<T>,
) -> io::Result<Option<Result<T, ExitStatus>>> {
    while !cancel.is_cancelled() {
        if let Some(outcome) = process.try_wait()?.map(Err).or_else(|| poll().map(Ok)) {
            return Ok(Some(outcome));
        }
        thread::sleep(Duration::from_millis(2));
    }
    process.kill().and_then(|()| process.wait()).map(|_| None)
}

fn spawn(command: &mut Command) -> io::Result<Child> {
    // Ctrl-C is for us alone: MiniZinc still has the best solution to print.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::other(HOW_TO_GET_IT),
        _ => io::Error::other(format!("cannot run minizinc: {error}")),
    })
}
