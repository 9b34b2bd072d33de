//! Opening the gallery, and keeping its tiles, thumbnails and textures coming.

use super::{gallery_saving, loading};
use crate::app::command::GalleryCommand;
use crate::app::event::{Event, Examination, GalleryEvent, TaskKind};
use crate::app::services::Services;
use crate::app::services::folder_watcher::{FolderWatcher, WatchedFolders};
use crate::app::session::{
    Gallery, GalleryFilter, GalleryPage, Screen, Selecting, Session, Tile, TileContents,
};
use crate::assets::walk::Depth;
use crate::assets::{Origin, folder_of};
use crate::collection::Collection;
use crate::text::{counted, printable};
use std::path::{Path, PathBuf};

pub fn open(session: &mut Session, services: &mut Services, paths: Vec<PathBuf>, depth: Depth) {
    let title = match paths.as_slice() {
        [folder] => {
            session.settings.add_recent(folder);
            let name = folder.file_name().unwrap_or(folder.as_os_str());
            printable(&name.to_string_lossy())
        }
        many => counted(many.len(), "item"),
    };
    loading::cancel(session, services);
    stop_work(services);
    session.thumbnails.clear();

    let gallery = Gallery::new(title, paths.clone());
    let folders = WatchedFolders {
        gallery: gallery.id,
        roots: paths,
        depth,
        loader: loading::common_loader(session, services),
    };
    services.folder_watcher = Some(FolderWatcher::start(folders, services.tasks.event_sender()));
    session.gallery = Some(gallery);
    session.screen = Screen::Gallery;
    session.clear_failure();
}

pub fn close(session: &mut Session, services: &mut Services) {
    stop_work(services);
    session.thumbnails.clear();
    session.gallery = None;
    session.screen = Screen::Model;
}

fn stop_work(services: &mut Services) {
    services.folder_watcher = None;
    services.thumbnails.stop();
    services.tasks.cancel(TaskKind::ListTextures);
}

/// Goes between the model and the gallery that it is in.
pub fn switch_screen(session: &mut Session, services: &mut Services) {
    match session.screen {
        Screen::Gallery => session.screen = Screen::Model,
        Screen::Model => show_gallery(session, services),
    }
}

/// Shows the gallery that the open model is in, which is its own folder if there is none.
fn show_gallery(session: &mut Session, services: &mut Services) {
    let document = session.document.as_ref();
    let model_path = document.and_then(|document| document.request.origin.path());
    let model_path = model_path.map(Path::to_owned);
    if let Some(path) = &model_path {
        let gallery = session.gallery.as_ref();
        let is_in_gallery = gallery.is_some_and(|gallery| gallery.holds(path));
        if !is_in_gallery {
            let folder = folder_of(path).to_owned();
            open(session, services, vec![folder], Depth::Top);
        }
    }
    if let Some(gallery) = &mut session.gallery {
        session.screen = Screen::Gallery;
        if let Some(path) = model_path {
            gallery.select(path, Selecting::Keep);
        }
    }
}

pub fn apply(session: &mut Session, services: &mut Services, command: GalleryCommand) {
    if matches!(command, GalleryCommand::FindUsers(_)) && session.screen == Screen::Model {
        show_gallery(session, services);
    }
    let Some(gallery) = &mut session.gallery else {
        return;
    };
    match command {
        GalleryCommand::ShowPage(page) => gallery.page = page,
        GalleryCommand::Filter(filter) => gallery.set_filter(filter),
        GalleryCommand::FilterTextures(filter) => {
            gallery.textures.filter = filter;
            gallery.textures.update_listed();
        }
        GalleryCommand::Sort(order) => gallery.set_order(order),
        GalleryCommand::Select(path, selecting) => gallery.select(path, selecting),
        GalleryCommand::SelectAll => gallery.select_all(),
        GalleryCommand::SelectNone => gallery.selection.paths.clear(),
        GalleryCommand::FindUsers(texture) => {
            gallery.page = GalleryPage::Models;
            gallery.set_filter(GalleryFilter::for_texture(&texture));
        }
        GalleryCommand::CancelSaving => {
            if let Some(saving) = &gallery.saving {
                saving.progress.cancel();
            }
        }
    }
}

