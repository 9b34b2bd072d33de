//! The part of a line that is shown beside a problem.

use super::{Sources, Span};
use crate::{limits, text};
use std::ops::Range;

/// How much of an excerpt may lie before its span.
const CHARS_BEFORE_SPAN: usize = limits::EXCERPT_CHARS * 3 / 4;

/// The printable part of a line around a span.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    /// The bytes of `text` that the span covers, and that are to be underlined.
    pub word: Range<usize>,
    /// Whether the start of the line is left out.
    pub is_cut: bool,
}

impl Sources {
    /// The line on which a span starts, shortened if it is very long.
    pub fn excerpt(&self, span: impl Into<Span>) -> Excerpt {
        let span = span.into();
        let line = self.line_of(span.start);
        let source = &self.files()[line.file];
        let bytes = source.line_range(line.index);
        let start = source.offset_of(span.start).clamp(bytes.start, bytes.end);
        let end = source.offset_of(span.end).clamp(start, bytes.end);

        let whole_before = &source.text[bytes.start..start];
        let before = last_chars(whole_before, CHARS_BEFORE_SPAN);
        let room = limits::EXCERPT_CHARS - before.chars().count();
        let word = text::first_chars(&source.text[start..end], room);
        let room = room - word.chars().count();
        let after = text::first_chars(&source.text[end..bytes.end], room);

        // The parts are measured once they are printable, since that can change their length in bytes.
        let mut shown = text::printable(before);
        let word_start = shown.len();
        shown.push_str(&text::printable(word));
        let word_end = shown.len();
        shown.push_str(&text::printable(after));
        Excerpt {
            text: shown,
            word: word_start..word_end,
            is_cut: before.len() < whole_before.len(),
        }
    }
}

fn last_chars(text: &str, count: usize) -> &str {
    match text.char_indices().nth_back(count - 1) {
        Some((start, _)) => &text[start..],
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SourceOffset;

    fn excerpt_of(text: &str, word: &str) -> Excerpt {
        let start = SourceOffset(0).after(text.find(word).unwrap());
        Sources::new("a.rwx", text.to_owned()).excerpt(Span::new(start, word.len()))
    }

    #[test]
    fn the_underline_follows_characters_that_are_replaced() {
        let excerpt = excerpt_of("first\r\n\u{1b}\u{a0}Texture \"a b\" x\r\nlast", "a b");
        assert_eq!(excerpt.text, "\u{fffd} Texture \"a b\" x");
        assert_eq!(&excerpt.text[excerpt.word], "a b");
        assert!(!excerpt.is_cut);
    }

    #[test]
    fn a_long_line_is_cut_around_the_span() {
        let padding = "é".repeat(1_000);
        let excerpt = excerpt_of(&format!("{padding} here {padding}"), "here");
        assert_eq!(excerpt.text.chars().count(), limits::EXCERPT_CHARS);
        assert_eq!(&excerpt.text[excerpt.word], "here");
        assert!(excerpt.is_cut);
    }
}
