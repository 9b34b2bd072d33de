//! What is remembered between runs.

use crate::output;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

const RECENT_FILES: usize = 12;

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
            Source | Grid | Axes | Gizmo | Loop | Textures | FilmStrips | Billboards
        )
    }

    /// Left over from another day, the others would pass for a fault in the next model.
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
        let look = crate::render::RenderSettings::default();
        let toward = look.light.normalize();
        Light {
            across: toward.x.atan2(toward.z).to_degrees(),
            up: toward.y.asin().to_degrees(),
            ambient: look.ambient,
        }
    }
}

impl Light {
    pub fn direction(self) -> glam::Vec3 {
        let (across, up) = (self.across.to_radians(), self.up.to_radians());
        glam::Vec3::new(across.sin() * up.cos(), up.sin(), across.cos() * up.cos())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Of this file's format.
    version: u32,
    /// In points.
    pub window_size: [u32; 2],
    pub is_maximized: bool,
    pub theme: Theme,
    /// `None` follows the theme.
    pub background: Option<[u8; 3]>,
    pub light: Light,
    /// Only those that the user has set.
    switches: BTreeMap<Switch, bool>,
    /// A command with `{file}` and `{line}`. If it is empty, one is guessed.
    pub editor: String,
    pub recent: Vec<PathBuf>,
    pub texture_folders: Vec<PathBuf>,
    /// For each copy that was saved for editing, the archive that it came from or the name of the sample.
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
            switches: BTreeMap::new(),
            editor: String::new(),
            recent: Vec::new(),
            texture_folders: Vec::new(),
            originals: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn usual_path() -> Option<PathBuf> {
        Some(
            directories::ProjectDirs::from("", "", "rwxview")?
                .config_dir()
                .join("settings.json"),
        )
    }

    /// A file that is missing or damaged gives the defaults.
    pub fn read(path: &Path) -> Settings {
        let text = std::fs::read(path)
            .map(crate::text::decode)
            .unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        // JSON cannot hold a path that is not Unicode, and one such must not cost all the rest.
        let fits = |path: &PathBuf| path.to_str().is_some();
        let mut kept = self.clone();
        kept.switches.retain(|switch, _| switch.is_remembered());
        kept.recent.retain(fits);
        kept.texture_folders.retain(fits);
        kept.originals
            .retain(|copy, original| fits(copy) && fits(original));
        output::write(
            path,
            &serde_json::to_vec_pretty(&kept)?,
            output::Overwrite::Always,
        )
        .map_err(io::Error::other)
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches
            .get(&switch)
            .copied()
            .unwrap_or(switch.starts_on())
    }

    pub fn set(&mut self, switch: Switch, is_on: bool) {
        self.switches.insert(switch, is_on);
    }

    pub fn add_recent(&mut self, path: &Path) {
        self.recent.retain(|earlier| earlier != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Settings {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Settings::read(file.path())
    }

    /// Every later release must pass this unchanged.
    #[test]
    fn version_1_opens_whole() {
        let stored = include_str!("../../tests/data/settings-1.json");
        let (settings, folder) = (read(stored), tempfile::tempdir().unwrap());
        assert_eq!(
            (settings.window_size, settings.theme),
            ([900, 700], Theme::Light)
        );
        assert!(settings.is_on(Switch::Edges) && !settings.is_on(Switch::Grid));
        let path = folder.path().join("new/settings.json");
        settings.write(&path).unwrap();
        let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(json(&std::fs::read_to_string(path).unwrap()), json(stored));
    }

    #[test]
    fn a_damaged_file_is_ignored() {
        for text in ["", "{\"window_size\": [900,", "[1]]", "{\"theme\": 7}"] {
            assert_eq!(read(text), Settings::default());
        }
    }
}
