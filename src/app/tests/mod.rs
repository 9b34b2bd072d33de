//! The user interface, driven as a user would drive it, with no window.

mod browsing;
mod exporting;
mod gallery;
mod layout;
mod mending;
mod pointing;
mod reloading;
mod saving;
mod user;
mod viewing;
mod writing;

use std::io::{Cursor, Write};
use zip::unstable::write::FileOptionsExt;

/// Two triangles side by side: a clump, and an instance.
const PAIR: &str = "\
ProtoBegin fin
  Vertex 1 0 0
  Vertex 3 0 0
  Vertex 1 2 0
  Triangle 1 2 3
ProtoEnd
ClumpBegin wing
  Tag 177
  Color 1 0 0
  Surface .4 .6 0
  Vertex -3 0 0
  Vertex -1 0 0
  Vertex -1 2 0
  Triangle 1 2 3 Tag 100
ClumpEnd
ProtoInstance fin
";
const ON_WING: [f64; 3] = [-1.5, 0.5, 0.0];
const ON_FIN: [f64; 3] = [1.5, 0.5, 0.0];

const PNG: &[u8] = include_bytes!("../../../samples/textures/bricks.png");
const FIGURE: &str = include_str!("../../../samples/figure.rwx");
const WALK: &str = include_str!("../../../samples/seqs/walk.seq");

fn zip(entries: &[(&str, &[u8])], password: Option<&str>) -> Vec<u8> {
    let mut options = zip::write::SimpleFileOptions::default();
    if let Some(password) = password {
        options = options
            .with_deprecated_encryption(password.as_bytes())
            .unwrap();
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
