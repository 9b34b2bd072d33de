//! Which files are followed, and the state in which they were last seen.

use crate::assets::{folder_of, names};
use crate::text::fold_name;
use foldhash::HashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The clock that stamps files may lag the system's by this much.
const FILE_CLOCK_TICK: Duration = Duration::from_millis(16);

/// The names that matter, and the folders in which they may turn up.
#[derive(Clone, Debug, Default)]
pub struct WatchList {
    files: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
    /// Without their extensions, since a texture may turn up with any.
    stems: HashSet<String>,
}

impl WatchList {
    pub fn add_file(&mut self, path: &Path) {
        self.files.push(path.to_owned());
        self.add_folder(folder_of(path));
        self.add_name(&path.to_string_lossy());
    }

    pub fn add_folder(&mut self, folder: &Path) {
        self.folders.insert(folder.to_owned());
    }

    pub fn add_name(&mut self, name: &str) {
        self.stems.insert(fold_name(names::stem(name)));
        self.stems.insert(fold_name(names::last_part(name)));
    }

    pub fn is_empty(&self) -> bool {
        self.folders.is_empty()
    }

    /// Whether a file has one of the names that matter.
    pub fn names(&self, path: &Path) -> bool {
        self.stems
            .contains(&fold_name(names::stem(&path.to_string_lossy())))
    }

    /// Whether a file has such a name, and lies in one of the folders.
    pub fn covers(&self, path: &Path) -> bool {
        self.names(path) && self.folders.contains(folder_of(path))
    }

    /// The same list with the targets of its links, since a target is what an editor saves.
    pub fn with_link_targets(mut self) -> WatchList {
        for file in std::mem::take(&mut self.files) {
            if file.is_symlink()
                && let Ok(target) = file.canonicalize()
            {
                self.add_file(&target);
            }
        }
        self
    }
}

/// Tells two states of a file or folder apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Version {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Version {
    fn of(metadata: &std::fs::Metadata) -> Version {
        Version {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
        }
    }
}

/// The folders and the files of a watch list that existed at one moment.
#[derive(Default)]
pub struct FileVersions {
    folders: BTreeMap<PathBuf, Version>,
    files: BTreeMap<PathBuf, Version>,
}

impl FileVersions {
    pub fn take(list: &WatchList) -> FileVersions {
        FileVersions::default().refreshed(list)
    }

    /// The versions now, for the same list. Only folders that have changed are listed again, since one
    /// may hold many thousands of files.
    pub fn refreshed(&self, list: &WatchList) -> FileVersions {
        let mut now = FileVersions::default();
        let mut paths: Vec<PathBuf> = self.files.keys().chain(&list.files).cloned().collect();
        for folder in &list.folders {
            let Ok(metadata) = folder.metadata() else {
                continue;
            };
            let version = Version::of(&metadata);
            now.folders.insert(folder.clone(), version);
            if self.folders.get(folder) != Some(&version)
                && let Ok(entries) = folder.read_dir()
            {
                let listed = entries.flatten().map(|entry| entry.path());
                paths.extend(listed.filter(|path| list.names(path)));
            }
        }
        for path in paths {
            let Ok(metadata) = path.metadata() else {
                continue;
            };
            now.files.insert(path, Version::of(&metadata));
        }
        now
    }

    /// The files that have come, gone or changed.
    pub fn changes_since(&self, earlier: &FileVersions) -> Vec<PathBuf> {
        // Of a folder such as `textures`, it only matters that it exists.
        let is_known_folder = |path: &PathBuf| earlier.files.contains_key(path) && path.is_dir();
        let changed = unlike(&self.files, &earlier.files).filter(|path| !is_known_folder(path));
        let gone = earlier
            .files
            .keys()
            .filter(|path| !self.files.contains_key(*path));
        changed.chain(gone).cloned().collect()
    }

    /// Whether a file was saved, or a folder changed, between then and now.
    pub fn was_saved_since(&self, path: &Path, then: SystemTime) -> bool {
        let time = self.files.get(path).and_then(|version| version.modified);
        time.is_some_and(|time| (then - FILE_CLOCK_TICK..=SystemTime::now()).contains(&time))
    }

    /// The folders that `other` lacks, or has in another state.
    pub fn folders_unlike<'a>(
        &'a self,
        other: &'a FileVersions,
    ) -> impl Iterator<Item = &'a PathBuf> {
        unlike(&self.folders, &other.folders)
    }
}

fn unlike<'a>(
    these: &'a BTreeMap<PathBuf, Version>,
    others: &'a BTreeMap<PathBuf, Version>,
) -> impl Iterator<Item = &'a PathBuf> {
    let differing = these
        .iter()
        .filter(|(path, version)| others.get(*path) != Some(version));
    differing.map(|(path, _)| path)
}
