//! Turns UTF-16 and the old Western code pages into UTF-8, and refuses what is not text.

use std::borrow::Cow;

/// Takes a file's bytes as they arrive.
#[derive(Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    /// The start of a character whose end has not arrived.
    open: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl Decoder {
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, &'static str> {
        if let Some(Encoding::Bytes) = self.encoding {
            return Ok(bytes.into());
        }
        let is_end = bytes.is_empty();
        let mut bytes = [&std::mem::take(&mut self.open), bytes].concat();
        if self.encoding.is_none() {
            if bytes.len() < 2 && !is_end {
                self.open = bytes;
                return Ok(Cow::default());
            }
            self.encoding = Some(recognise(&bytes)?);
        }
        let Some(Encoding::Utf16(unit)) = self.encoding else { return Ok(bytes.into()) };
        self.open = bytes.split_off(bytes.len() & !1);
        // No puzzle needs a pair of surrogates, so one that two reads divide may be lost.
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        let text: String =
            char::decode_utf16(units).map(|next| next.unwrap_or('\u{fffd}')).collect();
        Ok(text.into_bytes().into())
    }
}

fn recognise(start: &[u8]) -> Result<Encoding, &'static str> {
    let is_ascii = |unit: fn([u8; 2]) -> u16| {
        start.len() >= 2
            && start.chunks_exact(2).take(8).all(|pair| matches!(unit([pair[0], pair[1]]), 9..=126))
    };
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err("the text is UTF-32; save it as UTF-8")
        }
        [0xff, 0xfe, ..] => Ok(Encoding::Utf16(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => Ok(Encoding::Utf16(u16::from_be_bytes)),
        [b'P', b'K', 3, 4, ..] => Err("not a text file; if it is a spreadsheet, save it as CSV"),
        [b'%', b'P', b'D', b'F', ..] => Err("not a text file, but a PDF"),
        _ if is_ascii(u16::from_le_bytes) => Ok(Encoding::Utf16(u16::from_le_bytes)),
        _ if is_ascii(u16::from_be_bytes) => Ok(Encoding::Utf16(u16::from_be_bytes)),
        _ if first_line.starts_with(&[0])
            || 32 * start.iter().filter(is_control).count() > start.len().max(32) =>
        {
            Err("not a text file")
        }
        _ => Ok(Encoding::Bytes),
    }
}

/// A line as UTF-8 if it is that, or else as Windows-1252, of which only the dashes and dots matter.
#[inline]
pub fn text(line: &[u8]) -> Cow<'_, str> {
    let character = |&byte: &u8| match byte {
        0x85 => '…',
        0x95 => '•',
        0x96 | 0x97 => '–',
        _ => char::from(byte),
    };
    str::from_utf8(line).map_or_else(|_| line.iter().map(character).collect(), Cow::from)
}
