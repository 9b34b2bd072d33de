//! All vertices and faces of a model, in flat arrays.

use super::{FaceId, MaterialId, VertexId};
use crate::source::SourceOffset;
use glam::{Vec2, Vec3, Vec4};
use index_vec::IndexVec;

/// A guess at how many bytes of a script there are for each vertex, and for each face.
const SCRIPT_BYTES_PER_ELEMENT: usize = 40;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In the space of its clump or prototype.
    pub position: Vec3,
    /// With 0 0 at the image's top left.
    pub uv: Vec2,
    pub source_offset: SourceOffset,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// Its corners run from here to the next face's.
    first_corner: u32,
    pub material: MaterialId,
    pub source_offset: SourceOffset,
}

#[derive(Debug, Default)]
pub struct Geometry {
    pub vertices: IndexVec<VertexId, Vertex>,
    pub faces: IndexVec<FaceId, Face>,
    corners: Vec<VertexId>,
    // Most models have none of the following, so each list ends with its last entry that is set.
    /// The unit normals that the file gives; zero where a vertex has none.
    pub normals: IndexVec<VertexId, Vec3>,
    pub prelights: IndexVec<VertexId, Vec3>,
    pub colors: IndexVec<VertexId, Vec4>,
    /// In the order of the faces.
    pub face_tags: Vec<(FaceId, i32)>,
}

impl Geometry {
    /// Makes room for what a script is likely to hold, so that the arrays need not be copied as they grow.
    pub fn reserve_for_script(&mut self, script_bytes: usize) {
        let elements = script_bytes / SCRIPT_BYTES_PER_ELEMENT;
        // The guess may be far too high, so a system that refuses it is no failure.
        _ = self.vertices.raw.try_reserve(elements);
        _ = self.faces.raw.try_reserve(elements);
        _ = self.corners.try_reserve(elements * 3);
    }

    #[inline]
    pub fn add_face(
        &mut self,
        corners: impl IntoIterator<Item = VertexId>,
        material: MaterialId,
        source_offset: SourceOffset,
    ) -> FaceId {
        let first_corner = self.corners.len() as u32;
        self.corners.extend(corners);
        self.faces.push(Face {
            first_corner,
            material,
            source_offset,
        })
    }

    /// A polygon's corners. XPGL's lines and points are faces with two corners and with one.
    #[inline]
    pub fn corners(&self, face: FaceId) -> &[VertexId] {
        let start = self.faces[face].first_corner as usize;
        let end = match self.faces.get(face.index() + 1) {
            Some(next) => next.first_corner as usize,
            None => self.corners.len(),
        };
        &self.corners[start..end]
    }

    /// Each corner with the one after it.
    pub fn edges(&self, face: FaceId) -> impl Iterator<Item = [VertexId; 2]> {
        let corners = self.corners(face);
        let closing = match corners {
            [first, _, .., last] => Some([*last, *first]),
            _ => None,
        };
        corners
            .windows(2)
            .map(|pair| [pair[0], pair[1]])
            .chain(closing)
    }

    #[inline]
    pub fn position(&self, vertex: VertexId) -> Vec3 {
        self.vertices[vertex].position
    }

    #[inline]
    pub fn prelight(&self, vertex: VertexId) -> Vec3 {
        self.prelights.get(vertex).copied().unwrap_or_default()
    }

    #[inline]
    pub fn color(&self, vertex: VertexId) -> Vec4 {
        self.colors.get(vertex).copied().unwrap_or(Vec4::ONE)
    }

    pub fn set_normal(&mut self, vertex: VertexId, normal: Vec3) {
        set_sparse(
            &mut self.normals,
            self.vertices.raw.capacity(),
            vertex,
            normal,
        );
    }

    pub fn set_prelight(&mut self, vertex: VertexId, prelight: Vec3) {
        set_sparse(
            &mut self.prelights,
            self.vertices.raw.capacity(),
            vertex,
            prelight,
        );
    }

    pub fn set_color(&mut self, vertex: VertexId, color: Vec4) {
        set_sparse(
            &mut self.colors,
            self.vertices.raw.capacity(),
            vertex,
            color,
        );
    }

    pub fn face_tag(&self, face: FaceId) -> Option<i32> {
        let at = self
            .face_tags
            .binary_search_by_key(&face, |&(tagged, _)| tagged)
            .ok()?;
        let (_, tag) = self.face_tags[at];
        Some(tag)
    }
}

/// Sets an entry of a list that ends with its last entry that is set. The list is likely to grow to `capacity`.
#[inline]
fn set_sparse<T: Default + Clone>(
    list: &mut IndexVec<VertexId, T>,
    capacity: usize,
    vertex: VertexId,
    value: T,
) {
    if list.is_empty() {
        _ = list.raw.try_reserve(capacity);
    }
    if list.len() <= vertex.index() {
        list.resize(vertex.index() + 1, T::default());
    }
    list[vertex] = value;
}
