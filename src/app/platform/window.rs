//! Makes the event loop and the window, with what each system needs.

use crate::app::samples;
use crate::app::session::Settings;
use anyhow::anyhow;
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Icon, Window};

const SMALLEST_SIZE: LogicalSize<u32> = LogicalSize::new(480, 360);
/// This limits a size from the settings where the size of the screen is unknown.
const LARGEST_SIZE: LogicalSize<u32> = LogicalSize::new(8192, 8192);

pub fn create_event_loop<T>() -> anyhow::Result<EventLoop<T>> {
    let mut builder = EventLoop::with_user_event();
    // Dropped files do not arrive under Wayland itself, but do through XWayland.
    #[cfg(all(unix, not(target_os = "macos")))]
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        use winit::platform::x11::EventLoopBuilderExtX11;
        builder.with_x11();
    }
    builder.build().map_err(|error| {
        log::error!("{error}");
        anyhow!(
            "no display was found to open a window on; \
             run this in a desktop session, or use `rwxview render`"
        )
    })
}

pub fn create(event_loop: &ActiveEventLoop, settings: &Settings) -> anyhow::Result<Window> {
    let [width, height] = settings.window_size;
    let screen = screen_size(event_loop).unwrap_or(LARGEST_SIZE);
    let size = LogicalSize::new(
        width.min(screen.width).max(SMALLEST_SIZE.width),
        height.min(screen.height).max(SMALLEST_SIZE.height),
    );
    let icon = icon();
    let attributes = Window::default_attributes()
        .with_title("rwxview")
        .with_inner_size(size)
        .with_min_inner_size(SMALLEST_SIZE)
        .with_maximized(settings.is_maximized)
        .with_window_icon(icon.clone());

    // This name ties the window to its desktop entry, under Wayland too.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = {
        use winit::platform::x11::WindowAttributesExtX11;
        attributes.with_name("rwxview", "rwxview")
    };
    #[cfg(windows)]
    let attributes = {
        use winit::platform::windows::WindowAttributesExtWindows;
        attributes.with_taskbar_icon(icon)
    };
    Ok(event_loop.create_window(attributes)?)
}

/// Windows reports a minimized window by giving it no size.
pub fn is_minimized(window: &Window) -> bool {
    let size = window.inner_size();
    size.width == 0 || size.height == 0 || window.is_minimized() == Some(true)
}

/// Notes the size for the next start. A maximized window keeps the size that it goes back to.
pub fn remember_size(window: &Window, settings: &mut Settings) {
    if is_minimized(window) {
        return;
    }
    settings.is_maximized = window.is_maximized();
    if !settings.is_maximized {
        let size = window.inner_size().to_logical::<u32>(window.scale_factor());
        settings.window_size = size.into();
    }
}

fn screen_size(event_loop: &ActiveEventLoop) -> Option<LogicalSize<u32>> {
    let monitor = event_loop.primary_monitor()?;
    let size = monitor.size().to_logical(monitor.scale_factor());
    (size.width > 0).then_some(size)
}

fn icon() -> Option<Icon> {
    let picture = samples::icon();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}
