//! What the page knows, in the form in which its script reads it.

use super::public_paths::PublicPaths;
use super::thumbnails::Id;
use crate::assets::names;
use crate::collection::{Collection, ModelRecord, TextureEntry, TextureUsage};
use crate::limits;
use crate::model::Model;
use crate::problem::Problem;
use crate::source::Sources;
use crate::text::printable;
use serde::Serialize;
use std::path::MAIN_SEPARATOR;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Serialize)]
pub struct SiteData {
    pub title: String,
    /// In natural order.
    models: Vec<ModelData>,
    textures: Vec<TextureData>,
}

#[derive(Serialize)]
struct ModelData {
    id: Id,
    /// Its path within the folder, with forward slashes.
    file: String,
    /// `None` if it cannot be read. It then has no thumbnail.
    figures: Option<FiguresData>,
    errors: usize,
    warnings: usize,
    codes: Vec<&'static str>,
    problems: Vec<ProblemData>,
}

#[derive(Serialize)]
struct FiguresData {
    triangles: u64,
    lines: u64,
    points: u64,
    /// Width, height and depth, unless it draws nothing.
    size: Option<[f32; 3]>,
    /// `m`, or `units` in a format that has no scale.
    unit: &'static str,
}

#[derive(Serialize)]
pub struct ProblemData {
    code: &'static str,
    severity: &'static str,
    message: String,
    place: Option<PlaceData>,
}

#[derive(Serialize)]
struct PlaceData {
    /// The name of the script, which may be an include, without its folder.
    file: String,
    line: usize,
    /// The text before the fault, the fault itself, and the text after it.
    excerpt: [String; 3],
}

#[derive(Serialize)]
struct TextureData {
    id: Id,
    name: String,
    file: Option<String>,
    pixels: Option<[u32; 2]>,
    mask: bool,
    usage: &'static str,
    /// Positions in [`SiteData::models`].
    models: Vec<usize>,
}

impl SiteData {
    /// `problems` has an item for each model, which is `None` if that could not be read.
    pub fn new(
        collection: &Collection,
        problems: Vec<Option<Vec<ProblemData>>>,
        textures: &[TextureEntry],
        paths: &PublicPaths,
    ) -> Self {
        let mut models = Vec::new();
        for (record, listed) in collection.models.iter().zip(problems) {
            let failure = record
                .failure()
                .map(|problem| ProblemData::new(&problem, None, paths));
            let problems = listed.unwrap_or_else(|| Vec::from_iter(failure));
            models.push(ModelData::new(record, paths, problems));
        }
        SiteData {
            title: paths.title(),
            models,
            textures: textures
                .iter()
                .map(|texture| TextureData::new(texture, paths))
                .collect(),
        }
    }
}

/// It stays the same when the folder is moved, or other models come and go.
pub fn model_id(record: &ModelRecord, paths: &PublicPaths) -> Id {
    Id::of((paths.relative(&record.path), &record.entry))
}

fn with_forward_slashes(path: &str) -> String {
    path.replace(MAIN_SEPARATOR, "/")
}

impl ModelData {
    fn new(record: &ModelRecord, paths: &PublicPaths, problems: Vec<ProblemData>) -> Self {
        let mut file =
            with_forward_slashes(&paths.show(&paths.relative(&record.path).to_string_lossy()));
        if let Some(entry) = &record.entry {
            file += &format!("/{entry}");
        }
        let figures = record.figures.map(|figures| FiguresData {
            triangles: figures.counts.triangles,
            lines: figures.counts.lines,
            points: figures.counts.points,
            size: figures
                .metres()
                .or(figures.size)
                .map(|size| size.as_vec3().to_array()),
            unit: if figures.metres_per_unit.is_some() {
                "m"
            } else {
                "units"
            },
        });
        ModelData {
            id: model_id(record, paths),
            file: printable(&file),
            figures,
            errors: record.errors,
            warnings: record.warnings,
            codes: record.codes.iter().map(|code| code.name()).collect(),
            problems,
        }
    }
}

impl TextureData {
    fn new(texture: &TextureEntry, paths: &PublicPaths) -> Self {
        let file = texture.file.as_deref();
        TextureData {
            id: Id::of(file.unwrap_or(&texture.name)),
            name: printable(&texture.name),
            file: file.map(|file| with_forward_slashes(&paths.show(file))),
            pixels: texture.pixels,
            mask: texture.is_mask,
            usage: match texture.usage {
                TextureUsage::Used => "used",
                TextureUsage::Missing => "missing",
                TextureUsage::Unreadable => "unreadable",
                TextureUsage::Shadowed => "shadowed",
                TextureUsage::Unused => "unused",
            },
            models: texture.models.clone(),
        }
    }
}

impl ProblemData {
    fn new(problem: &Problem, sources: Option<&Sources>, paths: &PublicPaths) -> Self {
        let place = problem.place.as_ref().zip(sources).map(|(place, sources)| {
            let excerpt = sources.excerpt(place.span);
            let before = &excerpt.text[..excerpt.word.start];
            let after = &excerpt.text[excerpt.word.end..];
            let word = &excerpt.text[excerpt.word];
            PlaceData {
                file: printable(names::last_part(&place.file)),
                line: place.line,
                excerpt: [before.trim_start(), word, after].map(str::to_owned),
            }
        });
        ProblemData {
            code: problem.code.name(),
            severity: problem.severity().name(),
            message: paths.show(&problem.message),
            place,
        }
    }
}

/// Takes the problems of models, with their lines, while the models are in memory.
pub struct ProblemLister<'a> {
    paths: &'a PublicPaths,
    listed: AtomicUsize,
}

impl<'a> ProblemLister<'a> {
    pub fn new(paths: &'a PublicPaths) -> Self {
        ProblemLister {
            paths,
            listed: AtomicUsize::new(0),
        }
    }

    /// The worst of a model's problems. Once the page has its fill of them, that is only one.
    pub fn list(&self, model: &Model) -> Vec<ProblemData> {
        let is_full = self.listed.load(Ordering::Relaxed) >= limits::CATALOG_PROBLEMS;
        let room = if is_full {
            1
        } else {
            limits::CATALOG_MODEL_PROBLEMS
        };
        let mut worst_first: Vec<&Problem> = model.problems.list().iter().collect();
        worst_first.sort_by_key(|problem| problem.severity());
        worst_first.truncate(room);
        self.listed.fetch_add(worst_first.len(), Ordering::Relaxed);

        let to_data = |problem| ProblemData::new(problem, Some(&model.sources), self.paths);
        worst_first.into_iter().map(to_data).collect()
    }
}
