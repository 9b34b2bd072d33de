//! Exports, read back by an independent reader and by the Khronos validator.

use crate::support::*;
use glam::{DAffine3, DVec3, Quat, Vec3};
use gltf::animation::util::ReadOutputs;
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use rwxview::{Bounds, ExportOptions, Loader, Model, Moment, Sequence};
use std::path::PathBuf;

/// Scripts that glTF cannot say in the way that they do.
const AWKWARD: &[&str] = &[
    "Scale -1 1 1; ClumpBegin; Cone 2 1 5; Scale 1 -2 1; ClumpBegin; Block 1 2 3; ClumpEnd; ClumpEnd",
    "ProtoBegin a; Cone 2 1 5; ProtoEnd; ProtoInstance a; Scale 1 1 -1; Translate 3 0 0; ProtoInstance a",
    "Scale 3 1 1; Rotate 0 0 1 30; ClumpBegin; Block 1 1 1; ClumpEnd",
    "Transform 1 0 0 0 2 -1 0 0 0 1 1 0 4 5 6 1; ClumpBegin; Sphere 1 2; ClumpEnd",
    "Scale 1 0 1; ClumpBegin; Cone 1 1 5; ClumpEnd",
    "GeometrySampling Wireframe; Block 1 1 1; GeometrySampling Pointcloud; Cone 1 1 3",
    "Vertex 0 0 0 Prelight 1 0 0; Vertex 1 0 0; Vertex 0 1 0; Triangle 1 2 3; Triangle 1 1 2",
];

struct Export(gltf::Gltf);

impl Export {
    fn new(model: &Model, sequence: Option<&Sequence>) -> Export {
        let mut options = ExportOptions::default();
        (options.scale, options.sequence) = (Some(1.0), sequence);
        Export(gltf::Gltf::from_slice(&model.to_glb(&options).unwrap()).unwrap())
    }

    fn local(&self, node: &gltf::Node, time: f32) -> DAffine3 {
        let (shift, turn, scale) = node.transform().decomposed();
        let (mut shift, mut turn) = (Vec3::from(shift), Quat::from_array(turn));
        let channels = self
            .0
            .animations()
            .flat_map(|animation| animation.channels());
        for channel in channels.filter(|channel| channel.target().node().index() == node.index()) {
            let reader = channel.reader(|_| self.0.blob.as_deref());
            let times: Vec<f32> = reader.read_inputs().unwrap().collect();
            let to = times
                .partition_point(|&key| key <= time)
                .min(times.len() - 1);
            let from = to.saturating_sub(1);
            let part = ((time - times[from]) / (times[to] - times[from]).max(1e-9)).clamp(0.0, 1.0);
            match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(keys) => {
                    let keys: Vec<_> = keys.map(Vec3::from).collect();
                    shift = keys[from].lerp(keys[to], part);
                }
                ReadOutputs::Rotations(keys) => {
                    let keys: Vec<_> = keys.into_f32().map(Quat::from_array).collect();
                    turn = keys[from].slerp(keys[to], part);
                }
                _ => panic!("only shifts and turns are animated"),
            }
        }
        DAffine3::from_scale_rotation_translation(
            Vec3::from(scale).as_dvec3(),
            turn.as_dquat(),
            shift.as_dvec3(),
        )
    }

    /// The corners of all elements of a mode, in the order in which a glTF viewer takes them for the front.
    fn corners(&self, mode: Mode, time: f32) -> Vec<[f64; 3]> {
        let mut pending: Vec<_> = self
            .0
            .default_scene()
            .unwrap()
            .nodes()
            .map(|node| (node, DAffine3::IDENTITY))
            .collect();
        let mut all = Vec::new();
        while let Some((node, parent)) = pending.pop() {
            let world = parent * self.local(&node, time);
            for primitive in node
                .mesh()
                .iter()
                .flat_map(gltf::Mesh::primitives)
                .filter(|one| one.mode() == mode)
            {
                let reader = primitive.reader(|_| self.0.blob.as_deref());
                let positions: Vec<_> = reader
                    .read_positions()
                    .unwrap()
                    .map(|at| Vec3::from(at).as_dvec3())
                    .collect();
                let mut indices: Vec<_> = reader.read_indices().unwrap().into_u32().collect();
                if world.matrix3.determinant() < 0.0 {
                    indices.reverse();
                }
                all.extend(
                    indices
                        .iter()
                        .map(|&index| world.transform_point3(positions[index as usize]).to_array()),
                );
            }
            pending.extend(node.children().map(|child| (child, world)));
        }
        all
    }
}

