//! Positions in a model's text.

/// A position in a model's text: a byte offset into all of its files laid end to end.
///
/// Four bytes thus give every vertex, face and command its file, line and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceOffset(pub u32);

impl SourceOffset {
    /// The position `bytes` further on. The size limit keeps all text far below 4 GiB.
    pub fn after(self, bytes: usize) -> SourceOffset {
        SourceOffset(self.0.saturating_add(bytes as u32))
    }
}

/// A range of text within one file. Its end is just past its last character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: SourceOffset,
    pub end: SourceOffset,
}

impl Span {
    pub fn new(start: SourceOffset, bytes: usize) -> Span {
        Span {
            start,
            end: start.after(bytes),
        }
    }
}

impl From<SourceOffset> for Span {
    /// The empty span at a position.
    fn from(offset: SourceOffset) -> Span {
        Span::new(offset, 0)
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
