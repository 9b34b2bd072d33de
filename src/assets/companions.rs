//! Checks the files that go with avatars: sequences, and `avatars.dat`.

use super::archive::Archive;
use super::file_ref::{Contents, FileRef, Origin};
use super::folders::folder_of;
use super::loader::Loader;
use super::names;
use super::query::FileQuery;
use super::search_path::{SearchLocation, SearchPath};
use super::sequences::sequence_key;
use crate::limits::{FILE_BYTES, SEQUENCE_BYTES};
use crate::problem::{Code, Problem, Problems, Reporter};
use crate::seq::avatars;
use crate::source::{SourceOffset, Sources, Span};
use crate::text::{Quoted, fold_name, is_undecodable};
use foldhash::{HashMap, HashSet};
use std::path::Path;

/// The folders, inside and beside that of an avatar list, in which its models may lie.
const MODEL_FOLDERS: [&str; 2] = ["avatars", "models"];

/// What was found in one sequence or avatar list.
pub struct CheckedCompanion {
    pub name: String,
    pub problems: Problems,
    pub advice: Problems,
    /// The text of an avatar list that could be read.
    pub sources: Option<Sources>,
}

/// Whether a name is that of a sequence or an avatar list.
pub fn is_companion(name: &str) -> bool {
    (names::is_sequence(name) || is_avatar_list(name)) && !names::is_macos_metadata(name)
}

fn is_avatar_list(name: &str) -> bool {
    names::last_part(name).eq_ignore_ascii_case("avatars.dat")
}

/// Whether a name is that of an avatar list, or of the zip that usually holds one.
pub fn may_be_avatar_list(name: &str) -> bool {
    let query = FileQuery::avatar_list();
    query.rank(names::last_part(name)).is_some()
}

pub(super) fn holds_companions(archive: &Archive) -> bool {
    archive.position(is_companion).is_some()
}

impl Loader {
    /// Checks a sequence or an avatar list, or all of those in a zip.
    pub(crate) fn check_companions(&self, path: &Path) -> Vec<CheckedCompanion> {
        let mut checked = Vec::new();
        for file in self.companions_at(path) {
            let name = file.name();
            let mut advice = Problems::default();
            let outcome = if is_avatar_list(&name) {
                self.check_avatar_list(&file, path)
            } else {
                let sequence = self.read_sequence(&file);
                if let Ok(sequence) = &sequence {
                    advice = sequence.advice();
                }
                sequence.map(|_| (Problems::default(), None))
            };
            let (problems, sources) = outcome.unwrap_or_else(|problem| (problem.into(), None));
            checked.push(CheckedCompanion {
                name,
                problems,
                advice,
                sources,
            });
        }
        checked
    }

    fn companions_at(&self, path: &Path) -> Vec<FileRef> {
        let file = FileRef::File(path.to_owned());
        if is_companion(&file.name()) {
            return vec![file];
        }
        // Whoever looked for models in the zip has reported its failure.
        let Ok(Contents::Archive(archive)) = file.open(&self.options, FILE_BYTES) else {
            return Vec::new();
        };
        let mut files = Vec::new();
        for (position, entry) in archive.entries.iter().enumerate() {
            if is_companion(&entry.name) {
                files.push(FileRef::Entry(archive.clone(), position));
            }
        }
        files
    }

    /// `path` is that of the list, or of its zip.
    fn check_avatar_list(
        &self,
        list: &FileRef,
        path: &Path,
    ) -> Result<(Problems, Option<Sources>), Problem> {
        let bytes = list.read(&self.options, SEQUENCE_BYTES)?;
        let sources = Sources::new(&list.name(), self.options.encoding.decode(bytes));
        let model_path = self.avatar_model_path(list, folder_of(path));
        let shared_sequences = self.keys_of(&self.sequence_files(&Origin::File(path.to_owned())));
        let mut zipped_sequences = HashMap::<String, HashSet<String>>::default();

        let mut reporter = Reporter::default();
        for avatar in avatars::parse(&sources.main().text) {
            let model = find_model(&model_path, &avatar.geometry);
            if model.is_none() && !avatar.geometry.is_empty() {
                let start = avatar.geometry_start;
                report_missing(&mut reporter, Missing::Model, &avatar.geometry, start);
            }
            for avatar_move in &avatar.moves {
                let key = sequence_key(&avatar_move.sequence);
                let mut is_found = shared_sequences.contains(&key);
                if !is_found && let Some(model) = &model {
                    let own = zipped_sequences
                        .entry(model.name())
                        .or_insert_with(|| self.keys_of(&self.sequences_in_zip(model)));
                    is_found = own.contains(&key);
                }
                if !is_found {
                    let start = avatar_move.sequence_start;
                    report_missing(
                        &mut reporter,
                        Missing::Sequence,
                        &avatar_move.sequence,
                        start,
                    );
                }
            }
        }
        Ok((reporter.finish(&sources), Some(sources)))
    }

    fn avatar_model_path(&self, list: &FileRef, folder: &Path) -> SearchPath {
        let mut path = SearchPath::default();
        if let FileRef::Entry(archive, entry) = list {
            path.push(SearchLocation::Archive(archive.clone(), *entry));
        }
        path.push(SearchLocation::Folder(self.listing(folder)));
        for name in MODEL_FOLDERS {
            for companion in self.companion_folders(folder, name) {
                path.push(SearchLocation::Folder(self.listing(&companion)));
            }
        }
        path
    }

    fn keys_of(&self, sequences: &[FileRef]) -> HashSet<String> {
        let keys = sequences.iter().map(|file| fold_name(&self.stem_of(file)));
        keys.filter(|key| !is_undecodable(key)).collect()
    }
}

fn find_model(path: &SearchPath, geometry: &str) -> Option<FileRef> {
    if is_undecodable(geometry) {
        return None;
    }
    // The stem finds the zip of a model in any format: `bird.zip` for `bird.cob`.
    for name in [geometry, names::stem(geometry)] {
        if let Some(file) = path.find(&FileQuery::include(name)).into_iter().next() {
            return Some(file);
        }
    }
    None
}

#[derive(Clone, Copy)]
enum Missing {
    Model,
    Sequence,
}

fn report_missing(reporter: &mut Reporter, missing: Missing, name: &str, start: usize) {
    let span = Span::new(SourceOffset::default().after(start), name.len());
    let quoted = Quoted(name);
    if is_undecodable(name) {
        reporter.report(Code::UndecodableName, span, || {
            format!(
                "the name {quoted} holds bytes that cannot be decoded, so it matches nothing; \
                 choose the encoding that the list was saved in"
            )
        });
        return;
    }
    match missing {
        Missing::Model => reporter.report(Code::MissingModel, span, || {
            format!(
                "model {quoted} is not found; put it beside this list or in an `avatars` folder"
            )
        }),
        Missing::Sequence => reporter.report(Code::MissingSequence, span, || {
            format!("sequence {quoted} is not found; put it in a `seqs` folder")
        }),
    }
}
