//! glTF and OBJ as they are read, and models as `convert` writes them to scripts.

mod gltf;
mod obj;
mod round_trip;
mod writing;

pub use round_trip::assert_survives_gltf;

use crate::support::*;

/// A square metre that faces +Z, with the whole of the material `paint` on it.
const SQUARE_OBJ: &str = "mtllib a.mtl; v 0 0 0; v 1 0 0; v 1 1 0; v 0 1 0; vt 0 0; vt 1 0; vt 1 1; vt 0 1; \
                          usemtl paint; f 1/1 2/2 3/3 4/4";

/// Converts a model in a folder, and gives the lines of its script without their indentation.
fn converted(folder: &Folder, model: &str) -> Vec<String> {
    let run = folder.run(&format!("convert {model} -o out/converted.rwx --force"));
    assert_eq!(run.status, 0, "{}", run.err);
    let script = std::fs::read_to_string(folder.path("out/converted.rwx")).unwrap();
    script.lines().map(|line| line.trim().to_owned()).collect()
}

fn commands<'a>(script: &'a [String], command: &str) -> Vec<&'a str> {
    let lines = script.iter().map(String::as_str);
    lines
        .filter(|line| line.split(' ').next() == Some(command))
        .collect()
}
