//! What many tests need. In a script given as text, `;` ends a line.

use glam::DVec3;
use rwxview::{Loader, MeshMaterial, Model, Problems};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use zip::unstable::write::FileOptionsExt;
use zip::write::SimpleFileOptions;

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
    let mut descriptions = Vec::new();
    for problem in problems.list() {
        let code = problem.code.name();
        descriptions.push(match &problem.place {
            Some(place) => format!("{}:{} {code}", place.line, place.column),
            None => code.to_owned(),
        });
    }
    descriptions
}

/// The material of each mesh, in the order of the nodes.
pub fn drawn_materials(model: &Model) -> Vec<MeshMaterial<'_>> {
    let materials: Vec<_> = model.materials().collect();
    let meshes = model.nodes().flat_map(|node| node.meshes());
    meshes.map(|mesh| materials[mesh.material]).collect()
}

/// The texels of each textured mesh, with its mask in their alpha.
pub fn drawn_texels(model: &Model) -> Vec<Vec<[u8; 4]>> {
    let mut images = Vec::new();
    for material in drawn_materials(model) {
        if let Some(texture) = material.texture {
            let bytes = texture.to_rgba(0);
            let (texels, _) = bytes.as_chunks();
            images.push(texels.to_vec());
        }
    }
    images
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
    scripts_below(Path::new("samples"))
}

/// The `.rwx` and `.xpgl` files below a folder, in order.
pub fn scripts_below(root: &Path) -> Vec<PathBuf> {
    let mut paths = files_below(root);
    paths.retain(|path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        extension == "rwx" || extension == "xpgl"
    });
    paths
}

fn files_below(root: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(root).sort_by_file_name();
    let entries = walk.into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).collect()
}

/// An image in the format that an extension names, from its rows. Only a PNG keeps their alpha.
pub fn image(extension: &str, rows: &[&[[u8; 4]]]) -> Vec<u8> {
    let width = rows[0].len() as u32;
    let height = rows.len() as u32;
    let texels = image::RgbaImage::from_raw(width, height, rows.concat().into_flattened());
    let mut image = image::DynamicImage::from(texels.unwrap());
    if extension != "png" {
        image = image.into_rgb8().into();
    }
    let format = image::ImageFormat::from_extension(extension).unwrap();
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A PNG of one texel.
pub fn png(color: [u8; 4]) -> Vec<u8> {
    image("png", &[&[color]])
}

pub fn zip(entries: &[(&str, &[u8])], password: Option<&str>) -> Vec<u8> {
    let options = match password {
        Some(password) => zip_crypto(password.as_bytes()),
        None => SimpleFileOptions::default(),
    };
    zip_with(entries, options)
}

/// The options that lock a zip as Active Worlds does.
pub fn zip_crypto(password: &[u8]) -> zip::write::FileOptions<'_, '_, ()> {
    SimpleFileOptions::default()
        .with_deprecated_encryption(password)
        .unwrap()
}

pub fn zip_with(
    entries: &[(&str, &[u8])],
    options: zip::write::FileOptions<'_, '_, ()>,
) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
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
        let mut names = Vec::new();
        for path in files_below(&root) {
            let relative = path.strip_prefix(&root).unwrap();
            names.push(relative.to_string_lossy().replace('\\', "/"));
        }
        names
    }
}

pub fn run(command: &mut Command) -> Run {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?} does not start: {error}"));
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}
