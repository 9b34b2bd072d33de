//! The order in which graphics adapters are tried. It is a function of the platform, so tests can cover them all.

use super::GpuError;
use std::path::Path;
use wgpu::{AdapterInfo, Backend, DeviceType};

const INTEL_VENDOR_ID: u32 = 0x8086;
/// wgpu does not know these OpenGL drivers for software ones.
const SOFTWARE_NAMES: [&str; 2] = ["softpipe", "Microsoft Basic Render"];
/// Linux has one of these if it has a graphics card: for Mesa, for NVIDIA's driver, and under WSL.
const CARD_DEVICE_FILES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Windows,
    MacOs,
    Unix { has_card: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Card,
    Software,
    /// Intel's older Vulkan drivers for Windows crash on the empty descriptor pool that wgpu 30 makes as it opens a
    /// device (gfx-rs/wgpu#9845). There is no going on after that, so they are the last resort.
    MayCrash,
}

impl Platform {
    pub fn current() -> Platform {
        if cfg!(windows) {
            return Platform::Windows;
        }
        if cfg!(target_os = "macos") {
            return Platform::MacOs;
        }
        let has_card = CARD_DEVICE_FILES
            .iter()
            .any(|file| Path::new(file).exists());
        Platform::Unix { has_card }
    }

    /// The kinds of adapter, best first.
    fn ranking(self) -> &'static [(Backend, Kind)] {
        match self {
            Platform::Windows => &[
                (Backend::Dx12, Kind::Card),
                (Backend::Vulkan, Kind::Card),
                (Backend::Gl, Kind::Card),
                (Backend::Dx12, Kind::Software),
                (Backend::Vulkan, Kind::Software),
                (Backend::Gl, Kind::Software),
                (Backend::Vulkan, Kind::MayCrash),
            ],
            Platform::MacOs => &[
                (Backend::Metal, Kind::Card),
                (Backend::Metal, Kind::Software),
            ],
            Platform::Unix { has_card: true } => &[
                (Backend::Vulkan, Kind::Card),
                (Backend::Gl, Kind::Card),
                (Backend::Vulkan, Kind::Software),
                (Backend::Gl, Kind::Software),
            ],
            // OpenGL is slow to start, and here it could only offer software too.
            Platform::Unix { has_card: false } => &[
                (Backend::Vulkan, Kind::Card),
                (Backend::Vulkan, Kind::Software),
                (Backend::Gl, Kind::Card),
                (Backend::Gl, Kind::Software),
            ],
        }
    }

    fn kind_of(self, adapter: &AdapterInfo) -> Kind {
        let is_intel_vulkan =
            adapter.backend == Backend::Vulkan && adapter.vendor == INTEL_VENDOR_ID;
        if is_software(adapter) {
            Kind::Software
        } else if self == Platform::Windows && is_intel_vulkan {
            Kind::MayCrash
        } else {
            Kind::Card
        }
    }

    /// Opens the best adapter that works. `list` starts a backend and lists its adapters. It is called at most once
    /// for each backend, and only when nothing better has worked.
    pub fn open_best<Adapter, Device>(
        self,
        mut list: impl FnMut(Backend) -> Vec<(AdapterInfo, Adapter)>,
        mut open: impl FnMut(&Adapter) -> Result<Device, GpuError>,
    ) -> Result<Device, GpuError> {
        let mut started_backends = Vec::new();
        let mut adapters = Vec::new();
        let mut first_error = None;
        for &(backend, kind) in self.ranking() {
            if !started_backends.contains(&backend) {
                started_backends.push(backend);
                adapters.extend(list(backend));
            }
            for (info, adapter) in &adapters {
                if info.backend != backend || self.kind_of(info) != kind {
                    continue;
                }
                match open(adapter) {
                    Ok(device) => return Ok(device),
                    Err(error) => {
                        log::info!("passing over {} on {backend}: {error}", info.name);
                        first_error.get_or_insert(error);
                    }
                }
            }
        }
        Err(first_error.unwrap_or(GpuError::NoAdapter))
    }

    /// What to do when there is no adapter at all.
    pub fn driver_advice(self) -> &'static str {
        match self {
            Platform::Windows => "install the newest driver for your graphics card",
            Platform::MacOs => "rwxview needs a Mac that supports Metal",
            Platform::Unix { .. } => {
                "install your card's Vulkan or OpenGL driver, or draw without a card by installing Mesa (on Debian, \
                 `libvulkan1` and `mesa-vulkan-drivers`)"
            }
        }
    }
}

