//! Moves the camera as the user asks, gliding where it would otherwise jump.

use crate::camera::{OrbitCamera as Camera, ViewPreset};
use crate::render::Projection;
use glam::DVec3;

const GLIDE_SECONDS: f64 = 0.2;

struct Glide {
    from: Camera,
    elapsed: f64,
}

pub struct Navigator {
    /// Where the camera is, or will be when its glide ends.
    goal: Camera,
    glide: Option<Glide>,
    /// Until the user moves the camera, it is fitted again whenever the view changes shape.
    pub keeps_fit: bool,
    /// The shape of the view that it was last fitted for.
    pub fitted_aspect: Option<f64>,
    /// How far the camera has gone along with a walking avatar.
    followed: DVec3,
}

impl Default for Navigator {
    fn default() -> Self {
        Navigator::new(Navigator::opening_camera())
    }
}

impl Navigator {
    pub fn new(goal: Camera) -> Self {
        Navigator {
            goal,
            glide: None,
            keeps_fit: true,
            fitted_aspect: None,
            followed: DVec3::ZERO,
        }
    }

    /// Nearer the front than the corner view is, so that a figure's face shows.
    pub fn opening_camera() -> Camera {
        Camera {
            yaw: 0.6,
            pitch: 0.36,
            ..Camera::new(ViewPreset::Iso.angle(), Projection::Perspective)
        }
    }

    pub fn camera(&self) -> Camera {
        self.glide
            .as_ref()
            .map_or(self.goal, |Glide { from, elapsed }| {
                from.lerp(&self.goal, 1.0 - (1.0 - elapsed / GLIDE_SECONDS).powi(3))
            })
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.glide
            .iter_mut()
            .for_each(|glide| glide.elapsed += seconds);
        self.glide.take_if(|glide| glide.elapsed >= GLIDE_SECONDS);
    }

    /// The camera, for the user to move by hand.
    pub fn grab(&mut self) -> &mut Camera {
        (self.goal, self.glide, self.keeps_fit) = (self.camera(), None, false);
        &mut self.goal
    }

    /// The camera, for a change that is not the user's and takes no time.
    pub fn adjust(&mut self) -> &mut Camera {
        &mut self.goal
    }

    /// The camera, for a change that it is to glide through.
    pub fn glide(&mut self) -> &mut Camera {
        self.glide = Some(Glide {
            from: self.camera(),
            elapsed: 0.0,
        });
        &mut self.goal
    }

    /// Keeps up with something that is now at `offset` from where it rests.
    pub fn follow(&mut self, offset: DVec3) {
        let shift = offset - std::mem::replace(&mut self.followed, offset);
        self.goal.target += shift;
        self.glide
            .iter_mut()
            .for_each(|glide| glide.from.target += shift);
    }
}
