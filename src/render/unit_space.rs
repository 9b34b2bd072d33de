//! The space in which the GPU works. The model at rest fills the unit sphere there, whatever its size.

use crate::math::Bounds;
use glam::{DAffine3, DVec3};

/// The sphere around a model that becomes the unit sphere.
#[derive(Clone, Copy, Debug)]
pub struct UnitSpace {
    pub centre: DVec3,
    pub radius: f64,
}

impl UnitSpace {
    pub fn around(bounds: Option<Bounds>) -> UnitSpace {
        let centre = bounds.map_or(DVec3::ZERO, Bounds::centre);
        let mut radius = bounds.map_or(0.0, Bounds::radius);
        if radius <= 0.0 {
            radius = centre.length().max(1.0);
        }
        UnitSpace { centre, radius }
    }

    pub fn model_from_unit(&self) -> DAffine3 {
        DAffine3::from_translation(self.centre) * DAffine3::from_scale(DVec3::splat(self.radius))
    }

    pub fn unit_from_model(&self) -> DAffine3 {
        self.model_from_unit().inverse()
    }
}
