//! Damages a text. Most changes keep to its tokens and lines, so that they get past the lexer.

use std::ops::Range;

use fastrand::Rng;

/// The edges of the integer types and of our limits.
const NUMBERS: &str = "0 1 2 3 9 10 49 50 64 65 255 256 16384 65536 1000000 2147483648 4294967295 4294967296 \
    1000000000000 1152921504606846976 2305843009213693952 4611686018427387904 9223372036854775807 \
    9223372036854775808 18446744073709551615 99999999999999999999999 1e308 0.5";

const ODDITIES: &str = "\0\t\r\n \"'\\%#,;:.-=&/<>[]{}()é·│５\u{a0}\u{202e}\u{feff}😀";

pub fn mutant(corpus: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let mut text = rng.choice(corpus).unwrap().clone();
    for _ in 0..rng.choice([1, 1, 1, 2, 2, 4]).unwrap() {
        let (place, new) = edit(&text, rng.choice(corpus).unwrap(), rng);
        text.splice(place, new);
    }
    text
}

/// A part of `text`, and what takes its place. That may come from the `other` text.
fn edit(text: &[u8], other: &[u8], rng: &mut Rng) -> (Range<usize>, Vec<u8>) {
    let is_digit = |byte: u8| byte.is_ascii_digit();
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let is_in_line = |byte: u8| byte != b'\n';
    let start = rng.usize(..=text.len());
    let span = start..text.len().min(start + rng.usize(1..8));
    match rng.u8(..16) {
        0..4 => {
            let number = rng.choice(NUMBERS.split(' ').collect::<Vec<_>>()).unwrap();
            let sign = if rng.u8(..4) == 0 { "-" } else { "" };
            (run(text, is_digit, rng), format!("{sign}{number}").into())
        }
        4..6 => (run(text, is_digit, rng), vec![rng.u8(b'0'..=b'9')]),
        6..8 => (run(text, is_in_word, rng), text[run(text, is_in_word, rng)].into()),
        8 => (run(text, is_in_word, rng), other[run(other, is_in_word, rng)].into()),
        9 => (run(text, is_in_line, rng), Vec::new()),
        10 => {
            let (source, at) =
                (rng.choice([text, other]).unwrap(), run(text, is_in_line, rng).start);
            (at..at, [&source[run(source, is_in_line, rng)], b"\n"].concat())
        }
        11 => (if rng.u8(..4) == 0 { start..text.len() } else { span }, Vec::new()),
        12 => (span.clone(), text[span].repeat(rng.choice([2, 3, 70, 3000]).unwrap())),
        13 => (run(text, |byte| !b"[]{}".contains(&byte), rng), Vec::new()),
        14 => {
            let oddity = rng.choice(ODDITIES.chars().collect::<Vec<_>>()).unwrap();
            (start..start, oddity.to_string().into())
        }
        _ => (start..text.len().min(start + 1), vec![rng.u8(..)]),
    }
}

/// A longest run of bytes that `belong`, at random. It is empty only if there is none.
fn run(text: &[u8], belong: impl Fn(u8) -> bool, rng: &mut Rng) -> Range<usize> {
    let from = rng.usize(..=text.len());
    let Some(inside) = (from..text.len()).chain(0..from).find(|&at| belong(text[at])) else {
        return 0..0;
    };
    let start = text[..inside].iter().rposition(|&byte| !belong(byte)).map_or(0, |at| at + 1);
    start..inside + text[inside..].iter().take_while(|&&byte| belong(byte)).count()
}
