//! What each command and each event does. Only this module changes the session or starts a service.

mod browsing;
mod camera;
mod exporting;
mod gallery;
mod gallery_saving;
mod loading;
mod mending;
mod new_model;
mod opening;
mod playback;
mod questions;
mod saving;
mod selecting;
mod settings;
mod watching;

pub use gallery::list_textures_if_due;

use super::command::{CameraCommand, Command, SelectCommand};
use super::event::{Event, TaskKind};
use super::services::Services;
use super::session::{Question, ScreenshotTarget, Session};
use crate::assets::LoadFailure;
use crate::problem::Problem;

pub fn apply_command(session: &mut Session, services: &mut Services, command: Command) {
    if !command.is_available(session) {
        return;
    }
    match command {
        Command::Open(paths) => opening::open(session, services, paths),
        Command::OpenModel(path) => opening::open_model(session, services, path),
        Command::CopyText { text, what } => {
            services.ctx.copy_text(text);
            session.notify(&format!("Copied {what}"));
        }
        Command::Drop(paths) => opening::drop(session, services, paths),
        Command::OpenSample(index) => opening::open_sample(session, services, index),
        Command::Browse(step) => browsing::step(session, services, step),
        Command::Reload => loading::reload(session, services),
        Command::Close => opening::close(session, services),
        Command::Quit => session.is_quitting = true,
        Command::AskForPath(purpose) => questions::show_dialog(session, services, purpose),
        Command::TypePath => questions::type_path_to_open(session),
        Command::ChooseEditor => session.question = Some(Question::Editor { failure: None }),
        Command::ChooseEncoding => session.question = Some(Question::Encoding),
        Command::ChooseEntry => session.question = Some(Question::Entry),
        Command::Answer(answer) => questions::answer(session, services, answer),
        Command::Edit => saving::edit(session, services),
        Command::CopyScreenshot => session.screenshot = Some(ScreenshotTarget::Clipboard),
        Command::ForgetTextureFolder(folder) => {
            opening::forget_texture_folder(session, services, &folder)
        }
        Command::DismissNotice => session.notice = None,
        Command::WantThumbnails { models, pixels } => {
            gallery::want_thumbnails(session, services, models, pixels)
        }
        Command::SwitchScreen => gallery::switch_screen(session, services),
        Command::Gallery(command) => gallery::apply(session, services, command),
        Command::Escape => escape(session, services),
        Command::Mend(command) => mending::apply(session, services, command),
        Command::Camera(command) => camera::apply(session, command),
        Command::Select(command) => selecting::apply(session, command),
        Command::Playback(command) => playback::apply(session, services, command),
        Command::Setting(command) => settings::apply(session, command),
        // `App` gives these to the panels.
        Command::Ui(_) => {}
    }
}

pub fn handle_event(session: &mut Session, services: &mut Services, event: Event) {
    match event {
        Event::PathsSorted(paths) => opening::open_sorted(session, services, paths),
        Event::Loaded(outcome) => loading::finish(session, services, outcome),
        Event::Unwritten(problem) => loading::finish_unwritten(session, services, problem),
        Event::Details { advice, sequences } => loading::add_details(session, advice, sequences),
        Event::SequenceRead(request, outcome) => {
            playback::finish_reading(session, services, request, outcome)
        }
        Event::NeighboursListed { folder, models } => {
            browsing::finish_listing(session, services, folder, models)
        }
        Event::Gallery(event) => gallery::handle_event(session, services, event),
        Event::FilesChanged(paths) => watching::files_changed(session, services, &paths),
        Event::DialogClosed(purpose, paths) => {
            services.dialogs.mark_closed();
            questions::use_paths(session, services, purpose, paths);
        }
        Event::NoDialog(purpose) => {
            services.dialogs.mark_closed();
            questions::ask_by_typing(session, purpose);
        }
        Event::Screenshot(picture) => saving::deliver_screenshot(session, services, picture),
        Event::Saved(save, outcome) => saving::finish(session, services, save, outcome),
        Event::ModelCreated(path, outcome) => new_model::finish(session, services, path, outcome),
        Event::Mended(outcome) => mending::finish(session, services, outcome),
        Event::EditorFailed(cause) => {
            session.question = Some(Question::Editor {
                failure: Some(cause),
            })
        }
        Event::Panicked { task, problem } => recover_from_panic(session, services, task, problem),
    }
}

/// Starts what was put off until after the last frame, and notes how far a load has come.
pub fn start_deferred_work(session: &mut Session, services: &mut Services) {
    loading::start_details(session, services);
    if let Some(load) = &mut session.load
        && let Some(fraction) = services.tasks.fraction_done(TaskKind::Load)
    {
        load.fraction_done = fraction;
    }
}

fn escape(session: &mut Session, services: &mut Services) {
    let has_selection = session
        .viewed()
        .is_some_and(|document| document.selection.is_some());
    if session.ruler.is_some() {
        selecting::apply(session, SelectCommand::ToggleRuler);
    } else if session.navigator.walker.is_some() {
        camera::apply(session, CameraCommand::ToggleWalking);
    } else if has_selection {
        selecting::apply(session, SelectCommand::Clear);
    } else {
        gallery::switch_screen(session, services);
    }
}

/// Ends whatever was waiting for a task that will never answer.
fn recover_from_panic(
    session: &mut Session,
    services: &mut Services,
    task: Option<TaskKind>,
    problem: Problem,
) {
    match task {
        Some(TaskKind::Load) => {
            loading::finish(session, services, Err(LoadFailure::Unreadable(problem)));
            return;
        }
        Some(TaskKind::SortPaths) => session.is_opening = false,
        Some(TaskKind::ListNeighbours) => session.neighbours.pending_steps = 0,
        Some(TaskKind::Details | TaskKind::ListTextures | TaskKind::Sequence) => {}
        None => services.dialogs.mark_closed(),
    }
    session.report_failure(&problem.message);
}