#[track_caller]
pub fn assert_reads_back(model: &Model, moment: Option<Moment<'_>>) {
    let (export, time) = (
        Export::new(model, moment.map(|at| at.sequence)),
        moment.map_or(0.0, |at| at.time),
    );
    let [solid, lines, points] =
        [Mode::Triangles, Mode::Lines, Mode::Points].map(|mode| export.corners(mode, time));
    let (counts, found, own) = (
        model.counts(),
        solid.as_chunks::<3>().0,
        model.triangles(moment),
    );
    assert_eq!(
        [found.len(), lines.len() / 2, points.len()].map(|count| count as u64),
        [counts.triangles, counts.lines, counts.points]
    );

    let bounds = model.bounds(moment).unwrap();
    let (size, found_bounds) = (
        bounds.radius(),
        Bounds::around(
            [&solid, &lines, &points]
                .into_iter()
                .flatten()
                .map(|&at| DVec3::from(at)),
        )
        .unwrap(),
    );
    let area: f64 = found
        .iter()
        .map(|triangle| facing(&[*triangle]).length())
        .sum();
    let errors = [
        found_bounds.min.distance(bounds.min) / size,
        found_bounds.max.distance(bounds.max) / size,
        (area - model.area(moment)) / size.powi(2),
        facing(found).distance(facing(&own)) / size.powi(2),
        (volume(found) - volume(&own)) / size.powi(3),
    ];
    assert!(
        errors.iter().all(|error| error.abs() < 1e-3),
        "bounds, area, facing and volume are off by {errors:?}"
    );
}

#[test]
fn triangles_area_bounds_and_facing_survive() {
    AWKWARD
        .iter()
        .for_each(|script| assert_reads_back(&model(script), None));
    samples()
        .iter()
        .for_each(|path| assert_reads_back(&rwxview::load(path).unwrap(), None));
}

#[test]
fn an_animation_gives_the_viewers_pose() {
    let figure = rwxview::load("samples/figure.rwx").unwrap();
    let own = ["walk", "wave"].map(|name| {
        Loader::default()
            .load_sequence(format!("samples/seqs/{name}.seq"))
            .unwrap()
    });
    for sequence in own
        .iter()
        .chain([&Sequence::parse(crate::avatars::binary()).unwrap()])
    {
        [0.0, 0.37, 0.95, 5.0]
            .into_iter()
            .for_each(|time| assert_reads_back(&figure, Some(Moment { sequence, time })));
    }
}

