//! Gives primitives their vertices and faces.

use super::normals::Weld;
use crate::tree::{Primitive, Shape, Tree, Vertex, VertexId};
use foldhash::HashMap;
use glam::{IVec3, Vec2, Vec3};
use std::f32::consts::PI;
use std::f64::consts::TAU;

pub fn build_all(tree: &mut Tree) -> Vec<Weld> {
    let mut welds = Vec::new();
    for primitive in std::mem::take(&mut tree.primitives) {
        let mut mesh = Mesh {
            tree,
            primitive,
            welds: &mut welds,
        };
        match primitive.shape {
            Shape::Block { size } => mesh.block(size),
            Shape::Cone {
                height,
                radius,
                sides,
            } => mesh.cone(height, radius, sides),
            Shape::Cylinder {
                height,
                bottom,
                top,
                sides,
            } => mesh.cylinder(height, [bottom, top], sides),
            Shape::Disc {
                height,
                radius,
                sides,
            } => mesh.disc(height, radius, sides),
            Shape::Sphere { radius, density } => mesh.sphere(radius, density as i32, &[1, -1]),
            Shape::Hemisphere { radius, density } => mesh.sphere(radius, density as i32, &[1]),
            Shape::Torus {
                ring,
                tube,
                ring_sides,
                tube_sides,
            } => mesh.torus(ring, tube, ring_sides, tube_sides),
        }
    }
    welds
}

/// The cosine and sine at `step` of `steps` around a circle, exact at the quarters and the same at both ends.
fn circle(step: u32, steps: u32) -> Vec2 {
    let (sine, cosine) = (TAU * f64::from(step % steps) / f64::from(steps)).sin_cos();
    Vec2::from([cosine, sine].map(|value| {
        if value.abs() < 1e-12 {
            0.0
        } else {
            value as f32
        }
    }))
}

fn ring_point(radius: f32, y: f32, step: u32, steps: u32) -> Vec3 {
    let around = circle(step, steps);
    Vec3::new(radius * around.x, y, -radius.abs() * around.y)
}

fn nth(first: VertexId, offset: u32) -> VertexId {
    VertexId::new(first.index() + offset as usize)
}

struct Mesh<'a> {
    tree: &'a mut Tree,
    primitive: Primitive,
    welds: &'a mut Vec<Weld>,
}