pub fn is_software(adapter: &AdapterInfo) -> bool {
    adapter.device_type == DeviceType::Cpu
        || SOFTWARE_NAMES
            .iter()
            .any(|name| adapter.name.contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Backend::{Dx12, Gl, Metal, Vulkan};
    use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};

    fn adapter(name: &str, backend: Backend, device_type: DeviceType) -> AdapterInfo {
        AdapterInfo {
            name: name.to_owned(),
            vendor: if name.starts_with("Intel") {
                INTEL_VENDOR_ID
            } else {
                0
            },
            ..AdapterInfo::new(device_type, backend)
        }
    }

    #[derive(Default)]
    struct Search {
        started: Vec<Backend>,
        tried: Vec<String>,
        outcome: String,
    }

    /// Only the adapter named `working` opens a device.
    fn search(platform: Platform, adapters: &[AdapterInfo], working: &str) -> Search {
        let mut search = Search::default();
        let list = |backend| {
            search.started.push(backend);
            let of_backend = adapters.iter().filter(|info| info.backend == backend);
            of_backend
                .map(|info| (info.clone(), info.name.clone()))
                .collect()
        };
        let open = |name: &String| {
            search.tried.push(name.clone());
            if name == working {
                Ok(name.clone())
            } else {
                Err(GpuError::Failed(name.clone()))
            }
        };
        let outcome = platform.open_best(list, open);
        search.outcome = outcome.unwrap_or_else(|error| error.to_string());
        search
    }

    fn windows_laptop() -> [AdapterInfo; 7] {
        [
            adapter("Intel Vulkan", Vulkan, IntegratedGpu),
            adapter("GeForce Vulkan", Vulkan, DiscreteGpu),
            adapter("WARP", Dx12, Cpu),
            adapter("Intel D3D", Dx12, IntegratedGpu),
            adapter("GeForce D3D", Dx12, DiscreteGpu),
            adapter("D3D12 (Microsoft Basic Render Driver)", Gl, Other),
            adapter("Intel GL", Gl, IntegratedGpu),
        ]
    }

    #[test]
    fn windows_goes_from_direct3d_through_every_card_to_software_and_intel_vulkan() {
        let search = search(Platform::Windows, &windows_laptop(), "none");
        let expected = [
            "Intel D3D",
            "GeForce D3D",
            "GeForce Vulkan",
            "Intel GL",
            "WARP",
            "D3D12 (Microsoft Basic Render Driver)",
            "Intel Vulkan",
        ];
        assert_eq!(search.tried, expected);
        assert_eq!(search.started, [Dx12, Vulkan, Gl]);
        assert_eq!(search.outcome, "the graphics driver failed: Intel D3D");
    }

    #[test]
    fn windows_starts_no_other_backend_when_direct3d_works() {
        let search = search(Platform::Windows, &windows_laptop(), "GeForce D3D");
        assert_eq!(search.started, [Dx12]);
        assert_eq!(search.outcome, "GeForce D3D");
    }

    #[test]
    fn an_old_card_with_only_opengl_comes_before_software() {
        let adapters = [
            adapter("WARP", Dx12, Cpu),
            adapter("lavapipe", Vulkan, Cpu),
            adapter("Radeon", Gl, Other),
        ];
        for platform in [Platform::Windows, Platform::Unix { has_card: true }] {
            assert_eq!(search(platform, &adapters, "Radeon").tried, ["Radeon"]);
        }
    }

    #[test]
    fn linux_trusts_intel_vulkan() {
        let search = search(
            Platform::Unix { has_card: true },
            &windows_laptop(),
            "Intel Vulkan",
        );
        assert_eq!(search.tried, ["Intel Vulkan"]);
    }

    #[test]
    fn linux_without_a_card_starts_opengl_only_as_a_last_resort() {
        let adapters = [
            adapter("lavapipe", Vulkan, Cpu),
            adapter("llvmpipe", Gl, Cpu),
        ];
        let platform = Platform::Unix { has_card: false };
        assert_eq!(search(platform, &adapters, "lavapipe").started, [Vulkan]);
        assert_eq!(search(platform, &adapters, "llvmpipe").outcome, "llvmpipe");
    }

    #[test]
    fn macos_uses_metal() {
        let adapters = [adapter("M2", Metal, IntegratedGpu)];
        assert_eq!(search(Platform::MacOs, &adapters, "M2").outcome, "M2");
        let outcome = search(Platform::MacOs, &[], "M2").outcome;
        assert!(outcome.starts_with("no graphics adapter was found"));
    }
}
