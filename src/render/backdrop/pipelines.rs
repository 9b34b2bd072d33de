//! The variants of `shaders/backdrop.wgsl`.

use crate::render::device::resources::{
    FILTERED_TEXTURE_BINDING, SAMPLER_BINDING, UNIFORM_BINDING, create_bind_group_layout,
    create_texture, shader_flag, texture_descriptor, unfiltered_texture_binding,
};
use crate::render::pipelines::PipelineCache;
use crate::render::target::{COLOR_FORMAT, DEPTH_FORMAT, MULTISAMPLING, SAMPLE_COUNT};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, ShaderStages};

/// Porter and Duff's "destination over": what is drawn goes behind what is there.
const BEHIND: BlendComponent = BlendComponent {
    src_factor: BlendFactor::OneMinusDstAlpha,
    dst_factor: BlendFactor::One,
    operation: BlendOperation::Add,
};
/// Porter and Duff's "source atop": what is drawn shows only where something is there already.
const ATOP: BlendComponent = BlendComponent {
    src_factor: BlendFactor::DstAlpha,
    dst_factor: BlendFactor::OneMinusSrcAlpha,
    operation: BlendOperation::Add,
};

/// What a backdrop is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parts {
    /// The plain colour. With no other part there is no need for it, since the picture is then cleared to that colour.
    pub background: bool,
    pub gradient: bool,
    pub shadow: bool,
    pub grid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Resolves the model's samples and puts the backdrop behind them, in one go.
    Resolve(Parts),
    /// Puts the backdrop behind a picture that the adapter has resolved.
    Behind(Parts),
    /// Draws the grid over those parts of the model that lie beyond the ground.
    GridOverModel,
}

pub struct BackdropPipelines {
    pub(super) backdrop_layout: wgpu::BindGroupLayout,
    pub(super) samples_layout: wgpu::BindGroupLayout,
    pub(super) shadow_sampler: wgpu::Sampler,
    /// What is bound when there is no shadow.
    pub(super) no_shadow: wgpu::TextureView,
    shader: wgpu::ShaderModule,
    cache: PipelineCache<Step>,
}

impl BackdropPipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let backdrop_bindings = [UNIFORM_BINDING, FILTERED_TEXTURE_BINDING, SAMPLER_BINDING];
        let samples_bindings = [unfiltered_texture_binding(SAMPLE_COUNT)];
        BackdropPipelines {
            backdrop_layout: create_bind_group_layout(
                device,
                "backdrop",
                ShaderStages::VERTEX_FRAGMENT,
                &backdrop_bindings,
            ),
            samples_layout: create_bind_group_layout(
                device,
                "model samples",
                ShaderStages::FRAGMENT,
                &samples_bindings,
            ),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("shadow"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            no_shadow: create_texture(
                device,
                &texture_descriptor("no shadow", [1, 1], wgpu::TextureFormat::R8Unorm),
            ),
            shader: device
                .create_shader_module(wgpu::include_wgsl!("../../../shaders/backdrop.wgsl")),
            cache: PipelineCache::new(),
        }
    }

    pub(super) fn get(&self, device: &wgpu::Device, step: Step) -> wgpu::RenderPipeline {
        self.cache.get(step, || self.compile(device, step))
    }

    fn compile(&self, device: &wgpu::Device, step: Step) -> wgpu::RenderPipeline {
        let (parts, fragment_entry, blend) = match step {
            Step::Resolve(parts) => (parts, "resolve", None),
            Step::Behind(parts) => (parts, "backdrop_only", Some(BEHIND)),
            Step::GridOverModel => (Parts::default(), "grid_only", Some(ATOP)),
        };
        let mut bind_group_layouts = vec![Some(&self.backdrop_layout)];
        if let Step::Resolve(_) = step {
            bind_group_layouts.push(Some(&self.samples_layout));
        }
        let label = format!("backdrop {step:?}");
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(&label),
            bind_group_layouts: &bind_group_layouts,
            immediate_size: 0,
        });
        let constants = [
            ("HAS_BACKGROUND", shader_flag(parts.background)),
            ("HAS_GRADIENT", shader_flag(parts.gradient)),
            ("HAS_SHADOW", shader_flag(parts.shadow)),
            ("HAS_GRID", shader_flag(parts.grid)),
        ];
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };
        let targets = [Some(wgpu::ColorTargetState {
            format: COLOR_FORMAT,
            blend: blend.map(|blend| BlendState {
                color: blend,
                alpha: blend,
            }),
            write_mask: wgpu::ColorWrites::ALL,
        })];

        let mut descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(&label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some("cover_picture"),
                compilation_options: compilation_options.clone(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(fragment_entry),
                compilation_options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        };
        if step == Step::GridOverModel {
            descriptor.vertex.entry_point = Some("cover_picture_at_ground");
            descriptor.multisample = MULTISAMPLING;
            descriptor.depth_stencil = Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            });
        }
        device.create_render_pipeline(&descriptor)
    }
}
