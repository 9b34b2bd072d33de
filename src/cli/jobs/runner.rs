//! Runs jobs: loads each model, has the subcommand make its bytes, writes them, and says how it went.

use super::plan::{Job, Target};
use crate::assets::{Loader, ZipContents};
use crate::cli::console::{self, Stdout};
use crate::cli::loading::LoadingArgs;
use crate::cli::{Outcome, batch, notes, remedy};
use crate::collection::inputs::{Input, NoModel, PassedOver};
use crate::model::Model;
use crate::output::{self, Overwrite};
use crate::panics;
use crate::render::GpuError;
use crate::text::counted;
use std::ops::ControlFlow;
use std::path::Path;

/// What a subcommand makes of one model.
pub struct OutputFile {
    pub bytes: Vec<u8>,
    /// What the user should know about the file.
    pub notes: Vec<String>,
}

pub struct Runner<'a> {
    pub loading: &'a LoadingArgs,
    pub loader: &'a Loader,
    pub overwrite: Overwrite,
}

enum JobResult {
    Written { notes: Vec<String> },
    PassedOver(ZipContents),
}

#[derive(Default)]
struct Totals {
    written: u64,
    failed: u64,
    passed_over: PassedOver,
}

impl Runner<'_> {
    /// Runs all jobs. `make` gets the path of an input and its model. A job that fails does not stop the others.
    pub fn run(
        &self,
        jobs: &[Job],
        make: impl Fn(&Path, &mut Model) -> anyhow::Result<OutputFile> + Sync,
    ) -> anyhow::Result<Outcome> {
        let run_job = |job: &Job| match panics::catch(|| self.run_job(job, &make)) {
            Ok(result) => result,
            Err(problem) => Err(remedy::load_error(&job.input.path, &problem)),
        };
        let mut totals = Totals::default();
        batch::run(jobs, run_job, |job, result| {
            totals.add(&job.input, result)?;
            Ok(ControlFlow::Continue(()))
        })?;

        let is_one_named_file = matches!(jobs, [job] if job.input.is_named_by_user());
        if !is_one_named_file {
            totals.print();
        }
        if totals.failed > 0 {
            Ok(Outcome::Failure)
        } else {
            Ok(Outcome::Success)
        }
    }

    fn run_job(
        &self,
        job: &Job,
        make: impl Fn(&Path, &mut Model) -> anyhow::Result<OutputFile>,
    ) -> anyhow::Result<JobResult> {
        let input_path = &job.input.path;
        let mut model = match job.input.load(self.loader) {
            Ok(model) => model,
            Err(NoModel::PassedOver(contents)) => return Ok(JobResult::PassedOver(contents)),
            Err(NoModel::Failed(problem)) => return Err(remedy::load_error(input_path, &problem)),
        };
        let file = make(input_path, &mut model)?;
        match &job.target {
            Target::Path(path) => output::check_not_input(&model, path)
                .and_then(|()| output::write(path, &file.bytes, self.overwrite))
                .map_err(|error| remedy::write_error(path, &error))?,
            Target::Stdout => write_to_stdout(&file.bytes)?,
        }
        let mut notes = self.model_notes(&job.input, &model);
        notes.extend(file.notes);
        Ok(JobResult::Written { notes })
    }

    fn model_notes(&self, input: &Input, model: &Model) -> Vec<String> {
        let path = &input.path;
        let mut found = Vec::new();
        if input.is_named_by_user() {
            found.extend(notes::unused_options(path, model, self.loading));
        }
        found.extend(notes::entry_taken(path, model, self.loading));
        found.extend(notes::problem_counts(path, model));
        found.extend(notes::nothing_drawn(path, model));
        found
    }
}

fn write_to_stdout(bytes: &[u8]) -> anyhow::Result<()> {
    let mut stdout = Stdout::plain();
    stdout.write(bytes)?;
    if stdout.is_closed() {
        anyhow::bail!("standard output was closed before the whole file was written");
    }
    Ok(())
}

impl Totals {
    /// Counts a job's result and prints its messages. It fails with an error that every other job would meet too.
    fn add(&mut self, input: &Input, result: anyhow::Result<JobResult>) -> anyhow::Result<()> {
        match result {
            Ok(JobResult::Written { notes }) => {
                self.written += 1;
                console::print_notes(&notes);
            }
            Ok(JobResult::PassedOver(contents)) => self.passed_over.add(&input.path, contents),
            Err(error) if error.is::<GpuError>() => return Err(error),
            Err(error) => {
                self.failed += 1;
                console::print_error(&error);
            }
        }
        Ok(())
    }

    fn print(&self) {
        let mut text = format!("Wrote {}", counted(self.written, "file"));
        if self.failed > 0 {
            text += &format!("; {} failed", counted(self.failed, "model"));
        } else if self.written == 0 {
            text += &format!(": {}", notes::NO_MODELS);
        }
        console::print_lines(&format!("{text}.\n{}", self.passed_over));
    }
}
