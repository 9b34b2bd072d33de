//! Finds faces that are wound against their neighbours.

use crate::scene::Scene;
use crate::tree::{FaceId, Geometry, GeometrySampling, Sides};
use glam::Vec3;
use rayon::slice::ParallelSliceMut;

/// The flipped ones among the faces of one group, in order.
///
/// Two faces agree if they run along their shared edge in opposite directions. In each connected patch, the faces of
/// the rarer winding are the flipped ones. An edge with more than two faces, as on a face that is repeated in reverse,
/// says nothing.
pub fn flipped_faces(scene: &Scene, mut faces: Vec<FaceId>) -> Vec<FaceId> {
    faces.retain(|&face| can_be_flipped(scene, face));

    let mut patches = ParityUnionFind::new(faces.len());
    let half_edges = sorted_half_edges(scene.geometry(), &faces);
    for shared in half_edges.chunk_by(|a, b| a.edge == b.edge) {
        if let [first, second] = shared {
            let is_opposed = first.is_rising == second.is_rising;
            patches.union(first.face, second.face, is_opposed);
        }
    }

    let roots: Vec<ParityLink> = (0..faces.len() as u32)
        .map(|face| patches.find(face))
        .collect();
    // For each root, how many more faces of its patch are wound with it than against it.
    let mut majorities = vec![0i64; faces.len()];
    for root in &roots {
        majorities[root.target as usize] += if root.is_opposed { -1 } else { 1 };
    }
    let mut flipped = Vec::new();
    for (face, root) in faces.into_iter().zip(roots) {
        let root_is_right = majorities[root.target as usize] >= 0;
        if root.is_opposed == root_is_right {
            flipped.push(face);
        }
    }
    flipped
}

/// Whether a face shows from one side only, and has a winding that the script's author chose.
fn can_be_flipped(scene: &Scene, face: FaceId) -> bool {
    let geometry = scene.geometry();
    let material = &scene.tree.materials[geometry.faces[face].material];
    material.sampling == GeometrySampling::Solid
        && material.sides == Sides::Front
        && geometry.face_normal(face) != Vec3::ZERO
}

/// One face's use of an edge.
struct HalfEdge {
    /// The ids of both ends in one number, the lower first.
    edge: u64,
    /// An index into the list of faces.
    face: u32,
    /// Whether the face runs from the lower id to the higher.
    is_rising: bool,
}

fn sorted_half_edges(geometry: &Geometry, faces: &[FaceId]) -> Vec<HalfEdge> {
    let mut half_edges = Vec::with_capacity(3 * faces.len());
    for (index, &face) in faces.iter().enumerate() {
        for [from, to] in geometry.edges(face) {
            if from == to {
                continue;
            }
            let lower = u64::from(from.min(to).raw());
            let higher = u64::from(from.max(to).raw());
            half_edges.push(HalfEdge {
                edge: (lower << u32::BITS) | higher,
                face: index as u32,
                is_rising: from < to,
            });
        }
    }
    half_edges.par_sort_unstable_by_key(|half_edge| half_edge.edge);
    half_edges
}

/// Leads from one face to another of its patch, and says whether the two are wound against each other.
#[derive(Clone, Copy)]
struct ParityLink {
    target: u32,
    is_opposed: bool,
}

impl ParityLink {
    fn to(target: u32) -> Self {
        ParityLink {
            target,
            is_opposed: false,
        }
    }

    /// This link followed by another.
    fn then(self, next: ParityLink) -> Self {
        ParityLink {
            target: next.target,
            is_opposed: self.is_opposed ^ next.is_opposed,
        }
    }
}

/// Union-find over faces. The root of a patch is its first face.
struct ParityUnionFind {
    parents: Vec<ParityLink>,
}

impl ParityUnionFind {
    fn new(face_count: usize) -> Self {
        ParityUnionFind {
            parents: (0..face_count as u32).map(ParityLink::to).collect(),
        }
    }

    /// The link from a face to its root. Path halving keeps later searches short.
    fn find(&mut self, face: u32) -> ParityLink {
        let mut path = ParityLink::to(face);
        loop {
            let parent = self.parents[path.target as usize];
            if parent.target == path.target {
                return path;
            }
            let grandparent = parent.then(self.parents[parent.target as usize]);
            self.parents[path.target as usize] = grandparent;
            path = path.then(grandparent);
        }
    }

    fn union(&mut self, first: u32, second: u32, is_opposed: bool) {
        let first = self.find(first);
        let second = self.find(second);
        if first.target != second.target {
            self.parents[first.target.max(second.target) as usize] = ParityLink {
                target: first.target.min(second.target),
                is_opposed: first.is_opposed ^ second.is_opposed ^ is_opposed,
            };
        }
    }
}
