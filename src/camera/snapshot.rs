//! Frames a whole model for an image file or a thumbnail.

use super::orbit::OrbitCamera;
use super::preset::{Angle, ViewPreset};
use crate::model::Model;
use crate::render::{Guides, PackedModel, Projection, RenderSettings, Snapshot, View};
use crate::scene::{Moment, Pose, Scene};
use crate::seq::Sequence;

/// What a picture is to show.
#[derive(Clone, Copy, Debug)]
pub struct SnapshotOptions<'a> {
    pub size: [u32; 2],
    /// `None` is the iso view, or another corner if the model shows badly from that one.
    pub angle: Option<Angle>,
    pub projection: Projection,
    pub settings: RenderSettings,
    pub turns_billboards: bool,
    pub sequence: Option<&'a Sequence>,
    /// The moment of the sequence and of film strips.
    pub seconds: f64,
}

impl SnapshotOptions<'_> {
    pub fn new(size: [u32; 2]) -> Self {
        SnapshotOptions {
            size,
            angle: None,
            projection: Projection::Perspective,
            settings: RenderSettings::default(),
            turns_billboards: true,
            sequence: None,
            seconds: 0.0,
        }
    }

    /// Does all the work that needs no GPU.
    pub fn prepare<'a>(&self, model: &'a Model) -> Snapshot<'a> {
        let scene = &model.scene;
        let mut camera = self.camera(scene);
        let pose = self.pose(scene, self.seconds, &camera);
        let bounds = |matrix| scene.bounds_of(scene.nodes.indices(), &pose, matrix);
        let (packed, ()) = scene.both(
            || PackedModel::new(model),
            || camera.fit(self.aspect(), bounds),
        );
        Snapshot {
            model,
            packed,
            pose,
            view: self.view(&camera, self.seconds),
            size: self.size,
        }
    }

    pub(super) fn aspect(&self) -> f64 {
        let [width, height] = self.size;
        f64::from(width) / f64::from(height)
    }

    /// A camera that looks from the right side, but is yet to be fitted.
    pub(super) fn camera(&self, scene: &Scene) -> OrbitCamera {
        match self.angle {
            Some(angle) => OrbitCamera::new(angle, self.projection),
            None => {
                OrbitCamera::new(ViewPreset::Iso.angle(), self.projection).turned_to_show(scene)
            }
        }
    }

    pub(super) fn pose(&self, scene: &Scene, seconds: f64, camera: &OrbitCamera) -> Pose {
        let moment = self.sequence.map(|sequence| Moment {
            sequence,
            time: seconds as f32,
        });
        let mut pose = scene.pose(moment);
        if self.turns_billboards {
            camera
                .viewpoint()
                .turn_billboard(scene.tree.billboard, &mut pose);
        }
        pose
    }

    pub(super) fn view(&self, camera: &OrbitCamera, seconds: f64) -> View {
        View {
            viewpoint: camera.viewpoint(),
            settings: self.settings,
            guides: Guides::default(),
            seconds,
        }
    }
}
