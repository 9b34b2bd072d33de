//! Starting a load, and putting its result in place.

use super::{browsing, playback, watching};
use crate::app::event::TaskKind;
use crate::app::samples;
use crate::app::services::{self, Services};
use crate::app::session::{
    Document, LoadReason, LoadedModel, Locked, ModelRequest, Navigator, Notice, NoticeKind,
    PendingLoad, Question, Screen, Session, Switch,
};
use crate::assets::{LoadFailure, Loader, Options, SequenceChoice};
use crate::model::Model;
use crate::problem::{Cause, Code, Problem, Problems, Severity};
use std::time::{Duration, Instant, SystemTime};

/// An editor may leave a file empty or missing for this long while it saves, and nothing is said.
const SAVE_GRACE: Duration = Duration::from_millis(400);

/// A loader with what the command line and the settings give for every model.
pub fn common_loader(session: &Session, services: &Services) -> Loader {
    let mut loader = services.loader.clone();
    loader.options = Options {
        entry: None,
        ..session.options.clone()
    };
    loader
        .options
        .texture_folders
        .extend_from_slice(&session.settings.texture_folders);
    loader
}

/// The same, with what the user has given for one model.
pub fn loader_for(session: &Session, services: &Services, request: &ModelRequest) -> Loader {
    let mut loader = common_loader(session, services);
    let common = loader.options;
    let own = request.options.clone();
    loader.options = Options {
        texture_folders: [own.texture_folders.clone(), common.texture_folders].concat(),
        texture: own.texture.clone().or(common.texture),
        password: common.password,
        encoding: common.encoding,
        ..own
    };
    if let Some(copy) = request.origin.path()
        && let Some(original) = session.settings.originals.get(copy)
    {
        loader.original = Some(samples::stored_origin(original));
    }
    loader
}

/// Starts a load in place of the one that is under way.
pub fn start(session: &mut Session, services: &mut Services, mut load: PendingLoad) {
    load.started = Instant::now();
    load.read_at = SystemTime::now();
    let loader = loader_for(session, services, &load.request);
    let origin = load.request.origin.clone();
    let mut previous = None;
    if load.reason == LoadReason::Reloaded {
        previous = session
            .document
            .as_ref()
            .map(|old| (old.revisions.model, old.model.clone()));
    } else {
        session.failed_load = None;
        load.is_awaited = false;
    }
    if session.gallery.is_none() {
        // The welcome's thumbnails would only slow the load.
        services.thumbnails.stop();
        session.thumbnails.clear();
    }
    services.tasks.start(TaskKind::Load, move |progress| {
        services::loading::load(&loader, &origin, previous, progress)
    });
    session.load = Some(load);
    watching::follow(session, services);
}

pub fn cancel(session: &mut Session, services: &mut Services) {
    services.tasks.cancel(TaskKind::Load);
    services.tasks.cancel(TaskKind::ListNeighbours);
    session.neighbours.pending_steps = 0;
    session.load = None;
    session.failed_load = None;
}

/// Reads the model again. With none open, it tries the one that could not be opened.
pub fn reload(session: &mut Session, services: &mut Services) {
    let is_other = |load: &PendingLoad| load.reason != LoadReason::Reloaded;
    if let Some(load) = session.load.clone().filter(is_other) {
        start(session, services, load);
    } else if let Some(document) = &session.document {
        let mut load = PendingLoad::new(document.request.clone(), LoadReason::Reloaded);
        load.asks_for_password = true;
        start(session, services, load);
    } else if let Some(load) = session.failed_load.clone() {
        start(session, services, load);
    }
}

/// Reads the open model again with its latest options, unless another is about to take its place.
pub fn reload_document(session: &mut Session, services: &mut Services) {
    let is_leaving = session
        .load
        .as_ref()
        .is_some_and(|load| load.reason != LoadReason::Reloaded);
    if let Some(document) = &session.document
        && !is_leaving
    {
        let load = PendingLoad::new(document.request.clone(), LoadReason::Reloaded);
        start(session, services, load);
    }
}

pub fn finish(
    session: &mut Session,
    services: &mut Services,
    outcome: Result<Box<LoadedModel>, LoadFailure>,
) {
    let Some(load) = session.load.take() else {
        return;
    };
    match outcome {
        Ok(loaded) => install(session, services, load, *loaded),
        Err(failure) => explain(session, services, load, failure),
    }
    watching::follow(session, services);
}

/// With no model to keep in view, the window waits for the script to be written.
pub fn finish_unwritten(session: &mut Session, services: &mut Services, mut problem: Problem) {
    if session.document.is_some() || session.screen == Screen::Gallery {
        let is_opened = |load: &PendingLoad| load.reason == LoadReason::Opened;
        if session.load.as_ref().is_some_and(is_opened) {
            problem.message =
                "it is missing or empty; it will open as soon as it is written".to_owned();
        }
        return finish(session, services, Err(problem.into()));
    }
    session.failed_load = session.load.take();
    if let Some(load) = &mut session.failed_load {
        load.is_awaited = true;
    }
}

