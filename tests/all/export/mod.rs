//! Exports, read back by an independent reader and by the Khronos validator.

mod avatars;
mod reader;

use crate::support::*;
use glam::DVec3;
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use reader::Export;
use rwxview::{Bounds, ExportError, ExportNote, ExportOptions, Loader, Model, Moment, Sequence};
use std::process::Command;

/// Scripts that glTF cannot say in the way that they do.
const AWKWARD: &[&str] = &[
    "Scale -1 1 1; ClumpBegin; Cone 2 1 5; Scale 1 -2 1; ClumpBegin; Block 1 2 3; ClumpEnd; ClumpEnd",
    "ProtoBegin a; Cone 2 1 5; ProtoEnd; ProtoInstance a; Scale 1 1 -1; Translate 3 0 0; ProtoInstance a",
    "Scale 3 1 1; Rotate 0 0 1 30; ClumpBegin; Block 1 1 1; ClumpEnd",
    "Transform 1 0 0 0 2 -1 0 0 0 1 1 0 4 5 6 1; ClumpBegin; Sphere 1 2; ClumpEnd",
    "Scale 1 0 1; ClumpBegin; Cone 1 1 5; ClumpEnd",
    "GeometrySampling Wireframe; Block 1 1 1; GeometrySampling Pointcloud; Cone 1 1 3",
    "Vertex 0 0 0 Prelight 1 0 0; Vertex 1 0 0; Vertex 0 1 0; Triangle 1 2 3; Triangle 1 1 2",
    "ProtoBegin a; Vertex 0 0 0 Prelight 0 .2 0; Vertex 1 0 0; Vertex 0 1 1; Triangle 1 2 3 Tag 100; Sphere 1 2; ProtoEnd; \
     Color 1 0 0; ProtoInstanceGeometry a; Color 0 1 0; Scale -1 1 1; ProtoInstanceGeometry a; \
     GeometrySampling Wireframe; ProtoInstanceGeometry a",
    "ProtoBegin a; ClumpBegin; Tag 6; Block 1 1 1; ClumpEnd; ProtoEnd; ProtoInstance a; Translate 2 0 0; ProtoInstance a",
];

/// How far a measure may be off, relative to the model's size. A flattened node is written slightly thick.
const TOLERANCE: f64 = 1e-3;

fn with_sequence(sequence: Option<&Sequence>) -> ExportOptions<'_> {
    let mut options = ExportOptions::default();
    options.scale = Some(1.0);
    options.sequence = sequence;
    options
}

fn export(model: &Model) -> Export {
    Export::read(&model.to_glb(&with_sequence(None)).unwrap())
}

fn awkward_models_and_samples() -> Vec<Model> {
    let mut models: Vec<Model> = AWKWARD.iter().map(|script| model(script)).collect();
    for path in samples() {
        models.push(rwxview::load(path).unwrap());
    }
    models
}

/// Checks that a glTF viewer would show the counts, bounds, area, facing and volume that the model has.
#[track_caller]
pub fn assert_reads_back(model: &Model, moment: Option<Moment<'_>>) {
    let options = with_sequence(moment.map(|moment| moment.sequence));
    let export = Export::read(&model.to_glb(&options).unwrap());
    let time = moment.map_or(0.0, |moment| moment.time);
    let triangle_corners = export.corners(Mode::Triangles, time);
    let line_ends = export.corners(Mode::Lines, time);
    let points = export.corners(Mode::Points, time);

    let counts = model.counts();
    assert_eq!(triangle_corners.len() as u64, 3 * counts.triangles);
    assert_eq!(line_ends.len() as u64, 2 * counts.lines);
    assert_eq!(points.len() as u64, counts.points);

    let bounds = model.bounds(moment).unwrap();
    let assert_small = |what: &str, error: f64, dimensions: i32| {
        let relative = error.abs() / bounds.radius().powi(dimensions);
        assert!(relative < TOLERANCE, "the {what} is off by {relative}");
    };
    let all_points = triangle_corners.iter().chain(&line_ends).chain(&points);
    let exported_bounds = Bounds::around(all_points.copied().map(DVec3::from)).unwrap();
    assert_small("lowest corner", exported_bounds.min.distance(bounds.min), 1);
    assert_small(
        "highest corner",
        exported_bounds.max.distance(bounds.max),
        1,
    );

    let exported = triangle_corners.as_chunks::<3>().0;
    let original = model.triangles(moment);
    let areas = exported
        .iter()
        .map(|&triangle| facing(&[triangle]).length());
    assert_small("area", areas.sum::<f64>() - model.area(moment), 2);
    assert_small("facing", facing(exported).distance(facing(&original)), 2);
    assert_small("volume", volume(exported) - volume(&original), 3);
}

