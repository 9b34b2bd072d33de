//! The seven primitives, as a script gives them.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Block {
        size: Vec3,
    },
    Cone {
        height: f32,
        radius: f32,
        sides: u32,
    },
    Cylinder {
        height: f32,
        /// The radius at the bottom.
        bottom: f32,
        /// The radius at the top.
        top: f32,
        sides: u32,
    },
    Disc {
        height: f32,
        radius: f32,
        sides: u32,
    },
    Sphere {
        radius: f32,
        density: u32,
    },
    Hemisphere {
        radius: f32,
        density: u32,
    },
    Torus {
        /// The radius of the circle that runs through the tube's middle.
        ring: f32,
        /// The radius of the tube.
        tube: f32,
        ring_sides: u32,
        tube_sides: u32,
    },
}

impl Shape {
    /// How many faces it has, and how many corners each.
    pub fn faces_and_corners(self) -> (u64, u64) {
        // Each octant of a sphere has the square of its density in triangles.
        let octants = |count: u64, density: u32| u64::from(density).pow(2).saturating_mul(count);
        match self {
            Shape::Block { .. } => (6, 4),
            Shape::Cone { sides, .. } | Shape::Disc { sides, .. } => (sides.into(), 3),
            Shape::Cylinder { sides, .. } => (sides.into(), 4),
            Shape::Sphere { density, .. } => (octants(8, density), 3),
            Shape::Hemisphere { density, .. } => (octants(4, density), 3),
            Shape::Torus {
                ring_sides,
                tube_sides,
                ..
            } => (u64::from(ring_sides) * u64::from(tube_sides), 4),
        }
    }

    /// No coordinate of it is larger than this.
    pub fn reach(self) -> f32 {
        match self {
            Shape::Block { size } => size.abs().max_element(),
            Shape::Cone { height, radius, .. } | Shape::Disc { height, radius, .. } => {
                height.abs().max(radius.abs())
            }
            Shape::Cylinder {
                height,
                bottom,
                top,
                ..
            } => height.abs().max(bottom.abs()).max(top.abs()),
            Shape::Sphere { radius, .. } | Shape::Hemisphere { radius, .. } => radius.abs(),
            Shape::Torus { ring, tube, .. } => ring.abs() + tube.abs(),
        }
    }

    pub fn triangles(self) -> u64 {
        let (faces, corners) = self.faces_and_corners();
        faces.saturating_mul(corners - 2)
    }
}
