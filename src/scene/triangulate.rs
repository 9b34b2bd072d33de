//! Cuts polygons into triangles. A fan needs no storage, so only the polygons that a fan would get wrong are kept.

use crate::tree::{FaceId, Geometry, VertexId};
use earcut::Earcut;

#[derive(Debug, Default)]
pub struct Cuts {
    /// Each ear-clipped face, in order, and where its triangles start.
    faces: Vec<(FaceId, usize)>,
    triangles: Vec<[VertexId; 3]>,
}

impl Cuts {
    pub fn new(geometry: &Geometry) -> Self {
        let (mut cuts, mut earcut, mut indices) = (Cuts::default(), Earcut::new(), Vec::<u32>::new());
        for face in geometry.faces.ids().filter(|&face| geometry.corners(face).len() > 3) {
            let (corners, normal) = (geometry.corners(face), geometry.face_normal(face).as_dvec3());
            let faces_forward = |triangle| geometry.area_normal(triangle).dot(normal) >= 0.0;
            // If no triangle of the fan is turned over, the fan covers the polygon exactly.
            if (2..corners.len()).all(|last| faces_forward([corners[0], corners[last - 1], corners[last]])) {
                continue;
            }
            let (across, up) = normal.normalize().any_orthonormal_pair();
            let origin = geometry.position(corners[0]).as_dvec3();
            let offsets = corners.iter().map(|&corner| geometry.position(corner).as_dvec3() - origin);
            earcut.earcut(offsets.map(|offset| [offset.dot(across), offset.dot(up)]), &[], &mut indices);

            let start = cuts.triangles.len();
            cuts.faces.push((face, start));
            cuts.triangles.extend(indices.as_chunks().0.iter().map(|triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|index| corners[index as usize]);
                if faces_forward([a, b, c]) { [a, b, c] } else { [a, c, b] }
            }));
            // Corners in a straight line yield no ear. Empty triangles stand in, so that counts need no cutting.
            cuts.triangles.resize(start + corners.len() - 2, [corners[0]; 3]);
        }
        cuts
    }

    #[inline]
    pub fn triangles<'a>(
        &'a self,
        face: FaceId,
        corners: &'a [VertexId],
    ) -> impl Iterator<Item = [VertexId; 3]> + use<'a> {
        let found = (corners.len() > 3).then(|| self.faces.binary_search_by_key(&face, |&(face, _)| face).ok());
        let start = found.flatten().map(|at| self.faces[at].1);
        (0..corners.len().saturating_sub(2)).map(move |index| match start {
            Some(start) => self.triangles[start + index],
            None => [corners[0], corners[index + 1], corners[index + 2]],
        })
    }
}