impl Mesh<'_> {
    fn vertex(&mut self, position: Vec3, uv: Vec2) -> VertexId {
        let Primitive {
            group,
            matrix,
            source_offset,
            ..
        } = self.primitive;
        self.tree.add_vertex(
            group,
            Vertex {
                position: matrix.transform_point3(position),
                uv,
                source_offset,
            },
        )
    }

    /// The group's tally counted these faces when the primitive was read.
    fn face<const N: usize>(&mut self, corners: [VertexId; N]) {
        let face = self.tree.geometry.add_face(
            corners,
            self.primitive.material,
            self.primitive.source_offset,
        );
        self.tree.groups[self.primitive.group].faces.push(face);
    }

    /// Adds `steps + 1` vertices at height `v` of the image, the last on the first, and gives the first.
    fn ring(&mut self, steps: u32, v: f32, point: impl Fn(u32) -> Vec3) -> VertexId {
        let first = self.tree.geometry.vertices.next_idx();
        for step in 0..=steps {
            self.vertex(point(step), Vec2::new(step as f32 / steps as f32, v));
        }
        first
    }

    fn weld(&mut self, copy: VertexId, original: VertexId) {
        if copy != original {
            self.welds.push(Weld { copy, original });
        }
    }

    fn closed_ring(&mut self, radius: f32, y: f32, v: f32, sides: u32) -> VertexId {
        let first = self.ring(sides, v, |step| ring_point(radius, y, step, sides));
        self.weld(nth(first, sides), first);
        first
    }

    fn band(&mut self, lower: VertexId, upper: VertexId, sides: u32) {
        for side in 0..sides {
            self.face([
                nth(lower, side),
                nth(lower, side + 1),
                nth(upper, side + 1),
                nth(upper, side),
            ]);
        }
    }

    /// No corner is shared between sides, which keeps a block flat-shaded under vertex lighting too.
    fn block(&mut self, size: Vec3) {
        use Vec3 as V;
        for (right, up) in [
            (V::X, V::Y),
            (V::NEG_Z, V::Y),
            (V::NEG_X, V::Y),
            (V::Z, V::Y),
            (V::X, V::NEG_Z),
            (V::X, V::Z),
        ] {
            let corners = [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(|(u, v)| {
                self.vertex(
                    (right.cross(up) * 0.5 + right * (u - 0.5) + up * (0.5 - v)) * size,
                    Vec2::new(u, v),
                )
            });
            self.face(corners);
        }
    }

    fn cone(&mut self, height: f32, radius: f32, sides: u32) {
        let base = self.closed_ring(radius, 0.0, 1.0, sides);
        let first_apex = self.tree.geometry.vertices.next_idx();
        for side in 0..sides {
            let apex = self.vertex(
                Vec3::Y * height,
                Vec2::new((side as f32 + 0.5) / sides as f32, 0.0),
            );
            self.weld(apex, first_apex);
            self.face([apex, nth(base, side), nth(base, side + 1)]);
        }
    }

    fn cylinder(&mut self, height: f32, [bottom, top]: [f32; 2], sides: u32) {
        let (lower, upper) = (
            self.closed_ring(bottom, 0.0, 1.0, sides),
            self.closed_ring(top, height, 0.0, sides),
        );
        self.band(lower, upper, sides);
    }

    fn disc(&mut self, height: f32, radius: f32, sides: u32) {
        let centre = self.vertex(Vec3::Y * height, Vec2::splat(0.5));
        for side in 0..sides {
            let unit = ring_point(radius.signum(), 0.0, side, sides);
            self.vertex(
                ring_point(radius, height, side, sides),
                Vec2::new(unit.x, unit.z) * 0.5 + 0.5,
            );
        }
        for side in 0..sides {
            self.face([
                centre,
                nth(centre, 1 + side),
                nth(centre, 1 + (side + 1) % sides),
            ]);
        }
    }

    fn torus(&mut self, ring: f32, tube: f32, ring_sides: u32, tube_sides: u32) {
        // Rings run from the inside over the top, so that v runs downward on the outside, which is what one sees.
        let start = tube_sides / 2;
        let first = self.tree.geometry.vertices.next_idx();
        let vertex = |row: u32, column: u32| nth(first, row * (ring_sides + 1) + column);
        for row in 0..=tube_sides {
            let section =
                circle(start + tube_sides - row, tube_sides) * Vec2::new(tube.abs(), tube);
            let radius = (ring.abs() + section.x) * ring.signum();
            self.ring(ring_sides, row as f32 / tube_sides as f32, |step| {
                let around = circle(step, ring_sides);
                Vec3::new(
                    radius * around.x,
                    section.y,
                    -radius * ring.signum() * around.y,
                )
            });
            self.weld(vertex(row, ring_sides), vertex(row % tube_sides, 0));
        }
        (0..ring_sides).for_each(|column| self.weld(vertex(tube_sides, column), vertex(0, column)));
        (0..tube_sides).for_each(|row| self.band(vertex(row + 1, 0), vertex(row, 0), ring_sides));
    }

    /// Builds the four octants above the equator for a 1 in `halves`, and those below for a -1.
    fn sphere(&mut self, radius: f32, density: i32, halves: &[i32]) {
        let mut seams = HashMap::default();
        for &y in halves {
            for (quarter, (x, z)) in [(1, -1), (-1, -1), (-1, 1), (1, 1)].into_iter().enumerate() {
                let octant = Octant {
                    signs: IVec3::new(x, y, z),
                    quarter: quarter as f32,
                    latitude: PI / 2.0 * halves.len() as f32,
                };
                self.octant(radius, density, &octant, &mut seams);
            }
        }
    }

    fn octant(
        &mut self,
        radius: f32,
        density: i32,
        octant: &Octant,
        seams: &mut HashMap<IVec3, VertexId>,
    ) {
        let first = self.tree.geometry.vertices.next_idx();
        for a in 0..=density {
            for b in 0..=density - a {
                let point = IVec3::new(a, density - a - b, b) * octant.signs;
                let direction = point.as_vec3().normalize();
                let vertex = self.vertex(direction * radius, octant.uv(direction));
                if point.abs().min_element() == 0 {
                    self.weld(vertex, *seams.entry(point).or_insert(vertex));
                }
            }
        }
        let at = |a: i32, b: i32| nth(first, (a * (density + 1) - a * (a - 1) / 2 + b) as u32);
        let is_mirrored = octant.signs.element_product() < 0;
        let mut triangle =
            |[p, q, r]: [VertexId; 3]| self.face(if is_mirrored { [r, q, p] } else { [p, q, r] });
        for a in 0..density {
            for b in 0..density - a {
                triangle([at(a, b), at(a, b + 1), at(a + 1, b)]);
                if a + b < density - 1 {
                    triangle([at(a + 1, b), at(a, b + 1), at(a + 1, b + 1)]);
                }
            }
        }
    }
}

struct Octant {
    signs: IVec3,
    /// Which quarter of the way around it covers, from 0 to 3.
    quarter: f32,
    /// The angle from the top at which the image ends.
    latitude: f32,
}

impl Octant {
    /// Measuring within the octant keeps u from jumping at the seam.
    fn uv(&self, direction: Vec3) -> Vec2 {
        let (x, z) = (direction.x.abs(), direction.z.abs());
        let within = match (x + z == 0.0, self.signs.x == self.signs.z) {
            (true, _) => 0.5,
            (false, true) => x.atan2(z) / (PI / 2.0),
            (false, false) => z.atan2(x) / (PI / 2.0),
        };
        Vec2::new(
            (self.quarter + within) / 4.0,
            direction.y.clamp(-1.0, 1.0).acos() / self.latitude,
        )
    }
}
