//! Splits a material into a glTF material and what is left for the vertices to carry.

use super::ExportError;
use super::container::Container;
use super::textures::{SampledTexture, TextureWriter};
use super::vertices::{VertexStyle, srgb_to_linear};
use crate::assets::names;
use crate::images::{AlphaMode, FilmStrips};
use crate::model::Model;
use crate::tree::{MaterialId, Sides, TexturePair, Tree};
use foldhash::{HashMap, HashSet};
use glam::Vec3;
use gltf_json::material::{PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, extensions, texture};

const UNLIT_EXTENSION: &str = "KHR_materials_unlit";
/// If faces have more colours than this, they go on the vertices: no editor is usable with a material for each.
const MOST_COLORS: usize = 1_000;
/// How much smoother than fully rough a surface with a specular value of 1 is.
const FULL_GLOSS: f32 = 0.5;

/// All that a glTF material says. Numbers are kept as their bits, so that it can be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialKey {
    /// Linear, with alpha.
    base_color: [u32; 4],
    roughness: u32,
    texture: Option<SampledTexture>,
    alpha_mode: AlphaMode,
    sides: Sides,
    is_unlit: bool,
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

pub struct MaterialWriter<'a> {
    model: &'a Model,
    film_strips: FilmStrips,
    /// Where the colours of faces' own materials go.
    face_colors: ColorHolder,
    written: HashMap<MaterialKey, Index<gltf_json::Material>>,
    textures: TextureWriter,
}

impl<'a> MaterialWriter<'a> {
    pub fn new(model: &'a Model, film_strips: FilmStrips) -> Self {
        MaterialWriter {
            model,
            film_strips,
            face_colors: choose_color_holder(&model.scene.tree),
            written: HashMap::default(),
            textures: TextureWriter::default(),
        }
    }

    /// Splits a face's own material.
    pub fn split_own(&self, id: MaterialId) -> SplitMaterial {
        self.split(id, self.face_colors)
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
        let is_unlit = material.is_unlit(is_textured);

        let mut base_color = Vec3::ONE;
        let mut tint = Vec3::ONE;
        // Color does not tint a texture.
        if !is_textured {
            match color_holder {
                ColorHolder::Material => base_color = srgb_to_linear(material.color),
                ColorHolder::Vertices => tint = material.color,
            }
        }
        let base_color = base_color.extend(material.opacity);
        let roughness = 1.0 - FULL_GLOSS * material.surface.specular.clamp(0.0, 1.0);
        let texture = SampledTexture {
            pair: material.textures,
            address: material.address,
        };
        let key = MaterialKey {
            base_color: base_color.to_array().map(f32::to_bits),
            roughness: roughness.to_bits(),
            texture: pixels.is_some().then_some(texture),
            alpha_mode: AlphaMode::of_material(&material, pixels),
            sides: material.shown_sides(),
            is_unlit,
        };

        let has_prelight = !is_unlit && !self.model.scene.geometry().prelights.is_empty();
        let half_light = material.surface.ambient + material.surface.diffuse / 2.0;
        let style = VertexStyle {
            sampling: material.sampling,
            is_smooth: material.is_smooth(),
            has_uvs: pixels.is_some(),
            light_under_prelight: has_prelight.then_some(half_light.to_bits()),
        };
        SplitMaterial { key, style, tint }
    }

    /// Writes a material, unless it is in the file already.
    pub fn write(
        &mut self,
        key: MaterialKey,
        container: &mut Container,
    ) -> Result<Index<gltf_json::Material>, ExportError> {
        if let Some(&index) = self.written.get(&key) {
            return Ok(index);
        }
        let name = match key.texture {
            Some(texture) => self.texture_name(texture.pair).to_owned(),
            None => format!("Material {}", self.written.len() + 1),
        };
        let alpha_mode = match key.alpha_mode {
            AlphaMode::Opaque => gltf_json::material::AlphaMode::Opaque,
            AlphaMode::Cutout => gltf_json::material::AlphaMode::Mask,
            AlphaMode::Blended => gltf_json::material::AlphaMode::Blend,
        };
        let mut material = gltf_json::Material {
            name: Some(name),
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_factor: PbrBaseColorFactor(key.base_color.map(f32::from_bits)),
                base_color_texture: self.write_texture(key.texture, container)?,
                metallic_factor: StrengthFactor(0.0),
                roughness_factor: StrengthFactor(f32::from_bits(key.roughness)),
                ..Default::default()
            },
            alpha_mode: Valid(alpha_mode),
            double_sided: key.sides == Sides::Both,
            ..Default::default()
        };
        if key.is_unlit {
            container.use_extension(UNLIT_EXTENSION);
            material.extensions = Some(extensions::material::Material {
                unlit: Some(extensions::material::Unlit {}),
                ..Default::default()
            });
        }
        let index = container.add(material)?;
        self.written.insert(key, index);
        Ok(index)
    }

    fn write_texture(
        &mut self,
        key: Option<SampledTexture>,
        container: &mut Container,
    ) -> Result<Option<texture::Info>, ExportError> {
        let Some(key) = key else {
            return Ok(None);
        };
        let Some(pixels) = self.model.masked_texture(key.pair, self.film_strips) else {
            return Ok(None);
        };
        let name = self.texture_name(key.pair);
        Ok(Some(texture::Info {
            index: self.textures.write(key, name, pixels, container)?,
            tex_coord: 0,
            extensions: None,
            extras: None,
        }))
    }

    /// Only the last part of the name, since a script's texture names may hold its author's folders.
    fn texture_name(&self, pair: TexturePair) -> &'a str {
        let references = &self.model.scene.tree.textures;
        let id = pair.image.or(pair.mask);
        id.map(|id| names::last_part(&references[id].name))
            .filter(|name| !name.is_empty())
            .unwrap_or("Texture")
    }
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
