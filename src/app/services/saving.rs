//! The work of writing an export, a screenshot or a copy to edit, which runs on a worker.

use crate::app::event::SaveFailure;
use crate::app::session::{Save, SaveContents};
use crate::export::ExportOptions;
use crate::images::FilmStrips;
use crate::output::{self, Overwrite, PictureFormat};
use anyhow::Context;

/// Returns notes on what the file leaves out.
pub fn write(save: &Save, overwrite: Overwrite) -> Result<Vec<String>, SaveFailure> {
    let mut notes = Vec::new();
    let bytes = match &save.contents {
        SaveContents::Export { playback, films } => {
            output::check_not_input(&save.model, &save.path)?;
            let options = ExportOptions {
                sequence: playback.as_ref().map(|playback| &*playback.sequence),
                sequence_name: playback
                    .as_ref()
                    .map(|playback| playback.request.label.as_str()),
                whole_film_strips: *films == FilmStrips::Off,
                ..ExportOptions::default()
            };
            notes.extend(
                save.model
                    .export_notes(&options)
                    .iter()
                    .map(ToString::to_string),
            );
            save.model.to_glb(&options).map_err(anyhow::Error::from)?
        }
        SaveContents::Screenshot(picture) => {
            output::check_not_input(&save.model, &save.path)?;
            let format = PictureFormat::from_path(&save.path)
                .context("its ending names no picture format")?;
            output::encode_picture(picture, format)?
        }
        SaveContents::EditableCopy {
            loader,
            origin,
            file,
        } => loader
            .source_bytes(origin, &save.model, *file)
            .map_err(anyhow::Error::from)?,
    };
    output::write(&save.path, &bytes, overwrite)?;
    Ok(notes)
}
