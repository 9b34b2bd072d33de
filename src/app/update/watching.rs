//! Which files are followed, and what happens when one is saved.

use super::{loading, playback};
use crate::app::services::Services;
use crate::app::services::watcher::WatchList;
use crate::app::session::{Document, LoadReason, PendingLoad, Session};
use crate::assets::{TEXTURE_FOLDER, folder_of};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Follows the open model's files, and the file of a load that is under way or has failed.
pub fn follow(session: &Session, services: &Services) {
    let mut list = WatchList::default();
    let mut read_at = SystemTime::now();
    if let Some(document) = &session.document {
        add_document(&mut list, document);
        read_at = document.read_at;
    }
    if let Some(load) = session.load.as_ref().or(session.failed_load.as_ref())
        && let Some(path) = load.request.origin.path()
    {
        list.add_file(path);
        read_at = load.read_at;
    }
    services.watcher.follow(list, read_at);
}

fn add_document(list: &mut WatchList, document: &Document) {
    let model = &document.model;
    let own = document.request.origin.path();
    let scripts = model
        .provenance
        .editable
        .iter()
        .flatten()
        .map(PathBuf::as_path);
    let data_files = model.provenance.data_files.iter().map(PathBuf::as_path);
    let images = model
        .textures
        .iter()
        .filter_map(|lookup| lookup.file())
        .map(Path::new);
    let sequence = document
        .playback
        .as_ref()
        .and_then(|playback| playback.request.file.path());
    let parts = scripts.chain(data_files).chain(images).chain(sequence);
    for file in own.into_iter().chain(parts) {
        // Built-in files have bare names.
        if file.is_absolute() {
            list.add_file(file);
        }
    }

    for texture in model.textures.indices() {
        list.add_name(&model.texture_name(texture));
    }
    for include in &model.provenance.includes {
        list.add_name(include);
    }
    for folder in &model.provenance.folders {
        list.add_folder(folder);
    }
    if let Some(own) = own
        && !model.provenance.folders.is_empty()
    {
        // A folder of textures may yet be made beside the model, or beside the model's folder.
        list.add_name(TEXTURE_FOLDER);
        list.add_folder(folder_of(folder_of(own)));
    }
}

pub fn files_changed(session: &mut Session, services: &mut Services, changed: &[PathBuf]) {
    services.loader.caches.refresh(changed);
    // The path of a link's target differs in all but perhaps its name, so names are compared.
    let has_changed = |path: &Path| {
        changed
            .iter()
            .any(|other| other.file_name() == path.file_name())
    };

    if let Some(document) = &session.document
        && let Some(playback) = &document.playback
        && let Some(sequence_path) = playback.request.file.path()
        && has_changed(sequence_path)
    {
        playback::read(session, services, playback.request.clone());
        let is_only_change = changed.iter().all(|path| path == sequence_path);
        // A zip may hold the model or its images too.
        let is_plain_file = sequence_path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("seq"));
        if is_only_change && is_plain_file {
            return;
        }
    }

    let is_affected = |load: &&PendingLoad| {
        load.reason != LoadReason::Reloaded && load.request.origin.path().is_some_and(has_changed)
    };
    let other_model = session.load.as_ref().or(session.failed_load.as_ref());
    match other_model.filter(is_affected) {
        Some(load) => loading::start(session, services, load.clone()),
        None => loading::reload_document(session, services),
    }
}
