//! The samples, built in so that they are there wherever the program is.

use crate::assets::{Bundle, Origin};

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

const fn still(title: &'static str, about: &'static str, file: &'static str) -> Sample {
    Sample {
        title,
        about,
        file,
        sequence: None,
    }
}

pub const SAMPLES: &[Sample] = &[
    Sample {
        title: "Walking figure",
        about: "Nested, tagged clumps",
        file: "figure.rwx",
        sequence: Some("seqs/walk.seq"),
    },
    Sample {
        title: "Waving figure",
        about: "A gesture from a .seq",
        file: "figure.rwx",
        sequence: Some("seqs/wave.seq"),
    },
    still("Table", "Built from prototypes", "table.rwx"),
    still("Cottage", "Textures and glass", "cottage.rwx"),
    still("Campfire", "Masks and a film strip", "campfire.rwx"),
    still("Primitives", "All seven of them", "primitives.rwx"),
    still("Axes", "One arrow, three colours", "axes.rwx"),
    still("Lighthouse", "XPGL, with named parts", "lighthouse.xpgl"),
    still("Broken", "Mistakes to find and fix", "broken.rwx"),
];

/// The built-in file with a name.
pub fn origin(name: &str) -> Option<Origin> {
    FILES
        .iter()
        .find(|file| file.0 == name)
        .map(|file| Origin::Bundled(FILES, file.0))
}

/// Every built-in model.
pub fn origins() -> Vec<Origin> {
    FILES
        .iter()
        .filter(|file| crate::assets::names::is_script(file.0))
        .map(|file| Origin::Bundled(FILES, file.0))
        .collect()
}
