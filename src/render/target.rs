//! The textures that a picture is drawn into, and the way back from them to an image.

use super::device::resources::{create_texture, texture_descriptor};
use super::device::{GpuError, Renderer};
use crate::limits;
use image::RgbaImage;
use std::sync::mpsc;
use std::time::Duration;
use wgpu::TextureUsages;

/// It is not sRGB, since RWX lights and blends display-encoded values.
pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLE_COUNT: u32 = 4;
pub const MULTISAMPLING: wgpu::MultisampleState = wgpu::MultisampleState {
    count: SAMPLE_COUNT,
    mask: !0,
    alpha_to_coverage_enabled: false,
};

const BYTES_PER_PIXEL: u32 = 4;
/// How long to leave another thread to finish mapping our buffer before polling again.
const MAPPING_WAIT: Duration = Duration::from_millis(2);

pub struct RenderTarget {
    pub size: [u32; 2],
    /// The finished picture, premultiplied by its alpha.
    pub picture: wgpu::TextureView,
    pub(super) multisampled: wgpu::TextureView,
    pub(super) depth: wgpu::TextureView,
}

impl RenderTarget {
    pub fn longest_side(renderer: &Renderer) -> u32 {
        renderer.longest_side().min(limits::PICTURE_SIDE)
    }

    pub fn new(renderer: &Renderer, size: [u32; 2]) -> Result<RenderTarget, GpuError> {
        let longest_side = RenderTarget::longest_side(renderer);
        if size.iter().any(|&side| side > longest_side) {
            return Err(GpuError::TooLarge(longest_side));
        }
        let size = size.map(|side| side.max(1));
        let create = |label, format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                sample_count,
                usage: usage | TextureUsages::RENDER_ATTACHMENT,
                ..texture_descriptor(label, size, format)
            };
            create_texture(&renderer.device, &descriptor)
        };
        let picture_usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        let mut multisampled_usage = TextureUsages::empty();
        if renderer.resolves_in_shader {
            multisampled_usage |= TextureUsages::TEXTURE_BINDING;
        }
        Ok(RenderTarget {
            size,
            picture: create("picture", COLOR_FORMAT, 1, picture_usage),
            multisampled: create(
                "multisampled picture",
                COLOR_FORMAT,
                SAMPLE_COUNT,
                multisampled_usage,
            ),
            depth: create("depth", DEPTH_FORMAT, SAMPLE_COUNT, TextureUsages::empty()),
        })
    }

    /// Waits for the picture, and returns it with straight alpha.
    pub fn read(&self, renderer: &Renderer) -> Result<RgbaImage, GpuError> {
        let [width, height] = self.size;
        let row_bytes = width * BYTES_PER_PIXEL;
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.copy_to_buffer(renderer, padded_row_bytes)?;
        let bytes = buffer.get_mapped_range(..).map_err(GpuError::failed)?;

        let mut image = RgbaImage::new(width, height);
        let padded_rows = bytes.chunks(padded_row_bytes as usize);
        for (row, padded_row) in image.chunks_mut(row_bytes as usize).zip(padded_rows) {
            row.copy_from_slice(&padded_row[..row.len()]);
        }
        unpremultiply(&mut image);
        Ok(image)
    }

    /// Returns a mapped buffer that holds the picture.
    fn copy_to_buffer(
        &self,
        renderer: &Renderer,
        bytes_per_row: u32,
    ) -> Result<wgpu::Buffer, GpuError> {
        let texture = self.picture.texture();
        let size = bytes_per_row as usize * texture.height() as usize;
        let buffer = renderer.create_empty_buffer("readback", wgpu::BufferUsages::MAP_READ, size);
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes_per_row),
                rows_per_image: None,
            },
        };
        let descriptor = wgpu::CommandEncoderDescriptor {
            label: Some("readback"),
        };
        let mut encoder = renderer.device.create_command_encoder(&descriptor);
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let submission = renderer.queue.submit([encoder.finish()]);

        let (sender, receiver) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| {
            // Nobody listens if the device has failed meanwhile.
            _ = sender.send(outcome);
        });
        renderer.wait_for(Some(submission))?;
        loop {
            // The callback runs on whichever thread's poll finds the copy done, which may not have got to it yet.
            match receiver.recv_timeout(MAPPING_WAIT) {
                Ok(outcome) => return outcome.map(|()| buffer).map_err(GpuError::failed),
                Err(mpsc::RecvTimeoutError::Timeout) => renderer.wait()?,
                Err(error) => return Err(GpuError::failed(error)),
            }
        }
    }
}

fn unpremultiply(image: &mut RgbaImage) {
    for pixel in image.pixels_mut() {
        let alpha = u32::from(pixel[3]);
        if alpha == 0 || alpha == 255 {
            continue;
        }
        for channel in &mut pixel.0[..3] {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
}
