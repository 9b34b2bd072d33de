//! The note on a model that is ten times too large, because its author took a unit for a metre.

use super::Adviser;
use crate::math::Bounds;
use crate::model::RWX_METRES_PER_UNIT;
use crate::problem::Code;
use crate::scene::Pose;
use crate::text::rounded;
use std::ops::Range;

/// Heights in units that would be usual for an avatar in metres.
const AVATAR_HEIGHTS: Range<f64> = 0.9..5.0;
/// Heights in units that would be usual for a building or a tree in metres. Anything higher is a sky or a landscape.
const OBJECT_HEIGHTS: Range<f64> = 5.0..200.0;
/// A model stands on the ground if its lowest point is within this fraction of its height from it.
const GROUND_TOLERANCE: f64 = 0.05;
/// A script of up to this many lines may have been typed by hand.
const MOST_TYPED_LINES: usize = 500;

impl Adviser<'_> {
    pub(super) fn size(&mut self, pose: &Pose) {
        let Some(bounds) = self.scene.bounds(pose) else {
            return;
        };
        let height = bounds.max.y - bounds.min.y;
        let is_giant = AVATAR_HEIGHTS.contains(&height) && self.scene.is_avatar();
        let is_tower = OBJECT_HEIGHTS.contains(&height) && self.is_meant_for_a_world(bounds);
        if !is_giant && !is_tower {
            return;
        }
        self.notes.report(Code::MetresAsUnits, None, || {
            format!(
                "the model is {} m high in Active Worlds, where one unit is {RWX_METRES_PER_UNIT} metres; \
                 if {} m was meant, put `Scale .1 .1 .1` before its first ClumpBegin",
                rounded(height * RWX_METRES_PER_UNIT),
                rounded(height)
            )
        });
    }

    /// A long script that does not stand on the ground is a scene from some other program, whose units are unknown.
    fn is_meant_for_a_world(&self, bounds: Bounds) -> bool {
        let stands = bounds.min.y.abs() <= GROUND_TOLERANCE * (bounds.max.y - bounds.min.y);
        stands || self.sources.main().line_count() <= MOST_TYPED_LINES
    }
}
