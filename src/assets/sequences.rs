//! Finds and opens the animations that go with an avatar.

use super::archive::{self, Archive};
use super::loader::{Loader, Origin};
use super::names;
use super::search_path::{self, FileRef, SearchLocation};
use crate::problem::{Code, Problem};
use crate::seq::avatars::{self, Move, MoveKind};
use crate::seq::{self, Sequence};
use crate::{limits, text};
use std::path::Path;
use std::sync::Arc;

/// An animation that the user can pick.
#[derive(Clone)]
pub struct SequenceChoice {
    pub label: String,
    /// The heading that it is listed under.
    pub section: String,
    /// `None` if `avatars.dat` names it but there is no such file.
    pub item: Option<FileRef>,
}

impl Loader {
    /// Reads a `.seq` file, plain or zipped.
    pub fn load_sequence(&self, path: impl AsRef<Path>) -> Result<Sequence, Problem> {
        self.read_sequence(&FileRef::File(path.as_ref().to_owned()))
    }

    #[doc(hidden)]
    pub fn read_sequence(&self, item: &FileRef) -> Result<Sequence, Problem> {
        Sequence::parse(self.read_inner(item, "seq")?)
    }

    /// Whether a file is an animation, by its name or by what it holds.
    #[doc(hidden)]
    pub fn is_sequence(&self, path: &Path) -> bool {
        let name = path.to_string_lossy();
        let holds_one = || {
            self.read_inner(&FileRef::File(path.to_owned()), "seq")
                .is_ok_and(|bytes| seq::is_sequence(&bytes))
        };
        names::has_extension(names::without_gz(&name), &["seq"])
            || (names::has_extension(&name, &["zip"]) && holds_one())
    }

    /// A file's bytes, or if it is a zip, those of its entry with the extension.
    fn read_inner(&self, item: &FileRef, extension: &str) -> Result<Vec<u8>, Problem> {
        let bytes = item.read(self.password(), limits::SEQUENCE_BYTES)?;
        if !archive::is_zip(&bytes) {
            return Ok(bytes);
        }
        let archive = Arc::new(Archive::open(&item.name(), bytes)?);
        let entry = archive
            .entries
            .iter()
            .find(|entry| names::has_extension(&entry.name, &[extension]));
        let entry = entry.ok_or_else(|| {
            Problem::whole_file(
                Code::BadSequence,
                format!("the zip archive holds no .{extension} file"),
            )
        })?;
        FileRef::Entry(archive.clone(), entry.clone()).read(self.password(), limits::SEQUENCE_BYTES)
    }

    /// The avatar's own moves if an `avatars.dat` names it, then every sequence near it.
    #[doc(hidden)]
    pub fn sequence_choices(&self, origin: &Origin) -> Vec<SequenceChoice> {
        let (name, locations, mut files) = match origin {
            Origin::Bundled(files, name) => {
                let sequences = files
                    .iter()
                    .filter(|file| names::has_extension(file.0, &["seq"]));
                (
                    (*name).to_owned(),
                    vec![SearchLocation::Bundle(files)],
                    sequences
                        .map(|file| FileRef::Bundled(file.0, file.1))
                        .collect(),
                )
            }
            Origin::File(path) => {
                let folder = search_path::folder_of(path);
                let near = |name| search_path::companion_folders(&self.caches, folder, name);
                let listed = |folder: &Path, extensions: &[&str]| {
                    let paths = self
                        .caches
                        .listing(folder)
                        .paths()
                        .collect::<Vec<_>>()
                        .into_iter();
                    paths
                        .filter(|path| is_named(path, extensions))
                        .map(FileRef::File)
                        .collect::<Vec<_>>()
                };
                let files = near("seqs")
                    .iter()
                    .flat_map(|seqs| listed(seqs, &["seq", "zip"]))
                    .chain(listed(folder, &["seq"]))
                    .collect::<Vec<_>>();
                let folders = [
                    vec![folder.to_owned(), search_path::folder_above(folder)],
                    near("avatars"),
                ]
                .concat();
                (
                    path.to_string_lossy().into_owned(),
                    folders
                        .iter()
                        .map(|folder| SearchLocation::Folder(self.caches.listing(folder)))
                        .collect(),
                    files,
                )
            }
        };
        files.sort_by_cached_key(|item: &FileRef| names::stem(&item.name()).to_lowercase());

        let offer_move = |Move {
                              kind,
                              group,
                              label,
                              sequence,
                          }| {
            let heading = if kind == MoveKind::State {
                "States"
            } else {
                "Gestures"
            };
            let section = group.map_or(heading.to_owned(), |group| format!("{heading}: {group}"));
            let wanted = names::stem(&sequence).to_lowercase();
            let found = files
                .binary_search_by(|item| names::stem(&item.name()).to_lowercase().cmp(&wanted));
            SequenceChoice {
                label,
                section,
                item: found.ok().map(|index| files[index].clone()),
            }
        };
        let offer_file = |item: &FileRef| SequenceChoice {
            label: names::stem(&item.name()).to_owned(),
            section: "Files".to_owned(),
            item: Some(item.clone()),
        };
        self.moves_of(&name, &locations)
            .into_iter()
            .map(offer_move)
            .chain(files.iter().map(offer_file))
            .collect()
    }

    fn moves_of(&self, model: &str, locations: &[SearchLocation]) -> Vec<Move> {
        let lists = search_path::search(
            locations,
            &["avatars.dat".to_owned(), "avatars.zip".to_owned()],
        );
        let mut avatars = lists
            .iter()
            .filter_map(|list| self.read_inner(list, "dat").ok())
            .flat_map(|bytes| avatars::parse(&text::decode(bytes)));
        avatars
            .find(|avatar| names::same_stem(&avatar.geometry, model))
            .map(|avatar| avatar.moves)
            .unwrap_or_default()
    }
}

fn is_named(path: &Path, extensions: &[&str]) -> bool {
    let name = path.to_string_lossy();
    names::has_extension(&name, extensions) && !names::is_litter(&name) && path.is_file()
}
