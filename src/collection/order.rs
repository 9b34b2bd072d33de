//! The orders in which models are listed.

use super::ModelRecord;
use std::cmp::{Ordering, Reverse};

/// The order in which people count, with `wall_2` before `Wall_10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    // Comparing letter by letter is slow, and most of two paths is usually the same.
    let start = shared_folder_length(a, b);
    let (a, b) = (&a[start..], &b[start..]);
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}

/// The length of the folders with which both paths begin, with the last separator.
fn shared_folder_length(a: &str, b: &str) -> usize {
    let mut length = 0;
    for (index, (a, b)) in a.bytes().zip(b.bytes()).enumerate() {
        if a != b {
            break;
        }
        if a == b'/' || a == b'\\' {
            length = index + 1;
        }
    }
    length
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortKey {
    Name,
    Triangles,
    /// The longest side.
    Size,
    Problems,
}

impl SortKey {
    /// Names rise. With the other keys, the largest or the worst comes first.
    pub fn compare(self, a: &ModelRecord, b: &ModelRecord) -> Ordering {
        match self {
            SortKey::Name => natural_order(&a.name(), &b.name()),
            SortKey::Triangles => b.triangles().cmp(&a.triangles()),
            SortKey::Size => longest_side(b).total_cmp(&longest_side(a)),
            SortKey::Problems => badness(a).cmp(&badness(b)),
        }
    }
}

fn longest_side(model: &ModelRecord) -> f64 {
    let size = model
        .figures
        .and_then(|figures| figures.metres().or(figures.size));
    size.map_or(0.0, |size| size.max_element())
}

fn badness(model: &ModelRecord) -> impl Ord {
    let is_unreadable = model.figures.is_none();
    Reverse((is_unreadable, model.errors, model.warnings))
}
