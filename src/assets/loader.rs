//! Ties the readers, the look-up and the scene together.

use super::archive::Password;
use super::cache::Caches;
use super::includes::Includer;
use super::script::{ModelFile, Script};
use super::search_path::{self, Bundle, FileRef, SearchLocation};
use super::textures::{self, TextureLookup};
use super::{bytes, names, sniff};
use crate::images::FilmStrips;
use crate::images::Image;
use crate::model::{Format, Model, Provenance};
use crate::problem::{Problem, Reporter};
use crate::progress::Progress;
use crate::scene::Scene;
use crate::source::Sources;
use crate::tree::{TextureId, Tree};
use crate::{limits, rwx, xpgl};
use foldhash::HashSet;
use index_vec::IndexVec;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a load needs besides the model's own path.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// More folders in which to look for textures and includes, after the usual ones.
    pub texture_folders: Vec<PathBuf>,
    /// The image for an XPGL file, which names none.
    pub texture: Option<PathBuf>,
    /// Image files that stand in for textures, each with the texture's name as the script writes it.
    pub substitutes: Vec<(String, PathBuf)>,
    /// The password of locked zip archives.
    pub password: Option<Password>,
    /// Which model to take from a zip that holds several.
    pub entry: Option<String>,
    /// The encoding of scripts, of file names that are not Unicode, and of the password.
    pub encoding: crate::text::Encoding,
}

/// Loads models. Its clones share folder listings and decoded images, and may be used from many threads.
#[derive(Clone, Default)]
pub struct Loader {
    /// How it loads.
    pub options: Options,
    pub(crate) caches: Arc<Caches>,
    /// What the model is a copy of. Its textures are looked for there as well.
    pub(crate) original: Option<Origin>,
}

/// Where a model comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(PathBuf),
    /// One file of a bundle, by name.
    Bundled(Bundle, &'static str),
}

impl Origin {
    pub fn item(&self) -> FileRef {
        match *self {
            Origin::File(ref path) => FileRef::File(path.clone()),
            Origin::Bundled(files, name) => FileRef::Bundled(
                name,
                files
                    .iter()
                    .find(|file| file.0 == name)
                    .map_or(&[], |file| file.1),
            ),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Origin::File(path) => Some(path),
            Origin::Bundled(..) => None,
        }
    }

    pub fn file_name(&self) -> String {
        names::last_part(&self.item().name()).to_owned()
    }
}

