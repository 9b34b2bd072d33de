//! Counting what faces draw, without building it.

use super::GeometrySampling;
use std::ops::AddAssign;

/// Numbers of solid triangles, line segments and points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Solid triangles; a two-sided one counts once.
    pub triangles: u64,
    /// Line segments.
    pub lines: u64,
    /// Points.
    pub points: u64,
}

impl Counts {
    /// All three together.
    pub fn total(self) -> u64 {
        self.triangles
            .saturating_add(self.lines)
            .saturating_add(self.points)
    }

    /// The one count that a sampling draws, with 0 for the others.
    #[inline]
    fn only(self, sampling: GeometrySampling) -> Counts {
        let none = Counts::default();
        match sampling {
            GeometrySampling::Solid => Counts {
                triangles: self.triangles,
                ..none
            },
            GeometrySampling::Wireframe => Counts {
                lines: self.lines,
                ..none
            },
            GeometrySampling::Pointcloud => Counts {
                points: self.points,
                ..none
            },
        }
    }
}

impl AddAssign for Counts {
    #[inline]
    fn add_assign(&mut self, more: Counts) {
        self.triangles += more.triangles;
        self.lines += more.lines;
        self.points += more.points;
    }
}

/// What some faces draw, with their own materials and with any that ProtoInstanceGeometry may force on them.
#[derive(Clone, Copy, Debug, Default)]
pub struct FaceTally {
    own: Counts,
    /// Each count as if all faces had the sampling that draws it.
    possible: Counts,
}

impl FaceTally {
    /// Adds `faces` faces with `corners` corners each, and tells how many elements that is.
    #[inline]
    pub fn add(&mut self, faces: u64, corners: u64, sampling: GeometrySampling) -> u64 {
        // A polygon's outline is closed. XPGL's lines and points have two corners and one, and are not.
        let lines = if corners > 2 {
            corners
        } else {
            corners.saturating_sub(1)
        };
        let possible = Counts {
            triangles: faces * corners.saturating_sub(2),
            lines: faces * lines,
            points: faces * corners,
        };
        let own = possible.only(sampling);
        self.possible += possible;
        self.own += own;
        own.total()
    }

    pub fn counts(&self, forced: Option<GeometrySampling>) -> Counts {
        match forced {
            Some(sampling) => self.possible.only(sampling),
            None => self.own,
        }
    }
}
