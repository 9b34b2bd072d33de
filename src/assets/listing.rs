//! The names in a folder, to be found in any letter case and either Unicode normal form.

use super::folders::{TEXTURE_FOLDER, or_current};
use super::query::{FileQuery, search_key};
use super::{misspelt, names};
use crate::text::{Encoding, SpellingIndex, fold_name, is_undecodable};
use foldhash::HashMap;
use smallvec::SmallVec;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

/// The longest step of a file system's clock, where times have fractions of a second and where they have none.
const FINE_CLOCK_STEP: Duration = Duration::from_millis(25);
const COARSE_CLOCK_STEP: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Listing {
    pub folder: PathBuf,
    /// How many names cannot be decoded, and so match nothing.
    pub undecodable_names: usize,
    encoding: Encoding,
    names_by_key: HashMap<String, SmallVec<[OsString; 1]>>,
    image_spellings: OnceLock<SpellingIndex>,
    /// When the folder had last changed, if it existed.
    modified: Option<SystemTime>,
    /// It had changed so lately that another change might leave its time the same.
    is_racy: bool,
}

impl Listing {
    /// A folder that cannot be read has no names.
    pub fn read(folder: &Path, encoding: Encoding) -> Listing {
        let modified = modification_time(folder);
        let mut listing = Listing {
            folder: folder.to_owned(),
            undecodable_names: 0,
            encoding,
            names_by_key: HashMap::default(),
            image_spellings: OnceLock::new(),
            modified,
            is_racy: modified.is_some_and(is_within_clock_step),
        };
        if let Ok(entries) = std::fs::read_dir(or_current(folder)) {
            for entry in entries.flatten() {
                listing.add(entry.file_name());
            }
        }
        listing
    }

    fn add(&mut self, name: OsString) {
        let mut key = fold_name(&names::decode_os(&name, self.encoding));
        if is_undecodable(&key) {
            self.undecodable_names += 1;
            return;
        }
        key.truncate(search_key(&key).len());
        self.names_by_key.entry(key).or_default().push(name);
    }

    /// Whether the folder still holds the same names.
    pub fn is_current(&self) -> bool {
        !self.is_racy && modification_time(&self.folder) == self.modified
    }

    /// About how many names it holds.
    pub fn size(&self) -> usize {
        self.names_by_key.len()
    }

    /// The files that answer a query, best first.
    pub fn find_files(&self, query: &FileQuery<'_>) -> Vec<PathBuf> {
        let mut ranked = Vec::new();
        for name in self.names_with_key(query.key()) {
            if let Some(rank) = query.rank(&names::decode_os(name, self.encoding)) {
                ranked.push((rank, self.folder.join(name)));
            }
        }
        // Only plain files will do, since reading a pipe or a device might never end.
        ranked.retain(|(_, path)| path.is_file());
        ranked.sort();
        ranked.into_iter().map(|(_, path)| path).collect()
    }

    /// The file or folder with a name, in that letter case if possible.
    pub fn find_exactly(&self, wanted: &str) -> Option<PathBuf> {
        let folded = fold_name(wanted);
        let names = self.names_with_key(search_key(&folded)).iter();
        let alike =
            names.filter(|name| fold_name(&names::decode_os(name, self.encoding)) == folded);
        let best = alike.min_by_key(|&name| (name != wanted, name))?;
        Some(self.folder.join(best))
    }

    /// The folders with a name, which must be in lower case.
    pub fn find_folders(&self, wanted: &str) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for name in self.names_with_key(wanted) {
            let path = self.folder.join(name);
            if name.eq_ignore_ascii_case(wanted) && path.is_dir() {
                folders.push(path);
            }
        }
        // Lower case sorts last, and is tried first.
        folders.sort_by(|a, b| b.cmp(a));
        folders
    }

    /// The names of its images. They are only indexed once a texture is missing.
    pub fn image_spellings(&self) -> &SpellingIndex {
        self.image_spellings.get_or_init(|| {
            let folder_name = self.folder.file_name().unwrap_or_default();
            let stored = self.names_by_key.values().flatten();
            let file_names = stored.map(|name| names::decode_os(name, self.encoding));
            misspelt::index_images(file_names, folder_name.eq_ignore_ascii_case(TEXTURE_FOLDER))
        })
    }

    /// All paths, in no particular order.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let names = self.names_by_key.values().flatten();
        names.map(|name| self.folder.join(name))
    }

    fn names_with_key(&self, key: &str) -> &[OsString] {
        self.names_by_key.get(key).map_or(&[], SmallVec::as_slice)
    }
}

fn modification_time(folder: &Path) -> Option<SystemTime> {
    or_current(folder).metadata().ok()?.modified().ok()
}

fn is_within_clock_step(time: SystemTime) -> bool {
    let since_epoch = time.duration_since(SystemTime::UNIX_EPOCH);
    let step = if since_epoch.unwrap_or_default().subsec_nanos() == 0 {
        COARSE_CLOCK_STEP
    } else {
        FINE_CLOCK_STEP
    };
    // A file server's clock may be ahead of ours.
    let distance = time.elapsed().unwrap_or_else(|ahead| ahead.duration());
    distance <= step
}
