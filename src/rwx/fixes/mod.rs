//! Works out the edits that mend a script.
//!
//! Statements keep only the position of their command, so these functions read the words after it again.

mod faults;
mod layout;

pub use faults::{FOREIGN_COMMENT_MARKS, FaultContext, for_fault};
pub use layout::{add_missing_end, find_inner_unclosed, remove_command};

use super::commands::CommandKind;
use super::keywords::{Keyword, TextureOption, VertexOption};
use super::lexer::{Lexer, Token};
use crate::problem::{SpanEdit, SpanFix};
use crate::source::{Source, SourceOffset, Span};
use crate::text::Quoted;

/// Offers to write `guess` in the place of each span.
pub fn offer_name(spans: &[Span], guess: &str) -> Option<SpanFix> {
    // A guess of several words would need quotes, which the text around a span may or may not have.
    if Lexer::new(guess).token() != Token::Word(guess) {
        return None;
    }
    let edits = spans.iter().map(|&span| (span, guess.to_owned()));
    let title = format!("Write {}", Quoted(guess));
    Some(SpanFix::offered(title, edits.collect()))
}

/// The edits that turn a face round. Its first corner stays first, so that it is cut into the same triangles.
pub fn reverse_face(source: &Source, face: SourceOffset, corners: usize) -> Vec<SpanEdit> {
    let others: Vec<&str> = corner_words(source, face).take(corners).skip(1).collect();
    let reversed = others.iter().rev().copied();
    replace_words(source, &others, reversed)
}

/// The edits that move the first of a rotation's four numbers to the end.
pub fn move_angle_last(source: &Source, rotate: SourceOffset) -> Vec<SpanEdit> {
    let numbers: Vec<&str> = words_from(source, rotate).skip(1).take(4).collect();
    let axis_first = numbers.iter().cycle().skip(1).copied();
    replace_words(source, &numbers, axis_first)
}

/// The words of a face's line from its first vertex number on.
pub fn corner_words(source: &Source, face: SourceOffset) -> impl Iterator<Item = &str> {
    let mut words = words_from(source, face);
    if words.next().and_then(CommandKind::parse) == Some(CommandKind::Polygon) {
        let _count = words.next();
    }
    words
}

/// Whether a Vertex command writes a UV, which may be `0 0`.
pub fn writes_uv(source: &Source, vertex: SourceOffset) -> bool {
    let words = words_from(source, vertex).skip(1);
    let mut arguments = words.take_while(|word| CommandKind::parse(word).is_none());
    arguments.any(|word| VertexOption::parse(word) == Some(VertexOption::Uv))
}

/// The names of the image and of the mask in a Texture command.
pub fn image_names(source: &Source, texture: SourceOffset) -> Vec<&str> {
    let mut words = words_from(source, texture).skip(1);
    let mut names = Vec::from_iter(words.next());
    while let Some(option) = words.next().and_then(TextureOption::parse) {
        let name = words.next();
        if option == TextureOption::Mask {
            names.extend(name);
        }
    }
    names
}

/// The words from a position to the end of its line, each a slice of the source.
fn words_from(source: &Source, start: SourceOffset) -> impl Iterator<Item = &str> {
    let mut lexer = Lexer::new(&source.text[source.offset_of(start)..]);
    std::iter::from_fn(move || {
        loop {
            match lexer.token() {
                Token::Word(word) | Token::Quoted(word) => return Some(word),
                Token::Marker => {}
                Token::LineEnd => return None,
            }
        }
    })
}

/// An edit for each word that differs from its replacement. The blanks between the words stay as they are.
fn replace_words<S: AsRef<str>>(
    source: &Source,
    words: &[&str],
    replacements: impl IntoIterator<Item = S>,
) -> Vec<SpanEdit> {
    let mut edits = Vec::new();
    for (&word, replacement) in words.iter().zip(replacements) {
        if word != replacement.as_ref() {
            edits.push((source.span_of(word), replacement.as_ref().to_owned()));
        }
    }
    edits
}
