//! From a line of the script to the parts of the model that it is about.

use super::Scene;
use crate::source::SourceOffset;
use crate::tree::{FaceId, Group, GroupId, GroupKind, MaterialId, NodeId, Placing, Runs, VertexId};
use std::ops::Range;

/// What a line is about.
#[derive(Clone, Debug)]
pub enum LineTarget {
    /// A face, a primitive, or all that a material command paints.
    Faces(Vec<FaceId>),
    Vertex(GroupId, VertexId),
    /// A clump or an instance, each time that it is drawn.
    Nodes(Vec<NodeId>),
}

/// Some faces of a group, in each of some nodes.
#[derive(Clone, Debug)]
pub struct FaceSet {
    pub nodes: Vec<NodeId>,
    pub faces: Runs<FaceId>,
}

impl Scene {
    /// What the commands in a stretch of text make or paint. Failing that, it is the clump or prototype around them.
    pub fn line_target(&self, text: &Range<SourceOffset>) -> Option<LineTarget> {
        self.faces_made_in(text)
            .or_else(|| self.vertex_made_in(text))
            .or_else(|| self.nodes_placed_in(text))
            .or_else(|| self.painted_by(text))
            .or_else(|| self.nodes_around(text))
    }

    fn faces_made_in(&self, text: &Range<SourceOffset>) -> Option<LineTarget> {
        let faces = &self.geometry().faces;
        self.faces_where(|face| text.contains(&faces[face].source_offset))
    }

    fn vertex_made_in(&self, text: &Range<SourceOffset>) -> Option<LineTarget> {
        let vertices = &self.geometry().vertices;
        let vertex = vertices.position(|vertex| text.contains(&vertex.source_offset))?;
        let owns_vertex = |group: &Group| group.vertices.position(vertex).is_some();
        let group = self.tree.groups.position(owns_vertex)?;
        Some(LineTarget::Vertex(group, vertex))
    }

    fn nodes_placed_in(&self, text: &Range<SourceOffset>) -> Option<LineTarget> {
        self.nodes_where(|node| node != Scene::ROOT && text.contains(&self.source_offset_of(node)))
    }

    /// The faces, or else the geometry instances, on which a material command in the text is still in force.
    fn painted_by(&self, text: &Range<SourceOffset>) -> Option<LineTarget> {
        let tree = &self.tree;
        let command = tree
            .edits
            .rposition(|edit| text.contains(&edit.source_offset))?;
        let origins = tree.origins(tree.edits[command].field);
        let is_painted = |material: MaterialId| {
            let last_edit = tree.materials[material].last_edit;
            last_edit.is_some_and(|edit| origins[edit] == Some(command))
        };
        let is_painted_instance = |node: NodeId| {
            let Some(placement) = self.nodes[node].placement else {
                return false;
            };
            match tree.placements[placement].placing {
                Placing::Geometry(material) => is_painted(material),
                Placing::Nested | Placing::Instance => false,
            }
        };
        self.faces_where(|face| is_painted(tree.geometry.faces[face].material))
            .or_else(|| self.nodes_where(is_painted_instance))
    }

    fn nodes_around(&self, text: &Range<SourceOffset>) -> Option<LineTarget> {
        let innermost = self.tree.groups.rposition(|group| {
            group.kind != GroupKind::Model && group.begin < text.end && text.start <= group.end
        })?;
        self.nodes_where(|node| self.nodes[node].group == innermost)
    }

    fn faces_where(&self, is_wanted: impl Fn(FaceId) -> bool) -> Option<LineTarget> {
        let all = self.geometry().faces.indices();
        let faces: Vec<_> = all.filter(|&face| is_wanted(face)).collect();
        (!faces.is_empty()).then_some(LineTarget::Faces(faces))
    }

    fn nodes_where(&self, is_wanted: impl Fn(NodeId) -> bool) -> Option<LineTarget> {
        let all = self.nodes.indices();
        let nodes: Vec<_> = all.filter(|&node| is_wanted(node)).collect();
        (!nodes.is_empty()).then_some(LineTarget::Nodes(nodes))
    }

    /// The faces to highlight for a line's target.
    pub fn marked(&self, target: &LineTarget) -> Vec<FaceSet> {
        match target {
            LineTarget::Vertex(..) => Vec::new(),
            LineTarget::Faces(faces) => {
                let is_targeted = |face: &FaceId| faces.binary_search(face).is_ok();
                let mut sets = self.by_group(self.nodes.indices());
                for set in &mut sets {
                    set.faces = set.faces.iter().filter(is_targeted).collect();
                }
                sets.retain(|set| !set.faces.is_empty());
                sets
            }
            LineTarget::Nodes(nodes) => {
                // A prototype that places itself has its nodes inside one another.
                let mut outermost = nodes.clone();
                outermost.dedup_by(|node, earlier| *node < self.nodes[*earlier].end);
                self.by_group(outermost.into_iter().flat_map(|node| self.subtree(node)))
            }
        }
    }

    /// All faces of some nodes, with the nodes that share a group together.
    pub fn by_group(&self, nodes: impl Iterator<Item = NodeId>) -> Vec<FaceSet> {
        let mut nodes: Vec<_> = nodes
            .filter(|&node| !self.group(node).faces.is_empty())
            .collect();
        nodes.sort_by_key(|&node| self.nodes[node].group);
        nodes
            .chunk_by(|&a, &b| self.nodes[a].group == self.nodes[b].group)
            .map(|nodes| FaceSet {
                nodes: nodes.to_vec(),
                faces: self.group(nodes[0]).faces.clone(),
            })
            .collect()
    }
}
