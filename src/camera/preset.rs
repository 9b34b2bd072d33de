//! The directions from which a model is seen.

use glam::{DQuat, DVec3};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, PI};

/// A direction from a model to the eye, in radians. Zero for both is the front, which is +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle {
    /// It grows toward the right, which is +X.
    pub yaw: f64,
    /// It grows toward the top.
    pub pitch: f64,
}

impl Angle {
    pub fn from_degrees(yaw: f64, pitch: f64) -> Angle {
        Angle {
            yaw: yaw.to_radians(),
            pitch: pitch.to_radians(),
        }
    }

    /// The orientation of an upright eye that looks back along this direction.
    pub fn orientation(self) -> DQuat {
        DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(-self.pitch)
    }

    pub fn toward_eye(self) -> DVec3 {
        self.orientation() * DVec3::Z
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ViewPreset {
    #[default]
    Iso,
    Front,
    Back,
    Left,
    Right,
    Top,
    Bottom,
}

impl ViewPreset {
    pub const ALL: [ViewPreset; 7] = [
        ViewPreset::Iso,
        ViewPreset::Front,
        ViewPreset::Back,
        ViewPreset::Left,
        ViewPreset::Right,
        ViewPreset::Top,
        ViewPreset::Bottom,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            ViewPreset::Iso => "iso",
            ViewPreset::Front => "front",
            ViewPreset::Back => "back",
            ViewPreset::Left => "left",
            ViewPreset::Right => "right",
            ViewPreset::Top => "top",
            ViewPreset::Bottom => "bottom",
        }
    }

    pub fn angle(self) -> Angle {
        let (yaw, pitch) = match self {
            ViewPreset::Iso => (FRAC_PI_4, FRAC_1_SQRT_2.atan()),
            ViewPreset::Front => (0.0, 0.0),
            ViewPreset::Back => (PI, 0.0),
            ViewPreset::Left => (-FRAC_PI_2, 0.0),
            ViewPreset::Right => (FRAC_PI_2, 0.0),
            ViewPreset::Top => (0.0, FRAC_PI_2),
            ViewPreset::Bottom => (0.0, -FRAC_PI_2),
        };
        Angle { yaw, pitch }
    }
}
