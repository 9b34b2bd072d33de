//! Cuts skinned meshes into rigid parts, since a script moves only whole clumps.

use super::Reader;
use super::document::damaged;
use super::meshes::ReadMesh;
use crate::import::description::{Face, Mesh, Node, NodeIndex, UNITS_PER_METRE, Vertex};
use crate::problem::Problem;
use foldhash::HashMap;
use glam::{DAffine3, DMat3, DMat4, DVec3};
use gltf_json::{Index, Skin};
use index_vec::IndexVec;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

/// A vertex with this share of its weight on its face's joint moves with that joint alone.
const RIGID_SHARE: f32 = 0.99;

/// The joints that move one vertex, as positions in its skin's list.
#[derive(Clone, Copy, Default)]
pub struct Influences {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

impl Influences {
    /// Each joint that has a say, with its share of the whole weight.
    fn shares(self) -> impl Iterator<Item = (usize, f32)> {
        let total: f32 = self.weights.iter().sum();
        let pairs = self.joints.into_iter().zip(self.weights);
        let counting = pairs.filter(|&(_, weight)| weight > 0.0);
        counting.map(move |(joint, weight)| (usize::from(joint), weight / total))
    }
}

pub struct SkinnedMesh {
    pub mesh: Index<gltf_json::Mesh>,
    pub skin: Index<Skin>,
}

struct Joint {
    node: NodeIndex,
    model_from_mesh: DAffine3,
    joint_from_model: DAffine3,
}

impl Reader<'_> {
    /// Gives each face to the joint that has the most weight on its corners. All nodes must have been read.
    pub(super) fn cut_skins(&mut self, skinned: &[SkinnedMesh]) -> Result<(), Problem> {
        let mut model_from_node = IndexVec::<NodeIndex, DAffine3>::new();
        for node in &self.description.nodes {
            let parent = node.parent.map(|parent| model_from_node[parent]);
            model_from_node.push(parent.unwrap_or_default() * node.matrix * node.joint);
        }

        let mut parts = BTreeMap::new();
        let mut joints_by_skin = HashMap::default();
        for SkinnedMesh { mesh, skin } in skinned {
            let joints = match joints_by_skin.entry(skin.value()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(self.joints(*skin, &model_from_node)?),
            };
            let source = self.read_mesh(*mesh)?;
            self.cut(&source, joints, &mut parts)?;
        }

        for (joint, part) in parts {
            let mesh = Some(self.description.meshes.push(part));
            let nodes = &mut self.description.nodes;
            if nodes[joint].mesh.is_none() {
                nodes[joint].mesh = mesh;
            } else {
                nodes.push(Node {
                    parent: Some(joint),
                    mesh,
                    ..Node::default()
                });
            }
        }
        Ok(())
    }

    fn joints(
        &mut self,
        skin: Index<Skin>,
        model_from_node: &IndexVec<NodeIndex, DAffine3>,
    ) -> Result<Vec<Joint>, Problem> {
        let skin = self.document.get(skin)?;
        let bind_matrices = skin
            .inverse_bind_matrices
            .map(|matrices| self.document.elements(matrices));
        let bind_matrices = bind_matrices.transpose()?;
        let mut joints = Vec::new();
        for (position, source) in skin.joints.iter().enumerate() {
            let Some(&node) = self.nodes.get(&source.value()) else {
                return Err(damaged("a joint of a skin lies outside the scene"));
            };
            let mut joint_from_mesh = DAffine3::IDENTITY;
            if let Some(matrices) = &bind_matrices {
                joint_from_mesh =
                    DAffine3::from_mat4(DMat4::from_cols_array(&matrices.get(position)?));
                joint_from_mesh.translation *= UNITS_PER_METRE;
            }
            // Blender turns each bone to point along its limb, so a bone's own axes mean nothing to a sequence.
            self.description.nodes[node]
                .axes
                .get_or_insert(DMat3::IDENTITY);
            joints.push(Joint {
                node,
                model_from_mesh: model_from_node[node] * joint_from_mesh,
                joint_from_model: model_from_node[node].inverse(),
            });
        }
        Ok(joints)
    }

    fn cut(
        &mut self,
        source: &ReadMesh,
        joints: &[Joint],
        parts: &mut BTreeMap<NodeIndex, Mesh>,
    ) -> Result<(), Problem> {
        let mut shares = source
            .influences
            .iter()
            .flat_map(|influences| influences.shares());
        if joints.is_empty() || shares.any(|(joint, _)| joint >= joints.len()) {
            return Err(damaged(
                "a vertex names a joint that its skin does not have",
            ));
        }

        let mut is_soft = false;
        for face in &source.mesh.faces {
            let owner = heaviest_joint(source, face);
            let part = parts.entry(joints[owner].node).or_default();
            let first = part.vertices.len() as u32;
            for &corner in source.mesh.corners_of(face) {
                let influences = source.influences[corner as usize];
                let elsewhere = influences.shares().filter(|&(joint, _)| joint != owner);
                is_soft |= elsewhere.map(|(_, share)| share).sum::<f32>() > 1.0 - RIGID_SHARE;
                let vertex = source.mesh.vertices[corner as usize];
                part.vertices
                    .push(posed(vertex, influences, joints, &joints[owner]));
            }
            part.add_face(face.material, face.tag, first..part.vertices.len() as u32);
        }
        if is_soft {
            self.description.warn(
                "soft skinning is left out: each face follows only its heaviest joint, so gaps may open where limbs bend",
            );
        }
        Ok(())
    }
}

fn heaviest_joint(source: &ReadMesh, face: &Face) -> usize {
    let corners = source.mesh.corners_of(face).iter();
    let shares = corners.flat_map(|&corner| source.influences[corner as usize].shares());
    let mut totals = BTreeMap::<usize, f32>::new();
    for (joint, share) in shares {
        *totals.entry(joint).or_default() += share;
    }
    let heaviest = totals.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    heaviest.map_or(0, |(joint, _)| joint)
}

/// A vertex where its skin puts it, in the space of its face's joint.
fn posed(mut vertex: Vertex, influences: Influences, joints: &[Joint], owner: &Joint) -> Vertex {
    let mut model_from_mesh = DAffine3::from_mat3_translation(DMat3::ZERO, DVec3::ZERO);
    for (joint, share) in influences.shares() {
        let matrix = joints[joint].model_from_mesh;
        model_from_mesh.matrix3 += matrix.matrix3 * f64::from(share);
        model_from_mesh.translation += matrix.translation * f64::from(share);
    }
    if influences.shares().next().is_none() {
        model_from_mesh = owner.model_from_mesh;
    }
    let joint_from_mesh = owner.joint_from_model * model_from_mesh;
    vertex.position = joint_from_mesh
        .transform_point3(vertex.position.as_dvec3())
        .as_vec3();
    let normal = crate::math::cofactor(joint_from_mesh.matrix3) * vertex.normal.as_dvec3();
    vertex.normal = normal.normalize_or_zero().as_vec3();
    vertex
}
