//! The files that the window writes, and the editor that it starts.

use super::{loading, mending, questions};
use crate::app::event::{Event, SaveFailure};
use crate::app::samples;
use crate::app::services::{self, Services, editor};
use crate::app::session::{PathPurpose, Question, Save, SaveContents, ScreenshotTarget, Session};
use crate::assets::{Origin, names};
use crate::output::{OutputError, Overwrite, PictureFormat};
use crate::text::Quoted;
use image::RgbaImage;
use std::path::PathBuf;
use std::sync::Arc;

/// The picture is taken when the view is next drawn, and arrives as an event.
pub fn request_screenshot(session: &mut Session, path: PathBuf) {
    let path = with_known_extension(session, path, PictureFormat::EXTENSIONS);
    session.screenshot = path.map(ScreenshotTarget::File);
}

pub fn deliver_screenshot(session: &mut Session, services: &mut Services, picture: RgbaImage) {
    match (session.screenshot.take(), &session.document) {
        (Some(ScreenshotTarget::File(path)), Some(document)) => {
            let contents = SaveContents::Screenshot(Arc::new(picture));
            let save = Save {
                path,
                model: document.model.clone(),
                contents,
            };
            start(services, save, Overwrite::OwnOutput);
        }
        (Some(ScreenshotTarget::Clipboard), _) => {
            let size = [picture.width() as usize, picture.height() as usize];
            services
                .ctx
                .copy_image(egui::ColorImage::from_rgba_unmultiplied(size, &picture));
            session.notify("Copied a picture of the view");
        }
        _ => {}
    }
}

/// Gives a name with no extension the first of `extensions`, and refuses a name with another one.
pub fn with_known_extension(
    session: &mut Session,
    path: PathBuf,
    extensions: &[&str],
) -> Option<PathBuf> {
    if path.extension().is_none() {
        return Some(path.with_extension(extensions.first()?));
    }
    let name = path.file_name()?.to_string_lossy();
    if names::has_extension(&name, extensions) {
        return Some(path);
    }
    let endings = extensions.join(" or .");
    session.report_failure(&format!(
        "{} is not written: the name must end in .{endings}",
        Quoted(&name)
    ));
    None
}

pub fn start(services: &Services, save: Save, overwrite: Overwrite) {
    services.tasks.spawn(move || {
        let outcome = services::saving::write(&save, overwrite);
        Event::Saved(save, outcome)
    });
}

pub fn finish(
    session: &mut Session,
    services: &mut Services,
    save: Save,
    outcome: Result<Vec<String>, SaveFailure>,
) {
    let path = save.path.display();
    match outcome {
        Ok(notes) => {
            let mut news = format!("Saved {path}");
            for note in notes {
                news += &format!("; {note}");
            }
            session.notify(&news);
            if let SaveContents::EditableCopy { origin, file, .. } = &save.contents {
                switch_to_copy(session, services, &save, origin, *file);
            }
        }
        Err(SaveFailure::Output(OutputError::NotOwnOutput)) => {
            session.question = Some(Question::Overwrite(save))
        }
        Err(failure) => session.report_failure(&format!("{path} is not written: {failure:#}")),
    }
}

/// Opens the editor on the file that the source panel shows. One in an archive is copied first.
pub fn edit(session: &mut Session, services: &mut Services) {
    // The user may have left an earlier dialog without saving the copy that a fix was waiting for.
    session.mending.awaiting_copy = None;
    let Some(document) = &session.document else {
        // The file may be empty or missing because the user is about to write it.
        if let Some(path) = session.latest_origin().and_then(Origin::path) {
            start_editor(session, services, path.to_owned());
        }
        return;
    };
    match document.model.provenance.editable.get(document.shown_file) {
        Some(Some(path)) => start_editor(session, services, path.clone()),
        _ => questions::show_dialog(session, services, PathPurpose::EditableCopy),
    }
}

/// Starts the editor at the selected line, if that is in the file that is shown.
fn start_editor(session: &Session, services: &Services, path: PathBuf) {
    let mut line_number = 1;
    if let Some(document) = &session.document
        && let Some(line) = document.selected_line()
        && line.file == document.shown_file
    {
        line_number = line.number();
    }
    let command = session.settings.editor.clone();
    editor::start(services.tasks.event_sender(), command, path, line_number);
}

pub fn save_editable_copy(session: &Session, services: &Services, path: PathBuf) {
    let Some(document) = &session.document else {
        return;
    };
    let contents = SaveContents::EditableCopy {
        loader: loading::loader_for(session, services, &document.request),
        origin: document.request.origin.clone(),
        file: document.shown_file,
    };
    let save = Save {
        path,
        model: document.model.clone(),
        contents,
    };
    start(services, save, Overwrite::Never);
}

/// From now on the copy is read in place of the file that it was made from.
fn switch_to_copy(
    session: &mut Session,
    services: &mut Services,
    save: &Save,
    origin: &Origin,
    file: usize,
) {
    let copy = save.path.clone();
    let Some(document) = &mut session.document else {
        return;
    };
    let Some(source) = document.model.sources.files().get(file) else {
        return;
    };
    if document.request.origin != *origin {
        return;
    }
    if file == 0 {
        // The copy goes on finding the original's textures, also in later runs.
        session
            .settings
            .originals
            .insert(copy.clone(), samples::stored_path(origin));
        session.settings.add_recent(&copy);
        document.request.origin = Origin::File(copy.clone());
    } else {
        let edited = (source.name.to_string(), copy.clone());
        document.request.options.edited_copies.push(edited);
    }
    if !mending::continue_in_copy(session, services, &save.model, file, &copy) {
        start_editor(session, services, copy);
    }
    loading::reload_document(session, services);
}
