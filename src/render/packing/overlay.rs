//! The marks that can be laid over a model's faces.

use super::builder::{Instancing, MeshBuilder};
use super::mesh::{Batch, Mesh};
use super::packer::{FaceStyle, Normals};
use super::vertex::PackedMaterial;
use crate::scene::{FaceSet, Scene};
use crate::tree::GeometrySampling;

const EDGE_COLOR: [u8; 4] = [12, 14, 18, 170];
const NORMAL_COLOR: [u8; 4] = [40, 200, 235, 255];
const SELECTION_FILL_COLOR: [u8; 4] = [255, 160, 50, 70];
const SELECTION_OUTLINE_COLOR: [u8; 4] = [255, 176, 60, 255];

/// Overlays are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    Edges,
    Normals,
    Selection,
}

impl Overlay {
    pub(in crate::render) fn pack(self, scene: &Scene, marked: &[FaceSet]) -> Mesh {
        let edge = plain_style(GeometrySampling::Wireframe, EDGE_COLOR);
        let normal = PackedMaterial::unlit(NORMAL_COLOR);
        let fill = plain_style(GeometrySampling::Solid, SELECTION_FILL_COLOR);
        let outline = plain_style(GeometrySampling::Wireframe, SELECTION_OUTLINE_COLOR);
        let point = plain_style(GeometrySampling::Pointcloud, SELECTION_OUTLINE_COLOR);

        let mut builder = MeshBuilder::new(scene, Instancing::WhereItPays);
        for FaceSet { nodes, faces } in marked {
            builder.add(nodes, faces, |packer, face| match self {
                Overlay::Edges => packer.add_face(face, &edge),
                Overlay::Normals => packer.add_normal_line(face, normal),
                Overlay::Selection if scene.geometry().corners(face).len() == 1 => {
                    packer.add_face(face, &point);
                }
                Overlay::Selection => {
                    packer.add_face(face, &fill);
                    packer.add_face(face, &outline);
                }
            });
        }
        builder.finish()
    }
}

fn plain_style(sampling: GeometrySampling, color: [u8; 4]) -> FaceStyle {
    FaceStyle {
        batch: Batch::plain(sampling),
        material: PackedMaterial::unlit(color),
        normals: Normals::None,
    }
}
