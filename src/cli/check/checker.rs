//! Checks one file, which may be a zip of many models.

use super::summary::Tally;
use super::{CheckArgs, mending};
use crate::assets::companions::{is_companion, may_be_avatar_list};
use crate::assets::{Loader, ModelList, ZipContents};
use crate::cli::diagnostic::{self, ProblemJson};
use crate::cli::loading::LoadingArgs;
use crate::cli::{batch, notes};
use crate::collection::inputs::{self, Input, NoModel};
use crate::model::Model;
use crate::panics;
use crate::problem::{Code, Problem, Problems};
use crate::seq::Sequence;
use crate::source::Sources;
use annotate_snippets::Renderer;
use rayon::prelude::*;
use std::ops::ControlFlow;

/// Fewer diagnostics than this are not worth handing to another thread.
const DIAGNOSTICS_PER_TASK: usize = 64;

pub enum FileResult {
    Checked(Report),
    /// The file is left for [`Checker::check_large_zip`].
    LargeZip,
    PassedOver(ZipContents),
}

/// What was found in one model, or in all the models of one file.
#[derive(Default)]
pub struct Report {
    /// The diagnostics, unless JSON is asked for.
    pub text: String,
    /// The problems, if JSON is asked for.
    pub json_problems: Vec<ProblemJson>,
    pub notes: Vec<String>,
    pub tally: Tally,
}

impl Report {
    fn append(&mut self, other: Report) {
        self.text += &other.text;
        self.json_problems.extend(other.json_problems);
        self.notes.extend(other.notes);
        self.tally.merge(other.tally);
    }
}

/// A sequence that is named by itself is not checked, but refused with a pointer to `--seq`.
fn checks_companions(input: &Input) -> bool {
    !input.is_named_by_user() || may_be_avatar_list(&input.path.to_string_lossy())
}

pub struct Checker<'a> {
    args: &'a CheckArgs,
    loading: &'a LoadingArgs,
    loader: Loader,
    renderer: Renderer,
    /// The result of loading the file that `--seq` names.
    sequence: Option<Result<Sequence, Problem>>,
}

impl<'a> Checker<'a> {
    pub fn new(args: &'a CheckArgs, loading: &'a LoadingArgs, renderer: Renderer) -> Self {
        let loader = loading.loader();
        let sequence = loading.seq.as_ref().map(|path| loader.load_sequence(path));
        Checker {
            args,
            loading,
            loader,
            renderer,
            sequence,
        }
    }

    /// Checks a file on this thread, unless it is a zip of many models.
    pub fn check_file(&self, input: &Input) -> FileResult {
        let name = input.path.to_string_lossy();
        if checks_companions(input) && is_companion(&name) {
            return FileResult::Checked(self.check_companions(input).unwrap_or_default());
        }
        let opened = input.open(&self.loader);
        let has_companions = opened.as_ref().is_ok_and(ModelList::has_companions);
        let lacks_model = match &opened {
            Ok(_) => false,
            Err(NoModel::PassedOver(_)) => true,
            Err(NoModel::Failed(problem)) => {
                problem.code == Code::NotAModel && input.is_named_by_user()
            }
        };
        if lacks_model && let Some(report) = self.check_companions(input) {
            return FileResult::Checked(report);
        }

        let mut report = match opened {
            Ok(ModelList::One(model)) => {
                let notes = self.notes(input, &model);
                let report = self.check_model(input, &name, || Ok(*model));
                Report { notes, ..report }
            }
            Ok(ModelList::Several(models)) if input.is_large_zip(&models) => {
                return FileResult::LargeZip;
            }
            Ok(ModelList::Several(models)) => {
                let mut report = Report::default();
                for index in 0..models.count() {
                    let name = models.entry_path(index);
                    report.append(self.check_model(input, &name, || models.load(index)));
                }
                report
            }
            Err(NoModel::PassedOver(contents)) => return FileResult::PassedOver(contents),
            Err(NoModel::Failed(problem)) => self.report_failure(&name, problem),
        };
        if has_companions {
            report.append(self.check_companions(input).unwrap_or_default());
        }
        report.append(self.check_sequence());
        FileResult::Checked(report)
    }

