//! The catalogue: a static site about the models of a folder, which opens from disk and uses no network.
//!
//! The site is `index.html`, which holds the style, the script and all data, and a folder of thumbnails.

mod data;
mod page;
mod public_paths;
mod thumbnails;

use crate::assets::{Loader, Options, SearchedFolders, resolved};
use crate::camera::SnapshotOptions;
use crate::collection::{Collection, ModelRecord, inputs};
use crate::model::Model;
use crate::output::{self, OutputError, Overwrite};
use crate::problem::Problem;
use crate::render::{GpuError, OffscreenRenderer};
use data::{ProblemLister, SiteData};
use public_paths::PublicPaths;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use thumbnails::ThumbnailFiles;

const INDEX_PAGE: &str = "index.html";

pub struct Request<'a> {
    /// Folders of models, or files.
    pub paths: &'a [PathBuf],
    /// The folder that the site is written into.
    pub site: &'a Path,
    pub options: &'a Options,
    pub overwrite: Overwrite,
    /// How the models are drawn. The catalogue chooses the size.
    pub snapshot: SnapshotOptions<'a>,
}

/// A site that has been written.
pub struct Catalog {
    pub index_page: PathBuf,
    /// The index that it shows. Its paths are absolute.
    pub collection: Collection,
}

#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    #[error("{} is not written: {error}", path.display())]
    NotWritten { path: PathBuf, error: OutputError },
    #[error("textures are looked for in {}, so a thumbnail could become one; choose another folder", .0.display())]
    TextureFolder(PathBuf),
    /// The one file that was named cannot be read. In a folder, such a file is listed with its problem.
    #[error(transparent)]
    Unreadable(Problem),
    #[error("there is no model to list")]
    NoModels,
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the catalogue was cancelled")]
    Cancelled,
}

impl CatalogError {
    fn not_written(path: &Path, error: impl Into<OutputError>) -> Self {
        CatalogError::NotWritten {
            path: path.to_owned(),
            error: error.into(),
        }
    }
}

impl<'a> Request<'a> {
    /// A request that replaces only rwxview's own files, and draws the models as the gallery does.
    pub fn new(paths: &'a [PathBuf], site: &'a Path, options: &'a Options) -> Self {
        Request {
            paths,
            site,
            options,
            overwrite: Overwrite::OwnOutput,
            snapshot: SnapshotOptions::new(thumbnails::MODEL_SIZE),
        }
    }
}

/// Writes the site, loading each model once. The page comes last, so a run that ends early leaves the old one whole.
///
/// `report_progress` hears how many files are done and how many there are, and cancels the run by breaking.
pub fn write(
    request: &Request<'_>,
    report_progress: impl Fn(usize, usize) -> ControlFlow<()> + Sync,
) -> Result<Catalog, CatalogError> {
    let index_page = request.site.join(INDEX_PAGE);
    let page_error = |error| CatalogError::not_written(&index_page, error);
    output::check_replaceable(&index_page, request.overwrite).map_err(page_error)?;

    let roots: Vec<PathBuf> = request
        .paths
        .iter()
        .map(|path| public_paths::absolute(path))
        .collect();
    let loader = Loader::new(public_paths::with_absolute_paths(request.options)).for_batch();
    let public_paths = PublicPaths::new(&roots, &loader.options);
    let renderer = OffscreenRenderer::default();
    let thumbnails = ThumbnailFiles::new(request, &renderer);
    refuse_texture_folder(thumbnails.folder(), &roots, &loader)?;

    let problem_lister = ProblemLister::new(&public_paths);
    let first_error = OnceLock::new();
    let visit = |model: &Model, record: &ModelRecord| {
        if first_error.get().is_none()
            && let Err(error) = thumbnails.write(model, &data::model_id(record, &public_paths))
        {
            _ = first_error.set(error);
        }
        problem_lister.list(model)
    };
    let report_or_stop = |done, total| {
        if report_progress(done, total).is_break() {
            _ = first_error.set(CatalogError::Cancelled);
        }
        match first_error.get() {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    };
    let (collection, problems) = std::thread::scope(|scope| {
        // The device starts while the first models load.
        scope.spawn(|| renderer.warm_up());
        Collection::build(&roots, &loader, report_or_stop, visit)
    });
    if let Some(error) = first_error.into_inner() {
        return Err(error);
    }
    refuse_empty(&collection)?;

    let textures = collection.textures(&loader);
    thumbnails.write_spare_textures(&textures, &loader)?;
    let data = SiteData::new(&collection, problems, &textures, &public_paths);
    let html = page::html(&data).map_err(page_error)?;
    output::write(&index_page, &html, request.overwrite).map_err(page_error)?;
    thumbnails.remove_stale();
    Ok(Catalog {
        index_page,
        collection,
    })
}

fn refuse_texture_folder(
    folder: &Path,
    roots: &[PathBuf],
    loader: &Loader,
) -> Result<(), CatalogError> {
    let inputs: Vec<_> = roots.iter().flat_map(|root| inputs::find(root)).collect();
    let models = inputs.iter().map(|input| input.path.as_path());
    if SearchedFolders::new(loader, models).contains(folder) {
        return Err(CatalogError::TextureFolder(resolved(folder)));
    }
    Ok(())
}

/// A mistyped path must not replace a good catalogue with an empty one.
fn refuse_empty(collection: &Collection) -> Result<(), CatalogError> {
    if collection.models.is_empty() {
        return Err(CatalogError::NoModels);
    }
    if let [only] = collection.models.as_slice()
        && let Some(problem) = only.failure()
        && collection.roots.contains(&only.path)
    {
        return Err(CatalogError::Unreadable(problem));
    }
    Ok(())
}
