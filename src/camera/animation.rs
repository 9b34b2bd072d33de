//! The frames of a loop: a turntable, or a sequence that plays in place.

use super::orbit::OrbitCamera;
use super::snapshot::SnapshotOptions;
use crate::limits;
use crate::math::Bounds;
use crate::model::Model;
use crate::render::View;
use crate::scene::{Pose, Scene};
use crate::seq::Sequence;
use crate::tree::Billboard;
use glam::{DAffine3, DQuat, DVec3, Vec3};
use std::f64::consts::TAU;
use std::time::Duration;

/// A turn takes four seconds, which is a whole number of loops of most film strips.
const TURNTABLE_FRAMES: usize = 80;
const TURNTABLE_FRAME_TIME: Duration = Duration::from_millis(50);
const SEQUENCE_FRAME_TIME: Duration = Duration::from_millis(40);

pub struct Animation<'a> {
    pub frame_count: usize,
    pub frame_time: Duration,
    scene: &'a Scene,
    options: SnapshotOptions<'a>,
    motion: Motion<'a>,
    /// The camera of the first frame. It holds the whole model in every frame.
    camera: OrbitCamera,
}

#[derive(Clone, Copy)]
enum Motion<'a> {
    /// The camera circles an upright axis through this point.
    Turntable(DVec3),
    Sequence(&'a Sequence),
}

impl<'a> Animation<'a> {
    /// It plays the options' sequence. Without one, or if that is a single pose, it turns the model.
    pub fn new(model: &'a Model, options: SnapshotOptions<'a>) -> Animation<'a> {
        let scene = &model.scene;
        let mut animation = Animation {
            frame_count: TURNTABLE_FRAMES,
            frame_time: TURNTABLE_FRAME_TIME,
            scene,
            options,
            motion: Motion::Turntable(DVec3::ZERO),
            camera: options.camera(scene),
        };
        if let Some(sequence) = options
            .sequence
            .filter(|sequence| sequence.duration() > 0.0)
        {
            animation.play(sequence);
        } else if scene.tree.billboard == Billboard::None {
            // A billboard turns about the origin. Anything else turns about its own middle.
            let bounds = scene.bounds(&animation.pose(0));
            animation.motion = Motion::Turntable(bounds.map_or(DVec3::ZERO, Bounds::centre));
        }

