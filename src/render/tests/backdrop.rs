//! The background, the shadow and the grid.

use super::*;
use crate::camera::Angle;
use crate::render::Grid;
use crate::tree::NodeId;
use glam::DVec3;

const GREY: Color = [200, 200, 200, 255];
const RED_CUBE: &str =
    "Surface 1 0 0; Color 1 0 0; Translate 0 .5 0; ClumpBegin; Block 1 1 1; ClumpEnd";

/// The model on grey, with as much room again around it.
fn open_with_room(script: &str, angle: Angle) -> OpenModel {
    let mut options = front();
    options.angle = Some(angle);
    options.settings.background = GREY;
    let mut open = OpenModel::new(load(script), options);
    let viewpoint = &mut open.view.viewpoint;
    viewpoint.eye += viewpoint.backward() * viewpoint.focus_distance;
    viewpoint.focus_distance *= 2.0;
    open
}

fn color_at(open: &mut OpenModel, point: [f64; 3]) -> Color {
    let pixel = (open.view.viewpoint.project(point.into()).unwrap() + 1.0) * 50.0;
    open.picture().get_pixel(pixel.x as u32, pixel.y as u32).0
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_gradient_darkens_toward_the_corners_and_leaves_the_model_alone() {
    let mut open = open_with_room(RED_CUBE, Angle::default());
    assert_eq!(open.picture().get_pixel(0, 0).0, GREY);

    open.view.settings.gradient = true;
    let picture = open.picture();
    assert_eq!(picture.get_pixel(50, 50).0, RED);
    assert!(picture.get_pixel(0, 0)[0] < 185);
    assert!(picture.get_pixel(24, 55)[0] > 205);
    assert_eq!(count_pixels(&picture, |color| color[3] != 255), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_shadow_is_darkest_beside_the_model_and_follows_its_pose() {
    let mut open = open_with_room(RED_CUBE, ViewPreset::Top.angle());
    open.view.settings.shadow = true;
    let [beside, near, far] = [0.53, 0.68, 1.05].map(|x| color_at(&mut open, [x, 0.0, 0.0])[0]);
    assert!(
        beside < 160 && beside < near && near < 195,
        "{beside} and {near}"
    );
    assert_eq!(far, GREY[0]);
    assert_eq!(color_at(&mut open, [0.0; 3]), RED);

    let mut pose = open.model.scene.pose(None);
    pose[NodeId::new(1)].translation.x += 0.5;
    open.gpu_model.set_pose(&open.renderer, &pose, |_| true);
    assert!(color_at(&mut open, [1.05, 0.0, 0.0])[0] < 170);

    open.gpu_model.set_pose(&open.renderer, &pose, |_| false);
    assert_eq!(count_pixels(&open.picture(), |color| color != GREY), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wall_with_no_thickness_casts_a_shadow_that_does_not_show_from_below() {
    let mut from_above = open_with_room(SQUARE, ViewPreset::Iso.angle());
    from_above.view.settings.shadow = true;
    assert!(color_at(&mut from_above, [0.0, -1.0, 0.1])[0] < 175);

    let mut from_below = open_with_room(SQUARE, Angle::from_degrees(45.0, -30.0));
    let without = from_below.picture();
    from_below.view.settings.shadow = true;
    assert!(from_below.picture() == without);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_grid_lies_at_multiples_of_its_spacing_and_gives_way_to_a_floor() {
    let floor = format!(
        "{FLAT}; Color 1 0 0; Translate 0 -1 0; Block .1 .1 .1; Identity; Scale 1.5 1 1.5; Rotate 1 0 0 -90; {SQUARE}"
    );
    let mut open = open_with_room(&floor, ViewPreset::Top.angle());
    open.view.guides.grid = true;
    assert_eq!(Grid::seen_from(&open.view.viewpoint).spacing, 1.0);
    assert!(color_at(&mut open, [2.0, 0.0, 0.5])[0] < 192);
    assert!(color_at(&mut open, [0.5, 0.0, -2.0])[0] < 192);
    assert_eq!(color_at(&mut open, [2.5, 0.0, 0.5]), GREY);
    assert_eq!(color_at(&mut open, [1.0, 0.0, 0.0]), RED);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_grid_passes_in_front_of_what_lies_below_the_ground() {
    for projection in [Projection::Orthographic, Projection::Perspective] {
        let sunken = format!(
            "{FLAT}; Color 1 0 0; Translate 0 -1 0; Scale 1.5 1 1.5; Rotate 1 0 0 -90; {SQUARE}"
        );
        let mut open = open_with_room(&sunken, ViewPreset::Top.angle());
        open.view.viewpoint.projection = projection;
        open.view.guides.grid = true;
        assert!(color_at(&mut open, [0.0, 0.0, 0.5])[0] < 235);
        assert_eq!(color_at(&mut open, [0.5, 0.0, 0.5]), RED);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_grid_that_is_seen_edge_on_is_one_line() {
    let mut open = open_with_room(RED_CUBE, Angle::default());
    open.view.guides.grid = true;
    let picture = open.picture();
    let ground_row = (open.view.viewpoint.project(DVec3::ZERO).unwrap().y + 1.0) * 50.0;
    let marked_rows: Vec<u32> = (0..100)
        .filter(|&y| picture.get_pixel(10, y).0 != GREY)
        .collect();
    assert_eq!(marked_rows, [ground_row as u32]);
}

/// On a graphics card the adapter resolves, which would otherwise go untested where there is no card.
#[test]
#[ignore = "needs a graphics adapter"]
fn the_backdrop_is_the_same_whether_the_adapter_or_the_shader_resolves() {
    let mut open = open_with_room(
        &format!("Opacity .7; Translate 0 -.2 0; {RED_CUBE}"),
        ViewPreset::Iso.angle(),
    );
    open.view.settings.gradient = true;
    open.view.settings.shadow = true;
    open.view.guides.grid = true;
    let usual = open.picture();
    open.renderer.resolves_in_shader = false;
    let resolved_by_adapter = open.picture();
    assert!(count_pixels(&usual, |color| color[0] > color[1]) > 1_000);
    for (x, y, pixel) in usual.enumerate_pixels() {
        assert_pixel(&resolved_by_adapter, [x, y], pixel.0);
    }
}
