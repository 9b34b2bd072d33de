//! `rwxview catalog`: writes a static site about a folder of models.

use super::loading::LoadingArgs;
use super::{Outcome, WrongUsage, batch, console, remedy};
use crate::catalog::{self, Catalog, CatalogError, Request};
use crate::output::Overwrite;
use crate::text::counted;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the site is written, even if it lists problems; 1 if it is not; 2 for wrong usage."
)]
pub struct CatalogArgs {
    /// A folder to search, or one file
    path: PathBuf,
    /// The folder in which to write index.html and the thumbnails
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also replace files that rwxview did not write
    #[arg(long)]
    force: bool,
}

impl CatalogArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        self.check_output()?;
        let sequence = loading.load_sequence(&loading.loader())?;
        let options = loading.options();
        let mut request = Request::new(std::slice::from_ref(&self.path), &self.output, &options);
        if self.force {
            request.overwrite = Overwrite::Always;
        }
        request.snapshot.sequence = sequence.as_ref();
        request.snapshot.settings.films = loading.film_strips();
        request.snapshot.turns_billboards = !loading.no_billboards;

        let written = catalog::write(&request, batch::progress_reporter()?);
        print_summary(&written.map_err(|error| self.explain(error))?);
        Ok(Outcome::Success)
    }

    fn check_output(&self) -> Result<(), WrongUsage> {
        let output = &self.output;
        let is_file = output.exists() && !output.is_dir();
        let looks_like_page = !output.exists()
            && output
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("html"));
        if is_file || looks_like_page || output.as_os_str() == "-" {
            return Err(WrongUsage(format!(
                "a catalogue is a folder of files, and {} is no folder; name a folder with -o",
                output.display()
            )));
        }
        Ok(())
    }

    fn explain(&self, error: CatalogError) -> anyhow::Error {
        match error {
            CatalogError::NotWritten { path, error } => remedy::write_error(&path, &error),
            CatalogError::Unreadable(problem) => remedy::load_error(&self.path, &problem),
            CatalogError::TextureFolder(_) => WrongUsage(error.to_string()).into(),
            CatalogError::NoModels => anyhow::anyhow!("{}: {error}", self.path.display()),
            CatalogError::Gpu(_) | CatalogError::Cancelled => error.into(),
        }
    }
}

fn print_summary(catalog: &Catalog) {
    let collection = &catalog.collection;
    let models = &collection.models;
    let mut text = format!(
        "Wrote {} with {}",
        catalog.index_page.display(),
        counted(models.len(), "model")
    );
    let with_problems = models
        .iter()
        .filter(|model| model.errors + model.warnings > 0)
        .count();
    if with_problems > 0 {
        text += &format!("; problems in {}", counted(with_problems, "model"));
    }
    let unreadable = collection.unreadable().count();
    if unreadable > 0 {
        text += &format!("; {} could not be read", counted(unreadable, "model"));
    }
    console::print_status(&format!("{text}."));
    console::print_lines(&collection.passed_over().to_string());

    let mut notes = Vec::new();
    for model in collection.unreadable() {
        if let Some(problem) = model.failure() {
            notes.push(format!(
                "{}: {}",
                model.name(),
                remedy::full_message(&problem)
            ));
        }
    }
    console::print_notes(&notes);
}
