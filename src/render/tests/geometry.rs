//! Where things are drawn: points, lines, depth, instances, billboards and viewpoints.

use super::*;
use crate::render::{PackedModel, Viewpoint};
use glam::{DQuat, DVec3};

#[test]
#[ignore = "needs a graphics adapter"]
fn a_point_is_a_whole_square_that_is_drawn_once() {
    let script = format!("{FLAT}; Color 1 1 1; Opacity .5; GeometrySampling Pointcloud; {SQUARE}");
    let mut options = on_black(front());
    options.settings.pixels_per_point = 2.0;
    let picture = take(&script, options);
    let half_lit = count_pixels(&picture, |color| is_near(color, [128, 128, 128, 255]));
    assert_eq!(half_lit, 4 * 6 * 6);
    assert_eq!(count_pixels(&picture, |color| color != BLACK), half_lit);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn wireframe_wins_over_the_faces_that_it_lies_on() {
    let wires = format!("{FLAT}; Color 1 0 0; GeometrySampling Wireframe; Disc 0 1 12");
    let wires_on_disc = format!("{wires}; GeometrySampling Solid; Color 0 0 1; Disc 0 1 12");
    let mut options = on_black(from(ViewPreset::Iso));
    options.projection = Projection::Perspective;
    let alone = take(&wires, options);
    let on_disc = take(&wires_on_disc, options);
    assert!(channel_sum(&alone, 0) > 400.0, "the wires are missing");
    assert!(channel_sum(&on_disc, 2) > 2_000.0, "the disc is missing");
    assert_eq!(channel_sum(&on_disc, 0), channel_sum(&alone, 0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn near_faces_do_not_fight_at_any_size() {
    let red = format!("Color 1 0 0; ClumpBegin; {SQUARE}; ClumpEnd");
    let blue_behind = format!("Color 0 0 1; Translate 0 0 -.0001; ClumpBegin; {SQUARE}; ClumpEnd");
    for size in ["1e-20", "0.0005", "50000", "1e20"] {
        let script = format!("{FLAT}; Scale {size} {size} {size}; {red}; {blue_behind}");
        let picture = take(&script, SnapshotOptions::new([100; 2]));
        assert!(
            count_pixels(&picture, |color| color == RED) > 2_000,
            "at {size}"
        );
        assert_eq!(
            count_pixels(&picture, |color| color == BLUE),
            0,
            "at {size}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_view_looks_from_where_it_says() {
    // The red block sticks out of the corner at +X, +Y and -Z.
    let script =
        format!("{FLAT}; Color 1 1 1; Block 2 2 2; Translate .6 .6 -.6; Color 1 0 0; Block 1 1 1");
    assert_pixel(&take(&script, from(ViewPreset::Right)), [80, 20], RED);
    assert_pixel(&take(&script, from(ViewPreset::Top)), [80, 20], RED);
    assert_pixel(&take(&script, from(ViewPreset::Back)), [20, 20], RED);
    assert_pixel(&take(&script, from(ViewPreset::Front)), [80, 20], WHITE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wide_angle_from_inside_a_room_sees_its_side_walls() {
    let wall = |color, turn| {
        format!(
            "ClumpBegin; Color {color}; Rotate 0 1 0 {turn}; Translate 0 0 -1; {SQUARE}; ClumpEnd"
        )
    };
    let script = format!(
        "{FLAT}; {}; {}; {}",
        wall("1 0 0", 0),
        wall("0 1 0", 90),
        wall("0 0 1", -90)
    );
    let picture = take_adjusted(&script, front(), |view| {
        view.viewpoint = Viewpoint {
            eye: DVec3::ZERO,
            orientation: DQuat::IDENTITY,
            projection: Projection::Perspective,
            field_of_view: 2.0 * 2f64.atan(),
            focus_distance: 0.5,
        };
    });
    assert_pixel(&picture, [23, 50], GREEN);
    assert_pixel(&picture, [27, 50], RED);
    assert_pixel(&picture, [73, 50], RED);
    assert_pixel(&picture, [77, 50], BLUE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_billboard_turns_to_the_camera_unless_that_is_switched_off() {
    for (alignment, side, turns_billboards, expected) in [
        ("ZOrientY", ViewPreset::Back, true, RED),
        ("ZOrientY", ViewPreset::Left, true, RED),
        ("ZOrientY", ViewPreset::Back, false, CLEAR),
        ("ZOrientY", ViewPreset::Top, true, CLEAR),
        ("XYZ", ViewPreset::Top, true, RED),
    ] {
        let script = format!("AxisAlignment {alignment}; {FLAT}; Texture quarters; {SQUARE}");
        let options = SnapshotOptions {
            turns_billboards,
            ..from(side)
        };
        assert_pixel(&take(&script, options), [27, 27], expected);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn instances_have_their_own_places_and_forced_materials() {
    let script = format!(
        "{FLAT}; Color 1 0 0; ProtoBegin ball; Sphere 1 8; ProtoEnd; \
         ProtoInstance ball; Translate 2 0 0; ProtoInstance ball; \
         Color 0 1 0; Translate 0 -2 0; ProtoInstanceGeometry ball; \
         Color 0 0 1; Translate -2 0 0; ProtoInstanceGeometry ball"
    );
    let draws = PackedModel::new(&load(&script)).unsorted.draws;
    let instance_counts: Vec<usize> = draws.iter().map(|draw| draw.instances.len()).collect();
    assert_eq!(instance_counts, [2, 2]);

    let picture = take(&script, front());
    assert_pixel(&picture, [27, 27], RED);
    assert_pixel(&picture, [73, 27], RED);
    assert_pixel(&picture, [73, 73], GREEN);
    assert_pixel(&picture, [27, 73], BLUE);
    assert_pixel(&picture, [50, 50], CLEAR);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn nodes_past_the_first_row_of_the_matrix_texture_are_in_their_places() {
    let red_clumps = "ClumpBegin; Block 1 1 1; ClumpEnd; ".repeat(1_100);
    let script = format!(
        "{FLAT}; Color 1 0 0; {red_clumps}Color 0 0 1; Translate 1 0 0; ClumpBegin; Block 1 1 1; ClumpEnd"
    );
    let picture = take(&script, front());
    assert_pixel(&picture, [27, 50], RED);
    assert_pixel(&picture, [73, 50], BLUE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_model_too_large_for_one_buffer_is_drawn_whole() {
    let points = "Color 1 0 0; GeometrySampling Pointcloud; Sphere 1 150";
    let block = "Color 0 0 1; GeometrySampling Solid; Translate 3 0 0; Block 2 2 2";
    let model = load(&format!("{FLAT}; {points}; {block}"));
    let snapshot = front().prepare(&model);
    let chunks = &snapshot.packed.unsorted.chunks;
    assert_eq!(
        chunks
            .iter()
            .filter(|chunk| !chunk.indices.is_empty())
            .count(),
        2
    );

    let picture = OFFSCREEN.take(snapshot).unwrap();
    assert_pixel(&picture, [23, 50], RED);
    assert_pixel(&picture, [77, 50], BLUE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_device_that_has_failed_reports_it_and_does_not_panic() {
    let mut open = OpenModel::new(load(SQUARE), front());
    open.renderer.device.destroy();
    open.renderer
        .draw(&mut open.gpu_model, &open.model, &open.view, &open.target);
    assert!(open.target.read(&open.renderer).is_err());
    assert!(open.renderer.wait().is_err());
}
