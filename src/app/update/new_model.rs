//! File > New model: writes the template, shows it, and opens it in the editor.

use super::{opening, saving};
use crate::app::event::Event;
use crate::app::samples::TEMPLATE;
use crate::app::services::{Services, editor};
use crate::app::session::Session;
use crate::output::{self, OutputError, Overwrite};
use std::path::PathBuf;

pub fn create(session: &mut Session, services: &Services, path: PathBuf) {
    let Some(path) = saving::with_known_extension(session, path, &["rwx"]) else {
        return;
    };
    services.tasks.spawn(move || {
        let outcome = output::write(&path, TEMPLATE.as_bytes(), Overwrite::Never);
        Event::ModelCreated(path, outcome)
    });
}

pub fn finish(
    session: &mut Session,
    services: &mut Services,
    path: PathBuf,
    outcome: Result<(), OutputError>,
) {
    if let Err(failure) = outcome {
        session.report_failure(&format!("{} is not written: {failure}", path.display()));
        return;
    }
    opening::open_model(session, services, path.clone());
    let command = session.settings.editor.clone();
    editor::start(services.tasks.event_sender(), command, path, 1);
}
