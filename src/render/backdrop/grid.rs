//! The spacing and the extent of the ground grid.

use crate::render::viewpoint::Viewpoint;
use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

/// `shaders/backdrop.wgsl` has the same constant.
const CELLS_PER_MAJOR_LINE: f64 = 10.0;
/// The spacing grows tenfold when half the picture's height would span more cells than this.
const MAX_CELLS_IN_HALF_HEIGHT: f64 = 25.0;
/// Where the grid has faded out, in half heights of the picture.
const RADIUS: f64 = 3.6;
/// A field of view that is wider than this takes in more of the ground, so the radius grows with it.
const NARROW_VIEW: f64 = 36f64.to_radians();
/// The opacity of the lines between the major ones, when they are farthest apart and when they are most crowded.
const SPARSE_OPACITY: f64 = 0.62;
const CROWDED_OPACITY: f64 = 0.24;

/// The part of the plane y = 0 that is ruled for a viewpoint.
pub struct Grid {
    /// A power of ten, in the model's units.
    pub spacing: f64,
    pub(in crate::render) radius: f64,
    /// The length that the spacing is chosen for.
    scale: f64,
    centre: DVec2,
}

impl Grid {
    pub fn seen_from(viewpoint: &Viewpoint) -> Grid {
        let focus = viewpoint.focus();
        // A view of something high above the ground needs a coarser grid, since the ground is farther away.
        let scale = viewpoint.half_height().max(focus.y.abs());
        Grid {
            spacing: 10f64.powf((scale / MAX_CELLS_IN_HALF_HEIGHT).log10().ceil()),
            radius: scale * RADIUS * (viewpoint.field_of_view / NARROW_VIEW).max(1.0),
            scale,
            centre: focus.xz(),
        }
    }

    /// The crossing of major lines that is nearest to the centre. Counting cells from there keeps the numbers small.
    pub(super) fn origin(&self) -> DVec3 {
        let major_spacing = self.spacing * CELLS_PER_MAJOR_LINE;
        let origin = (self.centre / major_spacing).round() * major_spacing;
        DVec3::new(origin.x, 0.0, origin.y)
    }

    pub(super) fn centre_in_cells(&self) -> DVec2 {
        (self.centre - self.origin().xz()) / self.spacing
    }

    /// The minor lines fade as they crowd, so that the spacing changes without a jump.
    pub(super) fn minor_opacity(&self) -> f64 {
        let crowding = self.scale / self.spacing / MAX_CELLS_IN_HALF_HEIGHT;
        FloatExt::lerp(SPARSE_OPACITY, CROWDED_OPACITY, crowding.clamp(0.0, 1.0))
    }
}
