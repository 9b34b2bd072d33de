//! Ties the readers, the look-up and the scene together.

use super::archive::Password;
use super::cache::Caches;
use super::includes::Includer;
use super::model::{Format, Model, Provenance};
use super::picture::Picture;
use super::script::{Opened, Script};
use super::shelf::{self, Bundle, Item, Shelf};
use super::skin::Films;
use super::textures::{self, Lookup};
use super::{bytes, names, sniff};
use crate::problem::{Problem, Reporter};
use crate::scene::Scene;
use crate::source::Sources;
use crate::tree::{List, TextureId, Tree};
use crate::{limits, rwx, xpgl};
use foldhash::HashSet;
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
    pub fn item(&self) -> Item {
        match *self {
            Origin::File(ref path) => Item::File(path.clone()),
            Origin::Bundled(files, name) => {
                Item::Bundled(name, files.iter().find(|file| file.0 == name).map_or(&[], |file| file.1))
            }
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
        Loader { options, ..Loader::default() }
    }

    /// Like [`load`], with this loader's options.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Model, Problem> {
        let origin = Origin::File(path.as_ref().to_owned());
        self.load_opened(self.open(&origin)?, &origin, self.options.entry.as_deref(), &|_| {})
    }

    /// Reads a model that lies in no folder. `name` appears in its problems, and its extension may choose the format.
    pub fn load_bytes(&self, name: &str, bytes: Vec<u8>) -> Result<Model, Problem> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(bytes::too_large(limits::FILE_BYTES));
        }
        self.build(name, sniff::model_text(bytes)?, Provenance::default(), &|| self.named_shelves().collect(), &|_| {})
    }

    pub(crate) fn open(&self, origin: &Origin) -> Result<Opened, Problem> {
        Opened::new(origin.item(), self.password())
    }

    /// `progress` hears what fraction of the text has been read.
    pub(crate) fn load_opened(
        &self,
        opened: Opened,
        origin: &Origin,
        entry: Option<&str>,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Model, Problem> {
        let script = opened.script(entry, self.password())?;
        let mut provenance = Provenance { editable: vec![script.editable_path()], ..Provenance::default() };
        if let Item::Entry(archive, entry) = &script.item {
            provenance.entry = Some(entry.name.clone());
            provenance.entries = archive.scripts().map(|entry| entry.name.clone()).collect();
        }
        let Script { item, text } = script;
        self.build(&item.name(), text, provenance, &|| self.shelves(&item, origin), progress)
    }

    pub(crate) fn password(&self) -> Option<&Password> {
        self.options.password.as_ref()
    }

    fn named_shelves(&self) -> impl Iterator<Item = Shelf> {
        self.options.texture_folders.iter().map(|folder| Shelf::Folder(self.caches.listing(folder)))
    }

    /// A model's own folder, then the `textures` folders in it and beside it.
    pub(crate) fn usual_folders(&self, model: &Path) -> Vec<PathBuf> {
        let folder = shelf::folder_of(model);
        [vec![folder.to_owned()], shelf::companion_folders(&self.caches, folder, "textures")].concat()
    }

    fn shelves(&self, item: &Item, origin: &Origin) -> Vec<Shelf> {
        let mut shelves = self.own_shelves(item, origin);
        if let Some(original) = &self.original {
            let script = self.open(original).and_then(|opened| opened.script(None, self.password()));
            shelves.extend(self.own_shelves(&script.map_or(original.item(), |script| script.item), original));
        }
        shelves.extend(self.named_shelves());
        shelves
    }

    fn own_shelves(&self, item: &Item, origin: &Origin) -> Vec<Shelf> {
        let mut shelves = Vec::new();
        if let Item::Entry(archive, entry) = item {
            shelves.push(Shelf::archive(archive.clone(), entry));
        }
        match origin {
            Origin::File(path) => {
                shelves.extend(self.usual_folders(path).iter().map(|folder| Shelf::Folder(self.caches.listing(folder))))
            }
            Origin::Bundled(files, _) => shelves.push(Shelf::Bundle(files)),
        }
        shelves
    }

    /// `shelves` is only called if the model names another file, since listing a large folder takes time.
    fn build(
        &self,
        name: &str,
        text: String,
        mut provenance: Provenance,
        shelves: &dyn Fn() -> Vec<Shelf>,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Model, Problem> {
        let (mut sources, mut tree, mut problems) = (Sources::new(name, text), Tree::default(), Reporter::default());
        let source = sources.main();
        let format = if names::has_extension(names::without_gz(name), &["xpgl"]) || xpgl::has_header(&source.text) {
            Format::Xpgl(xpgl::read(source, &mut tree, &mut problems, progress)?)
        } else if rwx::is_script(&source.text) {
            rwx::read(source, &mut tree, &mut problems, progress).map(|_| Format::Rwx)?
        } else {
            return Err(sniff::not_a_model("text, but neither an RWX script nor XPGL"));
        };

        let mut shelves = if tree.includes.is_empty() && tree.textures.is_empty() { Vec::new() } else { shelves() };
        let Provenance { editable, includes: wanted, .. } = &mut provenance;
        Includer {
            shelves: &mut shelves,
            password: self.password(),
            sources: &mut sources,
            editable,
            wanted,
            tree: &mut tree,
            problems: &mut problems,
        }
        .resolve_all()?;
        let textures = match format {
            Format::Rwx => self.script_textures(&tree, &shelves, &mut problems)?,
            Format::Xpgl(_) => self.xpgl_texture(name, &tree, &shelves, &mut problems)?,
        };
        provenance.folders = shelves.iter().filter_map(Shelf::folder).map(Path::to_owned).collect();

        let scene = Scene::build(tree, &mut problems)?;
        let model = Model { problems: problems.finish(&sources), sources, scene, format, textures, provenance };
        check_merged_pixels(&model)?;
        Ok(model)
    }

    fn script_textures(
        &self,
        tree: &Tree,
        shelves: &[Shelf],
        problems: &mut Reporter,
    ) -> Result<List<TextureId, Lookup>, Problem> {
        let candidates = |name: &str| {
            let substitutes = self.options.substitutes.iter().rev().filter(|(own, _)| own.eq_ignore_ascii_case(name));
            substitutes.map(|(_, path)| Item::File(path.clone())).chain(textures::candidates(shelves, name)).collect()
        };
        let lists: Vec<_> = tree.textures.iter().map(|texture| candidates(&texture.name)).collect();
        let lookups = textures::fetch_all(&lists, &self.caches, self.password())?;
        for (texture, lookup) in tree.textures.iter().zip(&lookups) {
            if let Some(code) = lookup.code() {
                problems.report(code, texture.spot, || lookup.message(&texture.name, shelves));
            }
        }
        Ok(lookups.into_iter().collect())
    }

    /// The user's image, else one of the same stem, else a checkerboard.
    fn xpgl_texture(
        &self,
        name: &str,
        tree: &Tree,
        shelves: &[Shelf],
        problems: &mut Reporter,
    ) -> Result<List<TextureId, Lookup>, Problem> {
        let Some(texture) = tree.textures.first() else { return Ok(List::default()) };
        let (name, candidates) = match &self.options.texture {
            Some(path) => (path.to_string_lossy().into_owned(), vec![Item::File(path.clone())]),
            None => {
                (names::stem(name).to_owned(), textures::candidates(shelves, &format!("{}.png", names::stem(name))))
            }
        };
        let mut lookups = textures::fetch_all(&[candidates], &self.caches, self.password())?;
        for lookup in lookups.iter_mut().filter(|lookup| lookup.picture().is_none()) {
            if let (Lookup::Failed { .. }, Some(code)) = (&lookup, lookup.code()) {
                problems.report(code, texture.spot, || lookup.message(&name, shelves));
            }
            *lookup =
                Lookup::Found { picture: Arc::new(Picture::checkerboard()), file: "built-in checkerboard".to_owned() };
        }
        Ok(lookups.into_iter().collect())
    }
}

/// A few textures and a few masks can make very many pairs, each of which becomes an image of its own.
fn check_merged_pixels(model: &Model) -> Result<(), Problem> {
    let masked = model.scene.tree.materials.iter().map(|material| material.textures).filter(|pair| pair.mask.is_some());
    let sizes = masked
        .collect::<HashSet<_>>()
        .into_iter()
        .filter_map(|pair| model.skin(pair, Films::Off))
        .map(|skin| skin.size());
    match sizes.fold(0u64, |sum, (width, height)| sum.saturating_add(u64::from(width) * u64::from(height))) {
        ..=limits::MODEL_PIXELS => Ok(()),
        _ => {
            Err(Problem::past_limit(limits::MODEL_PIXELS, "pixels in its images, once masks are merged into textures"))
        }
    }
}
