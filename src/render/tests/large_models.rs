//! The short cuts for models whose triangles are smaller than a pixel: culling and drafts.

use super::*;
use crate::render::Detail;
use crate::tree::NodeId;

/// A red ball in a clump of its own, and 400 small instances on either side of it.
fn balls() -> Model {
    let mut script = "ProtoBegin small; Sphere .05 3; ProtoEnd; LightSampling Vertex".to_owned();
    script += "; ClumpBegin; Color 1 0 0; Sphere 1 64; ClumpEnd";
    for index in 0..400 {
        let x = if index < 200 { -1.3 } else { 1.3 };
        let y = f64::from(index % 200) / 100.0 - 1.0;
        script += &format!("; Identity; Translate {x} {y} 0; ProtoInstance small");
    }
    // Seen from the front, these are a mirrored ball and the inside of a bowl.
    script += "; Identity; Translate 0 1.3 0; Scale -1 1 1; ClumpBegin; Sphere .3 16; ClumpEnd";
    script +=
        "; Identity; Translate 0 -1.3 0; Rotate 1 0 0 -90; MaterialModes Double; Hemisphere .3 16";
    load(&script)
}

fn draft_of(open: &mut OpenModel) -> RgbaImage {
    let OpenModel {
        renderer,
        model,
        gpu_model,
        view,
        target,
    } = open;
    assert!(gpu_model.prepare_draft(renderer, model, view));
    renderer.draw_in_detail(gpu_model, model, view, target, Detail::Draft);
    target.read(renderer).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn culling_changes_no_pixel() {
    let model = balls();
    for projection in [Projection::Perspective, Projection::Orthographic] {
        for size in [[24, 24], [101, 67], [400, 300]] {
            let options = SnapshotOptions {
                projection,
                ..SnapshotOptions::new(size)
            };
            let culled = OFFSCREEN.take(options.prepare(&model)).unwrap();
            let snapshot = options.prepare(&model);
            let mut series = OFFSCREEN.series(&model, snapshot.packed);
            let whole = series.take(&snapshot.pose, &snapshot.view, size).unwrap();
            assert!(culled == whole, "{projection:?} at {size:?}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_draft_resembles_its_model_and_leaves_out_hidden_parts() {
    let mut open = OpenModel::new(balls(), front());
    let full = open.picture();
    let draft = draft_of(&mut open);
    assert!(draft != full);
    for channel in [0, 3] {
        let share = channel_sum(&draft, channel) / channel_sum(&full, channel);
        assert!((0.97..1.03).contains(&share), "{share}");
    }
    assert!(open.picture() == full);

    let pose = open.model.scene.pose(None);
    let is_shown = |node| node != NodeId::new(1);
    open.gpu_model.set_pose(&open.renderer, &pose, is_shown);
    assert_pixel(&draft_of(&mut open), [50, 50], CLEAR);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_draft_is_not_used_from_close_up() {
    let mut open = OpenModel::new(balls(), front());
    open.view.viewpoint.focus_distance /= 200.0;
    let gpu_model = &mut open.gpu_model;
    assert!(!gpu_model.prepare_draft(&open.renderer, &open.model, &open.view));
}
