//! The command line, as people and scripts depend on it.

mod catalog;
mod check;
mod collections;
mod companions;
mod info;
mod options;
mod outputs;
mod replacing;

use crate::support::{Folder, Run, WHITE, image, zip};

/// An object path with four model files, of which one is damaged and one has an error, and one zip of textures.
fn collection() -> Folder {
    let folder = Folder::new();
    folder.script("path/models/a.rwx", "Texture bark; Block 1 1 1");
    let zipped_model = zip(&[("a.rwx", b"Texture BARK\nBlock 1 1 1")], None);
    folder.write("path/models/a.zip", zipped_model);
    folder.write("path/models/damaged.zip", b"PK\x03\x04 and no more");
    folder.script("path/models/deep/B.RWX", "Block 1 1 1; Bad");
    let zipped_mask = zip(&[("mask.bmp", &image("bmp", &[&[WHITE]]))], None);
    folder.write("path/textures/mask.zip", zipped_mask);
    folder
}

/// A folder with one clean model, `a.rwx`.
fn one_model() -> Folder {
    let folder = Folder::new();
    folder.script("a.rwx", "Block 1 1 1");
    folder
}

fn contents(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

/// Asserts a run's exit status, and that it printed `words` on either stream.
#[track_caller]
fn assert_ends(run: &Run, status: i32, words: &str) {
    let printed = format!("{}{}", run.out, run.err);
    assert_eq!(run.status, status, "{printed}");
    assert!(printed.contains(words), "{words:?} is not in:\n{printed}");
}
