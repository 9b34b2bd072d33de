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
use rayon::prelude::*;
use std::io::Cursor;

/// The largest texture that nearly every viewer takes.
const LONGEST_SIDE: u32 = 16_384;
/// About what a photograph takes.
const PNG_BYTES_PER_PIXEL: u64 = 2;
/// This many images are encoded side by side before they go into the file.
const IMAGES_PER_BATCH: usize = 32;

/// What makes one glTF texture differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SampledTexture {
    pub pair: TexturePair,
    pub address: AddressMode,
}

/// Writes each texture and each image once. The images come last, so that they can be encoded on all cores.
#[derive(Default)]
pub struct TextureWriter<'a> {
    textures: HashMap<SampledTexture, Index<Texture>>,
    /// The place that each image will have in the file.
    image_indices: HashMap<TexturePair, Index<gltf_json::Image>>,
    /// In the order of those places, each with its name.
    images: Vec<(&'a str, MaskedTexture<'a>)>,
}

impl<'a> TextureWriter<'a> {
    pub fn write(
        &mut self,
        key: SampledTexture,
        name: &'a str,
        pixels: MaskedTexture<'a>,
        container: &mut Container,
    ) -> Result<Index<Texture>, ExportError> {
        if let Some(&index) = self.textures.get(&key) {
            return Ok(index);
        }
        let image = *self.image_indices.entry(key.pair).or_insert_with(|| {
            self.images.push((name, pixels));
            Index::new(self.images.len() as u32 - 1)
        });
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

    pub fn write_images(self, container: &mut Container) -> Result<(), ExportError> {
        let sizes = self.images.iter().map(|(_, pixels)| pixels.size());
        let pixel_counts = sizes.map(|(width, height)| u64::from(width) * u64::from(height));
        container.reserve(pixel_counts.sum::<u64>() * PNG_BYTES_PER_PIXEL);

        for batch in self.images.chunks(IMAGES_PER_BATCH) {
            let files: Vec<_> = batch
                .par_iter()
                .map(|&(_, pixels)| encode(pixels))
                .collect();
            for ((name, _), png) in batch.iter().zip(files) {
                write_image(name, &png?, container)?;
            }
        }
        Ok(())
    }
}

fn write_image(name: &str, png: &[u8], container: &mut Container) -> Result<(), ExportError> {
    let view = container.add_file(png)?;
    container.add(gltf_json::Image {
        name: Some(name.to_owned()),
        buffer_view: Some(view),
        mime_type: Some(MimeType(ImageFormat::Png.to_mime_type().to_owned())),
        uri: None,
        extensions: None,
        extras: None,
    })?;
    Ok(())
}

/// A texture's first frame as a PNG, with its mask as alpha.
fn encode(pixels: MaskedTexture<'_>) -> Result<Vec<u8>, ExportError> {
    if let Some(image @ DynamicImage::ImageRgb8(_)) = pixels.unchanged_image(LONGEST_SIDE) {
        return encode_png(image);
    }
    let mut merged = DynamicImage::from(pixels.merge(FilmFrame::default(), LONGEST_SIDE));
    if pixels.coverage() == AlphaMode::Opaque {
        merged = merged.into_rgb8().into();
    }
    encode_png(&merged)
}

fn encode_png(image: &DynamicImage) -> Result<Vec<u8>, ExportError> {
    let mut png = Cursor::new(Vec::new());
    image
        .write_to(&mut png, ImageFormat::Png)
        .map_err(|error| ExportError::Image(error.to_string()))?;
    Ok(png.into_inner())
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
