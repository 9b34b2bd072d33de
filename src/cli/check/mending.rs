//! `check --fix` and `check --diff`. They run before the check itself, which then reports what remains.

use super::diff;
use crate::assets::{Loader, names, resolved};
use crate::cli::batch;
use crate::cli::console::{self, Stdout};
use crate::cli::loading::LoadingArgs;
use crate::collection::inputs::Input;
use crate::mend::{self, MendError, Rewrite, ScriptFile};
use crate::model::Model;
use crate::text::{Encoding, counted};
use crate::{output, panics};
use foldhash::HashSet;
use std::ops::ControlFlow;
use std::path::Path;

#[derive(clap::Args)]
pub struct MendingArgs {
    /// Make the fixes that are certain, in the scripts themselves; archives are never changed
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change in place of the problems, and change nothing
    #[arg(long, conflicts_with_all = ["fix", "json"])]
    pub diff: bool,
}

/// A script's new bytes, and how many fixes led to them.
type Mending = Result<(Rewrite, usize), MendError>;

impl MendingArgs {
    /// Mends the inputs or prints their diffs, if either is asked for. It tells whether every write succeeded.
    pub fn run(&self, inputs: &[Input], loading: &LoadingArgs) -> anyhow::Result<bool> {
        if !self.fix && !self.diff {
            return Ok(true);
        }
        let loader = loading.loader();
        let mut stdout = Stdout::plain();
        let mut totals = Totals::default();
        // A file may be named twice, or be reached through a link.
        let mut seen = HashSet::default();
        let mend_input = |input: &Input| mend_input(input, &loader);
        batch::run(inputs, mend_input, |input, mending| {
            let Some(mending) = mending else {
                return Ok(ControlFlow::Continue(()));
            };
            if !seen.insert(resolved(&input.path)) {
                return Ok(ControlFlow::Continue(()));
            }
            match mending {
                Ok((_, 0)) => {}
                Ok((rewrite, fixes)) if self.diff => {
                    stdout.write(diff::unified(&rewrite, loader.options.encoding).as_bytes())?;
                    totals.add(fixes);
                }
                Ok((rewrite, fixes)) => match output::rewrite(&rewrite) {
                    Ok(()) => totals.add(fixes),
                    Err(error) => totals.fail(input, &error),
                },
                Err(
                    error @ (MendError::NotPlainFile | MendError::NotRwx | MendError::NotNamedRwx),
                ) => {
                    console::print_notes(&[not_changed(input, &error)]);
                }
                Err(error) => totals.fail(input, &error),
            }
            Ok(ControlFlow::Continue(()))
        })?;

        let verb = if self.fix { "Fixed" } else { "Would fix" };
        let problems = counted(totals.fixes, "problem");
        let files = counted(totals.files, "file");
        console::print_status(&format!("{verb} {problems} in {files}."));
        Ok(!totals.has_failed)
    }

    /// The line after the totals that tells of `--fix`, if that would help and was not given.
    pub fn hint(&self, fixable: u64) -> String {
        if self.fix || self.diff || fixable == 0 {
            return String::new();
        }
        let problems = counted(fixable, "problem");
        format!("--fix would mend {problems}, and --diff shows how.\n")
    }
}

/// How many of a model's problems `--fix` would mend.
pub fn count_fixable(model: &Model) -> u64 {
    if script_path(model).is_err() {
        return 0;
    }
    mend::certain_fixes(model).count() as u64
}

#[derive(Default)]
struct Totals {
    fixes: usize,
    files: usize,
    has_failed: bool,
}

impl Totals {
    fn add(&mut self, fixes: usize) {
        self.fixes += fixes;
        self.files += 1;
    }

    fn fail(&mut self, input: &Input, error: &dyn std::error::Error) {
        console::print_status(&format!("error: {}", not_changed(input, error)));
        self.has_failed = true;
    }
}

fn not_changed(input: &Input, error: &dyn std::error::Error) -> String {
    format!("{} is not changed: {error}", input.path.display())
}

/// `None` if there is nothing to mend. A file that does not load is left for the check to report.
///
/// A script that the model includes is not mended, since the user did not name it and other models may share it.
fn mend_input(input: &Input, loader: &Loader) -> Option<Mending> {
    // A pipe can be read only once, and the check needs it.
    if !input.path.is_file() {
        return None;
    }
    let mending = panics::catch(|| {
        let model = input.load(loader).ok()?;
        let has_fixes = mend::certain_fixes(&model).next().is_some();
        if !has_fixes && model.problems.omitted() == 0 {
            return None;
        }
        Some(mend_model(&model, loader.options.encoding))
    });
    mending.unwrap_or_else(|panic| Some(Err(MendError::Unreadable(panic))))
}

fn mend_model(model: &Model, encoding: Encoding) -> Mending {
    let path = script_path(model)?;
    ScriptFile::read(path, model.sources.main(), encoding)?.with_certain_fixes()
}

/// A text that quotes a few commands loads as a script too, and `check --fix *` must not change it.
fn script_path(model: &Model) -> Result<&Path, MendError> {
    let path = mend::editable_path(model, 0)?;
    if !names::has_extension(&path.to_string_lossy(), &["rwx"]) {
        return Err(MendError::NotNamedRwx);
    }
    Ok(path)
}
