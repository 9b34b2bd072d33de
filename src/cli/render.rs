//! `rwxview render`: draws models as pictures, with no window.

use super::jobs::{self, Destination, OutputArgs, OutputFile};
use super::loading::LoadingArgs;
use super::{Outcome, WrongUsage, animation, notes, values};
use crate::camera::{Angle, SnapshotOptions, ViewPreset};
use crate::output::{self, PictureFormat};
use crate::render::{Lighting, OffscreenRenderer, Projection, RenderSettings};
use crate::seq::Sequence;
use crate::source::Sources;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct RenderArgs {
    /// A model, or a folder to search
    path: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    /// The format for a folder or standard output; a file's extension chooses its own [default: png]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<PictureFormat>,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = values::picture_size)]
    size: [u32; 2],
    /// Where to look from: front is +Z, right is +X, and top has -Z up [default: iso, unless the model shows
    /// much better from elsewhere]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<ViewPreset>,
    /// Where to look from, in degrees: 0,0 is the front, 90,0 the right and 0,90 the top
    #[arg(long, value_name = "YAW,PITCH", allow_hyphen_values = true, conflicts_with = "view", value_parser = values::angle)]
    angle: Option<Angle>,
    /// How the model is lit
    #[arg(long, value_enum, ignore_case = true, default_value = "studio")]
    lighting: Lighting,
    /// Draw without perspective
    #[arg(long)]
    ortho: bool,
    /// A colour as RRGGBB, or `transparent`
    #[arg(long, value_name = "COLOR", default_value = "2b2e34", value_parser = values::color)]
    background: [u8; 4],
    /// The moment of the animation and of film strips, at which a GIF starts
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = values::seconds)]
    time: f64,
}

impl ValueEnum for PictureFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[PictureFormat::Png, PictureFormat::Jpeg, PictureFormat::Gif]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            PictureFormat::Png => PossibleValue::new("png"),
            PictureFormat::Jpeg => PossibleValue::new("jpeg").alias("jpg"),
            PictureFormat::Gif => PossibleValue::new("gif"),
        })
    }
}

impl ValueEnum for ViewPreset {
    fn value_variants<'a>() -> &'a [Self] {
        &ViewPreset::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Lighting {
    fn value_variants<'a>() -> &'a [Self] {
        &Lighting::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.description()))
    }
}

impl RenderArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let destination = self.output.destination(&self.path)?;
        let format = self.choose_format(destination)?;
        let jobs = jobs::plan(&self.path, destination, format.extension(), loading)?;

        let loader = loading.loader();
        let sequence = loading.load_sequence(&loader)?;
        let options = self.snapshot_options(loading, sequence.as_ref());
        let runner = jobs::Runner {
            loading,
            loader: &loader,
            overwrite: self.output.overwrite(),
        };
        let renderer = OffscreenRenderer::default();
        std::thread::scope(|scope| {
            // The device starts while the first models load. Rayon's threads may all be waiting for it, so it starts
            // on a thread of its own and must not use rayon.
            scope.spawn(|| renderer.warm_up());
            runner.run(&jobs, |path, model| {
                // A picture needs none of the script's text, which is half of a large model's memory.
                model.sources = Sources::new(&model.sources.main().name, String::new());
                let bytes = match format {
                    PictureFormat::Gif => animation::render_gif(&renderer, model, options)?,
                    PictureFormat::Png | PictureFormat::Jpeg => {
                        output::encode_picture(&renderer.take(options.prepare(model))?, format)?
                    }
                };
                let note = options
                    .sequence
                    .and_then(|sequence| notes::sequence_moves_nothing(path, model, sequence));
                Ok(OutputFile {
                    bytes,
                    notes: Vec::from_iter(note),
                })
            })
        })
    }

    fn choose_format(&self, destination: Destination<'_>) -> Result<PictureFormat, WrongUsage> {
        let mut format = self.format.unwrap_or(PictureFormat::Png);
        if let Destination::File(path) = destination {
            format = PictureFormat::from_path(path)
                .ok_or_else(|| jobs::unknown_extension(path, PictureFormat::EXTENSIONS))?;
            if self.format.is_some_and(|requested| requested != format) {
                return Err(WrongUsage(format!(
                    "--format does not agree with the extension of {}; leave it out",
                    path.display()
                )));
            }
        }
        let [.., alpha] = self.background;
        if format == PictureFormat::Jpeg && alpha < u8::MAX {
            return Err(WrongUsage(
                "a JPEG cannot be transparent; write a PNG, or give --background a colour"
                    .to_owned(),
            ));
        }
        Ok(format)
    }

    fn snapshot_options<'a>(
        &self,
        loading: &LoadingArgs,
        sequence: Option<&'a Sequence>,
    ) -> SnapshotOptions<'a> {
        let projection = if self.ortho {
            Projection::Orthographic
        } else {
            Projection::Perspective
        };
        SnapshotOptions {
            size: self.size,
            angle: self.angle.or(self.view.map(ViewPreset::angle)),
            projection,
            settings: RenderSettings {
                lighting: self.lighting,
                background: self.background,
                films: loading.film_strips(),
                ..RenderSettings::default()
            },
            turns_billboards: !loading.no_billboards,
            sequence,
            seconds: self.time,
        }
    }
}
