//! The window's surface, and the painting of a frame on it.

use super::canvas::Canvas;
use crate::app::App;
use crate::render::{GpuError, Renderer};
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub struct Display {
    gpu: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    painter: egui_wgpu::Renderer,
    canvas: Canvas,
    is_configured: bool,
    /// Whether the painter has had the fonts' texture. A second device is not sent it by egui.
    has_fonts: bool,
}

impl Display {
    pub fn new(window: &Arc<Window>, event_loop: &ActiveEventLoop) -> Result<Display, GpuError> {
        let descriptor = || {
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
                event_loop.owned_display_handle(),
            ))
        };
        let (gpu, surface) = Renderer::connect(descriptor, |instance| {
            instance.create_surface(window.clone()).ok().map(Some)
        })?;
        let surface = surface.ok_or(GpuError::NoAdapter)?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or(GpuError::NoAdapter)?;
        // Both RWX and egui work on display-encoded values.
        let is_plain = |format: &_| {
            matches!(
                format,
                wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm
            )
        };
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let options = egui_wgpu::RendererOptions {
            dithering: false,
            ..Default::default()
        };
        let mut painter = egui_wgpu::Renderer::new(&gpu.device, config.format, options);
        let canvas = Canvas::new(&gpu, &mut painter)?;
        Ok(Display {
            gpu,
            surface,
            config,
            painter,
            canvas,
            is_configured: false,
            has_fonts: false,
        })
    }

    pub fn longest_side(&self) -> usize {
        self.gpu.longest_side() as usize
    }

    pub fn picture(&self) -> egui::TextureId {
        self.canvas.id
    }

    /// After an error, this display is of no further use.
    pub fn show(
        &mut self,
        app: &mut App,
        mut output: egui::FullOutput,
        window: &Window,
    ) -> Result<(), GpuError> {
        let (device, queue) = (&self.gpu.device, &self.gpu.queue);
        let fonts = output
            .textures_delta
            .set
            .get(&Default::default())
            .and_then(|deltas| deltas.first());
        if !std::mem::replace(&mut self.has_fonts, true)
            && fonts.is_none_or(|delta| !delta.is_whole())
        {
            let fonts = egui::epaint::ImageDelta::full(
                app.services.ctx.fonts(|fonts| fonts.image()),
                Default::default(),
            );
            self.painter
                .update_texture(device, queue, Default::default(), &fonts);
        }
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas
                .iter()
                .for_each(|delta| self.painter.update_texture(device, queue, id, delta));
        }
        let freed: Vec<_> = output.textures_delta.free.drain().collect();
        self.gpu.health()?;

        if let Some(frame) = self.next_frame(window)? {
            self.canvas.update(&self.gpu, &mut self.painter, app)?;
            // egui's painter panics on a device that has failed.
            self.gpu.health()?;
            let jobs = app
                .services
                .ctx
                .tessellate(output.shapes, output.pixels_per_point);
            self.paint(&frame.texture, &jobs, output.pixels_per_point);
            window.pre_present_notify();
            self.gpu.queue.present(frame);
            log::debug!("frame shown");
        }
        freed.iter().for_each(|id| self.painter.free_texture(id));
        self.gpu.health()
    }

    /// `None` if there is nothing to draw on just now.
    fn next_frame(&mut self, window: &Window) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        let size = <[u32; 2]>::from(window.inner_size())
            .map(|side| side.clamp(1, self.gpu.longest_side()));
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
            self.gpu.health()?;
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => Ok(Some(frame)),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                Ok(Some(frame))
            }
            CurrentSurfaceTexture::Occluded => Ok(None),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                window.request_redraw();
                Ok(None)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err(GpuError::Failed("the window's surface was lost".to_owned()))
            }
        }
    }

    fn paint(
        &mut self,
        texture: &wgpu::Texture,
        jobs: &[egui::ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        let (device, queue) = (&self.gpu.device, &self.gpu.queue);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [texture.width(), texture.height()],
            pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self
            .painter
            .update_buffers(device, queue, &mut encoder, jobs, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        self.painter
            .render(&mut pass.forget_lifetime(), jobs, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
