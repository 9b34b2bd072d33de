//! Every size past which input is refused. The table in `docs/limits.md` repeats these.

/// Bytes in a script together with its includes, once unzipped. No other file may be larger either.
pub const FILE_BYTES: u64 = 512 << 20;
/// Bytes in a script that is not UTF-8, and so must be converted.
pub const CONVERTED_TEXT_BYTES: u64 = 128 << 20;
/// Blocks open at once.
pub const NESTED_BLOCKS: usize = 1_000;
/// Prototypes and includes inside one another.
pub const NESTED_INSTANCES: usize = 16;
/// Triangles in one primitive.
pub const PRIMITIVE_TRIANGLES: u64 = 2_000_000;
/// Corners of a concave polygon.
pub const CONCAVE_CORNERS: usize = 250_000;
/// Corners of a polygon that is drawn even if its outline crosses itself widely.
pub const TANGLED_CORNERS: usize = 256;
/// Corners of a trueSpace face that has holes, with those of the holes.
pub const HOLED_CORNERS: usize = 5_000;
/// Steps for each corner that cutting a concave polygon into triangles may take.
pub const CUTTING_STEPS: usize = 1_000;
/// Commands on one line.
pub const LINE_COMMANDS: usize = 1_000_000;
/// Triangles, lines and points stored, used or not.
pub const STORED_ELEMENTS: u64 = 20_000_000;
/// Triangles, lines and points drawn, with instances expanded.
pub const DRAWN_ELEMENTS: u64 = 100_000_000;
/// Clumps and instances, with instances expanded.
pub const NODES: u64 = 5_000_000;
/// Pixels in one image.
pub const IMAGE_PIXELS: u64 = 128_000_000;
/// Pixels in all the images of one model.
pub const MODEL_PIXELS: u64 = 256_000_000;
/// Bytes in a sequence or an avatar list, once unzipped.
pub const SEQUENCE_BYTES: u64 = 64 << 20;
/// Bytes in an exported file. The `.glb` format can hold no more.
pub const EXPORT_BYTES: u64 = 4 << 30;
/// Pixels along one side of a picture. A larger texture is scaled down to it.
pub const PICTURE_SIDE: u32 = 8_192;
/// Translucent triangles that are sorted all together. Past it, each clump and instance is sorted by itself.
pub const SORTED_TRIANGLES: usize = 200_000;
/// Frames in a GIF. A longer sequence gets fewer frames a second.
pub const ANIMATION_FRAMES: usize = 750;
/// Problems kept for one model.
pub const PROBLEMS: usize = 10_000;
/// Problems that a catalogue lists for one model.
pub const CATALOG_MODEL_PROBLEMS: usize = 50;
/// Problems that a catalogue lists in all, past which it lists one for each model.
pub const CATALOG_PROBLEMS: usize = 100_000;
/// Characters in a source excerpt.
pub const EXCERPT_CHARS: usize = 200;
/// Bytes of a script that an editor is given colours for at once.
pub const COLOURED_BYTES: usize = 1 << 20;
/// Blocks in an editor's outline, and blocks that it can fold.
pub const OUTLINE_BLOCKS: usize = 10_000;
/// Levels in an editor's outline. Some editors cannot read JSON that is nested much deeper.
pub const OUTLINE_DEPTH: usize = 32;
/// Bytes of decoded images that one run keeps for later models.
pub const IMAGE_CACHE_BYTES: u64 = 256 << 20;
/// Names in the folder listings that one run keeps.
pub const LISTING_CACHE_NAMES: u64 = 1_000_000;
/// Models that a folder run loads at once.
pub const PARALLEL_LOADS: usize = 16;
/// Threads that work for the window, besides those that share out a large model.
pub const WINDOW_WORKERS: usize = 16;
/// Of those, the ones that check a gallery's models and draw thumbnails.
pub const THUMBNAIL_WORKERS: usize = 8;
/// Loads that the window runs at once: the one that is wanted, and a cancelled one that has yet to stop.
pub const TASKS_OF_A_KIND: usize = 2;
/// The earlier and later bytes of changed scripts that the window keeps for Undo. The latest change is always kept.
pub const UNDO_BYTES: u64 = 256 << 20;
/// Thumbnails that are kept besides those in sight.
pub const SPARE_THUMBNAILS: usize = 300;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::grouped;

    fn mebibytes(bytes: u64) -> String {
        format!("{} MiB", bytes >> 20)
    }

    #[test]
    fn each_limit_stands_in_its_own_row_of_the_manual() {
        let count = |limit: usize| grouped(limit as u64);
        let rows = [
            ("A script with its includes", mebibytes(FILE_BYTES)),
            (
                "A script that is not UTF-8",
                mebibytes(CONVERTED_TEXT_BYTES),
            ),
            ("A sequence", mebibytes(SEQUENCE_BYTES)),
            ("Blocks inside", count(NESTED_BLOCKS)),
            ("Prototypes or includes", count(NESTED_INSTANCES)),
            ("Commands on one line", count(LINE_COMMANDS)),
            ("Triangles in one primitive", grouped(PRIMITIVE_TRIANGLES)),
            ("Corners of a concave", count(CONCAVE_CORNERS)),
            ("Corners of a polygon whose", count(TANGLED_CORNERS)),
            ("Corners of a trueSpace face", count(HOLED_CORNERS)),
            ("Steps for each corner", count(CUTTING_STEPS)),
            ("Triangles, lines and points", grouped(STORED_ELEMENTS)),
            ("The same as drawn", grouped(DRAWN_ELEMENTS)),
            ("Clumps and instances", grouped(NODES)),
            ("Pixels in one image", grouped(IMAGE_PIXELS)),
            ("Pixels in one model", grouped(MODEL_PIXELS)),
            ("An exported", mebibytes(EXPORT_BYTES)),
            ("Problems kept", count(PROBLEMS)),
            ("Characters in an excerpt", count(EXCERPT_CHARS)),
            ("Pixels along one side", grouped(PICTURE_SIDE.into())),
            ("Translucent triangles", count(SORTED_TRIANGLES)),
            ("Frames in a GIF", count(ANIMATION_FRAMES)),
            ("Decoded images", mebibytes(IMAGE_CACHE_BYTES)),
            ("File names kept", grouped(LISTING_CACHE_NAMES)),
            ("Models loaded at once", count(PARALLEL_LOADS)),
            ("Worker threads of the window", count(WINDOW_WORKERS)),
            ("Of those, threads", count(THUMBNAIL_WORKERS)),
            ("Loads that the window runs", count(TASKS_OF_A_KIND)),
            ("Text kept for Undo", mebibytes(UNDO_BYTES)),
            ("Thumbnails kept", count(SPARE_THUMBNAILS)),
            ("Problems that a catalogue", count(CATALOG_MODEL_PROBLEMS)),
            ("Problems that it lists in all", count(CATALOG_PROBLEMS)),
            ("Text that is coloured", mebibytes(COLOURED_BYTES as u64)),
            ("Blocks in the outline", count(OUTLINE_BLOCKS)),
            ("Levels in the outline", count(OUTLINE_DEPTH)),
        ];
        let page = include_str!("../docs/limits.md");
        for (subject, figure) in &rows {
            let start = format!("| {subject}");
            let row = page.lines().find(|line| line.starts_with(&start));
            let stated = row.and_then(|row| row.split('|').nth(2)).map(str::trim);
            assert_eq!(stated, Some(figure.as_str()), "{subject}");
        }

        let source = include_str!("limits.rs");
        let constants = source.lines().filter(|line| line.starts_with("pub const"));
        assert_eq!(constants.count(), rows.len(), "every limit needs a row");
    }
}
