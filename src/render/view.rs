//! Everything that a picture depends on, apart from the model and its pose.

use super::guides::Guides;
use super::viewpoint::Viewpoint;
use crate::images::FilmStrips;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub viewpoint: Viewpoint,
    pub settings: RenderSettings,
    pub guides: Guides,
    /// The clock of the film strips.
    pub seconds: f64,
}

/// How much of a model is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// A coarse stand-in, if `GpuModel::prepare_draft` has made one. It has no edges or normals drawn over it.
    Draft,
}

/// How a model is lit and coloured, and what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderSettings {
    pub lighting: Lighting,
    /// The direction toward the light, in the space that `light_anchor` names.
    pub light: Vec3,
    pub light_anchor: LightAnchor,
    /// What every surface's ambient value is multiplied by.
    pub ambient: f32,
    /// Red, green, blue and straight alpha.
    pub background: [u8; 4],
    /// Whether the background is a soft gradient around its colour.
    pub gradient: bool,
    /// Whether the model casts a soft shadow on the ground.
    pub shadow: bool,
    pub textures: bool,
    pub films: FilmStrips,
    /// Whether the backs of one-sided faces show in a warning colour.
    pub marks_backs: bool,
    /// It scales the points of a point cloud, the normals and the grid's lines.
    pub pixels_per_point: f32,
}

impl Default for RenderSettings {
    fn default() -> Self {
        RenderSettings {
            lighting: Lighting::default(),
            light: Vec3::new(-0.3, 0.35, 0.89),
            light_anchor: LightAnchor::default(),
            ambient: 1.0,
            background: [43, 46, 52, 255],
            gradient: false,
            shadow: false,
            textures: true,
            films: FilmStrips::Play,
            marks_backs: false,
            pixels_per_point: 1.0,
        }
    }
}

/// What the light's direction is fixed to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LightAnchor {
    /// +X is to the right of the picture, +Y is up and +Z is toward the eye.
    #[default]
    Camera,
    /// The axes are the model's own.
    World,
}

/// The formula that turns a surface's values into brightness. `docs/lighting.md` gives each one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lighting {
    #[default]
    Studio,
    ActiveWorlds,
    Night,
    WorldsCom,
}

impl Lighting {
    pub const ALL: [Lighting; 4] = [
        Lighting::Studio,
        Lighting::ActiveWorlds,
        Lighting::Night,
        Lighting::WorldsCom,
    ];

    /// Its name on the command line and in the settings.
    pub fn name(self) -> &'static str {
        match self {
            Lighting::Studio => "studio",
            Lighting::ActiveWorlds => "active-worlds",
            Lighting::Night => "night",
            Lighting::WorldsCom => "worlds-com",
        }
    }

    /// Its name in a menu.
    pub fn title(self) -> &'static str {
        match self {
            Lighting::Studio => "Studio",
            Lighting::ActiveWorlds => "Active Worlds",
            Lighting::Night => "Night",
            Lighting::WorldsCom => "Worlds.com",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Lighting::Studio => "Shows the shape of every surface, however bright it is",
            Lighting::ActiveWorlds => "As in Active Worlds by day, with no highlights",
            Lighting::Night => "As in Active Worlds with no sun, where only prelight is bright",
            Lighting::WorldsCom => "As in Worlds.com, where strong light washes out to white",
        }
    }
}
