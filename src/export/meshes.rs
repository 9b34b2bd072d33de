//! Groups as glTF meshes. Instances share a mesh where they can, and otherwise its vertices. A skin shares nothing.

use super::armature::Armature;
use super::container::Container;
use super::extras::tag_extras;
use super::materials::{MaterialKey, MaterialWriter};
use super::vertices::{Binding, FaceRun, Handedness, VertexArrays, VertexPacker, VertexStyle};
use super::{ExportError, glb};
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

/// Faces of one mesh that have the same key go into one primitive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PrimitiveKey {
    material: MaterialKey,
    sampling: GeometrySampling,
}

/// The primitives of a mesh in the making. The list keeps them in the script's order, and the map finds them.
#[derive(Default)]
struct PendingPrimitives {
    list: Vec<(PrimitiveKey, VertexArrays)>,
    indices: HashMap<PrimitiveKey, usize>,
}

impl PendingPrimitives {
    fn arrays_for(&mut self, key: PrimitiveKey) -> &mut VertexArrays {
        let index = *self.indices.entry(key).or_insert(self.list.len());
        if index == self.list.len() {
            self.list.push((key, VertexArrays::default()));
        }
        &mut self.list[index].1
    }
}

/// A primitive that lacks only its material, and the tag of its faces.
type BarePrimitive = (Primitive, Option<i32>);

pub struct MeshWriter<'a> {
    scene: &'a Scene,
    hidden_nodes: HashSet<usize>,
    materials: MaterialWriter<'a>,
    packer: VertexPacker<'a>,
    meshes: HashMap<MeshKey, Index<Mesh>>,
    shared_vertices: HashMap<SharedVerticesKey, Vec<BarePrimitive>>,
}

impl<'a> MeshWriter<'a> {
    pub fn new(
        scene: &'a Scene,
        scale: f32,
        hidden_nodes: &[usize],
        materials: MaterialWriter<'a>,
    ) -> Self {
        MeshWriter {
            scene,
            hidden_nodes: hidden_nodes.iter().copied().collect(),
            materials,
            packer: VertexPacker::new(scene, scale),
            meshes: HashMap::default(),
            shared_vertices: HashMap::default(),
        }
    }

    /// About how many bytes all meshes take. A file that cannot fit is thus refused before any of it is made.
    pub fn estimate_size(&self, handedness: &IndexVec<NodeId, Handedness>) -> u64 {
        let mut meshes = HashSet::default();
        let mut shared_vertices = HashSet::default();
        let mut primitive_counts = HashMap::default();
        let mut bytes = 0;
        for (node, &handedness) in handedness.iter_enumerated() {
            let key = self.mesh_key(node, handedness);
            if !meshes.insert(key) {
                continue;
            }
            let group = self.scene.group(node);
            let Some(forced) = key.forced else {
                bytes += estimate_bytes(group, None, 0);
                continue;
            };
            let style = self.materials.split_forced(forced).style;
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

    /// Writes a node's mesh, unless it is in the file already. A node without faces has none.
    pub fn write(
        &mut self,
        node: NodeId,
        name: &str,
        handedness: Handedness,
        container: &mut Container,
    ) -> Result<Option<Index<Mesh>>, ExportError> {
        if !self.has_faces(node) {
            return Ok(None);
        }
        let key = self.mesh_key(node, handedness);
        if let Some(&index) = self.meshes.get(&key) {
            return Ok(Some(index));
        }
        let primitives = match key.forced {
            Some(material) => self.forced_primitives(key, material, container)?,
            None => {
                let mut pending = PendingPrimitives::default();
                self.pack_faces(node, handedness, None, &mut pending);
                self.write_pending(pending, container)?
            }
        };
        let index = container.add(mesh(name, primitives))?;
        self.meshes.insert(key, index);
        Ok(Some(index))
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
            let forced = node.forced.map(|id| self.materials.split_forced(id).style);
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
            self.pack_faces(node, Handedness::Right, Some(&binding), &mut pending);
        }
        if pending.list.is_empty() {
            return Ok(None);
        }
        let primitives = self.write_pending(pending, container)?;
        Ok(Some(container.add(mesh(name, primitives))?))
    }

    /// Writes the images that the materials of all meshes refer to.
    pub fn write_images(self, container: &mut Container) -> Result<(), ExportError> {
        self.materials.write_images(container)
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

    fn pack_faces(
        &mut self,
        node: NodeId,
        handedness: Handedness,
        binding: Option<&Binding>,
        pending: &mut PendingPrimitives,
    ) {
        let scene = self.scene;
        let material_and_tag = |face: FaceId| {
            (
                scene.material_of(node, face),
                scene.geometry().face_tag(face),
            )
        };
        let faces: Vec<FaceId> = scene.group(node).faces.iter().collect();
        for faces in faces.chunk_by(|&a, &b| material_and_tag(a) == material_and_tag(b)) {
            let (material, tag) = material_and_tag(faces[0]);
            let split = match scene.nodes[node].forced {
                Some(_) => self.materials.split_forced(material),
                None => self.materials.split_own(material),
            };
            let key = PrimitiveKey {
                material: split.key.with_tag(tag),
                sampling: split.style.sampling,
            };
            let run = FaceRun {
                faces,
                style: split.style,
                tint: split.tint,
                handedness,
                binding,
            };
            self.packer.pack(&run, pending.arrays_for(key));
        }
    }

    fn write_pending(
        &mut self,
        pending: PendingPrimitives,
        container: &mut Container,
    ) -> Result<Vec<Primitive>, ExportError> {
        let mut primitives = Vec::new();
        for (key, arrays) in pending.list {
            let mut primitive = arrays.write(key.sampling, container)?;
            primitive.material = Some(self.materials.write(key.material, container)?);
            primitive.extras = tag_extras(key.material.tag);
            primitives.push(primitive);
        }
        Ok(primitives)
    }

    /// The primitives of a group that ProtoInstanceGeometry gives one material.
    fn forced_primitives(
        &mut self,
        mesh: MeshKey,
        material: MaterialId,
        container: &mut Container,
    ) -> Result<Vec<Primitive>, ExportError> {
        let split = self.materials.split_forced(material);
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
            self.packer.pack(&run, &mut arrays);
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
