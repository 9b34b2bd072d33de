//! Reads and decodes images, taking the best among the candidates for each.

use super::archive::Archive;
use super::cache::{CachedImage, ImageKey};
use super::file_ref::{Contents, FileRef};
use super::loader::Loader;
use super::names;
use super::query::{FileQuery, ImageRole};
use crate::images::{Failure, Image};
use crate::limits;
use crate::model::TextureLookup;
use crate::problem::{Code, Problem};
use crate::progress::Progress;
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Pixels that are decoded before the model's total is known. Past these, only headers are read until it is.
const EAGER_PIXELS: u64 = 32_000_000;
/// How many entries of a zip are tried for its image.
const ENTRIES_TRIED: usize = 8;

/// The files that may hold one image.
pub struct ImageSearch {
    /// The user's own choice, which is taken if it can be read at all.
    pub chosen: Option<FileRef>,
    /// Best first.
    pub candidates: Vec<FileRef>,
    pub role: ImageRole,
}

impl ImageSearch {
    /// Two searches for one name that agree in this find the same image.
    pub fn identity(&self) -> (Vec<String>, Option<ImageRole>) {
        let files: Vec<_> = self.candidates.iter().map(FileRef::name).collect();
        let role_matters = files.iter().any(|file| names::is_zip(file));
        (files, role_matters.then_some(self.role))
    }
}

/// Carries out the searches on all cores. A model whose images are too large is refused before most are decoded.
pub fn fetch_all(
    searches: &[ImageSearch],
    loader: &Loader,
    progress: &Progress,
) -> Result<Vec<TextureLookup>, Problem> {
    let too_many_pixels = || Problem::past_limit(limits::MODEL_PIXELS, "pixels in its images");

    let eager = Fetcher::new(loader, progress, EAGER_PIXELS);
    let mut lookups: Vec<_> = searches.iter().map(|search| eager.known(search)).collect();
    eager.complete(searches, &mut lookups);
    if eager.pixels.into_inner() > limits::MODEL_PIXELS {
        return Err(too_many_pixels());
    }
    Fetcher::new(loader, progress, limits::MODEL_PIXELS).complete(searches, &mut lookups);
    progress.check_cancelled()?;

    let lookups: Option<Vec<_>> = lookups.into_iter().collect();
    lookups.ok_or_else(too_many_pixels)
}

/// The image is not decoded for now, because the allowance does not cover it or the load is cancelled.
struct Postponed;

/// How welcome the outcome for one candidate is. Later variants are better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Nothing,
    NotAnImage,
    OwnPicture,
    /// A real texture is there, so its failure must be told and not covered by a picture of ours.
    UnreadableImage,
    Image,
}

impl Merit {
    fn of(lookup: &TextureLookup) -> Merit {
        match lookup {
            TextureLookup::Missing => Merit::Nothing,
            TextureLookup::Failed { failure, .. } if *failure == Failure::NotAnImage => {
                Merit::NotAnImage
            }
            TextureLookup::Failed { .. } => Merit::UnreadableImage,
            TextureLookup::Found { picture, .. } if picture.is_own_picture => Merit::OwnPicture,
            TextureLookup::Found { .. } => Merit::Image,
        }
    }
}

struct Fetcher<'a> {
    loader: &'a Loader,
    progress: &'a Progress,
    /// How many pixels it may decode.
    allowance: u64,
    /// The pixels of all images that it has met, decoded or not.
    pixels: AtomicU64,
}

impl<'a> Fetcher<'a> {
    fn new(loader: &'a Loader, progress: &'a Progress, allowance: u64) -> Self {
        Fetcher {
            loader,
            progress,
            allowance,
            pixels: AtomicU64::new(0),
        }
    }

    /// The outcome of a search that needs no reading. In a run over a folder, most are such.
    fn known(&self, search: &ImageSearch) -> Option<TextureLookup> {
        if search.chosen.is_some() {
            return None;
        }
        let Some(first) = search.candidates.first() else {
            return Some(TextureLookup::Missing);
        };
        let cached = self.loader.caches.image(&(first.version()?, search.role))?;
        if cached.image.is_own_picture {
            return None;
        }
        Some(self.take_cached(cached))
    }

    /// Fills in the lookups that are still open, as far as the allowance goes.
    fn complete(&self, searches: &[ImageSearch], lookups: &mut [Option<TextureLookup>]) {
        let open_count = lookups.iter().filter(|lookup| lookup.is_none()).count();
        let fill = |(lookup, search): (&mut Option<TextureLookup>, &ImageSearch)| {
            if lookup.is_none() {
                *lookup = self.fetch(search).ok();
            }
        };
        // One image is not worth waking other threads for.
        if open_count > 1 {
            lookups.par_iter_mut().zip(searches).for_each(fill);
        } else {
            for pair in lookups.iter_mut().zip(searches) {
                fill(pair);
            }
        }
    }

