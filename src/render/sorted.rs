//! Puts translucent things in order, from back to front.

use super::pack::{Draw, Mesh};
use super::vertex::Instance;
use crate::math::Bounds;
use crate::scene::Pose;
use crate::tree::NodeId;
use glam::{DVec3, Vec3};
use rayon::prelude::*;

/// Something that is sorted as a whole.
pub struct Piece<T> {
    centre: Vec3,
    node: NodeId,
    /// The index of the draw that it is part of.
    draw: u32,
    item: T,
}

#[derive(Default)]
pub enum Pieces {
    #[default]
    None,
    /// All in one chunk, each with its indices.
    Triangles(Vec<Piece<[u32; 3]>>),
    Instances(Vec<Piece<Instance>>),
}

/// What takes the place of a mesh's indices or instances, with the draws that go with it.
pub enum Order {
    Indices(Vec<[u32; 3]>),
    Instances(Vec<Instance>),
}

impl Pieces {
    pub fn triangles(mesh: &Mesh) -> Pieces {
        let mut pieces = Vec::new();
        for (index, draw) in mesh.draws.iter().enumerate() {
            let chunk = &mesh.chunks[draw.chunk];
            let indices = &chunk.indices[draw.indices.start as usize..draw.indices.end as usize];
            pieces.extend(indices.as_chunks().0.iter().map(|&item: &[u32; 3]| {
                let corners = item.map(|index| &chunk.vertices[index as usize]);
                let centre = corners.iter().map(|corner| corner.position / 3.0).sum();
                Piece {
                    centre,
                    node: NodeId::from_raw(corners[0].slot),
                    draw: index as u32,
                    item,
                }
            }));
        }
        Pieces::Triangles(pieces)
    }

    pub fn instances(mesh: &Mesh) -> Pieces {
        let mut pieces = Vec::new();
        for (index, draw) in mesh.draws.iter().enumerate() {
            let chunk = &mesh.chunks[draw.chunk];
            let indices = &chunk.indices[draw.indices.start as usize..draw.indices.end as usize];
            let bounds = Bounds::around(
                indices
                    .iter()
                    .map(|&at| chunk.vertices[at as usize].position.as_dvec3()),
            );
            let centre = bounds.map(Bounds::centre).unwrap_or_default().as_vec3();
            let instances =
                &mesh.instances[draw.instances.start as usize..draw.instances.end as usize];
            pieces.extend(instances.iter().map(|&item| Piece {
                centre,
                node: item.node(),
                draw: index as u32,
                item,
            }));
        }
        Pieces::Instances(pieces)
    }

    /// `toward_eye` points against the direction of view.
    pub fn sort(
        &self,
        draws: &[Draw],
        pose: &Pose,
        toward_eye: DVec3,
    ) -> Option<(Order, Vec<Draw>)> {
        Some(match self {
            Pieces::None => return None,
            Pieces::Triangles(pieces) => {
                let (items, runs) = sort(pieces, pose, toward_eye);
                let draw = |(draw, start, end): Run| Draw {
                    indices: start * 3..end * 3,
                    ..draws[draw].clone()
                };
                (Order::Indices(items), runs.into_iter().map(draw).collect())
            }
            Pieces::Instances(pieces) => {
                let (items, runs) = sort(pieces, pose, toward_eye);
                let draw = |(draw, start, end): Run| Draw {
                    instances: start..end,
                    ..draws[draw].clone()
                };
                (
                    Order::Instances(items),
                    runs.into_iter().map(draw).collect(),
                )
            }
        })
    }
}

/// A draw, and the start and the end of a stretch of sorted items that all belong to it.
type Run = (usize, u32, u32);

fn sort<T: Copy>(pieces: &[Piece<T>], pose: &Pose, toward_eye: DVec3) -> (Vec<T>, Vec<Run>) {
    let nearness = |piece: &Piece<T>| {
        pose[piece.node]
            .transform_point3(piece.centre)
            .as_dvec3()
            .dot(toward_eye) as f32
    };
    let mut order: Vec<(f32, u32)> = pieces.iter().map(nearness).zip(0..).collect();
    order.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let (mut items, mut runs) = (Vec::with_capacity(pieces.len()), Vec::<Run>::new());
    for ((_, index), at) in order.into_iter().zip(0..) {
        let piece = &pieces[index as usize];
        items.push(piece.item);
        match runs.last_mut() {
            Some((draw, _, end)) if *draw == piece.draw as usize => *end += 1,
            _ => runs.push((piece.draw as usize, at, at + 1)),
        }
    }
    (items, runs)
}
