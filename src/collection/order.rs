//! The orders in which models are listed.

use super::ModelRecord;
use std::cmp::{Ordering, Reverse};

/// The order in which people count, with `wall_2` before `Wall_10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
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
