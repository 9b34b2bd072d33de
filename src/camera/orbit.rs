//! A camera that circles a target. It works in double precision, so that a model's size makes no difference.

use super::preset::{Angle, ViewPreset};
use crate::math::Bounds;
use crate::render::{Projection, Viewpoint};
use crate::scene::Scene;
use crate::tree::Billboard;
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, FloatExt};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// The tangent of half the vertical field of view, which is about 35°.
const SLOPE: f64 = 0.32;
/// How much of the picture a fitted model fills.
const FILL: f64 = 0.9;
/// The least distance of a fitted camera from the model's middle, as a fraction of the model's depth. In
/// perspective it keeps the eye outside a long model that is seen end on.
const PERSPECTIVE_CLEARANCE: f64 = 0.6;
const ORTHOGRAPHIC_CLEARANCE: f64 = 1e-6;
/// The range of a zoom, in radii of the model.
const MIN_DISTANCE: f64 = 1e-5;
const MAX_DISTANCE: f64 = 1e3;
/// A zoom passes through a surface once it is this near, in radii of the model.
const PASSING_DISTANCE: f64 = 2e-3;

/// The eight corners from which a model can be seen, in order of preference: how far to turn from the camera's own,
/// and whether to stay above (1) or to go below (-1).
const CORNERS: [(f64, f64); 8] = [
    (0.0, 1.0),
    (-FRAC_PI_2, 1.0),
    (FRAC_PI_2, 1.0),
    (PI, 1.0),
    (0.0, -1.0),
    (-FRAC_PI_2, -1.0),
    (FRAC_PI_2, -1.0),
    (PI, -1.0),
];
/// A view is given up if it shows less than this share of the area that the best corner shows.
const BAD_VIEW: f64 = 0.3;
/// The first corner that shows at least this share is taken instead.
const GOOD_VIEW: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrbitCamera {
    pub target: DVec3,
    pub distance: f64,
    /// In radians, as in `Angle`.
    pub yaw: f64,
    pub pitch: f64,
    pub projection: Projection,
}

/// Where a camera must stand so that a model fills one axis of the picture. All is in the camera's own axes.
struct AxisFit {
    centre: f64,
    distance: f64,
    centre_depth: f64,
    thickness: f64,
}

impl OrbitCamera {
    pub fn new(angle: Angle, projection: Projection) -> OrbitCamera {
        OrbitCamera {
            target: DVec3::ZERO,
            distance: 1.0,
            yaw: angle.yaw,
            pitch: angle.pitch,
            projection,
        }
    }

    pub fn angle(&self) -> Angle {
        Angle {
            yaw: self.yaw,
            pitch: self.pitch,
        }
    }

