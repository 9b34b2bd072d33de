//! Loads a model in another format: it becomes a script and its images, and is then assembled like any script.

use super::assemble;
use super::fetch::{self, ImageSearch};
use super::file_ref::FileRef;
use super::folders::{folder_of, or_current};
use super::loader::Loader;
use super::query::{FileQuery, ImageRole};
use super::script::Script;
use super::search_path::SearchPathBuilder;
use super::{names, sniff};
use crate::import::description::{Description, ImageIndex, ImageSource};
use crate::import::{self, Input, ScriptImages};
use crate::limits::FILE_BYTES;
use crate::model::{ImportedFormat, Model, TextureLookup};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::text::{Quoted, fold_name};
use foldhash::HashMap;
use index_vec::IndexVec;
use std::cell::RefCell;
use std::path::{Path, PathBuf};

/// A model's file, once it is unzipped.
pub struct ModelFile {
    pub name: String,
    /// Where it lies, unless it was given as bytes.
    pub file: Option<FileRef>,
    pub bytes: Vec<u8>,
}

impl ModelFile {
    /// What it is, unless it is a script or XPGL. A signature counts for more than an extension.
    pub fn imported_format(&self) -> Option<ImportedFormat> {
        if let Some(format) = import::format_by_signature(&self.bytes) {
            return Some(format);
        }
        let name = names::without_gz(&self.name);
        if names::has_extension(name, names::GLTF_EXTENSIONS) {
            return Some(ImportedFormat::Gltf);
        }
        names::has_extension(name, names::OBJ_EXTENSIONS).then_some(ImportedFormat::Obj)
    }
}

pub fn load(
    loader: &Loader,
    source: ModelFile,
    format: ImportedFormat,
    progress: &Progress,
) -> Result<Model, Problem> {
    let Imported {
        mut description,
        images,
        data_files,
    } = describe(loader, &source, format, progress)?;
    let ModelFile { name, file, bytes } = source;
    drop(bytes);
    let text = import::write_script(&description, &images, progress)?;
    let problems = std::mem::take(&mut description.problems);
    drop(description);

    // The user's copy of the script takes its place, and has the same images.
    let mut copies = loader.options.edited_copies.iter();
    if copies.any(|(original, _)| *original == name) {
        let copy = Script::new(name, file, Vec::new(), &loader.options, FILE_BYTES)?;
        return assemble::assemble(loader, copy, images.lookups, progress);
    }
    let script = Script::generated(name, file, text);
    let mut model = assemble::assemble(loader, script, images.lookups, progress)?;
    model.provenance.imported_from = Some(format);
    model.provenance.data_files = data_files;
    model.provenance.editable[0] = None;
    for problem in problems {
        model.problems.merge(problem.into());
    }
    Ok(model)
}

/// The images of the imported model whose script is being edited as a copy. Most of them lie in no file of their own.
pub fn images_of_original(
    loader: &Loader,
    progress: &Progress,
) -> Option<HashMap<String, TextureLookup>> {
    let file = loader
        .original_file()
        .filter(|file| !names::is_script(&file.name()))?;
    let source = ModelFile {
        name: file.name(),
        bytes: file.read(&loader.options, FILE_BYTES).ok()?,
        file: Some(file),
    };
    let imported = describe(loader, &source, source.imported_format()?, progress).ok()?;
    Some(imported.images.lookups)
}

struct Imported {
    description: Description,
    images: ScriptImages,
    data_files: Vec<PathBuf>,
}

fn describe(
    loader: &Loader,
    source: &ModelFile,
    format: ImportedFormat,
    progress: &Progress,
) -> Result<Imported, Problem> {
    if import::format_by_signature(&source.bytes).is_none() {
        sniff::check_is_text(&source.bytes, loader.options.encoding)?;
    }
    let file = source.file.as_ref();
    let data_files = RefCell::new(Vec::new());
    let read_file = |path: &str| {
        let found = loader.find_named_file(file, path);
        data_files
            .borrow_mut()
            .extend(place_on_disk(found.as_ref(), file, path));
        loader.read_named_file(found, path)
    };
    let input = Input {
        bytes: &source.bytes,
        encoding: loader.options.encoding,
        read_file: &read_file,
        progress,
    };
    let description = import::read(format, &input)?;
    let found = loader.find_images(&description, &source.name, file, progress)?;
    let images = import::prepare_images(&description, &found, names::stem(&source.name))?;
    Ok(Imported {
        description,
        images,
        data_files: data_files.take(),
    })
}

