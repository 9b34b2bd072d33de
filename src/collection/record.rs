//! What the index keeps of one model.

use crate::model::{Model, TextureLookup};
use crate::problem::{Code, Problem, Problems, Severity};
use crate::text::{counted, rounded};
use crate::tree::Counts;
use foldhash::HashSet;
use glam::DVec3;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many of a model's problems are kept whole. The others are only counted, so that a record stays small.
const KEPT_PROBLEMS: usize = 8;

#[derive(Clone, Debug)]
pub struct ModelRecord {
    /// The file on disk.
    pub path: PathBuf,
    /// Its entry, if the file is a zip of several models.
    pub entry: Option<String>,
    /// `None` if it could not be read. Its one problem then says why.
    pub figures: Option<RecordFigures>,
    pub textures: Box<[Arc<TextureRecord>]>,
    /// The names of its bump, normal and specular maps, which are not looked for.
    pub undrawn_maps: Box<[String]>,
    pub errors: usize,
    pub warnings: usize,
    /// Every kind of problem that it has, each once.
    pub codes: Box<[Code]>,
    /// Its first few problems, errors before others.
    pub problems: Box<[ProblemRecord]>,
}

#[derive(Clone, Copy, Debug)]
pub struct RecordFigures {
    pub counts: Counts,
    /// Its width, height and depth in the file's units, unless it draws nothing.
    pub size: Option<DVec3>,
    /// `None` if the format has no scale.
    pub metres_per_unit: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct ProblemRecord {
    pub code: Code,
    /// Safe to print.
    pub message: Box<str>,
    /// `None` for a problem with the whole file.
    pub line: Option<usize>,
}

/// A name in a Texture command, and what became of it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct TextureRecord {
    /// As the script writes it.
    pub name: String,
    pub is_mask: bool,
    pub status: TextureStatus,
}

/// Each `file` is a full name, as in `textures/leaf.zip/leaf.bmp`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TextureStatus {
    Found { file: String, pixels: [u32; 2] },
    Unreadable { file: String },
    Missing,
}

impl ModelRecord {
    pub fn new(path: &Path, entry: Option<String>, model: &Model) -> ModelRecord {
        let figures = RecordFigures {
            counts: model.counts(),
            size: model.bounds(None).map(|bounds| bounds.max - bounds.min),
            metres_per_unit: model.format.metres_per_unit(),
        };
        ModelRecord {
            figures: Some(figures),
            textures: texture_records(model),
            undrawn_maps: model.scene.tree.undrawn_maps.iter().cloned().collect(),
            ..ModelRecord::with_problems(path, entry, &model.problems)
        }
    }

    pub fn unreadable(path: &Path, entry: Option<String>, problem: Problem) -> ModelRecord {
        ModelRecord::with_problems(path, entry, &Problems::from(problem))
    }

    fn with_problems(path: &Path, entry: Option<String>, problems: &Problems) -> ModelRecord {
        let mut codes: Vec<Code> = problems.list().iter().map(|problem| problem.code).collect();
        codes.sort_unstable();
        codes.dedup();

        let mut worst_first: Vec<&Problem> = problems.list().iter().collect();
        worst_first.sort_by_key(|problem| problem.severity());
        worst_first.truncate(KEPT_PROBLEMS);
        ModelRecord {
            path: path.to_owned(),
            entry,
            figures: None,
            textures: Box::default(),
            undrawn_maps: Box::default(),
            errors: problems.count(Severity::Error),
            warnings: problems.count(Severity::Warning),
            codes: codes.into(),
            problems: worst_first.into_iter().map(ProblemRecord::new).collect(),
        }
    }

    /// One record for all models of a zip: their counts added up, and the size of the box that would hold any of them.
    pub fn total(records: &[ModelRecord]) -> Option<ModelRecord> {
        let mut codes: Vec<Code> = records
            .iter()
            .flat_map(|record| record.codes.clone())
            .collect();
        codes.sort_unstable();
        codes.dedup();

        let mut problems: Vec<&ProblemRecord> =
            records.iter().flat_map(|record| &record.problems).collect();
        problems.sort_by_key(|problem| problem.code.severity());
        problems.truncate(KEPT_PROBLEMS);

        let mut seen = HashSet::default();
        let textures = records.iter().flat_map(|record| &record.textures);
        Some(ModelRecord {
            path: records.first()?.path.clone(),
            entry: None,
            figures: records
                .iter()
                .filter_map(|record| record.figures)
                .reduce(RecordFigures::plus),
            textures: textures
                .filter(|texture| seen.insert(*texture))
                .cloned()
                .collect(),
            undrawn_maps: records
                .iter()
                .flat_map(|record| record.undrawn_maps.clone())
                .collect(),
            errors: records.iter().map(|record| record.errors).sum(),
            warnings: records.iter().map(|record| record.warnings).sum(),
            codes: codes.into(),
            problems: problems.into_iter().cloned().collect(),
        })
    }

