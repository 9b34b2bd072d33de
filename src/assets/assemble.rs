//! The steps from a script's text to a model: read it, read its includes, find its images and build its scene.

use super::includes::{self, SourceScope};
use super::loader::Loader;
use super::misspelt::ImageMentions;
use super::script::Script;
use super::search_path::{SearchPath, SearchPathBuilder};
use super::{names, sniff, textures};
use crate::images::FilmStrips;
use crate::model::{Format, Model, Provenance, TextureLookup};
use crate::problem::{Problem, Reporter};
use crate::progress::Progress;
use crate::scene::Scene;
use crate::source::Sources;
use crate::tree::{MaterialId, Tree};
use crate::{limits, rwx, xpgl};
use foldhash::{HashMap, HashSet};

/// A model while it is being loaded.
pub struct Assembly<'a> {
    pub loader: &'a Loader,
    pub progress: &'a Progress,
    pub sources: Sources,
    /// One for each source that has been read into the tree.
    pub scopes: Vec<SourceScope>,
    pub tree: Tree,
    pub problems: Reporter,
    pub provenance: Provenance,
    pub image_mentions: ImageMentions,
    /// The images that came with an imported script, by the names that it has for them.
    pub own_images: HashMap<String, TextureLookup>,
}

pub fn assemble(
    loader: &Loader,
    script: Script,
    own_images: HashMap<String, TextureLookup>,
    progress: &Progress,
) -> Result<Model, Problem> {
    progress.check_cancelled()?;
    let mut provenance = Provenance::default();
    script.record(&mut provenance);
    let mut assembly = Assembly {
        loader,
        progress,
        sources: Sources::new(&script.name, script.text),
        scopes: Vec::new(),
        tree: Tree::default(),
        problems: Reporter::default(),
        provenance,
        image_mentions: ImageMentions::default(),
        own_images,
    };
    let format = assembly.read_main_source()?;

    // Listing a large folder takes time, so it is only done for a model that names another file.
    let mut search_paths = SearchPathBuilder::new(loader);
    let mut search_path = SearchPath::default();
    if assembly.names_other_files() {
        search_path = search_paths.for_model(script.file.as_ref());
    }
    assembly.scopes.push(SourceScope {
        root: Tree::ROOT,
        first_material: MaterialId::new(0),
        search_path,
    });
    includes::read_all(&mut assembly, script.file.as_ref(), &mut search_paths)?;

    let textures = match format {
        Format::Rwx => textures::find_for_script(&mut assembly)?,
        Format::Xpgl(_) => textures::find_for_xpgl(&mut assembly)?,
    };
    assembly.record_folders();

    progress.check_cancelled()?;
    let scene = Scene::build(assembly.tree, &mut assembly.problems)?;
    let model = Model {
        problems: assembly.problems.finish(&assembly.sources),
        sources: assembly.sources,
        scene,
        format,
        textures,
        provenance: assembly.provenance,
    };
    check_merged_pixels(&model)?;
    Ok(model)
}

impl Assembly<'_> {
    fn read_main_source(&mut self) -> Result<Format, Problem> {
        let source = self.sources.main();
        let is_named_xpgl = names::has_extension(names::without_gz(&source.name), &["xpgl"]);
        if is_named_xpgl || xpgl::has_header(&source.text) {
            let header = xpgl::read(source, &mut self.tree, &mut self.problems, self.progress)?;
            return Ok(Format::Xpgl(header));
        }
        if !rwx::is_script(&source.text) {
            return Err(sniff::not_a_model(
                "text, but neither an RWX script nor XPGL",
            ));
        }
        rwx::read(source, &mut self.tree, &mut self.problems, self.progress)?;
        Ok(Format::Rwx)
    }

    fn names_other_files(&self) -> bool {
        !self.tree.includes.is_empty() || !self.tree.textures.is_empty()
    }

    fn record_folders(&mut self) {
        let mut seen = HashSet::default();
        for scope in &self.scopes {
            for folder in scope.search_path.folders() {
                if seen.insert(folder) {
                    self.provenance.folders.push(folder.to_owned());
                }
            }
        }
    }
}

/// A few textures and a few masks can make very many pairs, each of which becomes an image of its own.
fn check_merged_pixels(model: &Model) -> Result<(), Problem> {
    let mut pairs = HashSet::default();
    let mut pixels = 0;
    for material in &model.scene.tree.materials {
        let pair = material.textures;
        if pair.mask.is_none() || !pairs.insert(pair) {
            continue;
        }
        if let Some(texture) = model.masked_texture(pair, FilmStrips::Off) {
            let (width, height) = texture.size();
            pixels += u64::from(width) * u64::from(height);
        }
        if pixels > limits::MODEL_PIXELS {
            return Err(Problem::past_limit(
                limits::MODEL_PIXELS,
                "pixels in its images, once masks are merged into textures",
            ));
        }
    }
    Ok(())
}
