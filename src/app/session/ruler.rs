//! The ruler, which measures between two clicks.

use glam::DVec3;

/// The ends are in the model's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ruler {
    pub start: Option<DVec3>,
    pub end: Option<DVec3>,
}

impl Ruler {
    /// Places the next end. A third click starts a new measurement.
    pub fn place(&mut self, point: DVec3) {
        if self.start.is_some() && self.end.is_none() {
            self.end = Some(point);
        } else {
            self.start = Some(point);
            self.end = None;
        }
    }
}
