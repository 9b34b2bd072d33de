//! Puts translucent triangles, or whole instances, in order from back to front.

use super::bsp::{Bsp, Run, Triangle};
use super::mesh::{Chunk, Draw, Mesh};
use super::vertex::Instance;
use crate::math::Bounds;
use crate::render::viewpoint::{Projection, Viewpoint};
use crate::scene::{Pose, Scene};
use crate::tree::NodeId;
use foldhash::HashMap;
use glam::{Affine3, DVec3, Vec3};
use std::ops::Range;

pub struct Sorter {
    /// The mesh's own draws, of which the sorted ones are parts.
    draws: Vec<Draw>,
    method: Method,
}

enum Method {
    /// All triangles are put in one order.
    Triangles {
        triangles: Vec<Piece<[u32; 3]>>,
        bsp: Bsp,
        /// The matrices that the tree was built with, for each node that has triangles in it.
        rest_pose: Vec<(NodeId, Affine3)>,
    },
    /// Whole instances are put in order, and so are the triangles of each draw, as its first instance shows them.
    Instances {
        instances: Vec<Piece<Instance>>,
        triangles_by_draw: Vec<Vec<Piece<[u32; 3]>>>,
    },
}

/// Something that is sorted as a whole.
struct Piece<T> {
    /// In the node's space.
    centre: Vec3,
    node: NodeId,
    /// The index of the draw that it belongs to.
    draw: u32,
    item: T,
}

/// What takes the place of a mesh's indices, instances and draws.
#[derive(Default)]
pub struct Order {
    /// The indices of each chunk that has any.
    pub indices: HashMap<usize, Vec<u32>>,
    /// It is empty if the instances stay as they are.
    pub instances: Vec<Instance>,
    pub draws: Vec<Draw>,
}

impl Sorter {
    /// The mesh must be one chunk with no instances. Triangles that cross are cut, which adds vertices to it.
    /// There is no sorter for an empty mesh.
    pub fn for_triangles(mesh: &mut Mesh, rest_pose: &Pose) -> Option<Sorter> {
        let mut triangles = Vec::new();
        for draw in 0..mesh.draws.len() as u32 {
            triangles.extend(triangles_of(mesh, draw));
        }
        // Vertices were packed in the order of the script, so this makes the later of two coplanar faces lie on top.
        triangles.sort_by_key(|triangle| triangle.indices.into_iter().max());

        let chunk = &mut mesh.chunks[mesh.draws.first()?.chunk];
        let mut nodes: Vec<NodeId> = chunk
            .vertices
            .iter()
            .map(|vertex| NodeId::from_raw(vertex.slot))
            .collect();
        nodes.dedup();
        let (bsp, triangles) = Bsp::build(triangles, &mut chunk.vertices, rest_pose);
        chunk.indices = triangles
            .iter()
            .flat_map(|triangle| triangle.indices)
            .collect();

        let piece = |triangle: Triangle| {
            let node = NodeId::from_raw(chunk.vertices[triangle.indices[0] as usize].slot);
            triangle_piece(chunk, triangle, node)
        };
        let method = Method::Triangles {
            triangles: triangles.into_iter().map(piece).collect(),
            bsp,
            rest_pose: nodes
                .into_iter()
                .map(|node| (node, rest_pose[node]))
                .collect(),
        };
        Some(Sorter {
            draws: mesh.draws.clone(),
            method,
        })
    }

    pub fn for_instances(mesh: &Mesh) -> Sorter {
        let mut instances = Vec::new();
        let mut triangles_by_draw = Vec::new();
        for (draw_index, draw) in (0..).zip(&mesh.draws) {
            let first_node = mesh.instances[draw.instances.start as usize].node();
            let piece = |triangle| triangle_piece(&mesh.chunks[draw.chunk], triangle, first_node);
            let triangles: Vec<_> = triangles_of(mesh, draw_index).map(piece).collect();
            let bounds =
                Bounds::around(triangles.iter().map(|triangle| triangle.centre.as_dvec3()));
            let centre = bounds.map_or(DVec3::ZERO, Bounds::centre).as_vec3();
            for &instance in mesh.instances_of(draw) {
                instances.push(Piece {
                    centre,
                    node: instance.node(),
                    draw: draw_index,
                    item: instance,
                });
            }
            triangles_by_draw.push(triangles);
        }
        Sorter {
            draws: mesh.draws.clone(),
            method: Method::Instances {
                instances,
                triangles_by_draw,
            },
        }
    }

