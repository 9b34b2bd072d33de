//! Finds and opens the animations that go with an avatar.

use super::file_ref::{Contents, FileRef, Origin};
use super::folders::{companion_parents, folder_of};
use super::loader::Loader;
use super::names;
use super::query::FileQuery;
use super::search_path::{SearchLocation, SearchPath};
use crate::limits::SEQUENCE_BYTES;
use crate::problem::{Code, Problem};
use crate::seq::Sequence;
use crate::seq::avatars::{self, Move, MoveKind};
use crate::text::{fold_name, is_undecodable};
use foldhash::HashMap;
use std::path::Path;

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

    pub(crate) fn read_sequence(&self, file: &FileRef) -> Result<Sequence, Problem> {
        Sequence::parse(self.read_unzipped(file, "seq")?)
    }

    /// The avatar's own moves if an `avatars.dat` names it, and then every sequence near it.
    pub(crate) fn sequence_choices(&self, origin: &Origin) -> Vec<SequenceChoice> {
        let mut files = Vec::new();
        for file in self.sequence_files(origin) {
            files.push((self.stem_of(&file), file));
        }
        files.sort_by_cached_key(|(stem, file)| (fold_name(stem), file.name()));
        let mut file_by_stem = HashMap::default();
        for (stem, file) in &files {
            file_by_stem.entry(fold_name(stem)).or_insert(file);
        }

        let mut choices = Vec::new();
        for avatar_move in self.moves_of(origin) {
            let file = file_by_stem.get(&sequence_key(&avatar_move.sequence));
            choices.push(SequenceChoice {
                section: section_of(&avatar_move),
                item: file.map(|&file| file.clone()),
                label: avatar_move.label,
            });
        }
        for (stem, file) in files {
            choices.push(SequenceChoice {
                label: stem,
                section: "Files".to_owned(),
                item: Some(file),
            });
        }
        choices
    }

    /// A file's bytes or, if it is a zip, those of its first entry with the extension.
    fn read_unzipped(&self, file: &FileRef, extension: &str) -> Result<Vec<u8>, Problem> {
        let archive = match file.open(&self.options, SEQUENCE_BYTES)? {
            Contents::Bytes(bytes) => return Ok(bytes),
            Contents::Archive(archive) => archive,
        };
        let has_extension =
            |name: &str| names::has_extension(names::without_gz(name), &[extension]);
        let Some(entry) = archive.position(has_extension) else {
            let message = format!("the zip archive holds no .{extension} file");
            return Err(Problem::whole_file(Code::BadSequence, message));
        };
        FileRef::Entry(archive, entry).read(&self.options, SEQUENCE_BYTES)
    }

    /// The sequences in the model's own zip, in its folder, and in the `seqs` folders inside and beside that.
    pub(super) fn sequence_files(&self, origin: &Origin) -> Vec<FileRef> {
        let model_path = match origin {
            Origin::File(path) => path,
            Origin::Bundled(bundle, _) => {
                let sequences = bundle.iter().filter(|(name, _)| names::is_sequence(name));
                return sequences
                    .map(|(name, _)| FileRef::Bundled(bundle, name))
                    .collect();
            }
        };
        let mut files = self.sequences_in_zip(&origin.item());
        let folder = folder_of(model_path);
        files.extend(self.files_in(folder, names::is_sequence));
        for seqs in self.companion_folders(folder, "seqs") {
            let may_be_sequence = |name: &str| names::is_sequence(name) || names::is_zip(name);
            files.extend(self.files_in(&seqs, may_be_sequence));
        }
        files
    }

    /// The sequences among a file's entries, if it is a zip.
    pub(super) fn sequences_in_zip(&self, file: &FileRef) -> Vec<FileRef> {
        let mut files = Vec::new();
        if names::is_zip(&file.name())
            && let Ok(Contents::Archive(archive)) = file.open(&self.options, SEQUENCE_BYTES)
        {
            for (position, entry) in archive.entries.iter().enumerate() {
                if names::is_sequence(&entry.name) {
                    files.push(FileRef::Entry(archive.clone(), position));
                }
            }
        }
        files
    }

    fn files_in(&self, folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<FileRef> {
        let mut files = Vec::new();
        for path in self.listing(folder).paths() {
            let name = path.to_string_lossy();
            if is_wanted(&name) && !names::is_macos_metadata(&name) && path.is_file() {
                files.push(FileRef::File(path));
            }
        }
        files
    }

    /// A file's stem as a script or an avatar list would write it.
    pub(super) fn stem_of(&self, file: &FileRef) -> String {
        let name = match file.path().and_then(Path::file_name) {
            Some(name) => names::decode_os(name, self.options.encoding).into_owned(),
            None => file.name(),
        };
        names::stem(&name).to_owned()
    }

    /// The moves of the first avatar that has this model, in the nearest `avatars.dat` that has one.
    fn moves_of(&self, origin: &Origin) -> Vec<Move> {
        let model_stem = fold_name(&self.stem_of(&origin.item()));
        if is_undecodable(&model_stem) {
            return Vec::new();
        }
        for list in self
            .avatar_list_path(origin)
            .find(&FileQuery::avatar_list())
        {
            let Ok(bytes) = self.read_unzipped(&list, "dat") else {
                continue;
            };
            for avatar in avatars::parse(&self.options.encoding.decode(bytes)) {
                if fold_name(names::stem(&avatar.geometry)) == model_stem {
                    return avatar.moves;
                }
            }
        }
        Vec::new()
    }

    fn avatar_list_path(&self, origin: &Origin) -> SearchPath {
        let mut path = SearchPath::default();
        match origin {
            Origin::Bundled(bundle, _) => path.push(SearchLocation::Bundle(bundle)),
            Origin::File(model_path) => {
                let model_folder = folder_of(model_path);
                let mut folders = companion_parents(model_folder).to_vec();
                folders.extend(self.companion_folders(model_folder, "avatars"));
                for folder in folders {
                    path.push(SearchLocation::Folder(self.listing(&folder)));
                }
            }
        }
        path
    }
}

/// The folded stem of the file that a name in an avatar list stands for.
pub(super) fn sequence_key(written: &str) -> String {
    let name = names::last_part(written);
    fold_name(names::strip_extension(name, &["seq", "zip"]).unwrap_or(name))
}

fn section_of(avatar_move: &Move) -> String {
    let heading = match avatar_move.kind {
        MoveKind::State => "States",
        MoveKind::Gesture => "Gestures",
    };
    match &avatar_move.group {
        Some(group) => format!("{heading}: {group}"),
        None => heading.to_owned(),
    }
}
