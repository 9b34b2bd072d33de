//! The text of a model's files, and its lines.

mod chunks;
mod excerpt;
mod span;
mod token;

pub use chunks::{read_chunks, split_into_chunks};
pub use span::{LineId, SourceOffset, Span};
pub use token::TokenKind;

use crate::text;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// One file's text.
#[derive(Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub text: String,
    pub start: SourceOffset,
    /// Built on first use, since a clean load never needs it.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn end(&self) -> SourceOffset {
        self.start.after(self.text.len())
    }

    /// The span of `part`, which must be a slice of this file's text.
    #[inline]
    pub fn span_of(&self, part: &str) -> Span {
        let start = self.start.after(text::offset_in(&self.text, part));
        Span::new(start, part.len())
    }

    /// The index into this file's text of a position in the model.
    pub fn offset_of(&self, source_offset: SourceOffset) -> usize {
        let offset = source_offset.0.saturating_sub(self.start.0);
        self.text.floor_char_boundary(offset as usize)
    }

    pub fn line_count(&self) -> usize {
        self.line_starts().len()
    }

    /// The index of the line that holds a byte offset.
    pub fn line_at(&self, offset: usize) -> usize {
        let starts = self.line_starts();
        starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// Past the last line, this is the end of the text.
    pub fn line_start(&self, index: usize) -> usize {
        match self.line_starts().get(index) {
            Some(&start) => start as usize,
            None => self.text.len(),
        }
    }

    /// The bytes of a line, without its line break.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let start = self.line_start(index);
        let with_break = &self.text[start..self.line_start(index + 1)];
        let line = with_break.trim_end_matches(['\r', '\n']);
        start..start + line.len()
    }

    pub fn line(&self, index: usize) -> &str {
        &self.text[self.line_range(index)]
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts
            .get_or_init(|| find_line_starts(self.text.as_bytes()))
    }
}

/// A line ends with CR LF, LF or CR.
fn find_line_starts(bytes: &[u8]) -> Vec<u32> {
    let mut starts = vec![0];
    for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
        if !bytes[at..].starts_with(b"\r\n") {
            starts.push(at as u32 + 1);
        }
    }
    starts
}

/// A model's files: the one that was opened, then its includes.
#[derive(Debug)]
pub struct Sources(Vec<Source>);

impl Sources {
    pub fn new(name: &str, text: String) -> Self {
        let mut sources = Sources(Vec::new());
        sources.add(name, text);
        sources
    }

    pub fn add(&mut self, name: &str, text: String) -> &Source {
        // The gap of one byte keeps the end of a file apart from the start of the next.
        let start = match self.0.last() {
            Some(last) => last.end().after(1),
            None => SourceOffset(0),
        };
        self.0.push_mut(Source {
            name: name.into(),
            text,
            start,
            line_starts: OnceLock::new(),
        })
    }

    pub fn files(&self) -> &[Source] {
        &self.0
    }

    pub fn main(&self) -> &Source {
        &self.0[0]
    }

    /// The file that holds a position.
    pub fn source_at(&self, offset: SourceOffset) -> &Source {
        &self.0[self.file_at(offset)]
    }

    pub fn line_of(&self, offset: SourceOffset) -> LineId {
        let file = self.file_at(offset);
        let source = &self.0[file];
        LineId {
            file,
            index: source.line_at(source.offset_of(offset)),
        }
    }

    /// All positions on a line.
    pub fn range_of_line(&self, line: LineId) -> Range<SourceOffset> {
        let Some(source) = self.0.get(line.file) else {
            return Range::default();
        };
        let bytes = source.line_range(line.index);
        source.start.after(bytes.start)..source.start.after(bytes.end)
    }

    /// The word that starts at a position, such as the command of a vertex or a face.
    pub fn word_at(&self, offset: SourceOffset) -> Span {
        let source = self.source_at(offset);
        let rest = &source.text[source.offset_of(offset)..];
        let ends_word = |character| text::is_blank(character) || matches!(character, '#' | ';');
        let length = rest.find(ends_word).unwrap_or(rest.len());
        source.span_of(rest[..length].trim_end_matches(','))
    }

    fn file_at(&self, offset: SourceOffset) -> usize {
        let files_begun = self.0.partition_point(|source| source.start <= offset);
        files_begun.saturating_sub(1)
    }
}
