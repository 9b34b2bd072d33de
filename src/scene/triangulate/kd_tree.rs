//! A k-d tree over an outline's corners, to find the ones that lie in a triangle.

use glam::DVec2;
use std::ops::Range;

const LEAF_CORNERS: usize = 32;
/// Testing this many corners takes about as long as testing one cell, which is a step.
const CORNERS_PER_STEP: usize = 4;
const ROOT: usize = 1;

#[derive(Clone, Copy, Default)]
struct KdCell {
    min: DVec2,
    max: DVec2,
    /// How many of its corners have not been removed.
    remaining: u32,
}

#[derive(Clone, Copy)]
struct KdEntry {
    point: DVec2,
    corner: u32,
}

pub struct KdTree {
    /// A complete binary tree: the halves of cell `i` are `2i` and `2i + 1`. Cell 0 is not used.
    cells: Vec<KdCell>,
    /// Sorted so that each cell's corners lie together. In a leaf, those that remain come first.
    entries: Vec<KdEntry>,
    /// For each corner, its leaf.
    leaves: Vec<u32>,
    /// How much work all searches together have done.
    pub steps: usize,
    /// The cells that a search has yet to look at, kept to save allocations.
    pending: Vec<usize>,
}

impl KdTree {
    pub fn new(outline: &[DVec2]) -> Self {
        let leaf_count = outline.len().div_ceil(LEAF_CORNERS).next_power_of_two();
        let entries = outline
            .iter()
            .zip(0..)
            .map(|(&point, corner)| KdEntry { point, corner });
        let mut tree = KdTree {
            cells: vec![KdCell::default(); 2 * leaf_count],
            entries: entries.collect(),
            leaves: vec![0; outline.len()],
            steps: 0,
            pending: Vec::new(),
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
        self.cells[cell] = KdCell {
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

    /// The entries of a leaf that have not been removed.
    fn remaining_range(&self, leaf: usize) -> Range<usize> {
        let start = self.range(leaf).start;
        start..start + self.cells[leaf].remaining as usize
    }

    pub fn remove(&mut self, corner: u32) {
        let mut cell = self.leaves[corner as usize] as usize;
        let range = self.remaining_range(cell);
        let entries = &mut self.entries[range];
        if let Some(index) = entries.iter().position(|entry| entry.corner == corner) {
            entries.swap(index, entries.len() - 1);
        }
        while cell >= ROOT {
            self.cells[cell].remaining -= 1;
            cell /= 2;
        }
    }

    /// A corner that `accept` takes, inside a counter-clockwise triangle or on its edges.
    ///
    /// The search starts at `tip`, which is the triangle's middle corner, and widens until it has covered the triangle.
    /// Corners that lie on the triangle's other two points are passed over, quickly however many there are.
    pub fn find(
        &mut self,
        tip: u32,
        points: [DVec2; 3],
        accept: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        let triangle = EarTriangle::new(points);
        let mut searched = self.leaves[tip as usize] as usize;
        let mut found = self.find_in_leaf(searched, &triangle, &accept);
        while found.is_none() && searched > ROOT && !triangle.is_within(&self.cells[searched]) {
            let sibling = searched ^ 1;
            found = self.find_below(sibling, &triangle, &accept);
            searched /= 2;
        }
        found
    }

    fn find_below(
        &mut self,
        top: usize,
        triangle: &EarTriangle,
        accept: &impl Fn(u32) -> bool,
    ) -> Option<u32> {
        self.pending.clear();
        self.pending.push(top);
        while let Some(index) = self.pending.pop() {
            self.steps += 1;
            let cell = &self.cells[index];
            if cell.remaining == 0 || !triangle.overlaps(cell.min, cell.max) {
                continue;
            }
            if cell.min == cell.max && triangle.has_base_at(cell.min) {
                continue;
            }
            if !self.is_leaf(index) {
                self.pending.push(2 * index);
                self.pending.push(2 * index + 1);
            } else if let Some(corner) = self.find_in_leaf(index, triangle, accept) {
                return Some(corner);
            }
        }
        None
    }

    fn find_in_leaf(
        &mut self,
        leaf: usize,
        triangle: &EarTriangle,
        accept: &impl Fn(u32) -> bool,
    ) -> Option<u32> {
        let entries = &self.entries[self.remaining_range(leaf)];
        self.steps += entries.len().div_ceil(CORNERS_PER_STEP);
        let found = entries.iter().find(|entry| {
            triangle.contains(entry.point)
                && !triangle.has_base_at(entry.point)
                && accept(entry.corner)
        });
        found.map(|entry| entry.corner)
    }
}

/// A counter-clockwise triangle, prepared for many tests.
struct EarTriangle {
    min: DVec2,
    max: DVec2,
    points: [DVec2; 3],
    /// For the edge that starts at each point, a normal that points inward.
    normals: [DVec2; 3],
}

impl EarTriangle {
    fn new([a, b, c]: [DVec2; 3]) -> Self {
        EarTriangle {
            min: a.min(b).min(c),
            max: a.max(b).max(c),
            points: [a, b, c],
            normals: [(b - a).perp(), (c - b).perp(), (a - c).perp()],
        }
    }

    /// Whether a point is one of the two that are not the tip.
    fn has_base_at(&self, point: DVec2) -> bool {
        point == self.points[0] || point == self.points[2]
    }

    /// Whether it lies so far inside a cell that no corner of another cell can touch it.
    fn is_within(&self, cell: &KdCell) -> bool {
        (cell.min.cmplt(self.min) & cell.max.cmpgt(self.max)).all()
    }

    #[inline]
    fn is_inside_edge(&self, edge: usize, point: DVec2) -> bool {
        self.normals[edge].dot(point - self.points[edge]) >= 0.0
    }

    /// This tests all edges before it branches, since the processor could not predict a branch for each.
    #[inline]
    fn contains(&self, point: DVec2) -> bool {
        self.is_inside_edge(0, point)
            & self.is_inside_edge(1, point)
            & self.is_inside_edge(2, point)
    }

    /// Whether it touches a box, by the separating axis test.
    #[inline]
    fn overlaps(&self, min: DVec2, max: DVec2) -> bool {
        if (min.cmpgt(self.max) | max.cmplt(self.min)).any() {
            return false;
        }
        (0..3).all(|edge| {
            let innermost = DVec2::select(self.normals[edge].cmpgt(DVec2::ZERO), max, min);
            self.is_inside_edge(edge, innermost)
        })
    }
}
