//! Names by which a person finds materials and animations in an editor's lists.

use foldhash::{HashMap, HashSet};
use glam::Vec3;

/// A colour is named after the nearest of these.
const COLOR_NAMES: [(&str, [u8; 3]); 22] = [
    ("black", [0, 0, 0]),
    ("dark grey", [64, 64, 64]),
    ("grey", [128, 128, 128]),
    ("light grey", [196, 196, 196]),
    ("white", [255, 255, 255]),
    ("cream", [245, 235, 205]),
    ("tan", [215, 175, 130]),
    ("brown", [120, 75, 40]),
    ("dark red", [120, 10, 10]),
    ("red", [230, 25, 25]),
    ("pink", [250, 160, 185]),
    ("orange", [250, 140, 30]),
    ("yellow", [245, 225, 50]),
    ("olive", [125, 125, 30]),
    ("green", [50, 195, 50]),
    ("dark green", [20, 95, 30]),
    ("teal", [25, 145, 150]),
    ("light blue", [120, 210, 250]),
    ("blue", [35, 65, 230]),
    ("dark blue", [15, 20, 110]),
    ("purple", [120, 40, 155]),
    ("magenta", [235, 40, 220]),
];

/// A word for a colour and its exact value, such as `red #ff0000`.
pub fn describe_color(color: Vec3) -> String {
    let bytes = (color.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round();
    let distance = |known: [u8; 3]| bytes.distance_squared(known.map(f32::from).into()) as u32;
    let nearest = COLOR_NAMES.iter().min_by_key(|(_, known)| distance(*known));
    let word = nearest.map_or("colour", |(word, _)| word);
    let [red, green, blue] = bytes.to_array().map(|channel| channel as u8);
    format!("{word} #{red:02x}{green:02x}{blue:02x}")
}

/// Gives out each name once, in whatever letter case, and numbers the repeats.
#[derive(Default)]
pub struct DistinctNames {
    taken: HashSet<String>,
    last_numbers: HashMap<String, u32>,
}

impl DistinctNames {
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.to_lowercase()) {
            let number = self.last_numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wanted} {number}");
        }
        name
    }
}
