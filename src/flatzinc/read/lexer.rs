//! Cuts a text into tokens.

use std::fmt;

use crate::flatzinc::error::{Checked, fault};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Int(i64),
    Float(f64),
    /// What stands between the quotes.
    Text(&'a str),
    Mark(u8),
    /// `..`
    Through,
    /// `::`
    Annotated,
    End,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// The token that is next to be taken, where it begins, and where it ends.
    pub token: Token<'a>,
    pub offset: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Checked<Self> {
        let mut lexer = Self { text, token: Token::End, offset: 0, end: 0 };
        lexer.take()?;
        Ok(lexer)
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// Where the bytes from `start` on end that `belongs` accepts.
    #[inline]
    fn run(&self, start: usize, belongs: impl Fn(u8) -> bool) -> usize {
        start + self.text.as_bytes()[start..].iter().take_while(|&&byte| belongs(byte)).count()
    }

    pub fn take(&mut self) -> Checked<Token<'a>> {
        let mut start = self.run(self.end, |byte| byte.is_ascii_whitespace());
        while self.byte(start) == b'%' {
            start = self.run(start, |byte| byte != b'\n' && byte != b'\r');
            start = self.run(start, |byte| byte.is_ascii_whitespace());
        }
        let (next, end) = match (self.byte(start), self.byte(start + 1)) {
            (b'-', b'i') if self.text[start..].starts_with("-infinity") => {
                (Token::Int(-i64::MAX), start + 9)
            }
            (b'A'..=b'Z' | b'a'..=b'z' | b'_', _) => {
                let end = self.run(start, |byte| IS_IN_A_NAME[usize::from(byte)]);
                match &self.text[start..end] {
                    "infinity" => (Token::Int(i64::MAX), end),
                    name => (Token::Name(name), end),
                }
            }
            (b'0'..=b'9', _) | (b'-' | b'+', b'0'..=b'9') => self.number(start)?,
            (b':', b':') => (Token::Annotated, start + 2),
            (b'.', b'.') => (Token::Through, start + 2),
            (mark @ (b',' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b':' | b';' | b'='), _) => {
                (Token::Mark(mark), start + 1)
            }
            (b'"', _) => self.string(start)?,
            _ => match self.text[start..].chars().next() {
                Some(other) => {
                    return fault(start, format!("{other:?} has no meaning in FlatZinc"));
                }
                None => (Token::End, start),
            },
        };
        (self.offset, self.end) = (start, end);
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn number(&self, start: usize) -> Checked<(Token<'a>, usize)> {
        let unsigned = start + usize::from(!self.byte(start).is_ascii_digit());
        let (radix, first) = match (self.byte(unsigned), self.byte(unsigned + 1)) {
            (b'0', b'x' | b'X') => (16, unsigned + 2),
            (b'0', b'o') => (8, unsigned + 2),
            _ => (10, unsigned),
        };
        let end = self.run(first, |byte| char::from(byte).is_digit(radix));
        if let (b'.', b'0'..=b'9') | (b'e' | b'E', b'0'..=b'9' | b'+' | b'-') =
            (self.byte(end), self.byte(end + 1))
        {
            let mantissa =
                self.run(end + usize::from(self.byte(end) == b'.'), |b| b.is_ascii_digit());
            let has_exponent = matches!(self.byte(mantissa), b'e' | b'E');
            let exponent = (mantissa + 2 * usize::from(has_exponent)).min(self.text.len());
            let end = self.run(exponent, |byte| byte.is_ascii_digit());
            if let Some(Ok(value)) = self.text.get(start..end).map(str::parse) {
                return Ok((Token::Float(value), end));
            }
        }
        if first == end
            || self.byte(end) == b'.' && self.byte(end + 1) != b'.'
            || IS_IN_A_NAME[usize::from(self.byte(end))]
        {
            return fault(start, "this is not a number");
        }
        let Ok(size) = i64::from_str_radix(&self.text[first..end], radix) else {
            return fault(start, "this number does not fit in 64 bits");
        };
        Ok((Token::Int(if self.byte(start) == b'-' { -size } else { size }), end))
    }

    fn string(&self, start: usize) -> Checked<(Token<'a>, usize)> {
        let mut end = start + 1;
        loop {
            end = self.run(end, |byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match self.byte(end) {
                b'"' => return Ok((Token::Text(&self.text[start + 1..end]), end + 1)),
                b'\\' if end + 2 <= self.text.len() => end += 2,
                _ => return fault(start, "this string does not end on its line"),
            }
        }
    }

    /// Takes the next token if it is `token`.
    #[inline]
    pub fn accept(&mut self, token: Token<'_>) -> Checked<bool> {
        let is_next = self.token == token;
        if is_next {
            self.take()?;
        }
        Ok(is_next)
    }

    #[inline]
    pub fn expect(&mut self, token: Token<'_>) -> Checked<()> {
        if self.accept(token)? { Ok(()) } else { self.unexpected(token) }
    }

    pub fn name(&mut self) -> Checked<&'a str> {
        let Token::Name(name) = self.token else { return self.unexpected("a name") };
        self.take().map(|_| name)
    }

    pub fn int(&mut self) -> Checked<i64> {
        let Token::Int(value) = self.token else { return self.unexpected("an integer") };
        self.take().map(|_| value)
    }

    #[cold]
    pub fn unexpected<T>(&self, wanted: impl fmt::Display) -> Checked<T> {
        fault(self.offset, format!("expected {wanted}, but found {}", self.token))
    }
}

const IS_IN_A_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Name(name) => write!(f, "`{name:.60}`"),
            Self::Int(value) => write!(f, "`{value}`"),
            Self::Float(_) => f.write_str("a float"),
            Self::Text(_) => f.write_str("a string"),
            Self::Mark(mark) => write!(f, "`{}`", char::from(mark)),
            Self::Through => f.write_str("`..`"),
            Self::Annotated => f.write_str("`::`"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}
