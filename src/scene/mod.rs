//! A tree made ready to draw: primitives built, polygons cut and instances expanded into nodes.

pub mod advice;
mod budget;
mod line_target;
mod measure;
mod nodes;
mod normals;
mod pick;
mod pose;
mod primitives;
mod ray;
#[cfg(test)]
mod shading_tests;
mod skeleton;
mod triangulate;

pub use line_target::{FaceSet, LineTarget};
pub use nodes::Node;
pub use normals::VertexNormals;
pub use pick::{Hit, Picker};
pub use pose::{Moment, Pose};
pub use ray::Ray;

use crate::problem::{Code, Problem, Reporter};
use crate::source::SourceOffset;
use crate::tree::{
    Counts, FaceId, FaceTally, Geometry, GeometrySampling, Group, GroupId, GroupKind,
    LightSampling, MaterialId, NodeId, Placing, Tree, VertexId,
};
use foldhash::HashSet;
use glam::{Vec3, Vec3A};
use index_vec::IndexVec;
use normals::Weld;
use std::sync::OnceLock;
use triangulate::Triangulation;

/// This many faces are worth sharing among threads.
const MANY_FACES: usize = 1 << 15;
/// The fewest faces that one thread takes on at a time.
const FACES_PER_TASK: usize = MANY_FACES / 16;

#[derive(Debug)]
pub struct Scene {
    pub tree: Tree,
    /// In depth-first order: parents come before their children, and the first is the whole model.
    pub nodes: IndexVec<NodeId, Node>,
    /// What is drawn, with instances expanded.
    pub counts: Counts,
    triangulation: Triangulation,
    /// Vertices from here on belong to primitives.
    first_primitive_vertex: VertexId,
    /// Faces from here on belong to primitives.
    first_primitive_face: FaceId,
    /// The largest coordinate among each group's vertices, which tells whether a matrix makes them overflow.
    reaches: IndexVec<GroupId, f32>,
    /// Whether any material asks for vertex normals that the file does not give.
    needs_smoothing: bool,
    welds: Vec<Weld>,
    smooth_normals: OnceLock<IndexVec<VertexId, Vec3>>,
    used_vertices: OnceLock<IndexVec<VertexId, bool>>,
}

impl Scene {
    pub const ROOT: NodeId = NodeId::from_raw_unchecked(0);

    pub fn build(mut tree: Tree, problems: &mut Reporter) -> Result<Scene, Problem> {
        budget::check(&tree, problems)?;
        let triangulation = Triangulation::new(&tree.geometry);
        let first_primitive_vertex = tree.geometry.vertices.next_idx();
        let first_primitive_face = tree.geometry.faces.next_idx();
        let welds = primitives::build_all(&mut tree);
        leave_out_uncut_faces(&mut tree, &triangulation, problems);

        let mut materials = tree.materials.iter();
        let needs_smoothing = materials.any(|material| material.lighting == LightSampling::Vertex);
        let groups = tree.groups.iter();
        let reaches = groups.map(|group| reach(&tree.geometry, group)).collect();
        let nodes = nodes::expand(&tree, &reaches, problems);

        let mut scene = Scene {
            tree,
            nodes,
            counts: Counts::default(),
            triangulation,
            first_primitive_vertex,
            first_primitive_face,
            reaches,
            needs_smoothing,
            welds,
            smooth_normals: OnceLock::new(),
            used_vertices: OnceLock::new(),
        };
        scene.counts = scene.counts_below(Scene::ROOT);
        if scene.counts.total() == 0 && scene.triangulation.failures.is_empty() {
            problems.report(Code::NothingDrawn, None, || {
                "the model draws nothing; it needs a face, a primitive or an instance".to_owned()
            });
        }
        Ok(scene)
    }

    /// Runs two jobs, in parallel if the scene is large enough to be worth waking a thread for.
    pub fn both<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.counts.total() >= MANY_FACES as u64 {
            rayon::join(first, second)
        } else {
            (first(), second())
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
        let own = self.tree.geometry.faces[face].material;
        self.nodes[node].forced.unwrap_or(own)
    }

