//! Image formats, masks and film strips.

use crate::support::*;
use rwxview::{AlphaMode, Model};

/// A model whose `command` names the image `t`, which has no extension to tell its format by.
fn model_with(command: &str, image: &[u8]) -> Model {
    let folder = Folder::new();
    folder.write("t", image);
    rwxview::load(folder.script("a.rwx", &format!("{command}; {SQUARE}"))).unwrap()
}

/// The texels of an image, through all frames if it is a film strip.
#[track_caller]
fn texels(image: &[u8]) -> Vec<[u8; 4]> {
    let model = model_with("Texture t", image);
    assert_clean(&model);
    let texture = drawn_materials(&model)[0].texture.unwrap();
    let frames = 0..texture.frame_count();
    let bytes: Vec<u8> = frames.flat_map(|frame| texture.to_rgba(frame)).collect();
    bytes.as_chunks().0.to_vec()
}

#[track_caller]
fn assert_cut_off(image: &[u8]) {
    let model = model_with("Texture t", image);
    assert_eq!(placed(model.problems()), ["1:9 unreadable-texture"]);
    assert!(first_message(&model).contains("cut off"));
}

pub fn sun(size: [u32; 2], depth: u32, coding: u32, map: &[u8], data: &[u8]) -> Vec<u8> {
    const MAGIC: u32 = 0x59a6_6a95;
    let [width, height] = size;
    let map_kind = u32::from(!map.is_empty());
    let header = [
        MAGIC,
        width,
        height,
        depth,
        0,
        coding,
        map_kind,
        map.len() as u32,
    ];
    [header.map(u32::to_be_bytes).as_flattened(), map, data].concat()
}

/// `format` is the flags, the four-character code, the bits in a pixel and the four masks.
fn dds(size: [u32; 2], format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let [width, height] = size;
    let mut header = [0; 32];
    header[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0, height, width]);
    header[20..27].copy_from_slice(&format);
    [header.map(u32::to_le_bytes).as_flattened(), data].concat()
}

fn compressed_dds(size: [u32; 2], code: &[u8; 4], data: &[u8]) -> Vec<u8> {
    dds(size, [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0], data)
}

#[test]
fn common_formats_are_told_by_content_and_may_be_gzipped() {
    for extension in ["png", "bmp", "gif", "tif"] {
        let bytes = image(extension, &[&[RED, GREEN], &[BLUE, WHITE]]);
        assert_eq!(texels(&bytes), [RED, GREEN, BLUE, WHITE], "{extension}");
        assert_eq!(texels(&gzip(&bytes)), texels(&bytes), "{extension}");
    }
    assert_eq!(texels(&image("jpg", &[&[WHITE]])), [WHITE]);
}

#[test]
fn a_jpeg_that_is_cut_off_is_reported_and_one_with_all_its_pixels_is_not() {
    let row: Vec<_> = (0..=255).map(|x| [x, x ^ 85, x ^ 170, 255]).collect();
    let whole = image("jpg", &[row.as_slice(); 64]);
    for length in (whole.len() / 2..whole.len() - 8).step_by(97) {
        assert_cut_off(&whole[..length]);
    }
    for missing in [1, 2] {
        assert_eq!(texels(&whole[..whole.len() - missing]), texels(&whole));
    }
    assert_eq!(texels(&[&whole[..], &[0; 100]].concat()), texels(&whole));
}

#[test]
fn dds_keeps_its_cut_outs_and_may_have_any_size() {
    // The block's colours are blue and red. Its first row picks blue, red and clear.
    let dxt1_block = [0x1f, 0x00, 0x00, 0xf8, 0b11_01_00, 0, 0, 0];
    let dxt1 = compressed_dds([3, 1], b"DXT1", &dxt1_block);
    assert_eq!(texels(&dxt1), [BLUE, RED, [0; 4]]);

    let half_alpha = [128, 128, 0, 0, 0, 0, 0, 0];
    let dxt5 = compressed_dds([1, 1], b"DXT5", &[half_alpha, dxt1_block].concat());
    assert_eq!(texels(&dxt5), [[0, 0, 255, 128]]);

    let rgb565 = [0x40, 0, 16, 0xf800, 0x07e0, 0x001f, 0];
    assert_eq!(
        texels(&dds([2, 1], rgb565, &[0, 0xf8, 0xe0, 7])),
        [RED, GREEN]
    );
    assert_cut_off(&compressed_dds([8, 8], b"DXT1", &dxt1_block));
}

#[test]
fn sun_raster_reads_in_every_depth_and_coding() {
    let one_bit = sun([2, 2], 1, 1, &[], &[0x80, 0, 0x40, 0]);
    assert_eq!(texels(&one_bit), [BLACK, WHITE, WHITE, BLACK]);
    let mapped = sun([1, 2], 8, 1, &[255, 0, 0, 0, 0, 255], &[1, 9, 0, 9]);
    assert_eq!(texels(&mapped), [BLUE, RED]);
    let bgr = sun([1, 2], 24, 1, &[], &[255, 0, 0, 9, 0, 0, 255, 9]);
    assert_eq!(texels(&bgr), [BLUE, RED]);
    let rgb = sun([1, 1], 24, 3, &[], &[255, 0, 0, 9]);
    assert_eq!(texels(&rgb), [RED]);
    let padded = sun([1, 1], 32, 1, &[], &[7, 255, 0, 0]);
    assert_eq!(texels(&padded), [BLUE]);

    let grey = |level| [level, level, level, 255];
    let runs = sun([4, 1], 8, 2, &[], &[0x80, 0, 0x80, 1, 5, 6]);
    assert_eq!(texels(&runs), [0x80, 5, 5, 6].map(grey));
    assert_cut_off(&sun([4, 4], 8, 2, &[], &[0x80, 3]));
}

#[test]
fn a_two_level_mask_cuts_and_a_grey_one_blends() {
    for (texel, expected) in [
        (WHITE, AlphaMode::Opaque),
        (BLACK, AlphaMode::Cutout),
        ([99, 99, 99, 255], AlphaMode::Blended),
    ] {
        let model = model_with("Texture t Mask t", &image("bmp", &[&[WHITE, texel]]));
        assert_eq!(drawn_materials(&model)[0].alpha_mode, expected);
    }
}

#[test]
fn only_a_whole_number_of_squares_is_a_film_strip() {
    let frame_count = |height| {
        let rows = vec![[RED, RED].as_slice(); height];
        let model = model_with("Texture t", &image("png", &rows));
        drawn_materials(&model)[0].texture.unwrap().frame_count()
    };
    assert_eq!([1, 2, 4, 5, 6].map(frame_count), [1, 1, 2, 1, 3]);
}
