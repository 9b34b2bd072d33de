//! Textures, with their images and samplers.

use super::ExportError;
use super::container::Container;
use crate::images::{AlphaMode, FilmFrame, MaskedTexture};
use crate::tree::{AddressMode, TexturePair};
use foldhash::HashMap;
use gltf_json::image::MimeType;
use gltf_json::texture::{MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Texture};
use image::{DynamicImage, ImageFormat};
use std::collections::hash_map::Entry;
use std::io::Cursor;

/// The largest texture that nearly every viewer takes.
const LONGEST_SIDE: u32 = 16_384;

/// What makes one glTF texture differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SampledTexture {
    pub pair: TexturePair,
    pub address: AddressMode,
}

/// Writes each texture and each image once.
#[derive(Default)]
pub struct TextureWriter {
    textures: HashMap<SampledTexture, Index<Texture>>,
    images: HashMap<TexturePair, Index<gltf_json::Image>>,
}

impl TextureWriter {
    pub fn write(
        &mut self,
        key: SampledTexture,
        name: &str,
        pixels: MaskedTexture<'_>,
        container: &mut Container,
    ) -> Result<Index<Texture>, ExportError> {
        if let Some(&index) = self.textures.get(&key) {
            return Ok(index);
        }
        let image = match self.images.entry(key.pair) {
            Entry::Occupied(written) => *written.get(),
            Entry::Vacant(slot) => *slot.insert(write_image(name, pixels, container)?),
        };
        let sampler = container.add(sampler(key.address))?;
        let index = container.add(Texture {
            source: image,
            sampler: Some(sampler),
            name: None,
            extensions: None,
            extras: None,
        })?;
        self.textures.insert(key, index);
        Ok(index)
    }
}

/// Writes a texture's first frame as a PNG, with its mask as alpha.
fn write_image(
    name: &str,
    pixels: MaskedTexture<'_>,
    container: &mut Container,
) -> Result<Index<gltf_json::Image>, ExportError> {
    let mut merged = DynamicImage::from(pixels.merge(FilmFrame::default(), LONGEST_SIDE));
    if pixels.coverage() == AlphaMode::Opaque {
        merged = merged.into_rgb8().into();
    }
    let mut png = Cursor::new(Vec::new());
    merged
        .write_to(&mut png, ImageFormat::Png)
        .map_err(|error| ExportError::Image(error.to_string()))?;

    let view = container.add_bytes(png.get_ref(), None)?;
    container.add(gltf_json::Image {
        name: Some(name.to_owned()),
        buffer_view: Some(view),
        mime_type: Some(MimeType(ImageFormat::Png.to_mime_type().to_owned())),
        uri: None,
        extensions: None,
        extras: None,
    })
}

fn sampler(address: AddressMode) -> Sampler {
    let wrapping = match address {
        AddressMode::Wrap => WrappingMode::Repeat,
        AddressMode::Mirror => WrappingMode::MirroredRepeat,
        AddressMode::Clamp => WrappingMode::ClampToEdge,
    };
    Sampler {
        mag_filter: Some(Valid(MagFilter::Linear)),
        min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
        wrap_s: Valid(wrapping),
        wrap_t: Valid(wrapping),
        ..Sampler::default()
    }
}