    /// A polygon's triangles: always two fewer than its corners.
    #[inline]
    pub fn triangles(&self, face: FaceId) -> impl Iterator<Item = [VertexId; 3]> {
        let corners = self.tree.geometry.corners(face);
        self.triangulation.triangles(face, corners)
    }

    pub fn is_primitive(&self, face: FaceId) -> bool {
        face >= self.first_primitive_face
    }

    pub fn is_primitive_vertex(&self, vertex: VertexId) -> bool {
        vertex >= self.first_primitive_vertex
    }

    /// The number by which a node's faces name a vertex.
    ///
    /// XPGL counts through the whole file, and the vertices of primitives have no number.
    pub fn vertex_number(&self, node: NodeId, vertex: VertexId) -> Option<usize> {
        if self.is_primitive_vertex(vertex) {
            return None;
        }
        let group = self.group(node);
        if group.kind == GroupKind::Part {
            return Some(vertex.index() + 1);
        }
        Some(group.vertices.position(vertex)? + 1)
    }

    /// The command that puts a node where it is.
    pub fn source_offset_of(&self, node: NodeId) -> SourceOffset {
        match self.nodes[node].placement {
            Some(placement) => self.tree.placements[placement].source_offset,
            None => SourceOffset(0),
        }
    }

    /// A node and everything inside it.
    pub fn subtree(&self, node: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        (node.index()..self.nodes[node].end.index()).map(NodeId::new)
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let end = self.nodes[node].end;
        let if_inside = move |child: NodeId| (child < end).then_some(child);
        // Each child's next sibling starts where its own subtree ends.
        std::iter::successors(if_inside(node + 1), move |&child| {
            if_inside(self.nodes[child].end)
        })
    }

    /// A node, its parent, and so on up to the root.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// What a node draws, without its children.
    pub fn own_counts(&self, node: NodeId) -> Counts {
        let forced = self.nodes[node].forced;
        let sampling = forced.map(|material| self.tree.materials[material].sampling);
        self.group(node).tally.counts(sampling)
    }

    /// What a node and everything inside it draw.
    pub fn counts_below(&self, node: NodeId) -> Counts {
        let mut counts = Counts::default();
        for inner in self.subtree(node) {
            counts += self.own_counts(inner);
        }
        counts
    }

    /// For each vertex, whether it is a corner of some face.
    pub fn used_vertices(&self) -> &IndexVec<VertexId, bool> {
        self.used_vertices.get_or_init(|| {
            let geometry = self.geometry();
            let mut used = index_vec::index_vec![false; geometry.vertices.len()];
            for group in &self.tree.groups {
                for face in group.faces.iter() {
                    for &corner in geometry.corners(face) {
                        used[corner] = true;
                    }
                }
            }
            used
        })
    }
}

fn reach(geometry: &Geometry, group: &Group) -> f32 {
    let vertices = group.vertices.iter();
    let distances = vertices.map(|vertex| Vec3A::from(geometry.position(vertex)).abs());
    distances.fold(Vec3A::ZERO, Vec3A::max).max_element()
}

/// Reports the polygons that could not be cut into triangles, and takes them out of their groups.
fn leave_out_uncut_faces(tree: &mut Tree, triangulation: &Triangulation, problems: &mut Reporter) {
    if triangulation.failures.is_empty() {
        return;
    }
    // A wireframe needs no triangles, unless ProtoInstanceGeometry may make it solid.
    let mut placements = tree.placements.iter();
    let may_be_forced =
        placements.any(|placement| matches!(placement.placing, Placing::Geometry(_)));
    let sampling = |face: FaceId| tree.materials[tree.geometry.faces[face].material].sampling;

    let mut left_out = HashSet::default();
    for &(face, error) in &triangulation.failures {
        if may_be_forced || sampling(face) == GeometrySampling::Solid {
            error.report(tree.geometry.faces[face].source_offset, problems);
            left_out.insert(face);
        }
    }
    for group in &mut tree.groups {
        let kept = group.faces.iter().filter(|face| !left_out.contains(face));
        group.faces = kept.collect();
        group.tally = FaceTally::default();
        for face in group.faces.iter() {
            let corner_count = tree.geometry.corners(face).len() as u64;
            group.tally.add(1, corner_count, sampling(face));
        }
    }
}
