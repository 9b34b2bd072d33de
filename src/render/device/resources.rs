//! Shorter ways to make labelled buffers, textures and bind groups.

use super::Renderer;
use wgpu::{BindingType, BufferUsages, ShaderStages};

impl Renderer {
    pub(in crate::render) fn create_buffer<T: bytemuck::Pod>(
        &self,
        label: &str,
        usage: BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let can_fill_in_place = self
            .device
            .features()
            .contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS);
        if !can_fill_in_place || bytes.is_empty() {
            let buffer = self.create_empty_buffer(label, usage, bytes.len());
            self.queue.write_buffer(&buffer, 0, bytes);
            return buffer;
        }

        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes.len() as u64,
            usage: usage | BufferUsages::MAP_WRITE | BufferUsages::COPY_DST,
            mapped_at_creation: true,
        });
        // This fails only if the device has, which `health` reports.
        if let Ok(mut memory) = buffer.get_mapped_range_mut(..) {
            memory.copy_from_slice(bytes);
        }
        buffer.unmap();
        buffer
    }

    pub(in crate::render) fn create_empty_buffer(
        &self,
        label: &str,
        usage: BufferUsages,
        size: usize,
    ) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: wgpu::COPY_BUFFER_ALIGNMENT.max(size as u64),
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}

/// A two-dimensional texture with one level and one sample, which the CPU fills and shaders read.
pub fn texture_descriptor(
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    }
}

/// Makes a texture and a view of all of it, under the same label.
pub fn create_texture(
    device: &wgpu::Device,
    descriptor: &wgpu::TextureDescriptor<'_>,
) -> wgpu::TextureView {
    device
        .create_texture(descriptor)
        .create_view(&wgpu::TextureViewDescriptor {
            label: descriptor.label,
            ..Default::default()
        })
}

/// Fills one level of a texture from tightly packed rows.
pub fn write_level(queue: &wgpu::Queue, view: &wgpu::TextureView, mip_level: u32, bytes: &[u8]) {
    let texture = view.texture();
    let size = texture
        .size()
        .mip_level_size(mip_level, wgpu::TextureDimension::D2);
    let destination = wgpu::TexelCopyTextureInfo {
        mip_level,
        ..texture.as_image_copy()
    };
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some((bytes.len() / size.height as usize) as u32),
        rows_per_image: None,
    };
    queue.write_texture(destination, bytes, layout, size);
}

pub const UNIFORM_BINDING: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const SAMPLER_BINDING: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const FILTERED_TEXTURE_BINDING: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

/// A texture whose texels a shader loads one by one.
pub const fn unfiltered_texture_binding(sample_count: u32) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: sample_count > 1,
    }
}

/// The bindings are numbered in order.
pub fn create_bind_group_layout(
    device: &wgpu::Device,
    label: &str,
    visibility: ShaderStages,
    bindings: &[BindingType],
) -> wgpu::BindGroupLayout {
    let mut entries = Vec::new();
    for (binding, &ty) in (0..).zip(bindings) {
        entries.push(wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        });
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

/// The resources are numbered in order.
pub fn create_bind_group<const N: usize>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let mut entries = Vec::new();
    for (binding, resource) in (0..).zip(resources) {
        entries.push(wgpu::BindGroupEntry { binding, resource });
    }
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}

/// The value of a shader's `override` constant of type `bool`.
pub fn shader_flag(is_set: bool) -> f64 {
    f64::from(u8::from(is_set))
}
