//! The ways to load a model.

use super::archive::Archive;
use super::cache::{Caches, Relisting};
use super::classify::ZipContents;
use super::file_ref::{Contents, FileRef, Origin};
use super::imported::{self, ModelFile};
use super::listing::Listing;
use super::options::Options;
use super::script::{self, Script};
use super::{assemble, bytes};
use crate::limits::FILE_BYTES;
use crate::model::Model;
use crate::problem::{Code, Problem};
use crate::progress::Progress;
use std::path::Path;
use std::sync::Arc;

/// Loads a model with its includes and textures. A glTF, OBJ, COB or RWG file is loaded as the script that it becomes.
///
/// Bad lines do not stop the load: see [`Model::problems`]. The error is for a file that cannot be read, is no model,
/// or is past a limit.
pub fn load(path: impl AsRef<Path>) -> Result<Model, Problem> {
    Loader::default().load(path)
}

/// Loads models. Its clones share folder listings and decoded images, and may be used from many threads.
///
/// Each load sees the files as they are then, so one loader can serve for the life of a program.
#[derive(Clone, Default)]
pub struct Loader {
    /// How it loads.
    pub options: Options,
    pub(crate) caches: Arc<Caches>,
    /// What the model is a copy of. Its textures are looked for there as well.
    pub(crate) original: Option<Origin>,
    pub(crate) relisting: Relisting,
}

/// Why there is no model.
#[derive(Clone, Debug)]
pub enum LoadFailure {
    /// The file is a zip of other things. A run over a folder passes it over.
    NoModel {
        holds: ZipContents,
        problem: Problem,
    },
    Unreadable(Problem),
}

impl LoadFailure {
    pub fn into_problem(self) -> Problem {
        match self {
            LoadFailure::NoModel { problem, .. } | LoadFailure::Unreadable(problem) => problem,
        }
    }

    /// The failure to load an entry. One that was only tried in case it was a script leaves the zip without a model.
    pub(super) fn in_archive(archive: &Archive, problem: Problem) -> LoadFailure {
        if archive.scripts.is_empty() && problem.code == Code::NotAModel {
            let holds = ZipContents::Other;
            return LoadFailure::NoModel { holds, problem };
        }
        LoadFailure::Unreadable(problem)
    }
}

impl From<Problem> for LoadFailure {
    fn from(problem: Problem) -> Self {
        LoadFailure::Unreadable(problem)
    }
}

impl Loader {
    /// A loader with empty caches.
    pub fn new(options: Options) -> Self {
        Loader {
            options,
            ..Loader::default()
        }
    }

    /// Like [`load`], with this loader's options.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Model, Problem> {
        let origin = Origin::File(path.as_ref().to_owned());
        self.load_origin(&origin, &Progress::default())
            .map_err(LoadFailure::into_problem)
    }

    /// Reads a model that lies in no folder: plain, gzipped or in a zip.
    ///
    /// `name` appears in its problems, and its extension may choose the format.
    pub fn load_bytes(&self, name: &str, bytes: Vec<u8>) -> Result<Model, Problem> {
        if bytes.len() as u64 > FILE_BYTES {
            return Err(bytes::too_large(FILE_BYTES));
        }
        let bytes = bytes::gunzip(bytes, FILE_BYTES)?;
        let contents = Contents::new(name, None, bytes, &self.options)?;
        self.load_contents(name.to_owned(), None, contents, &Progress::default())
            .map_err(LoadFailure::into_problem)
    }

    /// A clone for one run over many models. It lists each folder once, even if the run itself writes there.
    pub(crate) fn for_batch(&self) -> Loader {
        Loader {
            relisting: Relisting::Never,
            ..self.clone()
        }
    }

    /// Loads one model. `progress` hears what fraction of the text has been read, and can cancel the load.
    pub(crate) fn load_origin(
        &self,
        origin: &Origin,
        progress: &Progress,
    ) -> Result<Model, LoadFailure> {
        let file = origin.item();
        let contents = file.open(&self.options, FILE_BYTES)?;
        self.load_contents(file.name(), Some(file), contents, progress)
    }

    pub(super) fn load_contents(
        &self,
        name: String,
        file: Option<FileRef>,
        contents: Contents,
        progress: &Progress,
    ) -> Result<Model, LoadFailure> {
        match contents {
            Contents::Bytes(bytes) => {
                Ok(self.load_file(ModelFile { name, file, bytes }, progress)?)
            }
            Contents::Archive(archive) => {
                let entry = script::choose_entry(&archive, self.options.entry.as_deref())?;
                self.load_entry(&archive, entry, progress)
                    .map_err(|problem| LoadFailure::in_archive(&archive, problem))
            }
        }
    }

    pub(super) fn load_entry(
        &self,
        archive: &Arc<Archive>,
        entry: usize,
        progress: &Progress,
    ) -> Result<Model, Problem> {
        let file = FileRef::Entry(archive.clone(), entry);
        let source = ModelFile {
            name: file.name(),
            bytes: file.read(&self.options, FILE_BYTES)?,
            file: Some(file),
        };
        let mut model = self.load_file(source, progress)?;
        model.provenance.entry = Some(archive.entries[entry].name.clone());
        model.provenance.entries = archive.script_names.clone();
        Ok(model)
    }

    fn load_file(&self, source: ModelFile, progress: &Progress) -> Result<Model, Problem> {
        if let Some(format) = source.imported_format() {
            return imported::load(self, source, format, progress);
        }
        let ModelFile { name, file, bytes } = source;
        let script = Script::new(name, file, bytes, &self.options, FILE_BYTES)?;
        let images = imported::images_of_original(self, progress).unwrap_or_default();
        assemble::assemble(self, script, images, progress)
    }

    /// The bytes of one of a model's sources, unzipped but not decoded, so that a copy of them is exact.
    ///
    /// Of an imported model, they are those of its script.
    pub(crate) fn source_bytes(
        &self,
        origin: &Origin,
        model: &Model,
        source: usize,
    ) -> Result<Vec<u8>, Problem> {
        if model.provenance.imported_from.is_some() {
            return Ok(model.sources.main().text.as_bytes().to_vec());
        }
        let gone = || bytes::unreadable("the script is no longer where it was; reload the model");
        let Some(Some(address)) = model.provenance.addresses.get(source) else {
            return Err(gone());
        };
        let mut file = FileRef::File(address.path.clone());
        if let Origin::Bundled(bundle, _) = origin
            && let Some((name, _)) = bundle
                .iter()
                .find(|(name, _)| address.path == Path::new(name))
        {
            file = FileRef::Bundled(bundle, name);
        }
        for entry_name in &address.entries {
            let Contents::Archive(archive) = file.open(&self.options, FILE_BYTES)? else {
                return Err(gone());
            };
            let entry = archive.position(|name| name == entry_name);
            file = FileRef::Entry(archive, entry.ok_or_else(gone)?);
        }
        file.read(&self.options, FILE_BYTES)
    }

    /// The script that the model is a copy of. For a zip that is its entry, near which its textures lie.
    pub(super) fn original_file(&self) -> Option<FileRef> {
        let file = self.original.as_ref()?.item();
        if let Ok(Contents::Archive(archive)) = file.open(&self.options, FILE_BYTES)
            && let Ok(entry) = script::choose_entry(&archive, None)
        {
            return Some(FileRef::Entry(archive, entry));
        }
        Some(file)
    }

    pub(super) fn listing(&self, folder: &Path) -> Arc<Listing> {
        self.caches
            .listing(folder, self.options.encoding, self.relisting)
    }
}
