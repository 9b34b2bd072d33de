//! The variants of the one shader, each compiled when it is first needed.

use super::target::{COLOR_FORMAT, DEPTH_FORMAT, SAMPLES};
use super::vertex::{Instance, Vertex};
use crate::images::AlphaMode;
use crate::tree::GeometrySampling;
use quick_cache::sync::Cache;
use std::convert::Infallible;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texturing {
    None,
    MaskOnly,
    Image,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backs {
    Culled,
    Shown,
    Marked,
}

/// How something stands to what is already drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Depth {
    /// It is part of the model.
    Own,
    /// It lies on the model.
    Over,
    /// It shows, faintly, only where the model hides it.
    Hidden,
    /// It gives way to a face in the same place.
    Under,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub sampling: GeometrySampling,
    pub coverage: AlphaMode,
    pub texturing: Texturing,
    pub backs: Backs,
    pub depth: Depth,
}

pub struct Pipelines {
    pub stage_layout: wgpu::BindGroupLayout,
    pub skin_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    shader: wgpu::ShaderModule,
    compiled: Cache<Variant, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType, ShaderStages};
        let group = |entries: [(ShaderStages, BindingType); 2]| {
            let entry = |binding: u32| {
                let (visibility, ty) = entries[binding as usize];
                wgpu::BindGroupLayoutEntry {
                    binding,
                    visibility,
                    ty,
                    count: None,
                }
            };
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &[0, 1].map(entry),
            })
        };
        let texture = |filterable| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let stage_layout = group([
            (ShaderStages::VERTEX_FRAGMENT, uniform),
            (ShaderStages::VERTEX, texture(false)),
        ]);
        let skin_layout = group([
            (ShaderStages::FRAGMENT, texture(true)),
            (ShaderStages::FRAGMENT, sampler),
        ]);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&stage_layout), Some(&skin_layout)],
            immediate_size: 0,
        });
        let shader = device.create_shader_module(wgpu::include_wgsl!("../../shaders/model.wgsl"));
        Pipelines {
            stage_layout,
            skin_layout,
            layout,
            shader,
            compiled: Cache::new(1024),
        }
    }

    pub fn get(&self, device: &wgpu::Device, variant: Variant) -> wgpu::RenderPipeline {
        let Ok(pipeline) = self.compiled.get_or_insert_with(&variant, || {
            Ok::<_, Infallible>(self.compile(device, variant))
        });
        pipeline
    }

    fn compile(&self, device: &wgpu::Device, variant: Variant) -> wgpu::RenderPipeline {
        let Variant {
            sampling,
            coverage,
            texturing,
            backs,
            depth,
        } = variant;
        let pull = match (depth, sampling) {
            (Depth::Under, _) => -3.0,
            (Depth::Own, GeometrySampling::Solid) => 0.0,
            (_, GeometrySampling::Solid) => 0.5,
            (Depth::Own, _) => 3.0,
            _ => 4.0,
        };
        let flag = |is_set: bool| f64::from(u8::from(is_set));
        let constants = [
            ("SOLID", flag(sampling == GeometrySampling::Solid)),
            ("SAMPLES", flag(texturing != Texturing::None)),
            ("HAS_IMAGE", flag(texturing == Texturing::Image)),
            ("CUTS", flag(coverage == AlphaMode::Cutout)),
            ("BLENDS", flag(coverage == AlphaMode::Blended)),
            ("MARKS_BACKS", flag(backs == Backs::Marked)),
            ("PULL", pull),
            ("FADE", if depth == Depth::Hidden { 0.3 } else { 1.0 }),
        ];
        let options = || wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };
        let compare = match depth {
            Depth::Hidden => wgpu::CompareFunction::Less,
            _ => wgpu::CompareFunction::GreaterEqual,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: None,
                compilation_options: options(),
                buffers: &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)],
            },
            primitive: wgpu::PrimitiveState {
                topology: match sampling {
                    GeometrySampling::Wireframe => wgpu::PrimitiveTopology::LineList,
                    GeometrySampling::Solid | GeometrySampling::Pointcloud => {
                        wgpu::PrimitiveTopology::TriangleList
                    }
                },
                cull_mode: (backs == Backs::Culled).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(coverage != AlphaMode::Blended),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: SAMPLES,
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: None,
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: COLOR_FORMAT,
                    blend: (coverage == AlphaMode::Blended)
                        .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
