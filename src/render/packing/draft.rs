//! A coarse stand-in for a large model, made by vertex clustering.
//!
//! Space is divided into cubic cells, and all corners in a cell move to the first one that was met there. Most
//! triangles then collapse and are left out, while the rest stretch to cover for them.

use super::face_styles;
use super::mesh::{Draw, Mesh};
use super::packer::{FaceStyle, Packer};
use crate::model::Model;
use crate::scene::{Pose, Scene};
use crate::tree::{FaceId, GeometrySampling, NodeId, VertexId};
use foldhash::{HashMap, HashSet};
use glam::{Affine3A, DAffine3, IVec3, Vec3A};

/// About how many triangles a draft has.
pub const DRAFT_TRIANGLES: u64 = 50_000;
/// The size of the cells is chosen by looking at about this many faces.
const SAMPLED_FACES: u64 = 5_000;
/// The sizes that are tried for the cells, in radii of the model: the first, and the factor between two.
const SMALLEST_CELL: f64 = 0.001;
const CELL_GROWTH: f64 = 1.1;

pub struct Draft {
    /// It stands in for all that needs no sorting.
    pub mesh: Mesh,
    /// The side of a cell, in radii of the model.
    pub cell_size: f64,
}

impl Draft {
    pub fn new(model: &Model, pose: &Pose, unit_from_model: DAffine3) -> Draft {
        let scene = &model.scene;
        let styles = face_styles(model);
        let cell_size = choose_cell_size(scene, pose, unit_from_model);
        let grid_from_model = DAffine3::from_scale([1.0 / cell_size; 3].into()) * unit_from_model;

        let mut clustering = Clustering::new(scene);
        for node in scene.nodes.indices() {
            let placed = PlacedNode::new(node, grid_from_model * pose[node].as_daffine3());
            clustering.packer.begin_node(node.raw());
            for face in scene.group(node).faces.iter() {
                let style = &styles[scene.material_of(node, face)];
                if !style.batch.needs_sorting() {
                    clustering.add_face(&placed, face, style);
                }
            }
        }
        Draft {
            mesh: clustering.finish(),
            cell_size,
        }
    }
}

/// The smallest size that leaves no more than `DRAFT_TRIANGLES`.
fn choose_cell_size(scene: &Scene, pose: &Pose, unit_from_model: DAffine3) -> f64 {
    let stride = scene.sampling_stride(SAMPLED_FACES);
    let mut doubled_areas = Vec::new();
    for (node, face) in scene.sampled_faces(stride) {
        let matrix = unit_from_model.matrix3 * pose[node].matrix3.as_dmat3();
        for corners in scene.triangles(face) {
            let [a, b, c] = corners.map(|id| matrix * scene.geometry().position(id).as_dvec3());
            doubled_areas.push((b - a).cross(c - a).length());
        }
    }

    // A surface keeps about two triangles for each cell that it passes through.
    let triangles_left = |size: f64| {
        let chances = doubled_areas.iter();
        let chances = chances.map(|area| (area / (size * size)).min(1.0));
        chances.sum::<f64>() * stride as f64
    };
    let mut size = SMALLEST_CELL;
    while size < 1.0 && triangles_left(size) > DRAFT_TRIANGLES as f64 {
        size *= CELL_GROWTH;
    }
    size
}

/// A node, and where it lies in the grid, whose cells have a side of 1.
struct PlacedNode {
    node: NodeId,
    grid_from_node: Affine3A,
    node_from_grid: Affine3A,
}

impl PlacedNode {
    fn new(node: NodeId, grid_from_node: DAffine3) -> PlacedNode {
        PlacedNode {
            node,
            grid_from_node: grid_from_node.as_affine3a(),
            node_from_grid: grid_from_node.inverse().as_affine3a(),
        }
    }
}

/// A corner of a triangle, with its position in the grid.
#[derive(Clone, Copy)]
struct Corner {
    node: NodeId,
    vertex: VertexId,
    position: Vec3A,
}

struct Clustering<'a> {
    scene: &'a Scene,
    packer: Packer<'a>,
    /// The corner that stands for all others in its cell.
    representatives: HashMap<IVec3, Corner>,
    /// The cells of the triangles that are packed already.
    packed: HashSet<[IVec3; 3]>,
}

impl<'a> Clustering<'a> {
    fn new(scene: &'a Scene) -> Self {
        Clustering {
            scene,
            packer: Packer::new(scene),
            representatives: HashMap::default(),
            packed: HashSet::default(),
        }
    }

    fn add_face(&mut self, placed: &PlacedNode, face: FaceId, style: &FaceStyle) {
        if style.batch.sampling != GeometrySampling::Solid {
            self.packer.add_face(face, style);
            return;
        }
        let geometry = self.scene.geometry();
        let corner = |vertex| Corner {
            node: placed.node,
            vertex,
            position: placed
                .grid_from_node
                .transform_point3a(geometry.position(vertex).into()),
        };
        for vertices in self.scene.triangles(face) {
            self.add_triangle(placed, vertices.map(corner), style);
        }
    }

    #[inline]
    fn add_triangle(&mut self, placed: &PlacedNode, corners: [Corner; 3], style: &FaceStyle) {
        let cells = corners.map(|corner| corner.position.floor().as_ivec3());
        let [a, b, c] = cells;
        let has_collapsed = a == b || b == c || c == a;
        if has_collapsed || !self.packed.insert(cells) {
            return;
        }

        let moved = [0, 1, 2].map(|index| {
            let own = corners[index];
            let representative = *self.representatives.entry(cells[index]).or_insert(own);
            // The normal and the UV of another node's vertex would mean nothing here.
            let vertex = if representative.node == own.node {
                representative.vertex
            } else {
                own.vertex
            };
            let position = placed
                .node_from_grid
                .transform_point3a(representative.position);
            // A node that is scaled flat has no inverse.
            if position.is_finite() {
                (vertex, position.into())
            } else {
                (vertex, self.scene.geometry().position(vertex))
            }
        });
        self.packer.add_moved_triangle(moved, style);
    }

    fn finish(mut self) -> Mesh {
        let mut mesh = Mesh::new();
        for draw in self.packer.take_draws() {
            mesh.draws.push(Draw {
                instances: Mesh::NOT_INSTANCED,
                ..draw
            });
        }
        mesh.draws.sort_by_key(|draw| (draw.batch, draw.chunk));
        mesh.chunks = self.packer.into_chunks();
        mesh
    }
}
