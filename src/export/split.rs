//! Splits a material into a glTF material and what is left for the vertices to carry.

use super::textures::SampledTexture;
use super::vertices::VertexStyle;
use crate::images::{AlphaMode, FilmStrips};
use crate::model::Model;
use crate::tree::{AddressMode, LightSampling, MaterialId, Sides, Surface, TexturePair, Tree};
use foldhash::{HashMap, HashSet};
use glam::Vec3;

/// If faces have more colours than this, they go on the vertices: no editor is usable with a material for each.
const MOST_COLORS: usize = 1_000;

/// All that a glTF material says. Numbers are kept as their bits, so that it can be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialKey {
    /// As a display shows it.
    color: [u32; 3],
    pub opacity: u32,
    /// XPGL without normals has none.
    surface: Option<[u32; 3]>,
    /// The images that the script names, found or not.
    pub named_images: TexturePair,
    pub has_unlit_texture: bool,
    /// The address mode of a texture that was not found.
    pub missing_address: Option<AddressMode>,
    pub prelight: Option<[u32; 3]>,
    /// Its images, if either was found.
    pub texture: Option<SampledTexture>,
    pub alpha_mode: AlphaMode,
    pub sides: Sides,
    pub is_unlit: bool,
    /// The tag of its faces. Blender keeps the `extras` of a material, but not those of a primitive.
    pub tag: Option<i32>,
}

impl MaterialKey {
    pub fn with_tag(self, tag: Option<i32>) -> MaterialKey {
        MaterialKey { tag, ..self }
    }

    pub fn color(&self) -> Vec3 {
        self.color.map(f32::from_bits).into()
    }

    pub fn surface(&self) -> Option<Surface> {
        let [ambient, diffuse, specular] = self.surface?.map(f32::from_bits);
        Some(Surface {
            ambient,
            diffuse,
            specular,
        })
    }
}

/// A material as the export has it.
#[derive(Clone, Copy)]
pub struct SplitMaterial {
    pub key: MaterialKey,
    pub style: VertexStyle,
    /// The colour that the vertices carry, which is white if the glTF material has it.
    pub tint: Vec3,
}

#[derive(Clone, Copy)]
enum ColorHolder {
    Material,
    Vertices,
}

pub struct MaterialSplitter<'a> {
    model: &'a Model,
    film_strips: FilmStrips,
    /// Where the colours of faces' own materials go.
    face_colors: ColorHolder,
    even_prelights: HashMap<MaterialId, Vec3>,
}

impl<'a> MaterialSplitter<'a> {
    pub fn new(model: &'a Model, film_strips: FilmStrips) -> Self {
        MaterialSplitter {
            model,
            film_strips,
            face_colors: choose_color_holder(&model.scene.tree),
            even_prelights: even_prelights(&model.scene.tree),
        }
    }

    /// Splits a face's own material.
    pub fn split_own(&self, id: MaterialId) -> SplitMaterial {
        let mut split = self.split(id, self.face_colors);
        if split.tint == Vec3::ONE {
            let prelight = self.even_prelights.get(&id);
            split.key.prelight = prelight.map(|prelight| prelight.to_array().map(f32::to_bits));
        }
        split
    }

    /// Splits a material that ProtoInstanceGeometry forces on a prototype. Its colour never goes on the vertices, so
    /// instances in any number of colours can share them.
    pub fn split_forced(&self, id: MaterialId) -> SplitMaterial {
        self.split(id, ColorHolder::Material)
    }

    fn split(&self, id: MaterialId, color_holder: ColorHolder) -> SplitMaterial {
        let material = self.model.shown_material(id);
        let pixels = self
            .model
            .masked_texture(material.textures, self.film_strips);
        let is_textured = pixels.is_some_and(|pixels| pixels.image.is_some());
        let is_unlit = material.is_unlit(is_textured) || is_full_bright(material.surface);

        let mut color = Vec3::ONE;
        let mut tint = Vec3::ONE;
        // Color does not tint a texture.
        if !is_textured {
            match color_holder {
                ColorHolder::Material => color = material.color,
                ColorHolder::Vertices => tint = material.color,
            }
        }
        let Surface {
            ambient,
            diffuse,
            specular,
        } = material.surface;
        let has_surface = material.lighting != LightSampling::Unlit;
        let texture = SampledTexture {
            pair: material.textures,
            address: material.address,
        };
        let is_missing = material.textures.image.is_some() && pixels.is_none();
        let key = MaterialKey {
            color: color.to_array().map(f32::to_bits),
            opacity: material.opacity.to_bits(),
            surface: has_surface.then_some([ambient, diffuse, specular].map(f32::to_bits)),
            named_images: material.textures,
            has_unlit_texture: material.textures.image.is_some() && !material.lit_texture,
            missing_address: is_missing.then_some(material.address),
            prelight: None,
            texture: pixels.is_some().then_some(texture),
            alpha_mode: AlphaMode::of_material(&material, pixels),
            sides: material.shown_sides(),
            is_unlit,
            tag: None,
        };

        let has_prelight = !is_unlit && !self.model.scene.geometry().prelights.is_empty();
        let half_light = ambient + diffuse / 2.0;
        let style = VertexStyle {
            sampling: material.sampling,
            is_smooth: material.is_smooth(),
            has_uvs: pixels.is_some(),
            light_under_prelight: has_prelight.then_some(half_light.to_bits()),
        };
        SplitMaterial { key, style, tint }
    }
}

/// Whether a surface shows its base colour unchanged, wherever the light is.
fn is_full_bright(surface: Surface) -> bool {
    surface.ambient >= 1.0 && surface.diffuse <= 0.0
}

/// The materials whose vertices all have one and the same prelight, as those of a sky box do.
fn even_prelights(tree: &Tree) -> HashMap<MaterialId, Vec3> {
    let geometry = &tree.geometry;
    let mut prelights = HashMap::default();
    if geometry.prelights.is_empty() {
        return prelights;
    }
    for (id, face) in geometry.faces.iter_enumerated() {
        for &corner in geometry.corners(id) {
            let prelight = geometry.prelight(corner);
            if *prelights.entry(face.material).or_insert(prelight) != prelight {
                prelights.insert(face.material, Vec3::ZERO);
            }
        }
    }
    prelights.retain(|_, prelight| *prelight != Vec3::ZERO);
    prelights
}

fn choose_color_holder(tree: &Tree) -> ColorHolder {
    if tree.materials.len() <= MOST_COLORS {
        return ColorHolder::Material;
    }
    let mut colors = HashSet::default();
    for face in &tree.geometry.faces {
        let color = tree.materials[face.material].color;
        colors.insert(color.to_array().map(f32::to_bits));
        if colors.len() > MOST_COLORS {
            return ColorHolder::Vertices;
        }
    }
    ColorHolder::Material
}
