//! The system's file dialogs.

use super::tasks::Tasks;
use crate::app::event::Event;
use crate::app::session::PathPurpose;
use crate::assets::names;
use rfd::{AsyncFileDialog, FileHandle};
use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::window::Window;

/// A system with no dialog answers as if the user had cancelled, but sooner than a person could.
const QUICKEST_ANSWER: Duration = Duration::from_millis(350);

type ChosenFiles = Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>> + Send>>;

#[derive(Default)]
pub struct Dialogs {
    is_open: bool,
    /// The window that a dialog stays in front of. Tests have none.
    parent: Option<Arc<Window>>,
}

impl Dialogs {
    pub fn set_parent(&mut self, window: Arc<Window>) {
        self.parent = Some(window);
    }

    /// Shows a dialog, unless one is open already. With a `file_name`, it asks where to save.
    pub fn show(
        &mut self,
        tasks: &Tasks,
        purpose: PathPurpose,
        folder: Option<&Path>,
        file_name: Option<String>,
    ) {
        if self.is_open {
            return;
        }
        self.is_open = true;

        let mut dialog = AsyncFileDialog::new().set_title(purpose.title());
        if let Some(parent) = &self.parent {
            dialog = dialog.set_parent(parent);
        }
        if let Some(folder) = folder {
            dialog = dialog.set_directory(folder);
        }
        if let Some((name, extensions)) = filter(&purpose) {
            dialog = dialog.add_filter(name, &in_usual_cases(&extensions));
            dialog = dialog.add_filter("All files", &["*"]);
        }
        // Windows adds the filter's extension to a name that is typed without one.
        if cfg!(windows)
            && let Some((_, extension)) = file_name.as_ref().and_then(|name| name.rsplit_once('.'))
        {
            dialog = dialog.add_filter(extension.to_uppercase(), &[extension]);
            dialog = dialog.add_filter("All files", &["*"]);
        }
        // The dialog must be made on this thread. It is awaited on another, so the window goes on.
        let answer: ChosenFiles = match (&purpose, file_name) {
            (_, Some(name)) => as_list(dialog.set_file_name(name).save_file()),
            (PathPurpose::Models, None) => Box::pin(dialog.pick_files()),
            (PathPurpose::Folder | PathPurpose::TextureFolder | PathPurpose::Gallery(_), None) => {
                as_list(dialog.pick_folder())
            }
            (_, None) => as_list(dialog.pick_file()),
        };
        let asked_at = Instant::now();
        tasks.spawn(move || {
            let files = pollster::block_on(answer).unwrap_or_default();
            if files.is_empty() && asked_at.elapsed() < QUICKEST_ANSWER {
                return Event::NoDialog(purpose);
            }
            let paths = files.iter().map(|file| file.path().to_owned()).collect();
            Event::DialogClosed(purpose, paths)
        });
    }

    /// Allows the next dialog.
    pub fn mark_closed(&mut self) {
        self.is_open = false;
    }
}

fn filter(purpose: &PathPurpose) -> Option<(&'static str, Vec<&'static str>)> {
    const ARCHIVES: &[&str] = &["zip", "gz"];
    match purpose {
        PathPurpose::Models => Some((
            "Models",
            [
                names::SCRIPT_EXTENSIONS,
                names::IMPORTED_EXTENSIONS,
                &["glb", "gltf", "obj"],
                ARCHIVES,
                &["seq"],
            ]
            .concat(),
        )),
        PathPurpose::ExportWith(choices) => Some(("Exports", vec![choices.format.extension()])),
        PathPurpose::Sequence => Some(("Sequences", [&["seq"], ARCHIVES].concat())),
        PathPurpose::Texture(_) => Some(("Images", [names::IMAGE_EXTENSIONS, ARCHIVES].concat())),
        _ => None,
    }
}

/// Filters on Linux mind letter case, and old files have names such as `HUMAN.RWX`.
fn in_usual_cases(extensions: &[&str]) -> Vec<String> {
    let mut spellings = Vec::new();
    for extension in extensions {
        spellings.push(extension.to_string());
        if cfg!(target_os = "linux") {
            let (first, rest) = extension.split_at(1);
            spellings.push(extension.to_uppercase());
            spellings.push(first.to_uppercase() + rest);
        }
    }
    spellings
}

fn as_list(answer: impl Future<Output = Option<FileHandle>> + Send + 'static) -> ChosenFiles {
    Box::pin(async { answer.await.map(|file| vec![file]) })
}
