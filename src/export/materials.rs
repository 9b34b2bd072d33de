//! Materials, textures and samplers.

use super::container::{Container, ExportError};
use crate::assets::names;
use crate::images::{AlphaMode, FilmFrame, FilmStrips, MaskedTexture};
use crate::model::Model;
use crate::tree::{AddressMode, Material, Sides, TexturePair};
use foldhash::HashMap;
use glam::{Vec3, Vec4};
use image::{DynamicImage, ImageFormat};
use serde_json::json;
use std::io::Cursor;

pub const UNLIT: &str = "KHR_materials_unlit";
/// The largest texture that nearly every viewer takes.
const LONGEST_SIDE: u32 = 16_384;
/// With more colours than this, they go on the vertices: no editor is usable with a material for each.
const MOST_COLOURS: usize = 1_000;

/// Scripts give colours as a display shows them, and glTF wants them linear.
pub fn linear(color: Vec3) -> Vec3 {
    color
        .map(|value| {
            if value <= 0.04045 {
                value / 12.92
            } else {
                ((value + 0.055) / 1.055).powf(2.4)
            }
        })
        .min(Vec3::ONE)
}

/// All that glTF can say about a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialKey {
    /// The bits of the linear colour and its alpha.
    factor: [u32; 4],
    roughness: u32,
    pub textures: Option<(TexturePair, AddressMode)>,
    coverage: AlphaMode,
    sides: Sides,
    pub is_unlit: bool,
}

pub struct Materials<'a> {
    model: &'a Model,
    films: FilmStrips,
    colours_on_vertices: bool,
    written: HashMap<MaterialKey, usize>,
    textures: HashMap<(TexturePair, AddressMode), usize>,
    images: HashMap<TexturePair, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(model: &'a Model, films: FilmStrips) -> Self {
        let colours: foldhash::HashSet<_> = model
            .scene
            .tree
            .materials
            .iter()
            .map(|material| material.color.to_array().map(f32::to_bits))
            .collect();
        let colours_on_vertices = colours.len() > MOST_COLOURS;
        Materials {
            model,
            films,
            colours_on_vertices,
            written: HashMap::default(),
            textures: HashMap::default(),
            images: HashMap::default(),
        }
    }

    pub fn uses_unlit(&self) -> bool {
        self.written.keys().any(|look| look.is_unlit)
    }

    /// A material's look, and the colour that is left for its vertices to carry.
    pub fn look(&self, material: &Material) -> (MaterialKey, Vec3) {
        let skin = self.model.masked_texture(material.textures, self.films);
        let is_textured = skin.is_some_and(|skin| skin.image.is_some());
        let color = if is_textured {
            Vec3::ONE
        } else {
            material.color
        };
        let (own, left) = if self.colours_on_vertices {
            (Vec3::ONE, color)
        } else {
            (color, Vec3::ONE)
        };
        let look = MaterialKey {
            factor: linear(own)
                .extend(material.opacity)
                .to_array()
                .map(f32::to_bits),
            roughness: (1.0 - 0.5 * material.surface.specular.clamp(0.0, 1.0)).to_bits(),
            textures: skin.map(|_| (material.textures, material.address)),
            coverage: AlphaMode::of_material(material, skin),
            sides: material.shown_sides(),
            is_unlit: material.is_unlit(is_textured),
        };
        (look, left)
    }

    pub fn index(
        &mut self,
        look: MaterialKey,
        container: &mut Container,
    ) -> Result<usize, ExportError> {
        if let Some(&index) = self.written.get(&look) {
            return Ok(index);
        }
        let texture = look
            .textures
            .map(|key| self.texture(key, container))
            .transpose()?;
        let factor = Vec4::from(look.factor.map(f32::from_bits));
        let numbered = || format!("Material {}", self.written.len() + 1);
        let material = json!({
            "name": look.textures.map_or_else(numbered, |(pair, _)| self.name(pair)),
            "pbrMetallicRoughness": {
                "baseColorFactor": factor.to_array(),
                "baseColorTexture": texture.map(|index| json!({ "index": index })),
                "metallicFactor": 0,
                "roughnessFactor": f32::from_bits(look.roughness),
            },
            "alphaMode": match look.coverage {
                AlphaMode::Opaque => "OPAQUE",
                AlphaMode::Cutout => "MASK",
                AlphaMode::Blended => "BLEND",
            },
            "doubleSided": look.sides == Sides::Both,
            "extensions": look.is_unlit.then(|| json!({ UNLIT: {} })),
        });
        Ok(*self
            .written
            .entry(look)
            .or_insert(container.add("materials", material)))
    }

    /// Only the last part, since a script's texture names may hold its author's folders.
    fn name(&self, pair: TexturePair) -> String {
        let name = pair.image.or(pair.mask).map_or("", |id| {
            names::last_part(&self.model.scene.tree.textures[id].name)
        });
        if name.is_empty() { "Texture" } else { name }.to_owned()
    }

    fn texture(
        &mut self,
        key @ (pair, address): (TexturePair, AddressMode),
        container: &mut Container,
    ) -> Result<usize, ExportError> {
        if let Some(&index) = self.textures.get(&key) {
            return Ok(index);
        }
        if let (None, Some(skin)) = (
            self.images.get(&pair),
            self.model.masked_texture(pair, self.films),
        ) {
            let view = container.view(&encode(skin)?, None);
            self.images.insert(
                pair,
                container.add(
                    "images",
                    json!({ "name": self.name(pair), "bufferView": view, "mimeType": "image/png" }),
                ),
            );
        }
        let (linear, trilinear) = (9729, 9987);
        let wrap = match address {
            AddressMode::Wrap => 10497,
            AddressMode::Mirror => 33648,
            AddressMode::Clamp => 33071,
        };
        let sampler = container.add(
            "samplers",
            json!({ "magFilter": linear, "minFilter": trilinear, "wrapS": wrap, "wrapT": wrap }),
        );
        let texture = container.add(
            "textures",
            json!({ "sampler": sampler, "source": self.images.get(&pair) }),
        );
        Ok(*self.textures.entry(key).or_insert(texture))
    }
}

fn encode(skin: MaskedTexture<'_>) -> Result<Vec<u8>, ExportError> {
    let merged = DynamicImage::from(skin.merge(FilmFrame::default(), LONGEST_SIDE));
    let image = if skin.coverage() == AlphaMode::Opaque {
        merged.into_rgb8().into()
    } else {
        merged
    };
    let mut png = Cursor::new(Vec::new());
    DynamicImage::write_to(&image, &mut png, ImageFormat::Png)
        .map_err(|error| ExportError::Image(error.to_string()))?;
    Ok(png.into_inner())
}
