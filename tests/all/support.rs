//! What many tests need. In a script given as text, `;` ends a line.

use glam::DVec3;
use rwxview::assets::collection::{Depth, model_files};
use rwxview::{Loader, Model, Problems};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use zip::unstable::write::FileOptionsExt;

/// A right triangle of area 0.5 that faces +Z.
pub const TRIANGLE: &str = "Vertex 0 0 0; Vertex 1 0 0; Vertex 0 1 0; Triangle 1 2 3";
/// A square from -1 to 1 that faces +Z and shows the whole image upright.
pub const SQUARE: &str = "Vertex -1 -1 0 UV 0 1; Vertex 1 -1 0 UV 1 1; Vertex 1 1 0 UV 1 0; Vertex -1 1 0 UV 0 0; Quad 1 2 3 4";

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

pub fn lines(script: &str) -> String {
    script.replace("; ", "\n") + "\n"
}

pub fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Model {
    Loader::default().load_bytes(name, bytes.into()).unwrap()
}

pub fn model(script: &str) -> Model {
    read("test.rwx", lines(script))
}

/// Each problem as `line:column code`, or as its code alone if it has no place.
pub fn placed(problems: &Problems) -> Vec<String> {
    let place = |place: &rwxview::Place| format!("{}:{} ", place.line, place.column);
    problems
        .list()
        .iter()
        .map(|one| one.place.as_ref().map(place).unwrap_or_default() + one.code.name())
        .collect()
}

pub fn first_message(model: &Model) -> &str {
    &model.problems().list()[0].message
}

#[track_caller]
pub fn assert_clean(model: &Model) {
    assert_eq!(model.problems().list(), []);
}

#[track_caller]
pub fn assert_near(found: impl Into<DVec3>, expected: [f64; 3]) {
    let found = found.into();
    assert!(
        found.distance(expected.into()) < 1e-4,
        "{found} is not {expected:?}"
    );
}

#[track_caller]
pub fn assert_bounds(model: &Model, min: [f64; 3], max: [f64; 3]) {
    let bounds = model.bounds(None).unwrap();
    assert_near(bounds.min, min);
    assert_near(bounds.max, max);
}

/// The sum of the triangles' normals, each as long as its area.
pub fn facing(triangles: &[[[f64; 3]; 3]]) -> DVec3 {
    triangles
        .iter()
        .map(|corners| corners.map(DVec3::from))
        .map(|[a, b, c]| (b - a).cross(c - a) / 2.0)
        .sum()
}

/// The volume between the triangles and the origin. It is negative for a shape that is inside out.
pub fn volume(triangles: &[[[f64; 3]; 3]]) -> f64 {
    triangles
        .iter()
        .map(|corners| corners.map(DVec3::from))
        .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
        .sum()
}

pub fn samples() -> Vec<PathBuf> {
    model_files(Path::new("samples"), Depth::Top).0
}

/// An image in the format that an extension names, from its rows.
pub fn image(extension: &str, rows: &[&[[u8; 4]]]) -> Vec<u8> {
    let texel = |x: u32, y: u32| image::Rgba(rows[y as usize][x as usize]);
    let image = image::DynamicImage::from(image::RgbaImage::from_fn(
        rows[0].len() as u32,
        rows.len() as u32,
        texel,
    ));
    let image = if extension == "png" {
        image
    } else {
        image.into_rgb8().into()
    };
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(
            &mut bytes,
            image::ImageFormat::from_extension(extension).unwrap(),
        )
        .unwrap();
    bytes.into_inner()
}

pub fn zip(entries: &[(&str, &[u8])], password: Option<&str>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let plain = zip::write::SimpleFileOptions::default();
    for (name, bytes) in entries {
        let options = password.map_or(plain, |word| {
            plain.with_deprecated_encryption(word.as_bytes()).unwrap()
        });
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// A folder that lasts as long as its test.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn script(&self, name: &str, script: &str) -> PathBuf {
        self.write(name, lines(script))
    }

    /// The program, to be run in this folder.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rwxview"));
        command
            .current_dir(self.0.path())
            .env_remove("RWXVIEW_PASSWORD")
            .env("XDG_CONFIG_HOME", self.path("config"));
        command
    }

    /// Runs the program with arguments that hold no spaces.
    pub fn run(&self, arguments: &str) -> Run {
        run(self.command().args(arguments.split_whitespace()))
    }

    /// The files below one of its folders, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let root = self.path(name);
        let files = walkdir::WalkDir::new(&root)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let files = files.filter(|entry| entry.file_type().is_file());
        files
            .map(|entry| {
                entry
                    .path()
                    .strip_prefix(&root)
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/")
            })
            .collect()
    }
}

pub fn run(command: &mut Command) -> Run {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?} does not start: {error}"));
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        status: output.status.code().unwrap(),
        out,
        err,
    }
}
