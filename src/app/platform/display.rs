//! The graphics device and the window's surface, and the drawing of a frame with them.
//!
//! After any error, a [`Display`] is of no further use.

use super::canvas::Canvas;
use crate::app::App;
use crate::app::ui::page_color;
use crate::render::{GpuError, Renderer};
use egui::{ClippedPrimitive, Color32, TextureId, TexturesDelta};
use egui_wgpu::ScreenDescriptor;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// Both RWX and egui work on display-encoded values, which an sRGB format would encode a second time.
const SURFACE_FORMATS: [TextureFormat; 2] = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];

/// The id that egui gives to its font atlas.
const FONT_TEXTURE: TextureId = TextureId::Managed(0);

pub struct Display {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    painter: egui_wgpu::Renderer,
    canvas: Canvas,
    /// The textures that the last frame was the last to use.
    unused_textures: Vec<TextureId>,
}

impl Display {
    pub fn new(window: &Arc<Window>, event_loop: &ActiveEventLoop) -> Result<Display, GpuError> {
        let descriptor = || {
            let handle = Box::new(event_loop.owned_display_handle());
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle)
        };
        let (renderer, surface) = Renderer::for_window(descriptor, |instance| {
            instance.create_surface(window.clone())
        })?;

        let mut config = surface
            .get_default_config(&renderer.adapter, 1, 1)
            .ok_or(GpuError::NoAdapter)?;
        let formats = surface.get_capabilities(&renderer.adapter).formats;
        if let Some(format) = formats
            .iter()
            .find(|format| SURFACE_FORMATS.contains(format))
        {
            config.format = *format;
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let options = egui_wgpu::RendererOptions {
            dithering: false,
            ..Default::default()
        };
        let painter = egui_wgpu::Renderer::new(&renderer.device, config.format, options);
        let canvas = Canvas::new(&renderer, config.format)?;
        Ok(Display {
            renderer,
            surface,
            config,
            is_configured: false,
            painter,
            canvas,
            unused_textures: Vec::new(),
        })
    }

    pub fn longest_texture_side(&self) -> usize {
        self.renderer.longest_side() as usize
    }

    /// Applies the changes that a frame made to egui's textures. Each frame needs this, even one that is not drawn.
    pub fn update_textures(
        &mut self,
        ctx: &egui::Context,
        mut changes: TexturesDelta,
    ) -> Result<(), GpuError> {
        for id in self.unused_textures.drain(..) {
            self.painter.free_texture(&id);
        }
        self.unused_textures.extend(changes.free.drain());

        let device = &self.renderer.device;
        let queue = &self.renderer.queue;
        // egui sends its whole font atlas only once, so a device that replaces another has to fetch it.
        if self.painter.texture(&FONT_TEXTURE).is_none() {
            let atlas = ctx.fonts(|fonts| fonts.image());
            let whole_atlas = egui::epaint::ImageDelta::full(atlas, Default::default());
            self.painter
                .update_texture(device, queue, FONT_TEXTURE, &whole_atlas);
            changes.set.remove(&FONT_TEXTURE);
        }
        for (id, deltas) in changes.set.drain() {
            for delta in &deltas {
                self.painter.update_texture(device, queue, id, delta);
            }
        }
        self.renderer.health()
    }

    /// Draws the 3D view and then the panels, and presents the frame.
    pub fn draw(
        &mut self,
        app: &mut App,
        window: &Window,
        primitives: &mut [ClippedPrimitive],
        pixels_per_point: f32,
    ) -> Result<(), GpuError> {
        self.configure_surface(window)?;
        self.canvas.update(&self.renderer, app)?;
        self.canvas.blit.replace_view(primitives);

        let screen = ScreenDescriptor {
            size_in_pixels: [self.config.width, self.config.height],
            pixels_per_point,
        };
        let label = Some("panels");
        let device = &self.renderer.device;
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        self.upload_primitives(&mut encoder, primitives, &screen)?;

        let Some(frame) = self.acquire_frame(window)? else {
            return self.renderer.health();
        };
        let background = page_color(&app.services.ctx);
        self.paint(
            &mut encoder,
            &frame.texture,
            background,
            primitives,
            &screen,
        );
        self.renderer.queue.submit([encoder.finish()]);
        window.pre_present_notify();
        self.present(frame)?;
        log::debug!("frame shown");
        Ok(())
    }

    fn configure_surface(&mut self, window: &Window) -> Result<(), GpuError> {
        let size = window.inner_size();
        let width = size.width.clamp(1, self.renderer.longest_side());
        let height = size.height.clamp(1, self.renderer.longest_side());
        if !self.is_configured || width != self.config.width || height != self.config.height {
            self.config.width = width;
            self.config.height = height;
            self.surface.configure(&self.renderer.device, &self.config);
            self.is_configured = true;
        }
        self.renderer.health()
    }

    fn upload_primitives(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        primitives: &[ClippedPrimitive],
        screen: &ScreenDescriptor,
    ) -> Result<(), GpuError> {
        // egui's painter panics on a failed device, and it may be the first to meet the failure.
        self.renderer.health()?;
        let Renderer { device, queue, .. } = &self.renderer;
        let uploaded = panic::catch_unwind(AssertUnwindSafe(|| {
            // What this returns is the work that paint callbacks prepare, and ours prepares none.
            self.painter
                .update_buffers(device, queue, encoder, primitives, screen);
        }));
        self.renderer.health()?;
        uploaded.map_err(|_| GpuError::Failed("the panels could not be uploaded".to_owned()))
    }

    /// Returns `None` if there is nothing to draw on just now.
    fn acquire_frame(&mut self, window: &Window) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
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
                self.renderer.health()?;
                Err(GpuError::Failed("the window's surface was lost".to_owned()))
            }
        }
    }

    fn paint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        background: Color32,
        primitives: &[ClippedPrimitive],
        screen: &ScreenDescriptor,
    ) {
        let channels = if self.config.format.is_srgb() {
            egui::Rgba::from(background).to_array()
        } else {
            background.to_normalized_gamma_f32()
        };
        let [r, g, b, a] = channels.map(f64::from);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("panels"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        self.painter
            .render(&mut pass.forget_lifetime(), primitives, screen);
    }

    fn present(&self, frame: wgpu::SurfaceTexture) -> Result<(), GpuError> {
        let texture = frame.texture.clone();
        self.renderer.queue.present(frame);
        let health = self.renderer.health();
        if health.is_err() {
            // A lost device neither presents nor discards a frame, and wgpu panics if a surface is dropped while it
            // still has one. Destroying the texture is what gives the frame back.
            texture.destroy();
        }
        health
    }
}
