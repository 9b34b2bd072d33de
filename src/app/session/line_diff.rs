//! Finds the lines of a text again after it has been edited.

use crate::source::Source;
use similar::{Algorithm, DiffOp};
use std::ops::Range;
use std::time::{Duration, Instant};

/// After this long, the comparison of two texts settles for a rougher answer.
const DIFF_DEADLINE: Duration = Duration::from_millis(40);
/// Texts are compared in blocks of this many bytes.
const BLOCK_BYTES: usize = 4 << 10;

/// What became of the lines of a text. A change of indentation is no change.
///
/// Most saves change a few lines, and bytes are far quicker to compare than lines. So only the middle of the text is
/// compared line by line, between the blocks that are the same at its start and those that are at its end.
pub struct LineDiff {
    old_middle: Range<usize>,
    new_middle: Range<usize>,
    /// They count lines from the start of the middle.
    edits: Vec<DiffOp>,
    old_line_count: usize,
}

impl LineDiff {
    pub fn new(old: &Source, new: &Source) -> LineDiff {
        let (head, tail) = count_same_lines(old, new);
        let old_middle = head..old.line_count() - tail;
        let new_middle = head..new.line_count() - tail;
        let old_lines = trimmed_lines(old, old_middle.clone());
        let new_lines = trimmed_lines(new, new_middle.clone());
        let deadline = Some(Instant::now() + DIFF_DEADLINE);
        LineDiff {
            old_middle,
            new_middle,
            edits: similar::capture_diff_slices_deadline(
                Algorithm::Myers,
                &old_lines,
                &new_lines,
                deadline,
            ),
            old_line_count: old.line_count(),
        }
    }

    /// Where a line is now. One that was changed is still itself; one that was removed is nowhere.
    pub fn new_index(&self, old_index: usize) -> Option<usize> {
        if old_index >= self.old_line_count {
            return None;
        }
        if old_index < self.old_middle.start {
            return Some(old_index);
        }
        if old_index >= self.old_middle.end {
            return Some(old_index - self.old_middle.end + self.new_middle.end);
        }
        let in_middle = old_index - self.old_middle.start;
        let position = self
            .edits
            .partition_point(|edit| edit.old_range().end <= in_middle);
        let edit = self.edits.get(position)?;
        let last = edit.new_range().next_back()?;
        let moved = edit.new_range().start + in_middle - edit.old_range().start;
        Some(self.new_middle.start + moved.min(last))
    }
}

fn trimmed_lines(source: &Source, lines: Range<usize>) -> Vec<&str> {
    lines.map(|index| source.line(index).trim_ascii()).collect()
}

/// How many lines lie wholly in the blocks that are the same at the start of both texts, and how many at the end.
fn count_same_lines(old: &Source, new: &Source) -> (usize, usize) {
    let old_bytes = old.text.as_bytes();
    let new_bytes = new.text.as_bytes();
    let prefix = same_length(
        old_bytes.chunks_exact(BLOCK_BYTES),
        new_bytes.chunks_exact(BLOCK_BYTES),
    );
    let suffix = same_length(
        old_bytes[prefix..].rchunks_exact(BLOCK_BYTES),
        new_bytes[prefix..].rchunks_exact(BLOCK_BYTES),
    );
    let head_of = |source: &Source| source.line_at(prefix);
    let tail_of =
        |source: &Source| source.line_count() - 1 - source.line_at(source.text.len() - suffix);
    (
        head_of(old).min(head_of(new)),
        tail_of(old).min(tail_of(new)),
    )
}

fn same_length<'a>(
    old_blocks: impl Iterator<Item = &'a [u8]>,
    new_blocks: impl Iterator<Item = &'a [u8]>,
) -> usize {
    let pairs = old_blocks.zip(new_blocks);
    pairs.take_while(|(old, new)| old == new).count() * BLOCK_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Sources;

    #[test]
    fn every_line_that_stays_is_found_and_no_other() {
        let mut random = fastrand::Rng::with_seed(1);
        for line_end in ["\n", "\r\n", "\r"].repeat(10) {
            let old: Vec<String> = (0..random.usize(1..3_000))
                .map(|number| format!("Tag {number}"))
                .collect();
            let mut new = old.clone();
            let at = random.usize(..old.len());
            if random.bool() {
                new.drain(at..old.len().min(at + 3).min(old.len() - 1));
            } else {
                new.splice(at..at, ["Identity".to_owned(), String::new()]);
            }

            let old_sources = Sources::new("old", old.join(line_end));
            let new_sources = Sources::new("new", new.join(line_end));
            let diff = LineDiff::new(old_sources.main(), new_sources.main());
            for index in (0..old.len()).filter(|index| index % 50 == 0 || index.abs_diff(at) < 5) {
                let expected = new.iter().position(|line| *line == old[index]);
                assert_eq!(diff.new_index(index), expected, "{index} of {}", old.len());
            }
            assert_eq!(diff.new_index(old.len()), None);
        }
    }
}
