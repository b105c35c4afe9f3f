//! Splits a stream into lines, in bounded memory.

use backtrail::sudoku::Reader;

/// Of a longer line only this much is kept, which is enough for it to be refused.
const MAX_KEPT_BYTES: usize = Reader::MAX_LINE_BYTES + 1;

/// Takes bytes as they arrive, and gives each line as soon as it ends in LF, CRLF or CR.
#[derive(Default)]
pub struct Splitter {
    /// The start of a line whose end has not arrived.
    open: Vec<u8>,
    open_bytes: usize,
    after_cr: bool,
}

impl Splitter {
    pub fn feed(&mut self, bytes: &[u8], mut each: impl FnMut(&[u8])) {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let text = &bytes[start..end];
            let completes_crlf = self.after_cr && text.is_empty() && bytes[end] == b'\n';
            if !completes_crlf {
                self.end_line(text, &mut each);
            }
            self.after_cr = bytes[end] == b'\r';
            start = end + 1;
        }
        if start < bytes.len() {
            self.after_cr = false;
            self.extend_open(&bytes[start..]);
        }
    }

    /// Gives the last line, if it has no line end.
    pub fn finish(&mut self, mut each: impl FnMut(&[u8])) {
        if self.open_bytes > 0 {
            self.end_line(&[], &mut each);
        }
    }

    /// How long the line is so far whose end has not arrived.
    pub fn open_bytes(&self) -> usize {
        self.open_bytes
    }

    fn extend_open(&mut self, bytes: &[u8]) {
        let room = MAX_KEPT_BYTES - self.open.len();
        self.open.extend_from_slice(&bytes[..bytes.len().min(room)]);
        self.open_bytes += bytes.len();
    }

    fn end_line(&mut self, tail: &[u8], each: &mut impl FnMut(&[u8])) {
        if self.open_bytes == 0 {
            return each(tail);
        }
        self.extend_open(tail);
        each(&self.open);
        self.open.clear();
        self.open_bytes = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive() {
        let bytes = b"a\r\nbc\n\nd\re\n\r\nf";
        for size in 1..=bytes.len() {
            let mut splitter = Splitter::default();
            let mut lines = Vec::new();
            let mut keep = |line: &[u8]| lines.push(line.escape_ascii().to_string());
            for piece in bytes.chunks(size) {
                splitter.feed(piece, &mut keep);
            }
            splitter.finish(&mut keep);
            assert_eq!(lines, ["a", "bc", "", "d", "e", "", "f"], "{size} at a time");
        }
    }
}
