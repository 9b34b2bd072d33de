//! The samples and the icon, built in so that they are there wherever the program is.

use crate::assets::{Bundle, Origin, names};
use std::path::{Path, PathBuf};

/// The script that a new model starts from.
pub const TEMPLATE: &str = "\
ModelBegin
  ClumpBegin
    Color .8 .3 .2     # red, green, blue
    Surface .4 .6 0    # how it takes light
    Translate 0 .05 0  # Y points up
    Block .1 .1 .1     # a unit is 10 metres
  ClumpEnd
ModelEnd
";

macro_rules! bundle {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../samples/", $name)))),*]
    };
}

static FILES: Bundle = bundle![
    "figure.rwx",
    "table.rwx",
    "cottage.rwx",
    "campfire.rwx",
    "primitives.rwx",
    "axes.rwx",
    "lighthouse.xpgl",
    "broken.rwx",
    "seqs/walk.seq",
    "seqs/wave.seq",
    "textures/bricks.png",
    "textures/shingles.png",
    "textures/planks.png",
    "textures/grass.png",
    "textures/fir.png",
    "textures/firm.png",
    "textures/flame.png",
    "textures/flamem.png",
];

pub struct Sample {
    pub title: &'static str,
    pub about: &'static str,
    pub file: &'static str,
    /// The animation that starts with it.
    pub sequence: Option<&'static str>,
}

impl Sample {
    const fn at_rest(title: &'static str, about: &'static str, file: &'static str) -> Sample {
        Sample {
            title,
            about,
            file,
            sequence: None,
        }
    }

    pub fn origin(&self) -> Origin {
        Origin::Bundled(FILES, self.file)
    }
}

pub const SAMPLES: &[Sample] = &[
    Sample::at_rest("Cottage", "Textures and glass", "cottage.rwx"),
    Sample {
        title: "Robot",
        about: "It walks and waves",
        file: "figure.rwx",
        sequence: Some("seqs/walk.seq"),
    },
    Sample::at_rest("Campfire", "A flickering flame", "campfire.rwx"),
    Sample::at_rest("Table", "Parts used many times", "table.rwx"),
    Sample::at_rest("Shapes", "The seven basic ones", "primitives.rwx"),
    Sample::at_rest("Axes", "Which way is which", "axes.rwx"),
    Sample::at_rest("Lighthouse", "An XPGL point list", "lighthouse.xpgl"),
    Sample::at_rest("Broken", "Mistakes to find and fix", "broken.rwx"),
];

/// The built-in file with a name.
pub fn origin(name: &str) -> Option<Origin> {
    let &(name, _) = FILES.iter().find(|(own, _)| *own == name)?;
    Some(Origin::Bundled(FILES, name))
}

/// How an origin is stored: a file as its absolute path, and a sample as its bare name.
pub fn stored_path(origin: &Origin) -> PathBuf {
    match origin.path() {
        Some(path) => path.to_owned(),
        None => origin.file_name().into(),
    }
}

/// The reverse of [`stored_path`].
pub fn stored_origin(path: &Path) -> Origin {
    let name = path.to_str().filter(|name| names::is_script(name));
    name.and_then(origin)
        .unwrap_or_else(|| Origin::File(path.to_owned()))
}

/// The program's icon.
pub fn icon() -> image::RgbaImage {
    let png = include_bytes!("../../packaging/rwxview.png");
    image::load_from_memory(png)
        .unwrap_or_default()
        .into_rgba8()
}
