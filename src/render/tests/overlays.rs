//! Hidden parts, overlays and guides.

use super::*;
use crate::math::Bounds;
use crate::render::{AXIS_COLORS, Lighting, Overlay, ReferenceFigure};
use crate::tree::NodeId;
use glam::DVec3;

const SELECTION_OUTLINE: Color = [255, 176, 60, 255];
const BIG_SQUARE: NodeId = NodeId::from_raw_unchecked(1);
const SMALL_SQUARE: NodeId = NodeId::from_raw_unchecked(2);

/// A white square, and behind it a blue one that covers pixels 27 to 72.
fn two_squares() -> OpenModel {
    let big = format!("ClumpBegin; Color 1 1 1; {SQUARE}; ClumpEnd");
    let small =
        format!("ClumpBegin; Color 0 0 1; Translate 0 0 -1; Scale .5 .5 1; {SQUARE}; ClumpEnd");
    OpenModel::new(load(&format!("{FLAT}; {big}; {small}")), front())
}

impl OpenModel {
    fn mark(&mut self, overlay: Overlay, nodes: &[NodeId]) {
        let marked = self.model.scene.by_group(nodes.iter().copied());
        self.gpu_model
            .set_overlay(&self.renderer, &self.model, overlay, &marked);
    }

    fn hide(&mut self, hidden: NodeId) {
        let pose = self.model.scene.pose(None);
        self.gpu_model
            .set_pose(&self.renderer, &pose, |node| node != hidden);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hidden_part_is_gone_with_its_overlays_and_comes_back() {
    let mut open = two_squares();
    open.mark(Overlay::Selection, &[BIG_SQUARE]);
    open.hide(BIG_SQUARE);
    let picture = open.picture();
    assert_pixel(&picture, [50, 50], BLUE);
    for x in 0..25 {
        assert_pixel(&picture, [x, 50], CLEAR);
    }

    open.mark(Overlay::Selection, &[]);
    open.hide(SMALL_SQUARE);
    assert_pixel(&open.picture(), [50, 50], WHITE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_selection_is_tinted_and_outlined_under_any_lighting() {
    let mut open = two_squares();
    open.hide(BIG_SQUARE);
    open.mark(Overlay::Selection, &[SMALL_SQUARE]);
    assert_pixel(&open.picture(), [50, 50], [70, 44, 199, 255]);
    for lighting in Lighting::ALL {
        open.view.settings.lighting = lighting;
        let outline = count_pixels(&open.picture(), |color| is_near(color, SELECTION_OUTLINE));
        assert!(
            (160..200).contains(&outline),
            "{outline} pixels under {lighting:?}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_outline_of_a_selection_shows_faintly_through_the_model() {
    let mut open = two_squares();
    open.mark(Overlay::Selection, &[SMALL_SQUARE]);
    let picture = open.picture();
    assert_pixel(&picture, [27, 50], [255, 231, 196, 255]);
    assert_pixel(&picture, [50, 50], WHITE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn edges_outline_a_polygon_without_its_diagonal_and_only_where_it_shows() {
    let mut open = two_squares();
    open.mark(Overlay::Edges, &[SMALL_SQUARE]);
    assert_pixel(&open.picture(), [27, 50], WHITE);

    open.hide(BIG_SQUARE);
    let picture = open.picture();
    assert!(picture.get_pixel(27, 50)[2] < 128, "the edge is missing");
    for step in 30..70 {
        assert_pixel(&picture, [step, step], BLUE);
        assert_pixel(&picture, [step, 99 - step], BLUE);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_normal_stands_out_from_the_front_of_its_face() {
    let mut open = OpenModel::new(
        load(&format!("ClumpBegin; {SQUARE}; ClumpEnd")),
        from(ViewPreset::Left),
    );
    open.mark(Overlay::Normals, &[BIG_SQUARE]);
    let picture = open.picture();
    assert_eq!(channel_sum(&picture, 3).round(), 15.0);
    for (x, y, pixel) in picture.enumerate_pixels() {
        let is_on_line = (50..65).contains(&x) && (49..=50).contains(&y);
        assert!(is_on_line || pixel[3] == 0, "something is at {x}, {y}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn marked_backs_are_pink() {
    let mut options = from(ViewPreset::Back);
    options.settings.marks_backs = true;
    assert_pixel(&take(SQUARE, options), [50, 50], [242, 39, 133, 255]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_axes_start_at_the_origin_in_their_colours() {
    let far_square = format!("{FLAT}; Color 0 0 0; Translate 0 0 -1; {SQUARE}");
    let picture = take_adjusted(&far_square, front(), |view| view.guides.axes = true);
    // Each lies half on two rows of pixels, and has faded by a tenth at this distance.
    let dimmed = |[red, green, blue]: [u8; 3]| {
        [red, green, blue].map(|channel| (f32::from(channel) * 0.45) as u8)
    };
    for (pixel, axis) in [([57, 50], 0), ([50, 42], 1)] {
        let [red, green, blue] = dimmed(AXIS_COLORS[axis]);
        assert_pixel(&picture, pixel, [red, green, blue, 255]);
    }
    assert_pixel(&picture, [42, 50], BLACK);
    assert_pixel(&picture, [50, 57], BLACK);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_box_has_twelve_edges() {
    let bounds = Bounds {
        min: DVec3::splat(-0.5),
        max: DVec3::splat(0.5),
    };
    let mut options = from(ViewPreset::Iso);
    options.angle = Some(crate::camera::Angle::from_degrees(25.0, 20.0));
    let mut open = OpenModel::new(load("ClumpBegin; Block 1 1 1; ClumpEnd"), options);
    open.hide(BIG_SQUARE);
    open.view.guides.bounds = Some(bounds);
    let picture = open.picture();

    let mut edges = 0;
    for from in bounds.corners() {
        for to in bounds
            .corners()
            .into_iter()
            .filter(|to| (*to - from).element_sum() == 1.0 && to.distance(from) == 1.0)
        {
            let pixel = (open.view.viewpoint.project(from.midpoint(to)).unwrap() + 1.0) * 50.0;
            assert!(
                picture.get_pixel(pixel.x as u32, pixel.y as u32)[3] > 0,
                "no edge from {from} to {to}"
            );
            edges += 1;
        }
    }
    assert_eq!(edges, 12);
    assert_pixel(&picture, [30, 50], CLEAR);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_figure_stands_beside_the_model_at_its_height_and_within_its_bounds() {
    // A post that is 3.6 m high. It covers rows 5 to 95, and the picture shows 4 m across.
    let model = load("Translate 0 .18 0; Block .004 .36 .004");
    let figure = ReferenceFigure::beside(model.bounds(None).unwrap(), 10.0);
    let mut open = OpenModel::new(model, front());
    let without = open.picture();
    open.view.guides.figure = Some(figure);
    let with = open.picture();

    let changed = with
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| pixel != without.get_pixel(x, y));
    let drawn =
        Bounds::around(changed.map(|(x, y, _)| DVec3::new(x.into(), y.into(), 0.0))).unwrap();
    assert_eq!([drawn.min.y, drawn.max.y], [50.0, 94.0]);
    let column_of = |x: f64| 50.0 + x * 250.0;
    assert!(drawn.min.x >= column_of(figure.bounds().min.x).floor());
    assert!(drawn.max.x <= column_of(figure.bounds().max.x));
    assert!(drawn.size().x >= 13.0 && drawn.max.x < 49.0);
}
