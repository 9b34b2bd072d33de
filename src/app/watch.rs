//! Notices when a model's files are saved.
//!
//! It watches folders and not files, since editors save by rename, and a missing texture has no file yet.

use super::document::Document;
use super::mail::Post;
use crate::assets::{folder_of, names, resolved};
use foldhash::HashSet;
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecursiveMode, Watcher as _};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A save is over when nothing has happened for this long,
const QUIET: Duration = Duration::from_millis(25);
/// or at the latest after this long.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Interests {
    /// The first is the model's own.
    folders: Vec<PathBuf>,
    /// In lower case. A texture may turn up with any extension.
    stems: HashSet<String>,
}

impl Interests {
    pub fn of(document: &Document) -> Interests {
        let (model, request, mut interests) =
            (&document.model, &document.request, Interests::default());
        let Some(own) = request.origin.path() else {
            return interests;
        };
        let images = model
            .textures
            .iter()
            .filter_map(|lookup| lookup.file())
            .map(Path::new);
        let scripts = model
            .provenance
            .editable
            .iter()
            .flatten()
            .map(PathBuf::as_path);
        let sequence = document
            .player
            .as_ref()
            .and_then(|player| player.item.path());
        for file in [own]
            .into_iter()
            .chain(scripts)
            .chain(images)
            .chain(sequence)
        {
            // A link's target is what an editor saves.
            for file in [Ok(file.to_owned()), file.canonicalize()]
                .into_iter()
                .flatten()
            {
                interests.add_name(&file.to_string_lossy());
                interests.folders.push(folder_of(&file).to_owned());
            }
        }
        model
            .textures
            .indices()
            .for_each(|texture| interests.add_name(&model.texture_name(texture)));
        model
            .provenance
            .includes
            .iter()
            .for_each(|name| interests.add_name(name));
        if !model.provenance.folders.is_empty() {
            interests.add_name("textures");
            interests.folders.push(resolved(&folder_of(own).join("..")));
            interests
                .folders
                .extend(model.provenance.folders.iter().cloned());
        }
        let mut seen = HashSet::default();
        interests
            .folders
            .retain(|folder| seen.insert(folder.clone()) && folder.is_dir());
        interests
    }

    fn add_name(&mut self, name: &str) {
        self.stems
            .extend([names::stem(name), names::last_part(name)].map(str::to_lowercase));
    }
}

pub struct Watcher {
    post: Post,
    /// Made when it is first needed.
    system: Option<notify::RecommendedWatcher>,
    folders: Vec<PathBuf>,
    stems: Arc<Mutex<HashSet<String>>>,
}

impl Watcher {
    pub fn new(post: Post) -> Watcher {
        Watcher {
            post,
            system: None,
            folders: Vec::new(),
            stems: Arc::default(),
        }
    }

    /// Fails only if the model's own folder cannot be watched.
    pub fn follow(&mut self, Interests { folders, stems }: Interests) -> notify::Result<()> {
        *self.stems.lock().unwrap_or_else(PoisonError::into_inner) = stems;
        if self.system.is_none() && !folders.is_empty() {
            self.system = Some(self.start()?);
        }
        let Some(system) = &mut self.system else {
            return Ok(());
        };
        for gone in std::mem::replace(&mut self.folders, folders.clone())
            .iter()
            .filter(|old| !folders.contains(old))
        {
            // A folder that was removed is no longer watched anyway.
            _ = system.unwatch(gone);
        }
        let outcomes: Vec<_> = folders
            .iter()
            .map(|folder| system.watch(folder, RecursiveMode::NonRecursive))
            .collect();
        outcomes.into_iter().next().unwrap_or(Ok(()))
    }

    fn start(&self) -> notify::Result<notify::RecommendedWatcher> {
        let (sender, changes) = mpsc::channel();
        let (stems, post) = (self.stems.clone(), self.post.clone());
        std::thread::spawn(move || {
            while let Some(changed) = next_save(&changes) {
                post.send(move |app| app.files_changed(&changed));
            }
        });
        notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            // Loading reads these very files, which must not count.
            if event.kind.is_access()
                && event.kind != EventKind::Access(AccessKind::Close(AccessMode::Write))
            {
                return;
            }
            let stems = stems.lock().unwrap_or_else(PoisonError::into_inner);
            let matters = |path: &PathBuf| {
                stems.contains(&names::stem(&path.to_string_lossy()).to_lowercase())
            };
            if event.need_rescan() || event.paths.iter().any(matters) {
                _ = sender.send(event.paths);
            }
        })
    }
}

/// Waits for a burst of changes to begin and to end.
fn next_save(changes: &Receiver<Vec<PathBuf>>) -> Option<Vec<PathBuf>> {
    let (mut changed, began) = (HashSet::from_iter(changes.recv().ok()?), Instant::now());
    while began.elapsed() < LONGEST_WAIT
        && let Ok(more) = changes.recv_timeout(QUIET)
    {
        changed.extend(more);
    }
    Some(changed.into_iter().collect())
}
