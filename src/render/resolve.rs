//! Turns samples into pixels on lavapipe. Its own shader for that is the one that it never caches, and compiling it
//! at each start takes as long as all else that a small picture needs.

use super::target::COLOR_FORMAT;

pub struct Resolver {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl Resolver {
    pub fn new(device: &wgpu::Device) -> Resolver {
        let module =
            &device.create_shader_module(wgpu::include_wgsl!("../../shaders/resolve.wgsl"));
        let (entry_point, compilation_options) =
            (None, wgpu::PipelineCompilationOptions::default());
        let targets = &[Some(COLOR_FORMAT.into())];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options,
                targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        Resolver {
            layout: pipeline.get_bind_group_layout(0),
            pipeline,
        }
    }

    pub fn resolve(
        &self,
        device: &wgpu::Device,
        pass: &mut wgpu::RenderPass,
        samples: &wgpu::TextureView,
    ) {
        let entries = &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(samples),
        }];
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.layout,
                entries,
            }),
            &[],
        );
        pass.draw(0..3, 0..1);
    }
}
