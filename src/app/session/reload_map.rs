//! Finds the lines and parts of a model again after its text has been edited.

use super::line_diff::LineDiff;
use super::selection::Choice;
use crate::model::Model;
use crate::scene::Scene;
use crate::source::LineId;
use crate::tree::{NodeId, Placing};
use foldhash::HashMap;
use index_vec::{IndexVec, index_vec};

/// What became of one of the old model's files.
struct FileDiff {
    new_file: usize,
    lines: LineDiff,
}

/// Leads from the lines and nodes of a model to those of its next version.
pub struct ReloadMap {
    /// `None` for a file that the model no longer includes.
    files: Vec<Option<FileDiff>>,
    nodes: IndexVec<NodeId, Option<NodeId>>,
}

impl ReloadMap {
    pub fn new(old: &Model, new: &Model) -> ReloadMap {
        let mut map = ReloadMap {
            files: Vec::new(),
            nodes: IndexVec::new(),
        };
        let new_files = new.sources.files();
        for (index, before) in old.sources.files().iter().enumerate() {
            // A file that was copied for editing has another name, but keeps its place in the list.
            let namesake = new_files.iter().position(|after| after.name == before.name);
            let new_file = namesake.unwrap_or(index);
            map.files
                .push(new_files.get(new_file).map(|after| FileDiff {
                    new_file,
                    lines: LineDiff::new(before, after),
                }));
        }
        map.match_nodes(old, new);
        map
    }

    /// A node is known by its line and by the instance that it lies in, so clumps may come and go
    /// around it.
    fn match_nodes(&mut self, old: &Model, new: &Model) {
        let line_of =
            |model: &Model, node| model.sources.line_of(model.scene.source_offset_of(node));

        // In reverse, so that popping gives the nodes of one line in their order.
        let mut unmatched = HashMap::<(NodeId, LineId), Vec<NodeId>>::default();
        for (node, &instance) in enclosing_instances(&new.scene)
            .iter_enumerated()
            .skip(1)
            .rev()
        {
            unmatched
                .entry((instance, line_of(new, node)))
                .or_default()
                .push(node);
        }

        self.nodes.push(Some(Scene::ROOT));
        for (node, &instance) in enclosing_instances(&old.scene).iter_enumerated().skip(1) {
            let mut found = None;
            if let Some(instance) = self.nodes[instance]
                && let Some(line) = self.line(line_of(old, node))
                && let Some(candidates) = unmatched.get_mut(&(instance, line))
            {
                found = candidates.pop();
            }
            self.nodes.push(found);
        }
    }

    /// Where a line is now. One that was changed is still itself; one that was removed is nowhere.
    pub fn line(&self, line: LineId) -> Option<LineId> {
        let diff = self.files.get(line.file)?.as_ref()?;
        Some(LineId {
            file: diff.new_file,
            index: diff.lines.new_index(line.index)?,
        })
    }

    pub fn choice(&self, choice: Choice, old: &Model, new: &Model) -> Option<Choice> {
        match choice {
            Choice::Line(line) => self.line(line).map(Choice::Line),
            Choice::Node(node) => self.nodes[node].map(Choice::Node),
            Choice::Face(node, face) => {
                let old_offset = old.scene.geometry().faces[face].source_offset;
                let line = self.line(old.sources.line_of(old_offset))?;
                let range = new.sources.range_of_line(line);
                if let Some(node) = self.nodes[node] {
                    for face in new.scene.group(node).faces.iter() {
                        if range.contains(&new.scene.geometry().faces[face].source_offset) {
                            return Some(Choice::Face(node, face));
                        }
                    }
                }
                Some(Choice::Line(line))
            }
        }
    }

    /// Gives each node of the new scene the flag that it had. A new node takes its parent's.
    pub fn flags(&self, old_flags: &IndexVec<NodeId, bool>, new: &Scene) -> IndexVec<NodeId, bool> {
        let mut known: IndexVec<NodeId, Option<bool>> = index_vec![None; new.nodes.len()];
        for (&node, &flag) in self.nodes.iter().zip(old_flags) {
            if let Some(node) = node {
                known[node] = Some(flag);
            }
        }
        let mut flags = IndexVec::new();
        for (id, node) in new.nodes.iter_enumerated() {
            let inherited = node.parent.is_some_and(|parent| flags[parent]);
            flags.push(known[id].unwrap_or(inherited));
        }
        flags
    }
}

/// For each node, the nearest instance around it, or else the root.
fn enclosing_instances(scene: &Scene) -> IndexVec<NodeId, NodeId> {
    let mut instances = IndexVec::new();
    for node in &scene.nodes {
        let parent = node.parent.unwrap_or(Scene::ROOT);
        let placement = scene.nodes[parent].placement;
        let is_clump =
            placement.is_some_and(|id| scene.tree.placements[id].placing == Placing::Nested);
        let instance = if is_clump { instances[parent] } else { parent };
        instances.push(instance);
    }
    instances
}
