//! The window.
//!
//! [`App`] holds all state and draws the panels, and knows no GPU, so that tests can run it without one. `window`
//! gives it a real window, and draws the 3D view that it asks for.

mod actions;
mod carry;
mod dialogs;
mod document;
mod editor;
mod facts;
mod gallery;
mod loading;
mod mail;
mod navigator;
mod opening;
mod panels;
mod perform;
mod player;
mod samples;
mod saving;
mod selection;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod watch;
mod window;

pub use state::App;
pub use window::run;

/// What the command line asks of the window.
#[derive(Debug, Default)]
pub struct Launch {
    /// Models, folders and sequences.
    pub paths: Vec<std::path::PathBuf>,
    pub options: crate::Options,
    pub without_films: bool,
    pub without_billboards: bool,
}

/// The program's icon.
fn icon() -> image::RgbaImage {
    image::load_from_memory(include_bytes!("../../packaging/rwxview.png"))
        .unwrap_or_default()
        .into_rgba8()
}
