//! The camera as the user moves it: orbiting, gliding where it would otherwise jump, or walking.

use crate::camera::{Angle, OrbitCamera, WalkInput, WalkingCamera};
use crate::render::{Projection, Viewpoint};
use glam::DVec3;

const GLIDE_SECONDS: f64 = 0.2;

/// Nearer the front than the corner view is, so that a figure's face shows.
const OPENING_ANGLE: Angle = Angle {
    yaw: 0.6,
    pitch: 0.36,
};

struct Glide {
    from: OrbitCamera,
    elapsed: f64,
}

/// Whether the camera fits the model by itself. It does until the user moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AutoFit {
    Due,
    Done,
    Off,
}

pub struct Navigator {
    /// Where the orbit camera is, or will be when its glide ends. It waits there during a walk.
    goal: OrbitCamera,
    glide: Option<Glide>,
    auto_fit: AutoFit,
    /// How far the camera has gone along with a walking avatar.
    followed: DVec3,
    pub walker: Option<WalkingCamera>,
    pub walk_input: WalkInput,
}

impl Default for Navigator {
    fn default() -> Self {
        Navigator::new(Navigator::opening_camera())
    }
}

impl Navigator {
    pub fn new(goal: OrbitCamera) -> Self {
        Navigator {
            goal,
            glide: None,
            auto_fit: AutoFit::Due,
            followed: DVec3::ZERO,
            walker: None,
            walk_input: WalkInput::default(),
        }
    }

    pub fn opening_camera() -> OrbitCamera {
        OrbitCamera::new(OPENING_ANGLE, Projection::Perspective)
    }

    pub fn viewpoint(&self) -> Viewpoint {
        match &self.walker {
            Some(walker) => walker.viewpoint(),
            None => self.orbit().viewpoint(),
        }
    }

    /// The orbit camera as it is now, which may be part of the way through a glide.
    pub fn orbit(&self) -> OrbitCamera {
        let Some(glide) = &self.glide else {
            return self.goal;
        };
        let remaining = 1.0 - glide.elapsed / GLIDE_SECONDS;
        let eased_out = 1.0 - remaining.powi(3);
        glide.from.lerp(&self.goal, eased_out)
    }

    pub fn is_moving(&self) -> bool {
        self.glide.is_some() || (self.walker.is_some() && self.walk_input.moves())
    }

    pub fn advance(&mut self, seconds: f64) {
        if let Some(glide) = &mut self.glide {
            glide.elapsed += seconds;
        }
        self.glide.take_if(|glide| glide.elapsed >= GLIDE_SECONDS);
        if let Some(walker) = &mut self.walker {
            walker.advance(self.walk_input, seconds);
        }
    }

    /// The orbit camera, for the user to move by hand.
    pub fn grab(&mut self) -> &mut OrbitCamera {
        self.goal = self.orbit();
        self.glide = None;
        self.auto_fit = AutoFit::Off;
        &mut self.goal
    }

    /// The orbit camera, for a change that is not the user's and takes no time.
    pub fn adjust(&mut self) -> &mut OrbitCamera {
        &mut self.goal
    }

    /// The orbit camera, for a change that it is to glide through. It ends a walk.
    pub fn glide(&mut self) -> &mut OrbitCamera {
        self.walker = None;
        self.glide = Some(Glide {
            from: self.orbit(),
            elapsed: 0.0,
        });
        &mut self.goal
    }

    /// Fits the model, now and whenever the view changes shape.
    pub fn start_fitting(&mut self) {
        self.auto_fit = AutoFit::Due;
    }

    pub fn stop_fitting(&mut self) {
        self.auto_fit = AutoFit::Off;
    }

    /// Keeps the camera where the last fit put it. A fit that is still due is made all the same.
    pub fn keep_last_fit(&mut self) {
        if self.auto_fit == AutoFit::Done {
            self.stop_fitting();
        }
    }

    /// Fits the model again, unless the user has moved the camera.
    pub fn outdate_fit(&mut self) {
        if self.auto_fit == AutoFit::Done {
            self.auto_fit = AutoFit::Due;
        }
    }

    /// The camera, if it is to be fitted now.
    pub fn take_due_fit(&mut self) -> Option<&mut OrbitCamera> {
        if self.auto_fit != AutoFit::Due {
            return None;
        }
        self.auto_fit = AutoFit::Done;
        Some(&mut self.goal)
    }

    /// Keeps up with something that is now at `offset` from where it rests.
    pub fn follow(&mut self, offset: DVec3) {
        let translation = offset - self.followed;
        self.followed = offset;
        self.goal.target += translation;
        if let Some(glide) = &mut self.glide {
            glide.from.target += translation;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reload_before_the_first_frame_does_not_cancel_the_first_fit() {
        let mut navigator = Navigator::default();
        navigator.keep_last_fit();
        assert!(navigator.take_due_fit().is_some());

        navigator.keep_last_fit();
        navigator.outdate_fit();
        assert!(navigator.take_due_fit().is_none());
    }
}
