//! `rwxview info`

use super::loading::Loading;
use super::{Verdict, report, tell};
use crate::model::TextureLookup;
use crate::model::{Format, Model};
use crate::problem::Severity;
use crate::scene::Moment;
use crate::text::{counted, grouped, printable, rounded};
use crate::tree::{GroupKind, Placing};
use anyhow::Context;
use glam::DVec3;
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Info {
    /// A model, plain or zipped
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Describe the pose at this moment of the animation
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = super::seconds)]
    time: f64,
}

#[derive(Serialize)]
struct Figures<'a> {
    file: &'a str,
    format: &'static str,
    triangles: u64,
    lines: u64,
    points: u64,
    area: f64,
    bounds: Option<Corners>,
    vertices: usize,
    clumps: usize,
    prototypes: usize,
    instances: usize,
    textures: Vec<Texture<'a>>,
    errors: usize,
    warnings: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    xpgl: Option<Xpgl>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sequence: Option<Animation<'a>>,
}

#[derive(Serialize)]
struct Corners {
    min: [f64; 3],
    max: [f64; 3],
}

#[derive(Serialize)]
struct Texture<'a> {
    name: String,
    file: Option<&'a str>,
}

#[derive(Serialize)]
struct Xpgl {
    r#type: &'static str,
    name: &'static str,
    kinds: String,
    points: usize,
}

#[derive(Serialize)]
struct Animation<'a> {
    duration: f32,
    time: f32,
    unmatched_tracks: Vec<&'a str>,
}

impl Info {
    pub fn run(&self, loading: &Loading) -> anyhow::Result<Verdict> {
        let loader = loading.loader();
        let sequence = loading.sequence(&loader)?;
        let model = loader
            .load(&self.file)
            .with_context(|| self.file.display().to_string())?;
        loading
            .choices(&self.file, &model)
            .inspect(|choices| tell(choices));
        let figures = Figures::new(
            &model,
            sequence.as_ref().map(|sequence| Moment {
                sequence,
                time: self.time as f32,
            }),
        );
        let text = if self.json {
            report::json_line(&figures)
        } else {
            figures.table(&model.format)
        };
        std::io::stdout().write_all(text.as_bytes())?;
        Ok(Verdict::Passed)
    }
}

/// Scripts hold single-precision numbers, so 0.1 is printed as that and not as 0.10000000149.
fn shortest(value: f64) -> f64 {
    (value as f32)
        .to_string()
        .parse()
        .ok()
        .filter(|short: &f64| short.is_normal())
        .unwrap_or(value)
        + 0.0
}

impl<'a> Figures<'a> {
    fn new(model: &'a Model, moment: Option<Moment<'a>>) -> Self {
        let (scene, tree) = (&model.scene, &model.scene.tree);
        let groups = |kind| {
            tree.groups
                .iter()
                .filter(|group| group.kind == kind)
                .count()
        };
        let texture = |(id, lookup): (_, &'a TextureLookup)| Texture {
            name: model.texture_name(id),
            file: lookup.file(),
        };
        let corner = |corner: DVec3| corner.to_array().map(shortest);
        Figures {
            file: &model.sources.main().name,
            format: if model.format == Format::Rwx {
                "rwx"
            } else {
                "xpgl"
            },
            triangles: scene.counts.triangles,
            lines: scene.counts.lines,
            points: scene.counts.points,
            area: shortest(model.area(moment)),
            bounds: model.bounds(moment).map(|bounds| Corners {
                min: corner(bounds.min),
                max: corner(bounds.max),
            }),
            vertices: tree.geometry.vertices.len(),
            clumps: groups(GroupKind::Clump) + groups(GroupKind::Part),
            prototypes: groups(GroupKind::Prototype),
            instances: tree
                .placements
                .iter()
                .filter(|placement| placement.placing != Placing::Nested)
                .count(),
            textures: model.textures.iter_enumerated().map(texture).collect(),
            errors: model.problems.count(Severity::Error),
            warnings: model.problems.count(Severity::Warning),
            xpgl: match &model.format {
                Format::Xpgl(Some(header)) => Some(Xpgl {
                    r#type: header.topology.letters(),
                    name: header.topology.name(),
                    kinds: header.kind_letters(),
                    points: tree.geometry.vertices.len(),
                }),
                _ => None,
            },
            sequence: moment.map(|Moment { sequence, time }| Animation {
                duration: sequence.duration(),
                time,
                unmatched_tracks: scene.idle_tracks(sequence),
            }),
        }
    }

    fn table(&self, format: &Format) -> String {
        let mut table = String::new();
        let mut row =
            |label: &str, value: String| table += &format!("{label:<11}{}\n", printable(&value));
        let triple = |values: DVec3| values.to_array().map(rounded).join(", ");
        row("File", self.file.to_owned());
        row("Format", self.format.to_uppercase());
        if let Some(Xpgl {
            r#type,
            name,
            kinds,
            points,
        }) = &self.xpgl
        {
            row(
                "Type",
                format!(
                    "{type} ({name}), kinds {kinds}, {}",
                    counted(*points, "point")
                ),
            );
        }
        row("Triangles", grouped(self.triangles));
        row("Lines", grouped(self.lines));
        row("Points", grouped(self.points));
        row("Area", rounded(self.area));
        if let Some((min, max)) = self
            .bounds
            .as_ref()
            .map(|bounds| (DVec3::from(bounds.min), DVec3::from(bounds.max)))
        {
            row("Bounds", format!("({}) to ({})", triple(min), triple(max)));
            row("Size", format.describe_size(max - min));
        }
        let parts = match format {
            Format::Rwx => vec![
                ("vertex", self.vertices),
                ("clump", self.clumps),
                ("prototype", self.prototypes),
                ("instance", self.instances),
            ],
            Format::Xpgl(_) => vec![("part", self.clumps)],
        };
        row(
            "Made of",
            parts
                .iter()
                .map(|&(noun, count)| counted(count, noun))
                .collect::<Vec<_>>()
                .join(", "),
        );
        for Texture { name, file } in &self.textures {
            row(
                "Texture",
                format!("{name:.200}: {}", file.unwrap_or("missing")),
            );
        }
        if let Some(Animation {
            duration,
            time,
            unmatched_tracks,
        }) = &self.sequence
        {
            row(
                "Sequence",
                format!(
                    "at {} of {} s",
                    rounded((*time).into()),
                    rounded((*duration).into())
                ),
            );
            if !unmatched_tracks.is_empty() {
                row("No joint", unmatched_tracks.join(", "));
            }
        }
        row(
            "Problems",
            format!(
                "{}, {}",
                counted(self.errors, "error"),
                counted(self.warnings, "warning")
            ),
        );
        table
    }
}
