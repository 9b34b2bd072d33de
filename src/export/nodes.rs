//! The scene's hierarchy as glTF nodes.

use super::ExportError;
use super::container::Container;
use super::decompose::{Trs, decompose, rigid_part};
use super::extras::tag_extras;
use super::meshes::MeshWriter;
use super::rig::{JointFrame, Rig, RigJoint};
use super::vertices::Handedness;
use crate::scene::Scene;
use crate::tree::NodeId;
use foldhash::HashSet;
use glam::{Mat3, Quat, Vec3};
use gltf_json::Index;
use index_vec::IndexVec;

type NodeIndex = Index<gltf_json::Node>;

pub struct NodeWriter<'a> {
    scene: &'a Scene,
    scale: f32,
    is_avatar: bool,
    /// The tags of the joints that go into the rig.
    moving_tags: HashSet<i32>,
    joints: Vec<RigJoint>,
}

impl<'a> NodeWriter<'a> {
    pub fn new(scene: &'a Scene, scale: f32, moving_tags: HashSet<i32>) -> Self {
        NodeWriter {
            scene,
            scale,
            is_avatar: scene.is_avatar(),
            moving_tags,
            joints: Vec::new(),
        }
    }

    pub fn write(
        mut self,
        meshes: &mut MeshWriter<'_>,
        container: &mut Container,
    ) -> Result<Rig, ExportError> {
        let scene = self.scene;
        let meshes = meshes.write_all(&self.handedness(), container)?;

        // Children are written before their parents, which need their indices.
        let mut indices = index_vec::index_vec![Index::new(0); scene.nodes.len()];
        for node in scene.nodes.indices().rev() {
            let children = scene.children(node).map(|child| indices[child]).collect();
            indices[node] = self.write_node(node, children, meshes[node], container)?;
        }
        container.add_to_scene(indices[Scene::ROOT]);
        Ok(Rig {
            root: indices[Scene::ROOT],
            joints: self.joints,
            scale: self.scale,
        })
    }

    fn handedness(&self) -> IndexVec<NodeId, Handedness> {
        let mut all = IndexVec::<NodeId, Handedness>::with_capacity(self.scene.nodes.len());
        for (id, node) in self.scene.nodes.iter_enumerated() {
            let inherited = node.parent.map_or(Handedness::Right, |parent| all[parent]);
            if self.mirrors(id) {
                all.push(inherited.opposite());
            } else {
                all.push(inherited);
            }
        }
        all
    }

    fn mirrors(&self, node: NodeId) -> bool {
        let matrix = self.scene.nodes[node].local(&self.scene.tree).matrix3;
        // Decomposing is slow, and only a matrix that mirrors or nearly flattens can give a negative scale.
        let size = matrix.x_axis.length() * matrix.y_axis.length() * matrix.z_axis.length();
        if self.joint_frame(node).is_none() && matrix.determinant() > size / 2.0 {
            return false;
        }
        self.transforms(node).iter().any(Trs::mirrors)
    }

    /// Writes the glTF nodes that stand for one node, and gives the outermost.
    fn write_node(
        &mut self,
        node: NodeId,
        children: Vec<NodeIndex>,
        mesh: Option<Index<gltf_json::Mesh>>,
        container: &mut Container,
    ) -> Result<NodeIndex, ExportError> {
        let name = self.scene.label(node, self.is_avatar);
        let tag = self.scene.group(node).tag;
        let mut transforms = self.transforms(node);
        let innermost = transforms.pop().unwrap_or(Trs::IDENTITY);
        let mut index = container.add(gltf_json::Node {
            name: Some(name.to_owned()),
            mesh,
            children: (!children.is_empty()).then_some(children),
            extras: tag_extras(tag),
            ..innermost.to_node(self.scale)?
        })?;

        if let Some(frame) = self.joint_frame(node) {
            self.joints.push(RigJoint { node: index, frame });
        }
        for &transform in transforms.iter().rev() {
            index = container.add(gltf_json::Node {
                name: Some(format!("{name} placement")),
                children: Some(vec![index]),
                ..transform.to_node(self.scale)?
            })?;
        }
        Ok(index)
    }

    /// The transforms of the glTF nodes that stand for a node, the outermost first. A moving joint is the last.
    fn transforms(&self, node: NodeId) -> Vec<Trs> {
        let tree = &self.scene.tree;
        let Some(frame) = self.joint_frame(node) else {
            return decompose(self.scene.nodes[node].local(tree).as_daffine3());
        };
        let mut transforms = match self.joint_origin(node) {
            Some(_) => Vec::new(),
            None => decompose(self.scene.nodes[node].modelling(tree).as_daffine3()),
        };
        transforms.push(frame.rest_transform());
        transforms
    }

    /// The frame of a node that a sequence moves.
    fn joint_frame(&self, node: NodeId) -> Option<JointFrame> {
        let tag = self.scene.joint_tag(node)?;
        if !self.moving_tags.contains(&tag) {
            return None;
        }
        let joint_matrix = self.scene.group(node).joint.as_deref().copied();
        Some(JointFrame {
            tag,
            origin: self.joint_origin(node).unwrap_or_default(),
            axes: Quat::IDENTITY,
            unit: 1.0,
            rest: rigid_part(joint_matrix.unwrap_or_default()),
        })
    }

    /// Where a joint rests, if it is only translated into place. Any other joint needs a node around it.
    fn joint_origin(&self, node: NodeId) -> Option<Vec3> {
        let modelling = self.scene.nodes[node].modelling(&self.scene.tree);
        (modelling.matrix3 == Mat3::IDENTITY).then_some(modelling.translation)
    }
}
