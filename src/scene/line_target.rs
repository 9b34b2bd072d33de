//! From a line of the script to the parts of the model that it is about.

use super::Scene;
use crate::source::SourceOffset;
use crate::tree::{FaceId, Group, GroupId, GroupKind, NodeId, Placing, Runs, VertexId};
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
    /// What the text at `spots` makes; failing that, the clump or prototype around it.
    pub fn line_target(&self, source_offsets: &Range<SourceOffset>) -> Option<LineTarget> {
        let tree = &self.tree;
        let faces = || {
            self.faces_where(|face| {
                source_offsets.contains(&tree.geometry.faces[face].source_offset)
            })
        };
        let vertex = || {
            let (vertex, _) = tree
                .geometry
                .vertices
                .iter_enumerated()
                .find(|(_, vertex)| source_offsets.contains(&vertex.source_offset))?;
            let (group, _) = tree
                .groups
                .iter_enumerated()
                .find(|(_, group)| group.vertices.position(vertex).is_some())?;
            Some(LineTarget::Vertex(group, vertex))
        };
        let placed = || {
            self.nodes_where(|node| {
                self.nodes[node]
                    .placement
                    .is_some_and(|id| source_offsets.contains(&tree.placements[id].source_offset))
            })
        };
        let around = || {
            let holds = |group: &Group| {
                group.kind != GroupKind::Model
                    && group.begin < source_offsets.end
                    && source_offsets.start <= group.end
            };
            let (innermost, _) = tree
                .groups
                .iter_enumerated()
                .rfind(|(_, group)| holds(group))?;
            self.nodes_where(|node| self.nodes[node].group == innermost)
        };
        faces()
            .or_else(vertex)
            .or_else(placed)
            .or_else(|| self.painted_by(source_offsets))
            .or_else(around)
    }

    fn faces_where(&self, wanted: impl Fn(FaceId) -> bool) -> Option<LineTarget> {
        let faces: Vec<_> = self
            .geometry()
            .faces
            .indices()
            .filter(|&face| wanted(face))
            .collect();
        (!faces.is_empty()).then_some(LineTarget::Faces(faces))
    }

    fn nodes_where(&self, wanted: impl Fn(NodeId) -> bool) -> Option<LineTarget> {
        let nodes: Vec<_> = self.nodes.indices().filter(|&node| wanted(node)).collect();
        (!nodes.is_empty()).then_some(LineTarget::Nodes(nodes))
    }

    /// The faces, or else the geometry instances, on which a material command at `spots` is still in force.
    fn painted_by(&self, source_offsets: &Range<SourceOffset>) -> Option<LineTarget> {
        let tree = &self.tree;
        let (command, field) = tree
            .edits
            .iter_enumerated()
            .rfind(|(_, edit)| source_offsets.contains(&edit.source_offset))
            .map(|(id, edit)| (id, edit.field))?;
        let origins = tree.origins(field);
        let paints = |material: crate::tree::MaterialId| {
            tree.materials[material]
                .last_edit
                .is_some_and(|edit| origins[edit] == Some(command))
        };
        let is_painted_instance = |node: NodeId| {
            self.nodes[node].placement.is_some_and(
                |id| matches!(tree.placements[id].placing, Placing::Geometry(material) if paints(material)),
            )
        };
        self.faces_where(|face| paints(tree.geometry.faces[face].material))
            .or_else(|| self.nodes_where(is_painted_instance))
    }

    /// The faces to light up for a subject.
    pub fn marked(&self, subject: &LineTarget) -> Vec<FaceSet> {
        match subject {
            LineTarget::Vertex(..) => Vec::new(),
            LineTarget::Faces(faces) => {
                let mut marked = self.by_group(self.nodes.indices());
                for mark in &mut marked {
                    mark.faces = mark
                        .faces
                        .iter()
                        .filter(|face| faces.binary_search(face).is_ok())
                        .collect();
                }
                marked.retain(|mark| !mark.faces.is_empty());
                marked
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
        let groups = nodes.chunk_by(|&a, &b| self.nodes[a].group == self.nodes[b].group);
        groups
            .map(|nodes| FaceSet {
                nodes: nodes.to_vec(),
                faces: self.group(nodes[0]).faces.clone(),
            })
            .collect()
    }
}
