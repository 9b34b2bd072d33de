//! The text of a model's files, and places in it.

use crate::{limits, text};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A place in a model's text: a byte offset into all of its files laid end to end.
///
/// Four bytes thus give every vertex, face and command its file, line and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceOffset(pub u32);

impl SourceOffset {
    /// The place `bytes` further on. The size limit keeps all text far below 4 GiB.
    pub fn after(self, bytes: usize) -> SourceOffset {
        SourceOffset(self.0.saturating_add(bytes as u32))
    }
}

/// A line of one of a model's files. Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId {
    pub file: usize,
    pub index: usize,
}

impl LineId {
    /// The line's number as an editor shows it.
    pub fn number(self) -> usize {
        self.index + 1
    }
}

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
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0)
                .chain(breaks.map(|at| at as u32 + 1))
                .collect()
        })
    }

    pub fn line_count(&self) -> usize {
        self.line_starts().len()
    }

    /// The index of the line that holds a byte offset.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts()
            .partition_point(|&start| start as usize <= offset)
            - 1
    }

    /// Past the last line, this is the end of the text.
    pub fn line_start(&self, index: usize) -> usize {
        self.line_starts()
            .get(index)
            .map_or(self.text.len(), |&start| start as usize)
    }

    /// The bytes of a line, without its line break.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let start = self.line_start(index);
        start
            ..start
                + self.text[start..self.line_start(index + 1)]
                    .trim_end_matches(['\r', '\n'])
                    .len()
    }

    pub fn line(&self, index: usize) -> &str {
        &self.text[self.line_range(index)]
    }

    pub fn offset_of(&self, source_offset: SourceOffset) -> usize {
        self.text
            .floor_char_boundary(source_offset.0.saturating_sub(self.start.0) as usize)
    }
}

/// The printable part of a line around a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    /// The bytes of `text` that hold the word at the place.
    pub word: Range<usize>,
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
        let start = self.0.last().map_or(SourceOffset(0), |last| {
            last.start.after(last.text.len() + 1)
        });
        self.0.push(Source {
            name: name.into(),
            text,
            start,
            line_starts: OnceLock::new(),
        });
        &self.0[self.0.len() - 1]
    }

    pub fn files(&self) -> &[Source] {
        &self.0
    }

    pub fn main(&self) -> &Source {
        &self.0[0]
    }

    pub fn line_of(&self, source_offset: SourceOffset) -> LineId {
        let file = self
            .0
            .partition_point(|source| source.start <= source_offset)
            .saturating_sub(1);
        LineId {
            file,
            index: self.0[file].line_at(self.0[file].offset_of(source_offset)),
        }
    }

    /// All places on a line.
    pub fn range_of_line(&self, line: LineId) -> Range<SourceOffset> {
        let Some(source) = self.0.get(line.file) else {
            return Range::default();
        };
        let bytes = source.line_range(line.index);
        source.start.after(bytes.start)..source.start.after(bytes.end)
    }

    pub fn excerpt(&self, source_offset: SourceOffset) -> Excerpt {
        let line = self.line_of(source_offset);
        let source = &self.0[line.file];
        let bytes = source.line_range(line.index);
        let at = source
            .offset_of(source_offset)
            .clamp(bytes.start, bytes.end);
        let (before, after) = (&source.text[bytes.start..at], &source.text[at..bytes.end]);

        let lead = before
            .char_indices()
            .rev()
            .take(limits::EXCERPT_CHARS * 3 / 4)
            .last()
            .map_or(0, |(start, _)| start);
        let mut text = text::printable(&before[lead..]);
        let (start, room) = (text.len(), limits::EXCERPT_CHARS - text.chars().count());
        text.extend(after.chars().take(room).map(text::printable_char));
        let end = text[start..]
            .find([' ', ';'])
            .map_or(text.len(), |length| start + length);
        Excerpt {
            text,
            word: start..end,
        }
    }
}
