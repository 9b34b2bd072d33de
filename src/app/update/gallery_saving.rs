//! The files that are saved from the gallery: glTF for the selection, the list as CSV, and the catalogue.

use super::{loading, saving};
use crate::app::event::{Event, GalleryEvent};
use crate::app::services::Services;
use crate::app::services::gallery_export::{self, ExportedFile};
use crate::app::services::gallery_saving::{self, SaveOutcome};
use crate::app::session::{
    Gallery, GalleryOutput, GallerySave, GallerySaving, Question, Session, Tile,
};
use crate::export::ExportOptions;
use crate::images::FilmStrips;
use crate::output::Overwrite;
use crate::panics;
use crate::progress::Progress;
use std::path::PathBuf;
use std::sync::Arc;

type Work = Box<dyn FnOnce(&Progress) -> SaveOutcome + Send>;

pub fn save(session: &mut Session, services: &mut Services, output: GalleryOutput, path: PathBuf) {
    let path = match output {
        GalleryOutput::Csv => saving::with_known_extension(session, path, &["csv"]),
        GalleryOutput::Models | GalleryOutput::Catalog => Some(path),
    };
    if let Some(path) = path {
        start(
            session,
            services,
            GallerySave { output, path },
            Overwrite::OwnOutput,
        );
    }
}

pub fn start(
    session: &mut Session,
    services: &mut Services,
    save: GallerySave,
    overwrite: Overwrite,
) {
    let loader = loading::common_loader(session, services);
    let films = session.films();
    let Some(gallery) = &mut session.gallery else {
        return;
    };
    let path = save.path.clone();
    let work: Work = match save.output {
        GalleryOutput::Models => {
            let files = selected_files(gallery);
            Box::new(move |progress| {
                let options = ExportOptions {
                    whole_film_strips: films == FilmStrips::Off,
                    ..ExportOptions::default()
                };
                gallery_export::export_models(&files, &path, &options, &loader, progress)
            })
        }
        GalleryOutput::Csv => {
            let listed = gallery.listed_tiles().flat_map(Tile::listed_records);
            let records: Vec<_> = listed.cloned().collect();
            Box::new(move |_| gallery_saving::write_csv(&records, &path, overwrite))
        }
        GalleryOutput::Catalog => {
            let roots = gallery.roots.clone();
            Box::new(move |progress| {
                gallery_saving::write_catalog(&roots, &path, &loader, overwrite, progress)
            })
        }
    };

    let progress = Arc::new(Progress::default());
    gallery.saving = Some(GallerySaving {
        save: save.clone(),
        progress: progress.clone(),
    });
    services.tasks.spawn(move || {
        let outcome = panics::catch(|| work(&progress));
        let outcome = outcome.unwrap_or_else(|problem| SaveOutcome::Failed(problem.message));
        Event::Gallery(GalleryEvent::Saved(save, outcome))
    });
}

fn selected_files(gallery: &Gallery) -> Vec<ExportedFile> {
    let mut files = Vec::new();
    for tile in gallery
        .tiles
        .iter()
        .filter(|tile| gallery.is_selected(tile))
    {
        let entries = tile
            .listed_records()
            .filter_map(|record| record.entry.clone());
        files.push(ExportedFile {
            entries: entries.collect(),
            path: tile.path.clone(),
            relative_path: PathBuf::from(&tile.name),
        });
    }
    files
}

pub fn finish(session: &mut Session, save: GallerySave, outcome: SaveOutcome) {
    // Another gallery may have been opened in the meantime.
    let gallery = session.gallery.as_mut();
    let own_saving =
        gallery.and_then(|gallery| gallery.saving.take_if(|saving| saving.save == save));
    match outcome {
        SaveOutcome::Saved(news) => session.notify(&news),
        SaveOutcome::InTheWay(file) if own_saving.is_some() => {
            session.question = Some(Question::OverwriteFromGallery { save, file });
        }
        SaveOutcome::InTheWay(file) => {
            session.report_failure(&format!(
                "{} is not written, since it exists",
                file.display()
            ));
        }
        SaveOutcome::Failed(message) => session.report_failure(&message),
        SaveOutcome::Cancelled => session.notify("Stopped saving"),
    }
}
