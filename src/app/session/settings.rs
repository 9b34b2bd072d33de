//! The user's preferences. `services::settings` keeps them between runs.

use crate::render::{Lighting, RenderSettings};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// How many recent files are remembered.
const RECENT_FILES: usize = 12;

/// The vertical fields of view that a walker may have, in degrees.
pub const FIELD_OF_VIEW_RANGE: RangeInclusive<f64> = 20.0..=110.0;

/// The sides that a picture in the gallery's grid may have, in points.
pub const TILE_SIDE_RANGE: RangeInclusive<f32> = 80.0..=320.0;

/// Something that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    Sidebar,
    Source,
    Grid,
    Axes,
    Gizmo,
    Bounds,
    Orthographic,
    Edges,
    Normals,
    Backs,
    VertexNumbers,
    Skeleton,
    Loop,
    InPlace,
    Gradient,
    Shadow,
    Figure,
    LightFixedToWorld,
    /// The gallery is a list, and not a grid.
    GalleryList,
    Problems,
    Textures,
    FilmStrips,
    Billboards,
    Turntable,
}

impl Switch {
    fn starts_on(self) -> bool {
        use Switch::*;
        matches!(
            self,
            Source
                | Grid
                | Axes
                | Gizmo
                | Loop
                | Gradient
                | Shadow
                | Textures
                | FilmStrips
                | Billboards
        )
    }

    /// Textures, film strips and billboards start switched on in every run, since a model would
    /// look broken without them. The problems panel and the turntable start afresh too.
    fn is_remembered(self) -> bool {
        use Switch::*;
        !matches!(
            self,
            Problems | Textures | FilmStrips | Billboards | Turntable
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// Where the light comes from, and how much ambient light there is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Light {
    /// Degrees to the right of the camera.
    pub across: f32,
    /// Degrees above the camera.
    pub up: f32,
    pub ambient: f32,
}

impl Default for Light {
    fn default() -> Self {
        let usual = RenderSettings::default();
        let direction = usual.light.normalize();
        Light {
            across: direction.x.atan2(direction.z).to_degrees(),
            up: direction.y.asin().to_degrees(),
            ambient: usual.ambient,
        }
    }
}

impl Light {
    /// The unit vector toward the light.
    pub fn direction(self) -> Vec3 {
        let across = self.across.to_radians();
        let up = self.up.to_radians();
        Vec3::new(across.sin() * up.cos(), up.sin(), across.cos() * up.cos())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The version of the file's format.
    version: u32,
    /// In points.
    pub window_size: [u32; 2],
    pub is_maximized: bool,
    pub theme: Theme,
    /// `None` follows the theme.
    pub background: Option<[u8; 3]>,
    pub light: Light,
    #[serde(with = "lighting_name")]
    pub lighting: Lighting,
    /// The vertical field of view of the walking camera, in degrees.
    field_of_view: f64,
    /// The side of a picture in the gallery's grid, in points.
    tile_side: f32,
    /// Only the switches that the user has set.
    switches: BTreeMap<Switch, bool>,
    /// A command with `{file}` and `{line}`. If it is empty, an editor is looked for.
    pub editor: String,
    recent: Vec<PathBuf>,
    pub texture_folders: Vec<PathBuf>,
    /// For each copy that was saved for editing, the archive that it came from or the name of the
    /// sample.
    pub originals: BTreeMap<PathBuf, PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            version: 1,
            window_size: [1280, 800],
            is_maximized: false,
            theme: Theme::System,
            background: None,
            light: Light::default(),
            lighting: Lighting::default(),
            field_of_view: 60.0,
            tile_side: 144.0,
            switches: BTreeMap::new(),
            editor: String::new(),
            recent: Vec::new(),
            texture_folders: Vec::new(),
            originals: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn is_on(&self, switch: Switch) -> bool {
        match self.switches.get(&switch) {
            Some(&is_on) => is_on,
            None => switch.starts_on(),
        }
    }

    pub fn set(&mut self, switch: Switch, is_on: bool) {
        self.switches.insert(switch, is_on);
    }

    /// In degrees.
    pub fn field_of_view(&self) -> f64 {
        self.field_of_view
            .clamp(*FIELD_OF_VIEW_RANGE.start(), *FIELD_OF_VIEW_RANGE.end())
    }

    pub fn set_field_of_view(&mut self, degrees: f64) {
        self.field_of_view = degrees;
        self.field_of_view = self.field_of_view();
    }

    /// In points.
    pub fn tile_side(&self) -> f32 {
        self.tile_side
            .clamp(*TILE_SIDE_RANGE.start(), *TILE_SIDE_RANGE.end())
    }

    pub fn set_tile_side(&mut self, points: f32) {
        self.tile_side = points;
    }

    /// The files and folders that were opened last, the latest first.
    pub fn recent(&self) -> &[PathBuf] {
        // Two windows together may have stored more.
        &self.recent[..self.recent.len().min(RECENT_FILES)]
    }

    pub fn add_recent(&mut self, path: &Path) {
        self.recent.retain(|earlier| earlier != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }

    pub fn clear_recent(&mut self) {
        self.recent.clear();
    }

    /// The part of the settings that goes into the file.
    pub fn to_remember(&self) -> Settings {
        // JSON cannot hold a path that is not Unicode, and one such path must not cost the rest.
        let is_unicode = |path: &PathBuf| path.to_str().is_some();
        let mut kept = self.clone();
        kept.switches.retain(|switch, _| switch.is_remembered());
        kept.recent.retain(is_unicode);
        kept.texture_folders.retain(is_unicode);
        kept.originals
            .retain(|copy, original| is_unicode(copy) && is_unicode(original));
        kept
    }
}

/// Stores a kind of lighting under the name that it has on the command line.
mod lighting_name {
    use crate::render::Lighting;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(lighting: &Lighting, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(lighting.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Lighting, D::Error> {
        let name = String::deserialize(deserializer)?;
        let known = Lighting::ALL
            .into_iter()
            .find(|lighting| lighting.name() == name);
        known.ok_or_else(|| D::Error::custom("no such lighting"))
    }
}
