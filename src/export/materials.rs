//! Splits a material into a glTF material and what is left for the vertices to carry.

use super::ExportError;
use super::container::Container;
use super::extras::ExtraFields;
use super::labels::{DistinctNames, describe_color};
use super::textures::{SampledTexture, TextureWriter};
use super::vertices::{VertexStyle, srgb_to_linear};
use crate::assets::names;
use crate::images::{AlphaMode, FilmStrips};
use crate::model::Model;
use crate::tree::{
    AddressMode, LightSampling, MaterialId, Sides, Surface, TextureId, TexturePair, Tree,
};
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
    /// As a display shows it.
    color: [u32; 3],
    opacity: u32,
    /// XPGL without normals has none.
    surface: Option<[u32; 3]>,
    /// The images that the script names, found or not.
    named_images: TexturePair,
    has_unlit_texture: bool,
    /// The address mode of a texture that was not found.
    missing_address: Option<AddressMode>,
    prelight: Option<[u32; 3]>,
    /// Its images, if either was found.
    texture: Option<SampledTexture>,
    alpha_mode: AlphaMode,
    sides: Sides,
    is_unlit: bool,
    /// The tag of its faces. Blender keeps the `extras` of a material, but not those of a primitive.
    pub tag: Option<i32>,
}

impl MaterialKey {
    pub fn with_tag(self, tag: Option<i32>) -> MaterialKey {
        MaterialKey { tag, ..self }
    }

    fn color(&self) -> Vec3 {
        self.color.map(f32::from_bits).into()
    }

    fn surface(&self) -> Option<Surface> {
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

pub struct MaterialWriter<'a> {
    model: &'a Model,
    film_strips: FilmStrips,
    /// Where the colours of faces' own materials go.
    face_colors: ColorHolder,
    even_prelights: HashMap<MaterialId, Vec3>,
    written: HashMap<MaterialKey, Index<gltf_json::Material>>,
    names: DistinctNames,
    textures: TextureWriter<'a>,
}

impl<'a> MaterialWriter<'a> {
    pub fn new(model: &'a Model, film_strips: FilmStrips) -> Self {
        MaterialWriter {
            model,
            film_strips,
            face_colors: choose_color_holder(&model.scene.tree),
            even_prelights: even_prelights(&model.scene.tree),
            written: HashMap::default(),
            names: DistinctNames::default(),
            textures: TextureWriter::default(),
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

    /// Writes a material, unless it is in the file already.
    pub fn write(
        &mut self,
        key: MaterialKey,
        container: &mut Container,
    ) -> Result<Index<gltf_json::Material>, ExportError> {
        if let Some(&index) = self.written.get(&key) {
            return Ok(index);
        }
        let name = self.describe(&key);
        let base_color = srgb_to_linear(key.color()).extend(f32::from_bits(key.opacity));
        let specular = key.surface().unwrap_or_default().specular;
        let extras = ExtraFields {
            tag: key.tag,
            surface: key.surface(),
            texture: key.named_images.image.map(|id| self.image_name(id)),
            mask: key.named_images.mask.map(|id| self.image_name(id)),
            has_unlit_texture: key.has_unlit_texture,
            address: key.missing_address,
            prelight: key.prelight.map(|bits| bits.map(f32::from_bits).into()),
            ..ExtraFields::default()
        };
        let alpha_mode = match key.alpha_mode {
            AlphaMode::Opaque => gltf_json::material::AlphaMode::Opaque,
            AlphaMode::Cutout => gltf_json::material::AlphaMode::Mask,
            AlphaMode::Blended => gltf_json::material::AlphaMode::Blend,
        };
        let mut material = gltf_json::Material {
            name: Some(self.names.take(&name)),
            extras: extras.to_extras(),
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_factor: PbrBaseColorFactor(base_color.into()),
                base_color_texture: self.write_texture(key.texture, container)?,
                metallic_factor: StrengthFactor(0.0),
                roughness_factor: StrengthFactor(1.0 - FULL_GLOSS * specular.clamp(0.0, 1.0)),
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

    /// Writes the images that the materials refer to.
    pub fn write_images(self, container: &mut Container) -> Result<(), ExportError> {
        self.textures.write_images(container)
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
        let name = self.texture_name(key.pair).unwrap_or_default();
        Ok(Some(texture::Info {
            index: self.textures.write(key, name, pixels, container)?,
            tex_coord: 0,
            extensions: None,
            extras: None,
        }))
    }

    /// A name that tells what a material looks like, such as `brick1` or `blue #0000ff 50% tag 100`.
    fn describe(&self, key: &MaterialKey) -> String {
        let mut name = match self.texture_name(key.named_images) {
            Some(texture) => texture.to_owned(),
            None => describe_color(key.color()),
        };
        let opacity = f32::from_bits(key.opacity);
        if opacity < 1.0 {
            name += &format!(" {:.0}%", opacity * 100.0);
        }
        if key.is_unlit {
            name += " unlit";
        }
        if let Some(tag) = key.tag {
            name += &format!(" tag {tag}");
        }
        name
    }

    fn texture_name(&self, pair: TexturePair) -> Option<&'a str> {
        pair.image.or(pair.mask).map(|id| self.image_name(id))
    }

    /// Only the last part of the name, since a script's texture names may hold its author's folders.
    fn image_name(&self, id: TextureId) -> &'a str {
        match names::last_part(&self.model.scene.tree.textures[id].name) {
            "" => "Texture",
            name => name,
        }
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
