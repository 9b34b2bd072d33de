//! A human figure that stands beside a model to show its scale.

use super::GuideBuilder;
use super::figure_shape::{self, FIGURE};
use crate::math::Bounds;
use crate::render::packing::pack_color;
use crate::render::viewpoint::Viewpoint;
use glam::{DVec3, Vec3};
use std::f32::consts::TAU;

/// Half the figure's width and half its depth, as fractions of its height.
const HALF_WIDTH: f64 = 0.16;
const HALF_DEPTH: f64 = 0.09;
/// The gap between the figure and the model, as a fraction of the figure's height.
const GAP: f64 = 0.12;

/// The figure keeps one soft light of its own, from the upper left of the picture, under every kind of lighting.
const TOWARD_LIGHT: Vec3 = Vec3::new(-0.42, 0.52, 0.744);
/// A cool grey, which shows on dark and light backgrounds and does not pass for a part of the model.
const SHADED_COLOR: Vec3 = Vec3::new(0.27, 0.32, 0.41);
const LIT_COLOR: Vec3 = Vec3::new(0.74, 0.79, 0.87);
/// What is added where the surface turns away from the eye, to bring out the outline.
const RIM_COLOR: Vec3 = Vec3::new(0.10, 0.12, 0.15);

/// The shadow is an oval with these radii, in metres, which fades from its middle.
const SHADOW_RADII: Vec3 = Vec3::new(0.5, 0.0, 0.42);
const SHADOW_ALPHA: f32 = 0.42;
const SHADOW_RINGS: u8 = 7;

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

    pub(super) fn add_body(&self, builder: &mut GuideBuilder, viewpoint: &Viewpoint) {
        let orientation = viewpoint.orientation.as_quat();
        let toward_light = orientation * TOWARD_LIGHT;
        let toward_eye = orientation * Vec3::Z;
        for (&position, normal) in FIGURE.positions.iter().zip(&FIGURE.normals) {
            // Half-Lambert shading wraps around the body, so that no side of it is flat.
            let light = normal.dot(toward_light).midpoint(1.0).powi(2);
            let rim = (1.0 - normal.dot(toward_eye).abs()).powi(3);
            let color = SHADED_COLOR.lerp(LIT_COLOR, light) + RIM_COLOR * rim;
            builder.add_vertex(self.place(position), pack_color(color.extend(1.0)));
        }
        builder.chunk.indices.extend(&FIGURE.indices);
    }

    pub(super) fn add_shadow(&self, builder: &mut GuideBuilder) {
        // The rings go from the outside in, so that the faces between them face up.
        for ring in (0..SHADOW_RINGS).rev() {
            let radius = f32::from(ring) / f32::from(SHADOW_RINGS - 1);
            let alpha = SHADOW_ALPHA * (1.0 - radius * radius).powi(3);
            for side in 0..figure_shape::SIDES {
                let (sine, cosine) = (TAU * side as f32 / figure_shape::SIDES as f32).sin_cos();
                let position = Vec3::new(sine, 0.0, cosine) * SHADOW_RADII * radius;
                builder.add_vertex(self.place(position), pack_color(Vec3::ZERO.extend(alpha)));
            }
        }
        figure_shape::join_rings(0, SHADOW_RINGS.into(), &mut builder.chunk.indices);
    }

    /// From metres, measured from between the feet, to the model's space.
    fn place(&self, position: Vec3) -> DVec3 {
        self.position + position.as_dvec3() * (self.height / ReferenceFigure::HEIGHT_IN_METRES)
    }
}
