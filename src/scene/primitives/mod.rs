//! Gives primitives their vertices and faces.

mod round;
mod sphere;

use super::normals::Weld;
use crate::tree::{Primitive, Shape, Tree, Vertex, VertexId};
use glam::{Vec2, Vec3};
use sphere::Halves;

/// For each side of a block, the directions that are right and up in its image.
const BLOCK_SIDES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Z, Vec3::Y),
    (Vec3::X, Vec3::NEG_Z),
    (Vec3::X, Vec3::Z),
];
/// The corners of an image, counter-clockwise from the bottom left.
const IMAGE_CORNERS: [Vec2; 4] = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];

/// Adds the geometry of all primitives to the tree, and tells which of the new vertices must share a normal.
pub fn build_all(tree: &mut Tree) -> Vec<Weld> {
    let mut welds = Vec::new();
    for primitive in std::mem::take(&mut tree.primitives) {
        let mut builder = PrimitiveBuilder {
            tree,
            primitive,
            welds: &mut welds,
        };
        builder.build();
    }
    welds
}

struct PrimitiveBuilder<'a> {
    tree: &'a mut Tree,
    primitive: Primitive,
    welds: &'a mut Vec<Weld>,
}

impl PrimitiveBuilder<'_> {
    fn build(&mut self) {
        match self.primitive.shape {
            Shape::Block { size } => block(self, size),
            Shape::Cone {
                height,
                radius,
                sides,
            } => round::cone(self, height, radius, sides),
            Shape::Cylinder {
                height,
                bottom,
                top,
                sides,
            } => round::cylinder(self, height, bottom, top, sides),
            Shape::Disc {
                height,
                radius,
                sides,
            } => round::disc(self, height, radius, sides),
            Shape::Sphere { radius, density } => sphere::build(self, radius, density, Halves::Both),
            Shape::Hemisphere { radius, density } => {
                sphere::build(self, radius, density, Halves::Upper);
            }
            Shape::Torus {
                ring,
                tube,
                ring_sides,
                tube_sides,
            } => round::torus(self, ring, tube, ring_sides, tube_sides),
        }
    }

    /// The id that the next vertex will get.
    fn next_vertex(&self) -> VertexId {
        self.tree.geometry.vertices.next_idx()
    }

    fn add_vertex(&mut self, position: Vec3, uv: Vec2) -> VertexId {
        let vertex = Vertex {
            position: self.primitive.matrix.transform_point3(position),
            uv,
            source_offset: self.primitive.source_offset,
        };
        self.tree.add_vertex(self.primitive.group, vertex)
    }

    /// This leaves the group's tally alone, which counted the faces when the primitive was read.
    fn add_face<const N: usize>(&mut self, corners: [VertexId; N]) {
        let primitive = &self.primitive;
        let geometry = &mut self.tree.geometry;
        let face = geometry.add_face(corners, primitive.material, primitive.source_offset);
        self.tree.groups[primitive.group].faces.push(face);
    }

    fn weld(&mut self, copy: VertexId, original: VertexId) {
        if copy != original {
            self.welds.push(Weld { copy, original });
        }
    }
}

/// No corner is shared between sides, which keeps a block flat-shaded under vertex lighting too.
fn block(builder: &mut PrimitiveBuilder<'_>, size: Vec3) {
    for (right, up) in BLOCK_SIDES {
        let centre = right.cross(up) * 0.5;
        let corners = IMAGE_CORNERS.map(|uv| {
            let on_unit_cube = centre + right * (uv.x - 0.5) + up * (0.5 - uv.y);
            builder.add_vertex(on_unit_cube * size, uv)
        });
        builder.add_face(corners);
    }
}
