//! `rwxview render -o a.gif`: draws the frames of a loop, and writes them as a GIF.

use crate::camera::{Animation, SnapshotOptions};
use crate::images::GifWriter;
use crate::model::Model;
use crate::render::{OffscreenRenderer, PackedModel};

/// The palette is learnt from this many frames, which are drawn beforehand with at most this many pixels a side.
/// So no more than one frame of full size is ever in memory.
const PALETTE_FRAMES: usize = 13;
const PALETTE_FRAME_SIDE: u32 = 256;

pub fn render_gif(
    renderer: &OffscreenRenderer,
    model: &Model,
    options: SnapshotOptions<'_>,
) -> anyhow::Result<Vec<u8>> {
    let animation = Animation::new(model, options);
    let mut series = renderer.series(model, PackedModel::new(model));
    let mut draw = |frame, size| series.take(&animation.pose(frame), &animation.view(frame), size);

    let [width, height] = options.size;
    let shrink = width.max(height).div_ceil(PALETTE_FRAME_SIDE);
    let sample_size = options.size.map(|side| side.div_ceil(shrink));
    let mut samples = Vec::new();
    for sample in 0..PALETTE_FRAMES {
        samples.push(draw(
            sample * animation.frame_count / PALETTE_FRAMES,
            sample_size,
        )?);
    }

    let mut writer = GifWriter::new(
        options.size,
        animation.frame_time,
        &samples,
        options.settings.background,
    )?;
    for frame in 0..animation.frame_count {
        writer.add_frame(&draw(frame, options.size)?)?;
    }
    Ok(writer.finish()?)
}
