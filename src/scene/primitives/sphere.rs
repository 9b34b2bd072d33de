//! Spheres and hemispheres, as subdivided octahedra.

use super::PrimitiveBuilder;
use crate::tree::VertexId;
use foldhash::HashMap;
use glam::{IVec3, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

/// The signs of X and Z in each quarter, in the order in which the image wraps around.
const QUARTERS: [(i32, i32); 4] = [(1, -1), (-1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy)]
pub enum Halves {
    Upper,
    Both,
}

impl Halves {
    fn signs_of_y(self) -> &'static [i32] {
        match self {
            Halves::Upper => &[1],
            Halves::Both => &[1, -1],
        }
    }

    /// The angle from the top at which the image ends.
    fn polar_range(self) -> f32 {
        match self {
            Halves::Upper => FRAC_PI_2,
            Halves::Both => PI,
        }
    }
}

pub fn build(builder: &mut PrimitiveBuilder<'_>, radius: f32, density: u32, halves: Halves) {
    // The first vertex at each grid point on the border between octants.
    let mut seams = HashMap::default();
    for &y in halves.signs_of_y() {
        for (quarter, (x, z)) in QUARTERS.into_iter().enumerate() {
            let octant = Octant {
                signs: IVec3::new(x, y, z),
                quarter,
                halves,
                density: density as i32,
                first_vertex: builder.next_vertex(),
            };
            octant.add_vertices(builder, radius, &mut seams);
            octant.add_faces(builder);
        }
    }
}

/// One face of the octahedron. It is a triangular grid whose rows run along X, and whose columns run along Z.
struct Octant {
    signs: IVec3,
    /// An index into [`QUARTERS`].
    quarter: usize,
    halves: Halves,
    density: i32,
    first_vertex: VertexId,
}

impl Octant {
    fn add_vertices(
        &self,
        builder: &mut PrimitiveBuilder<'_>,
        radius: f32,
        seams: &mut HashMap<IVec3, VertexId>,
    ) {
        for row in 0..=self.density {
            for column in 0..=self.density - row {
                let grid_point = IVec3::new(row, self.density - row - column, column) * self.signs;
                let direction = grid_point.as_vec3().normalize();
                let vertex = builder.add_vertex(direction * radius, self.uv(direction));
                let is_on_seam = grid_point.abs().min_element() == 0;
                if is_on_seam {
                    builder.weld(vertex, *seams.entry(grid_point).or_insert(vertex));
                }
            }
        }
    }

    fn add_faces(&self, builder: &mut PrimitiveBuilder<'_>) {
        for row in 0..self.density {
            for column in 0..self.density - row {
                let corner = self.vertex(row, column);
                let next_column = self.vertex(row, column + 1);
                let next_row = self.vertex(row + 1, column);
                builder.add_face(self.facing_outward([corner, next_column, next_row]));
                if row + column < self.density - 1 {
                    let opposite = self.vertex(row + 1, column + 1);
                    builder.add_face(self.facing_outward([next_row, next_column, opposite]));
                }
            }
        }
    }

    fn vertex(&self, row: i32, column: i32) -> VertexId {
        // The first row has `density + 1` vertices, and each further row has one fewer.
        let row_start = row * (self.density + 1) - row * (row - 1) / 2;
        self.first_vertex + (row_start + column) as usize
    }

    /// An odd number of reflections turns a triangle over, so its corners are reversed.
    fn facing_outward(&self, [a, b, c]: [VertexId; 3]) -> [VertexId; 3] {
        if self.signs.element_product() < 0 {
            [c, b, a]
        } else {
            [a, b, c]
        }
    }

    /// Measuring within the octant keeps u from jumping at the seam.
    fn uv(&self, direction: Vec3) -> Vec2 {
        let x = direction.x.abs();
        let z = direction.z.abs();
        let is_pole = x + z == 0.0;
        let within_quarter = if is_pole {
            0.5
        } else if self.signs.x == self.signs.z {
            x.atan2(z) / FRAC_PI_2
        } else {
            z.atan2(x) / FRAC_PI_2
        };
        let u = (self.quarter as f32 + within_quarter) / QUARTERS.len() as f32;
        let v = direction.y.clamp(-1.0, 1.0).acos() / self.halves.polar_range();
        Vec2::new(u, v)
    }
}
