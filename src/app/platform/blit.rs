//! Puts the 3D view's picture on the window.
//!
//! egui could paint it as any other image, but without a graphics card its shader takes longer over that than the
//! model takes to draw.

use egui::epaint::Primitive;
use egui::{ClippedPrimitive, PaintCallbackInfo, TextureId};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait};

/// The name by which the panels paint the 3D view.
pub const VIEW_TEXTURE: TextureId = TextureId::User(0);

#[derive(Clone)]
pub struct Blit {
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
}

impl Blit {
    pub fn new(
        device: &wgpu::Device,
        surface_format: wgpu::TextureFormat,
        picture: &wgpu::TextureView,
    ) -> Blit {
        let shader = device.create_shader_module(wgpu::include_wgsl!("../../../shaders/blit.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blit"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &shader,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &shader,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[("IS_SRGB", f64::from(surface_format.is_srgb()))],
                    ..Default::default()
                },
                targets: &[Some(surface_format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Blit {
            picture: bind(device, &pipeline, picture),
            pipeline,
        }
    }

    pub fn set_picture(&mut self, device: &wgpu::Device, picture: &wgpu::TextureView) {
        self.picture = bind(device, &self.pipeline, picture);
    }

    /// Takes the place of the rectangle in which the panels have painted [`VIEW_TEXTURE`].
    pub fn replace_view(&self, primitives: &mut [ClippedPrimitive]) {
        for ClippedPrimitive { primitive, .. } in primitives {
            if let Primitive::Mesh(mesh) = primitive
                && mesh.texture_id == VIEW_TEXTURE
            {
                let callback = Callback::new_paint_callback(mesh.calc_bounds(), self.clone());
                *primitive = Primitive::Callback(callback);
            }
        }
    }
}

impl CallbackTrait for Blit {
    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.picture, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn bind(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
    picture: &wgpu::TextureView,
) -> wgpu::BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("blit"),
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(picture),
        }],
    })
}
