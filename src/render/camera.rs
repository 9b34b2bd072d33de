//! An orbit camera. It works in double precision and measures everything in its own distance from the point that it
//! looks at, so that a model's size makes no difference.

use crate::math::Bounds;
use crate::scene::{Pose, Ray, Scene};
use crate::tree::Billboard;
use glam::{Affine3, DAffine3, DMat3, DMat4, DQuat, DVec2, DVec3, DVec4, Vec3Swizzles};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// The tangent of half the vertical field of view.
const SLOPE: f64 = 0.32;
/// The near plane, as a fraction of the distance.
const NEAR: f64 = 0.002;
/// How much of the picture a fitted model fills.
const FILL: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Projection {
    #[default]
    Perspective,
    Orthographic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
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
    fn yaw_and_pitch(self) -> (f64, f64) {
        match self {
            ViewPreset::Iso => (PI / 4.0, 0.5f64.sqrt().atan()),
            ViewPreset::Front => (0.0, 0.0),
            ViewPreset::Back => (PI, 0.0),
            ViewPreset::Left => (-FRAC_PI_2, 0.0),
            ViewPreset::Right => (FRAC_PI_2, 0.0),
            ViewPreset::Top => (0.0, FRAC_PI_2),
            ViewPreset::Bottom => (0.0, -FRAC_PI_2),
        }
    }
}

/// Places in the picture run from -1 at its top to 1 at its bottom, and from `-aspect` to `aspect` across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: DVec3,
    pub distance: f64,
    pub yaw: f64,
    pub pitch: f64,
    pub projection: Projection,
}

impl Camera {
    pub fn new(view: ViewPreset, projection: Projection) -> Camera {
        let (yaw, pitch) = view.yaw_and_pitch();
        Camera {
            target: DVec3::ZERO,
            distance: 1.0,
            yaw,
            pitch,
            projection,
        }
    }

    /// Turns to a view by the shorter way round.
    pub fn face(&mut self, view: ViewPreset) {
        let (yaw, pitch) = view.yaw_and_pitch();
        (self.yaw, self.pitch) = (self.yaw + (yaw - self.yaw + PI).rem_euclid(TAU) - PI, pitch);
    }