    pub fn orientation(&self) -> DQuat {
        self.angle().orientation()
    }

    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint {
            eye: self.target + self.angle().toward_eye() * self.distance,
            orientation: self.orientation(),
            projection: self.projection,
            field_of_view: 2.0 * SLOPE.atan(),
            focus_distance: self.distance,
        }
    }

    /// Turns to a view by the shorter way round.
    pub fn face(&mut self, view: ViewPreset) {
        let goal = view.angle();
        self.yaw += (goal.yaw - self.yaw + PI).rem_euclid(TAU) - PI;
        self.pitch = goal.pitch;
    }

    pub fn orbit(&mut self, radians: DVec2) {
        self.yaw -= radians.x;
        self.pitch = (self.pitch + radians.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Moves what is at the target by `offset` in the picture.
    pub fn pan(&mut self, offset: DVec2) {
        self.target = self.viewpoint().point_at(-offset);
    }

    /// Magnifies about a point of a model of size `radius`. In perspective, the eye goes on through the point once
    /// it is very near, so that a zoom never sticks at a surface.
    pub fn zoom(&mut self, factor: f64, about: DVec3, radius: f64) {
        let toward_point = about - self.viewpoint().eye;
        let passing_distance = radius * PASSING_DISTANCE;
        let is_closing_in = self.projection == Projection::Perspective && factor > 1.0;
        if is_closing_in && toward_point.length() < passing_distance {
            self.target += toward_point.normalize_or_zero() * passing_distance * factor.ln();
            return;
        }

        let nearest = (radius * MIN_DISTANCE).min(self.distance);
        let farthest = (radius * MAX_DISTANCE).max(self.distance);
        let distance = (self.distance / factor).clamp(nearest, farthest);
        self.target = about.lerp(self.target, distance / self.distance);
        self.distance = distance;
    }

    /// Comes as near as it can with the whole model in the picture. `bounds` measures the model through a matrix.
    pub fn fit(&mut self, aspect: f64, bounds: impl Fn(DAffine3) -> Option<Bounds>) {
        let Some(across) = self.fit_axis(DVec3::X, SLOPE * FILL * aspect, &bounds) else {
            return;
        };
        let Some(up) = self.fit_axis(DVec3::Y, SLOPE * FILL, &bounds) else {
            return;
        };
        self.target = self.orientation() * DVec3::new(across.centre, up.centre, up.centre_depth);

        let clearance = match self.projection {
            Projection::Perspective => PERSPECTIVE_CLEARANCE,
            Projection::Orthographic => ORTHOGRAPHIC_CLEARANCE,
        };
        self.distance = across
            .distance
            .max(up.distance)
            .max(up.thickness * clearance);
        if self.distance <= 0.0 {
            // The model is a single point.
            self.distance = self.target.length().max(1.0);
        }
    }

    /// Pushes two opposite sides of the view frustum against the model, and finds where they meet.
    fn fit_axis(
        &self,
        axis: DVec3,
        slope: f64,
        bounds: impl Fn(DAffine3) -> Option<Bounds>,
    ) -> Option<AxisFit> {
        let lean = match self.projection {
            Projection::Perspective => DVec3::Z * slope,
            Projection::Orthographic => DVec3::ZERO,
        };
        // X measures across one side of the frustum, Y across the other, and Z is the depth.
        let sides_from_camera = DMat3::from_cols(axis + lean, axis - lean, DVec3::Z).transpose();
        let camera_from_model = DMat3::from_quat(self.orientation().inverse());
        let Bounds { min, max } =
            bounds(DAffine3::from_mat3(sides_from_camera * camera_from_model))?;

        let centre_depth = min.z.midpoint(max.z);
        let apex_depth = (max.x - min.y) / (2.0 * slope);
        let distance = match self.projection {
            Projection::Perspective => apex_depth - centre_depth,
            Projection::Orthographic => apex_depth,
        };
        Some(AxisFit {
            centre: max.x.midpoint(min.y),
            distance,
            centre_depth,
            thickness: max.z - min.z,
        })
    }

    /// The camera that is `fraction` of the way to another.
    pub fn lerp(&self, goal: &OrbitCamera, fraction: f64) -> OrbitCamera {
        OrbitCamera {
            target: self.target.lerp(goal.target, fraction),
            distance: FloatExt::lerp(self.distance, goal.distance, fraction),
            yaw: FloatExt::lerp(self.yaw, goal.yaw, fraction),
            pitch: FloatExt::lerp(self.pitch, goal.pitch, fraction),
            projection: goal.projection,
        }
    }

    /// The same camera, unless the model shows badly from here: then one on a side from which it shows well.
    pub fn turned_to_show(self, scene: &Scene) -> OrbitCamera {
        if scene.tree.billboard != Billboard::None {
            return self;
        }
        let cameras = CORNERS.map(|(turn, pitch_sign)| OrbitCamera {
            yaw: self.yaw + turn,
            pitch: self.pitch * pitch_sign,
            ..self
        });
        let directions = cameras.map(|camera| camera.angle().toward_eye());
        let areas = scene.visible_areas(&scene.pose(None), directions);
        let largest_area = areas.into_iter().fold(0.0, f64::max);
        if areas[0] >= largest_area * BAD_VIEW {
            return self;
        }
        let first_good = areas
            .iter()
            .position(|&area| area >= largest_area * GOOD_VIEW);
        cameras[first_good.unwrap_or(0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ASPECT: f64 = 1.5;

    fn box_corners(size: f64) -> [DVec3; 8] {
        let bounds = Bounds {
            min: DVec3::splat(size),
            max: DVec3::new(5.0, 2.0, 3.0) * size,
        };
        bounds.corners()
    }

    fn fitted(corners: [DVec3; 8], projection: Projection) -> OrbitCamera {
        let mut camera = OrbitCamera::new(ViewPreset::Iso.angle(), projection);
        camera.fit(ASPECT, |matrix| {
            Bounds::around(corners.map(|corner| matrix.transform_point3(corner)))
        });
        camera
    }

    #[test]
    fn a_fitted_model_touches_the_margin_at_any_size() {
        for projection in [Projection::Perspective, Projection::Orthographic] {
            for size in [1e-20, 1e-3, 1e5, 1e30] {
                let corners = box_corners(size);
                let viewpoint = fitted(corners, projection).viewpoint();
                let mut filled: f64 = 0.0;
                for corner in corners {
                    let position = viewpoint.project(corner).unwrap();
                    filled = filled.max(position.x.abs() / ASPECT).max(position.y.abs());
                }
                assert!((filled - FILL).abs() < 1e-9, "{filled} at size {size}");
            }
        }
    }

    #[test]
    fn zooming_keeps_the_point_under_the_cursor() {
        let mut camera = fitted(box_corners(1.0), Projection::Perspective);
        let cursor = DVec2::new(0.5, 0.25);
        let point = camera.viewpoint().point_at(cursor);
        camera.zoom(3.0, point, 1.0);
        assert!(camera.viewpoint().project(point).unwrap().distance(cursor) < 1e-9);
    }

    #[test]
    fn zooming_goes_on_through_a_surface() {
        let mut camera = OrbitCamera::new(ViewPreset::Front.angle(), Projection::Perspective);
        let mut notches = 0;
        while camera.viewpoint().eye.z > 0.0 {
            camera.zoom(1.2, DVec3::ZERO, 1.0);
            notches += 1;
            assert!(notches < 50, "the eye sticks at {}", camera.viewpoint().eye);
        }
    }

    #[test]
    fn orbiting_stops_at_the_pole() {
        let mut camera = OrbitCamera::new(ViewPreset::Front.angle(), Projection::Perspective);
        camera.orbit(DVec2::new(0.0, 9.0));
        assert!((camera.orientation() * DVec3::Y).distance(DVec3::NEG_Z) < 1e-9);
    }
}
