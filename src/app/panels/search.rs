//! Finding text in a source, in any letter case.

use crate::app::document::Revision;
use crate::source::Source;
use crate::text;
use memchr::memmem;

#[derive(Default)]
pub struct Search {
    pub query: String,
    pub wants_focus: bool,
    /// The indices of the lines that hold the query.
    pub lines: Vec<usize>,
    lines_for: Option<(Revision, usize, String)>,
}

impl Search {
    /// Searches again if the query or the text has changed. `:12` finds line 12.
    pub fn update(&mut self, revision: Revision, file: usize, source: &Source) {
        let wanted = Some((revision, file, self.query.clone()));
        if self.lines_for == wanted {
            return;
        }
        self.lines_for = wanted;
        self.lines.clear();
        if let Some(number) = self.query.strip_prefix(':').and_then(|number| number.trim().parse::<usize>().ok()) {
            self.lines.push(number.clamp(1, source.line_count()) - 1);
        } else if !self.query.is_empty() {
            let (query, lower) = (self.query.to_ascii_lowercase(), source.text.to_ascii_lowercase());
            let (finder, mut from, mut line) = (memmem::Finder::new(&query), 0, 0);
            while let Some(found) = lower.as_bytes().get(from..).and_then(|rest| finder.find(rest)) {
                // Matches often come on line after line, which a binary search would be slow to notice.
                let is_on_next = source.line_range(line + 1).contains(&(from + found));
                line = if is_on_next { line + 1 } else { source.line_at(from + found) };
                self.lines.push(line);
                from = text::line_end(&lower, from + found) + 1;
            }
        }
    }

    /// The first match at or after a line, going round to the start.
    pub fn at_or_after(&self, line: usize) -> Option<usize> {
        self.lines.get(self.lines.partition_point(|&found| found < line)).or(self.lines.first()).copied()
    }

    /// The last match before a line, going round to the end.
    pub fn before(&self, line: usize) -> Option<usize> {
        self.lines[..self.lines.partition_point(|&found| found < line)].last().or(self.lines.last()).copied()
    }
}
