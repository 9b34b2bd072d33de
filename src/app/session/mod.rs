//! What is open, and all that the user has done to it.
//!
//! Panels read the session. It changes through `update`, and as the clock advances. It starts no
//! work and reads no file.

mod document;
mod export;
mod gallery;
mod line_diff;
mod load;
mod mending;
mod navigator;
mod notice;
mod playback;
mod question;
mod reload_map;
mod revision;
mod ruler;
mod save;
mod selection;
mod settings;
mod thumbnails;
mod view;

pub use document::{Document, Revisions};
pub use export::{ExportChoices, ExportFormat, GltfChoices};
pub use gallery::{
    Column, Gallery, GalleryFilter, GalleryOutput, GalleryPage, GallerySave, GallerySaving,
    Selecting, SortOrder, StatusFilter, TextureFilter, Tile, TileContents,
};
pub use load::{LoadReason, LoadedModel, ModelRequest, Neighbours, PendingLoad};
pub use mending::{Direction, MadeChange, MendCommand, MendOutcome, Mending, Proposal};
pub use navigator::Navigator;
pub use notice::{Notice, NoticeKind};
pub use playback::{Playback, SequenceRequest};
pub use question::{Locked, PathPurpose, Question};
pub use reload_map::ReloadMap;
pub use revision::Revision;
pub use ruler::Ruler;
pub use save::{GltfExport, Save, SaveContents, ScreenshotTarget};
pub use selection::{Choice, Selected, Selection};
pub use settings::{FIELD_OF_VIEW_RANGE, Light, Settings, Switch, TILE_SIDE_RANGE, Theme};
pub use thumbnails::{Thumbnail, Thumbnails};
pub use view::{PointedAt, ViewSize};

use crate::assets::{Options, Origin};
use crate::text::printable;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    /// The open model, or the welcome if there is none.
    #[default]
    Model,
    Gallery,
}

#[derive(Default)]
pub struct Session {
    pub settings: Settings,
    /// The command line's options, with the password and the encoding that were chosen since.
    pub options: Options,
    pub screen: Screen,
    pub document: Option<Document>,
    /// Whether some paths are being looked at, before anything is loaded from them.
    pub is_opening: bool,
    pub load: Option<PendingLoad>,
    /// The last load, if it failed. It is tried again when its file is saved.
    pub failed_load: Option<PendingLoad>,
    pub neighbours: Neighbours,
    pub gallery: Option<Gallery>,
    pub thumbnails: Thumbnails,
    pub navigator: Navigator,
    pub view_size: ViewSize,
    /// The clock of the film strips, in seconds.
    clock: f64,
    /// `Some` while clicks measure instead of selecting.
    pub ruler: Option<Ruler>,
    pub mending: Mending,
    pub question: Option<Question>,
    pub notice: Option<Notice>,
    /// Where the next picture of the view is to go.
    pub screenshot: Option<ScreenshotTarget>,
    pub is_quitting: bool,
}

impl Session {
    pub fn new(settings: Settings, options: Options) -> Session {
        Session {
            settings,
            options,
            ..Session::default()
        }
    }

    /// The open model, unless the gallery is in front of it.
    pub fn viewed(&self) -> Option<&Document> {
        match self.screen {
            Screen::Model => self.document.as_ref(),
            Screen::Gallery => None,
        }
    }

    /// How long a frame should wait for the workers.
    pub fn patience(&self) -> Duration {
        self.load
            .as_ref()
            .map_or(Duration::ZERO, PendingLoad::patience)
    }

    /// The model that the user asked for last, whether it is loading, has failed or is open.
    pub fn latest_origin(&self) -> Option<&Origin> {
        match self.load.as_ref().or(self.failed_load.as_ref()) {
            Some(load) => Some(&load.request.origin),
            None => Some(&self.document.as_ref()?.request.origin),
        }
    }

    /// Whether a model or a folder is still being read.
    pub fn is_busy(&self) -> bool {
        let is_listing = self
            .gallery
            .as_ref()
            .is_some_and(|gallery| gallery.is_listing);
        self.is_opening || self.load.is_some() || is_listing
    }

    pub fn title(&self) -> String {
        let name = match (self.viewed(), &self.gallery) {
            (Some(document), _) => document.request.origin.file_name(),
            (None, Some(gallery)) if self.screen == Screen::Gallery => gallery.title.clone(),
            _ => return "rwxview".to_owned(),
        };
        format!("{} - rwxview", printable(&name))
    }

    pub fn notify(&mut self, text: &str) {
        self.notice = Some(Notice::new(NoticeKind::News, text));
    }

    pub fn report_failure(&mut self, text: &str) {
        self.notice = Some(Notice::new(NoticeKind::Failure, text));
    }

    /// Takes away the notice of a failure that a success has put right.
    pub fn clear_failure(&mut self) {
        self.notice
            .take_if(|notice| notice.kind == NoticeKind::Failure);
    }

    /// How long nothing will change unless the user or a worker does something. `None` is for ever.
    pub fn time_to_next_change(&self) -> Option<Duration> {
        let notice = self.notice.as_ref().and_then(Notice::time_to_change);
        let progress = self.load.as_ref().map(|_| load::PROGRESS_INTERVAL);
        [notice, progress, self.time_to_next_picture()]
            .into_iter()
            .flatten()
            .min()
    }
}
