//! Converts between byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use crate::source::Source;
use lsp_types::{Position, Range};
use std::ops;

/// Turns offsets into positions. It counts on from the last one, so that many on one long line stay cheap.
pub struct Positions<'a> {
    source: &'a Source,
    last_offset: usize,
    last: Position,
}

impl<'a> Positions<'a> {
    pub fn new(source: &'a Source) -> Self {
        Positions {
            source,
            last_offset: 0,
            last: Position::default(),
        }
    }

    pub fn range(&mut self, bytes: ops::Range<usize>) -> Range {
        Range::new(self.at(bytes.start), self.at(bytes.end))
    }

    pub fn at(&mut self, offset: usize) -> Position {
        let text = &self.source.text;
        let offset = text.floor_char_boundary(offset);
        let line = self.source.line_at(offset);
        if line as u32 != self.last.line {
            self.last_offset = self.source.line_start(line);
            self.last = Position::new(line as u32, 0);
        }
        if offset >= self.last_offset {
            self.last.character += utf16_length(&text[self.last_offset..offset]);
        } else {
            self.last.character -= utf16_length(&text[offset..self.last_offset]);
        }
        self.last_offset = offset;
        self.last
    }
}

/// The bytes of a range. What lies past the end of a line, or of the text, counts as that end.
pub fn bytes_of(source: &Source, range: Range) -> ops::Range<usize> {
    let offset = |position: Position| {
        let index = position.line as usize;
        source.line_start(index) + byte_column(source.line(index), position.character)
    };
    let start = offset(range.start);
    start..offset(range.end).max(start)
}

pub fn byte_column(line: &str, utf16_column: u32) -> usize {
    let mut units = 0;
    for (offset, character) in line.char_indices() {
        units += character.len_utf16() as u32;
        if units > utf16_column {
            return offset;
        }
    }
    line.len()
}

fn utf16_length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
