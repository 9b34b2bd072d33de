//! Spans of text as lines and columns.

use crate::source::{LineId, SourceOffset, Sources, Span};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A column that lies further into its line than this is worth remembering.
const LONG_LINE_BYTES: usize = 1_024;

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

/// Turns spans into places.
pub(super) struct Locator<'a> {
    sources: &'a Sources,
    /// The line that was found last. The next position is usually on it too.
    line: LineId,
    /// Columns far into long lines. Counting goes on from the nearest of them, since otherwise every problem on one
    /// enormous line would cost that line's whole length.
    known_columns: BTreeMap<SourceOffset, usize>,
}

impl<'a> Locator<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Locator {
            sources,
            line: LineId::default(),
            known_columns: BTreeMap::new(),
        }
    }

    pub fn place(&mut self, span: Span) -> Place {
        let (line, column) = self.locate(span.start);
        let (end_line, end_column) = self.locate(span.end);
        Place {
            file: self.sources.files()[line.file].name.clone(),
            line: line.number(),
            column,
            end_line: end_line.number(),
            end_column,
            span,
        }
    }

    /// The line and the column of a position.
    fn locate(&mut self, offset: SourceOffset) -> (LineId, usize) {
        let source = &self.sources.files()[self.line.file];
        let line_start = |index| source.start.after(source.line_start(index));
        let last_found = line_start(self.line.index)..line_start(self.line.index + 1);
        if !last_found.contains(&offset) {
            self.line = self.sources.line_of(offset);
        }
        (self.line, self.column_of(offset))
    }

    fn column_of(&mut self, offset: SourceOffset) -> usize {
        let source = &self.sources.files()[self.line.file];
        let line_start = source.line_start(self.line.index);
        let end = source.offset_of(offset);
        let chars_from = |start: usize| source.text[start..end].chars().count();
        if end - line_start <= LONG_LINE_BYTES {
            return 1 + chars_from(line_start);
        }
        let earlier_on_line = source.start.after(line_start)..=offset;
        let column = match self.known_columns.range(earlier_on_line).next_back() {
            Some((&known, &column)) => column + chars_from(source.offset_of(known)),
            None => 1 + chars_from(line_start),
        };
        self.known_columns.insert(offset, column);
        column
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_right_in_any_order_on_long_lines_and_in_includes() {
        let mut sources = Sources::new("a.rwx", format!("x\r\n{}\ny", "é".repeat(3_000)));
        let include = sources.add("b.rwx", "ab\ncd".to_owned()).start;
        let mut locator = Locator::new(&sources);
        for column in [2_000, 2_999, 1_000, 1, 2_000] {
            let start = SourceOffset(3).after("é".len() * (column - 1));
            let place = locator.place(Span::new(start, "é".len()));
            assert_eq!([place.line, place.column], [2, column]);
            assert_eq!([place.end_line, place.end_column], [2, column + 1]);
        }

        let place = locator.place(Span::new(include.after(1), "b\ncd".len()));
        assert_eq!(&*place.file, "b.rwx");
        assert_eq!([place.line, place.column], [1, 2]);
        assert_eq!([place.end_line, place.end_column], [2, 3]);
    }
}
