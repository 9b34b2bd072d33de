//! Changes the coordinate frames of nodes to those that a script needs, without moving anything.
//!
//! A script differs from other formats in two ways. A sequence turns a joint about its clump's axes, and a mirroring
//! matrix turns faces inside out. So joints get the axes that they ask for, mirrors are taken out of matrices, and the
//! difference is baked into the meshes.

use super::description::{Description, Mesh, MeshIndex, Node, NodeIndex};
use super::tally::ImportTally;
use crate::math;
use crate::problem::Problem;
use foldhash::HashMap;
use glam::{DAffine3, DMat3, DVec3};
use index_vec::IndexVec;
use std::collections::hash_map::Entry;

const MIRROR: DMat3 = DMat3::from_diagonal(DVec3::new(-1.0, 1.0, 1.0));
/// A smaller change of a matrix comes from rounding alone.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Default)]
struct NodeFrame {
    model_from_new: DAffine3,
    new_from_old: DMat3,
}

pub fn settle(description: &mut Description) -> Result<(), Problem> {
    straighten_joint_holders(&mut description.nodes);

    let mut frames = IndexVec::<NodeIndex, NodeFrame>::new();
    let mut baked_meshes = HashMap::<_, MeshIndex>::default();
    let mut tally = ImportTally::default();
    for node in &mut description.nodes {
        let parent = node.parent.map(|parent| frames[parent]).unwrap_or_default();
        let frame = reframe(node, parent);
        frames.push(frame);

        let Some(mesh) = node.mesh else { continue };
        let change = frame.new_from_old;
        let was_mirrored = (frame.model_from_new.matrix3 * change).determinant() < 0.0;
        if !was_mirrored && change.abs_diff_eq(DMat3::IDENTITY, TOLERANCE) {
            continue;
        }
        let key = (mesh, change.to_cols_array().map(f64::to_bits), was_mirrored);
        node.mesh = Some(match baked_meshes.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                tally.add_triangles(description.meshes[mesh].faces.len())?;
                let baked = bake(&description.meshes[mesh], change, was_mirrored);
                *slot.insert(description.meshes.push(baked))
            }
        });
    }
    Ok(())
}

/// What holds a joint gets the model's axes too. Otherwise the joint's matrix would have to undo its holder's.
fn straighten_joint_holders(nodes: &mut IndexVec<NodeIndex, Node>) {
    for index in nodes.indices().rev() {
        if nodes[index].axes.is_some()
            && let Some(parent) = nodes[index].parent
            && nodes[parent].tag.is_none()
        {
            nodes[parent].axes.get_or_insert(DMat3::IDENTITY);
        }
    }
}

/// Gives a node its new matrix, within its parent's new frame.
fn reframe(node: &mut Node, parent: NodeFrame) -> NodeFrame {
    node.matrix = DAffine3::from_mat3(parent.new_from_old) * node.matrix;
    let model_from_old = parent.model_from_new * node.matrix * node.joint;

    if let Some(axes) = node.axes {
        let model_from_new =
            DAffine3::from_mat3_translation(axes * node.joint.matrix3, model_from_old.translation);
        let matrix = parent.model_from_new.inverse() * model_from_new * node.joint.inverse();
        let new_from_old = model_from_new.matrix3.inverse() * model_from_old.matrix3;
        // A matrix that flattens has no inverse.
        if matrix.is_finite() && new_from_old.is_finite() {
            node.matrix = matrix;
            return NodeFrame {
                model_from_new,
                new_from_old,
            };
        }
    }

    // A tagged clump keeps its mirror, since that decides which way a sequence turns it.
    let is_free = node.tag.is_none() && node.joint == DAffine3::IDENTITY;
    if is_free && model_from_old.matrix3.determinant() < 0.0 {
        node.matrix.matrix3 *= MIRROR;
        return NodeFrame {
            model_from_new: parent.model_from_new * node.matrix,
            new_from_old: MIRROR,
        };
    }
    NodeFrame {
        model_from_new: model_from_old,
        new_from_old: DMat3::IDENTITY,
    }
}

fn bake(original: &Mesh, change: DMat3, reverses: bool) -> Mesh {
    let mut mesh = original.clone();
    let mut normal_matrix = math::cofactor(change);
    if reverses {
        normal_matrix = -normal_matrix;
        for face in &mesh.faces {
            mesh.corners[face.corners.start + 1..face.corners.end].reverse();
        }
    }
    for vertex in &mut mesh.vertices {
        vertex.position = (change * vertex.position.as_dvec3()).as_vec3();
        let normal = normal_matrix * vertex.normal.as_dvec3();
        vertex.normal = normal.normalize_or_zero().as_vec3();
    }
    mesh
}
