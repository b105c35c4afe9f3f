//! Reads one source as a stream of chunks, in bounded memory.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, iter};

use encoding_rs::{Decoder, UTF_8};

use super::{Chunk, Reads, Source};

/// After this much of a line, its end is not waited for.
const MAX_LINE_BYTES: usize = 64 << 20;
/// Input that stops for this long is waiting for an answer. A paste or a running program is quicker.
const LULL: Duration = Duration::from_millis(30);

struct Stream<R> {
    bytes: Receiver<io::Result<Vec<u8>>>,
    lull: Duration,
    decoder: Decoder,
    /// What has been decoded of a line whose end has not arrived.
    text: String,
    is_after_cr: bool,
    reader: R,
}

/// A chunk is handed out before any further read, so that whoever waits for an answer gets it.
pub fn chunks<R: Reads>(reader: R, source: Source) -> impl Iterator<Item = Chunk<R>> {
    let (file, lull) = (Arc::from(source.name()), source.size().map_or(LULL, |_| Duration::MAX));
    let (bytes, decoder, text) = (source.open(), UTF_8.new_decoder(), String::new());
    let mut stream = Stream { bytes, lull, decoder, text, is_after_cr: false, reader };
    let (mut goes_on, mut is_first) = (true, true);
    iter::from_fn(move || {
        let file = goes_on.then(|| Arc::clone(&file))?;
        let mut chunk = Chunk { file, puzzles: Vec::new(), trouble: None, input_bytes: 0 };
        while goes_on && chunk.puzzles.is_empty() {
            let read = stream.read(&mut chunk, is_first);
            goes_on = read.map_err(|error| chunk.trouble = Some(error.to_string())) == Ok(true);
        }
        if !goes_on {
            stream.reader.finish();
            chunk.puzzles.extend(iter::from_fn(|| stream.reader.pop()));
        }
        if std::mem::take(&mut is_first) && chunk.puzzles.is_empty() {
            chunk.trouble.get_or_insert("no puzzle found: it is empty, or only comments".into());
        }
        Some(chunk)
    })
}

impl<R: Reads> Stream<R> {
    /// Reads some more into `chunk`, and says whether the source goes on.
    fn read(&mut self, chunk: &mut Chunk<R>, is_first: bool) -> io::Result<bool> {
        let received = self.bytes.recv_timeout(self.lull);
        if let Err(RecvTimeoutError::Timeout) = received {
            self.reader.pause();
            if let Some(first) = self.reader.pop() {
                chunk.puzzles.extend(iter::successors(Some(first), |_| self.reader.pop()));
                return Ok(true);
            }
        }
        let bytes = received.or_else(|_| self.bytes.recv()).unwrap_or(Ok(Vec::new()))?;
        let (old, mut start) = (self.text.len(), 0);
        self.text.reserve(3 * bytes.len() + 16);
        _ = self.decoder.decode_to_string(&bytes, &mut self.text, bytes.is_empty());
        if is_first && self.text[old..].chars().take(16).any(|next| next < '\u{7}') {
            return Err(io::Error::other("not a text file; save it as CSV or text, in UTF-8"));
        } else if self.text.len() > MAX_LINE_BYTES {
            return Err(io::Error::other("a line goes on for over 64 MiB; the rest is not read"));
        }
        self.text.extend((bytes.is_empty() && !self.text.is_empty()).then_some('\n'));
        chunk.input_bytes += bytes.len() as u64;
        chunk.puzzles.reserve(bytes.len() / 81);
        for end in memchr::memchr2_iter(b'\n', b'\r', &self.text.as_bytes()[old..]) {
            let (end, is_cr) = (old + end, self.text.as_bytes()[old + end] == b'\r');
            if is_cr || !self.is_after_cr || start < end {
                self.reader.push_line(&self.text[start..end]);
            }
            while let Some(puzzle) = self.reader.pop() {
                chunk.puzzles.push(puzzle);
            }
            (start, self.is_after_cr) = (end + 1, is_cr);
        }
        self.text.drain(..start);
        Ok(!bytes.is_empty())
    }
}
