//! Image formats.

use crate::support::*;
use rwxview::images::{AlphaMode, Image};

fn texels(bytes: &[u8]) -> Vec<[u8; 4]> {
    Image::decode(bytes)
        .unwrap()
        .pixels
        .to_rgba8()
        .pixels()
        .map(|texel| texel.0)
        .collect()
}

pub fn sun(size: [u32; 2], depth: u32, coding: u32, map: &[u8], data: &[u8]) -> Vec<u8> {
    let header = [
        0x59a6_6a95,
        size[0],
        size[1],
        depth,
        0,
        coding,
        u32::from(!map.is_empty()),
        map.len() as u32,
    ];
    [header.map(u32::to_be_bytes).as_flattened(), map, data].concat()
}

#[test]
fn common_formats_are_told_by_content() {
    for extension in ["png", "bmp", "gif"] {
        assert_eq!(
            texels(&image(extension, &[&[RED, GREEN], &[BLUE, WHITE]])),
            [RED, GREEN, BLUE, WHITE]
        );
    }
    assert_eq!(texels(&image("jpg", &[&[WHITE]])), [WHITE]);
}

#[test]
fn sun_raster_reads_in_every_depth_and_coding() {
    let grey = |level| [level, level, level, 255];
    assert_eq!(
        texels(&sun([2, 2], 1, 1, &[], &[0x80, 0, 0x40, 0])),
        [BLACK, WHITE, WHITE, BLACK]
    );
    assert_eq!(
        texels(&sun([1, 2], 8, 1, &[255, 0, 0, 0, 0, 255], &[1, 9, 0, 9])),
        [BLUE, RED]
    );
    assert_eq!(
        texels(&sun([1, 2], 24, 1, &[], &[255, 0, 0, 9, 0, 0, 255, 9])),
        [BLUE, RED]
    );
    assert_eq!(texels(&sun([1, 1], 24, 3, &[], &[255, 0, 0, 9])), [RED]);
    assert_eq!(texels(&sun([1, 1], 32, 1, &[], &[7, 255, 0, 0])), [BLUE]);
    assert_eq!(
        texels(&sun([4, 1], 8, 2, &[], &[0x80, 0, 0x80, 1, 5, 6])),
        [0x80, 5, 5, 6].map(grey)
    );
    assert!(Image::decode(&sun([4, 4], 8, 2, &[], &[0x80, 3])).is_err());
}

#[test]
fn a_two_level_mask_cuts_and_a_grey_one_blends() {
    let coverage = |texel| {
        Image::decode(&image("bmp", &[&[WHITE, texel]]))
            .unwrap()
            .mask_coverage()
    };
    assert_eq!(
        [WHITE, BLACK, [99, 99, 99, 255]].map(coverage),
        [AlphaMode::Opaque, AlphaMode::Cutout, AlphaMode::Blended]
    );
}

#[test]
fn only_a_whole_number_of_squares_is_a_film_strip() {
    let frames = |height| {
        Image::decode(&image("png", &vec![&[RED, RED][..]; height]))
            .unwrap()
            .frames()
    };
    assert_eq!([1, 2, 4, 5, 6].map(frames), [1, 1, 2, 1, 3]);
}
