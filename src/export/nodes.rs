//! The scene's hierarchy as glTF nodes.

use super::ExportError;
use super::container::{Container, tag_extras};
use super::decompose::{Trs, decompose};
use super::meshes::MeshWriter;
use super::vertices::Handedness;
use crate::scene::Scene;
use crate::seq::{Sequence, Track};
use crate::tree::NodeId;
use glam::{DQuat, DVec3, Mat3, Vec3};
use gltf_json::Index;
use gltf_json::scene::UnitQuaternion;
use index_vec::IndexVec;

type NodeIndex = Index<gltf_json::Node>;

/// The glTF nodes that an animation may move.
pub struct Rig {
    pub root: NodeIndex,
    pub joints: Vec<RigJoint>,
    /// Metres to a unit.
    pub scale: f32,
}

/// A glTF node whose rotation is a joint's alone, so that an animation can replace it.
pub struct RigJoint {
    pub node: NodeIndex,
    pub tag: i32,
    /// Where it rests within its parent, in units.
    pub origin: Vec3,
}

pub struct NodeWriter<'a> {
    scene: &'a Scene,
    scale: f32,
    is_avatar: bool,
    /// The joints that this moves go into the rig, and are written as they stand at its start.
    sequence: Option<&'a Sequence>,
    meshes: MeshWriter<'a>,
    joints: Vec<RigJoint>,
}

impl<'a> NodeWriter<'a> {
    pub fn new(
        scene: &'a Scene,
        scale: f32,
        sequence: Option<&'a Sequence>,
        meshes: MeshWriter<'a>,
    ) -> Self {
        NodeWriter {
            scene,
            scale,
            is_avatar: scene.is_avatar(),
            sequence,
            meshes,
            joints: Vec::new(),
        }
    }

    pub fn write(mut self, container: &mut Container) -> Result<Rig, ExportError> {
        let scene = self.scene;
        let handedness = self.handedness();
        self.meshes.check_size(&handedness)?;

        // Children are written before their parents, which need their indices.
        let mut indices = index_vec::index_vec![Index::new(0); scene.nodes.len()];
        for node in scene.nodes.indices().rev() {
            let children = scene.children(node).map(|child| indices[child]).collect();
            indices[node] = self.write_node(node, children, handedness[node], container)?;
        }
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
            if self.transforms(id).iter().any(Trs::mirrors) {
                all.push(inherited.opposite());
            } else {
                all.push(inherited);
            }
        }
        all
    }

    /// Writes the glTF nodes that stand for one node, and gives the outermost.
    fn write_node(
        &mut self,
        node: NodeId,
        children: Vec<NodeIndex>,
        handedness: Handedness,
        container: &mut Container,
    ) -> Result<NodeIndex, ExportError> {
        let name = self.scene.label(node, self.is_avatar);
        let tag = self.scene.group(node).tag;
        let mut transforms = self.transforms(node);
        let innermost = transforms.pop().unwrap_or(Trs::IDENTITY);
        let mesh = self.meshes.write(node, name, handedness, container)?;
        let mut index = container.add(gltf_json::Node {
            name: Some(name.to_owned()),
            mesh,
            children: (!children.is_empty()).then_some(children),
            extras: tag_extras(tag),
            ..self.empty_node(innermost)?
        })?;

        if let Some(tag) = tag
            && self.track(node).is_some()
        {
            self.joints.push(RigJoint {
                node: index,
                tag,
                origin: self.joint_origin(node).unwrap_or_default(),
            });
        }
        for &transform in transforms.iter().rev() {
            index = container.add(gltf_json::Node {
                name: Some(format!("{name} placement")),
                children: Some(vec![index]),
                ..self.empty_node(transform)?
            })?;
        }
        Ok(index)
    }

    fn empty_node(&self, transform: Trs) -> Result<gltf_json::Node, ExportError> {
        let translation = (transform.translation * f64::from(self.scale)).as_vec3();
        let rotation = UnitQuaternion(transform.rotation.as_quat().to_array());
        let scale = transform.scale.as_vec3();
        if !translation.is_finite() || !scale.is_finite() {
            return Err(ExportError::Overflow);
        }
        Ok(gltf_json::Node {
            translation: (translation != Vec3::ZERO).then_some(translation.to_array()),
            rotation: (transform.rotation != DQuat::IDENTITY).then_some(rotation),
            scale: (scale != Vec3::ONE).then_some(scale.to_array()),
            ..Default::default()
        })
    }

    /// The transforms of the glTF nodes that stand for a node, the outermost first. A moving joint is the last.
    fn transforms(&self, node: NodeId) -> Vec<Trs> {
        let tree = &self.scene.tree;
        if node == Scene::ROOT
            && let Some(sequence) = self.sequence
        {
            return vec![Trs {
                translation: sequence.travel_at(0.0).as_dvec3(),
                ..Trs::IDENTITY
            }];
        }
        let Some(track) = self.track(node) else {
            return decompose(self.scene.nodes[node].local(tree).as_daffine3());
        };

        let origin = self.joint_origin(node);
        let mut transforms = match origin {
            Some(_) => Vec::new(),
            None => decompose(self.scene.nodes[node].modelling(tree).as_daffine3()),
        };
        let start = track.at(0.0);
        transforms.push(Trs {
            translation: (origin.unwrap_or_default() + start.translation).as_dvec3(),
            rotation: start.rotation.as_dquat(),
            scale: DVec3::ONE,
        });
        transforms
    }

    /// Where a joint rests, if it is only translated into place. Any other joint needs a node around it.
    fn joint_origin(&self, node: NodeId) -> Option<Vec3> {
        let modelling = self.scene.nodes[node].modelling(&self.scene.tree);
        (modelling.matrix3 == Mat3::IDENTITY).then_some(modelling.translation)
    }

    fn track(&self, node: NodeId) -> Option<&'a Track> {
        self.sequence?.track(self.scene.joint_tag(node)?)
    }
}
