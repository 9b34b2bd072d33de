//! The multisampled texture that a picture is drawn into, and the way back from it.

use super::gpu::{GpuError, Renderer, texture_descriptor};
use image::RgbaImage;
use wgpu::TextureUsages;

/// Not sRGB: RWX lights and blends display-encoded values.
pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

pub struct RenderTarget {
    pub size: [u32; 2],
    /// The finished picture, premultiplied by its alpha.
    pub picture: wgpu::TextureView,
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl RenderTarget {
    /// The largest picture must also fit the buffer that reads it back.
    pub fn longest_side(gpu: &Renderer) -> u32 {
        gpu.longest_side().min(8192)
    }

    pub fn new(gpu: &Renderer, size: [u32; 2]) -> Result<RenderTarget, GpuError> {
        let longest = RenderTarget::longest_side(gpu);
        if size.iter().any(|&side| side > longest) {
            return Err(GpuError::TooLarge(longest));
        }
        let size = size.map(|side| side.max(1));
        let view = |format, sample_count, usage| {
            let descriptor =
                texture_descriptor(size, format, usage | TextureUsages::RENDER_ATTACHMENT);
            gpu.device
                .create_texture(&wgpu::TextureDescriptor {
                    sample_count,
                    ..descriptor
                })
                .create_view(&Default::default())
        };
        let read_by_shader = if gpu.resolver.is_some() {
            TextureUsages::TEXTURE_BINDING
        } else {
            TextureUsages::empty()
        };
        Ok(RenderTarget {
            size,
            picture: view(
                COLOR_FORMAT,
                1,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            ),
            samples: view(COLOR_FORMAT, SAMPLES, read_by_shader),
            depth: view(DEPTH_FORMAT, SAMPLES, TextureUsages::empty()),
        })
    }

    pub fn aspect(&self) -> f64 {
        f64::from(self.size[0]) / f64::from(self.size[1])
    }

    /// Makes the picture that `draw` draws over a background.
    pub(super) fn draw(
        &self,
        gpu: &Renderer,
        background: [u8; 4],
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        use wgpu::{LoadOp, Operations, StoreOp};
        let [r, g, b, a] = background.map(|part| f64::from(part) / 255.0);
        let load = LoadOp::Clear(wgpu::Color {
            r: r * a,
            g: g * a,
            b: b * a,
            a,
        });
        let attach = |view, resolve_target: Option<_>| {
            let store = if resolve_target.is_some() {
                StoreOp::Discard
            } else {
                StoreOp::Store
            };
            [Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops: Operations { load, store },
            })]
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attach(
                &self.samples,
                gpu.resolver.is_none().then_some(&self.picture),
            ),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations {
                    load: LoadOp::Clear(0.0),
                    store: StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        if let Some(resolver) = &gpu.resolver {
            let pass = wgpu::RenderPassDescriptor {
                color_attachments: &attach(&self.picture, None),
                ..Default::default()
            };
            resolver.resolve(
                &gpu.device,
                &mut encoder.begin_render_pass(&pass),
                &self.samples,
            );
        }
        gpu.queue.submit([encoder.finish()]);
    }

    /// The picture, with straight alpha.
    pub fn read(&self, gpu: &Renderer) -> Result<RgbaImage, GpuError> {
        let [width, height] = self.size;
        let row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.empty_buffer(wgpu::BufferUsages::MAP_READ, row as usize * height as usize);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row),
            rows_per_image: None,
        };
        let (texture, mut encoder) = (
            self.picture.texture(),
            gpu.device.create_command_encoder(&Default::default()),
        );
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        let submission_index = Some(gpu.queue.submit([encoder.finish()]));
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| {
            _ = sender.send(outcome)
        });
        let failed = |error: &dyn std::error::Error| GpuError::Failed(error.to_string());
        gpu.health()?;
        gpu.device
            .poll(wgpu::PollType::Wait {
                submission_index,
                timeout: None,
            })
            .map_err(|error| failed(&error))?;
        // Another thread's poll may be the one that answers.
        while mapped
            .recv_timeout(std::time::Duration::from_millis(2))
            .is_err()
        {
            gpu.wait()?;
        }
        let bytes = buffer
            .get_mapped_range(..)
            .map_err(|error| failed(&error))?;

        let mut image = RgbaImage::new(width, height);
        for (out, padded) in image
            .chunks_mut(width as usize * 4)
            .zip(bytes.chunks(row as usize))
        {
            out.copy_from_slice(&padded[..out.len()]);
        }
        for texel in image
            .pixels_mut()
            .filter(|texel| !matches!(texel[3], 0 | 255))
        {
            let [red, green, blue, alpha] = texel.0.map(u32::from);
            let straight = |part: u32| ((part * 255 + alpha / 2) / alpha).min(255) as u8;
            texel.0 = [straight(red), straight(green), straight(blue), alpha as u8];
        }
        Ok(image)
    }
}
