//! Writes glTF materials, with their names and their textures.

use super::ExportError;
use super::container::Container;
use super::extras::ExtraFields;
use super::labels::{DistinctNames, describe_color};
use super::split::MaterialKey;
use super::textures::{SampledTexture, TextureWriter};
use super::vertices::srgb_to_linear;
use crate::assets::names;
use crate::images::{AlphaMode, FilmStrips};
use crate::model::Model;
use crate::tree::{Sides, TextureId, TexturePair};
use foldhash::HashMap;
use gltf_json::material::{PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, extensions, texture};

const UNLIT_EXTENSION: &str = "KHR_materials_unlit";
/// How much smoother than fully rough a surface with a specular value of 1 is.
const FULL_GLOSS: f32 = 0.5;

pub struct MaterialWriter<'a> {
    model: &'a Model,
    film_strips: FilmStrips,
    written: HashMap<MaterialKey, Index<gltf_json::Material>>,
    names: DistinctNames,
    textures: TextureWriter<'a>,
}

impl<'a> MaterialWriter<'a> {
    pub fn new(model: &'a Model, film_strips: FilmStrips) -> Self {
        MaterialWriter {
            model,
            film_strips,
            written: HashMap::default(),
            names: DistinctNames::default(),
            textures: TextureWriter::default(),
        }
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
