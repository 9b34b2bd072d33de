//! A k-d tree over an outline's corners, to find the ones that lie in a triangle.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

const LEAF_CORNERS: usize = 8;
const ROOT: usize = 1;

#[derive(Clone, Copy, Default)]
struct Cell {
    min: DVec2,
    max: DVec2,
    /// How many of its corners have not been removed.
    remaining: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    point: DVec2,
    corner: u32,
    is_removed: bool,
}

pub struct KdTree {
    /// A complete binary tree: the halves of cell `i` are `2i` and `2i + 1`. Cell 0 is not used.
    cells: Vec<Cell>,
    /// Sorted so that each cell's corners lie together.
    entries: Vec<Entry>,
    /// For each corner, its leaf.
    leaves: Vec<u32>,
    /// How many cells and corners all searches together have looked at.
    pub steps: usize,
}

impl KdTree {
    pub fn new(outline: &[DVec2]) -> Self {
        let leaf_count = outline.len().div_ceil(LEAF_CORNERS).next_power_of_two();
        let entries = outline.iter().zip(0..).map(|(&point, corner)| Entry {
            point,
            corner,
            is_removed: false,
        });
        let mut tree = KdTree {
            cells: vec![Cell::default(); 2 * leaf_count],
            entries: entries.collect(),
            leaves: vec![0; outline.len()],
            steps: 0,
        };
        for cell in ROOT..tree.cells.len() {
            tree.build_cell(cell);
        }
        tree
    }

    /// Measures a cell and, unless it is a leaf, splits its corners across its longer side.
    fn build_cell(&mut self, cell: usize) {
        let range = self.range(cell);
        let mut min = DVec2::MAX;
        let mut max = DVec2::MIN;
        for entry in &self.entries[range.clone()] {
            min = min.min(entry.point);
            max = max.max(entry.point);
        }
        self.cells[cell] = Cell {
            min,
            max,
            remaining: range.len() as u32,
        };

        if self.is_leaf(cell) {
            for entry in &self.entries[range] {
                self.leaves[entry.corner as usize] = cell as u32;
            }
        } else {
            let axis = (max - min).max_position();
            let first_half = self.range(2 * cell).len();
            self.entries[range]
                .select_nth_unstable_by(first_half, |a, b| a.point[axis].total_cmp(&b.point[axis]));
        }
    }

    fn is_leaf(&self, cell: usize) -> bool {
        2 * cell >= self.cells.len()
    }

    /// A cell's entries. The cells of each level share all entries equally.
    fn range(&self, cell: usize) -> Range<usize> {
        let level = cell.ilog2();
        let position = (cell - (1 << level)) as u64;
        let boundary = |position: u64| ((position * self.entries.len() as u64) >> level) as usize;
        boundary(position)..boundary(position + 1)
    }

    pub fn remove(&mut self, corner: u32) {
        let mut cell = self.leaves[corner as usize] as usize;
        let range = self.range(cell);
        for entry in &mut self.entries[range] {
            entry.is_removed |= entry.corner == corner;
        }
        while cell >= ROOT {
            self.cells[cell].remaining -= 1;
            cell /= 2;
        }
    }

    /// A corner that `accept` takes, inside a counter-clockwise triangle or on its edges.
    ///
    /// Corners that lie on its first or last point are passed over, quickly however many there are.
    pub fn find(&mut self, triangle: [DVec2; 3], accept: impl Fn(u32) -> bool) -> Option<u32> {
        let region = Triangle::new(triangle);
        let is_passed_over = |point| point == triangle[0] || point == triangle[2];
        let mut pending: SmallVec<[usize; 32]> = smallvec![ROOT];
        while let Some(index) = pending.pop() {
            self.steps += 1;
            let cell = &self.cells[index];
            if cell.remaining == 0 || !region.overlaps(cell.min, cell.max) {
                continue;
            }
            if cell.min == cell.max && is_passed_over(cell.min) {
                continue;
            }
            if !self.is_leaf(index) {
                pending.push(2 * index);
                pending.push(2 * index + 1);
                continue;
            }
            self.steps += cell.remaining as usize;
            for entry in &self.entries[self.range(index)] {
                if !entry.is_removed
                    && region.overlaps(entry.point, entry.point)
                    && !is_passed_over(entry.point)
                    && accept(entry.corner)
                {
                    return Some(entry.corner);
                }
            }
        }
        None
    }
}

/// A counter-clockwise triangle, prepared for many tests.
struct Triangle {
    min: DVec2,
    max: DVec2,
    /// Each edge's start and direction.
    edges: [(DVec2, DVec2); 3],
}

impl Triangle {
    fn new([a, b, c]: [DVec2; 3]) -> Self {
        Triangle {
            min: a.min(b).min(c),
            max: a.max(b).max(c),
            edges: [(a, b - a), (b, c - b), (c, a - c)],
        }
    }

    /// Whether it touches a box, by the separating axis test.
    #[inline]
    fn overlaps(&self, min: DVec2, max: DVec2) -> bool {
        if min.cmpgt(self.max).any() || max.cmplt(self.min).any() {
            return false;
        }
        self.edges.iter().all(|&(start, direction)| {
            let inward = direction.perp();
            let innermost = DVec2::select(inward.cmpgt(DVec2::ZERO), max, min);
            inward.dot(innermost - start) >= 0.0
        })
    }
}
