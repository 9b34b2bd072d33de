//! The primitives that are made of rings about the Y axis.

use super::PrimitiveBuilder;
use crate::tree::VertexId;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f64::consts::TAU;

/// A sine or cosine below this is rounding noise, and stands for 0.
const ROUNDING_NOISE: f64 = 1e-12;
/// The v coordinate at the top of an image.
const IMAGE_TOP: f32 = 0.0;
const IMAGE_BOTTOM: f32 = 1.0;

pub fn cone(builder: &mut PrimitiveBuilder<'_>, height: f32, radius: f32, sides: u32) {
    let base = add_closed_ring(builder, radius, 0.0, IMAGE_BOTTOM, sides);
    // Each side has its own copy of the apex, above the middle of its strip of the image.
    let first_apex = builder.next_vertex();
    for side in 0..sides {
        let u = (side as f32 + 0.5) / sides as f32;
        let apex = builder.add_vertex(Vec3::Y * height, Vec2::new(u, IMAGE_TOP));
        builder.weld(apex, first_apex);
        builder.add_face([apex, base.vertex(side), base.vertex(side + 1)]);
    }
}

pub fn cylinder(
    builder: &mut PrimitiveBuilder<'_>,
    height: f32,
    bottom_radius: f32,
    top_radius: f32,
    sides: u32,
) {
    let lower = add_closed_ring(builder, bottom_radius, 0.0, IMAGE_BOTTOM, sides);
    let upper = add_closed_ring(builder, top_radius, height, IMAGE_TOP, sides);
    add_band(builder, lower, upper, sides);
}

pub fn disc(builder: &mut PrimitiveBuilder<'_>, height: f32, radius: f32, sides: u32) {
    let centre = builder.add_vertex(Vec3::Y * height, Vec2::splat(0.5));
    let rim = Ring {
        first: builder.next_vertex(),
    };
    for side in 0..sides {
        let direction = ring_point(radius.signum(), 0.0, side, sides);
        let position = ring_point(radius, height, side, sides);
        builder.add_vertex(position, direction.xz() * 0.5 + 0.5);
    }
    for side in 0..sides {
        builder.add_face([centre, rim.vertex(side), rim.vertex((side + 1) % sides)]);
    }
}

pub fn torus(
    builder: &mut PrimitiveBuilder<'_>,
    ring_radius: f32,
    tube_radius: f32,
    ring_sides: u32,
    tube_sides: u32,
) {
    // Rings run from the inside over the top, so that v runs downward on the outside, which is what one sees.
    let inside = tube_sides / 2;
    let sign = ring_radius.signum();
    let mut rings = Vec::new();
    for row in 0..=tube_sides {
        let around_tube = unit_circle(inside + tube_sides - row, tube_sides);
        let radius = ring_radius.abs() + around_tube.x * tube_radius.abs();
        let y = around_tube.y * tube_radius;
        let v = row as f32 / tube_sides as f32;
        let ring = add_ring(builder, ring_sides, v, |step| {
            let around = unit_circle(step, ring_sides);
            Vec3::new(sign * radius * around.x, y, -radius * around.y)
        });
        rings.push(ring);
        let original = rings[(row % tube_sides) as usize];
        builder.weld(ring.vertex(ring_sides), original.vertex(0));
    }

    // The last ring lies on the first.
    let last = rings[tube_sides as usize];
    for step in 0..ring_sides {
        builder.weld(last.vertex(step), rings[0].vertex(step));
    }
    for pair in rings.windows(2) {
        add_band(builder, pair[1], pair[0], ring_sides);
    }
}

/// Vertices that follow one another around a circle.
#[derive(Clone, Copy)]
struct Ring {
    first: VertexId,
}

impl Ring {
    fn vertex(self, step: u32) -> VertexId {
        self.first + step as usize
    }
}

/// Adds `steps + 1` vertices along one row of the image. The last lies on the first, but at the image's other edge.
fn add_ring(
    builder: &mut PrimitiveBuilder<'_>,
    steps: u32,
    v: f32,
    position: impl Fn(u32) -> Vec3,
) -> Ring {
    let first = builder.next_vertex();
    for step in 0..=steps {
        let u = step as f32 / steps as f32;
        builder.add_vertex(position(step), Vec2::new(u, v));
    }
    Ring { first }
}

/// Adds a level ring that is smooth across its seam.
fn add_closed_ring(
    builder: &mut PrimitiveBuilder<'_>,
    radius: f32,
    y: f32,
    v: f32,
    sides: u32,
) -> Ring {
    let ring = add_ring(builder, sides, v, |step| ring_point(radius, y, step, sides));
    builder.weld(ring.vertex(sides), ring.vertex(0));
    ring
}

/// Joins two rings with quads.
fn add_band(builder: &mut PrimitiveBuilder<'_>, lower: Ring, upper: Ring, sides: u32) {
    for side in 0..sides {
        builder.add_face([
            lower.vertex(side),
            lower.vertex(side + 1),
            upper.vertex(side + 1),
            upper.vertex(side),
        ]);
    }
}

/// A negative radius makes the ring run the other way, which turns the shape inside out.
fn ring_point(radius: f32, y: f32, step: u32, steps: u32) -> Vec3 {
    let around = unit_circle(step, steps);
    Vec3::new(radius * around.x, y, -radius.abs() * around.y)
}

/// The cosine and sine at `step` of `steps` around a circle, exact at the quarters and the same at both ends.
fn unit_circle(step: u32, steps: u32) -> Vec2 {
    let angle = TAU * f64::from(step % steps) / f64::from(steps);
    let (sine, cosine) = angle.sin_cos();
    Vec2::new(without_noise(cosine), without_noise(sine))
}

fn without_noise(value: f64) -> f32 {
    if value.abs() < ROUNDING_NOISE {
        0.0
    } else {
        value as f32
    }
}
