//! Which material and which light a script gives its faces and vertices.

use super::*;
use crate::problem::Code;
use crate::source::Sources;
use crate::tree::{Material, MaterialField, Sides, Surface, TexturePair};
use glam::Vec3;

/// In `script`, a semicolon ends a line.
fn read_script(script: &str) -> (Tree, Sources, Vec<Code>) {
    let sources = Sources::new("a.rwx", script.replace("; ", "\n"));
    let mut tree = Tree::default();
    let mut problems = Reporter::default();
    let progress = Progress::default();
    read(sources.main(), &mut tree, &mut problems, &progress).unwrap();
    let problems = problems.finish(&sources);
    let codes = problems.list().iter().map(|problem| problem.code).collect();
    (tree, sources, codes)
}

#[track_caller]
fn clean_tree(script: &str) -> Tree {
    let (tree, _, codes) = read_script(script);
    assert_eq!(codes, []);
    tree
}

fn first_material(tree: &Tree) -> Material {
    tree.materials[tree.primitives[0].material]
}

#[track_caller]
fn material_after(commands: &str) -> Material {
    first_material(&clean_tree(&format!("{commands}; Block 1 1 1")))
}

fn surface(ambient: f32, diffuse: f32, specular: f32) -> Surface {
    Surface {
        ambient,
        diffuse,
        specular,
    }
}

#[test]
fn defaults_can_be_seen_until_the_script_sets_its_own() {
    let plain = first_material(&clean_tree("Block 1 1 1; Color 1 0 0"));
    assert_eq!(plain.color, Vec3::splat(0.8));
    assert_eq!(plain.surface, surface(0.4, 0.6, 0.0));

    let one_part = material_after("Diffuse 0 .5 1");
    assert_eq!(one_part.surface, surface(0.0, 0.5, 0.0));
    let edited = material_after("Surface .1 .2 .3; Ambient 1");
    assert_eq!(edited.surface, surface(1.0, 0.2, 0.3));
}

#[test]
fn blocks_restore_the_material_or_leave_it() {
    let red = Vec3::X;
    let green = Vec3::Y;
    for (block, expected) in [
        ("Material", red),
        ("Clump", red),
        ("Transform", green),
        ("JointTransform", green),
    ] {
        let script = format!("Color 1 0 0; {block}Begin; Color 0 1 0; {block}End");
        assert_eq!(material_after(&script).color, expected, "{block}");
    }
}

#[test]
fn a_prototype_starts_with_the_material_of_its_definition() {
    let tree = clean_tree(
        "Color 1 0 0; ProtoBegin a; Block 1 1 1; ProtoEnd; Color 0 1 0; ProtoInstance a",
    );
    assert_eq!(first_material(&tree).color, Vec3::X);
}

#[test]
fn texture_modes_are_replaced_or_edited() {
    for (commands, is_lit) in [
        ("TextureModes Foreshorten", false),
        ("TextureModes Lit Foreshorten", true),
        ("TextureModes", false),
        ("TextureMode # none", false),
        ("TextureModes Color 1 0 0", false),
        ("TextureModes; TextureModes #! Lit", true),
        ("TextureModes Null; AddTextureMode Lit", true),
        ("RemoveTextureMode Filter", true),
        ("RemoveTextureMode Filter Lit", false),
    ] {
        assert_eq!(material_after(commands).lit_texture, is_lit, "{commands}");
    }
}

#[test]
fn a_list_of_only_unknown_modes_changes_nothing() {
    let (tree, _, codes) = read_script("TextureModes Shiny; Block 1 1 1");
    assert_eq!(codes, [Code::UnknownKeyword]);
    assert!(first_material(&tree).lit_texture);
}

#[test]
fn material_modes_are_replaced_or_edited() {
    for (commands, sides) in [
        ("MaterialModes Double; AddMaterialMode Decal", Sides::Both),
        ("MaterialModes Double; MaterialModes Null", Sides::Front),
        ("MaterialModes Double; MaterialMode None", Sides::Front),
    ] {
        assert_eq!(material_after(commands).sides, sides, "{commands}");
    }
}

#[test]
fn each_texture_command_clears_the_mask() {
    let textures = |commands| material_after(commands).textures;
    assert!(textures("Texture a Mask m").mask.is_some());
    assert_eq!(textures("Texture a Mask m; Texture a").mask, None);
    assert_eq!(
        textures("Texture a Mask m; Texture null"),
        TexturePair::default()
    );
}

#[test]
fn every_spelling_of_a_name_is_one_texture() {
    let tree = clean_tree("Texture CAFÉ; Texture cafe\u{301}; Texture cafe");
    let names: Vec<_> = tree.textures.iter().map(|one| one.name.as_str()).collect();
    assert_eq!(names, ["CAFÉ", "cafe"]);
}

#[test]
fn a_material_knows_the_line_that_set_each_part() {
    let (tree, sources, _) = read_script("Surface 1 0 0; Color 1 0 0; Ambient .5; Block 1 1 1");
    let line_of = |field| {
        let origin = tree.origin(tree.primitives[0].material, field)?;
        Some(sources.line_of(origin).number())
    };
    assert_eq!(line_of(MaterialField::Diffuse), Some(1));
    assert_eq!(line_of(MaterialField::Color), Some(2));
    assert_eq!(line_of(MaterialField::Ambient), Some(3));
    assert_eq!(line_of(MaterialField::Opacity), None);
}

#[test]
fn prelight_carries_on_within_its_clump() {
    let tree = clean_tree(
        "Vertex 0 0 0 #! Prelight 1 0 0; Vertex 0 0 0; ClumpBegin; Vertex 0 0 0; ClumpEnd; Vertex 0 0 0",
    );
    let vertices = tree.geometry.vertices.indices();
    let reds: Vec<_> = vertices.map(|id| tree.geometry.prelight(id).x).collect();
    assert_eq!(reds, [1.0, 1.0, 0.0, 1.0]);
}