pub fn handle_event(session: &mut Session, services: &mut Services, event: GalleryEvent) {
    match event {
        GalleryEvent::Listed {
            gallery,
            tiles,
            changed,
        } => {
            if session
                .gallery
                .as_ref()
                .is_some_and(|open| open.id == gallery)
            {
                take_listing(session, services, tiles, &changed);
            }
        }
        GalleryEvent::Examined(examination) => add_examination(session, services, examination),
        GalleryEvent::TexturesListed(entries) => {
            if let Some(gallery) = &mut session.gallery {
                gallery.textures.entries = Some(entries);
                gallery.textures.update_listed();
            }
        }
        GalleryEvent::Saved(save, outcome) => gallery_saving::finish(session, save, outcome),
    }
}

fn take_listing(
    session: &mut Session,
    services: &mut Services,
    tiles: Vec<Tile>,
    changed: &[PathBuf],
) {
    let Some(gallery) = &mut session.gallery else {
        return;
    };
    let has_news = gallery.is_listing || !changed.is_empty();
    gallery.set_tiles(tiles, changed);
    if !has_news {
        return;
    }
    for path in gallery.stale_paths() {
        session.thumbnails.forget(&Origin::File(path.clone()));
    }
    check_stale_tiles(session, services);
}

/// Checks and draws every model anew, as a new password, encoding or folder may change each.
pub fn check_again(session: &mut Session, services: &mut Services) {
    if let Some(gallery) = &mut session.gallery {
        gallery.mark_all_stale();
    }
    session.thumbnails.clear();
    check_stale_tiles(session, services);
}

fn check_stale_tiles(session: &mut Session, services: &mut Services) {
    let stale_paths = session.gallery.iter().flat_map(Gallery::stale_paths);
    // A round lists each folder once, so it must not start from an old listing.
    services.loader.caches.refresh(&[]);
    let loader = loading::common_loader(session, services).for_batch();
    services
        .thumbnails
        .start_round(&services.tasks, loader, stale_paths.cloned().collect());
    // The new round knows nothing of what is in sight, so the panel has to ask again.
    session.thumbnails.wanted.clear();
}

pub fn want_thumbnails(
    session: &mut Session,
    services: &mut Services,
    models: Vec<Origin>,
    pixels: u32,
) {
    if !services.thumbnails.has_round() {
        check_again(session, services);
    }
    session.thumbnails.want(models, pixels);
    services.thumbnails.draw(
        &services.tasks,
        session.thumbnails.missing(),
        session.thumbnails.pixels,
    );
}

fn add_examination(session: &mut Session, services: &mut Services, examination: Examination) {
    if !services.thumbnails.accept(&examination) {
        return;
    }
    if let Some(picture) = examination.picture {
        session.thumbnails.insert(&examination.origin, picture);
    }
    if let Some(gallery) = &mut session.gallery
        && let Some(path) = examination.origin.path()
        && let Some(contents) = examination.contents
    {
        gallery.set_contents(path, contents);
    }
}

/// Lists the textures on a worker, if they are in sight and every model has been read.
pub fn list_textures_if_due(session: &mut Session, services: &mut Services) {
    let Some(gallery) = &mut session.gallery else {
        return;
    };
    if gallery.page != GalleryPage::Textures
        || gallery.textures.is_current
        || !gallery.is_complete()
    {
        return;
    }
    gallery.textures.is_current = true;

    let mut collection = Collection {
        roots: gallery.roots.clone(),
        ..Collection::default()
    };
    let mut files = Vec::new();
    for tile in &gallery.tiles {
        match &tile.contents {
            TileContents::Models(models) => files.push(models.clone()),
            TileContents::PassedOver(contents) => {
                collection.other_zips.push((tile.path.clone(), *contents))
            }
            TileContents::Unknown => {}
        }
    }
    let loader = loading::common_loader(session, services).for_batch();
    services.tasks.start(TaskKind::ListTextures, move |_| {
        for file in files {
            collection.models.extend_from_slice(file.records());
        }
        Event::Gallery(GalleryEvent::TexturesListed(collection.textures(&loader)))
    });
}
