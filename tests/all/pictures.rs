//! Whole pictures from the program. The renderer's own tests check single pixels.

use crate::support::*;
use image::RgbaImage;
use std::path::Path;

/// Each stored picture's name, and the sample and the options that it is drawn with.
const REFERENCES: [(&str, &str, &[&str]); 4] = [
    ("cottage", "cottage.rwx", &[]),
    ("campfire", "campfire.rwx", &["--time", "0.2"]),
    (
        "primitives",
        "primitives.rwx",
        &["--view", "front", "--ortho"],
    ),
    ("lighthouse", "lighthouse.xpgl", &[]),
];
const SIZE: &str = "200x150";
/// Adapters cover the samples of edges and thin lines differently, which moves few pixels by much. OpenGL and
/// Vulkan in Mesa differ by a mean of 0.02; the rest is room for other adapters.
const MAX_MEAN_DIFFERENCE: f64 = 0.3;
const MAX_CHANGED_SHARE: f64 = 0.002;
const CHANGED_DIFFERENCE: u8 = 48;

fn open(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

/// The share of a picture that differs from its top left pixel.
fn covered_share(picture: &RgbaImage) -> f64 {
    let background = picture.get_pixel(0, 0);
    let covered = picture.pixels().filter(|&pixel| pixel != background);
    covered.count() as f64 / picture.pixels().len() as f64
}

/// A picture that differs is kept, so that it can be looked at.
#[track_caller]
fn assert_alike(name: &str, found: &RgbaImage, expected: &RgbaImage) {
    assert_eq!(found.dimensions(), expected.dimensions(), "{name}");
    assert!(covered_share(expected) > 0.01, "{name} is blank");

    let mut sum = 0.0;
    let mut changed = 0.0;
    for (found, expected) in found.pixels().zip(expected.pixels()) {
        let differences = [0, 1, 2, 3].map(|channel| found[channel].abs_diff(expected[channel]));
        let difference = differences.into_iter().max().unwrap();
        sum += f64::from(difference);
        if difference > CHANGED_DIFFERENCE {
            changed += 1.0;
        }
    }
    let mean = sum / found.pixels().len() as f64;
    let changed_share = changed / found.pixels().len() as f64;
    println!("{name} differs by {mean} on average, and much in {changed_share} of its pixels");
    if mean > MAX_MEAN_DIFFERENCE || changed_share > MAX_CHANGED_SHARE {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        found.save(&kept).unwrap();
        panic!("{name} differs; see {}", kept.display());
    }
}

/// After a change that is meant, `RWXVIEW_WRITE_PICTURES=1` stores new pictures. Look at them before committing.
#[test]
#[ignore = "needs a graphics adapter"]
fn samples_look_as_their_stored_pictures_do() {
    let folder = Folder::new();
    for (name, sample, options) in REFERENCES {
        let model = std::path::absolute(Path::new("samples").join(sample)).unwrap();
        let mut command = folder.command();
        command.arg("render").arg(model).args(options);
        let drawn = run(command.args(["--size", SIZE, "-o", "out.png"]));
        assert_eq!(drawn.status, 0, "{}", drawn.err);

        let stored = Path::new("tests/data/pictures").join(format!("{name}.png"));
        let picture = open(&folder.path("out.png"));
        if std::env::var_os("RWXVIEW_WRITE_PICTURES").is_some() {
            picture.save(&stored).unwrap();
        }
        assert_alike(name, &picture, &open(&stored));
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Vulkan and OpenGL drivers"]
fn opengl_draws_the_samples_as_vulkan_does() {
    let folder = Folder::new();
    let source = std::path::absolute("samples").unwrap();
    for backend in ["vulkan", "gl"] {
        let mut command = folder.command();
        command
            .env("WGPU_BACKEND", backend)
            .arg("render")
            .arg(&source);
        let drawn = run(command.args(["--size", SIZE, "-o", backend]));
        assert_eq!(drawn.status, 0, "{}", drawn.err);
        assert_eq!(folder.list(backend).len(), samples().len());
    }
    for name in folder.list("gl") {
        let gl = open(&folder.path("gl").join(&name));
        let vulkan = open(&folder.path("vulkan").join(&name));
        assert_alike(&name, &gl, &vulkan);
    }
}

fn render(script: &str, options: &str) -> RgbaImage {
    let folder = Folder::new();
    folder.script("a.rwx", script);
    let drawn = folder.run(&format!("render a.rwx --size 100x100 -o out.png {options}"));
    assert_eq!(drawn.status, 0, "{}", drawn.err);
    open(&folder.path("out.png"))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn with_no_view_an_ordinary_model_is_seen_from_the_iso_corner() {
    for script in [
        "Block 1 2 3",
        "Cone 1 1 12",
        SQUARE,
        "GeometrySampling Wireframe; Block 1 2 3",
    ] {
        assert!(
            render(script, "") == render(script, "--view iso"),
            "{script}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn with_no_view_a_model_that_turns_away_is_seen_from_its_front() {
    let ceiling = "Disc 0 -1 8";
    let wall_with_thin_end =
        format!("Rotate 0 1 0 180; {SQUARE}; Translate 1 0 0; Block .02 2 .02");
    let two_sided_and_edge_on = format!("MaterialModes Double; Rotate 0 1 0 -45; {SQUARE}");
    for script in [ceiling, &wall_with_thin_end, &two_sided_and_edge_on] {
        assert!(
            covered_share(&render(script, "--view iso")) < 0.05,
            "{script}"
        );
        assert!(covered_share(&render(script, "")) > 0.25, "{script}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_angle_is_a_yaw_from_the_front_and_a_pitch_in_degrees() {
    let script = "Block 1 2 3; Translate .5 1 1.5; Color 1 0 0; Block 1 1 1";
    for (angle, view) in [
        ("0,0", "front"),
        ("90,0", "right"),
        ("-90,0", "left"),
        ("0,90", "top"),
        ("360,-90", "bottom"),
    ] {
        let by_angle = render(script, &format!("--angle {angle}"));
        assert_alike(view, &by_angle, &render(script, &format!("--view {view}")));
    }
}

#[test]
fn an_angle_that_is_none_is_wrong_usage() {
    let folder = Folder::new();
    folder.script("a.rwx", SQUARE);
    for options in [
        "90",
        "a,b",
        "0,91",
        "nan,0",
        "inf,0",
        "1,2,3",
        "0,0 --view top",
    ] {
        let drawn = folder.run(&format!("render a.rwx -o a.png --angle {options}"));
        assert_eq!(drawn.status, 2, "{options}");
        assert!(drawn.err.contains("--angle"), "{}", drawn.err);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_kind_of_lighting_has_its_name() {
    let script = format!("Color 1 0 0; Surface .6 0 0; {SQUARE}");
    for (options, red) in [
        ("", 153),
        ("--lighting studio", 153),
        ("--lighting active-worlds", 77),
        ("--lighting night", 23),
        ("--lighting worlds-com", 204),
    ] {
        let found = render(&script, options).get_pixel(50, 50)[0];
        assert!(found.abs_diff(red) <= 1, "{options} gives {found}");
    }
}
