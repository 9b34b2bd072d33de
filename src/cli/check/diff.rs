//! Certain fixes as a unified diff.
//!
//! They never add or remove a line, so lines are compared in pairs. A general diff would take quadratic time on a
//! script with a decimal comma in every line.

use crate::mend::Rewrite;
use crate::source::{Source, Sources};
use crate::text::{Encoding, printable, printable_char};
use std::ops::Range;

/// The unchanged lines that are shown on each side of a change.
const CONTEXT_LINES: usize = 3;

pub fn unified(rewrite: &Rewrite, encoding: Encoding) -> String {
    let before = Sources::new("", encoding.decode(rewrite.before.clone()));
    let after = Sources::new("", encoding.decode(rewrite.after.clone()));
    let before = before.main();
    let after = after.main();
    let is_changed = |line: &usize| before.line(*line) != after.line(*line);

    let path = printable(&rewrite.path.to_string_lossy());
    let mut diff = format!("--- {path}\n+++ {path}\n");
    for hunk in hunks(before, is_changed) {
        let range = format!("{},{}", hunk.start + 1, hunk.len());
        diff += &format!("@@ -{range} +{range} @@\n");
        let lines: Vec<usize> = hunk.collect();
        for run in lines.chunk_by(|a, b| is_changed(a) == is_changed(b)) {
            if is_changed(&run[0]) {
                push_lines(&mut diff, '-', before, run);
                push_lines(&mut diff, '+', after, run);
            } else {
                push_lines(&mut diff, ' ', before, run);
            }
        }
    }
    diff
}

/// The runs of lines that are shown.
fn hunks(source: &Source, is_changed: impl Fn(&usize) -> bool) -> Vec<Range<usize>> {
    // No line follows the last line break.
    let line_count = source.line_at(source.text.len().saturating_sub(1)) + 1;
    let mut hunks: Vec<Range<usize>> = Vec::new();
    for line in (0..line_count).filter(is_changed) {
        let start = line.saturating_sub(CONTEXT_LINES);
        let end = (line + 1 + CONTEXT_LINES).min(line_count);
        match hunks.last_mut() {
            Some(last) if start <= last.end => last.end = end,
            _ => hunks.push(start..end),
        }
    }
    hunks
}

/// Tabs and CR LF are kept, so that `patch` can use the diff. Whatever would steer a terminal is not.
fn push_lines(diff: &mut String, sign: char, source: &Source, lines: &[usize]) {
    for &line in lines {
        diff.push(sign);
        for character in source.line(line).chars() {
            diff.push(match character {
                '\t' => character,
                _ => printable_char(character),
            });
        }
        let line_break = &source.text[source.line_range(line).end..source.line_start(line + 1)];
        diff.push_str(match line_break {
            "" => "\n\\ No newline at end of file\n",
            "\r\n" => line_break,
            _ => "\n",
        });
    }
}
