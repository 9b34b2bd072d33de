//! `rwxview check`: prints the problems of models.

mod checker;
mod diff;
mod mending;
mod summary;

use super::console::{self, Stdout};
use super::diagnostic::ProblemJson;
use super::loading::LoadingArgs;
use super::{Outcome, batch, json};
use crate::assets::companions::is_companion;
use crate::assets::walk::may_be_model;
use crate::collection::inputs::{self, Input};
use crate::problem::Severity;
use checker::{Checker, FileResult, Report};
use mending::MendingArgs;
use serde::Serialize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use summary::Summary;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 with no errors; 1 with an error or a file that cannot be read; 2 for wrong usage."
)]
pub struct CheckArgs {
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
    #[command(flatten)]
    mending: MendingArgs,
}

/// The line that `--json` prints for a file. Scripts depend on these members.
#[derive(Serialize)]
struct FileJson<'a> {
    file: &'a str,
    problems: &'a [ProblemJson],
    omitted: u64,
}

/// Whether a file that is found in a folder is checked.
fn is_checked(path: &Path) -> bool {
    may_be_model(path) || is_companion(&path.to_string_lossy())
}

impl CheckArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let mut stdout = if self.json {
            Stdout::plain()
        } else {
            Stdout::with_colors_if_wanted()
        };
        let checker = Checker::new(self, loading, stdout.diagnostic_renderer());
        let inputs: Vec<Input> = self
            .paths
            .iter()
            .flat_map(|path| inputs::find_where(path, is_checked))
            .collect();

        let has_written_all = self.mending.run(&inputs, loading)?;

        let mut summary = Summary::default();
        let check_file = |input: &Input| checker.check_file(input);
        batch::run(&inputs, check_file, |input, result| {
            let report = match result {
                FileResult::Checked(report) => report,
                FileResult::LargeZip => checker.check_large_zip(input)?,
                FileResult::PassedOver(contents) => {
                    summary.passed_over.add(&input.path, contents);
                    return Ok(ControlFlow::Continue(()));
                }
            };
            self.print_report(input, &report, &mut stdout)?;
            summary.add_file(report.tally);
            // With nobody reading, only the exit status is left to find out, and one failure settles that.
            if stdout.is_closed() && self.outcome(&summary) == Outcome::Failure {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        self.print_summary(&summary, &mut stdout)?;
        if !has_written_all {
            return Ok(Outcome::Failure);
        }
        Ok(self.outcome(&summary))
    }

    fn print_report(
        &self,
        input: &Input,
        report: &Report,
        stdout: &mut Stdout,
    ) -> anyhow::Result<()> {
        console::print_notes(&report.notes);
        if self.mending.diff {
            return Ok(());
        }
        if !self.json {
            return stdout.write(report.text.as_bytes());
        }
        let line = json::line(&FileJson {
            file: &input.path.to_string_lossy(),
            problems: &report.json_problems,
            omitted: report.tally.omitted,
        })?;
        stdout.write(line.as_bytes())
    }

    fn print_summary(&self, summary: &Summary, stdout: &mut Stdout) -> anyhow::Result<()> {
        if stdout.is_closed() {
            return Ok(());
        }
        let is_collection = self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir());
        let mut text = summary.totals() + &self.mending.hint(summary.tally.fixable);
        if is_collection {
            text += &summary.tables();
        }
        if !self.json && !self.mending.diff {
            stdout.write(text.as_bytes())?;
        } else if is_collection || self.mending.diff {
            console::print_lines(&text);
        }
        Ok(())
    }

    fn outcome(&self, summary: &Summary) -> Outcome {
        let has_errors = summary.tally.count(Severity::Error) > 0;
        let has_warnings = summary.tally.count(Severity::Warning) > 0;
        if has_errors || (self.deny_warnings && has_warnings) {
            Outcome::Failure
        } else {
            Outcome::Success
        }
    }
}
