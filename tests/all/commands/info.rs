//! `rwxview info`

use crate::support::Folder;
use serde_json::json;

const SCRIPT: &str = "Texture bark; Block .2 2 2";

#[test]
fn json_has_the_promised_members() {
    let folder = Folder::new();
    folder.script("a.rwx", SCRIPT);
    let expected = json!({
        "file": "a.rwx",
        "format": "rwx",
        "triangles": 12,
        "lines": 0,
        "points": 0,
        "area": 9.6,
        "bounds": { "min": [-0.1, -1.0, -1.0], "max": [0.1, 1.0, 1.0] },
        "textures": [{ "name": "bark", "file": null }],
        "errors": 0,
        "warnings": 1,
    });
    let info = folder.run("info --json a.rwx").json();
    for (member, value) in expected.as_object().unwrap() {
        assert_eq!(info.get(member), Some(value), "{member}");
    }
}

#[test]
fn the_table_gives_the_size_in_units_and_in_metres() {
    let folder = Folder::new();
    folder.script("a.rwx", SCRIPT);
    let table = folder.run("info a.rwx").out;
    for row in [
        "Triangles  12",
        "Bounds     (-0.1, -1, -1) to (0.1, 1, 1)",
        "Size       0.2 × 2 × 2 units (2 × 20 × 20 m)",
        "Texture    bark: missing",
        "Problems   0 errors, 1 warning",
    ] {
        assert!(table.lines().any(|line| line == row), "{row}\n{table}");
    }
}
