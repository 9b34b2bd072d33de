//! Opening the gallery, and keeping its tiles and thumbnails coming.

use super::loading;
use crate::app::event::{Event, Examination, TaskKind};
use crate::app::services::{Services, sorting};
use crate::app::session::{Gallery, GalleryFilter, Screen, Session, Tile};
use crate::assets::collection::Depth;
use crate::assets::{Origin, folder_of};
use crate::text::{counted, printable};
use std::path::PathBuf;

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
    services.thumbnails.stop();
    services.tasks.start(TaskKind::ListGallery, move |_| {
        Event::GalleryListed(sorting::list_tiles(&paths, depth))
    });
    session.gallery = Some(Gallery::new(title));
    session.screen = Screen::Gallery;
    session.clear_failure();
}

pub fn close(session: &mut Session, services: &mut Services) {
    services.tasks.cancel(TaskKind::ListGallery);
    services.thumbnails.stop();
    session.thumbnails.clear();
    session.gallery = None;
    session.screen = Screen::Model;
}

/// Goes between the model and the gallery that it is in, which is its own folder if there is none.
pub fn switch_screen(session: &mut Session, services: &mut Services) {
    if session.screen == Screen::Gallery {
        session.screen = Screen::Model;
        return;
    }
    let own = session
        .document
        .as_ref()
        .and_then(|document| document.request.origin.path());
    match (&session.gallery, own) {
        (Some(gallery), Some(own)) if gallery.holds(own) => session.screen = Screen::Gallery,
        (Some(_), None) => session.screen = Screen::Gallery,
        (_, Some(own)) => {
            let folder = folder_of(own).to_owned();
            open(session, services, vec![folder], Depth::Top);
        }
        (None, None) => {}
    }
}

pub fn finish_listing(session: &mut Session, services: &mut Services, tiles: Vec<Tile>) {
    if let Some(gallery) = &mut session.gallery {
        gallery.set_tiles(tiles);
        check_again(session, services);
    }
}

/// Checks and draws every model anew, as a new password, encoding or folder may change each.
pub fn check_again(session: &mut Session, services: &mut Services) {
    let mut models = Vec::new();
    if let Some(gallery) = &mut session.gallery {
        gallery.forget_health();
        models.extend(
            gallery
                .tiles
                .iter()
                .map(|tile| Origin::File(tile.path.clone())),
        );
    }
    session.thumbnails.clear();
    let loader = loading::common_loader(session, services).for_batch();
    services
        .thumbnails
        .start_round(&services.tasks, loader, models);
}

pub fn set_filter(session: &mut Session, filter: GalleryFilter) {
    if let Some(gallery) = &mut session.gallery {
        gallery.set_filter(filter);
    }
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

pub fn add_examination(session: &mut Session, services: &mut Services, examination: Examination) {
    if !services.thumbnails.accept(&examination) {
        return;
    }
    if let Some(picture) = examination.picture {
        session.thumbnails.insert(&examination.origin, picture);
    }
    if let Some(gallery) = &mut session.gallery
        && let Some(path) = examination.origin.path()
    {
        gallery.set_health(path, examination.health);
    }
}
