//! The variants of `shaders/model.wgsl`. Each is compiled when it is first needed.

use super::device::resources::{
    FILTERED_TEXTURE_BINDING, SAMPLER_BINDING, UNIFORM_BINDING, create_bind_group_layout,
    shader_flag, unfiltered_texture_binding,
};
use super::packing::{GpuVertex, Instance};
use super::target::{COLOR_FORMAT, DEPTH_FORMAT, MULTISAMPLING};
use crate::images::AlphaMode;
use crate::tree::GeometrySampling;
use foldhash::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};
use wgpu::ShaderStages;

// The numbers of the shader's bind groups.
pub const VIEW_GROUP: u32 = 0;
pub const POSE_GROUP: u32 = 1;
pub const TEXTURE_GROUP: u32 = 2;

/// How strongly the outline of a selection shows through what hides it.
const OCCLUDED_OPACITY: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texturing {
    None,
    MaskOnly,
    Image,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BackFaces {
    Culled,
    Shown,
    /// They show in a warning colour.
    Marked,
}

/// How something relates in depth to the model's faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Model,
    /// It wins over a face in the same place.
    Overlay,
    /// It shows, faintly, only where the model hides it.
    Occluded,
    /// It gives way to a face in the same place.
    Guide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub sampling: GeometrySampling,
    pub alpha_mode: AlphaMode,
    pub texturing: Texturing,
    pub back_faces: BackFaces,
    pub layer: Layer,
}

impl PipelineKey {
    /// How many pixels its vertices move toward the eye. Lines need more than faces do, since a line has one depth
    /// across its width while the face beneath it slopes.
    fn depth_bias(&self) -> f64 {
        let is_solid = self.sampling == GeometrySampling::Solid;
        match self.layer {
            Layer::Guide => -3.0,
            Layer::Model if is_solid => 0.0,
            Layer::Model => 3.0,
            Layer::Overlay | Layer::Occluded if is_solid => 0.5,
            Layer::Overlay | Layer::Occluded => 4.0,
        }
    }
}

/// Pipelines by their descriptions.
pub struct PipelineCache<Key>(Mutex<HashMap<Key, wgpu::RenderPipeline>>);

impl<Key: Eq + Hash> PipelineCache<Key> {
    pub fn new() -> Self {
        PipelineCache(Mutex::default())
    }

    pub fn get(
        &self,
        key: Key,
        compile: impl FnOnce() -> wgpu::RenderPipeline,
    ) -> wgpu::RenderPipeline {
        let mut pipelines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        pipelines.entry(key).or_insert_with(compile).clone()
    }
}

pub struct ModelPipelines {
    pub view_layout: wgpu::BindGroupLayout,
    pub pose_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    shader: wgpu::ShaderModule,
    cache: PipelineCache<PipelineKey>,
}

impl ModelPipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let view_layout = create_bind_group_layout(
            device,
            "view",
            ShaderStages::VERTEX_FRAGMENT,
            &[UNIFORM_BINDING],
        );
        let pose_layout = create_bind_group_layout(
            device,
            "pose",
            ShaderStages::VERTEX,
            &[unfiltered_texture_binding(1)],
        );
        let texture_layout = create_bind_group_layout(
            device,
            "model texture",
            ShaderStages::FRAGMENT,
            &[FILTERED_TEXTURE_BINDING, SAMPLER_BINDING],
        );
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("model"),
            bind_group_layouts: &[
                Some(&view_layout),
                Some(&pose_layout),
                Some(&texture_layout),
            ],
            immediate_size: 0,
        });
        ModelPipelines {
            view_layout,
            pose_layout,
            texture_layout,
            layout,
            shader: device.create_shader_module(wgpu::include_wgsl!("../../shaders/model.wgsl")),
            cache: PipelineCache::new(),
        }
    }

    pub fn get(&self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        self.cache.get(key, || self.compile(device, key))
    }

    fn compile(&self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        let is_blended = key.alpha_mode == AlphaMode::Blended;
        // With reversed-Z, nearer is greater.
        let (depth_compare, opacity) = match key.layer {
            Layer::Occluded => (wgpu::CompareFunction::Less, OCCLUDED_OPACITY),
            Layer::Model | Layer::Overlay | Layer::Guide => {
                (wgpu::CompareFunction::GreaterEqual, 1.0)
            }
        };
        let topology = match key.sampling {
            GeometrySampling::Wireframe => wgpu::PrimitiveTopology::LineList,
            GeometrySampling::Solid | GeometrySampling::Pointcloud => {
                wgpu::PrimitiveTopology::TriangleList
            }
        };
        let constants = [
            (
                "IS_SOLID",
                shader_flag(key.sampling == GeometrySampling::Solid),
            ),
            ("IS_TEXTURED", shader_flag(key.texturing != Texturing::None)),
            ("HAS_IMAGE", shader_flag(key.texturing == Texturing::Image)),
            (
                "IS_CUTOUT",
                shader_flag(key.alpha_mode == AlphaMode::Cutout),
            ),
            ("IS_BLENDED", shader_flag(is_blended)),
            (
                "MARKS_BACK_FACES",
                shader_flag(key.back_faces == BackFaces::Marked),
            ),
            ("DEPTH_BIAS", key.depth_bias()),
            ("OPACITY", opacity),
        ];
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };

        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("model {key:?}")),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some("vertex_main"),
                compilation_options: compilation_options.clone(),
                buffers: &[Some(GpuVertex::LAYOUT), Some(Instance::LAYOUT)],
            },
            primitive: wgpu::PrimitiveState {
                topology,
                cull_mode: (key.back_faces == BackFaces::Culled).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!is_blended),
                depth_compare: Some(depth_compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: MULTISAMPLING,
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some("fragment_main"),
                compilation_options,
                targets: &[Some(wgpu::ColorTargetState {
                    format: COLOR_FORMAT,
                    blend: is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
