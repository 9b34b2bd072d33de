//! Splits a script into words and numbers. It borrows from the text and allocates nothing.

use crate::text;

/// Any whole number with this many digits fits in an `i64`.
const MOST_SAFE_DIGITS: usize = 18;
/// What follows `1.` where Microsoft's old C library printed a NaN or an infinity.
const PRINTED_NAN_ENDINGS: [&str; 6] = ["#IND", "#INF", "#QNAN", "#SNAN", "#QO", "#IO"];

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
enum ByteClass {
    Letter,
    Blank,
    /// A line break or `#`, which ends a word and the line's commands.
    Stop,
    /// Part of a character that must be decoded to tell whether it is blank.
    NonAscii,
}

const BYTE_CLASSES: [ByteClass; 256] = {
    let mut classes = [ByteClass::NonAscii; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        classes[byte as usize] = match byte {
            b'\n' | b'\r' | b'#' => ByteClass::Stop,
            _ if text::is_blank(byte as char) => ByteClass::Blank,
            _ => ByteClass::Letter,
        };
        byte += 1;
    }
    classes
};

/// A position in a script, always at the start of a token. Copy it to look ahead.
///
/// Each step has a fast path for plain ASCII with single spaces, and a slow one that is kept out of line. The slow
/// ones work on a copy, so that a lexer in a local variable can stay in registers.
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
    pub fn text(&self) -> &'a str {
        self.text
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
        let is_crlf = self.text.as_bytes().get(end..end + 2) == Some(b"\r\n");
        let next = if is_crlf { end + 2 } else { end + 1 };
        self.move_to(next.min(self.text.len()));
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
                let start = self.at;
                let end = self.word_end(start);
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
        if value.is_finite() && self.take_word(length) {
            Some(value)
        } else {
            None
        }
    }

    /// Takes the next word if it is a whole number, which may be written `3.0`. Huge ones saturate.
    #[inline(always)]
    pub fn whole_number(&mut self) -> Option<i64> {
        let mut value = 0i64;
        let mut length = 0;
        for digit in self.rest().iter().take_while(|byte| byte.is_ascii_digit()) {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            length += 1;
        }
        if (1..=MOST_SAFE_DIGITS).contains(&length) && self.take_word(length) {
            return Some(value);
        }
        let (value, end) = self.whole_number_in_any_form()?;
        self.at = end;
        Some(value)
    }

    /// The number, and where the next token starts.
    #[cold]
    fn whole_number_in_any_form(mut self) -> Option<(i64, usize)> {
        let (value, length) = fast_float2::parse_partial::<f64, _>(self.rest()).ok()?;
        let is_whole = value.fract() == 0.0 && (value as f32).is_finite();
        if is_whole && self.take_word(length) {
            Some((value as i64, self.at))
        } else {
            None
        }
    }

    /// Takes the next word if it is like `-1.#IND`, which is how old exporters print a NaN.
    pub fn printed_nan(&mut self) -> Option<&'a str> {
        let start = self.at;
        let hash = self.word_end(start);
        if !self.is_inside_printed_nan(hash) {
            return None;
        }
        let end = self.word_end(hash + 1);
        self.move_to(end);
        Some(&self.text[start..end])
    }

    /// Whether the `#` of such a word is at `at`, where it would otherwise start a comment.
    fn is_inside_printed_nan(&self, at: usize) -> bool {
        let (before, after) = self.text.as_bytes().split_at(at);
        let has_ending = |ending: &str| {
            let start = after.get(..ending.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(ending.as_bytes()))
        };
        after.starts_with(b"#")
            && before.ends_with(b"1.")
            && PRINTED_NAN_ENDINGS.into_iter().any(has_ending)
    }

    /// Where the word that goes on at `at` ends.
    #[inline(always)]
    pub fn word_end(&self, mut at: usize) -> usize {
        while let Some(width) = self.letter_width(at) {
            at += width;
            // These are the printable ASCII characters after `#`, which are all letters.
            let rest = self.text.as_bytes()[at..].iter();
            at += rest.take_while(|byte| matches!(byte, b'$'..=b'~')).count();
        }
        at
    }

    /// A quote that is never closed runs to the end of its line.
    fn quoted(&mut self, after_quote: &[u8]) -> Token<'a> {
        let start = self.at + 1;
        let length = memchr::memchr3(b'"', b'\n', b'\r', after_quote).unwrap_or(after_quote.len());
        let end = start + length;
        let is_closed = after_quote.get(length) == Some(&b'"');
        self.move_to(if is_closed { end + 1 } else { end });
        Token::Quoted(&self.text[start..end])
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
            // Nearly every word is followed by one space and a sign, digit or letter, or by a line break.
            Some([b' ', b'-'..=b'z', ..]) => self.at = end + 1,
            Some([b'\n' | b'\r', ..]) => self.at = end,
            _ => match self.token_after_word(end) {
                Some(next) => self.at = next,
                None => return false,
            },
        }
        true
    }

    /// Where the next token starts, if a word ends at `end`.
    #[inline(never)]
    fn token_after_word(mut self, mut end: usize) -> Option<usize> {
        match self.text.as_bytes().get(end) {
            Some(b',') => end += 1,
            Some(b'#') if self.is_inside_printed_nan(end) => return None,
            _ => {}
        }
        if self.letter_width(end).is_some() {
            return None;
        }
        self.move_to(end);
        Some(self.at)
    }

    /// The length in bytes of the character at `at`, if it belongs to a word.
    #[inline(always)]
    fn letter_width(&self, at: usize) -> Option<usize> {
        let byte = *self.text.as_bytes().get(at)?;
        match BYTE_CLASSES[usize::from(byte)] {
            ByteClass::Letter => Some(1),
            ByteClass::Blank | ByteClass::Stop => None,
            ByteClass::NonAscii => match self.char_at(at) {
                Some(character) if !text::is_blank(character) => Some(character.len_utf8()),
                _ => None,
            },
        }
    }

    #[cold]
    fn char_at(self, at: usize) -> Option<char> {
        self.text.get(at..)?.chars().next()
    }

    /// Goes to the first token at or after `at`.
    #[inline(always)]
    fn move_to(&mut self, mut at: usize) {
        let bytes = self.text.as_bytes();
        while matches!(bytes.get(at), Some(b' ' | b'\t')) {
            at += 1;
        }
        self.at = at;
        if !matches!(bytes.get(at), Some(b'-'..=b'z' | b'\n' | b'\r')) {
            self.at = self.after_rare_blanks();
        }
    }

    /// A comma that stands alone counts as blank.
    #[inline(never)]
    fn after_rare_blanks(mut self) -> usize {
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            self.at += match BYTE_CLASSES[usize::from(byte)] {
                ByteClass::Blank => 1,
                ByteClass::Letter if byte == b',' && self.letter_width(self.at + 1).is_none() => 1,
                ByteClass::Letter | ByteClass::Stop => break,
                ByteClass::NonAscii => match self.char_at(self.at) {
                    Some(character) if text::is_blank(character) => character.len_utf8(),
                    _ => break,
                },
            };
        }
        self.at
    }
}
