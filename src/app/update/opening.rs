//! What becomes of the paths that the user names or drops.

use super::{gallery, loading, playback, watching};
use crate::app::event::{Event, SortedPaths, TaskKind};
use crate::app::samples::{self, SAMPLES};
use crate::app::services::{Services, paths};
use crate::app::session::{
    Document, LoadReason, PendingLoad, Screen, Selected, SequenceRequest, Session, Tile,
};
use crate::assets::walk::Depth;
use crate::assets::{FileRef, Origin, folder_of, names};
use crate::model::Format;
use crate::text::{Quoted, counted};
use crate::tree::TextureId;
use std::path::{Path, PathBuf};

pub fn open(session: &mut Session, services: &mut Services, paths: Vec<PathBuf>) {
    start_sorting(session, services, paths, Vec::new());
}

pub fn drop(session: &mut Session, services: &mut Services, paths: Vec<PathBuf>) {
    let mut missing = Vec::new();
    if let Some(document) = session.viewed() {
        missing
            .extend(missing_textures(document).map(|texture| document.model.texture_name(texture)));
    }
    start_sorting(session, services, paths, missing);
}

fn start_sorting(
    session: &mut Session,
    services: &mut Services,
    paths: Vec<PathBuf>,
    missing_textures: Vec<String>,
) {
    if paths.is_empty() {
        return;
    }
    session.is_opening = true;
    let loader = loading::common_loader(session, services);
    services.tasks.start(TaskKind::SortPaths, move |_| {
        Event::PathsSorted(paths::sort_paths(&loader, paths, &missing_textures))
    });
}

pub fn open_sorted(session: &mut Session, services: &mut Services, paths: SortedPaths) {
    session.is_opening = false;
    let sequence = paths
        .sequences
        .into_iter()
        .next()
        .map(FileRef::File)
        .map(SequenceRequest::from);

    if let Some(folder) = paths.texture_folder {
        add_texture_folder(session, services, folder);
    } else if !paths.folders.is_empty() || paths.models.len() > 1 {
        gallery::open(
            session,
            services,
            [paths.folders, paths.models].concat(),
            Depth::All,
        );
    } else if let Some(file) = paths.models.into_iter().next() {
        let mut load = PendingLoad::new(Origin::File(file), LoadReason::Opened);
        load.sequence = sequence;
        let options = &mut load.request.options;
        // The entry that the command line names is for the first model only.
        options.entry = session.options.entry.take();
        options.texture_folders = paths
            .images
            .iter()
            .map(|image| folder_of(image).to_owned())
            .collect();
        options.texture_folders.dedup();
        loading::start(session, services, load);
    } else if let Some(sequence) = sequence {
        playback::open(session, services, sequence);
    } else {
        open_images(session, services, &paths.images);
    }
}

pub fn open_model(session: &mut Session, services: &mut Services, path: PathBuf) {
    open_listed(session, services, Origin::File(path), LoadReason::Opened);
}

/// Opens a model from a list. Of a zip in the gallery, that is the one that the filter singles out.
pub fn open_listed(
    session: &mut Session,
    services: &mut Services,
    origin: Origin,
    reason: LoadReason,
) {
    let gallery = session.gallery.as_ref();
    let tile = gallery.and_then(|gallery| gallery.tile(origin.path()?));
    let entry = tile.and_then(Tile::singled_out_entry).map(str::to_owned);
    let mut load = PendingLoad::new(origin, reason);
    load.request.options.entry = entry;
    loading::start(session, services, load);
}

pub fn open_sample(session: &mut Session, services: &mut Services, index: usize) {
    let Some(sample) = SAMPLES.get(index) else {
        return;
    };
    let mut load = PendingLoad::new(sample.origin(), LoadReason::Opened);
    if let Some(sequence) = sample.sequence.and_then(samples::origin) {
        load.sequence = Some(sequence.item().into());
    }
    loading::start(session, services, load);
}

