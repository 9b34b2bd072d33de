//! What is selected, seen from both sides: its line in the source, and its parts in the model.

use crate::model::Model;
use crate::scene::{FaceSet, LineTarget};
use crate::source::LineId;
use crate::tree::{FaceId, NodeId, VertexId};

/// What the user pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Face(NodeId, FaceId),
    Node(NodeId),
    Line(LineId),
}

#[derive(Clone, Debug)]
pub struct Selection {
    pub choice: Choice,
    pub line: LineId,
    /// What lights up.
    pub marked: Vec<FaceSet>,
    /// The nodes that it is, or is part of. A line in a prototype has one for each instance.
    pub nodes: Vec<NodeId>,
    /// Its face, if it is one face or one primitive.
    pub face: Option<FaceId>,
    pub vertex: Option<VertexId>,
    /// For a material command, how many faces it sets.
    pub painted: usize,
}

impl Selection {
    pub fn new(model: &Model, choice: Choice) -> Selection {
        let (scene, sources) = (&model.scene, &model.sources);
        let source_offset_of = |face: FaceId| scene.geometry().faces[face].source_offset;
        let on = |line| Selection {
            choice,
            line,
            marked: Vec::new(),
            nodes: Vec::new(),
            face: None,
            vertex: None,
            painted: 0,
        };
        match choice {
            Choice::Face(node, face) => {
                // A primitive is one command, so it lights up as one.
                let is_kin = |&other: &FaceId| {
                    scene.is_primitive(other) && source_offset_of(other) == source_offset_of(face)
                };
                let faces = match scene.is_primitive(face) {
                    true => scene.group(node).faces.iter().filter(is_kin).collect(),
                    false => [face].into_iter().collect(),
                };
                let marked = vec![FaceSet {
                    nodes: vec![node],
                    faces,
                }];
                Selection {
                    marked,
                    nodes: vec![node],
                    face: Some(face),
                    ..on(sources.line_of(source_offset_of(face)))
                }
            }
            Choice::Node(node) => {
                let marked = scene.by_group(scene.subtree(node));
                Selection {
                    marked,
                    nodes: vec![node],
                    ..on(sources.line_of(scene.source_offset_of(node)))
                }
            }
            Choice::Line(line) => {
                let Some(subject) = scene.line_target(&sources.range_of_line(line)) else {
                    return on(line);
                };
                let marked = scene.marked(&subject);
                match subject {
                    LineTarget::Nodes(nodes) => Selection {
                        marked,
                        nodes,
                        ..on(line)
                    },
                    LineTarget::Vertex(group, vertex) => {
                        let nodes = scene
                            .nodes
                            .indices()
                            .filter(|&node| scene.nodes[node].group == group)
                            .collect();
                        Selection {
                            nodes,
                            vertex: Some(vertex),
                            ..on(line)
                        }
                    }
                    LineTarget::Faces(faces) => {
                        let is_on_line =
                            |&face: &FaceId| sources.line_of(source_offset_of(face)) == line;
                        let nodes = marked
                            .iter()
                            .flat_map(|mark| &mark.nodes)
                            .copied()
                            .collect();
                        let face = faces.first().copied().filter(is_on_line);
                        Selection {
                            marked,
                            nodes,
                            face,
                            painted: if face.is_none() { faces.len() } else { 0 },
                            ..on(line)
                        }
                    }
                }
            }
        }
    }

    pub fn node(&self) -> Option<NodeId> {
        self.nodes.first().copied()
    }
}
