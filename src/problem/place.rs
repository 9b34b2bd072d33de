//! Spans of text as lines and columns.

use crate::source::{LineId, SourceOffset, Sources, Span};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The text that a [`Problem`](super::Problem) is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The model's own file, or one that it includes.
    pub file: Arc<str>,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// The column of its first character, counted from 1, in characters.
    pub column: usize,
    /// The line on which it ends.
    pub end_line: usize,
    /// The column just past its last character.
    pub end_column: usize,
    pub(crate) span: Span,
    pub(crate) source_offset: SourceOffset,
}

/// Another place that has a part in a [`Problem`](super::Problem).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RelatedPlace {
    /// Where it is.
    pub place: Place,
    /// What part it has, safe to print.
    pub label: String,
}

#[derive(Clone, Copy)]
struct LineColumn {
    offset: SourceOffset,
    line: LineId,
    column: usize,
}

/// Turns spans into places.
///
/// It remembers each column that it has counted, and counts on from the nearest. Otherwise every problem on one
/// enormous line would cost that line's whole length.
pub(super) struct Locator<'a> {
    sources: &'a Sources,
    counted: BTreeMap<SourceOffset, LineColumn>,
}

impl<'a> Locator<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Locator {
            sources,
            counted: BTreeMap::new(),
        }
    }

    pub fn place(&mut self, span: Span) -> Place {
        let start = self.locate(span.start);
        let end = self.locate(span.end);
        Place {
            file: self.sources.files()[start.line.file].name.clone(),
            line: start.line.number(),
            column: start.column,
            end_line: end.line.number(),
            end_column: end.column,
            span,
            source_offset: span.start,
        }
    }

    fn locate(&mut self, offset: SourceOffset) -> LineColumn {
        let line = self.sources.line_of(offset);
        let source = &self.sources.files()[line.file];
        let from = match self.counted.range(..=offset).next_back() {
            Some((_, &known)) if known.line == line => known,
            _ => LineColumn {
                offset: source.start.after(source.line_start(line.index)),
                line,
                column: 1,
            },
        };
        let between = &source.text[source.offset_of(from.offset)..source.offset_of(offset)];
        let found = LineColumn {
            offset,
            line,
            column: from.column + between.chars().count(),
        };
        self.counted.insert(offset, found);
        found
    }
}