/// Where a buffer or a material file lies. One that is missing would lie beside the model.
fn place_on_disk(
    found: Option<&FileRef>,
    model_file: Option<&FileRef>,
    path: &str,
) -> Option<PathBuf> {
    match found {
        Some(file) => file.path().map(Path::to_owned),
        None => Some(folder_of(model_file?.path()?).join(names::last_part(path))),
    }
}

impl Loader {
    fn find_images(
        &self,
        description: &Description,
        model_name: &str,
        model_file: Option<&FileRef>,
        progress: &Progress,
    ) -> Result<IndexVec<ImageIndex, TextureLookup>, Problem> {
        let mut search_path = None;
        let mut searches = Vec::new();
        for source in &description.images {
            let mut candidates = Vec::new();
            match source {
                ImageSource::Embedded { name, bytes } => {
                    let name = if name.is_empty() { "image" } else { name };
                    candidates.push(FileRef::Embedded(
                        format!("{model_name}/{name}"),
                        bytes.clone(),
                    ));
                }
                ImageSource::File(path) => {
                    // A name without folders is left to the search, which knows in what order to try its endings.
                    if names::last_part(path) != path {
                        candidates.extend(model_file.and_then(|file| self.file_below(file, path)));
                    }
                    let search_path = search_path
                        .get_or_insert_with(|| SearchPathBuilder::new(self).for_model(model_file));
                    candidates.extend(search_path.find(&FileQuery::texture(path)));
                }
            }
            searches.push(ImageSearch {
                chosen: None,
                candidates,
                role: ImageRole::Texture,
            });
        }
        Ok(fetch::fetch_all(&searches, self, progress)?.into())
    }

    /// Finds a buffer or a material file. One that is named with its author's folders may lie beside the model.
    fn find_named_file(&self, model_file: Option<&FileRef>, path: &str) -> Option<FileRef> {
        let find = |path: &str| self.file_below(model_file?, path);
        find(path).or_else(|| find(names::last_part(path)))
    }

    fn read_named_file(&self, found: Option<FileRef>, path: &str) -> Result<Vec<u8>, String> {
        let Some(file) = found else {
            return Err(format!(
                "{} is not found in the model's folder; put it there",
                Quoted(path)
            ));
        };
        let bytes = file.read(&self.options, FILE_BYTES);
        bytes.map_err(|problem| format!("{} cannot be read: {problem}", Quoted(path)))
    }

    /// The file at a relative path, in any letter case, unless that leads out of the model's folder.
    fn file_below(&self, model_file: &FileRef, path: &str) -> Option<FileRef> {
        let parts = parts_of(path)?;
        match model_file {
            FileRef::File(model) => self.file_in_folder(folder_of(model), &parts),
            FileRef::Entry(archive, entry) => {
                let mut wanted = parts_of(&archive.entries[*entry].name)?;
                wanted.pop();
                wanted.extend(parts);
                let wanted = fold_name(&wanted.join("/"));
                let is_wanted = |name: &str| fold_name(name).replace('\\', "/") == wanted;
                Some(FileRef::Entry(
                    archive.clone(),
                    archive.position(is_wanted)?,
                ))
            }
            FileRef::Bundled(..) | FileRef::Embedded(..) => None,
        }
    }

    fn file_in_folder(&self, folder: &Path, parts: &[&str]) -> Option<FileRef> {
        // Each part is looked up in a listing, so that none can name a drive or a device.
        let mut path = folder.to_owned();
        for part in parts {
            path = self.listing(&path).find_exactly(part)?;
        }
        let real_folder = or_current(folder).canonicalize().ok()?;
        let stays_inside = path.canonicalize().ok()?.starts_with(real_folder);
        (stays_inside && path.is_file()).then_some(FileRef::File(path))
    }
}

/// The folders and the file of a path, unless it climbs above where it starts.
fn parts_of(path: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts)
}
