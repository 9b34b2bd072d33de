//! Finds faces that are wound against their neighbours.

use super::Scene;
use crate::tree::{FaceId, GeometrySampling, Group, Sides};

/// The group's flipped faces, in order.
///
/// Two faces agree if they run along their shared edge in opposite directions. In each connected patch, the smaller
/// of the two camps is the flipped one. An edge with more than two faces, as on a face that is repeated in reverse,
/// says nothing.
pub fn flipped_faces(scene: &Scene, group: &Group) -> Vec<FaceId> {
    let geometry = scene.geometry();
    let is_one_sided = |face: FaceId| {
        let material = &scene.tree.materials[geometry.faces[face].material];
        material.sampling == GeometrySampling::Solid
            && material.sides == Sides::Front
            && !scene.is_primitive(face)
    };
    let faces: Vec<FaceId> = group
        .faces
        .iter()
        .filter(|&face| is_one_sided(face) && geometry.face_normal(face) != glam::Vec3::ZERO)
        .collect();

    let mut edges = Vec::new();
    for (index, &face) in faces.iter().enumerate() {
        let proper = geometry.edges(face).filter(|[from, to]| from != to);
        edges.extend(
            proper.map(|[from, to]| ([from.min(to), from.max(to)], index as u32, from < to)),
        );
    }
    edges.sort_unstable_by_key(|&([low, high], ..)| {
        u64::from(low.raw()) << 32 | u64::from(high.raw())
    });

    let mut camps = ParityUnionFind((0..faces.len() as u32).map(|face| (face, false)).collect());
    for shared in edges.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, first, rising), (_, second, also_rising)] = *shared {
            camps.join(first, second, rising == also_rising);
        }
    }

    // How many more faces of each patch side with its leader than against it.
    let sides: Vec<_> = (0..faces.len() as u32)
        .map(|face| camps.find(face))
        .collect();
    let mut leads = vec![0i64; faces.len()];
    sides
        .iter()
        .for_each(|&(leader, opposed)| leads[leader as usize] += if opposed { -1 } else { 1 });
    let is_outvoted = |&(leader, opposed): &(u32, bool)| opposed == (leads[leader as usize] >= 0);
    faces
        .into_iter()
        .zip(sides)
        .filter(|(_, side)| is_outvoted(side))
        .map(|(face, _)| face)
        .collect()
}

/// Union-find in which each face also knows whether it is wound against the face that it points to.
struct ParityUnionFind(Vec<(u32, bool)>);

impl ParityUnionFind {
    /// The first face of the patch, and whether this one is wound against it.
    fn find(&mut self, mut face: u32) -> (u32, bool) {
        let mut opposed = false;
        while self.0[face as usize].0 != face {
            let (parent, step) = self.0[face as usize];
            let (grandparent, next_step) = self.0[parent as usize];
            self.0[face as usize] = (grandparent, step ^ next_step);
            (face, opposed) = (grandparent, opposed ^ step ^ next_step);
        }
        (face, opposed)
    }

    fn join(&mut self, first: u32, second: u32, opposed: bool) {
        let ((a, a_opposed), (b, b_opposed)) = (self.find(first), self.find(second));
        if a != b {
            self.0[a.max(b) as usize] = (a.min(b), a_opposed ^ b_opposed ^ opposed);
        }
    }
}
