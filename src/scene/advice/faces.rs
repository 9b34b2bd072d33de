//! Notes on single faces: their corners, their winding and their UVs.

use super::{Adviser, winding};
use crate::problem::Code;
use crate::rwx::fixes;
use crate::scene::Scene;
use crate::source::SourceOffset;
use crate::tree::{FaceId, GeometrySampling, Group, Material, VertexId};
use foldhash::{HashMap, HashSet};
use glam::Vec2;
use smallvec::SmallVec;

/// A polygon with a hole runs to it and back along one edge, and so names two vertices twice. It needs this many corners.
const FEWEST_CORNERS_WITH_HOLE: usize = 8;

impl Adviser<'_> {
    pub(super) fn faces(&mut self) {
        let mut with_repeated_vertex = Vec::new();
        let mut repeated = Vec::new();
        let mut flipped = Vec::new();
        for group in &self.scene.tree.groups {
            let mut faces = distinct_faces(self.scene, group, &mut repeated);
            with_repeated_vertex
                .extend(faces.extract_if(.., |&mut face| repeats_vertex(self.scene, face)));
            flipped.extend(winding::flipped_faces(self.scene, faces));
        }
        self.repeated_vertices(&with_repeated_vertex);
        self.repeated_faces(&repeated);
        self.flipped_faces(&flipped);
        self.missing_uvs();
    }

    fn repeated_vertices(&mut self, faces: &[FaceId]) {
        let places = self.places_of(faces);
        let message =
            "this face names a vertex twice, so a corner is lost; check its vertex numbers";
        self.report_once(Code::RepeatedVertex, places, |_| message.to_owned(), None);
    }

    fn repeated_faces(&mut self, faces: &[FaceId]) {
        let places = self.places_of(faces);
        let message =
            "this face repeats an earlier one, so the two are drawn over each other; remove it";
        let fix = self.fix_each(&places, "Remove the repeated face", |source, index| {
            vec![fixes::remove_command(source, places[index])]
        });
        self.report_once(Code::RepeatedFace, places, |_| message.to_owned(), fix);
    }

    fn flipped_faces(&mut self, faces: &[FaceId]) {
        let places = self.places_of(faces);
        let message = "this face is wound against its neighbours, so it shows as a hole; reverse its vertex numbers";
        let fix = self.fix_each(&places, "Reverse the face", |source, index| {
            let corners = self.scene.geometry().corners(faces[index]);
            fixes::reverse_face(source, places[index], corners.len())
        });
        self.report_once(Code::FlippedFace, places, |_| message.to_owned(), fix);
    }

    fn missing_uvs(&mut self) {
        let scene = self.scene;
        if scene.tree.textures.is_empty() {
            return;
        }
        let is_textured = |material: &Material| {
            material.textures.image.is_some() && material.sampling == GeometrySampling::Solid
        };
        // A prototype is looked at once with its own materials, and once for all textures that are forced on it.
        let mut seen = HashSet::default();
        let mut faces = Vec::new();
        for (id, node) in scene.nodes.iter_enumerated() {
            let forced = node
                .forced
                .map(|forced| is_textured(&scene.tree.materials[forced]));
            if !seen.insert((node.group, forced)) {
                continue;
            }
            for face in scene.group(id).faces.iter() {
                let material = &scene.tree.materials[scene.material_of(id, face)];
                if is_textured(material) && !scene.is_primitive(face) && !self.has_uvs(face) {
                    faces.push(face);
                }
            }
        }
        let places = self.places_of(&faces);
        let message = "this face has a texture but no UVs, so it shows one flat colour; \
                       add `UV u v` to its vertices, or put `Texture NULL` before it";
        self.report_once(Code::MissingUvs, places, |_| message.to_owned(), None);
    }

    /// `UV 0 0` on every corner counts, since that is how a face takes one colour from a palette.
    fn has_uvs(&self, face: FaceId) -> bool {
        let geometry = self.scene.geometry();
        let corners = geometry.corners(face).iter();
        let vertices = corners.map(|&corner| &geometry.vertices[corner]);
        let writes_uv = |at: SourceOffset| fixes::writes_uv(self.sources.source_at(at), at);
        vertices.clone().any(|vertex| vertex.uv != Vec2::ZERO)
            || vertices.map(|vertex| vertex.source_offset).any(writes_uv)
    }

    fn places_of(&self, faces: &[FaceId]) -> Vec<SourceOffset> {
        let all = &self.scene.geometry().faces;
        faces.iter().map(|&face| all[face].source_offset).collect()
    }
}

/// The faces that a group's script writes, each once. Those that add nothing by standing again go to `repeated`.
///
/// A face that is repeated in reverse is its own back, and counts as another face.
fn distinct_faces(scene: &Scene, group: &Group, repeated: &mut Vec<FaceId>) -> Vec<FaceId> {
    let written = group.faces.iter().filter(|&face| !scene.is_primitive(face));
    let mut faces: Vec<FaceId> = written.collect();
    let mut seen_before = HashSet::default();
    let mut latest_by_outline = HashMap::default();
    for face in possible_repeats(scene, &faces) {
        let outline = from_lowest_corner(scene.geometry().corners(face));
        if let Some(earlier) = latest_by_outline.insert(outline, face) {
            seen_before.insert(face);
            if !is_layer(material_of(scene, earlier), material_of(scene, face)) {
                repeated.push(face);
            }
        }
    }
    faces.retain(|face| !seen_before.contains(face));
    faces
}

/// The faces whose outline starts as another's does, in order. A map of all outlines would not fit the processor's cache.
fn possible_repeats(scene: &Scene, faces: &[FaceId]) -> Vec<FaceId> {
    let mut by_start = Vec::with_capacity(faces.len());
    for &face in faces {
        let outline = from_lowest_corner(scene.geometry().corners(face));
        by_start.push(([outline.first().copied(), outline.get(1).copied()], face));
    }
    by_start.sort();
    let alike = by_start
        .chunk_by(|(a, _), (b, _)| a == b)
        .filter(|alike| alike.len() > 1);
    let mut possible: Vec<FaceId> = alike.flatten().map(|&(_, face)| face).collect();
    possible.sort_unstable();
    possible
}

/// The same list for an outline wherever it starts.
fn from_lowest_corner(corners: &[VertexId]) -> SmallVec<[VertexId; 4]> {
    let mut outline = SmallVec::from_slice(corners);
    let lowest = (0..corners.len()).min_by_key(|&index| corners[index]);
    outline.rotate_left(lowest.unwrap_or(0));
    outline
}

/// Whether a face is drawn again on purpose: as a wireframe, a decal or a glaze over the earlier one.
fn is_layer(under: &Material, over: &Material) -> bool {
    let is_glaze =
        over.opacity < 1.0 && (over.opacity != under.opacity || over.color != under.color);
    let is_decal = over.textures.image.is_some() && over.textures != under.textures;
    over.sampling != under.sampling || is_glaze || is_decal
}

fn repeats_vertex(scene: &Scene, face: FaceId) -> bool {
    // A wireframe triangle with a vertex twice is the usual way to draw one line.
    if material_of(scene, face).sampling != GeometrySampling::Solid {
        return false;
    }
    let corners = scene.geometry().corners(face);
    if corners.len() >= FEWEST_CORNERS_WITH_HOLE {
        return scene.geometry().edges(face).any(|[from, to]| from == to);
    }
    (1..corners.len()).any(|index| corners[..index].contains(&corners[index]))
}

fn material_of(scene: &Scene, face: FaceId) -> &Material {
    &scene.tree.materials[scene.geometry().faces[face].material]
}