    /// Checks the models of one zip on all cores. It is opened again here, so that only one such zip is in memory.
    pub fn check_large_zip(&self, input: &Input) -> anyhow::Result<Report> {
        let Ok(ModelList::Several(models)) = input.open(&self.loader) else {
            anyhow::bail!(
                "{} changed while it was read; check it again",
                input.path.display()
            );
        };
        let indices: Vec<usize> = (0..models.count()).collect();
        let check_entry = |&index: &usize| {
            self.check_model(input, &models.entry_path(index), || models.load(index))
        };
        let mut report = Report::default();
        batch::run(&indices, check_entry, |_, entry_report| {
            report.append(entry_report);
            Ok(ControlFlow::Continue(()))
        })?;
        report.append(self.check_companions(input).unwrap_or_default());
        report.append(self.check_sequence());
        Ok(report)
    }

    /// Checks the sequences and avatar lists that a file is or holds. `None` if there are none.
    fn check_companions(&self, input: &Input) -> Option<Report> {
        if !checks_companions(input) {
            return None;
        }
        let companions = match panics::catch(|| self.loader.check_companions(&input.path)) {
            Ok(companions) if companions.is_empty() => return None,
            Ok(companions) => companions,
            Err(problem) => {
                return Some(self.report_failure(&input.path.to_string_lossy(), problem));
            }
        };
        let mut report = Report::default();
        for mut companion in companions {
            if self.args.advice {
                companion.problems.merge(companion.advice);
            }
            let sources = companion.sources.as_ref();
            report.append(self.report_problems(&companion.name, &companion.problems, sources));
        }
        Some(report)
    }

    fn check_model(
        &self,
        input: &Input,
        name: &str,
        load: impl FnOnce() -> Result<Model, Problem>,
    ) -> Report {
        let checked = panics::catch(|| Ok(self.report_model(input, name, load()?)));
        match checked.flatten() {
            Ok(report) => report,
            Err(problem) => self.report_failure(name, problem),
        }
    }

    /// Says which options came to nothing. Most models in a folder are not meant by them, so those get no notes.
    fn notes(&self, input: &Input, model: &Model) -> Vec<String> {
        if !input.is_named_by_user() {
            return Vec::new();
        }
        let mut found = notes::unused_options(&input.path, model, self.loading);
        if let Some(Ok(sequence)) = &self.sequence {
            found.extend(notes::sequence_moves_nothing(&input.path, model, sequence));
        }
        found
    }

    /// A sequence that cannot be read counts as a problem of every file that it was to animate.
    fn check_sequence(&self) -> Report {
        match (&self.loading.seq, &self.sequence) {
            (Some(path), Some(Err(problem))) => {
                self.report_failure(&path.to_string_lossy(), problem.clone())
            }
            (Some(path), Some(Ok(sequence))) if self.args.advice => {
                self.report_problems(&path.to_string_lossy(), &sequence.advice(), None)
            }
            _ => Report::default(),
        }
    }

    fn report_model(&self, input: &Input, name: &str, mut model: Model) -> Report {
        let fixable = mending::count_fixable(&model);
        let mut problems = std::mem::take(&mut model.problems);
        if self.args.advice {
            problems.merge(model.advice());
        }
        let mut report = self.report_problems(name, &problems, Some(&model.sources));
        report.tally.fixable = fixable;
        for texture in model.missing_textures() {
            let short_name = inputs::name_within(name, &input.path, &self.args.paths);
            report.tally.add_missing_texture(texture, &short_name);
        }
        report
    }

    fn report_failure(&self, name: &str, problem: Problem) -> Report {
        self.report_problems(name, &Problems::from(problem), None)
    }

    fn report_problems(
        &self,
        name: &str,
        problems: &Problems,
        sources: Option<&Sources>,
    ) -> Report {
        let mut report = Report::default();
        report.tally.add_problems(problems);
        let list = problems.list();
        let render = |problem| diagnostic::render(problem, name, sources, &self.renderer);
        if self.args.json {
            let to_json = |problem| ProblemJson::new(problem, name);
            report.json_problems = list.iter().map(to_json).collect();
        } else if list.len() <= DIAGNOSTICS_PER_TASK {
            report.text = list.iter().map(render).collect();
        } else {
            let tasks = list.par_iter().with_min_len(DIAGNOSTICS_PER_TASK);
            report.text = tasks.map(render).collect();
        }
        report
    }
}
