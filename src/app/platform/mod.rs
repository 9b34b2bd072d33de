//! The real window: its events, and when to draw.

mod canvas;
mod display;

use super::services::settings::SettingsFile;
use super::{App, Launch};
use anyhow::anyhow;
use display::Display;
use std::sync::Arc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Icon, Window, WindowId};

/// How often a graphics device may fail in a row before the program gives up.
const MOST_FAILURES: u32 = 3;

/// A wish for a frame, from any thread.
struct Repaint {
    at: Instant,
    /// The pass during or after which it was made. Two passes on, it has been met or made again.
    pass: u64,
}

/// Opens the window, and returns when it closes.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    let ctx = egui::Context::default();
    // The model loads while the window and the graphics device start.
    let app = App::new(&ctx, launch, SettingsFile::usual_path());
    let event_loop = event_loop()?;
    let proxy = event_loop.create_proxy();
    ctx.set_request_repaint_callback(move |wish| {
        if let Some(at) = Instant::now().checked_add(wish.delay) {
            _ = proxy.send_event(Repaint {
                at,
                pass: wish.current_cumulative_pass_nr,
            });
        }
    });
    let mut shell = Shell {
        app,
        open: None,
        next_frame: None,
        failures: 0,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut shell)?;
    shell.app.save_settings();
    // The process is about to end, which frees a large model and the device sooner than they free themselves.
    std::mem::forget((shell.app, shell.open));
    shell.outcome
}

fn event_loop() -> anyhow::Result<EventLoop<Repaint>> {
    let mut builder = EventLoop::with_user_event();
    // Dropped files do not arrive under Wayland itself, but do through XWayland.
    #[cfg(all(unix, not(target_os = "macos")))]
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    builder.build().map_err(|error| {
        log::error!("{error}");
        anyhow!("no display was found to open a window on; run this in a desktop session, or use `rwxview render`")
    })
}

struct Open {
    window: Arc<Window>,
    input: egui_winit::State,
    /// `None` after a failure, until the next frame makes another.
    display: Option<Display>,
    title: String,
}

struct Shell {
    app: App,
    open: Option<Open>,
    next_frame: Option<Instant>,
    failures: u32,
    outcome: anyhow::Result<()>,
}

impl Shell {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<Open> {
        let [width, height] = self
            .app
            .session
            .settings
            .window_size
            .map(|side| side.clamp(360, 8192));
        let mut size = LogicalSize::new(width, height);
        if let Some(monitor) = event_loop
            .primary_monitor()
            .filter(|monitor| monitor.size().width > 0)
        {
            let room = monitor.size().to_logical::<u32>(monitor.scale_factor());
            size = LogicalSize::new(width.min(room.width), height.min(room.height));
        }
        let attributes = Window::default_attributes()
            .with_title("rwxview")
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(480, 360))
            .with_maximized(self.app.session.settings.is_maximized)
            .with_window_icon(icon());
        // This name ties the window to its desktop entry.
        #[cfg(all(unix, not(target_os = "macos")))]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
            attributes, "rwxview", "rwxview",
        );
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Display::new(&window, event_loop)?;
        let (scale, longest_side) = (window.scale_factor() as f32, display.longest_side());
        let (ctx, viewport) = (self.app.services.ctx.clone(), egui::ViewportId::ROOT);
        let input = egui_winit::State::new(
            ctx,
            viewport,
            &window,
            Some(scale),
            window.theme(),
            Some(longest_side),
        );
        Ok(Open {
            window,
            input,
            display: Some(display),
            title: String::new(),
        })
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let (Some(open), app) = (&mut self.open, &mut self.app) else {
            return Ok(());
        };
        let size = open.window.inner_size();
        if size.width == 0 || size.height == 0 || open.window.is_minimized() == Some(true) {
            return Ok(());
        }
        let display = match &mut open.display {
            Some(display) => display,
            None => open.display.insert(Display::new(&open.window, event_loop)?),
        };
        app.ui.set_view_texture(display.picture());
        let mut output = app
            .services
            .ctx
            .clone()
            .run_ui(open.input.take_egui_input(&open.window), |ui| app.frame(ui));
        open.input
            .handle_platform_output(&open.window, std::mem::take(&mut output.platform_output));

        match display.show(app, output, &open.window) {
            Ok(()) => self.failures = 0,
            Err(error) if self.failures >= MOST_FAILURES => return Err(error.into()),
            Err(error) => {
                (open.display, self.failures) = (None, self.failures + 1);
                recover(app, &error, self.failures > 1);
            }
        }
        if open.title != app.session.title() {
            open.title = app.session.title();
            open.window.set_title(&open.title);
        }
        Ok(())
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        self.outcome = outcome;
        event_loop.exit();
    }
}

/// Prepares for a new device. If the last one failed too, it is the model that the driver cannot take.
fn recover(app: &mut App, error: &crate::render::GpuError, is_repeat: bool) {
    app.ui.forget_textures();
    if is_repeat && app.session.document.take().is_some() {
        app.session
            .report_failure(&format!("The model cannot be drawn: {error}"));
    } else {
        app.session
            .notify(&format!("Graphics were restarted, since {error}"));
    }
    app.services.ctx.request_repaint();
}

impl ApplicationHandler<Repaint> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(event_loop).map(|open| self.open = Some(open));
            if let Err(error) = opened.and_then(|()| self.frame(event_loop)) {
                self.stop(event_loop, Err(error));
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, Repaint { at, pass }: Repaint) {
        if pass + 1 >= self.app.services.ctx.cumulative_pass_nr() {
            self.next_frame = Some(self.next_frame.map_or(at, |earlier| earlier.min(at)));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Open { window, input, .. }) = &mut self.open else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => self.app.session.is_quitting = true,
            WindowEvent::RedrawRequested => {
                self.next_frame = None;
                if let Err(error) = self.frame(event_loop) {
                    self.stop(event_loop, Err(error));
                }
            }
            event => {
                if let WindowEvent::Resized(
                    size @ winit::dpi::PhysicalSize {
                        width: 1..,
                        height: 1..,
                    },
                ) = event
                {
                    self.app.session.settings.is_maximized = window.is_maximized();
                    if !window.is_maximized() {
                        self.app.session.settings.window_size =
                            size.to_logical::<u32>(window.scale_factor()).into();
                    }
                }
                if input.on_window_event(window, &event).repaint {
                    window.request_redraw();
                }
            }
        }
        if self.app.session.is_quitting {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self
            .next_frame
            .take_if(|at| *at <= Instant::now())
            .is_some()
        {
            self.open
                .iter()
                .for_each(|open| open.window.request_redraw());
        }
        event_loop.set_control_flow(
            self.next_frame
                .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }
}

fn icon() -> Option<Icon> {
    let picture = super::samples::icon();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}
