//! Light, colours, textures and masks.

use super::*;
use crate::images::FilmStrips;
use crate::render::{LightAnchor, Lighting};
use glam::Vec3;

/// A pixel in the top left quarter of `SQUARE`.
const TOP_LEFT: [u32; 2] = [27, 27];
const TOP_RIGHT: [u32; 2] = [73, 27];

/// The cosine between the default light and a face that looks at the eye.
fn lambert() -> f32 {
    Vec3::new(-0.3, 0.35, 0.89).normalize().z
}

fn grey(level: f32) -> Color {
    [level, level, level, 1.0].map(|channel| (channel * 255.0).round() as u8)
}

/// Each case is the commands before a square, and the colour that it gets.
#[track_caller]
fn assert_colors(lighting: Lighting, cases: &[(&str, Color)]) {
    let mut options = front();
    options.settings.lighting = lighting;
    for &(commands, expected) in cases {
        let picture = take(&format!("{commands}; {SQUARE}"), options);
        let found = picture.get_pixel(TOP_LEFT[0], TOP_LEFT[1]).0;
        assert!(
            is_near(found, expected),
            "`{commands}` gives {found:?}, not {expected:?}"
        );
    }
}

/// These vertices come first, so the square's quad uses them.
const RED_PRELIGHT: &str = "Color 1 1 1; Surface .2 0 0; Vertex -1 -1 0 Prelight .6 0 0; Vertex 1 -1 0; Vertex 1 1 0; Vertex -1 1 0";
const UNLIT_TEXTURE: &str = "Surface 0 0 0; Texture quarters; TextureModes Foreshorten";