#[test]
fn prototypes_share_a_mesh_and_clumps_keep_their_names_and_tags() {
    let script = "ProtoBegin leg; Block 1 1 1; ProtoEnd; ClumpBegin body; Tag 77; ProtoInstance leg; ProtoInstance leg; ClumpEnd";
    let Export(gltf) = Export::new(&model(script), None);
    let body = gltf
        .nodes()
        .find(|node| node.name() == Some("body"))
        .unwrap();
    assert_eq!(body.extras().as_ref().unwrap().get(), r#"{"tag":77}"#);
    assert_eq!(
        body.children()
            .map(|leg| (leg.name(), leg.mesh().unwrap().index()))
            .collect::<Vec<_>>(),
        [(Some("leg"), 0); 2]
    );
}

#[test]
fn materials_are_linear_and_masks_become_alpha_of_the_first_frame() {
    let folder = Folder::new();
    folder.write(
        "t.png",
        image(
            "png",
            &[&[RED, RED], &[RED, RED], &[BLUE, BLUE], &[BLUE, BLUE]],
        ),
    );
    folder.write("m.bmp", image("bmp", &[&[WHITE, BLACK], &[WHITE, BLACK]]));
    let script = "Color .5 0 1; Opacity .25; Block 1 1 1; Opacity 1; Texture t Mask m; TextureModes Null; \
                  TextureAddressMode Mirror; MaterialModes Double; Block 1 1 1";
    let Export(gltf) = Export::new(
        &rwxview::load(folder.script("a.rwx", script)).unwrap(),
        None,
    );
    let [plain, textured] = [0, 1].map(|index| gltf.materials().nth(index).unwrap());
    let [red, green, blue, alpha] = plain
        .pbr_metallic_roughness()
        .base_color_factor()
        .map(f64::from);
    assert_near([red, green, blue], [0.214_04, 0.0, 1.0]);
    assert_eq!(
        (
            alpha,
            plain.alpha_mode(),
            plain.double_sided(),
            plain.unlit()
        ),
        (0.25, AlphaMode::Blend, false, false)
    );
    assert_eq!(
        (
            textured.alpha_mode(),
            textured.double_sided(),
            textured.unlit()
        ),
        (AlphaMode::Mask, true, true)
    );
    assert_eq!(
        textured.pbr_metallic_roughness().base_color_factor(),
        [1.0; 4]
    );

    let texture = textured
        .pbr_metallic_roughness()
        .base_color_texture()
        .unwrap()
        .texture();
    assert_eq!(
        texture.sampler().wrap_s(),
        gltf::texture::WrappingMode::MirroredRepeat
    );
    let gltf::image::Source::View { view, .. } = texture.source().source() else {
        panic!("the image is not embedded")
    };
    let png =
        image::load_from_memory(&gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()])
            .unwrap();
    assert_eq!(
        png.into_rgba8().into_raw(),
        [RED, [255, 0, 0, 0], RED, [255, 0, 0, 0]].concat()
    );
}

#[test]
fn rwx_is_scaled_to_metres_and_xpgl_is_not() {
    let folder = Folder::new();
    folder.script("a.rwx", TRIANGLE);
    folder.write("b.xpgl", "T;V;1\n0,0,0\n1,0,0\n0,1,0");
    for (arguments, side) in [("a.rwx", 10.0), ("a.rwx --scale 2", 2.0), ("b.xpgl", 1.0)] {
        assert_eq!(
            folder
                .run(&format!("convert {arguments} -o out.glb"))
                .status,
            0
        );
        let export = Export(gltf::Gltf::open(folder.path("out.glb")).unwrap());
        assert_eq!(export.corners(Mode::Triangles, 0.0)[1], [side, 0.0, 0.0]);
    }
}

#[track_caller]
pub fn assert_valid(files: impl IntoIterator<Item = Vec<u8>>) {
    let folder = Folder::new();
    let paths: Vec<PathBuf> = files
        .into_iter()
        .enumerate()
        .map(|(index, glb)| folder.write(&format!("{index}.glb"), glb))
        .collect();
    let report = run(std::process::Command::new("node")
        .arg("tests/validate.cjs")
        .args(&paths));
    assert_eq!(
        report.out,
        format!("{} valid\n", paths.len()),
        "{}",
        report.err
    );
}

#[test]
#[ignore = "needs node and gltf-validator"]
fn the_khronos_validator_finds_no_error() {
    let walk = Loader::default()
        .load_sequence("samples/seqs/walk.seq")
        .unwrap();
    let travel = Sequence::parse(crate::avatars::binary()).unwrap();
    let models = AWKWARD
        .iter()
        .chain(&["ModelBegin; ModelEnd"])
        .map(|script| model(script));
    let models: Vec<_> = models
        .chain(samples().iter().map(|path| rwxview::load(path).unwrap()))
        .collect();
    assert_valid(
        [None, Some(&walk), Some(&travel)]
            .into_iter()
            .flat_map(|sequence| {
                let mut options = ExportOptions::default();
                options.sequence = sequence;
                models
                    .iter()
                    .map(move |model| model.to_glb(&options).unwrap())
            }),
    );
}
