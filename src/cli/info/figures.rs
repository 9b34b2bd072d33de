//! The figures of one model. They serialise to the JSON that `info --json` prints, on which scripts depend.

use crate::math::Bounds;
use crate::model::{Format, ImportedFormat, Model};
use crate::problem::Severity;
use crate::scene::Moment;
use crate::tree::{GroupKind, Placing, Tree};
use serde::Serialize;

#[derive(Serialize)]
pub struct Figures<'a> {
    pub file: &'a str,
    pub format: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported_from: Option<&'static str>,
    pub triangles: u64,
    pub lines: u64,
    pub points: u64,
    pub area: f64,
    pub bounds: Option<BoundsFigures>,
    pub vertices: usize,
    pub clumps: usize,
    pub prototypes: usize,
    pub instances: usize,
    pub textures: Vec<TextureFigures<'a>>,
    pub errors: usize,
    pub warnings: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub xpgl: Option<XpglFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sequence: Option<SequenceFigures<'a>>,
}

#[derive(Serialize)]
pub struct BoundsFigures {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

#[derive(Serialize)]
pub struct TextureFigures<'a> {
    pub name: String,
    pub file: Option<&'a str>,
}

#[derive(Serialize)]
pub struct XpglFigures {
    #[serde(rename = "type")]
    pub type_letters: &'static str,
    pub name: &'static str,
    pub kinds: String,
    pub points: usize,
}

#[derive(Serialize)]
pub struct SequenceFigures<'a> {
    pub duration: f32,
    pub time: f32,
    pub unmatched_tracks: Vec<&'a str>,
}

impl<'a> Figures<'a> {
    /// Measures a model at rest, or at a moment of an animation.
    pub fn new(model: &'a Model, moment: Option<Moment<'a>>) -> Self {
        let tree = &model.scene.tree;
        let counts = model.counts();
        Figures {
            file: &model.sources.main().name,
            format: match model.format {
                Format::Rwx => "rwx",
                Format::Xpgl(_) => "xpgl",
            },
            imported_from: model.provenance.imported_from.map(ImportedFormat::name),
            triangles: counts.triangles,
            lines: counts.lines,
            points: counts.points,
            area: round_to_single(model.area(moment)),
            bounds: model.bounds(moment).map(bounds_figures),
            vertices: tree.geometry.vertices.len(),
            clumps: count_groups(tree, GroupKind::Clump) + count_groups(tree, GroupKind::Part),
            prototypes: count_groups(tree, GroupKind::Prototype),
            instances: count_instances(tree),
            textures: texture_figures(model),
            errors: model.problems.count(Severity::Error),
            warnings: model.problems.count(Severity::Warning),
            xpgl: xpgl_figures(model),
            sequence: moment.map(|moment| SequenceFigures {
                duration: moment.sequence.duration(),
                time: moment.time,
                unmatched_tracks: model.scene.idle_tracks(moment.sequence),
            }),
        }
    }
}

fn count_groups(tree: &Tree, kind: GroupKind) -> usize {
    let groups = tree.groups.iter();
    groups.filter(|group| group.kind == kind).count()
}

fn count_instances(tree: &Tree) -> usize {
    let placings = tree.placements.iter().map(|placement| placement.placing);
    placings
        .filter(|&placing| placing != Placing::Nested)
        .count()
}

fn bounds_figures(bounds: Bounds) -> BoundsFigures {
    BoundsFigures {
        min: bounds.min.to_array().map(round_to_single),
        max: bounds.max.to_array().map(round_to_single),
    }
}

fn texture_figures(model: &Model) -> Vec<TextureFigures<'_>> {
    let mut textures = Vec::new();
    for (id, lookup) in model.textures.iter_enumerated() {
        textures.push(TextureFigures {
            name: model.texture_name(id),
            file: lookup.file(),
        });
    }
    textures
}

fn xpgl_figures(model: &Model) -> Option<XpglFigures> {
    match &model.format {
        Format::Xpgl(Some(header)) => Some(XpglFigures {
            type_letters: header.topology.letters(),
            name: header.topology.name(),
            kinds: header.kind_letters(),
            points: model.scene.tree.geometry.vertices.len(),
        }),
        Format::Xpgl(None) | Format::Rwx => None,
    }
}

/// Scripts hold single-precision numbers, so 0.1 is printed as that and not as 0.10000000149.
fn round_to_single(value: f64) -> f64 {
    if value == 0.0 {
        // Negative zero would be printed with its sign.
        return 0.0;
    }
    let shortest_digits = (value as f32).to_string();
    match shortest_digits.parse::<f64>() {
        Ok(rounded) if rounded.is_normal() => rounded,
        _ => value,
    }
}