        let mut camera = animation.camera;
        camera.fit(options.aspect(), |matrix| {
            animation.bounds_of_all_frames(matrix)
        });
        animation.camera = camera;
        animation
    }

    fn play(&mut self, sequence: &'a Sequence) {
        let duration = Duration::try_from_secs_f32(sequence.duration()).unwrap_or(Duration::MAX);
        // A very long sequence gets fewer frames a second.
        self.frame_time = SEQUENCE_FRAME_TIME.max(duration / limits::ANIMATION_FRAMES as u32);
        self.frame_count = (duration.div_duration_f64(self.frame_time).round() as usize).max(1);
        self.motion = Motion::Sequence(sequence);
    }

    pub fn pose(&self, frame: usize) -> Pose {
        let camera = self.camera_at(frame);
        let Motion::Sequence(sequence) = self.motion else {
            return self.options.pose(self.scene, self.options.seconds, &camera);
        };
        let duration = f64::from(sequence.duration());
        let fraction = (self.options.seconds / duration + self.fraction_at(frame)).fract();
        let mut pose = self.options.pose(self.scene, fraction * duration, &camera);

        // Taking out the steady part of a walk's travel keeps its sway, and makes the loop end where it starts.
        let travel = sequence.travel_at(sequence.duration()) - sequence.travel_at(0.0);
        let drift = Vec3::new(travel.x, 0.0, travel.z) * fraction as f32;
        for matrix in &mut pose {
            matrix.translation -= drift;
        }
        pose
    }

    pub fn view(&self, frame: usize) -> View {
        let seconds = self.options.seconds + self.frame_time.as_secs_f64() * frame as f64;
        self.options.view(&self.camera_at(frame), seconds)
    }

    fn fraction_at(&self, frame: usize) -> f64 {
        frame as f64 / self.frame_count as f64
    }

    /// How far the camera has gone round, in radians, and the matrix that takes it there.
    fn orbit_at(&self, frame: usize) -> (f64, DAffine3) {
        let Motion::Turntable(axis) = self.motion else {
            return (0.0, DAffine3::IDENTITY);
        };
        let yaw = -TAU * self.fraction_at(frame);
        let rotation = DAffine3::from_rotation_translation(DQuat::from_rotation_y(yaw), axis);
        (yaw, rotation * DAffine3::from_translation(-axis))
    }

    fn camera_at(&self, frame: usize) -> OrbitCamera {
        let (yaw, matrix) = self.orbit_at(frame);
        OrbitCamera {
            target: matrix.transform_point3(self.camera.target),
            yaw: self.camera.yaw + yaw,
            ..self.camera
        }
    }

    /// The box around the model in every frame, as the first frame's camera would see it through `matrix`.
    fn bounds_of_all_frames(&self, matrix: DAffine3) -> Option<Bounds> {
        let frame_bounds = |frame| {
            let (_, orbit) = self.orbit_at(frame);
            self.scene.bounds_of(
                self.scene.nodes.indices(),
                &self.pose(frame),
                matrix * orbit.inverse(),
            )
        };
        (0..self.frame_count)
            .filter_map(frame_bounds)
            .reduce(Bounds::union)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Loader;
    use crate::render::Projection;

    /// How near any corner comes to the edge of the picture in any frame, where 1 is the edge.
    fn farthest_reach(animation: &Animation<'_>) -> f64 {
        let mut reach: f64 = 0.0;
        for frame in 0..animation.frame_count {
            let viewpoint = animation.view(frame).viewpoint;
            for corner in animation
                .scene
                .solid_triangles(&animation.pose(frame))
                .flatten()
            {
                let position = viewpoint.project(corner).unwrap();
                reach = reach
                    .max(position.x.abs() / animation.options.aspect())
                    .max(position.y.abs());
            }
        }
        reach
    }

    #[test]
    fn a_turntable_just_holds_a_long_model_all_the_way_round() {
        for alignment in ["None", "ZOrientY"] {
            let script = format!("AxisAlignment {alignment}\nTranslate 7 1 -3\nBlock 1 1 9");
            let model = Loader::default()
                .load_bytes("a.rwx", script.into())
                .unwrap();
            for projection in [Projection::Perspective, Projection::Orthographic] {
                let options = SnapshotOptions {
                    projection,
                    ..SnapshotOptions::new([200, 300])
                };
                let reach = farthest_reach(&Animation::new(&model, options));
                assert!(
                    (reach - 0.9).abs() < 1e-4,
                    "{reach} with {alignment}, {projection:?}"
                );
            }
        }
    }

    #[test]
    fn a_walk_takes_its_own_time_before_a_still_camera() {
        let model = crate::load("samples/figure.rwx").unwrap();
        let sequence = Loader::default()
            .load_sequence("samples/seqs/walk.seq")
            .unwrap();
        let options = SnapshotOptions {
            sequence: Some(&sequence),
            ..SnapshotOptions::new([100, 100])
        };
        let animation = Animation::new(&model, options);
        let seconds = animation.frame_time.as_secs_f32() * animation.frame_count as f32;
        assert!((seconds - sequence.duration()).abs() <= 0.02);
        assert!((farthest_reach(&animation) - 0.9).abs() < 1e-4);

        let last = animation.frame_count - 1;
        assert_eq!(animation.view(last).viewpoint, animation.view(0).viewpoint);
        assert_ne!(animation.pose(last), animation.pose(0));
    }

    /// A binary sequence with no joints, whose root goes 20 m along X in one second.
    fn travelling_sequence() -> Sequence {
        let signature = [0x7f, 0x7f, 0x7f, 0x7a];
        let frame_count = 31u16.to_be_bytes();
        let no_joints = [0; 4];
        let two_empty_names = [0, 1, 0, 0, 1, 0];
        let mut bytes = [&signature[..], &frame_count, &no_joints, &two_empty_names].concat();
        // There is one track, with values of four bytes and two keys.
        for word in [1, 4, 2, 1, 0f32.to_bits(), 31, 20f32.to_bits()] {
            bytes.extend(u32::to_be_bytes(word));
        }
        Sequence::parse(bytes).unwrap()
    }

    #[test]
    fn steady_travel_is_taken_out() {
        let model = crate::load("samples/figure.rwx").unwrap();
        let sequence = travelling_sequence();
        assert_eq!(sequence.travel_at(1.0).x, 2.0);
        let options = SnapshotOptions {
            sequence: Some(&sequence),
            ..SnapshotOptions::new([100, 100])
        };
        let animation = Animation::new(&model, options);
        assert_eq!(animation.frame_count, 25);
        for frame in 0..animation.frame_count {
            assert!(animation.pose(frame)[Scene::ROOT].translation.length() < 1e-5);
        }
    }
}