#[test]
#[ignore = "needs a graphics adapter"]
fn studio_lighting_follows_its_formula() {
    let k = lambert();
    assert_colors(
        Lighting::Studio,
        &[
            ("Surface 1 0 0; Color .2 .4 .6", [51, 102, 153, 255]),
            ("Opacity 1", grey(0.8 * (0.4 + 0.6 * k))),
            ("Color 1 1 1; Surface 0 0 1", grey(k.powi(16))),
            ("Color 1 1 1; Surface 1 1 0", grey((1.0 + k) / 2.0)),
            ("Color .5 .5 .5; Surface 1 1 1", grey(0.5)),
            (RED_PRELIGHT, [204, 51, 51, 255]),
            (UNLIT_TEXTURE, RED),
        ],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn active_worlds_lighting_halves_the_ambient_and_has_no_highlights() {
    assert_colors(
        Lighting::ActiveWorlds,
        &[
            ("Color 1 1 1; Surface 1 0 1", grey(0.5)),
            ("Color 1 1 1; Surface .4 .5 0", grey(0.2 + 0.5 * lambert())),
            ("Color .5 .5 .5; Surface 1 1 0", grey(0.5)),
            (RED_PRELIGHT, [179, 26, 26, 255]),
            (UNLIT_TEXTURE, [128, 0, 0, 255]),
        ],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn at_night_only_prelight_is_bright() {
    assert_colors(
        Lighting::Night,
        &[
            ("Color 1 1 1; Surface 1 1 1", grey(0.15)),
            (RED_PRELIGHT, [161, 8, 8, 255]),
            (UNLIT_TEXTURE, [38, 0, 0, 255]),
        ],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn worlds_com_lighting_washes_out_to_white_and_has_no_prelight() {
    assert_colors(
        Lighting::WorldsCom,
        &[
            ("Color 1 0 0; Surface .375 0 0", [128, 0, 0, 255]),
            ("Color 1 0 0; Surface .75 0 0", RED),
            ("Color 1 0 0; Surface .875 0 0", [255, 128, 128, 255]),
            ("Color 1 0 0; Surface 1 1 0", WHITE),
            (RED_PRELIGHT, grey(0.2 / 0.75)),
            (UNLIT_TEXTURE, RED),
        ],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_light_that_is_fixed_to_the_world_stays_behind_as_the_camera_turns() {
    let brightness = |side, light_anchor| {
        let mut options = from(side);
        options.settings.light = Vec3::X;
        options.settings.light_anchor = light_anchor;
        take("Color 1 1 1; Surface 0 1 0; Block 1 1 1", options).get_pixel(50, 50)[0]
    };
    assert_eq!(brightness(ViewPreset::Right, LightAnchor::World), 255);
    assert_eq!(brightness(ViewPreset::Left, LightAnchor::World), 0);
    assert_eq!(brightness(ViewPreset::Right, LightAnchor::Camera), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn backs_are_culled_unless_double_and_normals_survive_a_flat_scale() {
    let smooth = "Color 1 1 1; Surface 0 1 0; LightSampling Vertex";
    assert_colors(
        Lighting::Studio,
        &[
            (
                &format!("{smooth}; Scale 1 1 0; ClumpBegin"),
                grey(lambert()),
            ),
            (
                &format!("{smooth}; MaterialModes Double; Rotate 0 1 0 180"),
                grey(lambert()),
            ),
            ("Rotate 0 1 0 180", CLEAR),
            ("Scale -1 1 1; ClumpBegin", CLEAR),
        ],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_takes_the_place_of_the_colour_unless_it_is_missing() {
    assert_colors(
        Lighting::Studio,
        &[
            ("Surface 1 0 0; Color 0 0 1; Texture quarters", RED),
            ("Surface 1 0 0; Color 0 0 1; Texture missing", BLUE),
            ("Surface 0 0 0; Texture quarters", BLACK),
            (
                "Surface 1 0 0; Texture quarters Mask grey; Opacity .5",
                [255, 0, 0, 64],
            ),
            (
                "Surface 1 0 0; Color 0 1 0; Texture missing Mask grey",
                [0, 255, 0, 128],
            ),
        ],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_unlit_face_whose_texture_is_missing_has_the_default_material() {
    let commands = "Color .1 .1 .1; Surface 0 0 0; Texture missing; TextureModes Foreshorten";
    assert_colors(
        Lighting::Studio,
        &[(commands, grey(0.8 * (0.4 + 0.6 * lambert())))],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_is_upright_and_repeats_as_its_mode_says() {
    let picture = take(&format!("{FLAT}; Texture quarters; {SQUARE}"), front());
    assert_pixel(&picture, TOP_LEFT, RED);
    assert_pixel(&picture, TOP_RIGHT, GREEN);
    assert_pixel(&picture, [27, 73], BLUE);
    assert_pixel(&picture, [73, 73], WHITE);

    let twice_across = SQUARE.replace("UV 1", "UV 2");
    for (mode, third, fourth) in [
        ("Wrap", RED, GREEN),
        ("Mirror", GREEN, RED),
        ("Clamp", GREEN, GREEN),
    ] {
        let script = format!("{FLAT}; Texture quarters; TextureAddressMode {mode}; {twice_across}");
        let picture = take(&script, front());
        assert_pixel(&picture, [61, 27], third);
        assert_pixel(&picture, [84, 27], fourth);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mask_leaves_no_hole_and_no_halo() {
    let masked = format!("ClumpBegin; Texture quarters Mask left; {SQUARE}; ClumpEnd");
    let behind = format!("Color 0 0 0; Translate 0 0 -1; ClumpBegin; {SQUARE}; ClumpEnd");
    let picture = take(&format!("{FLAT}; {masked}; {behind}"), front());
    assert_pixel(&picture, TOP_LEFT, RED);
    assert_pixel(&picture, TOP_RIGHT, BLACK);
    for x in 10..90 {
        assert!(
            picture.get_pixel(x, 27)[1] <= 2,
            "green from the clear side shows at {x}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_thin_cutout_does_not_vanish_with_distance() {
    // An eighth of the mask is solid, so plain mipmaps would all lie below the cutoff.
    for repeats in [1, 4, 40] {
        let square = SQUARE.replace("UV 1", &format!("UV {repeats}"));
        let picture = take(
            &format!("{FLAT}; Texture grey Mask twigs; {square}"),
            front(),
        );
        let coverage = channel_sum(&picture, 3) / (90.0 * 90.0);
        assert!(coverage > 0.08, "{coverage} is left with {repeats} repeats");
        assert!(repeats > 1 || coverage < 0.2, "{coverage} is solid nearby");
        let is_off_color = |color: Color| color[3] == 255 && color[0].abs_diff(128) > 12;
        assert_eq!(count_pixels(&picture, is_off_color), 0);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_film_strip_plays_unless_it_is_switched_off() {
    let script = format!("{FLAT}; Texture film; {SQUARE}");
    let mut open = OpenModel::new(load(&script), front());
    for (seconds, expected) in [(0.05, RED), (0.1, GREEN), (0.25, RED)] {
        open.view.seconds = seconds;
        assert_pixel(&open.picture(), [50, 73], expected);
    }
    open.view.settings.films = FilmStrips::Off;
    let picture = open.picture();
    assert_pixel(&picture, [50, 27], RED);
    assert_pixel(&picture, [50, 73], GREEN);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn with_textures_off_a_cutout_shows_its_whole_face_in_its_colour() {
    let mut options = front();
    options.settings.textures = false;
    let picture = take(
        &format!("{FLAT}; Color 0 0 1; Texture quarters Mask left; {SQUARE}"),
        options,
    );
    assert_pixel(&picture, TOP_LEFT, BLUE);
    assert_pixel(&picture, TOP_RIGHT, BLUE);
}
