//! A file, standard input, or a puzzle given as an argument; and the bytes that it yields.

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::Reads;
use crate::trace::is_standard_output;

const READ_BYTES: usize = 64 << 10;

pub enum Source {
    Stdin,
    File(PathBuf),
    /// A text, and which of the arguments it is.
    Argument(String, usize),
}

impl Source {
    /// An argument is a file if there is one of that name, or if it does not look like a puzzle.
    pub fn new<R: Reads>(path: PathBuf, number: usize) -> Self {
        match path.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !path.exists() && R::is_puzzle(text) => {
                Self::Argument(text.into(), number)
            }
            _ => Self::File(path),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Argument(_, number) => format!("<argument {number}>"),
        }
    }

    pub fn is_typed(&self) -> bool {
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

    /// A read cannot be given a time limit, but the wait for a thread that reads can.
    pub(super) fn open(self) -> Receiver<io::Result<Vec<u8>>> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let is_at_hand = matches!(&self, Self::Argument(text, _) if text.len() <= READ_BYTES);
        let send = move || _ = self.send(&sender).map_err(|error| sender.send(Err(error)));
        if is_at_hand {
            send()
        } else {
            drop(thread::spawn(send))
        }
        receiver
    }

    fn send(self, sender: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
        let mut input: Box<dyn Read> = match self {
            Self::Stdin if !is_standard_output(Path::new("-")) => Box::new(io::stdin()),
            Self::File(path) if !is_standard_output(&path) => Box::new(File::open(path)?),
            Self::Argument(text, _) => Box::new(Cursor::new(text)),
            _ => return Err(io::Error::other("it is also the output, which would be read back")),
        };
        let mut bytes = vec![0; READ_BYTES];
        loop {
            let length = input.read(&mut bytes)?;
            if length == 0 || sender.send(Ok(bytes[..length].into())).is_err() {
                return Ok(());
            }
        }
    }
}