    fn fetch(&self, search: &ImageSearch) -> Result<TextureLookup, Postponed> {
        let mut best = TextureLookup::Missing;
        if let Some(chosen) = &search.chosen {
            best = self.try_file(chosen, search.role)?;
        }
        if best.image().is_some() {
            return Ok(best);
        }
        best_of(best, &search.candidates, |file| {
            self.try_file(file, search.role)
        })
    }

    fn try_file(&self, file: &FileRef, role: ImageRole) -> Result<TextureLookup, Postponed> {
        if self.progress.is_cancelled() {
            return Err(Postponed);
        }
        let caches = &self.loader.caches;
        let key: Option<ImageKey> = file.version().map(|version| (version, role));
        if let Some(cached) = key.as_ref().and_then(|key| caches.image(key)) {
            return Ok(self.take_cached(cached));
        }

        let lookup = match file.open(&self.loader.options, limits::FILE_BYTES) {
            Ok(Contents::Bytes(bytes)) => self.decode(file, &bytes)?,
            Ok(Contents::Archive(archive)) => {
                let entries = image_entries(&archive, role);
                best_of(TextureLookup::Missing, &entries, |entry| {
                    self.try_entry(entry)
                })?
            }
            Err(problem) => unreadable(file, problem),
        };
        if let (Some(key), TextureLookup::Found { picture, file }) = (key, &lookup) {
            let image = picture.clone();
            let file = file.clone();
            caches.keep_image(key, CachedImage { image, file });
        }
        Ok(lookup)
    }

    fn try_entry(&self, entry: &FileRef) -> Result<TextureLookup, Postponed> {
        match entry.read(&self.loader.options, limits::FILE_BYTES) {
            Ok(bytes) => self.decode(entry, &bytes),
            Err(problem) => Ok(unreadable(entry, problem)),
        }
    }

    fn decode(&self, file: &FileRef, bytes: &[u8]) -> Result<TextureLookup, Postponed> {
        if let Ok(pixels) = Image::measure(bytes) {
            let earlier_pixels = self.pixels.fetch_add(pixels, Ordering::Relaxed);
            if earlier_pixels + pixels > self.allowance {
                return Err(Postponed);
            }
        }
        let mut decoded = Image::decode(bytes);
        if let (Ok(image), FileRef::Embedded(_, bytes)) = (&mut decoded, file) {
            image.embedded_file = Some(bytes.clone());
        }
        let file = file.name();
        Ok(match decoded {
            Ok(image) => TextureLookup::Found {
                picture: Arc::new(image),
                file,
            },
            Err(failure) => TextureLookup::Failed { file, failure },
        })
    }

    fn take_cached(&self, cached: CachedImage) -> TextureLookup {
        let pixels = cached.image.pixel_count();
        self.pixels.fetch_add(pixels, Ordering::Relaxed);
        TextureLookup::Found {
            picture: cached.image,
            file: cached.file,
        }
    }
}

/// Tries files in turn until one holds a real image. Failing that, the first outcome of the highest merit is kept.
fn best_of(
    mut best: TextureLookup,
    files: &[FileRef],
    try_file: impl Fn(&FileRef) -> Result<TextureLookup, Postponed>,
) -> Result<TextureLookup, Postponed> {
    for file in files {
        let lookup = try_file(file)?;
        if Merit::of(&lookup) > Merit::of(&best) {
            best = lookup;
        }
        if Merit::of(&best) == Merit::Image {
            break;
        }
    }
    Ok(best)
}

fn unreadable(file: &FileRef, problem: Problem) -> TextureLookup {
    let failure = match problem.code {
        Code::PasswordNeeded => Failure::Locked,
        _ => Failure::Damaged(problem.message),
    };
    let file = file.name();
    TextureLookup::Failed { file, failure }
}

/// The entries that may be the image that a zip is named for, best first.
///
/// A model's zip offers only images of its own name, since its other images are that model's other textures.
pub fn image_entries(archive: &Arc<Archive>, role: ImageRole) -> Vec<FileRef> {
    let holds_model = !archive.scripts.is_empty();
    let query = FileQuery::image(&archive.name, role);
    let mut offered = Vec::new();
    for (position, entry) in archive.entries.iter().enumerate() {
        let is_namesake = names::same_stem(&entry.name, &archive.name);
        let is_image = names::is_image(&entry.name);
        let is_offered = if holds_model {
            is_namesake && is_image
        } else {
            is_namesake || is_image
        };
        if is_offered {
            let rank = query.rank(names::last_part(&entry.name));
            offered.push((rank.is_none(), rank, position));
        }
    }
    offered.sort();
    offered.truncate(ENTRIES_TRIED);
    let entry_at = |(_, _, position)| FileRef::Entry(archive.clone(), position);
    offered.into_iter().map(entry_at).collect()
}
