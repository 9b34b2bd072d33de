//! The real window. This file handles its events; the others each do one thing that those call for.

mod blit;
mod canvas;
mod display;
mod recovery;
mod schedule;
mod window;

use super::services::settings::SettingsFile;
use super::{App, Launch};
use crate::render::GpuError;
use display::Display;
use recovery::{FailureHistory, Recovery};
use schedule::FrameSchedule;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

/// A driver that is being reset refuses new devices for a moment.
const RECONNECT_DELAY: Duration = Duration::from_secs(1);

/// Asks for a frame, from any thread.
struct RepaintRequest {
    at: Instant,
    /// The number of egui's pass during or after which it was made.
    pass: u64,
}

/// Opens the window, and returns when it closes.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    let ctx = egui::Context::default();
    // The model loads while the window and the graphics device start.
    let mut app = App::new(&ctx, launch, SettingsFile::usual_path());
    app.ui.set_view_texture(blit::VIEW_TEXTURE);

    let event_loop = window::create_event_loop::<RepaintRequest>()?;
    let proxy = event_loop.create_proxy();
    ctx.set_request_repaint_callback(move |request| {
        if let Some(at) = Instant::now().checked_add(request.delay) {
            let pass = request.current_cumulative_pass_nr;
            // This fails only once the window has closed.
            _ = proxy.send_event(RepaintRequest { at, pass });
        }
    });

    let mut shell = Shell {
        app,
        open: None,
        schedule: FrameSchedule::new(Instant::now()),
        failures: FailureHistory::default(),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut shell)?;
    // The process is about to end, which frees a large model and the device sooner than dropping them would.
    std::mem::forget(shell.app);
    std::mem::forget(shell.open);
    shell.outcome
}

struct Shell {
    app: App,
    /// `None` until the system lets the program make a window.
    open: Option<OpenWindow>,
    schedule: FrameSchedule,
    failures: FailureHistory,
    outcome: anyhow::Result<()>,
}

struct OpenWindow {
    window: Arc<Window>,
    input: egui_winit::State,
    /// `None` from a failure of the device until the next frame, which opens another.
    display: Option<Display>,
    title: String,
}

impl OpenWindow {
    fn new(app: &mut App, event_loop: &ActiveEventLoop) -> anyhow::Result<OpenWindow> {
        let window = Arc::new(window::create(event_loop, &app.session.settings)?);
        app.services.dialogs.set_parent(window.clone());
        let display = Display::new(&window, event_loop)?;
        let input = egui_winit::State::new(
            app.services.ctx.clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            window.theme(),
            Some(display.longest_texture_side()),
        );
        Ok(OpenWindow {
            window,
            input,
            display: Some(display),
            title: String::new(),
        })
    }

    /// Runs the app for one frame, and draws that unless the window is occluded.
    fn frame(
        &mut self,
        app: &mut App,
        event_loop: &ActiveEventLoop,
        is_occluded: bool,
    ) -> Result<(), GpuError> {
        // The display is put back only if it still works at the end.
        let mut display = match self.display.take() {
            Some(display) => display,
            None => Display::new(&self.window, event_loop)?,
        };

        let ctx = app.services.ctx.clone();
        let input = self.input.take_egui_input(&self.window);
        let output = ctx.run_ui(input, |ui| app.frame(ui));
        self.input
            .handle_platform_output(&self.window, output.platform_output);
        self.update_title(app.session.title());

        display.update_textures(&ctx, output.textures_delta)?;
        if !is_occluded {
            let mut primitives = ctx.tessellate(output.shapes, output.pixels_per_point);
            display.draw(app, &self.window, &mut primitives, output.pixels_per_point)?;
        }
        self.display = Some(display);
        Ok(())
    }

    fn update_title(&mut self, title: String) {
        if self.title != title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}

impl Shell {
    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        self.schedule.start_frame(Instant::now());
        let Some(open) = &mut self.open else { return };
        if window::is_minimized(&open.window) {
            return;
        }
        if let Err(error) = open.frame(&mut self.app, event_loop, self.schedule.is_occluded()) {
            self.recover(event_loop, error);
        }
    }

    /// Prepares for the new device that the next frame opens.
    fn recover(&mut self, event_loop: &ActiveEventLoop, error: GpuError) {
        log::warn!("the graphics device is given up: {error}");
        let now = Instant::now();
        let session = &mut self.app.session;
        match self.failures.record(now, session.document.is_some()) {
            Recovery::Restart => {
                session.notify(&format!("Graphics were restarted, since {error}"));
                self.schedule.request(now);
            }
            Recovery::Wait => self.schedule.request(now + RECONNECT_DELAY),
            Recovery::CloseModel => {
                session.document = None;
                session.report_failure(&format!("The model cannot be drawn: {error}"));
                self.schedule.request(now);
            }
            Recovery::GiveUp => self.fail(event_loop, error.into()),
        }
        self.app.ui.forget_textures();
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<RepaintRequest> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        match OpenWindow::new(&mut self.app, event_loop) {
            Ok(open) => {
                self.open = Some(open);
                self.frame(event_loop);
            }
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, request: RepaintRequest) {
        // Two passes later, a request has either been met or been made again.
        let is_stale = request.pass + 1 < self.app.services.ctx.cumulative_pass_nr();
        if !is_stale {
            self.schedule.request(request.at);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let needs_frame = open.input.on_window_event(&open.window, &event).repaint;
        // egui answers a redraw by asking for another, which would never end.
        if needs_frame && event != WindowEvent::RedrawRequested {
            open.window.request_redraw();
        }
        match event {
            WindowEvent::RedrawRequested => self.frame(event_loop),
            WindowEvent::CloseRequested => self.app.session.is_quitting = true,
            WindowEvent::Occluded(is_occluded) => self.schedule.set_occluded(is_occluded),
            WindowEvent::Resized(_) => {
                window::remember_size(&open.window, &mut self.app.session.settings);
            }
            _ => {}
        }
        if self.app.session.is_quitting {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(open) = &self.open
            && self.schedule.take_due_frame(Instant::now())
        {
            open.window.request_redraw();
        }
        event_loop.set_control_flow(match self.schedule.next_frame() {
            Some(at) => ControlFlow::WaitUntil(at),
            None => ControlFlow::Wait,
        });
    }

    /// Cmd+Q on macOS ends the process straight after this, and `run_app` never returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.save_settings();
    }
}
