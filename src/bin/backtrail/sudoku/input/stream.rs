//! Reads one source as a stream of chunks.

use std::io;
use std::sync::Arc;

use backtrail::sudoku::Reader;

use super::Chunk;
use super::encoding::{self, Decoder};
use super::lines::Splitter;
use super::source::{Bytes, Source};

/// A line that is too long is skipped. After this much of it, its end is not waited for.
const MAX_SKIPPED_BYTES: usize = 64 << 20;

pub struct Stream {
    name: Arc<str>,
    /// Absent once the source is done with.
    bytes: Option<io::Result<Bytes>>,
    decoder: Decoder,
    splitter: Splitter,
    reader: Reader,
    has_found_any: bool,
}

impl Stream {
    pub fn new(source: Source, reader: Reader) -> Self {
        Self {
            name: source.name().into(),
            bytes: Some(source.open()),
            decoder: Decoder::default(),
            splitter: Splitter::default(),
            reader,
            has_found_any: false,
        }
    }

    /// Reads until `chunk` has a puzzle, and says whether the source goes on.
    fn fill(&mut self, source: &mut Bytes, chunk: &mut Chunk) -> io::Result<bool> {
        let Self { decoder, splitter, reader, .. } = self;
        let mut has_paused = false;
        while chunk.puzzles.is_empty() {
            let Some(bytes) = source.next(!has_paused && reader.is_holding()) else {
                has_paused = true;
                reader.pause();
                chunk.puzzles.extend(std::iter::from_fn(|| reader.pop()));
                continue;
            };
            has_paused = false;
            let bytes = bytes?;
            chunk.input_bytes += bytes.len() as u64;
            chunk.puzzles.reserve(bytes.len() / 81);
            let mut push = |line: &[u8]| {
                reader.push_line(&encoding::text(line));
                while let Some(puzzle) = reader.pop() {
                    chunk.puzzles.push(puzzle);
                }
            };
            splitter.feed(&decoder.decode(&bytes).map_err(io::Error::other)?, &mut push);
            if bytes.is_empty() {
                splitter.finish(push);
                return Ok(false);
            } else if splitter.open_bytes() > MAX_SKIPPED_BYTES {
                return Err(io::Error::other(
                    "a line goes on for over 64 MiB; the rest is not read",
                ));
            }
        }
        Ok(true)
    }
}

impl Iterator for Stream {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let file = Arc::clone(&self.name);
        let mut chunk = Chunk { file, puzzles: Vec::new(), trouble: None, input_bytes: 0 };
        let source = self.bytes.take()?;
        match source
            .and_then(|mut source| Ok(self.fill(&mut source, &mut chunk)?.then_some(source)))
        {
            Ok(Some(source)) => self.bytes = Some(Ok(source)),
            end => {
                self.reader.finish();
                chunk.puzzles.extend(std::iter::from_fn(|| self.reader.pop()));
                chunk.trouble = end.err().map(|error| error.to_string());
            }
        }
        if chunk.puzzles.is_empty() && !self.has_found_any {
            chunk
                .trouble
                .get_or_insert("no puzzle found: the input is empty, or only comments".into());
        }
        self.has_found_any = true;
        Some(chunk)
    }
}
