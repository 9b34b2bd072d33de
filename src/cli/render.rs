//! `rwxview render`

use super::loading::Loading;
use super::{Verdict, outputs};
use crate::camera::{SnapshotOptions, ViewPreset};
use crate::output;
use crate::render::{OffscreenRenderer, Projection, RenderSettings};
use anyhow::Context;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Render {
    /// A model, or a folder to search
    path: PathBuf,
    /// The PNG file, or the folder in which to mirror a folder of models
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = size)]
    size: [u32; 2],
    /// Where to look from: front is +Z, right is +X, and top has -Z up [default: iso, or another corner if
    /// every face is turned away from that one]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<ViewPreset>,
    /// Draw without perspective
    #[arg(long)]
    ortho: bool,
    /// A colour as RRGGBB, or `transparent`
    #[arg(long, value_name = "COLOR", default_value = "2b2e34", value_parser = background)]
    background: [u8; 4],
    /// The moment of the animation and of film strips
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = super::seconds)]
    time: f64,
}

impl clap::ValueEnum for ViewPreset {
    fn value_variants<'a>() -> &'a [Self] {
        &ViewPreset::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=8192).contains(side));
    let both = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    both.ok_or("give a width and a height from 1 to 8192, as in 800x600")
}

fn background(text: &str) -> Result<[u8; 4], &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    match u32::from_str_radix(digits, 16) {
        _ if text.eq_ignore_ascii_case("transparent") => Ok([0; 4]),
        Ok(rgb) if digits.len() == 6 && !digits.starts_with('+') => {
            Ok((rgb << 8 | 0xff).to_be_bytes())
        }
        _ => Err("give six hexadecimal digits, as in 336699, or `transparent`"),
    }
}

impl Render {
    pub fn run(&self, loading: &Loading) -> anyhow::Result<Verdict> {
        let jobs = outputs::plan(&self.path, &self.output, "png", loading)?;
        let loader = loading.loader();
        let sequence = loading.sequence(&loader)?;
        let still = SnapshotOptions {
            size: self.size,
            angle: self.view.map(ViewPreset::angle),
            projection: if self.ortho {
                Projection::Orthographic
            } else {
                Projection::Perspective
            },
            settings: RenderSettings {
                background: self.background,
                films: loading.films(),
                ..RenderSettings::default()
            },
            turns_billboards: !loading.no_billboards,
            sequence: sequence.as_ref(),
            seconds: self.time,
        };
        let studio = OffscreenRenderer::default();
        std::thread::scope(|scope| {
            // The device starts while the first model loads.
            scope.spawn(|| studio.warm_up());
            outputs::run(&jobs, loading, &loader, |model, path| {
                let prepared = still.prepare(model);
                let picture = studio.take(prepared)?;
                let bytes = output::encode_picture(&picture, output::PictureFormat::Png)?;
                output::write(path, &bytes, output::Overwrite::OwnOutput)
                    .with_context(|| outputs::cannot_write(path))
            })
        })
    }
}
