//! `render -o a.gif`

use crate::support::*;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};
use std::collections::HashSet;
use std::io::Cursor;
use std::time::Duration;

const BACKGROUND: [u8; 4] = [0x2b, 0x2e, 0x34, 255];

struct Gif {
    frames: Vec<RgbaImage>,
    duration: Duration,
}

/// Draws a sample with these options, into a folder.
fn render(folder: &Folder, sample: &str, options: &str) {
    let model = std::path::absolute("samples").unwrap().join(sample);
    let mut command = folder.command();
    command.arg("render").arg(model).args(["--size", "96x96"]);
    let drawn = run(command.args(options.split_whitespace()));
    assert_eq!(drawn.status, 0, "{}", drawn.err);
}

fn read_gif(folder: &Folder, name: &str) -> Gif {
    let bytes = std::fs::read(folder.path(name)).unwrap();
    assert!(
        bytes.windows(8).any(|window| window == b"NETSCAPE"),
        "it does not loop"
    );
    let frames = GifDecoder::new(Cursor::new(bytes))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    Gif {
        duration: frames
            .iter()
            .map(|frame| Duration::from(frame.delay()))
            .sum(),
        frames: frames.into_iter().map(image::Frame::into_buffer).collect(),
    }
}

fn distinct_frames(gif: &Gif) -> usize {
    gif.frames.iter().collect::<HashSet<_>>().len()
}

#[track_caller]
fn assert_border_is(gif: &Gif, is_background: impl Fn([u8; 4]) -> bool) {
    for frame in &gif.frames {
        for (x, y, pixel) in frame.enumerate_pixels() {
            let is_border = x.min(y) < 3 || x.max(y) >= 93;
            assert!(
                !is_border || is_background(pixel.0),
                "{pixel:?} at {x}, {y}"
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_turntable_goes_once_round_with_the_whole_model_in_the_picture() {
    let folder = Folder::new();
    render(&folder, "cottage.rwx", "-o a.gif");
    let gif = read_gif(&folder, "a.gif");
    assert_eq!(gif.duration, Duration::from_secs(4));
    assert_eq!(distinct_frames(&gif), 80);
    assert_border_is(&gif, |color| color == BACKGROUND);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn colours_are_true_and_do_not_flicker() {
    let folder = Folder::new();
    // From above, a round plate is framed as in a still picture, and its rings look the same all the way round.
    let rings = (0..12).map(|ring| {
        let level = f64::from(ring) / 11.0;
        format!(
            "Color {level} .5 {}; Disc {level} {} 80; ",
            1.0 - level,
            12 - ring
        )
    });
    folder.script(
        "a.rwx",
        &format!("Surface 1 0 0; {}", rings.collect::<String>()),
    );
    for output in ["a.gif", "a.png"] {
        let drawn = folder.run(&format!(
            "render a.rwx --size 96x96 --view top --ortho -o {output}"
        ));
        assert_eq!(drawn.status, 0, "{}", drawn.err);
    }
    let gif = read_gif(&folder, "a.gif");
    let still = image::open(folder.path("a.png")).unwrap().into_rgba8();

    let first = &gif.frames[0];
    let error: f64 = first
        .iter()
        .zip(still.iter())
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum();
    assert!(error / (still.len() as f64) < 0.5, "the error is {error}");
    for frame in &gif.frames {
        // This pixel is in the middle of a ring.
        assert_eq!(frame.get_pixel(60, 48), first.get_pixel(60, 48));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_clear_background_leaves_no_trail() {
    let folder = Folder::new();
    render(&folder, "table.rwx", "-o opaque.gif");
    render(
        &folder,
        "table.rwx",
        "-o clear.gif --background transparent",
    );
    let clear = read_gif(&folder, "clear.gif");
    assert_border_is(&clear, |color| color[3] == 0);
    for (clear, opaque) in clear
        .frames
        .iter()
        .zip(read_gif(&folder, "opaque.gif").frames)
    {
        let solid = clear.pixels().filter(|pixel| pixel[3] == 255).count();
        let covered = opaque
            .pixels()
            .filter(|pixel| pixel.0 != BACKGROUND)
            .count();
        assert!(
            (covered / 2..=covered).contains(&solid),
            "{solid} of {covered}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sequence_plays_once_at_its_own_speed() {
    let folder = Folder::new();
    std::fs::copy("samples/seqs/walk.seq", folder.path("walk.seq")).unwrap();
    render(&folder, "figure.rwx", "--seq walk.seq -o a.gif");
    let gif = read_gif(&folder, "a.gif");
    let sequence = rwxview::Loader::default()
        .load_sequence("samples/seqs/walk.seq")
        .unwrap();
    assert!((gif.duration.as_secs_f32() - sequence.duration()).abs() <= 0.02);
    assert_eq!(distinct_frames(&gif), gif.frames.len());
    assert_border_is(&gif, |color| color == BACKGROUND);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_a_gif_that_rwxview_wrote_is_replaced() {
    let folder = Folder::new();
    folder.script("a.rwx", "Block 1 2 3");
    for _ in 0..2 {
        assert_eq!(folder.run("render a.rwx --size 8x8 -o ours.gif").status, 0);
    }
    let theirs = image("gif", &[&[RED]]);
    folder.write("theirs.gif", &theirs);
    assert_eq!(
        folder.run("render a.rwx --size 8x8 -o theirs.gif").status,
        1
    );
    assert_eq!(std::fs::read(folder.path("theirs.gif")).unwrap(), theirs);
}
