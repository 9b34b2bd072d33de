//! A tree made ready to draw: primitives built, polygons cut, normals smoothed and instances expanded into nodes.

pub mod advice;
mod budget;
mod line_target;
mod measure;
mod nodes;
mod normals;
mod pick;
mod pose;
mod primitives;
mod triangulate;
mod winding;

pub use line_target::{FaceSet, LineTarget};
pub use nodes::Node;
pub use pick::{Hit, Picker, Ray};
pub use pose::{Moment, Pose};

use crate::problem::{Code, Problem, Reporter};
use crate::seq;
use crate::source::SourceOffset;
use crate::tree::{
    Counts, FaceId, Geometry, Group, GroupId, GroupKind, LightSampling, MaterialId, NodeId, Tree,
    VertexId,
};
use index_vec::IndexVec;
use std::sync::OnceLock;
use triangulate::Triangulation;

/// This many faces are worth sharing among threads.
const MANY_FACES: usize = 1 << 15;

#[derive(Debug)]
pub struct Scene {
    pub tree: Tree,
    /// Parents come before their children, and the first is the whole model.
    pub nodes: IndexVec<NodeId, Node>,
    /// What is drawn, with instances expanded.
    pub counts: Counts,
    cuts: Triangulation,
    /// Vertices and faces from here on belong to primitives.
    first_primitive_vertex: VertexId,
    first_primitive_face: FaceId,
    /// The largest coordinate among each group's vertices.
    reaches: IndexVec<GroupId, f32>,
    used_vertices: OnceLock<IndexVec<VertexId, bool>>,
}

impl Scene {
    pub const ROOT: NodeId = NodeId::from_raw_unchecked(0);

    pub fn build(mut tree: Tree, problems: &mut Reporter) -> Result<Scene, Problem> {
        budget::check(&tree, problems)?;
        let cuts = Triangulation::new(&tree.geometry, problems);
        let first_primitive_vertex = tree.geometry.vertices.next_idx();
        let first_primitive_face = tree.geometry.faces.next_idx();
        let welds = primitives::build_all(&mut tree);
        if tree
            .materials
            .iter()
            .any(|material| material.lighting == LightSampling::Vertex)
        {
            normals::smooth(&mut tree.geometry, &welds);
        }
        let reach = |group: &Group| {
            group
                .vertices
                .iter()
                .map(|vertex| tree.geometry.position(vertex).abs())
                .fold(glam::Vec3::ZERO, glam::Vec3::max)
        };
        let reaches = tree
            .groups
            .iter()
            .map(|group| reach(group).max_element())
            .collect();
        let nodes = nodes::expand(&tree, &reaches, problems);

        let mut scene = Scene {
            tree,
            nodes,
            counts: Counts::default(),
            cuts,
            first_primitive_vertex,
            first_primitive_face,
            reaches,
            used_vertices: OnceLock::new(),
        };
        scene.counts = scene.counts_below(Scene::ROOT);
        if scene.counts.total() == 0 {
            problems.report(Code::NothingDrawn, None, || {
                "the model draws nothing; it needs a face, a primitive or an instance".to_owned()
            });
        }
        Ok(scene)
    }

    /// Does two things with it: side by side, if it is large enough to be worth waking a thread for.
    pub fn both<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.counts.total() >= MANY_FACES as u64 {
            rayon::join(a, b)
        } else {
            (a(), b())
        }
    }

    pub fn geometry(&self) -> &Geometry {
        &self.tree.geometry
    }

    pub fn group(&self, node: NodeId) -> &Group {
        &self.tree.groups[self.nodes[node].group]
    }

    /// The material that a face has in a node.
    #[inline]
    pub fn material_of(&self, node: NodeId, face: FaceId) -> MaterialId {
        self.nodes[node]
            .forced
            .unwrap_or(self.tree.geometry.faces[face].material)
    }

    /// A polygon's triangles: always two fewer than its corners.
    #[inline]
    pub fn triangles(&self, face: FaceId) -> impl Iterator<Item = [VertexId; 3]> {
        self.cuts.triangles(face, self.tree.geometry.corners(face))
    }

    pub fn is_primitive(&self, face: FaceId) -> bool {
        face >= self.first_primitive_face
    }

    pub fn is_primitive_vertex(&self, vertex: VertexId) -> bool {
        vertex >= self.first_primitive_vertex
    }

    /// The number by which a node's faces name a vertex. XPGL counts through the whole file, and primitives not at all.
    pub fn vertex_number(&self, node: NodeId, vertex: VertexId) -> Option<usize> {
        let group = self.group(node);
        let before = if group.kind == GroupKind::Part {
            Some(vertex.index())
        } else {
            group.vertices.position(vertex)
        };
        before
            .filter(|_| !self.is_primitive_vertex(vertex))
            .map(|before| before + 1)
    }

    /// The command that puts a node where it is.
    pub fn source_offset_of(&self, node: NodeId) -> SourceOffset {
        self.nodes[node]
            .placement
            .map_or(SourceOffset(0), |placement| {
                self.tree.placements[placement].source_offset
            })
    }

    /// A node and everything inside it.
    pub fn subtree(&self, node: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        (node.index()..self.nodes[node].end.index()).map(NodeId::new)
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let within = move |child: NodeId| Some(child).filter(|&child| child < self.nodes[node].end);
        std::iter::successors(within(NodeId::new(node.index() + 1)), move |&child| {
            within(self.nodes[child].end)
        })
    }

    /// A node, its parent, and so on up to the root.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn own_counts(&self, node: NodeId) -> Counts {
        self.group(node).tally.counts(
            self.nodes[node]
                .forced
                .map(|material| self.tree.materials[material].sampling),
        )
    }

    pub fn counts_below(&self, node: NodeId) -> Counts {
        let mut counts = Counts::default();
        self.subtree(node)
            .for_each(|node| counts += self.own_counts(node));
        counts
    }

    /// Whether any face has each vertex as a corner.
    pub fn used_vertices(&self) -> &IndexVec<VertexId, bool> {
        self.used_vertices.get_or_init(|| {
            let geometry = self.geometry();
            let mut used = index_vec::index_vec![false; geometry.vertices.len()];
            geometry
                .faces
                .indices()
                .flat_map(|face| geometry.corners(face))
                .for_each(|&corner| used[corner] = true);
            used
        })
    }

    /// The tag of a node that a sequence can move.
    pub fn joint_tag(&self, node: NodeId) -> Option<i32> {
        let group = self.group(node);
        group
            .tag
            .filter(|&tag| group.kind == GroupKind::Clump && seq::joint_name(tag).is_some())
    }

    /// Whether the tags form a skeleton: a pelvis that holds a pair of limbs. Some exporters just number their parts.
    pub fn is_avatar(&self) -> bool {
        let find = |within, name| {
            self.subtree(within)
                .find(|&node| self.joint_tag(node) == seq::joint_tag(name))
        };
        let Some(pelvis) = find(Scene::ROOT, "pelvis") else {
            return false;
        };
        [["rthip", "lfhip"], ["rtshoulder", "lfshoulder"]]
            .iter()
            .any(|pair| pair.iter().all(|name| find(pelvis, name).is_some()))
    }

    /// What to call a node: its own name, or else its joint's if the model is an avatar.
    pub fn label(&self, node: NodeId, is_avatar: bool) -> &str {
        let joint = || {
            self.joint_tag(node)
                .filter(|_| is_avatar)
                .and_then(seq::joint_name)
        };
        self.group(node)
            .name
            .as_deref()
            .or_else(joint)
            .unwrap_or("Clump")
    }
}
