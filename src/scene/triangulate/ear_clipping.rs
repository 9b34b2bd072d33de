//! Ear clipping that puts up with small loops in the outline, and gives up after a number of steps.
//!
//! `earcut` cannot be stopped, and takes up to cubic time on an outline that crosses itself.
//!
//! An ear is a convex corner whose triangle holds no other corner. When no ear is left, the outline crosses itself,
//! and the corner with the smallest triangle is removed instead. If that triangle faces backward it is dropped. The
//! triangles that are kept then cover the polygon exactly, apart from the dropped area, so that area is the error.

use super::kd_tree::KdTree;
use super::{CutError, signed_area};
use glam::DVec2;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The largest part of a polygon's area that may be dropped.
const DROPPED_AREA_TOLERANCE: f64 = 0.01;

/// Three indices for each triangle of a counter-clockwise outline.
pub fn triangulate(outline: &[DVec2], steps_per_corner: usize) -> Result<Vec<u32>, CutError> {
    let mut clipper = Clipper::new(outline);
    let mut remaining = outline.len();
    while remaining > 2 {
        if clipper.tree.steps > steps_per_corner * outline.len() {
            return Err(CutError::TooManySteps);
        }
        if let Some(corner) = clipper.next_candidate() {
            if !clipper.is_ear(corner) {
                continue;
            }
            clipper.clip(corner);
        } else if let Some(corner) = clipper.smallest_corner() {
            clipper.clip(corner);
        }
        remaining -= 1;
    }
    if clipper.dropped_area > clipper.covered_area * DROPPED_AREA_TOLERANCE {
        return Err(CutError::Tangled);
    }
    Ok(clipper.indices)
}

/// A corner in the doubly linked ring of those that remain.
#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
    /// Counts up when the corner is clipped or gets a new neighbour.
    version: u32,
}

/// A corner as it was when it was queued. It is passed over if the corner has changed since.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    corner: u32,
    version: u32,
}

struct Clipper<'a> {
    outline: &'a [DVec2],
    links: Vec<Link>,
    tree: KdTree,
    /// Corners to test. The neighbours of an ear go to the back, which keeps triangles small.
    queue: VecDeque<Candidate>,
    /// For each corner, the candidates in whose triangles it was found.
    blocked: Vec<SmallVec<[Candidate; 2]>>,
    /// Candidates whose blocker is gone. They are seldom ears, so they are tested last.
    unblocked: Vec<Candidate>,
    /// Candidates that were no ear. They are sorted into `by_area` only when no ear is left.
    rejected: Vec<Candidate>,
    /// Candidates with the bits of their triangle's area, which sort as the area does.
    by_area: BinaryHeap<Reverse<(u64, Candidate)>>,
    indices: Vec<u32>,
    covered_area: f64,
    dropped_area: f64,
}

impl<'a> Clipper<'a> {
    fn new(outline: &'a [DVec2]) -> Self {
        let count = outline.len() as u32;
        let link = |corner| Link {
            previous: (corner + count - 1) % count,
            next: (corner + 1) % count,
            version: 0,
        };
        let candidate = |corner| Candidate { corner, version: 0 };
        Clipper {
            outline,
            links: (0..count).map(link).collect(),
            tree: KdTree::new(outline),
            queue: (0..count).map(candidate).collect(),
            blocked: vec![SmallVec::new(); outline.len()],
            unblocked: Vec::new(),
            rejected: Vec::new(),
            by_area: BinaryHeap::new(),
            indices: Vec::with_capacity(3 * outline.len()),
            covered_area: 0.0,
            dropped_area: 0.0,
        }
    }

    fn candidate(&self, corner: u32) -> Candidate {
        let version = self.links[corner as usize].version;
        Candidate { corner, version }
    }

    fn is_current(&self, candidate: Candidate) -> bool {
        candidate == self.candidate(candidate.corner)
    }

    fn next_candidate(&mut self) -> Option<u32> {
        loop {
            let candidate = self.queue.pop_front().or_else(|| self.unblocked.pop())?;
            if self.is_current(candidate) {
                return Some(candidate.corner);
            }
        }
    }

    fn smallest_corner(&mut self) -> Option<u32> {
        while let Some(candidate) = self.rejected.pop() {
            if self.is_current(candidate) {
                let area = signed_area(self.points(candidate.corner)).abs();
                self.by_area.push(Reverse((area.to_bits(), candidate)));
            }
        }
        loop {
            let Reverse((_, candidate)) = self.by_area.pop()?;
            if self.is_current(candidate) {
                return Some(candidate.corner);
            }
        }
    }

    /// A corner between its two neighbours.
    fn triangle(&self, corner: u32) -> [u32; 3] {
        let link = self.links[corner as usize];
        [link.previous, corner, link.next]
    }

    fn points(&self, corner: u32) -> [DVec2; 3] {
        self.triangle(corner)
            .map(|corner| self.outline[corner as usize])
    }

    /// Tests a corner, and remembers one that is no ear for later.
    fn is_ear(&mut self, corner: u32) -> bool {
        let [a, b, c] = self.points(corner);
        let area = signed_area([a, b, c]);
        // A repeated corner, or the tip of a spike, encloses nothing.
        if area == 0.0 && (b - a).dot(c - b) <= 0.0 {
            return true;
        }
        let candidate = self.candidate(corner);
        if area > 0.0 {
            let Some(blocker) = self.find_blocker(corner) else {
                return true;
            };
            self.blocked[blocker as usize].push(candidate);
        }
        self.rejected.push(candidate);
        false
    }

