//! The order in which translucent faces blend.

use super::*;
use crate::camera::Angle;
use crate::limits;

const GLASS: &str = "Surface 1 0 0; Opacity .5; MaterialModes Double";
/// Half-clear panes on black.
const RED_OVER_BLUE: Color = [128, 0, 64, 255];
const BLUE_OVER_RED: Color = [64, 0, 128, 255];

fn pane(commands: &str) -> String {
    format!("ClumpBegin; {commands}; {SQUARE}; ClumpEnd")
}

#[track_caller]
fn assert_red_is_in_front_of_blue(script: &str) {
    assert_pixel(&take(script, on_black(front())), [30, 40], RED_OVER_BLUE);
    assert_pixel(
        &take(script, on_black(from(ViewPreset::Back))),
        [30, 40],
        BLUE_OVER_RED,
    );
}

/// A red face, and a blue one behind it in the same clump.
fn two_faces() -> String {
    let second_square = SQUARE.replace("Quad 1 2 3 4", "Quad 5 6 7 8");
    format!("{GLASS}; Color 1 0 0; {SQUARE}; Color 0 0 1; Translate 0 0 -1; {second_square}")
}

#[test]
#[ignore = "needs a graphics adapter"]
fn faces_of_one_clump_blend_from_either_side() {
    assert_red_is_in_front_of_blue(&two_faces());
}

/// A red instance of a prototype, and a blue one behind it.
fn two_instances(body: &str) -> String {
    format!(
        "{GLASS}; ProtoBegin pane; {body}; ProtoEnd; \
         Color 1 0 0; ProtoInstanceGeometry pane; Color 0 0 1; Translate 0 0 -1; ProtoInstanceGeometry pane"
    )
}

#[test]
#[ignore = "needs a graphics adapter"]
fn instances_blend_from_either_side() {
    assert_red_is_in_front_of_blue(&two_instances(SQUARE));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn past_the_limit_whole_instances_are_sorted() {
    // Specks of 800 triangles each, in a corner of the pane.
    let specks = "Sphere .001 10; ".repeat(limits::SORTED_TRIANGLES / 2 / 800);
    let script = two_instances(&format!("{SQUARE}; Translate .9 .9 0; {specks}"));
    let (mesh, _) = crate::render::PackedModel::new(&load(&script))
        .translucent
        .unwrap();
    assert_eq!(mesh.draws[0].instances.len(), 2);
    assert_red_is_in_front_of_blue(&script);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn past_the_limit_the_faces_of_one_clump_are_still_sorted() {
    let specks = "Sphere .001 10; ".repeat(limits::SORTED_TRIANGLES / 800);
    assert_red_is_in_front_of_blue(&format!("{}; Translate .9 .9 0; {specks}", two_faces()));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn faces_that_cross_blend_rightly_on_both_sides_of_the_crossing() {
    let red = pane("Color 1 0 0; Rotate 0 1 0 30");
    let blue = pane("Color 0 0 1; Rotate 0 1 0 -30");
    for alignment in ["None", "ZOrientY"] {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let mut options = on_black(front());
            options.projection = projection;
            if alignment != "None" {
                options.angle = Some(Angle::from_degrees(100.0, 0.0));
            }
            let picture = take(
                &format!("AxisAlignment {alignment}; {GLASS}; {red}; {blue}"),
                options,
            );
            for y in [25, 50, 75] {
                assert_pixel(&picture, [35, y], RED_OVER_BLUE);
                assert_pixel(&picture, [65, y], BLUE_OVER_RED);
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn cutting_a_face_keeps_its_texture_in_place() {
    let textured = pane("Texture quarters");
    let larger_and_edge_on = pane("Translate .3 0 0; Rotate 0 1 0 90; Scale 3 1 1");
    let whole = take(&format!("{GLASS}; {textured}"), on_black(front()));
    let cut = take(
        &format!("{GLASS}; {textured}; {larger_and_edge_on}"),
        on_black(front()),
    );
    assert_pixel(&whole, [73, 27], [0, 128, 0, 255]);
    for (x, y, pixel) in whole.enumerate_pixels() {
        assert_pixel(&cut, [x, y], pixel.0);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_small_pane_just_before_a_large_one_is_in_front_from_any_angle() {
    let large = pane("Color 0 0 1");
    for x in [-0.8, 0.8] {
        let small = pane(&format!(
            "Color 1 0 0; Translate {x} 0 .01; Scale .15 .15 1"
        ));
        let picture = take(
            &format!("{GLASS}; {small}; {large}"),
            on_black(from(ViewPreset::Iso)),
        );
        assert!(count_pixels(&picture, |color| is_near(color, RED_OVER_BLUE)) > 30);
        assert_eq!(
            count_pixels(&picture, |color| is_near(color, BLUE_OVER_RED)),
            0
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn of_two_faces_in_one_plane_the_later_lies_on_top() {
    let script = format!("{GLASS}; {}; {}", pane("Color 0 0 1"), pane("Color 1 0 0"));
    for side in [ViewPreset::Front, ViewPreset::Back] {
        assert_pixel(
            &take(&script, on_black(from(side))),
            [30, 40],
            RED_OVER_BLUE,
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_pose_that_moves_a_pane_behind_another_changes_their_order() {
    let script = format!(
        "{GLASS}; {}; {}",
        pane("Color 0 0 1"),
        pane("Color 1 0 0; Translate 0 0 1")
    );
    let mut open = OpenModel::new(load(&script), on_black(front()));
    assert_pixel(&open.picture(), [30, 40], RED_OVER_BLUE);

    let mut pose = open.model.scene.pose(None);
    pose.last_mut().unwrap().translation.z = -2.0;
    open.gpu_model.set_pose(&open.renderer, &pose, |_| true);
    assert_pixel(&open.picture(), [30, 40], BLUE_OVER_RED);
}
