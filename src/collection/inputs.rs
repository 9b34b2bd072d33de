//! The files that a run works on, and the count of those that it passes over.

use crate::assets::walk::{self, Depth};
use crate::assets::{LoadFailure, Loader, ModelList, Origin, ZipContents, ZippedModels};
use crate::model::Model;
use crate::panics;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::text::{counted, grouped, printable};
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// A zip of no more models than this is read by one thread.
const MOST_SERIAL_MODELS: usize = 16;

/// A file that may hold models.
pub struct Input {
    pub path: PathBuf,
    discovery: Discovery,
}

/// How an input came to be one.
enum Discovery {
    NamedByUser,
    FoundInFolder,
    /// The search of a folder met it, but could not read it.
    Unlisted(Problem),
}

/// Why an input gave no model.
pub enum NoModel {
    /// It is a zip of other things that a folder search came across. That is no error.
    PassedOver(ZipContents),
    Failed(Problem),
}

/// The file that `path` names or, for a folder, every file below it that may be a model.
pub fn find(path: &Path) -> Vec<Input> {
    find_where(path, walk::may_be_model)
}

/// Like [`find`], for the files in a folder whose path passes a test.
pub fn find_where(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<Input> {
    if !path.is_dir() {
        return vec![Input {
            path: path.to_owned(),
            discovery: Discovery::NamedByUser,
        }];
    }
    let (files, failures) = walk::find_files(path, Depth::All, is_wanted);
    let mut inputs: Vec<Input> = files.into_iter().map(Input::found_in_folder).collect();
    for (path, problem) in failures {
        let discovery = Discovery::Unlisted(problem);
        inputs.push(Input { path, discovery });
    }
    inputs
}

/// The name of a model in `file`, within the first of `roots` that is a folder around it.
pub fn name_within(name: &str, file: &Path, roots: &[PathBuf]) -> String {
    let mut folders = roots.iter().filter(|root| *root != file);
    match folders.find_map(|root| Path::new(name).strip_prefix(root).ok()) {
        Some(relative) => relative.to_string_lossy().into_owned(),
        None => name.to_owned(),
    }
}

impl Input {
    /// A file that is passed over if it turns out to be a zip of other things.
    pub fn found_in_folder(path: PathBuf) -> Input {
        let discovery = Discovery::FoundInFolder;
        Input { path, discovery }
    }

    pub fn is_named_by_user(&self) -> bool {
        matches!(self.discovery, Discovery::NamedByUser)
    }

    /// Loads its model. Of a zip of several, that is the chosen one or else the first.
    pub fn load(&self, loader: &Loader) -> Result<Model, NoModel> {
        let loaded = loader.load_origin(&self.origin()?, &Progress::default());
        loaded.map_err(|failure| self.classify(failure))
    }

    /// Opens it, so that each of its models can be loaded.
    pub fn open(&self, loader: &Loader) -> Result<ModelList, NoModel> {
        let origin = self.origin()?;
        let opened = panics::catch(|| loader.open_models(&origin)).map_err(NoModel::Failed)?;
        opened.map_err(|failure| self.classify(failure))
    }

    /// Whether its models are worth opening it a second time for, to share them among the cores.
    pub fn is_large_zip(&self, models: &ZippedModels) -> bool {
        // A pipe cannot be opened a second time.
        models.count() > MOST_SERIAL_MODELS && self.path.is_file()
    }

    fn origin(&self) -> Result<Origin, NoModel> {
        match &self.discovery {
            Discovery::Unlisted(problem) => Err(NoModel::Failed(problem.clone())),
            Discovery::NamedByUser | Discovery::FoundInFolder => {
                Ok(Origin::File(self.path.clone()))
            }
        }
    }

    fn classify(&self, failure: LoadFailure) -> NoModel {
        match failure {
            LoadFailure::NoModel { holds, .. } if !self.is_named_by_user() => {
                NoModel::PassedOver(holds)
            }
            other => NoModel::Failed(other.into_problem()),
        }
    }
}

/// The zips that were passed over, by what they hold. It displays as whole lines, or as nothing if there were none.
#[derive(Default)]
pub struct PassedOver(BTreeMap<ZipContents, ZipCount>);

struct ZipCount {
    count: u64,
    first: PathBuf,
}

impl PassedOver {
    pub fn count(&self) -> u64 {
        self.0.values().map(|zips| zips.count).sum()
    }

    pub fn add(&mut self, path: &Path, contents: ZipContents) {
        let zips = self.0.entry(contents).or_insert_with(|| ZipCount {
            count: 0,
            first: path.to_owned(),
        });
        zips.count += 1;
    }
}

impl fmt::Display for PassedOver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.count();
        if total == 0 {
            return Ok(());
        }
        let verb = if total == 1 { "was" } else { "were" };
        let files = counted(total, "zip file");
        writeln!(formatter, "{files} with no model {verb} passed over:")?;
        for (contents, zips) in &self.0 {
            writeln!(
                formatter,
                "{:>9}  with {}, such as {}",
                grouped(zips.count),
                contents.description(),
                printable(&zips.first.to_string_lossy())
            )?;
        }
        Ok(())
    }
}
