//! A human figure that stands beside a model to show its scale.

use crate::math::Bounds;
use glam::DVec3;

/// Half the figure's width and half its depth, as fractions of its height.
const HALF_WIDTH: f64 = 0.16;
const HALF_DEPTH: f64 = 0.09;
/// The gap between the figure and the model, as a fraction of the figure's height.
const GAP: f64 = 0.12;

/// It is only drawn: it is no part of the model, its bounds or picking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReferenceFigure {
    /// The point between its feet, in the model's units. It faces +Z.
    pub position: DVec3,
    /// In the model's units.
    pub height: f64,
}

impl ReferenceFigure {
    pub const HEIGHT_IN_METRES: f64 = 1.8;

    /// A figure that stands on the plane y = 0, to the left of a model as seen from the front.
    pub fn beside(model: Bounds, metres_per_unit: f64) -> ReferenceFigure {
        let height = ReferenceFigure::HEIGHT_IN_METRES / metres_per_unit;
        let x = model.min.x - (GAP + HALF_WIDTH) * height;
        // It stands near the front, so that a deep model does not hide it from a corner.
        let z = (model.max.z - HALF_DEPTH * height).max(model.centre().z);
        ReferenceFigure {
            position: DVec3::new(x, 0.0, z),
            height,
        }
    }

    /// A box that holds it, for a camera that is to keep it in the picture.
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.position + DVec3::new(-HALF_WIDTH, 0.0, -HALF_DEPTH) * self.height,
            max: self.position + DVec3::new(HALF_WIDTH, 1.0, HALF_DEPTH) * self.height,
        }
    }
}