/// Loads a model with its includes and textures.
///
/// Bad lines do not stop the load: see [`Model::problems`]. The error is for a file that cannot be read, is no model,
/// or is past a limit.
pub fn load(path: impl AsRef<Path>) -> Result<Model, Problem> {
    Loader::default().load(path)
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
        self.load_opened(
            self.open(&origin)?,
            &origin,
            self.options.entry.as_deref(),
            &Progress::default(),
        )
    }

    /// Reads a model that lies in no folder. `name` appears in its problems, and its extension may choose the format.
    pub fn load_bytes(&self, name: &str, bytes: Vec<u8>) -> Result<Model, Problem> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(bytes::too_large(limits::FILE_BYTES));
        }
        self.build(
            name,
            sniff::model_text(bytes)?,
            Provenance::default(),
            &|| self.named_locations().collect(),
            &Progress::default(),
        )
    }

    pub(crate) fn open(&self, origin: &Origin) -> Result<ModelFile, Problem> {
        ModelFile::new(origin.item(), self.password())
    }

    /// `progress` hears what fraction of the text has been read.
    pub(crate) fn load_opened(
        &self,
        opened: ModelFile,
        origin: &Origin,
        entry: Option<&str>,
        progress: &Progress,
    ) -> Result<Model, Problem> {
        let script = opened.script(entry, self.password())?;
        let mut provenance = Provenance {
            editable: vec![script.editable_path()],
            ..Provenance::default()
        };
        if let FileRef::Entry(archive, entry) = &script.item {
            provenance.entry = Some(entry.name.clone());
            provenance.entries = archive.scripts().map(|entry| entry.name.clone()).collect();
        }
        let Script { item, text } = script;
        self.build(
            &item.name(),
            text,
            provenance,
            &|| self.locations(&item, origin),
            progress,
        )
    }

    pub(crate) fn password(&self) -> Option<&Password> {
        self.options.password.as_ref()
    }

    fn named_locations(&self) -> impl Iterator<Item = SearchLocation> {
        self.options
            .texture_folders
            .iter()
            .map(|folder| SearchLocation::Folder(self.caches.listing(folder)))
    }

    /// A model's own folder, then the `textures` folders in it and beside it.
    pub(crate) fn usual_folders(&self, model: &Path) -> Vec<PathBuf> {
        let folder = search_path::folder_of(model);
        [
            vec![folder.to_owned()],
            search_path::companion_folders(&self.caches, folder, "textures"),
        ]
        .concat()
    }

    fn locations(&self, item: &FileRef, origin: &Origin) -> Vec<SearchLocation> {
        let mut locations = self.own_locations(item, origin);
        if let Some(original) = &self.original {
            let script = self
                .open(original)
                .and_then(|opened| opened.script(None, self.password()));
            locations.extend(self.own_locations(
                &script.map_or(original.item(), |script| script.item),
                original,
            ));
        }
        locations.extend(self.named_locations());
        locations
    }

    fn own_locations(&self, item: &FileRef, origin: &Origin) -> Vec<SearchLocation> {
        let mut locations = Vec::new();
        if let FileRef::Entry(archive, entry) = item {
            locations.push(SearchLocation::archive(archive.clone(), entry));
        }
        match origin {
            Origin::File(path) => locations.extend(
                self.usual_folders(path)
                    .iter()
                    .map(|folder| SearchLocation::Folder(self.caches.listing(folder))),
            ),
            Origin::Bundled(files, _) => locations.push(SearchLocation::Bundle(files)),
        }
        locations
    }

    /// `shelves` is only called if the model names another file, since listing a large folder takes time.
    fn build(
        &self,
        name: &str,
        text: String,
        mut provenance: Provenance,
        locations: &dyn Fn() -> Vec<SearchLocation>,
        progress: &Progress,
    ) -> Result<Model, Problem> {
        let (mut sources, mut tree, mut problems) = (
            Sources::new(name, text),
            Tree::default(),
            Reporter::default(),
        );
        let source = sources.main();
        let format = if names::has_extension(names::without_gz(name), &["xpgl"])
            || xpgl::has_header(&source.text)
        {
            Format::Xpgl(xpgl::read(source, &mut tree, &mut problems, progress)?)
        } else if rwx::is_script(&source.text) {
            rwx::read(source, &mut tree, &mut problems, progress).map(|_| Format::Rwx)?
        } else {
            return Err(sniff::not_a_model(
                "text, but neither an RWX script nor XPGL",
            ));
        };

        let mut locations = if tree.includes.is_empty() && tree.textures.is_empty() {
            Vec::new()
        } else {
            locations()
        };
        let Provenance {
            editable,
            includes: wanted,
            ..
        } = &mut provenance;
        Includer {
            locations: &mut locations,
            password: self.password(),
            sources: &mut sources,
            editable,
            wanted,
            tree: &mut tree,
            problems: &mut problems,
        }
        .resolve_all()?;
        let textures = match format {
            Format::Rwx => self.script_textures(&tree, &locations, &mut problems)?,
            Format::Xpgl(_) => self.xpgl_texture(name, &tree, &locations, &mut problems)?,
        };
        provenance.folders = locations
            .iter()
            .filter_map(SearchLocation::folder)
            .map(Path::to_owned)
            .collect();

        let scene = Scene::build(tree, &mut problems)?;
        let model = Model {
            problems: problems.finish(&sources),
            sources,
            scene,
            format,
            textures,
            provenance,
        };
        check_merged_pixels(&model)?;
        Ok(model)
    }

    fn script_textures(
        &self,
        tree: &Tree,
        locations: &[SearchLocation],
        problems: &mut Reporter,
    ) -> Result<IndexVec<TextureId, TextureLookup>, Problem> {
        let candidates = |name: &str| {
            let substitutes = self
                .options
                .substitutes
                .iter()
                .rev()
                .filter(|(own, _)| own.eq_ignore_ascii_case(name));
            substitutes
                .map(|(_, path)| FileRef::File(path.clone()))
                .chain(textures::candidates(locations, name))
                .collect()
        };
        let lists: Vec<_> = tree
            .textures
            .iter()
            .map(|texture| candidates(&texture.name))
            .collect();
        let lookups = textures::fetch_all(&lists, &self.caches, self.password())?;
        for (texture, lookup) in tree.textures.iter().zip(&lookups) {
            if let Some(code) = lookup.code() {
                problems.report(code, texture.source_offset, || {
                    lookup.message(&texture.name, locations)
                });
            }
        }
        Ok(lookups.into_iter().collect())
    }

    /// The user's image, else one of the same stem, else a checkerboard.
    fn xpgl_texture(
        &self,
        name: &str,
        tree: &Tree,
        locations: &[SearchLocation],
        problems: &mut Reporter,
    ) -> Result<IndexVec<TextureId, TextureLookup>, Problem> {
        let Some(texture) = tree.textures.first() else {
            return Ok(IndexVec::default());
        };
        let (name, candidates) = match &self.options.texture {
            Some(path) => (
                path.to_string_lossy().into_owned(),
                vec![FileRef::File(path.clone())],
            ),
            None => (
                names::stem(name).to_owned(),
                textures::candidates(locations, &format!("{}.png", names::stem(name))),
            ),
        };
        let mut lookups = textures::fetch_all(&[candidates], &self.caches, self.password())?;
        for lookup in lookups.iter_mut().filter(|lookup| lookup.image().is_none()) {
            if let (TextureLookup::Failed { .. }, Some(code)) = (&lookup, lookup.code()) {
                problems.report(code, texture.source_offset, || {
                    lookup.message(&name, locations)
                });
            }
            *lookup = TextureLookup::Found {
                picture: Arc::new(Image::checkerboard()),
                file: "built-in checkerboard".to_owned(),
            };
        }
        Ok(lookups.into_iter().collect())
    }
}

/// A few textures and a few masks can make very many pairs, each of which becomes an image of its own.
fn check_merged_pixels(model: &Model) -> Result<(), Problem> {
    let masked = model
        .scene
        .tree
        .materials
        .iter()
        .map(|material| material.textures)
        .filter(|pair| pair.mask.is_some());
    let sizes = masked
        .collect::<HashSet<_>>()
        .into_iter()
        .filter_map(|pair| model.masked_texture(pair, FilmStrips::Off))
        .map(|skin| skin.size());
    match sizes.fold(0u64, |sum, (width, height)| {
        sum.saturating_add(u64::from(width) * u64::from(height))
    }) {
        ..=limits::MODEL_PIXELS => Ok(()),
        _ => Err(Problem::past_limit(
            limits::MODEL_PIXELS,
            "pixels in its images, once masks are merged into textures",
        )),
    }
}
