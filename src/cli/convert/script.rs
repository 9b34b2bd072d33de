//! `rwxview convert` to a script, plain or zipped.

use crate::assets::{Origin, folder_of};
use crate::cli::loading::LoadingArgs;
use crate::cli::{Outcome, console, notes, remedy, values};
use crate::output::{self, Fit, OutputError, Overwrite, ScriptError};
use crate::problem::{Code, Severity};
use crate::text::counted;
use anyhow::anyhow;
use std::path::Path;

#[derive(clap::Args)]
pub struct ScriptArgs {
    /// For .rwx and .zip: scale the model to this height
    #[arg(long, value_name = "METRES", value_parser = values::positive_number)]
    height: Option<f32>,
    /// For .rwx and .zip: centre the model, and stand it on y = 0
    #[arg(long)]
    ground: bool,
}

impl ScriptArgs {
    /// One of these options that the user gave.
    pub fn given_flag(&self) -> Option<&'static str> {
        if self.height.is_some() {
            return Some("--height");
        }
        self.ground.then_some("--ground")
    }

    pub fn run(
        &self,
        input: &Path,
        path: &Path,
        overwrite: Overwrite,
        loading: &LoadingArgs,
    ) -> anyhow::Result<Outcome> {
        let loader = loading.loader();
        let model = loader
            .load(input)
            .map_err(|problem| remedy::load_error(input, &problem))?;
        let origin = Origin::File(input.to_owned());
        let fit = Fit {
            height: self.height,
            ground: self.ground,
        };
        let written = output::write_script(&model, &loader, &origin, path, fit, overwrite)
            .map_err(|error| explain(path, &error))?;

        let mut lines = notes::unused_options(input, &model, loading);
        lines.extend(notes::entry_taken(input, &model, loading));
        // A check of the new script could not tell what was left out of it.
        let problems = model.problems.list();
        let losses: Vec<_> = problems
            .iter()
            .filter(|problem| problem.code == Code::NotImported)
            .collect();
        for loss in &losses {
            lines.push(format!("{}: {loss}", input.display()));
        }
        if model.problems.count(Severity::Error) + model.problems.count(Severity::Warning)
            > losses.len()
        {
            lines.extend(notes::problem_counts(input, &model));
        }
        lines.extend(notes::nothing_drawn(input, &model));
        for note in &written.notes {
            lines.push(format!("{}: {note}", path.display()));
        }
        if let Some(first) = written.textures.first() {
            let count = counted(written.textures.len(), "image");
            lines.push(format!("wrote {count} to {}", folder_of(first).display()));
        }
        console::print_notes(&lines);
        Ok(Outcome::Success)
    }
}

fn explain(path: &Path, error: &ScriptError) -> anyhow::Error {
    let name = path.display();
    match error {
        ScriptError::Output(OutputError::Exists) => anyhow!(
            "{name} is not written: it exists, and may have been edited; {}",
            remedy::FORCE
        ),
        ScriptError::Output(error) => remedy::write_error(path, error),
        ScriptError::Unreadable(problem) => {
            anyhow!("{name} is not written: {}", remedy::full_message(problem))
        }
        _ => anyhow!("{name} is not written: {error}"),
    }
}
