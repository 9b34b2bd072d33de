//! Groups as glTF meshes. Instances share a mesh where they can, and otherwise its vertices. A skin shares nothing.

use super::armature::Armature;
use super::container::Container;
use super::extras::tag_extras;
use super::materials::MaterialWriter;
use super::primitives::{PendingPrimitives, PrimitivePacker};
use super::vertices::{Binding, FaceRun, Handedness, VertexArrays, VertexStyle};
use super::{ExportError, glb};
use crate::images::FilmStrips;
use crate::model::Model;
use crate::scene::Scene;
use crate::tree::{FaceId, GeometrySampling, Group, GroupId, MaterialId, NodeId};
use foldhash::{HashMap, HashSet};
use glam::Vec3;
use gltf_json::mesh::Primitive;
use gltf_json::{Index, Mesh};
use index_vec::IndexVec;
use std::collections::BTreeMap;

/// About how long the JSON of a primitive is.
const PRIMITIVE_BYTES: u64 = 80;
/// A batch of meshes ends once it has this many faces.
const FACES_PER_BATCH: usize = 2_048;

/// Nodes with the same key share a mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MeshKey {
    group: GroupId,
    forced: Option<MaterialId>,
    handedness: Handedness,
}

/// Meshes whose forced materials give the same key share their vertices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SharedVerticesKey {
    group: GroupId,
    style: VertexStyle,
    handedness: Handedness,
}

/// A primitive that lacks only its material, and the tag of its faces.
type BarePrimitive = (Primitive, Option<i32>);

pub struct MeshWriter<'a> {
    scene: &'a Scene,
    is_avatar: bool,
    hidden_nodes: HashSet<usize>,
    materials: MaterialWriter<'a>,
    packer: PrimitivePacker<'a>,
    shared_vertices: HashMap<SharedVerticesKey, Vec<BarePrimitive>>,
}

impl<'a> MeshWriter<'a> {
    pub fn new(
        model: &'a Model,
        scale: f32,
        film_strips: FilmStrips,
        hidden_nodes: &[usize],
    ) -> Self {
        MeshWriter {
            scene: &model.scene,
            is_avatar: model.scene.is_avatar(),
            hidden_nodes: hidden_nodes.iter().copied().collect(),
            materials: MaterialWriter::new(model, film_strips),
            packer: PrimitivePacker::new(model, scale, film_strips),
            shared_vertices: HashMap::default(),
        }
    }

    /// Writes each mesh once, and gives the mesh of each node. A node without faces has none.
    pub fn write_all(
        &mut self,
        handedness: &IndexVec<NodeId, Handedness>,
        container: &mut Container,
    ) -> Result<IndexVec<NodeId, Option<Index<Mesh>>>, ExportError> {
        // Each mesh is made from the first node that has it.
        let mut first_nodes = HashMap::default();
        let mut plain = Vec::new();
        let mut forced = Vec::new();
        let mut first_node_of = IndexVec::<NodeId, NodeId>::with_capacity(handedness.len());
        for (node, &handedness) in handedness.iter_enumerated() {
            let mut first = node;
            if self.has_faces(node) {
                let key = self.mesh_key(node, handedness);
                first = *first_nodes.entry(key).or_insert(node);
                match key.forced {
                    _ if first != node => {}
                    Some(material) => forced.push((node, key, material)),
                    None => plain.push((node, key)),
                }
            }
            first_node_of.push(first);
        }
        let estimate = self.estimate_size(&plain, &forced);
        glb::check_size(estimate)?;
        container.reserve(estimate);

        let mut meshes = index_vec::index_vec![None; handedness.len()];
        self.write_plain(&plain, &mut meshes, container)?;
        for (node, key, material) in forced {
            let primitives = self.forced_primitives(key, material, container)?;
            let name = self.scene.label(node, self.is_avatar);
            meshes[node] = Some(container.add(mesh(name, primitives))?);
        }
        Ok(first_node_of.iter().map(|&first| meshes[first]).collect())
    }

    /// Writes the meshes that have their own materials. Each batch is packed while the one before it is written.
    fn write_plain(
        &mut self,
        plain: &[(NodeId, MeshKey)],
        meshes: &mut IndexVec<NodeId, Option<Index<Mesh>>>,
        container: &mut Container,
    ) -> Result<(), ExportError> {
        let scene = self.scene;
        let mut write = |batch: Vec<(NodeId, PendingPrimitives)>| -> Result<(), ExportError> {
            for (node, pending) in batch {
                let primitives = pending.write(&mut self.materials, container)?;
                let name = scene.label(node, self.is_avatar);
                meshes[node] = Some(container.add(mesh(name, primitives))?);
            }
            Ok(())
        };
        let mut pack = |batch: &[(NodeId, MeshKey)]| {
            let mut packed = Vec::new();
            for &(node, key) in batch {
                let mut pending = PendingPrimitives::default();
                self.packer
                    .pack_faces(node, key.handedness, None, &mut pending);
                packed.push((node, pending));
            }
            packed
        };

        let mut packed = Vec::new();
        let mut face_count = 0;
        let batches = plain.split_inclusive(|&(node, _)| {
            face_count += scene.group(node).faces.len();
            let is_full = face_count >= FACES_PER_BATCH;
            if is_full {
                face_count = 0;
            }
            is_full
        });
        for batch in batches {
            let (outcome, next) = scene.both(|| write(packed), || pack(batch));
            outcome?;
            packed = next;
        }
        write(packed)
    }

