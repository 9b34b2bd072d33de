//! Colours on vertices, which a script does not have.

use super::description::{Description, Face, MaterialIndex, Mesh};
use super::normals::bits;
use crate::tree::Surface;
use foldhash::HashMap;
use glam::Vec3;

/// Turns vertex colours into materials and prelights.
#[derive(Default)]
pub struct VertexColors {
    /// The variants of materials: with the colour of a face, or with `None` for prelit faces.
    variants: HashMap<(MaterialIndex, Option<[u32; 3]>), MaterialIndex>,
}

impl VertexColors {
    /// Multiplies a mesh by display-encoded colours, one for each vertex. All its faces have the same material.
    ///
    /// If each face has one colour and no texture, that becomes its Color. Otherwise the colours become the only light
    /// on the faces, which shows them exactly but leaves no shading.
    pub fn apply(&mut self, description: &mut Description, mesh: &mut Mesh, colors: &[Vec3]) {
        let Some(material) = mesh.faces.first().map(|face| face.material) else {
            return;
        };
        if colors.iter().all(|&color| color == Vec3::ONE) {
            return;
        }
        let has_one_color = |face: &Face| {
            let corners = mesh.corners_of(face);
            let first = colors[corners[0] as usize];
            corners
                .iter()
                .all(|&corner| colors[corner as usize] == first)
        };
        if description.materials[material].texture.is_none() && mesh.faces.iter().all(has_one_color)
        {
            for face in &mut mesh.faces {
                let color = colors[mesh.corners[face.corners.start] as usize];
                face.material = self.variant(description, material, Some(color));
            }
            return;
        }

        let prelit = self.variant(description, material, None);
        for face in &mut mesh.faces {
            face.material = prelit;
        }
        for (vertex, &color) in mesh.vertices.iter_mut().zip(colors) {
            vertex.prelight = color;
        }
    }

    fn variant(
        &mut self,
        description: &mut Description,
        original: MaterialIndex,
        color: Option<Vec3>,
    ) -> MaterialIndex {
        let key = (original, color.map(bits));
        *self.variants.entry(key).or_insert_with(|| {
            let mut material = description.materials[original].clone();
            if let Some(color) = color {
                material.color *= color;
            } else {
                material.surface = Surface::default();
                if let Some(texture) = &mut material.texture {
                    texture.is_lit = true;
                }
            }
            description.materials.push(material)
        })
    }
}

pub fn linear_to_srgb(color: Vec3) -> Vec3 {
    color.clamp(Vec3::ZERO, Vec3::ONE).map(|channel| {
        if channel <= 0.003_130_8 {
            channel * 12.92
        } else if channel < 1.0 {
            1.055 * channel.powf(1.0 / 2.4) - 0.055
        } else {
            1.0
        }
    })
}
