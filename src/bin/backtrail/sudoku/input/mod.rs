//! Reads files as a stream of chunks of puzzles. Parsing is left to the workers.

mod chunk;
mod cutter;
mod lines;
mod single;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::chunk::{Chunk, Item, Place, Shape};
use self::cutter::Cutter;
use self::lines::{Line, Splitter};
pub use self::single::single;
use crate::batch::Progress;

const READ_BYTES: usize = 64 << 10;
/// A line that is too long is skipped. After this much of it, its end is not waited for.
const MAX_SKIPPED_BYTES: usize = 1 << 30;

/// The puzzles of all the files, in order. A chunk is handed out before any further read, which
/// might block, so that whoever waits for an answer gets it.
pub fn chunks(paths: Vec<PathBuf>) -> impl Iterator<Item = Chunk> + Send {
    paths.into_iter().flat_map(Reader::new)
}

/// A progress bar for reading these files, unless somebody is typing.
pub fn progress(paths: &[PathBuf]) -> Progress {
    if paths.iter().any(|path| is_stdin(path)) && io::stdin().is_terminal() {
        return Progress::hidden();
    }
    let size = |path: &PathBuf| {
        let path = if is_stdin(path) { Path::new("/dev/stdin") } else { path };
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    };
    Progress::new(paths.iter().map(size).sum())
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The chunks of one file.
struct Reader {
    name: Arc<str>,
    /// Absent once the file is done with.
    file: Option<io::Result<Box<dyn Read + Send>>>,
    buffer: Vec<u8>,
    splitter: Splitter,
    cutter: Cutter,
    found_any: bool,
}

impl Reader {
    fn new(path: PathBuf) -> Self {
        Self {
            name: if is_stdin(&path) { "<stdin>".into() } else { path.to_string_lossy().into() },
            file: Some(open(&path)),
            buffer: vec![0; READ_BYTES],
            splitter: Splitter::default(),
            cutter: Cutter::default(),
            found_any: false,
        }
    }

    /// Reads until `chunk` has a puzzle, and says whether the file goes on.
    fn fill(&mut self, file: &mut dyn Read, chunk: &mut Chunk) -> io::Result<bool> {
        while chunk.is_empty() {
            let length = match file.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                length => length?,
            };
            chunk.input_bytes += length as u64;
            let mut refusal = None;
            let cut = |line: Line| {
                if line.number == 1 {
                    refusal = why_not_text(line.text);
                }
                if refusal.is_none() {
                    self.cutter.feed(line, chunk);
                }
            };
            match length {
                0 => self.splitter.finish(cut),
                _ => self.splitter.feed(&self.buffer[..length], cut),
            }
            if self.splitter.open_bytes() > MAX_SKIPPED_BYTES {
                refusal = Some("a line goes on for over a gigabyte; the rest is not read");
            }
            if let Some(cause) = refusal {
                return Err(io::Error::other(cause));
            }
            if length == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Iterator for Reader {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let mut chunk = Chunk::new(Arc::clone(&self.name));
        let rest = self
            .file
            .take()?
            .and_then(|mut file| Ok(self.fill(&mut file, &mut chunk)?.then_some(file)));
        match rest {
            Ok(Some(file)) => self.file = Some(Ok(file)),
            Ok(None) => self.cutter.finish(&mut chunk),
            Err(error) => {
                self.cutter.finish(&mut chunk);
                chunk.push_bad_file(error);
            }
        }
        if chunk.is_empty() && !self.found_any {
            chunk.push_bad_file("no puzzle found: the input is empty, or only comments");
        }
        self.found_any = true;
        Some(chunk)
    }
}

/// One message for a file that would otherwise get one for each line.
fn why_not_text(first_line: &[u8]) -> Option<&'static str> {
    if matches!(first_line, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        Some("the text is UTF-16; save it as UTF-8")
    } else if first_line.contains(&0) && str::from_utf8(first_line).is_err() {
        Some("not a text file")
    } else {
        None
    }
}
