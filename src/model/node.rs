//! The hierarchy of a model, as the library shows it.

use super::Model;
use super::mesh::{self, Mesh, MeshId};
use crate::scene::Moment;
use crate::tree::NodeId;
use glam::{Affine3, Mat4};

/// The whole model, a clump, or one use of a prototype or an included script.
#[derive(Clone, Copy)]
pub struct ModelNode<'a> {
    model: &'a Model,
    id: NodeId,
}

impl Model {
    /// Its nodes, with instances expanded. The first is the whole model, and parents come before their children.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = ModelNode<'_>> {
        let node_at = |index| ModelNode {
            model: self,
            id: NodeId::new(index),
        };
        (0..self.scene.nodes.len()).map(node_at)
    }

    /// For each node, the columns of the matrix from its space to the model's, at rest or at a moment of an animation.
    pub fn node_matrices(&self, moment: Option<Moment<'_>>) -> Vec<[[f32; 4]; 4]> {
        self.scene.pose(moment).into_iter().map(columns).collect()
    }
}

impl<'a> ModelNode<'a> {
    /// Its position among [`Model::nodes`].
    pub fn index(&self) -> usize {
        self.id.index()
    }

    /// The index of the node that holds it. Only the first node has none.
    pub fn parent(&self) -> Option<usize> {
        self.model.scene.nodes[self.id].parent.map(NodeId::index)
    }

    /// A clump's label, a prototype's name, or a file's name.
    pub fn name(&self) -> Option<&'a str> {
        self.model.scene.group(self.id).name.as_deref()
    }

    /// The number that a `Tag` command gave it. In an avatar, this names a joint.
    pub fn tag(&self) -> Option<i32> {
        self.model.scene.group(self.id).tag
    }

    /// The columns of the matrix from its space to its parent's, at rest. It may shear or mirror.
    pub fn local_matrix(&self) -> [[f32; 4]; 4] {
        let scene = &self.model.scene;
        columns(scene.nodes[self.id].local(&scene.tree))
    }

    /// Nodes with the same id have the same meshes, so an engine can build those once and draw them as instances.
    pub fn mesh_id(&self) -> MeshId {
        let node = &self.model.scene.nodes[self.id];
        MeshId {
            group: node.group,
            forced_material: node.forced,
        }
    }

    /// Builds its own geometry, without its children's: one mesh for each material and face tag.
    pub fn meshes(&self) -> Vec<Mesh> {
        mesh::build_meshes(self.model, self.id)
    }
}

impl std::fmt::Debug for ModelNode<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ModelNode")
            .field("index", &self.index())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}

fn columns(matrix: Affine3) -> [[f32; 4]; 4] {
    Mat4::from(matrix).to_cols_array_2d()
}
