//! What the reader puts into the tree.

use super::*;
use crate::source::Sources;
use crate::tree::VertexId;
use glam::{Vec2, Vec3, Vec4};

const FIRST: VertexId = VertexId::from_raw_unchecked(0);

fn tree_of(text: &str) -> Tree {
    let sources = Sources::new("a.xpgl", text.to_owned());
    let mut tree = Tree::default();
    let mut problems = Reporter::default();
    let progress = Progress::default();
    read(sources.main(), &mut tree, &mut problems, &progress).unwrap();
    assert_eq!(problems.finish(&sources).list(), []);
    tree
}

#[test]
fn kinds_come_in_any_order_and_v_runs_up() {
    let geometry = tree_of("P;TCNV;1\n.25,0; 1,0,0,.5; 0,2,0; 7,8,9").geometry;
    assert_eq!(geometry.position(FIRST), Vec3::new(7.0, 8.0, 9.0));
    assert_eq!(geometry.vertices[FIRST].uv, Vec2::new(0.25, 1.0));
    assert_eq!(geometry.color(FIRST), Vec4::new(1.0, 0.0, 0.0, 0.5));
    assert_eq!(geometry.normals[FIRST], Vec3::Y);
}

#[test]
fn automatic_normals_point_from_the_centre_or_to_it() {
    for (text, normal) in [
        ("P;VN;1\n2,0,0", Vec3::X),
        ("P;NV;1\n;2,0,0", Vec3::X),
        ("P;VN;1;5,0,0,0.5\n2,0,0", Vec3::NEG_X),
        ("P;VN;1;5,0,0,-0.5\n2,0,0", Vec3::X),
    ] {
        assert_eq!(tree_of(text).geometry.normals[FIRST], normal, "{text}");
    }
}

#[test]
fn comments_name_parts() {
    let tree = tree_of("P;V;2\n// about the file\n// Floor 1\n0,0,0\n// Wall\n//------\n1,1,1");
    let names = tree.groups.iter().filter_map(|group| group.name.as_deref());
    assert_eq!(names.collect::<Vec<_>>(), ["a.xpgl", "Floor 1", "Wall"]);
}

#[test]
fn each_group_has_its_own_colour() {
    assert_eq!(
        highlight(" 1,2,3; 0,1 "),
        [(1..7, TokenKind::Number), (8..11, TokenKind::Option)]
    );
    assert_eq!(highlight(" // a;b"), [(1..7, TokenKind::Comment)]);
}

#[test]
fn a_large_file_keeps_the_order_of_its_points_parts_and_problems() {
    const POINTS: usize = 90_000;
    let mut text = format!("P;VC;{POINTS}\n");
    for index in 0..POINTS {
        if index % 30_000 == 0 {
            text += &format!("/ part {index}\n");
        }
        let alpha = if index % 40_000 == 7 { 2 } else { 1 };
        text += &format!("{index}, 0, 0; 1,1,1,{alpha}\n");
    }
    let model = crate::Loader::default()
        .load_bytes("a.xpgl", text.into())
        .unwrap();
    let vertices = &model.scene.geometry().vertices;
    assert!(
        vertices
            .iter()
            .map(|vertex| vertex.position.x as usize)
            .eq(0..POINTS)
    );
    let parts: Vec<usize> = model
        .scene
        .tree
        .groups
        .iter()
        .map(|group| group.vertices.iter().count())
        .collect();
    assert_eq!(parts, [0, 30_000, 30_000, 30_000]);
    let lines: Vec<usize> = model
        .problems()
        .list()
        .iter()
        .map(|problem| problem.place.as_ref().unwrap().line)
        .collect();
    assert_eq!(lines, [10, 40_011, 80_012]);
}