    fn find_blocker(&mut self, tip: u32) -> Option<u32> {
        let [a, b, c] = self.points(tip);
        let outline = self.outline;
        let links = &self.links;
        // This is positive inside the ear's angle, and 0 on its sides.
        let depth_in_angle = |corner: u32| {
            let point = outline[corner as usize];
            signed_area([a, b, point]).min(signed_area([b, c, point]))
        };
        // An outline may pass through a point twice, as on the bridge to a hole. That is in the way only at the ear's
        // tip, and only if an edge leads from there into the ear or both run along its sides.
        self.tree.find(tip, [a, b, c], |corner| {
            if outline[corner as usize] != b {
                return true;
            }
            if corner == tip {
                return false;
            }
            let previous = depth_in_angle(links[corner as usize].previous);
            let next = depth_in_angle(links[corner as usize].next);
            previous > 0.0 || next > 0.0 || (previous == 0.0 && next == 0.0)
        })
    }

    fn clip(&mut self, corner: u32) {
        let triangle @ [previous, _, next] = self.triangle(corner);
        let area = signed_area(self.points(corner));
        if area > 0.0 {
            self.indices.extend(triangle);
            self.covered_area += area;
        } else {
            self.dropped_area -= area;
        }

        self.links[previous as usize].next = next;
        self.links[next as usize].previous = previous;
        for changed in triangle {
            self.links[changed as usize].version += 1;
        }
        self.queue.push_back(self.candidate(previous));
        self.queue.push_back(self.candidate(next));
        self.tree.remove(corner);
        self.unblocked
            .extend_from_slice(&self.blocked[corner as usize]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::CUTTING_STEPS;
    use std::f64::consts::TAU;

    fn star(corners: usize, seed: u64) -> Vec<DVec2> {
        let mut random = fastrand::Rng::with_seed(seed);
        let angles = (0..corners).map(|corner| TAU * corner as f64 / corners as f64);
        angles
            .map(|angle| DVec2::from_angle(angle) * (0.1 + random.f64()))
            .collect()
    }

    /// A band that winds outward, with 40 corners to a turn on each side.
    fn spiral(corners: usize) -> Vec<DVec2> {
        let point = |step: usize, offset: f64| {
            let turns = step as f64 / 40.0;
            DVec2::from_angle(turns * TAU) * (1.0 + turns + offset)
        };
        let outside = (0..corners / 2).map(|step| point(step, 0.5));
        let inside = (0..corners / 2).rev().map(|step| point(step, 0.0));
        outside.chain(inside).collect()
    }

    fn points(coordinates: &[[f64; 2]]) -> Vec<DVec2> {
        coordinates.iter().copied().map(DVec2::from).collect()
    }

    #[track_caller]
    fn assert_covered(outline: &[DVec2], tolerance: f64) {
        let indices = triangulate(outline, CUTTING_STEPS).unwrap();
        let triangles = indices.as_chunks::<3>().0.iter();
        let covered: f64 = triangles
            .map(|triangle| signed_area(triangle.map(|index| outline[index as usize])).abs())
            .sum();
        let enclosed: f64 = outline
            .windows(2)
            .map(|edge| signed_area([outline[0], edge[0], edge[1]]))
            .sum();
        assert!(
            (covered / enclosed - 1.0).abs() < tolerance,
            "{covered} is not {enclosed}"
        );
    }

    #[test]
    fn simple_outlines_are_covered_exactly() {
        for seed in 0..200 {
            assert_covered(&star(4 + seed as usize, seed), 1e-9);
        }
        assert_covered(&star(20_000, 1), 1e-9);
        assert_covered(&spiral(20_000), 1e-9);
    }

    #[test]
    fn an_outline_may_touch_itself() {
        #[rustfmt::skip]
        let bridged_hole = points(&[
            [0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0], [0.0, 0.0],
            [1.0, 1.0], [1.0, 3.0], [3.0, 3.0], [3.0, 1.0], [1.0, 1.0],
        ]);
        #[rustfmt::skip]
        let notch_to_a_corner = points(&[
            [0.0, 0.0], [4.0, 0.0], [4.0, 3.0], [0.0, 0.0], [3.0, 4.0], [0.0, 4.0],
        ]);
        assert_covered(&bridged_hole, 1e-9);
        assert_covered(&notch_to_a_corner, 1e-9);
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut petals = Vec::new();
            for corner in star(40, seed) {
                petals.extend(std::iter::repeat_n(corner, random.usize(1..3)));
                if random.u8(..4) == 0 {
                    petals.push(DVec2::ZERO);
                }
            }
            assert_covered(&petals, 1e-9);
        }
    }

    #[test]
    fn tiny_loops_anywhere_leave_the_shape_as_it_is() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut outline = Vec::new();
            for corner in star(30, seed) {
                for _ in 0..random.usize(1..6) {
                    outline.push(corner + DVec2::new(random.f64(), random.f64()) * 1e-5);
                }
            }
            assert_covered(&outline, 1e-3);
        }
    }

    #[test]
    fn it_gives_up_on_a_scribble_and_when_the_steps_run_out() {
        let mut scribble = star(1_000, 1);
        fastrand::Rng::with_seed(1).shuffle(&mut scribble);
        assert_eq!(triangulate(&scribble, 10_000), Err(CutError::Tangled));
        assert_eq!(triangulate(&star(1_000, 1), 1), Err(CutError::TooManySteps));
    }
}