    pub fn sort(&self, pose: &Pose, viewpoint: &Viewpoint) -> Order {
        let mut order = Order::default();
        match &self.method {
            Method::Triangles {
                triangles,
                bsp,
                rest_pose,
            } => {
                let mut sorted = Vec::with_capacity(triangles.len());
                let runs = runs_from_back(bsp, rest_pose, pose, viewpoint)
                    .unwrap_or_else(|| vec![Run::Unordered(0..triangles.len())]);
                for run in runs {
                    match run {
                        Run::Coplanar(range) => sorted.extend(&triangles[range]),
                        Run::Unordered(range) => {
                            sorted.extend(by_centres(&triangles[range], pose, viewpoint))
                        }
                    }
                }
                for (draw, range) in self.runs_of_draws(&sorted) {
                    let indices = range.start * 3..range.end * 3;
                    order.draws.push(Draw { indices, ..draw });
                }
                let indices = sorted.iter().flat_map(|triangle| triangle.item).collect();
                order.indices.insert(self.draws[0].chunk, indices);
            }
            Method::Instances {
                instances,
                triangles_by_draw,
            } => {
                let sorted: Vec<_> = by_centres(instances, pose, viewpoint).collect();
                for (draw, instances) in self.runs_of_draws(&sorted) {
                    order.draws.push(Draw { instances, ..draw });
                }
                order.instances = sorted.iter().map(|instance| instance.item).collect();
                for (draw, triangles) in self.draws.iter().zip(triangles_by_draw) {
                    let indices = order.indices.entry(draw.chunk).or_default();
                    indices.resize(indices.len().max(draw.indices.end as usize), 0);
                    let places = indices[draw.indices.start as usize..].as_chunks_mut().0;
                    for (place, triangle) in places
                        .iter_mut()
                        .zip(by_centres(triangles, pose, viewpoint))
                    {
                        *place = triangle.item;
                    }
                }
            }
        }
        order
    }

    /// Each range of sorted pieces that all belong to one draw, with that draw.
    fn runs_of_draws<T>(&self, sorted: &[&Piece<T>]) -> Vec<(Draw, Range<u32>)> {
        let mut runs = Vec::new();
        let mut start = 0;
        for run in sorted.chunk_by(|a, b| a.draw == b.draw) {
            let end = start + run.len() as u32;
            runs.push((self.draws[run[0].draw as usize].clone(), start..end));
            start = end;
        }
        runs
    }
}

fn triangles_of(mesh: &Mesh, draw: u32) -> impl Iterator<Item = Triangle> {
    let triangles = mesh.indices_of(&mesh.draws[draw as usize]).as_chunks().0;
    triangles
        .iter()
        .map(move |&indices| Triangle { indices, draw })
}

fn triangle_piece(chunk: &Chunk, triangle: Triangle, node: NodeId) -> Piece<[u32; 3]> {
    let third = |index: u32| chunk.vertices[index as usize].position / 3.0;
    Piece {
        centre: triangle.indices.map(third).into_iter().sum(),
        node,
        draw: triangle.draw,
        item: triangle.indices,
    }
}

/// The order that the tree gives. It holds for a billboard, which turns as a whole, but not once joints have moved.
fn runs_from_back(
    bsp: &Bsp,
    rest_pose: &[(NodeId, Affine3)],
    pose: &Pose,
    viewpoint: &Viewpoint,
) -> Option<Vec<Run>> {
    let root = pose[Scene::ROOT];
    if rest_pose
        .iter()
        .any(|&(node, rest)| pose[node] != root * rest)
    {
        return None;
    }
    let root_from_model = root.as_daffine3().inverse();
    let eye = match viewpoint.projection {
        Projection::Perspective => root_from_model.transform_point3(viewpoint.eye).extend(1.0),
        Projection::Orthographic => root_from_model
            .transform_vector3(viewpoint.backward())
            .extend(0.0),
    };
    Some(bsp.back_to_front(eye))
}

/// This stays on one thread, since `OffscreenRenderer` may hold a lock that other jobs of the pool wait for.
fn by_centres<'a, T>(
    pieces: &'a [Piece<T>],
    pose: &Pose,
    viewpoint: &Viewpoint,
) -> impl Iterator<Item = &'a Piece<T>> + use<'a, T> {
    let toward_eye = viewpoint.backward().as_vec3();
    let mut keys = Vec::with_capacity(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        let nearness = pose[piece.node]
            .transform_point3(piece.centre)
            .dot(toward_eye);
        keys.push((u64::from(ordered_bits(nearness)) << u32::BITS) | index as u64);
    }
    // Whole numbers sort several times faster than pairs of a float and an index.
    keys.sort_unstable();
    keys.into_iter().map(|key| &pieces[key as u32 as usize])
}

/// A whole number that sorts as the float does.
fn ordered_bits(value: f32) -> u32 {
    const SIGN_BIT: u32 = 1 << 31;
    if value.is_sign_negative() {
        !value.to_bits()
    } else {
        value.to_bits() | SIGN_BIT
    }
}
