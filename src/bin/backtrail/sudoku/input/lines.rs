//! Splits a stream into lines, in bounded memory.

/// The longest line that is kept.
pub const MAX_LINE_BYTES: usize = 64 << 10;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line without its end, which is LF, CRLF or CR.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    pub text: &'a [u8],
    /// Whether `text` is only the start of a line that is longer than [`MAX_LINE_BYTES`].
    pub is_cut: bool,
}

/// Takes bytes as they arrive, and gives each line as soon as it ends.
#[derive(Default)]
pub struct Splitter {
    lines: u64,
    /// The start of a line whose end has not arrived.
    open: Vec<u8>,
    open_bytes: usize,
    after_cr: bool,
}

impl Splitter {
    pub fn feed(&mut self, bytes: &[u8], mut each: impl FnMut(Line)) {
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
    pub fn finish(&mut self, mut each: impl FnMut(Line)) {
        if self.open_bytes > 0 {
            self.end_line(&[], &mut each);
        }
    }

    /// How long the line is so far whose end has not arrived.
    pub fn open_bytes(&self) -> usize {
        self.open_bytes
    }

    fn extend_open(&mut self, bytes: &[u8]) {
        let room = MAX_LINE_BYTES - self.open.len();
        self.open.extend_from_slice(&bytes[..bytes.len().min(room)]);
        self.open_bytes += bytes.len();
    }

    fn end_line(&mut self, tail: &[u8], each: &mut impl FnMut(Line)) {
        let is_cut = self.open_bytes + tail.len() > MAX_LINE_BYTES;
        let text = if self.open_bytes > 0 || is_cut {
            self.extend_open(tail);
            &self.open
        } else {
            tail
        };
        // On any line, since files get concatenated.
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        self.lines += 1;
        each(Line { number: self.lines, text, is_cut });
        self.open.clear();
        self.open_bytes = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive() {
        let bytes = "\u{feff}a\r\nbc\n\nd\re\n\r\n\u{feff}f".as_bytes();
        for size in 1..=bytes.len() {
            let mut splitter = Splitter::default();
            let mut lines = Vec::new();
            let mut keep =
                |line: Line| lines.push(format!("{}{}", line.number, line.text.escape_ascii()));
            for piece in bytes.chunks(size) {
                splitter.feed(piece, &mut keep);
            }
            splitter.finish(&mut keep);
            assert_eq!(lines, ["1a", "2bc", "3", "4d", "5e", "6", "7f"], "{size} at a time");
        }
    }
}
