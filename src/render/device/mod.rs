//! The graphics device, and what all models share on it.

mod adapters;
mod polling;
pub mod resources;

use super::backdrop::BackdropPipelines;
use super::pipelines::ModelPipelines;
use super::target::{COLOR_FORMAT, DEPTH_FORMAT, SAMPLE_COUNT};
use super::textures::TextureCache;
use adapters::Platform;
use std::sync::{Arc, OnceLock};

/// Why nothing can be drawn.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    /// The system lists no adapter.
    #[error("no graphics adapter was found; {}", Platform::current().driver_advice())]
    NoAdapter,
    /// No adapter opened a device, or the device has failed since.
    #[error("the graphics driver failed: {0}")]
    Failed(String),
    /// The picture has a side that is longer than this.
    #[error("the graphics adapter draws at most {0} pixels a side; choose a smaller size")]
    TooLarge(u32),
}

impl GpuError {
    pub(super) fn failed(cause: impl ToString) -> GpuError {
        GpuError::Failed(cause.to_string())
    }
}

pub struct Renderer {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) model_pipelines: ModelPipelines,
    pub(super) backdrop_pipelines: BackdropPipelines,
    pub(super) textures: TextureCache,
    /// Whether the processor does the drawing, for want of a graphics card.
    pub(super) is_software: bool,
    /// Whether our own shader resolves multisampled pictures. Lavapipe never caches the shader that it makes for
    /// this, and compiling that at each start takes as long as all else that a small picture needs.
    pub(super) resolves_in_shader: bool,
    /// Threads that share an OpenGL device queue for its context, and wgpu panics if one waits for more than a
    /// second on Windows, or six elsewhere.
    pub(super) needs_one_thread: bool,
    /// The first error that the device reported.
    failure: Arc<OnceLock<String>>,
}

impl Renderer {
    pub fn without_window() -> Result<Renderer, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
        Platform::current().open_best(
            |backend| list_adapters(descriptor(), backend),
            |(_, adapter)| Renderer::open(adapter),
        )
    }

    /// Opens the best adapter that can draw on a window's surface.
    pub fn for_window<E: ToString>(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        create_surface: impl Fn(&wgpu::Instance) -> Result<wgpu::Surface<'static>, E>,
    ) -> Result<(Renderer, wgpu::Surface<'static>), GpuError> {
        Platform::current().open_best(
            |backend| list_adapters(descriptor(), backend),
            |(instance, adapter)| {
                let surface = create_surface(instance).map_err(GpuError::failed)?;
                if !adapter.is_surface_supported(&surface) {
                    return Err(GpuError::failed("it cannot draw in this window"));
                }
                Ok((Renderer::open(adapter)?, surface))
            },
        )
    }

    fn open(adapter: &wgpu::Adapter) -> Result<Renderer, GpuError> {
        for format in [COLOR_FORMAT, DEPTH_FORMAT] {
            let features = adapter.get_texture_format_features(format);
            if !features.flags.sample_count_supported(SAMPLE_COUNT) {
                return Err(GpuError::failed("it has no multisampling"));
            }
        }

        let info = adapter.get_info();
        let is_software = adapters::is_software(&info);
        let mut descriptor = wgpu::DeviceDescriptor {
            label: Some("rwxview"),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        if is_software {
            // The device has no memory of its own, so buffers can be filled in place.
            descriptor.required_features =
                adapter.features() & wgpu::Features::MAPPABLE_PRIMARY_BUFFERS;
        }
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(GpuError::failed)?;
        let failure = record_failures(&device);

        let model_pipelines = ModelPipelines::new(&device);
        let textures = TextureCache::new(
            &device,
            &queue,
            &model_pipelines.texture_layout,
            is_software,
        );
        let renderer = Renderer {
            adapter: adapter.clone(),
            backdrop_pipelines: BackdropPipelines::new(&device),
            device,
            queue,
            model_pipelines,
            textures,
            is_software,
            resolves_in_shader: is_software && info.backend == wgpu::Backend::Vulkan,
            needs_one_thread: info.backend == wgpu::Backend::Gl,
            failure,
        };
        renderer.health()?;
        log::info!("drawing with {info:?}");
        Ok(renderer)
    }

    /// Once this fails, the device is of no further use.
    pub fn health(&self) -> Result<(), GpuError> {
        match self.failure.get() {
            Some(cause) => Err(GpuError::failed(cause)),
            None => Ok(()),
        }
    }

    /// The most pixels along one side of a texture.
    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}

/// Starts one backend, unless the descriptor rules it out, and lists its adapters in the system's order.
fn list_adapters(
    mut descriptor: wgpu::InstanceDescriptor,
    backend: wgpu::Backend,
) -> Vec<(wgpu::AdapterInfo, (wgpu::Instance, wgpu::Adapter))> {
    descriptor.backends &= wgpu::Backends::from(backend);
    if descriptor.backends.is_empty() {
        return Vec::new();
    }
    // Nothing is drawn indirectly, and the compute shader that checks such calls keeps older Intel cards from
    // opening a device (gfx-rs/wgpu#8799).
    descriptor
        .flags
        .remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);

    let instance = wgpu::Instance::new(descriptor);
    let mut adapters = Vec::new();
    for adapter in pollster::block_on(instance.enumerate_adapters(backend.into())) {
        adapters.push((adapter.get_info(), (instance.clone(), adapter)));
    }
    let preferred_type = match wgpu::PowerPreference::from_env() {
        Some(wgpu::PowerPreference::LowPower) => wgpu::DeviceType::IntegratedGpu,
        Some(wgpu::PowerPreference::HighPerformance) => wgpu::DeviceType::DiscreteGpu,
        Some(wgpu::PowerPreference::None) | None => return adapters,
    };
    adapters.sort_by_key(|(info, _)| info.device_type != preferred_type);
    adapters
}

/// Keeps the device's first error, where wgpu would panic.
fn record_failures(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let failure = Arc::new(OnceLock::new());

    let on_error = Arc::clone(&failure);
    device.on_uncaptured_error(Arc::new(move |error| {
        on_error.get_or_init(|| error.to_string());
    }));

    let on_loss = Arc::clone(&failure);
    device.set_device_lost_callback(move |_, cause| {
        on_loss.get_or_init(|| {
            format!("the device was lost. {cause}")
                .trim_end()
                .to_owned()
        });
    });
    failure
}
