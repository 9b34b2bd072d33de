//! The files that the window writes: exports, screenshots and copies to edit.

use super::dialogs::Purpose;
use super::editor;
use super::loading::{Reason, Request};
use super::panels::prompts::Prompt;
use super::state::App;
use crate::assets::{Origin, names};
use crate::export::ExportOptions;
use crate::images::FilmStrips;
use crate::output::{self, Overwrite, PictureFormat};
use crate::source::LineId;
use crate::text::printable;
use anyhow::Context;
use image::RgbaImage;
use std::path::{Path, PathBuf};

/// Where a picture of the 3D view is to go.
#[derive(Clone, Debug)]
pub enum Screenshot {
    Clipboard,
    File(PathBuf),
}

impl App {
    /// Runs `write` off this thread, unless `path` is no place for a file, and says how it went.
    fn write_beside_model(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&Path) -> anyhow::Result<()> + Send + 'static,
    ) {
        let Some(model) = self
            .document
            .as_ref()
            .map(|document| document.model.clone())
        else {
            return;
        };
        let name = printable(&path.to_string_lossy());
        let work = move || {
            output::check_not_input(&model, &path)
                .map_err(Into::into)
                .and_then(|()| write(&path))
        };
        self.post.run(work, move |app, outcome| match outcome {
            Ok(()) => app.tell(format!("Saved {name}")),
            Err(error) => app.fail(format!("{name} is not written: {error:#}")),
        });
    }

    pub(super) fn export(&mut self, path: PathBuf) {
        let Some(document) = &self.document else {
            return;
        };
        let (model, player, films) = (
            document.model.clone(),
            document.player.clone(),
            self.films(),
        );
        self.write_beside_model(with_extension(path, "glb"), move |path| {
            let options = ExportOptions {
                scale: None,
                sequence: player.as_ref().map(|player| &*player.sequence),
                sequence_name: player.as_ref().map(|player| player.label.as_str()),
                whole_film_strips: films == FilmStrips::Off,
            };
            Ok(output::write(
                path,
                &model.to_glb(&options)?,
                Overwrite::OwnOutput,
            )?)
        });
    }

    pub(super) fn save_screenshot(&mut self, path: PathBuf) {
        self.screenshot = Some(Screenshot::File(with_extension(path, "png")));
    }

    pub(super) fn deliver(&mut self, screenshot: Screenshot, picture: RgbaImage) {
        match screenshot {
            Screenshot::File(path) => self.write_beside_model(path, move |path| {
                let format = PictureFormat::from_path(path).with_context(|| {
                    format!(
                        "pictures end in one of {}",
                        PictureFormat::EXTENSIONS.join(", ")
                    )
                })?;
                let bytes = output::encode_picture(&picture, format)?;
                Ok(output::write(path, &bytes, Overwrite::OwnOutput)?)
            }),
            Screenshot::Clipboard => {
                let size = [picture.width(), picture.height()].map(|side| side as usize);
                self.ctx
                    .copy_image(egui::ColorImage::from_rgba_unmultiplied(size, &picture));
                self.tell("Copied a picture of the view".to_owned());
            }
        }
    }

    /// Opens the editor at the selected line. A script that is no plain file must be copied first.
    pub(super) fn edit(&mut self) {
        let Some(document) = &self.document else {
            return;
        };
        let shown = LineId {
            file: self.panels.source.file,
            index: 0,
        };
        let selected = document.selected_line();
        let line = selected
            .filter(|line| line.file == shown.file)
            .unwrap_or(shown);
        match document
            .model
            .provenance
            .editable
            .get(line.file)
            .cloned()
            .flatten()
        {
            Some(path) => self.start_editor(&path, line),
            None => self.ask(Purpose::EditableCopy),
        }
    }

    fn start_editor(&mut self, path: &Path, line: LineId) {
        if let Err(error) = editor::open(&self.settings.editor, path, line.number()) {
            self.prompt = Some(Prompt::Editor {
                typed: self.settings.editor.clone(),
                failure: Some(error.to_string()),
            });
        }
    }

    pub(super) fn edit_copy(&mut self, path: PathBuf) {
        let Some(document) = &self.document else {
            return;
        };
        let (sources, file) = (&document.model.sources, self.panels.source.file);
        let source = sources.files().get(file).unwrap_or(sources.main());
        let written = output::write(&path, source.text.as_bytes(), Overwrite::Never);
        if let Err(error) = written
            .with_context(|| format!("{} is not written", printable(&path.to_string_lossy())))
        {
            return self.fail(format!("{error:#}"));
        }
        let selected = document.selected_line().filter(|line| line.file == file);
        let Request { origin, options } = document.request.clone();
        self.settings.originals.insert(
            path.clone(),
            origin
                .path()
                .map_or_else(|| origin.file_name().into(), Into::into),
        );
        self.settings.add_recent(&path);
        self.browsing = Some(Origin::File(path.clone()));
        self.start_editor(&path, selected.unwrap_or_default());
        self.load(
            Request {
                origin: Origin::File(path),
                options,
            },
            Reason::Reloaded,
        );
    }
}

/// Adds the extension to a name that has none, unless that would replace a file that the user was not asked about.
fn with_extension(path: PathBuf, extension: &str) -> PathBuf {
    let longer = path.with_added_extension(extension);
    if names::last_part(&path.to_string_lossy()).contains('.') || longer.exists() {
        path
    } else {
        longer
    }
}
