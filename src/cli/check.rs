//! `rwxview check`

use super::Verdict;
use super::batch::{self, Input};
use super::loading::Loading;
use super::report::{self, ProblemJson};
use super::summary::Summary;
use crate::assets::{Loader, ModelList};
use crate::model::Model;
use crate::problem::{Problem, Problems, Severity};
use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 with no errors; 1 with an error or a file that cannot be read; 2 for wrong usage."
)]
pub struct Check {
    /// Models, archives, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Add notes on what is valid but probably not meant
    #[arg(long)]
    advice: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

/// What is printed for one file, which may hold several models.
#[derive(Default)]
struct Findings {
    text: String,
    /// For JSON: the problems, with the name of the model that they are about.
    problems: Vec<(String, Problems)>,
    summary: Summary,
}

struct Checker<'a> {
    check: &'a Check,
    loader: Loader,
    renderer: Renderer,
    /// The file that `--seq` names, if it cannot be read.
    bad_sequence: Option<(String, Problem)>,
}

impl Check {
    pub fn run(&self, loading: &Loading) -> anyhow::Result<Verdict> {
        let loader = loading.loader();
        let bad_sequence = loading.seq.as_ref().and_then(|path| {
            Some((
                path.display().to_string(),
                loader.load_sequence(path).err()?,
            ))
        });
        let is_coloured = !self.json && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let renderer = if is_coloured {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let checker = Checker {
            check: self,
            loader,
            renderer,
            bad_sequence,
        };
        let mut out: Box<dyn Write> = if is_coloured {
            Box::new(anstream::stdout())
        } else {
            Box::new(io::stdout())
        };

        let inputs: Vec<_> = self
            .paths
            .iter()
            .flat_map(|path| Input::all_at(path))
            .collect();
        let mut summary = Summary::default();
        summary.is_detailed = self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir());
        batch::run(
            &inputs,
            |input| checker.file(input),
            |files| {
                let mut text = String::new();
                for file in files.into_iter().flatten() {
                    text += &file.text;
                    summary.add_file(file.summary);
                }
                Ok(out.write_all(text.as_bytes())?)
            },
        )?;
        match (self.json, summary.is_detailed) {
            (false, _) => write!(out, "{summary}")?,
            (true, true) => _ = write!(io::stderr(), "{summary}"),
            (true, false) => {}
        }
        let denied = if self.deny_warnings {
            summary.count(Severity::Warning)
        } else {
            0
        };
        Ok(if summary.count(Severity::Error) + denied > 0 {
            Verdict::Failed
        } else {
            Verdict::Passed
        })
    }
}

impl Checker<'_> {
    fn file(&self, input: &Input) -> Option<Findings> {
        let file = input.path.to_string_lossy();
        let mut findings = Findings::default();
        match input
            .open(|origin| self.loader.open_models(origin))
            .transpose()?
        {
            Ok(ModelList::Several(models)) => {
                for index in 0..models.count() {
                    self.add(&mut findings, &models.entry_path(index), models.load(index));
                }
            }
            Ok(ModelList::One(model)) => self.add(&mut findings, &file, Ok(*model)),
            Err(problem) => self.add(&mut findings, &file, Err(problem)),
        }
        if let Some((name, problem)) = &self.bad_sequence {
            self.add(&mut findings, name, Err(problem.clone()));
        }

        if self.check.json {
            #[derive(serde::Serialize)]
            struct Line<'a> {
                file: &'a str,
                problems: Vec<ProblemJson<'a>>,
                omitted: usize,
            }
            let models = std::mem::take(&mut findings.problems);
            let problems = models
                .iter()
                .flat_map(|(name, all)| all.list().iter().map(|one| ProblemJson::new(one, name)));
            let omitted = models.iter().map(|(_, problems)| problems.omitted()).sum();
            findings.text = report::json_line(&Line {
                file: &file,
                problems: problems.collect(),
                omitted,
            });
        }
        Some(findings)
    }

    fn add(&self, findings: &mut Findings, name: &str, mut loaded: Result<Model, Problem>) {
        let problems = match &mut loaded {
            Ok(model) => {
                let mut problems = std::mem::take(&mut model.problems);
                if self.check.advice {
                    problems.merge(model.advice());
                }
                problems
            }
            Err(problem) => problem.clone().into(),
        };
        findings
            .summary
            .add_model(&problems, loaded.iter().flat_map(Model::missing_textures));
        if self.check.json {
            return findings.problems.push((name.to_owned(), problems));
        }
        let sources = loaded.as_ref().ok().map(|model| &model.sources);
        let excerpt = |problem| report::excerpt(problem, name, sources, &self.renderer);
        match problems.list() {
            few @ ([] | [_]) => findings.text.extend(few.iter().map(excerpt)),
            many => findings
                .text
                .par_extend(many.par_iter().with_min_len(64).map(excerpt)),
        }
    }
}
