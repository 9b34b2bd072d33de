//! Where a picture is seen from. Every kind of camera describes itself to the renderer with this one value.

use crate::scene::{Pose, Ray};
use crate::tree::Billboard;
use glam::{Affine3, DAffine3, DMat3, DMat4, DQuat, DVec2, DVec3, DVec4};

/// The distance of the near plane, as a fraction of the focus distance.
const NEAR_PLANE: f64 = 0.002;
/// An orthographic view holds at least this many focus distances on each side of the focus.
const MIN_ORTHOGRAPHIC_DEPTH: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Projection {
    #[default]
    Perspective,
    Orthographic,
}

/// An eye in the model's space.
///
/// Positions in the picture run from -1 at its top to 1 at its bottom, and from `-aspect` to `aspect` across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub eye: DVec3,
    /// Turns +X to the eye's right, +Y to its up and -Z to the direction in which it looks.
    pub orientation: DQuat,
    pub projection: Projection,
    /// The vertical angle, in radians. An orthographic view shows as much as this angle spans at the focus.
    pub field_of_view: f64,
    /// How far ahead the things of interest are. It sets the near plane and the grid's spacing, and it is the unit
    /// of view space, so that a model's size makes no difference to precision.
    pub focus_distance: f64,
}

impl Viewpoint {
    /// The point in the middle of the picture, at the focus distance.
    pub fn focus(&self) -> DVec3 {
        self.eye - self.backward() * self.focus_distance
    }

    /// The unit vector against the direction of view.
    pub fn backward(&self) -> DVec3 {
        self.orientation * DVec3::Z
    }

    /// Whether it sees the upper side of a level plane at this height.
    pub(super) fn is_above(&self, height: f64) -> bool {
        match self.projection {
            Projection::Perspective => self.eye.y > height,
            Projection::Orthographic => self.backward().y > 0.0,
        }
    }

    /// Half the height of what is seen at the focus.
    pub fn half_height(&self) -> f64 {
        self.focus_distance * self.slope()
    }

    /// The tangent of half the field of view.
    pub(super) fn slope(&self) -> f64 {
        (self.field_of_view / 2.0).tan()
    }

    /// In view space the eye is at the origin and the focus is at (0, 0, -1).
    pub fn view_from_model(&self) -> DAffine3 {
        let rotation_and_scale = DMat3::from_quat(self.orientation.inverse()) / self.focus_distance;
        DAffine3::from_mat3_translation(rotation_and_scale, rotation_and_scale * -self.eye)
    }

    /// A reversed-Z projection: depth runs from 1 nearby to 0 far away, where floats are densest. An orthographic
    /// view holds all that lies within `reach` of the focus, also behind the eye.
    pub(super) fn clip_from_view(&self, aspect: f64, reach: f64) -> DMat4 {
        let x_axis = DVec4::X / (self.slope() * aspect);
        let y_axis = DVec4::Y / self.slope();
        match self.projection {
            Projection::Perspective => {
                DMat4::from_cols(x_axis, y_axis, DVec4::NEG_W, DVec4::Z * NEAR_PLANE)
            }
            Projection::Orthographic => {
                let half_depth = (reach / self.focus_distance).max(MIN_ORTHOGRAPHIC_DEPTH);
                let depth_per_unit = 0.5 / half_depth;
                let origin = DVec4::new(0.0, 0.0, 0.5 + depth_per_unit, 1.0);
                DMat4::from_cols(x_axis, y_axis, DVec4::Z * depth_per_unit, origin)
            }
        }
    }

    /// Where a point is in the picture, unless it is behind the eye.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.orientation.inverse() * (point - self.eye) / self.focus_distance;
        let depth = match self.projection {
            Projection::Perspective => -seen.z,
            Projection::Orthographic => 1.0,
        };
        if depth <= NEAR_PLANE {
            return None;
        }
        Some(DVec2::new(seen.x, -seen.y) / (depth * self.slope()))
    }

    /// The point that is seen at a position in the picture, and lies as far ahead as the focus.
    pub fn point_at(&self, position: DVec2) -> DVec3 {
        let offset = DVec3::new(position.x, -position.y, 0.0) * self.half_height();
        self.focus() + self.orientation * offset
    }

    /// The ray through a position in the picture. It may miss a line or a point by `tolerance`, in the picture's
    /// units. Depths along it are in focus distances.
    pub fn ray(&self, position: DVec2, tolerance: f64, hits_backs: bool) -> Ray {
        let offset = DVec3::new(position.x, -position.y, 0.0) * self.slope();
        let tolerance = tolerance * self.slope();
        let ray_from_centred = DAffine3::from_scale(DVec3::new(1.0, -1.0, -1.0));
        match self.projection {
            Projection::Perspective => {
                let shear = DMat3::from_cols(DVec3::X, DVec3::Y, DVec3::Z + offset);
                let centred_from_view = DAffine3::from_mat3(shear);
                Ray {
                    ray_from_model: ray_from_centred * centred_from_view * self.view_from_model(),
                    start: NEAR_PLANE,
                    tolerance: 0.0,
                    spread: tolerance,
                    hits_backs,
                }
            }
            Projection::Orthographic => {
                let centred_from_view = DAffine3::from_translation(-offset);
                Ray {
                    ray_from_model: ray_from_centred * centred_from_view * self.view_from_model(),
                    start: f64::MIN,
                    tolerance,
                    spread: 0.0,
                    hits_backs,
                }
            }
        }
    }

    /// Turns a billboard's pose so that its +Z faces this way.
    pub fn turn_billboard(&self, billboard: Billboard, pose: &mut Pose) {
        let rotation = match billboard {
            Billboard::None => return,
            Billboard::AboutY => {
                // The eye's right stays level when it looks straight down, which its direction does not.
                let right = self.orientation * DVec3::X;
                DQuat::from_rotation_y(f64::atan2(-right.z, right.x))
            }
            Billboard::Free => self.orientation,
        };
        let rotation = Affine3::from_quat(rotation.as_quat());
        for matrix in pose {
            *matrix = rotation * *matrix;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide_angle(projection: Projection) -> Viewpoint {
        Viewpoint {
            eye: DVec3::new(1.0, 2.0, 3.0),
            orientation: DQuat::from_rotation_y(90f64.to_radians()),
            projection,
            field_of_view: 90f64.to_radians(),
            focus_distance: 0.5,
        }
    }

    #[test]
    fn the_field_of_view_spans_the_height_of_the_picture() {
        let viewpoint = wide_angle(Projection::Perspective);
        let ahead_and_up = viewpoint.eye + DVec3::new(-4.0, 4.0, 0.0);
        let position = viewpoint.project(ahead_and_up).unwrap();
        assert!(position.distance(DVec2::new(0.0, -1.0)) < 1e-9);
    }

    #[test]
    fn a_point_behind_the_eye_is_not_in_the_picture() {
        let viewpoint = wide_angle(Projection::Perspective);
        assert_eq!(viewpoint.project(viewpoint.eye + DVec3::X), None);
    }

    #[test]
    fn a_ray_stays_at_its_position_in_the_picture() {
        let position = DVec2::new(0.7, -0.2);
        for projection in [Projection::Perspective, Projection::Orthographic] {
            let viewpoint = wide_angle(projection);
            let ray = viewpoint.ray(position, 0.0, false);
            for depth in [0.5, 30.0] {
                let projected = viewpoint.project(ray.point_at(depth)).unwrap();
                assert!(projected.distance(position) < 1e-9);
            }
            assert!(ray.point_at(1.0).distance(viewpoint.point_at(position)) < 1e-9);
        }
    }
}