#[test]
fn triangles_area_bounds_and_facing_survive() {
    for model in awkward_models_and_samples() {
        assert_reads_back(&model, None);
    }
}

#[test]
fn an_animation_gives_the_viewers_pose() {
    let figure = rwxview::load("samples/figure.rwx").unwrap();
    let loader = Loader::default();
    let shifting =
        "AWSQ Limbs=1 Duration=2000\nrtshoulder frames=2\n0 1 0 0 0 0 0 0\n1000 1 0 0 90 .1 0 0";
    let sequences = [
        loader.load_sequence("samples/seqs/walk.seq").unwrap(),
        loader.load_sequence("samples/seqs/wave.seq").unwrap(),
        Sequence::parse(crate::avatars::binary()).unwrap(),
        Sequence::parse(shifting.into()).unwrap(),
    ];
    for sequence in &sequences {
        for time in [0.0, 0.37, 0.95, 5.0] {
            assert_reads_back(&figure, Some(Moment { sequence, time }));
        }
    }
}

#[test]
fn prototypes_share_a_mesh_and_clumps_keep_their_names_and_tags() {
    let script = "ProtoBegin leg; Block 1 1 1; ProtoEnd; ClumpBegin body; Tag 77; ProtoInstance leg; ProtoInstance leg; ClumpEnd";
    let gltf = export(&model(script)).gltf;
    let body = gltf
        .nodes()
        .find(|node| node.name() == Some("body"))
        .unwrap();
    assert_eq!(body.extras().as_ref().unwrap().get(), r#"{"tag":77}"#);
    assert_eq!(body.children().len(), 2);
    for leg in body.children() {
        assert_eq!(leg.name(), Some("leg"));
        assert_eq!(leg.mesh().unwrap().index(), 0);
    }
}

#[test]
fn a_prototype_in_thousands_of_colours_is_stored_once() {
    let mut script = "ProtoBegin ball; Sphere 1 16; ProtoEnd".to_owned();
    for step in 1000..3000 {
        script += &format!("; Color .{step} .5 .5; Translate 2 0 0; ProtoInstanceGeometry ball");
    }
    let gltf = export(&model(&script)).gltf;
    assert_eq!(
        gltf.accessors().len(),
        4,
        "positions, normals, UVs and indices"
    );
    assert_eq!(gltf.materials().len(), 2000);

    let root = gltf.default_scene().unwrap().nodes().next().unwrap();
    let first_ball = root.children().next().unwrap().mesh().unwrap();
    let material = first_ball.primitives().next().unwrap().material();
    assert_near(base_color(&material), [0.010_02, 0.214_04, 0.214_04]);
}

#[test]
fn an_export_that_cannot_fit_is_refused() {
    // Each surface gives the prelit vertex another colour, so these instances cannot share their vertices.
    let mut script =
        "ProtoBegin a; Vertex 0 0 0 Prelight .1 0 0; Triangle 1 1 1; Sphere 1 50; ProtoEnd"
            .to_owned();
    for step in 1000..5000 {
        script += &format!("; Surface .{step} .1 0; ProtoInstanceGeometry a");
    }
    let refusal = model(&script).to_glb(&ExportOptions::default()).err();
    assert!(
        matches!(refusal, Some(ExportError::TooLarge)),
        "{refusal:?}"
    );
}

fn base_color(material: &gltf::Material<'_>) -> DVec3 {
    let factor = material.pbr_metallic_roughness().base_color_factor();
    DVec3::from_slice(&factor.map(f64::from))
}

#[test]
fn colours_are_linear_and_opacity_blends() {
    let gltf = export(&model("Color .5 0 1; Opacity .25; Block 1 1 1")).gltf;
    let material = gltf.materials().next().unwrap();
    assert_near(base_color(&material), [0.214_04, 0.0, 1.0]);
    assert_eq!(
        material.pbr_metallic_roughness().base_color_factor()[3],
        0.25
    );
    assert_eq!(material.alpha_mode(), AlphaMode::Blend);
    assert!(!material.double_sided());
    assert!(!material.unlit());
}

#[test]
fn an_unlit_face_whose_texture_is_missing_has_the_default_colour() {
    let script = "Color 0 0 0; Texture nowhere; TextureModes Foreshorten; Block 1 1 1";
    let gltf = export(&model(script)).gltf;
    let material = gltf.materials().next().unwrap();
    assert_near(base_color(&material), [0.603_83; 3]);
}

#[test]
fn materials_have_telling_names_and_keep_surfaces_and_tags() {
    let script = "Vertex 0 0 0; Vertex 1 0 0; Vertex 0 1 0; Color 1 0 0; Surface .3 .7 .1; Triangle 1 2 3; \
                  Triangle 1 2 3 Tag 100; Surface .2 .7 .1; Triangle 1 2 3; \
                  Surface 1 0 0; Opacity .5; Triangle 1 2 3; Opacity 1; Surface 1 1 0; Texture flame1 Mask m; Triangle 1 2 3";
    let gltf = export(&model(script)).gltf;
    let materials: Vec<_> = gltf.materials().collect();
    let names: Vec<_> = materials.iter().filter_map(|one| one.name()).collect();
    let expected = [
        "red #ff0000",
        "red #ff0000 tag 100",
        "red #ff0000 2",
        "red #ff0000 50% unlit",
        "flame1",
    ];
    assert_eq!(names, expected);
    let unlit: Vec<_> = materials.iter().map(|one| one.unlit()).collect();
    assert_eq!(unlit, [false, false, false, true, false]);

    let extras = |index: usize| materials[index].extras().as_ref().unwrap().get();
    assert_eq!(extras(1), r#"{"tag":100,"surface":[0.3,0.7,0.1]}"#);
    assert_eq!(
        extras(4),
        r#"{"surface":[1.0,1.0,0.0],"texture":"flame1","mask":"m"}"#
    );
}

#[test]
fn a_face_without_a_texture_keeps_its_uvs() {
    let script = "Vertex 0 0 0; Vertex 1 0 0 UV 1 .5; Vertex 0 1 0; Triangle 1 2 3 Tag 100";
    let gltf = export(&model(script)).gltf;
    let primitive = gltf.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| gltf.blob.as_deref());
    let uvs: Vec<_> = reader.read_tex_coords(0).unwrap().into_f32().collect();
    assert_eq!(uvs, [[0.0, 0.0], [1.0, 0.5], [0.0, 0.0]]);
}

/// A block with a film strip of a red and a blue frame, whose right half is masked out.
fn block_with_a_film_strip() -> Model {
    let folder = Folder::new();
    let frames: &[&[[u8; 4]]] = &[&[RED, RED], &[RED, RED], &[BLUE, BLUE], &[BLUE, BLUE]];
    folder.write("film.png", image("png", frames));
    folder.write(
        "half.bmp",
        image("bmp", &[&[WHITE, BLACK], &[WHITE, BLACK]]),
    );
    let script = "Color .5 0 1; Texture film Mask half; TextureModes Null; TextureAddressMode Mirror; \
                  MaterialModes Double; Block 1 1 1";
    rwxview::load(folder.script("a.rwx", script)).unwrap()
}

#[test]
fn a_mask_becomes_the_alpha_of_the_first_frame() {
    let export = export(&block_with_a_film_strip());
    let material = export.gltf.materials().next().unwrap();
    assert_eq!(material.alpha_mode(), AlphaMode::Mask);
    assert!(material.double_sided());
    assert!(material.unlit());
    assert_near(base_color(&material), [1.0; 3]);

    let info = material.pbr_metallic_roughness().base_color_texture();
    let texture = info.unwrap().texture();
    let mirrored = gltf::texture::WrappingMode::MirroredRepeat;
    assert_eq!(texture.sampler().wrap_s(), mirrored);
    let clear_red = [255, 0, 0, 0];
    let expected = [RED, clear_red, RED, clear_red].concat();
    assert_eq!(export.pixels(&texture), expected);
}

#[test]
fn notes_say_what_is_left_out() {
    let film = block_with_a_film_strip();
    let mut options = ExportOptions::default();
    let first_frame = ExportNote::FirstFrameOnly(vec!["film".to_owned()]);
    assert_eq!(film.export_notes(&options), [first_frame]);
    options.whole_film_strips = true;
    assert_eq!(film.export_notes(&options), []);

    let billboard = model("ClumpBegin; AxisAlignment ZOrientY; Block 1 1 1; ClumpEnd");
    assert_eq!(billboard.export_notes(&options), [ExportNote::Billboard]);

    let sequence = Sequence::parse(crate::avatars::binary()).unwrap();
    options.sequence = Some(&sequence);
    assert_eq!(film.export_notes(&options), [ExportNote::NoJointMoved]);
    let arm = model("ClumpBegin; Tag 6; Block 1 1 1; ClumpEnd");
    let unmatched = ExportNote::UnmatchedTracks(vec!["antenna".to_owned()]);
    assert_eq!(arm.export_notes(&options), [unmatched]);
}

#[test]
fn rwx_is_scaled_to_metres_and_xpgl_is_not() {
    let folder = Folder::new();
    folder.script("a.rwx", TRIANGLE);
    folder.write("b.xpgl", "T;V;1\n0,0,0\n1,0,0\n0,1,0");
    for (arguments, side) in [("a.rwx", 10.0), ("a.rwx --scale 2", 2.0), ("b.xpgl", 1.0)] {
        let run = folder.run(&format!("convert {arguments} -o out.glb"));
        assert_eq!(run.status, 0, "{}", run.err);
        let export = Export::read(&std::fs::read(folder.path("out.glb")).unwrap());
        assert_eq!(export.corners(Mode::Triangles, 0.0)[1], [side, 0.0, 0.0]);
    }
}

/// Runs the Khronos validator on the bytes of `.glb` files.
#[track_caller]
pub fn assert_valid(files: impl IntoIterator<Item = Vec<u8>>) {
    let folder = Folder::new();
    let mut paths = Vec::new();
    for (index, glb) in files.into_iter().enumerate() {
        paths.push(folder.write(&format!("{index}.glb"), glb));
    }
    let report = run(Command::new("node").arg("tests/validate.cjs").args(&paths));
    let expected = format!("{} valid\n", paths.len());
    assert_eq!(report.out, expected, "{}", report.err);
}

#[test]
#[ignore = "needs node and gltf-validator"]
fn the_khronos_validator_finds_no_error() {
    let walk = Loader::default()
        .load_sequence("samples/seqs/walk.seq")
        .unwrap();
    let travel = Sequence::parse(crate::avatars::binary()).unwrap();
    let mut models = awkward_models_and_samples();
    models.push(model("ModelBegin; ModelEnd"));
    models.push(block_with_a_film_strip());
    models.extend(avatars::awkward_avatars());

    let mut files = Vec::new();
    for sequence in [None, Some(&walk), Some(&travel)] {
        for model in &models {
            files.push(model.to_glb(&with_sequence(sequence)).unwrap());
        }
    }
    assert_valid(files);
}
