//! Finds and decodes a model's images.

use super::archive::{self, Archive, Password};
use super::cache::{Caches, FileVersion};
use super::names::{self, IMAGE_EXTENSIONS};
use super::search_path::{self, FileRef, SearchLocation};
use crate::images::{Failure, Image};
use crate::limits;
use crate::problem::{Code, Problem};
use crate::text::{Quoted, grouped, printable};
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Pixels that are decoded before the model's total is known. Past these, only headers are read until it is.
const EAGER_PIXELS: u64 = 32_000_000;
/// Worlds.com's own formats, which are looked for only in order to say why they do not show.
const WORLDS_EXTENSIONS: &[&str] = &["cmp", "mov"];
const WORLDS_NOTE: &str =
    "Worlds.com's .cmp and .mov images are undocumented, so save a copy as .png";

/// What became of a name in a Texture command.
#[derive(Clone, Debug)]
pub enum TextureLookup {
    Found { picture: Arc<Image>, file: String },
    Missing,
    Failed { file: String, failure: Failure },
}

impl TextureLookup {
    pub fn image(&self) -> Option<&Image> {
        match self {
            TextureLookup::Found { picture, .. } => Some(picture),
            _ => None,
        }
    }

    /// Where its image was found.
    pub fn file(&self) -> Option<&str> {
        match self {
            TextureLookup::Found { file, .. } => Some(file),
            _ => None,
        }
    }

    pub fn is_locked(&self) -> bool {
        matches!(
            self,
            TextureLookup::Failed {
                failure: Failure::Locked,
                ..
            }
        )
    }

    /// The code of the problem that it is, if any.
    pub fn code(&self) -> Option<Code> {
        match self {
            TextureLookup::Found { .. } => None,
            TextureLookup::Missing => Some(Code::MissingTexture),
            TextureLookup::Failed {
                failure: Failure::TooLarge { .. },
                ..
            } => Some(Code::TooLarge),
            TextureLookup::Failed { .. } => Some(Code::UnreadableTexture),
        }
    }

    pub fn message(&self, name: &str, locations: &[SearchLocation]) -> String {
        let is_worlds = |name| names::has_extension(name, WORLDS_EXTENSIONS);
        let TextureLookup::Failed { file, failure } = self else {
            let note = if is_worlds(name) {
                format!("; {WORLDS_NOTE}")
            } else {
                String::new()
            };
            return format!(
                "texture {} is not found; {}{note}",
                Quoted(name),
                looked_in(locations)
            );
        };
        let cause = match failure {
            Failure::TooLarge { width, height } => {
                format!(
                    "at {width} × {height} it is past the limit of {} pixels in one image; scale it down",
                    grouped(limits::IMAGE_PIXELS)
                )
            }
            _ if is_worlds(file) => WORLDS_NOTE.to_owned(),
            Failure::NotAnImage => {
                "it is no JPEG, PNG, BMP, GIF or Sun raster; save it as one".to_owned()
            }
            Failure::Locked => "its zip archive is locked; give the right password".to_owned(),
            Failure::Damaged(cause) => printable(cause.trim()),
        };
        format!(
            "texture {} cannot be read from {}: {cause}",
            Quoted(name),
            printable(file)
        )
    }
}

pub fn looked_in(locations: &[SearchLocation]) -> String {
    let places: Vec<_> = locations
        .iter()
        .take(12)
        .map(|location| format!("`{}`", printable(&location.name())))
        .collect();
    format!(
        "looked in {}; put it there or in a `textures` folder",
        places.join(", ")
    )
}

/// The files that a texture's name may stand for.
pub fn candidates(locations: &[SearchLocation], name: &str) -> Vec<FileRef> {
    let extensions = IMAGE_EXTENSIONS
        .iter()
        .chain(&["zip"])
        .chain(WORLDS_EXTENSIONS)
        .copied();
    search_path::search(locations, &names::spellings(name, extensions))
}

/// Takes the first readable image among each list of candidates, on all cores.
pub fn fetch_all(
    lists: &[Vec<FileRef>],
    caches: &Caches,
    password: Option<&Password>,
) -> Result<Vec<TextureLookup>, Problem> {
    let pass = |allowance| Fetcher {
        caches,
        password,
        allowance,
        pixels: AtomicU64::new(0),
    };
    let eager = pass(EAGER_PIXELS);
    // In a collection most images are decoded already, and are not worth waking other threads for.
    let known = |list: &Vec<FileRef>| {
        list.first().map_or(Some(TextureLookup::Missing), |item| {
            eager.cached(item, &FileVersion::of(item.path()?)?)
        })
    };
    let known: Vec<_> = lists.iter().map(known).collect();
    let complete = |(known, list): (Option<TextureLookup>, &Vec<FileRef>)| {
        known.map_or_else(|| eager.fetch(list), Ok)
    };
    let first: Vec<_> = match known.iter().filter(|lookup| lookup.is_none()).count() {
        0 | 1 => known.into_iter().zip(lists).map(complete).collect(),
        _ => known.into_par_iter().zip(lists).map(complete).collect(),
    };
    let too_many = || Problem::past_limit(limits::MODEL_PIXELS, "pixels in its images");
    if eager.pixels.into_inner() > limits::MODEL_PIXELS {
        return Err(too_many());
    }
    if first.iter().all(Result::is_ok) {
        return Ok(first.into_iter().flatten().collect());
    }
    let rest = pass(limits::MODEL_PIXELS);
    first
        .into_par_iter()
        .zip(lists)
        .map(|(lookup, list)| lookup.or_else(|_| rest.fetch(list)).map_err(|_| too_many()))
        .collect()
}

