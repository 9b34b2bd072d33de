//! Splits a script into words and numbers. It borrows from the text and allocates nothing.

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Without a closing comma.
    Word(&'a str),
    /// A name in double quotes, without them. It is never a command or a keyword.
    Quoted(&'a str),
    /// `#!`, behind which Active Worlds hides its extensions.
    Marker,
    /// A line break, a comment or the end of the text. The lexer stays before it.
    LineEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter,
    Blank,
    /// Ends a word and the line's commands: a line break or `#`.
    Stop,
    /// Part of a character that must be decoded to tell whether it is blank.
    Wide,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Wide; 256];
    let mut byte = 0u8;
    while byte < 0x80 {
        classes[byte as usize] = match byte {
            b'\n' | b'\r' | b'#' => Class::Stop,
            _ if text::is_blank(byte as char) => Class::Blank,
            _ => Class::Letter,
        };
        byte += 1;
    }
    classes
};

/// A position in a script, always at the start of a token. Copy it to look ahead.
#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer = Lexer { text, at: 0 };
        lexer.move_to(0);
        lexer
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.at
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.at >= self.text.len()
    }

    /// Whether a line break comes next, as it does after nearly every command.
    #[inline]
    pub fn at_line_break(&self) -> bool {
        matches!(self.rest(), [b'\n' | b'\r', ..])
    }

    /// Goes to the first token of the next line.
    #[inline(always)]
    pub fn next_line(&mut self) {
        let end = if self.at_line_break() {
            self.at
        } else {
            text::line_end(self.text, self.at)
        };
        let pair = self.text.as_bytes().get(end..end + 2) == Some(b"\r\n");
        self.move_to((end + 1 + usize::from(pair)).min(self.text.len()));
    }

    #[inline(always)]
    pub fn token(&mut self) -> Token<'a> {
        match self.rest() {
            [b'#', b'!', ..] => {
                self.move_to(self.at + 2);
                Token::Marker
            }
            [] | [b'\n' | b'\r' | b'#', ..] => Token::LineEnd,
            [b'"', rest @ ..] => self.quoted(rest),
            _ => {
                let (start, end) = (self.at, self.word_end(self.at));
                self.move_to(end);
                let word = &self.text[start..end];
                Token::Word(word.strip_suffix(',').unwrap_or(word))
            }
        }
    }

    /// Takes the next word if it is a finite number.
    #[inline(always)]
    pub fn number(&mut self) -> Option<f32> {
        let (value, length) = fast_float2::parse_partial::<f32, _>(self.rest()).ok()?;
        (value.is_finite() && self.take_word(length)).then_some(value)
    }

    /// Takes the next word if it is a whole number, which may be written `3.0`. Huge ones saturate.
    #[inline(always)]
    pub fn whole(&mut self) -> Option<i64> {
        let (mut value, mut length) = (0, 0);
        for digit in self.rest().iter().take_while(|byte| byte.is_ascii_digit()) {
            (value, length) = (
                i64::wrapping_mul(value, 10).wrapping_add(i64::from(digit - b'0')),
                length + 1,
            );
        }
        if (1..=18).contains(&length) && self.take_word(length) {
            return Some(value);
        }
        self.whole_with_point()
    }

    #[cold]
    fn whole_with_point(&mut self) -> Option<i64> {
        let (value, length) = fast_float2::parse_partial::<f64, _>(self.rest()).ok()?;
        (value.fract() == 0.0 && (value as f32).is_finite() && self.take_word(length))
            .then_some(value as i64)
    }

    /// Whether the number just taken goes on like `1.#IND`, `1.#INF` or `1.#QNAN`.
    #[inline(always)]
    pub fn at_printed_nan(&self) -> bool {
        matches!(self.rest(), [b'#', rest @ ..] if self.is_nan_ending(rest))
    }

    #[cold]
    fn is_nan_ending(&self, rest: &[u8]) -> bool {
        let starts = |name: &&[u8]| {
            rest.get(..name.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        self.text[..self.at].ends_with("1.")
            && [&b"IND"[..], b"INF", b"QNAN", b"SNAN", b"QO", b"IO"]
                .iter()
                .any(starts)
    }

    /// Moves past the rest of such a word, and tells where it ended.
    pub fn skip_printed_nan(&mut self) -> usize {
        let end = self.word_end(self.at + 1);
        self.move_to(end);
        end
    }

    #[inline(always)]
    fn word_end(&self, mut at: usize) -> usize {
        while let Some(width) = self.letter_at(at) {
            at += width;
            at += self.text.as_bytes()[at..]
                .iter()
                .take_while(|byte| matches!(byte, b'$'..=b'~'))
                .count();
        }
        at
    }

    fn quoted(&mut self, rest: &[u8]) -> Token<'a> {
        let start = self.at + 1;
        let length = memchr::memchr3(b'"', b'\n', b'\r', rest).unwrap_or(rest.len());
        self.move_to(start + length + usize::from(rest.get(length) == Some(&b'"')));
        Token::Quoted(&self.text[start..start + length])
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Moves past `length` bytes if a word ends there.
    #[inline(always)]
    fn take_word(&mut self, length: usize) -> bool {
        let end = self.at + length;
        match self.text.as_bytes().get(end..) {
            // Nearly every word ends in one of these two ways.
            Some([b' ', b'-'..=b'z', ..]) => self.at = end + 1,
            Some([b'\n' | b'\r', ..]) => self.at = end,
            _ => return self.take_word_to(end),
        }
        true
    }

    #[inline(never)]
    fn take_word_to(&mut self, end: usize) -> bool {
        let end = end + usize::from(self.text.as_bytes().get(end) == Some(&b','));
        let ends = self.letter_at(end).is_none();
        if ends {
            self.move_to(end);
        }
        ends
    }

    /// The width of the character at `at`, if it belongs to a word.
    #[inline(always)]
    fn letter_at(&self, at: usize) -> Option<usize> {
        match CLASSES[usize::from(*self.text.as_bytes().get(at)?)] {
            Class::Letter => Some(1),
            Class::Blank | Class::Stop => None,
            Class::Wide => self
                .wide_at(at)
                .filter(|&wide| !text::is_blank(wide))
                .map(char::len_utf8),
        }
    }

    #[cold]
    fn wide_at(&self, at: usize) -> Option<char> {
        self.text.get(at..)?.chars().next()
    }

    /// Goes to the first token at or after `at`. A comma that stands alone counts as blank.
    #[inline(always)]
    fn move_to(&mut self, mut at: usize) {
        let bytes = self.text.as_bytes();
        while matches!(bytes.get(at), Some(b' ' | b'\t')) {
            at += 1;
        }
        self.at = at;
        if !matches!(bytes.get(at), Some(b'-'..=b'z' | b'\n' | b'\r')) {
            self.move_past_rare_blanks(at);
        }
    }

    #[inline(never)]
    fn move_past_rare_blanks(&mut self, mut at: usize) {
        while let Some(&byte) = self.text.as_bytes().get(at) {
            at += match CLASSES[usize::from(byte)] {
                Class::Blank => 1,
                Class::Letter if byte == b',' && self.letter_at(at + 1).is_none() => 1,
                Class::Letter | Class::Stop => break,
                Class::Wide => match self.wide_at(at) {
                    Some(wide) if text::is_blank(wide) => wide.len_utf8(),
                    _ => break,
                },
            };
        }
        self.at = at;
    }
}
