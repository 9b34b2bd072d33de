//! Lists the gallery's files, and lists them again when any comes, goes or is saved.
//!
//! A thread looks when the system reports a change, and also at intervals, since a network drive reports nothing.
//! The window is woken only for a real change.

use super::tasks::EventSender;
use crate::app::event::{Event, GalleryEvent};
use crate::app::session::{Revision, Tile};
use crate::assets::walk::{Depth, find_files, may_be_model};
use crate::assets::{Loader, folder_of};
use crate::collection::{is_image_file, natural_order};
use foldhash::{HashMap, HashSet};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant, SystemTime};

/// The debounce time: changes that come this soon after the first are taken together.
const GATHERING_TIME: Duration = Duration::from_millis(200);
const SHORTEST_POLL_INTERVAL: Duration = Duration::from_secs(3);
/// Polling rests this many times as long as a listing took, so that a huge folder keeps no core busy.
const POLL_REST_FACTOR: u32 = 200;

/// What the gallery shows.
pub struct WatchedFolders {
    pub gallery: Revision,
    pub roots: Vec<PathBuf>,
    pub depth: Depth,
    /// It knows where the textures are looked for.
    pub loader: Loader,
}

enum Message {
    Touched,
    Stop,
}

/// The length and the time of each model and image.
type Versions = HashMap<PathBuf, Option<(u64, SystemTime)>>;

#[derive(Default)]
struct Files<'a> {
    /// Each file that may hold a model, with the folder from which it is named.
    models: Vec<(PathBuf, &'a Path)>,
    images: Vec<PathBuf>,
}

impl Files<'_> {
    fn tiles(&self, versions: &Versions) -> Vec<Tile> {
        let mut tiles = Vec::with_capacity(self.models.len());
        for (path, folder) in &self.models {
            let version = versions.get(path).copied().flatten();
            tiles.push(Tile::new(
                path.clone(),
                folder,
                version.map(|(_, time)| time),
            ));
        }
        tiles.sort_by(|a, b| natural_order(&a.name, &b.name));
        tiles
    }

    fn versions(&self) -> Versions {
        let paths = self.models.iter().map(|(path, _)| path).chain(&self.images);
        paths.map(|path| (path.clone(), version_of(path))).collect()
    }
}

/// The window's end of the watching thread, which stops when this is dropped.
pub struct FolderWatcher(Sender<Message>);

impl FolderWatcher {
    pub fn start(folders: WatchedFolders, events: EventSender) -> FolderWatcher {
        let (sender, messages) = mpsc::channel();
        let system_sender = sender.clone();
        std::thread::spawn(move || folders.watch(&messages, system_sender, &events));
        FolderWatcher(sender)
    }
}

impl Drop for FolderWatcher {
    fn drop(&mut self) {
        _ = self.0.send(Message::Stop);
    }
}

impl WatchedFolders {
    fn watch(&self, messages: &Receiver<Message>, sender: Sender<Message>, events: &EventSender) {
        let report = |tiles, changed| {
            let gallery = self.gallery;
            events.send(Event::Gallery(GalleryEvent::Listed {
                gallery,
                tiles,
                changed,
            }));
        };
        // The first tiles wait neither for their dates nor for the system's watcher.
        let files = self.list();
        report(files.tiles(&Versions::default()), Vec::new());
        let mut seen = files.versions();
        report(files.tiles(&seen), Vec::new());
        let _system_watcher = self.system_watcher(sender);

        let mut poll_interval = Duration::ZERO;
        while wait_for_change(messages, poll_interval) {
            let start = Instant::now();
            let files = self.list();
            let now = files.versions();
            poll_interval = SHORTEST_POLL_INTERVAL.max(start.elapsed() * POLL_REST_FACTOR);
            let changed = changed_files(&seen, &now);
            if !changed.is_empty() {
                report(files.tiles(&now), changed);
            }
            seen = now;
        }
    }

    fn list(&self) -> Files<'_> {
        let mut files = Files::default();
        for root in &self.roots {
            if root.is_file() {
                files.models.push((root.clone(), folder_of(root)));
                continue;
            }
            for path in find_files(root, self.depth, is_model_or_image).0 {
                if may_be_model(&path) {
                    files.models.push((path, root));
                } else {
                    files.images.push(path);
                }
            }
        }
        if self.roots.len() > 1 {
            let mut seen = HashSet::default();
            files.models.retain(|(path, _)| seen.insert(path.clone()));
        }
        for folder in self.texture_folders() {
            files
                .images
                .extend(find_files(&folder, Depth::Top, is_model_or_image).0);
        }
        files
    }

    /// The folders that were opened, and those of the files that were.
    fn model_folders(&self) -> Vec<&Path> {
        let mut folders = Vec::new();
        for root in &self.roots {
            folders.push(if root.is_dir() { root } else { folder_of(root) });
        }
        folders.dedup();
        folders
    }

    fn texture_folders(&self) -> Vec<PathBuf> {
        let model_folders = self.model_folders().into_iter();
        model_folders
            .flat_map(|folder| self.loader.texture_folders_of(folder))
            .collect()
    }

    /// `None` if the system has no watcher to give, which leaves polling.
    fn system_watcher(&self, sender: Sender<Message>) -> Option<RecommendedWatcher> {
        let report = move |event: notify::Result<notify::Event>| {
            // The gallery itself reads every file.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                _ = sender.send(Message::Touched);
            }
        };
        let mut watcher = notify::recommended_watcher(report).ok()?;
        let mut watch = |folder: &Path, mode| {
            if let Err(error) = watcher.watch(folder, mode) {
                log::info!("{} is only polled: {error}", folder.display());
            }
        };
        for folder in self.texture_folders() {
            watch(&folder, RecursiveMode::NonRecursive);
        }
        for folder in self.model_folders() {
            if self.depth == Depth::All && self.roots.iter().any(|root| root == folder) {
                watch(folder, RecursiveMode::Recursive);
            } else {
                watch(folder, RecursiveMode::NonRecursive);
            }
        }
        Some(watcher)
    }
}

/// Waits until it is time to look again. It returns `false` once the watcher is to stop.
fn wait_for_change(messages: &Receiver<Message>, poll_interval: Duration) -> bool {
    match messages.recv_timeout(poll_interval) {
        Ok(Message::Touched) => std::thread::sleep(GATHERING_TIME),
        Err(RecvTimeoutError::Timeout) => return true,
        Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return false,
    }
    loop {
        match messages.try_recv() {
            Ok(Message::Touched) => {}
            Err(TryRecvError::Empty) => return true,
            Ok(Message::Stop) | Err(TryRecvError::Disconnected) => return false,
        }
    }
}

fn is_model_or_image(path: &Path) -> bool {
    may_be_model(path) || is_image_file(path)
}

fn version_of(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn changed_files(before: &Versions, now: &Versions) -> Vec<PathBuf> {
    let gone = before.keys().filter(|path| !now.contains_key(*path));
    let new_or_saved = now
        .keys()
        .filter(|path| before.get(*path) != now.get(*path));
    gone.chain(new_or_saved).cloned().collect()
}
