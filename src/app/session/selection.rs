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

/// What kind of thing a selection is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selected {
    /// One face, or the first face of a primitive.
    Face(FaceId),
    Vertex(VertexId),
    /// A material command, with the number of faces that it sets.
    Material {
        faces: usize,
    },
    /// A clump or an instance.
    Part,
    /// A line that draws nothing.
    Line,
}

#[derive(Clone, Debug)]
pub struct Selection {
    pub choice: Choice,
    pub line: LineId,
    pub selected: Selected,
    /// The nodes that it is, or is part of. A line in a prototype has one for each instance.
    pub nodes: Vec<NodeId>,
    /// What lights up in the view.
    pub highlighted: Vec<FaceSet>,
}

impl Selection {
    pub fn new(model: &Model, choice: Choice) -> Selection {
        match choice {
            Choice::Face(node, face) => Selection::of_face(model, node, face),
            Choice::Node(node) => Selection::of_node(model, node),
            Choice::Line(line) => Selection::of_line(model, line),
        }
    }

    pub fn node(&self) -> Option<NodeId> {
        self.nodes.first().copied()
    }

    fn of_face(model: &Model, node: NodeId, face: FaceId) -> Selection {
        let scene = &model.scene;
        let offset_of = |face: FaceId| scene.geometry().faces[face].source_offset;
        // A primitive is one command, so all its faces light up together.
        let faces = if scene.is_primitive(face) {
            let all = scene.group(node).faces.iter();
            all.filter(|&other| offset_of(other) == offset_of(face))
                .collect()
        } else {
            [face].into_iter().collect()
        };
        Selection {
            choice: Choice::Face(node, face),
            line: model.sources.line_of(offset_of(face)),
            selected: Selected::Face(face),
            nodes: vec![node],
            highlighted: vec![FaceSet {
                nodes: vec![node],
                faces,
            }],
        }
    }

    fn of_node(model: &Model, node: NodeId) -> Selection {
        let scene = &model.scene;
        Selection {
            choice: Choice::Node(node),
            line: model.sources.line_of(scene.source_offset_of(node)),
            selected: Selected::Part,
            nodes: vec![node],
            highlighted: scene.by_group(scene.subtree(node)),
        }
    }

    fn of_line(model: &Model, line: LineId) -> Selection {
        let scene = &model.scene;
        let mut selection = Selection {
            choice: Choice::Line(line),
            line,
            selected: Selected::Line,
            nodes: Vec::new(),
            highlighted: Vec::new(),
        };
        let range = model.sources.range_of_line(line);
        let Some(target) = scene.line_target(&range) else {
            return selection;
        };
        selection.highlighted = scene.marked(&target);
        match target {
            LineTarget::Nodes(nodes) => {
                selection.selected = Selected::Part;
                selection.nodes = nodes;
            }
            LineTarget::Vertex(group, vertex) => {
                selection.selected = Selected::Vertex(vertex);
                let all = scene.nodes.indices();
                selection.nodes = all
                    .filter(|&node| scene.nodes[node].group == group)
                    .collect();
            }
            LineTarget::Faces(faces) => {
                let is_on_line =
                    |face: FaceId| range.contains(&scene.geometry().faces[face].source_offset);
                selection.selected = match faces.first() {
                    Some(&face) if is_on_line(face) => Selected::Face(face),
                    _ => Selected::Material { faces: faces.len() },
                };
                for set in &selection.highlighted {
                    selection.nodes.extend(&set.nodes);
                }
            }
        }
        selection
    }
}
