//! The system's file dialogs.

use super::panels::prompts::Prompt;
use super::state::App;
use crate::assets::{folder_of, names};
use rfd::{AsyncFileDialog, FileHandle};
use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};

/// With no dialog to show, the answer is the same as Cancel, but comes sooner than a person could give it.
const TOO_SOON: Duration = Duration::from_millis(350);

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Models,
    Folder,
    Sequence,
    TextureFolder,
    /// An image for the texture with this name.
    Texture(String),
    Export,
    Screenshot,
    EditableCopy,
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Purpose::Models => "Open a model",
            Purpose::Folder => "Open a folder of models",
            Purpose::Sequence => "Open a sequence",
            Purpose::TextureFolder => "Choose a folder of textures",
            Purpose::Texture(_) => "Choose an image",
            Purpose::Export => "Export as glTF",
            Purpose::Screenshot => "Save a screenshot",
            Purpose::EditableCopy => "Save a copy to edit",
        }
    }

    fn filter(&self) -> Option<(&'static str, &'static [&'static str])> {
        match self {
            Purpose::Models => Some(("Models", &["rwx", "xpgl", "zip", "gz", "seq"])),
            Purpose::Sequence => Some(("Sequences", &["seq", "zip"])),
            Purpose::Texture(_) => Some(("Images", names::IMAGE_EXTENSIONS)),
            _ => None,
        }
    }
}

impl App {
    /// The name to offer for a file that is to be written.
    fn new_name(&self, purpose: &Purpose) -> Option<String> {
        let own = names::without_gz(names::last_part(
            &self.document.as_ref()?.model.sources.main().name,
        ));
        match purpose {
            Purpose::Export => Some(format!("{}.glb", names::stem(own))),
            Purpose::Screenshot => Some(format!("{}-screenshot.png", names::stem(own))),
            Purpose::EditableCopy => Some(own.to_owned()),
            _ => None,
        }
    }

    fn starting_folder(&self) -> Option<PathBuf> {
        let own = self
            .document
            .as_ref()
            .and_then(|document| document.request.origin.path());
        let near = own
            .or(self.settings.recent.first().map(PathBuf::as_path))
            .map(folder_of);
        near.filter(|folder| folder.is_dir())
            .map(Into::into)
            .or_else(|| std::env::current_dir().ok())
    }

    /// Asks for a path without the system's help.
    pub(super) fn ask_by_typing(&mut self, purpose: Purpose) {
        let name = self.new_name(&purpose);
        let typed = name.map(|name| {
            self.starting_folder()
                .unwrap_or_default()
                .join(name)
                .to_string_lossy()
                .into_owned()
        });
        self.prompt = Some(Prompt::Path {
            purpose,
            typed: typed.unwrap_or_default(),
        });
    }

    pub(super) fn ask(&mut self, purpose: Purpose) {
        if std::mem::replace(&mut self.has_dialog, true) {
            return;
        }
        let mut dialog = AsyncFileDialog::new().set_title(purpose.title());
        if let Some(folder) = self.starting_folder() {
            dialog = dialog.set_directory(folder);
        }
        if let Some((name, extensions)) = purpose.filter() {
            // Filters on Linux mind letter case, and old files are named `HUMAN.RWX`.
            let cases = |own: &&str| {
                [
                    own.to_string(),
                    own.to_uppercase(),
                    own[..1].to_uppercase() + &own[1..],
                ]
            };
            let extensions: Vec<_> = extensions.iter().flat_map(cases).collect();
            dialog = dialog
                .add_filter(name, &extensions)
                .add_filter("All files", &["*"]);
        }
        // A dialog must be made on this thread, and awaited on another so that the window goes on.
        let answer = match (&purpose, self.new_name(&purpose)) {
            (_, Some(name)) => as_list(dialog.set_file_name(name).save_file()),
            (Purpose::Models, _) => Box::pin(dialog.pick_files()),
            (Purpose::Folder | Purpose::TextureFolder, _) => as_list(dialog.pick_folder()),
            _ => as_list(dialog.pick_file()),
        };
        let asked = Instant::now();
        let wait = move || {
            (
                pollster::block_on(answer).unwrap_or_default(),
                asked.elapsed(),
            )
        };
        self.post.run(wait, move |app, (files, waited)| {
            app.has_dialog = false;
            match files.is_empty() && waited < TOO_SOON {
                true => app.ask_by_typing(purpose),
                false => app.answer(
                    purpose,
                    files.iter().map(|file| file.path().to_owned()).collect(),
                ),
            }
        });
    }

    pub(super) fn answer(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        let Some(path) = paths
            .first()
            .and_then(|path| std::path::absolute(path).ok())
        else {
            return;
        };
        match purpose {
            Purpose::Models => self.open_paths(paths),
            Purpose::Folder => self.open_gallery(vec![path], crate::assets::collection::Depth::All),
            Purpose::Sequence => self.start_sequence(None, crate::assets::FileRef::File(path)),
            Purpose::TextureFolder => self.add_texture_folder(path),
            Purpose::Texture(name) => self.substitute(vec![(name, path)]),
            Purpose::Export => self.export(path),
            Purpose::Screenshot => self.save_screenshot(path),
            Purpose::EditableCopy => self.edit_copy(path),
        }
    }
}

type Answer = Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>> + Send>>;

fn as_list(answer: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Answer {
    Box::pin(async { answer.await.map(|file| vec![file]) })
}