    /// Its path and, for one of several in a zip, its entry, as in `models/set.zip/tree.rwx`.
    pub fn name(&self) -> String {
        match &self.entry {
            Some(entry) => format!("{}/{entry}", self.path.display()),
            None => self.path.to_string_lossy().into_owned(),
        }
    }

    /// Its name within the first of `roots` that is a folder around it.
    pub fn name_within(&self, roots: &[PathBuf]) -> String {
        super::inputs::name_within(&self.name(), &self.path, roots)
    }

    pub fn triangles(&self) -> Option<u64> {
        Some(self.figures?.counts.triangles)
    }

    /// As in "2 errors, 1 warning". It is empty if there are none.
    pub fn describe_problems(&self) -> String {
        let mut parts = Vec::new();
        if self.errors > 0 {
            parts.push(counted(self.errors, "error"));
        }
        if self.warnings > 0 {
            parts.push(counted(self.warnings, "warning"));
        }
        parts.join(", ")
    }

    /// Why it could not be read, if it could not.
    pub fn failure(&self) -> Option<Problem> {
        let problem = self.problems.first().filter(|_| self.figures.is_none())?;
        Some(Problem::whole_file(problem.code, &*problem.message))
    }

    /// The name of every image that its script names, drawn or not.
    pub fn image_names(&self) -> impl Iterator<Item = &str> {
        let textures = self.textures.iter().map(|texture| &texture.name);
        textures.chain(&self.undrawn_maps).map(String::as_str)
    }

    pub fn missing_textures(&self) -> impl Iterator<Item = &str> {
        let textures = self.textures.iter();
        let missing = textures.filter(|texture| texture.status == TextureStatus::Missing);
        missing.map(|texture| texture.name.as_str())
    }
}

impl RecordFigures {
    fn plus(mut self, other: RecordFigures) -> RecordFigures {
        self.counts.triangles += other.counts.triangles;
        self.counts.lines += other.counts.lines;
        self.counts.points += other.counts.points;
        self.size = [self.size, other.size]
            .into_iter()
            .flatten()
            .reduce(DVec3::max);
        self
    }

    pub fn metres(&self) -> Option<DVec3> {
        Some(self.size? * self.metres_per_unit?)
    }

    /// As in "2 × 4.5 × 0.1 m". It is empty if the model draws nothing.
    pub fn describe_size(&self) -> String {
        self.describe_size_with(rounded)
    }

    pub fn describe_size_with(&self, write_length: fn(f64) -> String) -> String {
        let sides = |size: DVec3| size.to_array().map(write_length).join(" × ");
        match (self.metres(), self.size) {
            (Some(metres), _) => format!("{} m", sides(metres)),
            (None, Some(units)) => format!("{} units", sides(units)),
            (None, None) => String::new(),
        }
    }
}

impl ProblemRecord {
    fn new(problem: &Problem) -> ProblemRecord {
        ProblemRecord {
            code: problem.code,
            message: problem.message.as_str().into(),
            line: problem.place.as_ref().map(|place| place.line),
        }
    }
}

impl TextureStatus {
    fn of(lookup: &TextureLookup) -> TextureStatus {
        match lookup {
            TextureLookup::Found { picture, file } => TextureStatus::Found {
                file: file.clone(),
                pixels: [picture.pixels.width(), picture.pixels.height()],
            },
            TextureLookup::Failed { file, .. } => TextureStatus::Unreadable { file: file.clone() },
            TextureLookup::Missing => TextureStatus::Missing,
        }
    }

    pub fn file(&self) -> Option<&str> {
        match self {
            TextureStatus::Found { file, .. } | TextureStatus::Unreadable { file } => Some(file),
            TextureStatus::Missing => None,
        }
    }
}

fn texture_records(model: &Model) -> Box<[Arc<TextureRecord>]> {
    let materials = model.scene.tree.materials.iter();
    let masks: HashSet<_> = materials
        .filter_map(|material| material.textures.mask)
        .collect();
    let mut records = Vec::new();
    for (id, lookup) in model.textures.iter_enumerated() {
        if lookup.file() == Some(TextureLookup::CHECKERBOARD) {
            continue;
        }
        records.push(Arc::new(TextureRecord {
            name: model.texture_name(id),
            is_mask: masks.contains(&id),
            status: TextureStatus::of(lookup),
        }));
    }
    records.into()
}
