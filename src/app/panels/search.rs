//! Finding text in a source, in any letter case.

use crate::app::document::Revision;
use crate::source::Source;
use memchr::memmem;
use rayon::prelude::*;

/// Lines that are put in lower case and searched at a time, while they are in the cache.
const BLOCK_LINES: usize = 2048;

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
        if let Some(number) = self
            .query
            .strip_prefix(':')
            .and_then(|number| number.trim().parse::<usize>().ok())
        {
            self.lines.push(number.clamp(1, source.line_count()) - 1);
        } else if !self.query.is_empty() {
            let finder = memmem::Finder::new(&self.query.to_ascii_lowercase()).into_owned();
            let firsts = (0..source.line_count())
                .into_par_iter()
                .step_by(BLOCK_LINES);
            self.lines = firsts
                .map(|first| lines_with(&finder, source, first))
                .collect::<Vec<_>>()
                .concat();
        }
    }

    /// The first match at or after a line, going round to the start.
    pub fn at_or_after(&self, line: usize) -> Option<usize> {
        self.lines
            .get(self.lines.partition_point(|&found| found < line))
            .or(self.lines.first())
            .copied()
    }

    /// The last match before a line, going round to the end.
    pub fn before(&self, line: usize) -> Option<usize> {
        self.lines[..self.lines.partition_point(|&found| found < line)]
            .last()
            .or(self.lines.last())
            .copied()
    }
}

/// The lines with a match in the block that starts at line `first`.
fn lines_with(finder: &memmem::Finder<'_>, source: &Source, first: usize) -> Vec<usize> {
    let start = source.line_start(first);
    let lower = source.text[start..source.line_start(first + BLOCK_LINES)].to_ascii_lowercase();
    let (mut lines, mut line) = (Vec::new(), first);
    while let Some(ahead) = finder.find(&lower.as_bytes()[source.line_start(line) - start..]) {
        let found = source.line_start(line) + ahead;
        while source.line_start(line) <= found {
            line += 1;
        }
        lines.push(line - 1);
    }
    lines
}
