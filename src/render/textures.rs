//! Textures on the GPU, with their mipmaps. Models that use the same images share them.

use super::gpu::{is_software, texture_descriptor, write_level};
use super::target::COLOR_FORMAT;
use crate::images::{AlphaMode, FilmFrame, FilmStrips, MaskedTexture};
use crate::limits;
use crate::tree::AddressMode;
use image::RgbaImage;
use quick_cache::sync::Cache;
use std::convert::Infallible;

/// Few screens show more of one texture than this, and it bounds what an image costs.
const LONGEST_SIDE: u32 = 8192;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    pictures: [Option<u64>; 2],
    films: FilmStrips,
    frame: FilmFrame,
}

#[derive(Clone)]
struct Bytes;

impl quick_cache::Weighter<Key, wgpu::TextureView> for Bytes {
    fn weight(&self, _: &Key, view: &wgpu::TextureView) -> u64 {
        u64::from(view.texture().width()) * u64::from(view.texture().height()) * 6 + 4096
    }
}

pub struct Textures {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    samplers: [wgpu::Sampler; 3],
    uploaded: Cache<Key, wgpu::TextureView, Bytes>,
    /// What is bound where no texture is sampled.
    pub blank: wgpu::BindGroup,
}

impl Textures {
    pub fn new(
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layout: &wgpu::BindGroupLayout,
    ) -> Self {
        let modes = [
            wgpu::AddressMode::Repeat,
            wgpu::AddressMode::MirrorRepeat,
            wgpu::AddressMode::ClampToEdge,
        ];
        let samplers = modes.map(|mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp: if is_software(adapter) { 1 } else { 8 },
                ..Default::default()
            })
        });
        let blank = device.create_texture(&texture_descriptor(
            [1, 1],
            COLOR_FORMAT,
            wgpu::TextureUsages::TEXTURE_BINDING,
        ));
        Textures {
            blank: bind(
                device,
                layout,
                &blank.create_view(&Default::default()),
                &samplers[0],
            ),
            device: device.clone(),
            queue: queue.clone(),
            layout: layout.clone(),
            samplers,
            uploaded: Cache::with_weighter(32, limits::IMAGE_CACHE_BYTES, Bytes),
        }
    }

    pub fn bind(
        &self,
        skin: &MaskedTexture<'_>,
        frame: FilmFrame,
        address: AddressMode,
    ) -> wgpu::BindGroup {
        let key = Key {
            pictures: [skin.image, skin.mask].map(|picture| Some(picture?.serial)),
            films: skin.films,
            frame,
        };
        let Ok(view) = self
            .uploaded
            .get_or_insert_with(&key, || Ok::<_, Infallible>(self.upload(skin, frame)));
        bind(
            &self.device,
            &self.layout,
            &view,
            &self.samplers[address as usize],
        )
    }

    fn upload(&self, skin: &MaskedTexture<'_>, frame: FilmFrame) -> wgpu::TextureView {
        let mut level = skin.merge(
            frame,
            self.device
                .limits()
                .max_texture_dimension_2d
                .min(LONGEST_SIDE),
        );
        // Premultiplied texels keep the colour of clear ones from bleeding into their neighbours as a halo.
        if skin.coverage() != AlphaMode::Opaque {
            for texel in level.pixels_mut() {
                let [red, green, blue, alpha] = texel.0;
                let scaled = |part: u8| ((u16::from(part) * u16::from(alpha) + 127) / 255) as u8;
                texel.0 = [scaled(red), scaled(green), scaled(blue), alpha];
            }
        }
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let mut descriptor = texture_descriptor(level.dimensions().into(), COLOR_FORMAT, usage);
        descriptor.mip_level_count = descriptor.size.max_mips(wgpu::TextureDimension::D2);
        let texture = self.device.create_texture(&descriptor);

        let solid_share = (skin.coverage() == AlphaMode::Cutout).then(|| {
            level.pixels().filter(|texel| texel[3] >= 128).count() as f64
                / level.pixels().len() as f64
        });
        write_level(&self.queue, &texture, 0, &level);
        for mip_level in 1..descriptor.mip_level_count {
            level = halve(&level);
            let thickened = solid_share.map(|share| thicken(&level, share));
            write_level(
                &self.queue,
                &texture,
                mip_level,
                thickened.as_ref().unwrap_or(&level),
            );
        }
        texture.create_view(&Default::default())
    }
}

fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    view: &wgpu::TextureView,
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    let entries = [
        wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(view),
        },
        wgpu::BindGroupEntry {
            binding: 1,
            resource: wgpu::BindingResource::Sampler(sampler),
        },
    ];
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

/// The next mipmap. This is several times quicker than a general filter.
fn halve(image: &RgbaImage) -> RgbaImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut half = RgbaImage::new((image.width() / 2).max(1), (image.height() / 2).max(1));
    let texels: &[[u8; 4]] = image.as_chunks().0;
    let row = |y: usize| &texels[y.min(height - 1) * width..][..width];
    for (y, out) in half
        .as_chunks_mut::<4>()
        .0
        .chunks_mut((width / 2).max(1))
        .enumerate()
    {
        for ((out, above), below) in out
            .iter_mut()
            .zip(row(2 * y).chunks(2))
            .zip(row(2 * y + 1).chunks(2))
        {
            let four = [
                above[0],
                above[above.len() - 1],
                below[0],
                below[below.len() - 1],
            ];
            *out = std::array::from_fn(|part| {
                (four
                    .iter()
                    .fold(2, |sum, texel| sum + u16::from(texel[part]))
                    / 4) as u8
            });
        }
    }
    half
}

/// Raises a cut-out's alpha until `share` of it is solid again, or thin leaves would vanish with distance.
fn thicken(level: &RgbaImage, share: f64) -> RgbaImage {
    let mut counts = [0u32; 256];
    level
        .pixels()
        .for_each(|texel| counts[usize::from(texel[3])] += 1);
    let mut missing = share * level.pixels().len() as f64;
    let threshold = (1..=255u8).rev().find(|&alpha| {
        missing -= f64::from(counts[usize::from(alpha)]);
        missing <= 0.0
    });
    let gain = (140.0 / f32::from(threshold.unwrap_or(255))).max(1.0);
    let mut thickened = level.clone();
    for texel in thickened.pixels_mut() {
        let gain = gain.min(255.0 / f32::from(texel[3].max(1)));
        texel.0 = texel.0.map(|part| (f32::from(part) * gain + 0.5) as u8);
    }
    thickened
}
