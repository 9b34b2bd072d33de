//! Asking the user for paths and other answers, and acting on them.

use super::{
    exporting, gallery, gallery_saving, loading, mending, new_model, opening, playback, saving,
};
use crate::app::command::Answer;
use crate::app::services::Services;
use crate::app::session::{
    ExportChoices, GalleryOutput, LoadReason, PathPurpose, PendingLoad, Question, Session,
};
use crate::assets::{FileRef, folder_of, names};
use crate::output::Overwrite;
use std::path::{Path, PathBuf};

pub fn show_dialog(session: &Session, services: &mut Services, purpose: PathPurpose) {
    let folder = starting_folder(session);
    let file_name = suggested_name(session, &purpose);
    services
        .dialogs
        .show(&services.tasks, purpose, folder.as_deref(), file_name);
}

pub fn type_path_to_open(session: &mut Session) {
    ask_by_typing(session, PathPurpose::Models);
}

/// Asks for a path without the system's help.
pub fn ask_by_typing(session: &mut Session, purpose: PathPurpose) {
    let folder = starting_folder(session).unwrap_or_default();
    let suggestion = suggested_name(session, &purpose).map(|name| folder.join(name));
    session.question = Some(Question::Path {
        purpose,
        suggestion,
    });
}

fn starting_folder(session: &Session) -> Option<PathBuf> {
    let own = session
        .document
        .as_ref()
        .and_then(|document| document.request.origin.path());
    let recent = session.settings.recent().first().map(PathBuf::as_path);
    match own.or(recent).map(folder_of) {
        Some(folder) => Some(Path::to_owned(folder)),
        None => std::env::current_dir().ok(),
    }
}

/// The name to offer for a file that is to be written.
fn suggested_name(session: &Session, purpose: &PathPurpose) -> Option<String> {
    if *purpose == PathPurpose::NewModel {
        return Some("new.rwx".to_owned());
    }
    if *purpose == PathPurpose::Gallery(GalleryOutput::Csv) {
        return Some("models.csv".to_owned());
    }
    let document = session.document.as_ref()?;
    let sources = &document.model.sources;
    let stem = names::stem(&sources.main().name);
    match purpose {
        PathPurpose::Export => Some(format!("{stem}.glb")),
        PathPurpose::ExportWith(choices) => {
            let extension = choices.format.extension();
            // The model's own file is never replaced.
            if names::has_extension(&document.request.origin.file_name(), &[extension]) {
                return Some(format!("{stem}-export.{extension}"));
            }
            Some(format!("{stem}.{extension}"))
        }
        PathPurpose::Screenshot => Some(format!("{stem}-screenshot.png")),
        PathPurpose::EditableCopy if document.model.provenance.imported_from.is_some() => {
            Some(format!("{stem}.rwx"))
        }
        PathPurpose::EditableCopy => {
            let shown = &sources.files()[document.shown_file].name;
            Some(names::without_gz(names::last_part(shown)).to_owned())
        }
        PathPurpose::Models
        | PathPurpose::NewModel
        | PathPurpose::Folder
        | PathPurpose::Sequence
        | PathPurpose::TextureFolder
        | PathPurpose::Gallery(_)
        | PathPurpose::Texture(_) => None,
    }
}

pub fn use_paths(
    session: &mut Session,
    services: &mut Services,
    purpose: PathPurpose,
    paths: Vec<PathBuf>,
) {
    let Some(Ok(path)) = paths.first().map(std::path::absolute) else {
        return;
    };
    match purpose {
        PathPurpose::NewModel => new_model::create(session, services, path),
        PathPurpose::Models | PathPurpose::Folder => opening::open(session, services, paths),
        PathPurpose::Sequence => playback::open(session, services, FileRef::File(path).into()),
        PathPurpose::TextureFolder => opening::add_texture_folder(session, services, path),
        PathPurpose::Texture(name) => opening::substitute(session, services, vec![(name, path)]),
        PathPurpose::Export => {
            let choices = ExportChoices::as_shown(session);
            exporting::export(session, services, &choices, path);
        }
        PathPurpose::ExportWith(choices) => exporting::export(session, services, &choices, path),
        PathPurpose::Gallery(output) => gallery_saving::save(session, services, output, path),
        PathPurpose::Screenshot => saving::request_screenshot(session, path),
        PathPurpose::EditableCopy => saving::save_editable_copy(session, services, path),
    }
}

pub fn answer(session: &mut Session, services: &mut Services, answer: Answer) {
    let Some(question) = session.question.take() else {
        return;
    };
    match (question, answer) {
        (Question::Path { purpose, .. }, Answer::Path(path)) => {
            use_paths(session, services, purpose, vec![path])
        }
        (Question::Password { load, .. }, Answer::Password(password)) => {
            session.options.password = Some(password);
            gallery::check_again(session, services);
            loading::start(session, services, load);
        }
        (Question::Entry, Answer::Entry(entry)) => {
            let Some(document) = &session.document else {
                return;
            };
            let mut load = PendingLoad::new(document.request.clone(), LoadReason::Opened);
            load.request.options.entry = Some(entry);
            loading::start(session, services, load);
        }
        (Question::Editor { failure }, Answer::Editor(command)) => {
            session.settings.editor = command;
            if failure.is_some() {
                saving::edit(session, services);
            }
        }
        (Question::Encoding, Answer::Encoding(encoding)) => {
            session.options.encoding = encoding;
            opening::read_all_again(session, services);
        }
        (Question::Overwrite(save), Answer::Overwrite) => {
            saving::start(services, save, Overwrite::Always)
        }
        (Question::Mend(proposal), Answer::Mend) => mending::accept(session, services, proposal),
        (Question::OverwriteFromGallery { save, .. }, Answer::Overwrite) => {
            gallery_saving::start(session, services, save, Overwrite::Always)
        }
        // The user cancelled, or answered a question that another has since replaced.
        _ => {}
    }
}
