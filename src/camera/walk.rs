//! A camera that stands on the ground at eye height and moves as a visitor does.

use super::preset::Angle;
use crate::math::Bounds;
use crate::render::{Projection, Viewpoint};
use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::FRAC_PI_2;

const EYE_HEIGHT_METRES: f64 = 1.7;
const WALKING_METRES_PER_SECOND: f64 = 2.5;
const RUNNING_METRES_PER_SECOND: f64 = 12.0;
const TURNING_RADIANS_PER_SECOND: f64 = 1.6;
/// It sets the near plane and the spacing of the grid.
const FOCUS_METRES: f64 = 5.0;
/// A walker stops this far from what it is placed before.
const STANDING_OFF_METRES: f64 = 2.0;
/// A model that is wider than this is a place to stand in, not a thing to stand before.
const PLACE_METRES: f64 = 60.0;
/// A walker starts with the head no further from level than this, in radians.
const STEEPEST_FIRST_LOOK: f64 = 0.45;

/// The keys that are held. Each axis is -1, 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WalkInput {
    pub forward: f64,
    pub right: f64,
    pub up: f64,
    pub turn_right: f64,
    pub runs: bool,
}

impl WalkInput {
    pub fn moves(&self) -> bool {
        [self.forward, self.right, self.up, self.turn_right] != [0.0; 4]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkingCamera {
    pub eye: DVec3,
    /// A positive pitch looks down.
    pub angle: Angle,
    /// The vertical angle, in radians.
    pub field_of_view: f64,
    /// The length of a metre in the model's units.
    metre: f64,
}

impl WalkingCamera {
    /// Stands before a model on the side that `yaw` names, or in the middle of a large one.
    pub fn entering(bounds: Option<Bounds>, yaw: f64, metres_per_unit: f64) -> WalkingCamera {
        let metre = 1.0 / metres_per_unit;
        let centre = bounds.map(Bounds::centre).unwrap_or_default();
        let size = bounds.map(Bounds::size).unwrap_or_default();
        let mut walker = WalkingCamera {
            eye: centre.with_y(EYE_HEIGHT_METRES * metre),
            angle: Angle { yaw, pitch: 0.0 },
            field_of_view: FRAC_PI_2,
            metre,
        };
        if size.x.min(size.z) < PLACE_METRES * metre {
            let distance =
                size.with_y(0.0).length() / 2.0 + size.y / 2.0 + STANDING_OFF_METRES * metre;
            walker.eye += walker.backward() * distance;
            let pitch = f64::atan2(walker.eye.y - centre.y, distance);
            walker.angle.pitch = pitch.clamp(-STEEPEST_FIRST_LOOK, STEEPEST_FIRST_LOOK);
        }
        walker
    }

    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint {
            eye: self.eye,
            orientation: self.angle.orientation(),
            projection: Projection::Perspective,
            field_of_view: self.field_of_view,
            focus_distance: FOCUS_METRES * self.metre,
        }
    }

    /// Turns the head to the right and down.
    pub fn turn(&mut self, radians: DVec2) {
        self.angle.yaw -= radians.x;
        self.angle.pitch = (self.angle.pitch + radians.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Moves on the level whichever way the head is tilted, and passes through walls.
    pub fn advance(&mut self, input: WalkInput, seconds: f64) {
        self.angle.yaw -= input.turn_right * TURNING_RADIANS_PER_SECOND * seconds;
        let speed = if input.runs {
            RUNNING_METRES_PER_SECOND
        } else {
            WALKING_METRES_PER_SECOND
        };
        let direction = DVec3::new(input.right, input.up, -input.forward).normalize_or_zero();
        self.eye +=
            DQuat::from_rotation_y(self.angle.yaw) * direction * speed * self.metre * seconds;
    }

    /// Goes straight toward a point on the level, and stops short of it.
    pub fn approach(&mut self, point: DVec3) {
        let way = (point - self.eye).with_y(0.0);
        let distance = (way.length() - STANDING_OFF_METRES * self.metre).max(0.0);
        self.eye += way.normalize_or_zero() * distance;
    }

    /// The level unit vector against the way that the walker faces.
    fn backward(&self) -> DVec3 {
        DQuat::from_rotation_y(self.angle.yaw) * DVec3::Z
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cube(side: f64) -> Option<Bounds> {
        let half = side / 2.0;
        Bounds::around([DVec3::new(-half, 0.0, -half), DVec3::new(half, side, half)])
    }

    #[test]
    fn a_walker_starts_at_eye_height_before_a_thing_and_inside_a_place() {
        let before = WalkingCamera::entering(cube(0.2), 0.0, 10.0);
        assert!((before.eye.y - 0.17).abs() < 1e-9);
        assert!(before.eye.z > 0.3);
        assert!(
            before
                .viewpoint()
                .project(DVec3::new(0.0, 0.1, 0.0))
                .unwrap()
                .length()
                < 1e-9
        );

        let inside = WalkingCamera::entering(cube(50.0), 0.0, 10.0);
        assert!(inside.eye.distance(DVec3::Y * 0.17) < 1e-9);
    }

    #[test]
    fn walking_stays_level_and_follows_the_heading() {
        let mut walker = WalkingCamera::entering(cube(50.0), 0.0, 10.0);
        walker.turn(DVec2::new(FRAC_PI_2, 1.0));
        walker.advance(
            WalkInput {
                forward: 1.0,
                ..WalkInput::default()
            },
            2.0,
        );
        assert!(walker.eye.distance(DVec3::new(0.5, 0.17, 0.0)) < 1e-9);
    }
}