/// The image's header is good, but the allowance does not cover decoding it.
struct Postponed;

struct Fetcher<'a> {
    caches: &'a Caches,
    password: Option<&'a Password>,
    allowance: u64,
    pixels: AtomicU64,
}

impl Fetcher<'_> {
    fn fetch(&self, candidates: &[FileRef]) -> Result<TextureLookup, Postponed> {
        first_found(candidates, |item| self.try_item(item))
    }

    fn decode(
        &self,
        item: &FileRef,
        read: Result<Vec<u8>, Problem>,
    ) -> Result<TextureLookup, Postponed> {
        let measured = read
            .map_err(|problem| match problem.code {
                Code::PasswordNeeded => Failure::Locked,
                _ => Failure::Damaged(problem.message),
            })
            .and_then(|bytes| Ok((Image::measure(&bytes)?, bytes)));
        if let Ok((pixels, _)) = measured
            && self.pixels.fetch_add(pixels, Ordering::Relaxed) + pixels > self.allowance
        {
            return Err(Postponed);
        }
        Ok(
            match measured.and_then(|(_, bytes)| Image::decode(&bytes)) {
                Ok(picture) => TextureLookup::Found {
                    picture: Arc::new(picture),
                    file: item.name(),
                },
                Err(failure) => TextureLookup::Failed {
                    file: item.name(),
                    failure,
                },
            },
        )
    }

    fn cached(&self, item: &FileRef, version: &FileVersion) -> Option<TextureLookup> {
        let picture = self.caches.picture(version)?;
        self.pixels
            .fetch_add(picture.pixel_count(), Ordering::Relaxed);
        Some(TextureLookup::Found {
            picture,
            file: item.name(),
        })
    }

    fn try_item(&self, item: &FileRef) -> Result<TextureLookup, Postponed> {
        let version = item.path().and_then(FileVersion::of);
        if let Some(found) = version
            .as_ref()
            .and_then(|version| self.cached(item, version))
        {
            return Ok(found);
        }
        let lookup = match item.read(self.password, limits::FILE_BYTES) {
            Ok(bytes) if archive::is_zip(&bytes) => match Archive::open(&item.name(), bytes) {
                Ok(archive) => first_found(&images_in(archive), |entry| {
                    self.decode(entry, entry.read(self.password, limits::FILE_BYTES))
                })?,
                Err(problem) => self.decode(item, Err(problem))?,
            },
            read => self.decode(item, read)?,
        };
        if let (Some(version), TextureLookup::Found { picture, .. }) = (version, &lookup) {
            self.caches.keep_picture(version, picture.clone());
        }
        Ok(lookup)
    }
}

/// The first image that can be read; failing that, the first failure.
fn first_found(
    candidates: &[FileRef],
    try_item: impl Fn(&FileRef) -> Result<TextureLookup, Postponed>,
) -> Result<TextureLookup, Postponed> {
    let mut outcome = TextureLookup::Missing;
    for item in candidates {
        match (try_item(item)?, &outcome) {
            (found @ TextureLookup::Found { .. }, _) => return Ok(found),
            (failed, TextureLookup::Missing) => outcome = failed,
            _ => {}
        }
    }
    Ok(outcome)
}

/// The entries that may be the image that a zip is named for. Another model's zip offers only images of that name.
fn images_in(archive: Archive) -> Vec<FileRef> {
    let archive = Arc::new(archive);
    let holds_model = archive.scripts().next().is_some();
    let is_image = |name: &str| names::has_extension(name, IMAGE_EXTENSIONS);
    let offered = archive.entries.iter().filter(|entry| {
        match (holds_model, names::same_stem(&entry.name, &archive.name)) {
            (true, is_namesake) => is_namesake && is_image(&entry.name),
            (false, is_namesake) => is_namesake || is_image(&entry.name),
        }
    });
    offered
        .take(8)
        .map(|entry| FileRef::Entry(archive.clone(), entry.clone()))
        .collect()
}