pub fn close(session: &mut Session, services: &mut Services) {
    if session.screen == Screen::Gallery {
        gallery::close(session, services);
        return;
    }
    loading::cancel(session, services);
    services.tasks.cancel(TaskKind::Details);
    services.tasks.cancel(TaskKind::Sequence);
    session.document = None;
    session.clear_failure();
    if session.gallery.is_some() {
        session.screen = Screen::Gallery;
    }
    watching::follow(session, services);
}

pub fn add_texture_folder(session: &mut Session, services: &mut Services, folder: PathBuf) {
    session.notify(&format!(
        "Textures are now also looked for in {}",
        folder.display()
    ));
    if !session.settings.texture_folders.contains(&folder) {
        session.settings.texture_folders.push(folder);
    }
    read_all_again(session, services);
}

pub fn forget_texture_folder(session: &mut Session, services: &mut Services, folder: &Path) {
    session
        .settings
        .texture_folders
        .retain(|kept| kept != folder);
    read_all_again(session, services);
}

/// Follows a change to the options that all models share.
pub fn read_all_again(session: &mut Session, services: &mut Services) {
    gallery::check_again(session, services);
    loading::reload(session, services);
}

fn open_images(session: &mut Session, services: &mut Services, images: &[PathBuf]) {
    let substitutes = session
        .viewed()
        .map(|document| match_images(document, images))
        .unwrap_or_default();
    if !substitutes.is_empty() {
        substitute(session, services, substitutes);
    } else if let Some(image) = images.first() {
        // The loader says what the file is, and that it is no model.
        open_model(session, services, image.clone());
    }
}

/// Gives images to the textures with their names, or a lone one to the texture that most needs it.
fn match_images(document: &Document, images: &[PathBuf]) -> Vec<(String, PathBuf)> {
    let model = &document.model;
    let mut substitutes = Vec::new();
    for texture in model.textures.indices() {
        let name = model.texture_name(texture);
        if let Some(image) = images
            .iter()
            .find(|image| names::same_stem(&image.to_string_lossy(), &name))
        {
            substitutes.push((name, image.clone()));
        }
    }
    if let [image] = images
        && substitutes.is_empty()
        && let Some(texture) = neediest_texture(document)
    {
        substitutes.push((model.texture_name(texture), image.clone()));
    }
    substitutes
}

/// The selected face's texture if that is missing, or else the first that is missing.
fn neediest_texture(document: &Document) -> Option<TextureId> {
    let model = &document.model;
    if !model.format.is_script() {
        return model.textures.indices().next();
    }
    if let Some(selection) = &document.selection
        && let Selected::Face(face) = selection.selected
        && let Some(node) = selection.node()
        && let Some(texture) = model.scene.tree.materials[model.scene.material_of(node, face)]
            .textures
            .image
        && model.textures[texture].image().is_none()
    {
        return Some(texture);
    }
    missing_textures(document).next()
}

fn missing_textures(document: &Document) -> impl Iterator<Item = TextureId> {
    let textures = &document.model.textures;
    textures
        .indices()
        .filter(|&texture| textures[texture].image().is_none())
}

/// Shows images in place of the open model's textures with those names, until another is opened.
pub fn substitute(
    session: &mut Session,
    services: &mut Services,
    substitutes: Vec<(String, PathBuf)>,
) {
    let Some(document) = &mut session.document else {
        return;
    };
    let Some((name, image)) = substitutes.first() else {
        return;
    };
    let news = if substitutes.len() == 1 {
        format!(
            "Using {} for {}",
            names::last_part(&image.to_string_lossy()),
            Quoted(name)
        )
    } else {
        format!(
            "Using {} in place of textures",
            counted(substitutes.len(), "image")
        )
    };
    match document.model.format {
        Format::Rwx => document.request.options.substitutes.extend(substitutes),
        Format::Xpgl(_) => document.request.options.texture = Some(image.clone()),
    }
    session.notify(&news);
    loading::reload_document(session, services);
}
