//! Turns UTF-16 and Windows-1252 into UTF-8, and refuses what is not text.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Takes a file's bytes as they arrive.
#[derive(Default)]
pub struct Decoder {
    /// Its first byte, until a second has come.
    start: Vec<u8>,
    has_begun: bool,
    utf16: Option<encoding_rs::Decoder>,
}

impl Decoder {
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, &'static str> {
        let (is_end, mut bytes) = (bytes.is_empty(), Cow::from(bytes));
        if !self.has_begun {
            self.start.extend_from_slice(&bytes);
            if self.start.len() < 2 && !is_end {
                return Ok(Cow::default());
            }
            (self.has_begun, self.utf16) = (true, utf16_decoder(&self.start)?);
            bytes = std::mem::take(&mut self.start).into();
        }
        let Some(decoder) = &mut self.utf16 else { return Ok(bytes) };
        let mut text =
            String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        _ = decoder.decode_to_string(&bytes, &mut text, is_end);
        Ok(text.into_bytes().into())
    }
}

fn utf16_decoder(start: &[u8]) -> Result<Option<encoding_rs::Decoder>, &'static str> {
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err("the text is UTF-32; save it as UTF-8")
        }
        [0xff, 0xfe, ..] | [9..=126, 0] | [9..=126, 0, 9..=126, 0, ..] => {
            Ok(Some(UTF_16LE.new_decoder()))
        }
        [0xfe, 0xff, ..] | [0, 9..=126] | [0, 9..=126, 0, 9..=126, ..] => {
            Ok(Some(UTF_16BE.new_decoder()))
        }
        [b'P', b'K', 3, 4, ..] => Err("not a text file; if it is a spreadsheet, save it as CSV"),
        [b'%', b'P', b'D', b'F', ..] => Err("not a text file, but a PDF"),
        _ if start.starts_with(&[0]) || 32 * controls > start.len().max(32) => {
            Err("not a text file")
        }
        _ => Ok(None),
    }
}

/// A line as UTF-8 if it is that, or else as Windows-1252.
#[inline]
pub fn text(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from)
}
