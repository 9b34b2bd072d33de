//! The graphics device, and what all models share on it.

use super::pipelines::Pipelines;
use super::resolve::Resolver;
use super::textures::Textures;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter was found; install your card's Vulkan or OpenGL driver, or draw without a card by \
         installing Mesa (on Debian, `libvulkan1` and `mesa-vulkan-drivers`)"
    )]
    NoAdapter,
    #[error("the graphics driver failed: {0}")]
    Failed(String),
    #[error("the graphics adapter draws at most {0} pixels a side; choose a smaller size")]
    TooLarge(u32),
}

pub struct Renderer {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) pipelines: Pipelines,
    pub(super) textures: Textures,
    pub(super) resolver: Option<Resolver>,
    failure: Arc<OnceLock<String>>,
}

impl Renderer {
    pub fn without_window() -> Result<Renderer, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
        Renderer::connect(descriptor, |_| Some(None)).map(|(gpu, _)| gpu)
    }

    /// `surface` gives what an instance is to draw on, or `None` if that instance cannot.
    pub fn connect(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        surface: impl Fn(&wgpu::Instance) -> Option<Option<wgpu::Surface<'static>>>,
    ) -> Result<(Renderer, Option<wgpu::Surface<'static>>), GpuError> {
        let find = |backends: wgpu::Backends| {
            let mut descriptor = descriptor();
            descriptor.backends &= backends;
            if descriptor.backends.is_empty() {
                return None;
            }
            let instance = wgpu::Instance::new(descriptor);
            let surface = surface(&instance)?;
            let options = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
                compatible_surface: surface.as_ref(),
                ..Default::default()
            };
            Some((
                pollster::block_on(instance.request_adapter(&options)).ok()?,
                surface,
            ))
        };
        // Starting OpenGL takes time, so it is only tried where it may be the better choice: an old card has no Vulkan.
        let (adapter, surface) = match find(wgpu::Backends::PRIMARY) {
            Some(software)
                if is_software(&software.0) && std::path::Path::new("/dev/dri").exists() =>
            {
                find(wgpu::Backends::GL)
                    .filter(|(adapter, _)| !is_software(adapter))
                    .unwrap_or(software)
            }
            found => found
                .or_else(|| find(wgpu::Backends::GL))
                .ok_or(GpuError::NoAdapter)?,
        };
        log::info!("drawing with {:?}", adapter.get_info());

        // Where the device has no memory of its own, buffers can be filled in place.
        let in_place = wgpu::Features::MAPPABLE_PRIMARY_BUFFERS & adapter.features();
        let descriptor = wgpu::DeviceDescriptor {
            required_features: if is_software(&adapter) {
                in_place
            } else {
                wgpu::Features::empty()
            },
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| GpuError::Failed(error.to_string()))?;
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| {
            _ = on_loss.set(
                format!("the device was lost. {cause}")
                    .trim_end()
                    .to_owned(),
            )
        });

        let pipelines = Pipelines::new(&device);
        let textures = Textures::new(&adapter, &device, &queue, &pipelines.skin_layout);
        let is_lavapipe =
            is_software(&adapter) && adapter.get_info().backend == wgpu::Backend::Vulkan;
        let resolver = is_lavapipe.then(|| Resolver::new(&device));
        Ok((
            Renderer {
                adapter,
                device,
                queue,
                pipelines,
                textures,
                resolver,
                failure,
            },
            surface,
        ))
    }

    /// Once this fails, the device is of no further use.
    pub fn health(&self) -> Result<(), GpuError> {
        self.failure
            .get()
            .map_or(Ok(()), |cause| Err(GpuError::Failed(cause.clone())))
    }

    /// Returns when all that was submitted has been drawn.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| GpuError::Failed(error.to_string()))?;
        self.health()
    }

    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn buffer<T: bytemuck::Pod>(
        &self,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if self
            .device
            .features()
            .contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS)
            && !bytes.is_empty()
        {
            let usage = usage | wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_DST;
            let descriptor = wgpu::BufferDescriptor {
                label: None,
                size: bytes.len() as u64,
                usage,
                mapped_at_creation: true,
            };
            let buffer = self.device.create_buffer(&descriptor);
            // A failure is the device's, and `health` tells of it.
            _ = buffer
                .get_mapped_range_mut(..)
                .map(|mut memory| memory.copy_from_slice(bytes));
            buffer.unmap();
            return buffer;
        }
        let buffer = self.empty_buffer(usage, bytes.len());
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub(super) fn empty_buffer(&self, usage: wgpu::BufferUsages, bytes: usize) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes.max(4) as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}

pub(super) fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// A plain two-dimensional texture.
pub(super) fn texture_descriptor(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// Fills one level of a texture from tightly packed rows.
pub(super) fn write_level(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    mip_level: u32,
    bytes: &[u8],
) {
    let size = texture
        .size()
        .mip_level_size(mip_level, wgpu::TextureDimension::D2);
    let bytes_per_row = Some((bytes.len() / size.height as usize) as u32);
    queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            mip_level,
            ..texture.as_image_copy()
        },
        bytes,
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row,
            rows_per_image: None,
        },
        size,
    );
}