fn install(session: &mut Session, services: &mut Services, load: PendingLoad, loaded: LoadedModel) {
    let camera = loaded.camera;
    let mut document = Document::new(load.request, load.read_at, loaded);
    services.tasks.cancel(TaskKind::Details);
    session.clear_failure();

    match session.document.take() {
        Some(old) if load.reason == LoadReason::Reloaded => {
            if flaw_count(&document.model) > flaw_count(&old.model) {
                session.settings.set(Switch::Problems, true);
            }
            // The camera stays where it is, unless there has been nothing to aim it at so far.
            if old.bounds.is_some() {
                session.navigator.keep_last_fit();
            } else {
                session.navigator.start_fitting();
            }
            session.thumbnails.forget(&document.request.origin);
            document.inherit_state(old);
        }
        _ => {
            services.tasks.cancel(TaskKind::Sequence);
            session.screen = Screen::Model;
            session.navigator = Navigator::new(camera.unwrap_or_else(Navigator::opening_camera));
            session.ruler = None;
            session
                .settings
                .set(Switch::Problems, flaw_count(&document.model) > 0);
            if load.reason == LoadReason::Opened {
                welcome_opened_model(session, &document);
            }
        }
    }
    session.document = Some(document);

    if let Some(sequence) = load.sequence {
        playback::read(session, services, sequence);
    }
    if load.asks_for_password {
        ask_if_images_are_locked(session);
    }
}

fn flaw_count(model: &Model) -> usize {
    model.problems.count(Severity::Error) + model.problems.count(Severity::Warning)
}

/// Does what only a model that the user has named gets, and one that was stepped to does not.
fn welcome_opened_model(session: &mut Session, document: &Document) {
    if let Some(path) = document.request.origin.path() {
        session.settings.add_recent(path);
    }
    let has_choice = document.model.provenance.entries.len() > 1;
    if has_choice && document.request.options.entry.is_none() {
        session.question = Some(Question::Entry);
    }
}

fn ask_if_images_are_locked(session: &mut Session) {
    if let Some(document) = &session.document
        && needs_password(&document.model)
        && session.question.is_none()
    {
        let load = PendingLoad::new(document.request.clone(), LoadReason::Reloaded);
        ask_for_password(session, load, Locked::Images);
    }
}

fn needs_password(model: &Model) -> bool {
    let mut problems = model.problems.list().iter();
    model.has_locked_textures()
        || problems.any(|problem| problem.cause == Some(Cause::LockedArchive))
}

fn ask_for_password(session: &mut Session, mut load: PendingLoad, locked: Locked) {
    // If this password is wrong too, the question must come again.
    load.asks_for_password = true;
    let was_wrong = session.options.password.is_some();
    session.question = Some(Question::Password {
        load,
        locked,
        was_wrong,
    });
}

fn explain(
    session: &mut Session,
    services: &mut Services,
    load: PendingLoad,
    failure: LoadFailure,
) {
    let name = load.request.origin.file_name();
    let is_passed_over = matches!(failure, LoadFailure::NoModel { .. });
    let problem = failure.into_problem();
    if load.reason != LoadReason::Reloaded {
        session.failed_load = Some(load.clone());
    }
    match load.reason {
        LoadReason::Browsed(steps) if is_passed_over => browsing::step_by(session, services, steps),
        _ if problem.code == Code::PasswordNeeded => ask_for_password(session, load, Locked::Model),
        LoadReason::Reloaded => {
            let text = format!("Showing the last good version of {name}: {problem}");
            session.notice = Some(Notice::new(NoticeKind::Failure, &text).delayed(SAVE_GRACE));
        }
        LoadReason::Opened | LoadReason::Browsed(_) => {
            session.report_failure(&format!("{name} cannot be opened: {problem}"));
        }
    }
}

/// Works out what the first picture did not need, now that it has been drawn.
pub fn start_details(session: &mut Session, services: &mut Services) {
    let Some(document) = &mut session.document else {
        return;
    };
    if document.has_asked_for_details {
        return;
    }
    document.has_asked_for_details = true;
    let request = document.request.clone();
    let model = document.model.clone();
    let picker = document.picker.clone();
    let loader = loader_for(session, services, &request);
    services.tasks.start(TaskKind::Details, move |_| {
        services::loading::details(&loader, &request.origin, &model, &picker)
    });
}

pub fn add_details(session: &mut Session, advice: Problems, sequences: Vec<SequenceChoice>) {
    let Some(document) = &mut session.document else {
        return;
    };
    document.set_advice(advice);
    document.sequences = sequences;
}
