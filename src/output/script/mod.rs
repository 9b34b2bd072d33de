//! Writes a model as a script, plain or zipped, with its textures laid out as in an object path.

mod fit;
mod textures;

pub use fit::Fit;

use super::{OutputError, Overwrite};
use crate::assets::{Loader, Origin, TextureSite, names, resolved};
use crate::model::{Format, Model};
use crate::problem::Problem;
use crate::text::printable;
use std::path::{Path, PathBuf};

pub const SCRIPT_EXTENSIONS: [&str; 2] = ["rwx", "zip"];

pub struct WrittenScript {
    /// The image files that are new.
    pub textures: Vec<PathBuf>,
    /// What the user should know about the result.
    pub notes: Vec<String>,
}

/// Why a script was not written.
#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("its texture {} cannot be written: {cause}", printable(&.path.to_string_lossy()))]
    Texture { path: PathBuf, cause: OutputError },
    #[error("one of its textures cannot be encoded: {0}")]
    Image(String),
    #[error(transparent)]
    Unreadable(#[from] Problem),
    #[error("it is the file that the model is read from; choose another name")]
    Source,
    #[error("an XPGL model has no script; export it as glTF, and convert that")]
    Xpgl,
    #[error("the model draws nothing, so it cannot be scaled or stood on the ground")]
    NothingDrawn,
    #[error("the model is flat, so no scale gives it a height")]
    Flat,
    #[error(
        "the script can be scaled or moved only if each of its blocks is closed, and begins and ends on a line of its own"
    )]
    Tangled,
}

/// Writes the model's script to `path`, as a zip if that is its extension, and the textures that are not there yet.
///
/// A script may have been edited, so only [`Overwrite::Always`] replaces one. A zip then keeps its other files.
pub fn write_script(
    model: &Model,
    loader: &Loader,
    origin: &Origin,
    path: &Path,
    fit: Fit,
    overwrite: Overwrite,
) -> Result<WrittenScript, ScriptError> {
    match model.format {
        Format::Rwx => {}
        Format::Xpgl(_) => return Err(ScriptError::Xpgl),
    }
    // After "Edit a copy" the text is read from the copy, and may go back into the zip that the model was opened from.
    let mut sources = model.provenance.addresses.iter().flatten();
    if sources.any(|source| resolved(&source.path) == resolved(path)) {
        return Err(ScriptError::Source);
    }
    if path.is_dir() {
        return Err(OutputError::Folder.into());
    }
    if overwrite != Overwrite::Always && path.exists() {
        return Err(OutputError::Exists.into());
    }

    let mut plan = textures::plan(model, &TextureSite::new(path, &loader.options))?;
    let mut bytes = if plan.new_names.is_empty() {
        loader.source_bytes(origin, model, 0)?
    } else {
        textures::rename(&model.sources.main().text, &plan.new_names).into_bytes()
    };
    bytes = fit::apply(fit, model, bytes)?;
    if names::is_zip(&path.to_string_lossy()) {
        if loader.options.password.is_some() && !path.exists() {
            let note =
                "the new zip is not locked; if it must be, pack the script with a zip program";
            plan.notes.push(note.to_owned());
        }
        bytes = loader.zip_with_script(path, &model.sources.main().name, &bytes)?;
    }

    // The textures come first, so that no script lies there without them.
    let mut written = Vec::new();
    for (path, bytes) in plan.files {
        if let Err(cause) = super::write(&path, &bytes, Overwrite::Never) {
            return Err(ScriptError::Texture { path, cause });
        }
        written.push(path);
    }
    super::write(path, &bytes, overwrite)?;

    if !model.provenance.includes.is_empty() {
        plan.notes
            .push("the scripts that it includes are not copied; put them beside it".to_owned());
    }
    Ok(WrittenScript {
        textures: written,
        notes: plan.notes,
    })
}
