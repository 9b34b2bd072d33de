//! The totals at the end of a check.

use crate::cli::notes;
use crate::collection::inputs::PassedOver;
use crate::collection::texture_key;
use crate::problem::{Code, Problems, Severity};
use crate::text::{counted, first_few, fold_name, grouped, printable};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A texture's name is cut to this many characters.
const NAME_CHARS: usize = crate::limits::EXCERPT_CHARS;

/// Counts of problems, for one model or for many.
#[derive(Default)]
pub struct Tally {
    by_severity: [u64; Severity::ALL.len()],
    by_code: BTreeMap<Code, u64>,
    /// By their [`texture_key`].
    missing_textures: BTreeMap<String, MissingTexture>,
    /// The problems past a model's limit. They count by severity, but not by code.
    pub omitted: u64,
    /// The problems that `--fix` would mend.
    pub fixable: u64,
}

struct MissingTexture {
    /// As the first model writes it, but folded.
    name: String,
    /// The models that need it, by their paths within the folder that is checked.
    models: Vec<String>,
}

impl Tally {
    pub fn count(&self, severity: Severity) -> u64 {
        self.by_severity[severity as usize]
    }

    pub fn add_problems(&mut self, problems: &Problems) {
        for severity in Severity::ALL {
            self.by_severity[severity as usize] += problems.count(severity) as u64;
        }
        for problem in problems.list() {
            *self.by_code.entry(problem.code).or_default() += 1;
        }
        self.omitted += problems.omitted() as u64;
    }

    /// Call this on the tally of one model. However often that names a texture, it counts once.
    pub fn add_missing_texture(&mut self, texture: &str, model: &str) {
        let missing = MissingTexture {
            name: fold_name(texture),
            models: vec![model.to_owned()],
        };
        self.missing_textures
            .entry(texture_key(texture))
            .or_insert(missing);
    }

    pub fn merge(&mut self, other: Tally) {
        for severity in Severity::ALL {
            self.by_severity[severity as usize] += other.count(severity);
        }
        for (code, count) in other.by_code {
            *self.by_code.entry(code).or_default() += count;
        }
        for (key, mut texture) in other.missing_textures {
            if let Some(known) = self.missing_textures.get_mut(&key) {
                known.models.append(&mut texture.models);
            } else {
                self.missing_textures.insert(key, texture);
            }
        }
        self.omitted += other.omitted;
        self.fixable += other.fixable;
    }
}

/// What a whole run found.
#[derive(Default)]
pub struct Summary {
    files: u64,
    files_with_errors: u64,
    pub tally: Tally,
    pub passed_over: PassedOver,
}

impl Summary {
    pub fn add_file(&mut self, tally: Tally) {
        self.files += 1;
        if tally.count(Severity::Error) > 0 {
            self.files_with_errors += 1;
        }
        self.tally.merge(tally);
    }

    /// The lines that say how many files were checked and passed over, and how many problems they have.
    pub fn totals(&self) -> String {
        let files = counted(self.files, "file");
        let mut text = format!("Checked {files}: {}", self.describe_problems());
        if self.files > 1 && self.files_with_errors > 0 {
            text += &format!("; errors in {}", counted(self.files_with_errors, "file"));
        }
        if self.tally.omitted > 0 {
            text += &format!(" ({} not shown)", grouped(self.tally.omitted));
        }
        format!("{text}.\n{}", self.passed_over)
    }

    fn describe_problems(&self) -> String {
        if self.files == 0 {
            return notes::NO_MODELS.to_owned();
        }
        let mut counts = Vec::new();
        for severity in Severity::ALL {
            let count = self.tally.count(severity);
            if count > 0 {
                counts.push(counted(count, severity.name()));
            }
        }
        if counts.is_empty() {
            "no problems".to_owned()
        } else {
            counts.join(", ")
        }
    }

    /// The tables of problems by code and of missing textures. An empty table is left out.
    pub fn tables(&self) -> String {
        let mut text = String::new();
        if !self.tally.by_code.is_empty() {
            text += "\nProblems by code:\n";
        }
        for (code, &count) in &self.tally.by_code {
            let severity = code.severity().name();
            text += &format!("{:>9}  {severity:<7}  {}\n", grouped(count), code.name());
        }

        let mut textures: Vec<_> = self.tally.missing_textures.values().collect();
        textures.sort_by_key(|texture| Reverse(texture.models.len()));
        if !textures.is_empty() {
            text += "\nMissing textures, and how many models need each:\n";
        }
        for texture in textures {
            let count = texture.models.len();
            text += &format!(
                "{:>9}  {:.NAME_CHARS$}  ({})\n",
                grouped(count as u64),
                printable(&texture.name),
                printable(&first_few(texture.models.iter().cloned(), count))
            );
        }
        text
    }
}