    /// Writes the faces of all nodes as one mesh, in the armature's rest pose. A model without faces has none.
    pub fn write_skinned(
        &mut self,
        armature: &Armature,
        name: &str,
        container: &mut Container,
    ) -> Result<Option<Index<Mesh>>, ExportError> {
        let mut bytes = 0;
        for (id, node) in self.scene.nodes.iter_enumerated() {
            let forced = node
                .forced
                .map(|id| self.packer.splitter.split_forced(id).style);
            bytes += estimate_bytes(self.scene.group(id), forced, Binding::VERTEX_BYTES);
        }
        glb::check_size(bytes)?;
        container.reserve(bytes);

        let mut pending = PendingPrimitives::default();
        for (node, &bone) in armature.bone_of_node.iter_enumerated() {
            if !self.has_faces(node) {
                continue;
            }
            let binding = Binding::new(bone, armature.rest_pose[node]);
            self.packer
                .pack_faces(node, Handedness::Right, Some(&binding), &mut pending);
        }
        if pending.is_empty() {
            return Ok(None);
        }
        let primitives = pending.write(&mut self.materials, container)?;
        Ok(Some(container.add(mesh(name, primitives))?))
    }

    /// Writes the images that the materials of all meshes refer to.
    pub fn write_images(self, container: &mut Container) -> Result<(), ExportError> {
        self.materials.write_images(container)
    }

    /// About how many bytes all meshes take. A file that cannot fit is thus refused before any of it is made.
    fn estimate_size(
        &self,
        plain: &[(NodeId, MeshKey)],
        forced: &[(NodeId, MeshKey, MaterialId)],
    ) -> u64 {
        let mut bytes = 0;
        for &(node, _) in plain {
            bytes += estimate_bytes(self.scene.group(node), None, 0);
        }
        let mut shared_vertices = HashSet::default();
        let mut primitive_counts = HashMap::default();
        for &(node, key, material) in forced {
            let group = self.scene.group(node);
            let style = self.packer.splitter.split_forced(material).style;
            if shared_vertices.insert(key.with_style(style)) {
                bytes += estimate_bytes(group, Some(style), 0);
            }
            let primitive_count = primitive_counts
                .entry(key.group)
                .or_insert_with(|| self.faces_by_tag(group).len() as u64);
            bytes += *primitive_count * PRIMITIVE_BYTES;
        }
        bytes
    }

    fn has_faces(&self, node: NodeId) -> bool {
        !self.scene.group(node).faces.is_empty() && !self.hidden_nodes.contains(&node.index())
    }

    fn mesh_key(&self, node: NodeId, handedness: Handedness) -> MeshKey {
        let node = &self.scene.nodes[node];
        MeshKey {
            group: node.group,
            forced: node.forced,
            handedness,
        }
    }

    /// The primitives of a group that ProtoInstanceGeometry gives one material.
    fn forced_primitives(
        &mut self,
        mesh: MeshKey,
        material: MaterialId,
        container: &mut Container,
    ) -> Result<Vec<Primitive>, ExportError> {
        let split = self.packer.splitter.split_forced(material);
        let key = mesh.with_style(split.style);
        if !self.shared_vertices.contains_key(&key) {
            let primitives = self.write_shared_vertices(key, container)?;
            self.shared_vertices.insert(key, primitives);
        }
        let mut primitives = Vec::new();
        for (primitive, tag) in &self.shared_vertices[&key] {
            let material = self.materials.write(split.key.with_tag(*tag), container)?;
            primitives.push(Primitive {
                material: Some(material),
                ..primitive.clone()
            });
        }
        Ok(primitives)
    }

    fn write_shared_vertices(
        &mut self,
        key: SharedVerticesKey,
        container: &mut Container,
    ) -> Result<Vec<BarePrimitive>, ExportError> {
        let mut primitives = Vec::new();
        for (tag, faces) in self.faces_by_tag(&self.scene.tree.groups[key.group]) {
            let run = FaceRun {
                faces: &faces,
                style: key.style,
                tint: Vec3::ONE,
                handedness: key.handedness,
                binding: None,
            };
            let mut arrays = VertexArrays::default();
            self.packer.vertices.pack(&run, &mut arrays);
            let mut primitive = arrays.write(key.style.sampling, container)?;
            primitive.extras = tag_extras(tag);
            primitives.push((primitive, tag));
        }
        Ok(primitives)
    }

    fn faces_by_tag(&self, group: &Group) -> BTreeMap<Option<i32>, Vec<FaceId>> {
        let mut by_tag = BTreeMap::<_, Vec<_>>::new();
        for face in group.faces.iter() {
            let tag = self.scene.geometry().face_tag(face);
            by_tag.entry(tag).or_default().push(face);
        }
        by_tag
    }
}

impl MeshKey {
    fn with_style(self, style: VertexStyle) -> SharedVerticesKey {
        SharedVerticesKey {
            group: self.group,
            style,
            handedness: self.handedness,
        }
    }
}

fn mesh(name: &str, primitives: Vec<Primitive>) -> Mesh {
    Mesh {
        name: Some(name.to_owned()),
        primitives,
        weights: None,
        extensions: None,
        extras: None,
    }
}

/// About how many bytes a group's vertices and indices take, with its own materials or with a forced style.
fn estimate_bytes(group: &Group, forced: Option<VertexStyle>, skin_bytes: usize) -> u64 {
    let counts = group.tally.counts(forced.map(|style| style.sampling));
    let index_count = 3 * counts.triangles + 2 * counts.lines + counts.points;
    // Flat shading needs a vertex for every corner of every face.
    let corner_count = group
        .tally
        .counts(Some(GeometrySampling::Pointcloud))
        .points;
    let vertex_count = match forced {
        Some(style) if style.is_smooth => corner_count.min(group.vertices.len() as u64),
        _ => corner_count,
    };
    let vertex_bytes = forced.map_or(VertexStyle::BASE_BYTES, VertexStyle::vertex_bytes);
    vertex_count * (vertex_bytes + skin_bytes) as u64 + index_count * size_of::<u32>() as u64
}
