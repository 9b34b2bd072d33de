//! Frames a whole model for an image file or a thumbnail.

use super::orbit::OrbitCamera;
use super::preset::{Angle, ViewPreset};
use crate::model::Model;
use crate::render::{Guides, PackedModel, Projection, RenderSettings, Snapshot, View};
use crate::scene::Moment;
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
        let mut camera = match self.angle {
            Some(angle) => OrbitCamera::new(angle, self.projection),
            None => {
                OrbitCamera::new(ViewPreset::Iso.angle(), self.projection).turned_to_show(scene)
            }
        };
        let moment = self.sequence.map(|sequence| Moment {
            sequence,
            time: self.seconds as f32,
        });
        let mut pose = scene.pose(moment);
        if self.turns_billboards {
            camera
                .viewpoint()
                .turn_billboard(scene.tree.billboard, &mut pose);
        }

        let aspect = f64::from(self.size[0]) / f64::from(self.size[1]);
        let fit = || {
            camera.fit(aspect, |matrix| {
                scene.bounds_of(scene.nodes.indices(), &pose, matrix)
            })
        };
        let (packed, ()) = scene.both(|| PackedModel::new(model), fit);
        let view = View {
            viewpoint: camera.viewpoint(),
            settings: self.settings,
            guides: Guides::default(),
            seconds: self.seconds,
        };
        Snapshot {
            model,
            packed,
            pose,
            view,
            size: self.size,
        }
    }
}
