//! All that reaches outside the window: threads, files, the system's dialogs and other programs.
//!
//! A service never touches the session. It is started by `update`, and answers with an event.

pub mod dialogs;
pub mod editor;
pub mod folder_watcher;
pub mod gallery_export;
pub mod gallery_saving;
pub mod loading;
pub mod mending;
pub mod paths;
pub mod saving;
pub mod settings;
pub mod tasks;
pub mod thumbnails;
pub mod watcher;

use crate::assets::Loader;
use dialogs::Dialogs;
use folder_watcher::FolderWatcher;
use settings::SettingsFile;
use tasks::Tasks;
use thumbnails::ThumbnailPool;
use watcher::Watcher;

pub struct Services {
    pub tasks: Tasks,
    pub watcher: Watcher,
    /// `Some` while a gallery is open.
    pub folder_watcher: Option<FolderWatcher>,
    pub dialogs: Dialogs,
    pub settings: SettingsFile,
    pub thumbnails: ThumbnailPool,
    /// Every load is made with a clone of this, so that all share one cache of images.
    pub loader: Loader,
    /// For the clipboard, and for asking for frames.
    pub ctx: egui::Context,
}

impl Services {
    pub fn new(ctx: &egui::Context, settings: SettingsFile) -> Services {
        let tasks = Tasks::new(ctx.clone());
        Services {
            watcher: Watcher::new(tasks.event_sender()),
            folder_watcher: None,
            dialogs: Dialogs::default(),
            settings,
            thumbnails: ThumbnailPool::default(),
            loader: Loader::default(),
            ctx: ctx.clone(),
            tasks,
        }
    }
}
