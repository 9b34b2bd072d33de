//! What is drawn, checked pixel by pixel.

use crate::support::*;
use image::RgbaImage;
use rwxview::camera::{SnapshotOptions, ViewPreset};
use rwxview::images::FilmStrips;
use rwxview::render::{OffscreenRenderer, Projection, RenderSettings};
use std::sync::LazyLock;

static STUDIO: LazyLock<OffscreenRenderer> = LazyLock::new(OffscreenRenderer::default);

const CLEAR: [u8; 4] = [0; 4];
/// Shows each Color exactly.
const FLAT: &str = "Surface 1 0 0";

fn front() -> SnapshotOptions<'static> {
    SnapshotOptions {
        angle: Some(ViewPreset::Front.angle()),
        projection: Projection::Orthographic,
        settings: RenderSettings {
            background: CLEAR,
            ..RenderSettings::default()
        },
        ..SnapshotOptions::new([100; 2])
    }
}

/// The images that scripts may name are eight texels across.
fn take(script: &str, still: SnapshotOptions<'_>) -> RgbaImage {
    let folder = Folder::new();
    let halves = |left, right| [[left; 4], [right; 4]].concat();
    let (top, bottom, mask) = (
        halves(RED, GREEN),
        halves(BLUE, WHITE),
        halves(WHITE, BLACK),
    );
    folder.write(
        "quarters.png",
        image("png", &[[&top[..]; 4], [&bottom[..]; 4]].concat()),
    );
    folder.write("left.bmp", image("bmp", &[&mask[..]; 8]));
    folder.write("grey.bmp", image("bmp", &[&[[128, 128, 128, 255]]]));
    folder.write(
        "film.png",
        image("png", &[[&[RED; 8][..]; 8], [&[GREEN; 8][..]; 8]].concat()),
    );
    let model = rwxview::load(folder.script("a.rwx", script)).unwrap();
    STUDIO.take(still.prepare(&model)).unwrap()
}

