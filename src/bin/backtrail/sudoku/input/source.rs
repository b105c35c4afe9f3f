//! A file, standard input, or a puzzle given as an argument; and the bytes that it yields.

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use backtrail::sudoku::Reader;
use backtrail::trace::is_standard_output;

const READ_BYTES: usize = 64 << 10;
/// Input that stops for this long is waiting for an answer. A paste or a running program is quicker.
const LULL: Duration = Duration::from_millis(30);

pub enum Source {
    Stdin,
    File(PathBuf),
    /// A text, and which of the arguments it is.
    Argument(String, usize),
}

impl Source {
    /// An argument is a file if there is one of that name, or if it does not look like a puzzle.
    pub fn new(argument: PathBuf, number: usize) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !argument.exists() && looks_like_puzzle(text) => {
                Self::Argument(text.into(), number)
            }
            _ => Self::File(argument),
        }
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Argument(_, number) => format!("<argument {number}>"),
        }
    }

    pub(super) fn is_named_toml(&self) -> bool {
        matches!(self, Self::File(path) if path.extension().is_some_and(|end| end == "toml"))
    }

    pub(super) fn is_typed(&self) -> bool {
        matches!(self, Self::Stdin) && io::stdin().is_terminal()
    }

    /// How many bytes it has, if they are all there already.
    pub(super) fn size(&self) -> Option<u64> {
        let path = match self {
            Self::Stdin => Path::new("/dev/stdin"),
            Self::File(path) => path,
            Self::Argument(text, _) => return Some(text.len() as u64),
        };
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    pub(super) fn open(self) -> io::Result<Bytes> {
        let path = match &self {
            Self::Stdin => Some(Path::new("-")),
            Self::File(path) => Some(&**path),
            Self::Argument(..) => None,
        };
        if path.is_some_and(is_standard_output) {
            return Err(io::Error::other(
                "it is also the output, and its answers would be read as puzzles",
            ));
        }
        let is_stored = self.size().is_some();
        let mut input: Box<dyn Read + Send> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => Box::new(File::open(path)?),
            Self::Argument(text, _) => Box::new(Cursor::new(text)),
        };
        if is_stored {
            return Ok(Bytes::Stored(input));
        }
        // A read cannot be given a time limit, but the wait for a thread that reads can.
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            loop {
                let bytes = read(&mut input);
                let is_last = !bytes.as_ref().is_ok_and(|bytes| !bytes.is_empty());
                if sender.send(bytes).is_err() || is_last {
                    break;
                }
            }
        })?;
        Ok(Bytes::Live(receiver))
    }
}

fn looks_like_puzzle(text: &str) -> bool {
    let cells =
        text.bytes().filter(|byte| byte.is_ascii_digit() || b".-*_ ,".contains(byte)).count();
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=10).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let is_read = || Reader::new().read(text).any(|outcome| outcome.is_ok());
    let is_damaged = text.len() >= 16 && (4 * cells >= 3 * text.len() || text.len() > 255);
    text.trim().contains('\n')
        || text.contains("://")
        || (!has_extension && (is_damaged || is_read()))
}

pub(super) enum Bytes {
    Stored(Box<dyn Read + Send>),
    /// From a pipe or a terminal.
    Live(Receiver<io::Result<Vec<u8>>>),
}

impl Bytes {
    /// The next bytes, none at the end. Gives nothing in a lull, if `heeds_lull`.
    pub fn next(&mut self, heeds_lull: bool) -> Option<io::Result<Vec<u8>>> {
        match self {
            Self::Stored(input) => Some(read(input)),
            Self::Live(receiver) => {
                match receiver.recv_timeout(if heeds_lull { LULL } else { Duration::MAX }) {
                    Ok(bytes) => Some(bytes),
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => Some(Ok(Vec::new())),
                }
            }
        }
    }
}

fn read(input: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; READ_BYTES];
    loop {
        match input.read(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            length => {
                bytes.truncate(length?);
                return Ok(bytes);
            }
        }
    }
}
