//! What edits would do to the lines of a script.

use super::replacements;
use crate::problem::SpanEdit;
use crate::source::{Source, Sources};
use crate::text::{Replacement, replace_in_text};
use std::ops::Range;

/// Lines that are taken out, and those that take their place. Either list may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct LineChange {
    /// The index of the first line that is taken out, or else of the one that follows the new lines.
    pub line: usize,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

/// The changes that edits in one file make, in order.
pub fn preview(source: &Source, edits: &[SpanEdit]) -> Vec<LineChange> {
    let mut runs: Vec<(Range<usize>, Vec<Replacement>)> = Vec::new();
    for replacement in replacements(source, edits) {
        let first = source.line_at(replacement.range.start);
        let end = source.line_at(replacement.range.end) + 1;
        match runs.last_mut() {
            Some((lines, run)) if first < lines.end => {
                lines.end = end;
                run.push(replacement);
            }
            _ => runs.push((first..end, vec![replacement])),
        }
    }
    let changes = runs.into_iter();
    changes
        .filter_map(|(lines, run)| change_lines(source, lines, run))
        .collect()
}

fn change_lines(
    source: &Source,
    lines: Range<usize>,
    mut replacements: Vec<Replacement>,
) -> Option<LineChange> {
    let start = source.line_start(lines.start);
    let old_text = &source.text[start..source.line_range(lines.end - 1).end];
    for Replacement { range, .. } in &mut replacements {
        *range = range.start - start..range.end - start;
    }
    let mut change = LineChange {
        line: lines.start,
        removed: lines_of(old_text.to_owned()),
        added: lines_of(replace_in_text(old_text, &replacements)?),
    };

    // An edit that adds or removes a whole line also touches the line beside it, but leaves that as it was.
    while !change.removed.is_empty() && change.removed.last() == change.added.last() {
        change.removed.pop();
        change.added.pop();
    }
    let pairs = change.removed.iter().zip(&change.added);
    let unchanged = pairs.take_while(|(old, new)| old == new).count();
    change.removed.drain(..unchanged);
    change.added.drain(..unchanged);
    change.line += unchanged;
    Some(change)
}

fn lines_of(text: String) -> Vec<String> {
    let sources = Sources::new("", text);
    let source = sources.main();
    let lines = (0..source.line_count()).map(|index| source.line(index).to_owned());
    lines.collect()
}
