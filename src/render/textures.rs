//! Textures on the GPU. Models that use the same images share them.

use super::device::resources::{
    create_bind_group, create_texture, texture_descriptor, write_level,
};
use super::mipmaps;
use super::target::COLOR_FORMAT;
use crate::images::{FilmFrame, FilmStrips, MaskedTexture};
use crate::limits;
use crate::tree::AddressMode;
use quick_cache::sync::Cache;
use std::convert::Infallible;
use wgpu::BindingResource;

const MAX_ANISOTROPY: u16 = 8;
/// Four bytes for each texel and a third more for its mipmaps, rounded up.
const BYTES_PER_TEXEL: u64 = 6;
const BYTES_PER_TEXTURE: u64 = 4096;
const EXPECTED_TEXTURES: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
struct TextureKey {
    image_serial: Option<u64>,
    mask_serial: Option<u64>,
    films: FilmStrips,
    frame: FilmFrame,
}

#[derive(Clone)]
struct WeightInBytes;

impl quick_cache::Weighter<TextureKey, wgpu::TextureView> for WeightInBytes {
    fn weight(&self, _: &TextureKey, view: &wgpu::TextureView) -> u64 {
        let texels = u64::from(view.texture().width()) * u64::from(view.texture().height());
        texels * BYTES_PER_TEXEL + BYTES_PER_TEXTURE
    }
}

pub struct TextureCache {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    wrap_sampler: wgpu::Sampler,
    mirror_sampler: wgpu::Sampler,
    clamp_sampler: wgpu::Sampler,
    uploaded: Cache<TextureKey, wgpu::TextureView, WeightInBytes>,
    /// What is bound for faces that have no texture.
    pub blank: wgpu::BindGroup,
}

impl TextureCache {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layout: &wgpu::BindGroupLayout,
        is_software: bool,
    ) -> Self {
        // Anisotropic filtering is too slow in software.
        let anisotropy_clamp = if is_software { 1 } else { MAX_ANISOTROPY };
        let create_sampler = |label, address_mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                address_mode_u: address_mode,
                address_mode_v: address_mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp,
                ..Default::default()
            })
        };
        let wrap_sampler = create_sampler("wrap", wgpu::AddressMode::Repeat);
        let blank = create_texture(device, &texture_descriptor("blank", [1, 1], COLOR_FORMAT));
        let resources = [
            BindingResource::TextureView(&blank),
            BindingResource::Sampler(&wrap_sampler),
        ];
        TextureCache {
            blank: create_bind_group(device, "blank", layout, resources),
            device: device.clone(),
            queue: queue.clone(),
            layout: layout.clone(),
            wrap_sampler,
            mirror_sampler: create_sampler("mirror", wgpu::AddressMode::MirrorRepeat),
            clamp_sampler: create_sampler("clamp", wgpu::AddressMode::ClampToEdge),
            uploaded: Cache::with_weighter(
                EXPECTED_TEXTURES,
                limits::IMAGE_CACHE_BYTES,
                WeightInBytes,
            ),
        }
    }

    /// The bind group for one frame of a texture, which is uploaded unless it is there already.
    pub fn bind_group(
        &self,
        texture: &MaskedTexture<'_>,
        frame: FilmFrame,
        address: AddressMode,
    ) -> wgpu::BindGroup {
        let key = TextureKey {
            image_serial: texture.image.map(|image| image.serial),
            mask_serial: texture.mask.map(|mask| mask.serial),
            films: texture.films,
            frame,
        };
        let upload = || Ok::<_, Infallible>(self.upload(texture, frame));
        let Ok(view) = self.uploaded.get_or_insert_with(&key, upload);
        let sampler = match address {
            AddressMode::Wrap => &self.wrap_sampler,
            AddressMode::Mirror => &self.mirror_sampler,
            AddressMode::Clamp => &self.clamp_sampler,
        };
        let resources = [
            BindingResource::TextureView(&view),
            BindingResource::Sampler(sampler),
        ];
        create_bind_group(&self.device, "model texture", &self.layout, resources)
    }

    fn upload(&self, texture: &MaskedTexture<'_>, frame: FilmFrame) -> wgpu::TextureView {
        let longest_side = limits::PICTURE_SIDE.min(self.device.limits().max_texture_dimension_2d);
        let image = texture.merge(frame, longest_side);
        let mut descriptor =
            texture_descriptor("model texture", image.dimensions().into(), COLOR_FORMAT);
        descriptor.mip_level_count = descriptor.size.max_mips(wgpu::TextureDimension::D2);
        let view = create_texture(&self.device, &descriptor);
        mipmaps::for_each_level(image, texture.coverage(), |level, texels| {
            write_level(&self.queue, &view, level, texels);
        });
        view
    }
}
