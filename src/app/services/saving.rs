//! The work of writing an export, a screenshot or a copy to edit, which runs on a worker.

use crate::app::event::SaveFailure;
use crate::app::session::{GltfExport, Save, SaveContents};
use crate::assets::{Loader, Origin, folder_of};
use crate::export::ExportOptions;
use crate::model::Model;
use crate::output::{self, Fit, OutputError, Overwrite, PictureFormat, ScriptError};
use crate::text::{Quoted, counted};
use anyhow::Context;

/// Returns notes on what the file leaves out.
pub fn write(save: &Save, overwrite: Overwrite) -> Result<Vec<String>, SaveFailure> {
    let mut notes = Vec::new();
    let bytes = match &save.contents {
        SaveContents::Gltf(export) => {
            output::check_not_input(&save.model, &save.path)?;
            to_glb(&save.model, export, &mut notes)?
        }
        SaveContents::Script {
            loader,
            origin,
            fit,
        } => {
            return write_script(save, loader, origin, *fit, overwrite);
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

fn to_glb(model: &Model, export: &GltfExport, notes: &mut Vec<String>) -> anyhow::Result<Vec<u8>> {
    let mut sequences = Vec::new();
    for request in &export.sequences {
        let sequence = export.loader.read_sequence(&request.file);
        sequences.push(sequence.with_context(|| Quoted(&request.label).to_string())?);
    }
    let labels = export
        .sequences
        .iter()
        .map(|request| request.label.as_str());
    let named_sequences: Vec<_> = labels.zip(&sequences).collect();
    let options = ExportOptions {
        scale: export.choices.scale,
        named_sequences: &named_sequences,
        in_place: export.choices.in_place,
        whole_film_strips: export.choices.whole_film_strips,
        hidden_nodes: &export.hidden_nodes,
        ..ExportOptions::default()
    };
    notes.extend(model.export_notes(&options).iter().map(ToString::to_string));
    if !export.hidden_nodes.is_empty() {
        notes.push("the hidden parts are left out".to_owned());
    }
    Ok(model.to_glb(&options)?)
}

fn write_script(
    save: &Save,
    loader: &Loader,
    origin: &Origin,
    fit: Fit,
    overwrite: Overwrite,
) -> Result<Vec<String>, SaveFailure> {
    let written =
        match output::write_script(&save.model, loader, origin, &save.path, fit, overwrite) {
            Ok(written) => written,
            // The user may have edited any script, so each is asked about as somebody else's file would be.
            Err(ScriptError::Output(OutputError::Exists)) => {
                return Err(OutputError::NotOwnOutput.into());
            }
            Err(error) => return Err(anyhow::Error::from(error).into()),
        };
    let mut notes = written.notes;
    if let Some(first) = written.textures.first() {
        let count = counted(written.textures.len(), "image");
        notes.push(format!("{count} went to {}", folder_of(first).display()));
    }
    Ok(notes)
}