    pub fn orientation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(-self.pitch)
    }

    /// To the space in which the eye is at the origin and the target at (0, 0, -1).
    pub fn view_from_model(&self) -> DAffine3 {
        let turn = DMat3::from_quat(self.orientation().inverse()) / self.distance;
        DAffine3::from_mat3_translation(turn, DVec3::NEG_Z - turn * self.target)
    }

    /// Depth runs from 1 nearby to 0 far away, where floats are densest. An orthographic view holds all that lies
    /// within `reach` of the target.
    pub(super) fn clip_from_view(&self, aspect: f64, reach: f64) -> DMat4 {
        let step = 0.5 / (reach / self.distance).max(8.0);
        let (z, w) = match self.projection {
            Projection::Perspective => (DVec4::NEG_W, DVec4::Z * NEAR),
            Projection::Orthographic => (DVec4::Z * step, DVec4::new(0.0, 0.0, 0.5 + step, 1.0)),
        };
        DMat4::from_cols(DVec4::X / (SLOPE * aspect), DVec4::Y / SLOPE, z, w)
    }

    /// Half the height of what is seen at the target.
    pub fn half_height(&self) -> f64 {
        self.distance * SLOPE
    }

    pub fn orbit(&mut self, radians: DVec2) {
        self.yaw -= radians.x;
        self.pitch = (self.pitch + radians.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Moves what is at the target by `shift` in the picture.
    pub fn pan(&mut self, shift: DVec2) {
        self.target = self.point_at(-shift);
    }

    /// The point that is seen at a place in the picture, and is as far away as the target.
    pub fn point_at(&self, place: DVec2) -> DVec3 {
        self.target + self.orientation() * DVec3::new(place.x, -place.y, 0.0) * self.half_height()
    }

    /// Magnifies about a point, which it never reaches, within sensible distances for a model of size `radius`.
    pub fn zoom(&mut self, factor: f64, about: DVec3, radius: f64) {
        let (nearest, farthest) = (
            (radius * 1e-5).min(self.distance),
            (radius * 1e3).max(self.distance),
        );
        let distance = (self.distance / factor).clamp(nearest, farthest);
        (self.target, self.distance) =
            (about.lerp(self.target, distance / self.distance), distance);
    }

    /// Comes as near as it can with the whole model in the picture. `bounds` measures the model through a matrix.
    pub fn fit(&mut self, aspect: f64, bounds: impl Fn(DAffine3) -> Option<Bounds>) {
        let turn = DMat3::from_quat(self.orientation().inverse());
        // Along one axis of the picture: the centre, the least depth of the eye, and the model's range of depth.
        let along = |axis: DVec3, slope: f64| {
            let lean = if self.projection == Projection::Perspective {
                DVec3::Z * slope
            } else {
                DVec3::ZERO
            };
            let sides = DMat3::from_cols(axis + lean, axis - lean, DVec3::Z).transpose();
            let Bounds { min, max } = bounds(DAffine3::from_mat3(sides * turn))?;
            let depth = min.z.midpoint(max.z);
            let eye = (max.x - min.y) / (2.0 * slope);
            Some((
                max.x.midpoint(min.y),
                if lean == DVec3::ZERO {
                    eye
                } else {
                    eye - depth
                },
                depth,
                max.z - min.z,
            ))
        };
        let both = along(DVec3::X, SLOPE * FILL * aspect).zip(along(DVec3::Y, SLOPE * FILL));
        let Some(((x, across, depth, thickness), (y, up, ..))) = both else {
            return;
        };
        self.target = self.orientation() * DVec3::new(x, y, depth);
        let clearance = if self.projection == Projection::Perspective {
            0.6
        } else {
            1e-6
        };
        let distance = across.max(up).max(thickness * clearance);
        self.distance = if distance > 0.0 {
            distance
        } else {
            self.target.length().max(1.0)
        };
    }

    /// The camera `part` of the way to another.
    pub fn toward(&self, goal: &Camera, part: f64) -> Camera {
        let mix = |from: f64, to: f64| from + (to - from) * part;
        Camera {
            target: self.target.lerp(goal.target, part),
            distance: mix(self.distance, goal.distance),
            yaw: mix(self.yaw, goal.yaw),
            pitch: mix(self.pitch, goal.pitch),
            projection: goal.projection,
        }
    }

    /// Tells where a point is in the picture, unless it is behind the eye.
    pub fn projector(&self) -> impl Fn(DVec3) -> Option<DVec2> + use<> {
        let (view_from_model, projection) = (self.view_from_model(), self.projection);
        move |point| {
            let seen = view_from_model.transform_point3(point);
            let depth = if projection == Projection::Perspective {
                -seen.z
            } else {
                1.0
            };
            (depth > NEAR).then(|| seen.xy() * DVec2::new(1.0, -1.0) / (depth * SLOPE))
        }
    }

    /// The same camera, unless it would see only the backs of faces, as of a ceiling: then it goes to their front.
    pub fn turned_to_show(self, scene: &Scene) -> Camera {
        let pose = scene.pose(None);
        let shows = |camera: &Camera| scene.shows_toward(&pose, camera.orientation() * DVec3::Z);
        let turns = [
            (0.0, 1.0),
            (PI, 1.0),
            (-FRAC_PI_2, 1.0),
            (FRAC_PI_2, 1.0),
            (0.0, -1.0),
            (PI, -1.0),
        ];
        let others = turns.map(|(turn, sign)| Camera {
            yaw: self.yaw + turn,
            pitch: self.pitch * sign,
            ..self
        });
        others
            .into_iter()
            .find(shows)
            .filter(|_| scene.tree.billboard == Billboard::None)
            .unwrap_or(self)
    }

    /// The ray through a place in the picture, which may miss a line or a point by `slack` of the picture's units.
    pub fn ray(&self, place: DVec2, slack: f64, hits_backs: bool) -> Ray {
        let (through, slack) = (DVec3::new(place.x, -place.y, 0.0) * SLOPE, slack * SLOPE);
        let (aim, start, slack, spread) = match self.projection {
            Projection::Perspective => (
                DAffine3::from_mat3(DMat3::from_cols(DVec3::X, DVec3::Y, DVec3::Z + through)),
                NEAR,
                0.0,
                slack,
            ),
            Projection::Orthographic => {
                (DAffine3::from_translation(-through), f64::MIN, slack, 0.0)
            }
        };
        let ray_from_model =
            DAffine3::from_scale(DVec3::new(1.0, -1.0, -1.0)) * aim * self.view_from_model();
        Ray {
            ray_from_model,
            start,
            slack,
            spread,
            hits_backs,
        }
    }

    /// Turns a billboard's +Z to this camera.
    pub fn turn_billboard(&self, billboard: Billboard, pose: &mut Pose) {
        let turn = match billboard {
            Billboard::None => return,
            Billboard::AboutY => DQuat::from_rotation_y(self.yaw),
            Billboard::Free => self.orientation(),
        };
        let turn = Affine3::from_quat(turn.as_quat());
        pose.iter_mut().for_each(|matrix| *matrix = turn * *matrix);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(size: f64, projection: Projection) -> (Camera, [DVec3; 8]) {
        let corners = Bounds {
            min: DVec3::splat(size),
            max: DVec3::new(5.0, 2.0, 3.0) * size,
        }
        .corners();
        let mut camera = Camera::new(ViewPreset::Iso, projection);
        camera.fit(1.5, |matrix| {
            Bounds::around(corners.map(|corner| matrix.transform_point3(corner)))
        });
        (camera, corners)
    }

    #[test]
    fn a_fitted_model_touches_the_margin_at_any_size() {
        for projection in [Projection::Perspective, Projection::Orthographic] {
            for size in [1e-20, 1e-3, 1e5, 1e30] {
                let (camera, corners) = fitted(size, projection);
                let reach = |corner| {
                    (camera.projector()(corner).unwrap() / DVec2::new(1.5, 1.0))
                        .abs()
                        .max_element()
                };
                assert!((corners.map(reach).into_iter().fold(0.0, f64::max) - FILL).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn zooming_keeps_the_point_under_the_cursor() {
        let (mut camera, _) = fitted(1.0, Projection::Perspective);
        let point = camera.target + camera.orientation() * DVec3::new(0.5, 0.25, 0.0);
        let cursor = camera.projector()(point).unwrap();
        camera.zoom(3.0, camera.point_at(cursor), 1.0);
        assert!(camera.projector()(point).unwrap().distance(cursor) < 1e-9);
    }

    #[test]
    fn orbiting_stops_at_the_pole() {
        let mut camera = Camera::new(ViewPreset::Front, Projection::Perspective);
        camera.orbit(DVec2::new(0.0, 9.0));
        assert!((camera.orientation() * DVec3::Y).distance(DVec3::NEG_Z) < 1e-9);
    }
}
