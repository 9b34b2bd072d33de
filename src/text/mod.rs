//! What every reader and every message needs from text. This file has blanks, lines and numbers.

mod display;
mod encoding;
mod names;
mod spelling;
mod splice;

pub use display::{
    Quoted, counted, first_few, grouped, listed, printable, printable_char, rounded,
};
pub use encoding::{Encoding, decode};
pub use names::{fold_name, is_one_slip, is_undecodable, nearest};
pub use spelling::SpellingIndex;
pub use splice::{Replacement, replace_in_text};

use std::ops::Range;

/// Whether a character separates words.
///
/// NUL and Ctrl-Z do, since old editors pad and end files with them. So does a byte-order mark, since joined files
/// have one in the middle.
pub const fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\0' | '\u{1a}' | '\u{feff}')
}

/// Text without the blanks at its ends. Plain spaces are taken off without decoding any character.
#[inline]
pub fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] | [] => text,
        _ => text.trim_matches(is_blank),
    }
}

/// The offset at which the line that holds `from` ends, before its line break.
pub fn line_end(text: &str, from: usize) -> usize {
    let rest = text.as_bytes().get(from..).unwrap_or_default();
    memchr::memchr2(b'\n', b'\r', rest).map_or(text.len(), |length| from + length)
}

/// The trimmed lines that hold anything, each a slice of `text`.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    let mut start = 0;
    let lines = breaks.chain([text.len()]).map(move |end| {
        let line = &text[start..end];
        start = end + 1;
        trim(line)
    });
    lines.filter(|line| !line.is_empty())
}

/// The start of `text`, up to `count` characters.
pub fn first_chars(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    match text.char_indices().nth(count) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize)
}

/// The bytes of `text` that `part`, a slice of it, takes up.
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = offset_in(text, part);
    start..start + part.len()
}

/// Reads a whole word as a finite number.
pub fn number(word: &str) -> Option<f32> {
    let value: f32 = fast_float2::parse(word).ok()?;
    value.is_finite().then_some(value)
}
