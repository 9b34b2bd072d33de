//! The formats that a model may have been read from.

use crate::text::rounded;
use crate::xpgl::Header;
use glam::DVec3;

/// Active Worlds draws one unit as this many metres.
pub const RWX_METRES_PER_UNIT: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Format {
    Rwx,
    /// With its header, unless that is bad.
    Xpgl(Option<Header>),
}

impl Format {
    /// Whether it is an RWX script, which names its textures and may play them as film strips.
    pub fn is_script(&self) -> bool {
        match self {
            Format::Rwx => true,
            Format::Xpgl(_) => false,
        }
    }

    /// `None` if the format has no scale.
    pub fn metres_per_unit(&self) -> Option<f64> {
        match self {
            Format::Rwx => Some(RWX_METRES_PER_UNIT),
            Format::Xpgl(_) => None,
        }
    }

    /// A width, height and depth in units, and in metres where the format has them.
    pub fn describe_size(&self, size: DVec3) -> String {
        let sides = |scale: f64| (size * scale).to_array().map(rounded).join(" × ");
        match self.metres_per_unit() {
            Some(scale) => format!("{} units ({} m)", sides(1.0), sides(scale)),
            None => format!("{} units", sides(1.0)),
        }
    }
}
