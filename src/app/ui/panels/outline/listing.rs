//! Which nodes the outline lists, given what is folded and what is searched for.

use crate::app::session::{Document, ReloadMap};
use crate::scene::Scene;
use crate::text::fold_name;
use crate::tree::{GroupKind, NodeId};
use index_vec::IndexVec;

/// A model with no more nodes than this starts with all of them unfolded.
const MOST_NODES_UNFOLDED: usize = 200;

pub struct OutlineRow {
    pub node: NodeId,
    pub depth: usize,
    /// Of the node and all inside it.
    pub triangles: u64,
    /// `None` if there is nothing to fold.
    pub is_unfolded: Option<bool>,
}

#[derive(Default)]
pub struct OutlineRows {
    unfolded: IndexVec<NodeId, bool>,
    /// `None` when the rows must be worked out again. They are in the order of their nodes.
    rows: Option<Vec<OutlineRow>>,
}

impl OutlineRows {
    pub fn new(scene: &Scene) -> OutlineRows {
        let is_small = scene.nodes.len() <= MOST_NODES_UNFOLDED;
        let is_near_root =
            |parent: Option<NodeId>| parent.is_none_or(|parent| parent == Scene::ROOT);
        let unfolded = scene
            .nodes
            .iter()
            .map(|node| is_small || is_near_root(node.parent));
        OutlineRows {
            unfolded: unfolded.collect(),
            rows: None,
        }
    }

    pub fn after_reload(&self, scene: &Scene, map: Option<&ReloadMap>) -> OutlineRows {
        match map {
            Some(map) => OutlineRows {
                unfolded: map.flags(&self.unfolded, scene),
                rows: None,
            },
            None => OutlineRows::new(scene),
        }
    }

    pub fn outdate(&mut self) {
        self.rows = None;
    }

    pub fn toggle_fold(&mut self, node: NodeId) {
        self.unfolded[node] = !self.unfolded[node];
        self.outdate();
    }

    pub fn unfold_around(&mut self, scene: &Scene, node: NodeId) {
        for ancestor in scene.lineage(node).skip(1) {
            if !self.unfolded[ancestor] {
                self.toggle_fold(ancestor);
            }
        }
    }

    pub fn rows(&mut self, document: &Document, query: &str) -> &[OutlineRow] {
        self.rows.get_or_insert_with(|| {
            let scene = &document.model.scene;
            let mut rows = match query.trim() {
                "" => tree_rows(scene, &self.unfolded),
                query => matching_rows(document, query),
            };
            count_triangles(scene, &mut rows);
            rows
        })
    }
}

fn tree_rows(scene: &Scene, unfolded: &IndexVec<NodeId, bool>) -> Vec<OutlineRow> {
    let mut rows = Vec::new();
    // Where each of the listed nodes around the current one ends.
    let mut open_ends: Vec<NodeId> = Vec::new();
    let mut node = Scene::ROOT;
    while node < scene.nodes.next_idx() {
        if is_mere_wrapper(scene, node) {
            node += 1;
            continue;
        }
        while open_ends.last().is_some_and(|&end| end <= node) {
            open_ends.pop();
        }
        let has_children = scene.children(node).next().is_some();
        rows.push(OutlineRow {
            node,
            depth: open_ends.len(),
            triangles: 0,
            is_unfolded: has_children.then_some(unfolded[node]),
        });
        let end = scene.nodes[node].end;
        open_ends.push(end);
        node = if unfolded[node] { node + 1 } else { end };
    }
    rows
}

/// Whether a node is a clump with no name, tag or face that only wraps one part.
fn is_mere_wrapper(scene: &Scene, node: NodeId) -> bool {
    let group = scene.group(node);
    let is_blank = group.name.is_none() && group.tag.is_none() && group.faces.is_empty();
    group.kind == GroupKind::Clump && is_blank && scene.children(node).take(2).count() == 1
}

/// The nodes whose name holds the query, or whose tag it is, as a flat list.
fn matching_rows(document: &Document, query: &str) -> Vec<OutlineRow> {
    let scene = &document.model.scene;
    let wanted_name = fold_name(query);
    let wanted_tag = query.trim_start_matches('#').parse::<i32>().ok();
    let mut rows = Vec::new();
    for node in scene.nodes.indices() {
        let has_tag = wanted_tag.is_some() && scene.group(node).tag == wanted_tag;
        if has_tag || fold_name(scene.label(node, document.is_avatar)).contains(&wanted_name) {
            rows.push(OutlineRow {
                node,
                depth: 0,
                triangles: 0,
                is_unfolded: None,
            });
        }
    }
    rows
}

/// A subtree is a range of nodes, so prefix sums give every count in one pass.
fn count_triangles(scene: &Scene, rows: &mut [OutlineRow]) {
    let mut total = 0;
    let mut prefix_sums = vec![0];
    for node in scene.nodes.indices() {
        total += scene.own_counts(node).triangles;
        prefix_sums.push(total);
    }
    for row in rows {
        let end = scene.nodes[row.node].end;
        row.triangles = prefix_sums[end.index()] - prefix_sums[row.node.index()];
    }
}
