//! How materials change what a model draws. `pictures` checks how each looks.

use crate::support::*;
use rwxview::Counts;

fn counts(triangles: u64, lines: u64, points: u64) -> Counts {
    Counts {
        triangles,
        lines,
        points,
    }
}

#[test]
fn an_instance_keeps_the_materials_of_its_definition_unless_it_is_geometry() {
    let prototypes = "ProtoBegin a; ClumpBegin; Block 1 1 1; ClumpEnd; ProtoEnd; \
                      ProtoBegin b; ProtoInstance a; ProtoEnd; GeometrySampling Wireframe";
    let drawn_by = |command: &str| model(&format!("{prototypes}; {command} b")).counts();
    assert_eq!(drawn_by("ProtoInstance"), counts(12, 0, 0));
    assert_eq!(drawn_by("ProtoInstanceGeometry"), counts(0, 24, 0));
}

#[test]
fn outlines_and_corners_count_once_a_face() {
    let drawn_as = |sampling: &str| {
        let script = format!("GeometrySampling {sampling}; {SQUARE}; Triangle 1 2 3");
        model(&script).counts()
    };
    assert_eq!(drawn_as("Wireframe"), counts(0, 7, 0));
    assert_eq!(drawn_as("Pointcloud"), counts(0, 0, 7));
}