/// Colours may differ by 2, since adapters round blends and filters differently.
#[track_caller]
fn assert_pixel(picture: &RgbaImage, [x, y]: [u32; 2], expected: [u8; 4]) {
    let found = picture.get_pixel(x, y).0;
    assert!(
        found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2),
        "{found:?} at {x}, {y} is not {expected:?}"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn materials_give_the_colours_of_the_formula() {
    let k = glam::Vec3::new(-0.3, 0.35, 0.89).normalize().z;
    let grey = |level: f32| [level, level, level, 1.0].map(|part| (part * 255.0).round() as u8);
    for (commands, expected) in [
        ("Surface 1 0 0; Color .2 .4 .6", [51, 102, 153, 255]),
        ("Opacity 1", grey(0.8 * (0.4 + 0.6 * k))),
        ("Color 1 1 1; Surface 0 0 1", grey(k.powi(16))),
        ("Color .5 .5 .5; Surface 1 1 1", grey(0.5)),
        (
            "Color 1 1 1; Surface 0 1 0; LightSampling Vertex; Scale 1 1 0; ClumpBegin",
            grey(k),
        ),
        (
            "Color 1 1 1; Surface 0 1 0; MaterialModes Double; LightSampling Vertex; Rotate 0 1 0 180",
            grey(k),
        ),
        ("Rotate 0 1 0 180", CLEAR),
        ("Scale -1 1 1; ClumpBegin", CLEAR),
        (
            "Color 1 1 1; Surface .2 0 0; ClumpBegin; Vertex -1 -1 0 Prelight .8 0 0; Vertex 1 -1 0; Vertex 1 1 0; Vertex -1 1 0",
            [255, 51, 51, 255],
        ),
        ("Surface 1 0 0; Color 0 0 1; Texture quarters", RED),
        ("Surface 1 0 0; Color 0 0 1; Texture missing", BLUE),
        ("Surface 0 0 0; Texture quarters", BLACK),
        (
            "Surface 0 0 0; Texture quarters; TextureModes Foreshorten",
            RED,
        ),
        (
            "Surface 1 0 0; Texture quarters Mask grey; Opacity .5",
            [255, 0, 0, 64],
        ),
        (
            "Surface 1 0 0; Color 0 1 0; Texture missing Mask grey",
            [0, 255, 0, 128],
        ),
    ] {
        println!("{commands}");
        assert_pixel(
            &take(&format!("{commands}; {SQUARE}"), front()),
            [27, 27],
            expected,
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_is_upright_and_repeats_as_its_mode_says() {
    let picture = take(&format!("{FLAT}; Texture quarters; {SQUARE}"), front());
    for (at, expected) in [
        ([27, 27], RED),
        ([73, 27], GREEN),
        ([27, 73], BLUE),
        ([73, 73], WHITE),
    ] {
        assert_pixel(&picture, at, expected);
    }
    let twice = SQUARE.replace("UV 1", "UV 2");
    for (mode, third, fourth) in [
        ("Wrap", RED, GREEN),
        ("Mirror", GREEN, RED),
        ("Clamp", GREEN, GREEN),
    ] {
        let picture = take(
            &format!("{FLAT}; Texture quarters; TextureAddressMode {mode}; {twice}"),
            front(),
        );
        assert_pixel(&picture, [61, 27], third);
        assert_pixel(&picture, [84, 27], fourth);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mask_leaves_no_hole_and_no_halo() {
    let behind = format!("Color 0 0 0; Translate 0 0 -1; ClumpBegin; {SQUARE}; ClumpEnd");
    let picture = take(
        &format!("{FLAT}; ClumpBegin; Texture quarters Mask left; {SQUARE}; ClumpEnd; {behind}"),
        front(),
    );
    assert_pixel(&picture, [27, 27], RED);
    assert_pixel(&picture, [73, 27], BLACK);
    assert!(
        (10..90).all(|x| picture.get_pixel(x, 27)[1] <= 2),
        "green from the clear side shows"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn translucent_faces_blend_from_either_side_in_a_clump_and_across_instances() {
    let start = format!(
        "{FLAT}; Opacity .5; MaterialModes Double; ProtoBegin pane; {SQUARE}; ProtoEnd; Color 1 0 0"
    );
    let vertices = SQUARE.replace("; Quad 1 2 3 4", "");
    for panes in [
        format!("{SQUARE}; Color 0 0 1; Translate 0 0 -1; {vertices}; Quad 5 6 7 8"),
        "ProtoInstanceGeometry pane; Color 0 0 1; Translate 0 0 -1; ProtoInstanceGeometry pane"
            .to_owned(),
    ] {
        for (view, expected) in [
            (ViewPreset::Front, [128, 0, 64, 255]),
            (ViewPreset::Back, [64, 0, 128, 255]),
        ] {
            let picture = take(
                &format!("{start}; {panes}"),
                SnapshotOptions {
                    angle: Some(view.angle()),
                    settings: RenderSettings {
                        background: BLACK,
                        ..RenderSettings::default()
                    },
                    ..front()
                },
            );
            assert_pixel(&picture, [30, 40], expected);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn film_strips_and_billboards_play_unless_switched_off() {
    let film = format!("{FLAT}; Texture film; {SQUARE}");
    for (seconds, expected) in [(0.05, RED), (0.1, GREEN), (0.25, RED)] {
        assert_pixel(
            &take(&film, SnapshotOptions { seconds, ..front() }),
            [50, 73],
            expected,
        );
    }
    assert_pixel(
        &take(
            &film,
            SnapshotOptions {
                settings: RenderSettings {
                    films: FilmStrips::Off,
                    ..front().settings
                },
                ..front()
            },
        ),
        [50, 73],
        GREEN,
    );

    for (alignment, view, turns_billboards, expected) in [
        ("ZOrientY", ViewPreset::Back, true, RED),
        ("ZOrientY", ViewPreset::Back, false, CLEAR),
        ("ZOrientY", ViewPreset::Top, true, CLEAR),
        ("XYZ", ViewPreset::Top, true, RED),
    ] {
        let still = SnapshotOptions {
            angle: Some(view.angle()),
            turns_billboards,
            ..front()
        };
        assert_pixel(
            &take(&format!("AxisAlignment {alignment}; {film}"), still),
            [27, 27],
            expected,
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn wireframe_wins_over_the_faces_that_it_lies_on() {
    let wires = format!("{FLAT}; Color 1 0 0; GeometrySampling Wireframe; Disc 0 1 12");
    let red = |script: &str| {
        let picture = take(
            script,
            SnapshotOptions {
                angle: Some(ViewPreset::Iso.angle()),
                settings: RenderSettings {
                    background: BLACK,
                    ..RenderSettings::default()
                },
                ..SnapshotOptions::new([200; 2])
            },
        );
        picture
            .pixels()
            .map(|pixel| u32::from(pixel[0]))
            .sum::<u32>()
    };
    assert_eq!(
        red(&format!(
            "{wires}; GeometrySampling Solid; Color 0 0 1; Disc 0 1 12"
        )),
        red(&wires)
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn near_faces_do_not_fight_at_any_size() {
    let pair = format!(
        "Color 1 0 0; ClumpBegin; {SQUARE}; ClumpEnd; Color 0 0 1; Translate 0 0 -.0001; ClumpBegin; {SQUARE}; ClumpEnd"
    );
    for size in ["1e-20", "0.0005", "50000", "1e20"] {
        let picture = take(
            &format!("{FLAT}; Scale {size} {size} {size}; {pair}"),
            SnapshotOptions {
                settings: RenderSettings {
                    background: CLEAR,
                    ..RenderSettings::default()
                },
                ..SnapshotOptions::new([100; 2])
            },
        );
        let count = |color| picture.pixels().filter(|pixel| pixel.0 == color).count();
        assert!(count(RED) > 2_000 && count(BLUE) == 0, "at {size}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn views_look_from_where_they_say_and_the_default_finds_the_front() {
    let script =
        format!("{FLAT}; Color 1 1 1; Block 2 2 2; Translate .6 .6 -.6; Color 1 0 0; Block 1 1 1");
    use ViewPreset::*;
    for (view, at) in [(Right, [80, 20]), (Top, [80, 20]), (Back, [20, 20])] {
        assert_pixel(
            &take(
                &script,
                SnapshotOptions {
                    angle: Some(view.angle()),
                    ..front()
                },
            ),
            at,
            RED,
        );
    }
    assert_pixel(
        &take(
            &format!("{FLAT}; Color 1 0 0; Disc 0 -1 8"),
            SnapshotOptions::new([100; 2]),
        ),
        [50, 50],
        RED,
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_model_too_large_for_one_buffer_is_drawn_whole() {
    let script = format!(
        "{FLAT}; Color 1 0 0; GeometrySampling Pointcloud; Sphere 1 150; Translate 3 0 0; Color 0 0 1; GeometrySampling Solid; Block 2 2 2"
    );
    let picture = take(&script, front());
    assert_pixel(&picture, [23, 50], RED);
    assert_pixel(&picture, [77, 50], BLUE);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Vulkan and OpenGL drivers"]
fn opengl_draws_the_samples_as_vulkan_does() {
    let (folder, source) = (Folder::new(), std::fs::canonicalize("samples").unwrap());
    for backend in ["vulkan", "gl"] {
        let mut command = folder.command();
        let drawn = run(command
            .arg("render")
            .arg(&source)
            .args(["-o", backend, "--size", "200x150"])
            .env("WGPU_BACKEND", backend));
        assert_eq!(
            (drawn.status, folder.list(backend).len()),
            (0, samples().len()),
            "{}",
            drawn.err
        );
    }
    for name in folder.list("gl") {
        let [vulkan, gl] = ["vulkan", "gl"].map(|backend| {
            image::open(folder.path(backend).join(&name))
                .unwrap()
                .into_rgb8()
        });
        assert_eq!(gl.dimensions(), (200, 150));
        // The two cover the samples of edges and thin lines differently.
        let differences = vulkan
            .iter()
            .zip(gl.iter())
            .map(|(a, b)| f64::from(a.abs_diff(*b)));
        let mean = differences.sum::<f64>() / gl.len() as f64;
        assert!(mean < 0.5, "{name} differs by {mean}");
    }
}
