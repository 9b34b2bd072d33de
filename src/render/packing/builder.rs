//! Gathers the faces of many nodes into one mesh, by copying them or by instancing them.

use super::mesh::{Draw, Mesh};
use super::packer::{FaceStyle, Packer};
use super::vertex::Instance;
use crate::scene::Scene;
use crate::tree::{FaceId, NodeId, Runs};
use std::ops::Range;

/// An instance costs about as much to draw as this many faces, so smaller meshes are copied.
const MAX_COPIED_MESH_FACES: usize = 128;
/// Once the copies have this many faces in all, small meshes are instanced too, to save memory.
const MAX_COPIED_FACES: usize = 500_000;

/// When nodes with the same faces are drawn as instances of one mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instancing {
    WhereItPays,
    Never,
    Always,
}

pub struct MeshBuilder<'a> {
    scene: &'a Scene,
    instancing: Instancing,
    copied: Packer<'a>,
    instanced: Packer<'a>,
    copied_faces_left: usize,
    mesh: Mesh,
}

impl<'a> MeshBuilder<'a> {
    pub fn new(scene: &'a Scene, instancing: Instancing) -> Self {
        MeshBuilder {
            scene,
            instancing,
            copied: Packer::new(scene),
            instanced: Packer::new(scene),
            copied_faces_left: MAX_COPIED_FACES,
            mesh: Mesh::new(),
        }
    }

    /// Adds faces that look the same in each of `nodes`. `pack` packs one face.
    pub fn add(
        &mut self,
        nodes: &[NodeId],
        faces: &Runs<FaceId>,
        pack: impl Fn(&mut Packer<'a>, FaceId),
    ) {
        if nodes.is_empty() {
            return;
        }
        if self.chooses_copies(nodes.len(), faces) {
            for &node in nodes {
                self.add_copy(node, faces, &pack);
            }
            return;
        }

        let draws = self.pack_for_instances(faces, pack);
        if draws.is_empty() {
            return;
        }
        let instances = self.add_instances(nodes.iter().map(|&node| Instance::new(node, None)));
        for draw in draws {
            self.mesh.draws.push(Draw {
                instances: instances.clone(),
                ..draw
            });
        }
    }

    /// Adds faces to which each node gives a style of its own, as `ProtoInstanceGeometry` does.
    pub fn add_restyled(&mut self, mut nodes: Vec<(NodeId, &FaceStyle)>, faces: &Runs<FaceId>) {
        // A style changes the vertices only through its sampling and its normals. The instance carries the rest.
        let vertex_form = |style: &FaceStyle| (style.batch.sampling, style.normals);
        nodes.sort_by_key(|(_, style)| (vertex_form(style), style.batch));
        for alike in nodes.chunk_by(|(_, a), (_, b)| vertex_form(a) == vertex_form(b)) {
            if self.chooses_copies(alike.len(), faces) {
                for &(node, style) in alike {
                    self.add_copy(node, faces, |packer, face| packer.add_face(face, style));
                }
            } else {
                self.add_restyled_instances(alike, faces);
            }
        }
    }

    pub fn finish(self) -> Mesh {
        let mut mesh = self.mesh;
        let mut copied = self.copied;
        mesh.chunks = self.instanced.into_chunks();
        for draw in copied.take_draws() {
            mesh.draws.push(Draw {
                chunk: mesh.chunks.len() + draw.chunk,
                instances: Mesh::NOT_INSTANCED,
                ..draw
            });
        }
        mesh.chunks.extend(copied.into_chunks());
        mesh.draws.sort_by_key(|draw| (draw.batch, draw.chunk));
        mesh
    }

    /// Decides between copies and instances, and charges any copies to the budget.
    fn chooses_copies(&mut self, node_count: usize, faces: &Runs<FaceId>) -> bool {
        match self.instancing {
            Instancing::Never => return true,
            Instancing::Always => return false,
            Instancing::WhereItPays if node_count == 1 => return true,
            Instancing::WhereItPays => {}
        }
        let mut face_count = 0;
        for face in faces.iter() {
            // A polygon can have any number of corners, so it counts as that many quads.
            face_count += self.scene.geometry().corners(face).len().div_ceil(4);
            if face_count > MAX_COPIED_MESH_FACES {
                return false;
            }
        }
        let Some(left) = self.copied_faces_left.checked_sub(node_count * face_count) else {
            return false;
        };
        self.copied_faces_left = left;
        true
    }

    fn add_copy(
        &mut self,
        node: NodeId,
        faces: &Runs<FaceId>,
        pack: impl Fn(&mut Packer<'a>, FaceId),
    ) {
        self.copied.begin_node(node.raw());
        for face in faces.iter() {
            pack(&mut self.copied, face);
        }
    }

    fn add_restyled_instances(&mut self, nodes: &[(NodeId, &FaceStyle)], faces: &Runs<FaceId>) {
        let (_, first_style) = nodes[0];
        let draws =
            self.pack_for_instances(faces, |packer, face| packer.add_face(face, first_style));
        for same_batch in nodes.chunk_by(|(_, a), (_, b)| a.batch == b.batch) {
            let (_, style) = same_batch[0];
            let instances = same_batch
                .iter()
                .map(|&(node, style)| Instance::new(node, Some(style.material)));
            let instances = self.add_instances(instances);
            for draw in &draws {
                self.mesh.draws.push(Draw {
                    batch: style.batch,
                    instances: instances.clone(),
                    ..draw.clone()
                });
            }
        }
    }

    fn pack_for_instances(
        &mut self,
        faces: &Runs<FaceId>,
        pack: impl Fn(&mut Packer<'a>, FaceId),
    ) -> Vec<Draw> {
        // The instance names the node, so the vertices add nothing to its slot.
        self.instanced.begin_node(0);
        for face in faces.iter() {
            pack(&mut self.instanced, face);
        }
        self.instanced.take_draws()
    }

    fn add_instances(&mut self, instances: impl Iterator<Item = Instance>) -> Range<u32> {
        let start = self.mesh.instances.len() as u32;
        self.mesh.instances.extend(instances);
        start..self.mesh.instances.len() as u32
    }
}
