//! All vertices and faces of a model, in flat arrays.

use super::{FaceId, Id, List, MaterialId, VertexId};
use crate::source::Spot;
use glam::{Vec2, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In the space of its clump or prototype.
    pub position: Vec3,
    /// With 0 0 at the image's top left.
    pub uv: Vec2,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// Its corners run from here to the next face's.
    first_corner: u32,
    pub material: MaterialId,
    pub spot: Spot,
}

#[derive(Debug, Default)]
pub struct Geometry {
    pub vertices: List<VertexId, Vertex>,
    pub faces: List<FaceId, Face>,
    corners: Vec<VertexId>,
    // Most models have none of the following, so each list ends with its last entry that is set.
    /// Unit normals; zero where a vertex has none.
    pub normals: List<VertexId, Vec3>,
    pub prelights: List<VertexId, Vec3>,
    pub colors: List<VertexId, Vec4>,
    pub face_tags: Vec<(FaceId, i32)>,
}

impl Geometry {
    /// Makes room for what a short script is likely to hold. A long one's arrays grow without being copied.
    pub fn expect(&mut self, script_bytes: usize) {
        let lines = script_bytes.min(1 << 18) / 40;
        self.vertices.reserve(lines);
        self.faces.reserve(lines);
        self.corners.reserve(lines * 3);
    }

    #[inline]
    pub fn add_face(
        &mut self,
        corners: impl IntoIterator<Item = VertexId>,
        material: MaterialId,
        spot: Spot,
    ) -> FaceId {
        let first_corner = self.corners.len() as u32;
        self.corners.extend(corners);
        self.faces.push(Face { first_corner, material, spot })
    }

    /// A polygon's corners. XPGL's lines and points are faces with two corners and with one.
    #[inline]
    pub fn corners(&self, face: FaceId) -> &[VertexId] {
        let end = self.faces.get(face.index() + 1).map_or(self.corners.len(), |next| next.first_corner as usize);
        &self.corners[self.faces[face].first_corner as usize..end]
    }

    /// Each corner with the one after it.
    pub fn edges(&self, face: FaceId) -> impl Iterator<Item = [VertexId; 2]> {
        let corners = self.corners(face);
        let closing = match corners {
            [first, _, .., last] => Some([*last, *first]),
            _ => None,
        };
        corners.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing)
    }

    #[inline]
    pub fn position(&self, vertex: VertexId) -> Vec3 {
        self.vertices[vertex].position
    }

    #[inline]
    pub fn normal(&self, vertex: VertexId) -> Option<Vec3> {
        self.normals.get(vertex.index()).copied().filter(|&normal| normal != Vec3::ZERO)
    }

    #[inline]
    pub fn prelight(&self, vertex: VertexId) -> Vec3 {
        self.prelights.get(vertex.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn color(&self, vertex: VertexId) -> Vec4 {
        self.colors.get(vertex.index()).copied().unwrap_or(Vec4::ONE)
    }

    pub fn face_tag(&self, face: FaceId) -> Option<i32> {
        let at = self.face_tags.binary_search_by_key(&face, |&(tagged, _)| tagged).ok()?;
        Some(self.face_tags[at].1)
    }
}
