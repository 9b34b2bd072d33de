//! Finds the lines and parts of a model again after its text has been edited.

use super::selection::Choice;
use crate::model::Model;
use crate::scene::Scene;
use crate::source::{LineId, Source};
use crate::tree::{FaceId, NodeId, Placing};
use foldhash::HashMap;
use index_vec::IndexVec;
use similar::{Algorithm, DiffOp};
use std::time::{Duration, Instant};

/// After this the comparison settles for a rougher answer.
const PATIENCE: Duration = Duration::from_millis(40);

pub struct Carry {
    /// For each old file that is still there, its new index and what was done to its lines.
    files: Vec<Option<(usize, Vec<DiffOp>)>>,
    /// For each old node, the new one.
    nodes: IndexVec<NodeId, Option<NodeId>>,
}

impl Carry {
    pub fn new(old: &Model, new: &Model) -> Carry {
        let compare = |before: &Source| {
            // The model's own file has another name once it has been copied for editing.
            let is_same = |after: &Source| {
                after.name == before.name || (before.start, after.start) == Default::default()
            };
            let (file, after) = new
                .sources
                .files()
                .iter()
                .enumerate()
                .find(|(_, after)| is_same(after))?;
            let [before, after] = [before, after].map(|source| {
                (0..source.line_count())
                    .map(|index| source.line(index).trim_ascii())
                    .collect::<Vec<_>>()
            });
            let deadline = Some(Instant::now() + PATIENCE);
            Some((
                file,
                similar::capture_diff_slices_deadline(Algorithm::Myers, &before, &after, deadline),
            ))
        };
        let mut carry = Carry {
            files: old.sources.files().iter().map(compare).collect(),
            nodes: IndexVec::default(),
        };

        // A node is known by its line and by the instance that it lies in. Clumps may come and go around it.
        let mut places = HashMap::<_, Vec<NodeId>>::default();
        for (node, &instance) in instances(&new.scene)
            .iter_enumerated()
            .rev()
            .filter(|&(node, _)| node != Scene::ROOT)
        {
            places
                .entry((
                    instance,
                    new.sources.line_of(new.scene.source_offset_of(node)),
                ))
                .or_default()
                .push(node);
        }
        carry.nodes.push(Some(Scene::ROOT));
        for (node, &instance) in instances(&old.scene).iter_enumerated().skip(1) {
            let place = carry.nodes[instance]
                .zip(carry.line(old.sources.line_of(old.scene.source_offset_of(node))));
            carry
                .nodes
                .push(place.and_then(|place| places.get_mut(&place)?.pop()));
        }
        carry
    }

    /// Where a line is now. One that was changed is still itself; one that was removed is nowhere.
    pub fn line(&self, line: LineId) -> Option<LineId> {
        let (file, edits) = self.files.get(line.file)?.as_ref()?;
        let edit = edits.get(edits.partition_point(|edit| edit.old_range().end <= line.index))?;
        let last = edit.new_range().next_back()?;
        Some(LineId {
            file: *file,
            index: last.min(edit.new_range().start + line.index - edit.old_range().start),
        })
    }

    pub fn node(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node]
    }

    pub fn choice(&self, choice: Choice, old: &Model, new: &Model) -> Option<Choice> {
        match choice {
            Choice::Line(line) => self.line(line).map(Choice::Line),
            Choice::Node(node) => self.node(node).map(Choice::Node),
            Choice::Face(node, face) => {
                let line = self.line(
                    old.sources
                        .line_of(old.scene.geometry().faces[face].source_offset),
                )?;
                let source_offsets = new.sources.range_of_line(line);
                let is_there = |&face: &FaceId| {
                    source_offsets.contains(&new.scene.geometry().faces[face].source_offset)
                };
                let again = |node| {
                    Some(Choice::Face(
                        node,
                        new.scene.group(node).faces.iter().find(is_there)?,
                    ))
                };
                Some(
                    self.node(node)
                        .and_then(again)
                        .unwrap_or(Choice::Line(line)),
                )
            }
        }
    }

    /// Gives each new node the value that it had, and one that is new that of its parent.
    pub fn flags(&self, flags: &IndexVec<NodeId, bool>, new: &Scene) -> IndexVec<NodeId, bool> {
        let mut known = index_vec::index_vec![None; new.nodes.len()];
        for (old, &flag) in flags.iter_enumerated() {
            self.node(old)
                .into_iter()
                .for_each(|node| known[node] = Some(flag));
        }
        let mut carried = IndexVec::default();
        for (id, node) in new.nodes.iter_enumerated() {
            carried.push(
                known[id].unwrap_or_else(|| node.parent.is_some_and(|parent| carried[parent])),
            );
        }
        carried
    }
}

/// For each node, the nearest instance around it, or else the root.
fn instances(scene: &Scene) -> IndexVec<NodeId, NodeId> {
    let is_clump = |node: NodeId| {
        scene.nodes[node]
            .placement
            .is_some_and(|id| scene.tree.placements[id].placing == Placing::Nested)
    };
    let mut instances = IndexVec::default();
    for node in scene.nodes.iter() {
        let parent = node.parent.unwrap_or(Scene::ROOT);
        instances.push(if is_clump(parent) {
            instances[parent]
        } else {
            parent
        });
    }
    instances
}
