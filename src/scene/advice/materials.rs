//! Notes on colours, light and images.

use super::Adviser;
use crate::images::Image;
use crate::problem::Code;
use crate::scene::Scene;
use crate::source::SourceOffset;
use crate::text::Quoted;
use crate::tree::{Material, MaterialField, TextureId};
use foldhash::HashSet;
use index_vec::IndexVec;
use std::ops::RangeInclusive;

/// An image this many squares high is more often a door or a banner than an animation.
const DOUBTFUL_FRAMES: RangeInclusive<u32> = 2..=3;

impl Adviser<'_> {
    pub(super) fn materials(&mut self) {
        let lit_materials = lit_materials(self.scene);
        self.default_material(&lit_materials);
        self.flat_surfaces(&lit_materials);
    }

    pub(super) fn short_film_strips(&mut self, images: &IndexVec<TextureId, Option<&Image>>) {
        let mut seen = HashSet::default();
        for (reference, image) in self.scene.tree.textures.iter().zip(images) {
            let Some(image) = image else { continue };
            let frames = image.frames();
            if !DOUBTFUL_FRAMES.contains(&frames) || !seen.insert(reference.source_offset) {
                continue;
            }
            self.notes
                .report(Code::ShortFilmStrip, reference.span(), || {
                    format!(
                        "texture {} is {} × {}, so it plays as a film strip of {frames} frames; \
                     for a still image, scale it to a square",
                        Quoted(&reference.name),
                        image.pixels.width(),
                        image.pixels.height()
                    )
                });
        }
    }

    /// Notes the first face that RenderWare's own defaults would leave black.
    fn default_material(&mut self, lit_materials: &[MaterialUse<'_>]) {
        let has_prelight = !self.scene.geometry().prelights.is_empty();
        for &MaterialUse { first, material } in lit_materials {
            let has_color = material.color_set || material.textures.image.is_some();
            let has_light = material.surface_set || has_prelight;
            let (lack, remedy) = if has_color && has_light {
                continue;
            } else if has_color {
                ("no Surface is", "`Surface .4 .6 0`")
            } else if has_light {
                ("no Color is", "`Color .8 .8 .8`")
            } else {
                (
                    "no Color and no Surface are",
                    "`Color .8 .8 .8` and `Surface .4 .6 0`",
                )
            };
            self.notes.report(Code::DefaultMaterial, first, || {
                format!("{lack} set here, so RenderWare would draw this black; add {remedy}")
            });
            return;
        }
    }

    fn flat_surfaces(&mut self, lit_materials: &[MaterialUse<'_>]) {
        // Active Worlds halves the ambient value, which is why it recommends `Surface 1 1 0`.
        const FULLY_BRIGHT_AMBIENT: f32 = 2.0;
        // With no diffuse or specular value no shading is meant, so only light that goes to waste is worth a note.
        let wastes_light = |material: &&Material| {
            let surface = material.surface;
            surface.ambient >= FULLY_BRIGHT_AMBIENT
                && (surface.diffuse > 0.0 || surface.specular > 0.0)
        };
        let materials = lit_materials.iter().map(|used| used.material);
        let flat: Vec<&Material> = materials.filter(wastes_light).collect();
        if flat.is_empty() {
            return;
        }
        let tree = &self.scene.tree;
        let origins = tree.origins(MaterialField::Ambient);
        let places = flat
            .iter()
            .filter_map(|material| origins[material.last_edit?])
            .map(|edit| tree.edits[edit].source_offset)
            .collect();
        let message = "an ambient value of 2 or more is fully bright even in Active Worlds, so all shading is lost there; try 1 or less";
        self.report_once(Code::FlatSurface, places, |_| message.to_owned(), None);
    }
}

/// A material that is drawn, and the first face that has it.
#[derive(Clone, Copy)]
struct MaterialUse<'a> {
    first: SourceOffset,
    material: &'a Material,
}

/// The materials that are drawn with light, in the order of their first faces.
fn lit_materials(scene: &Scene) -> Vec<MaterialUse<'_>> {
    let materials = &scene.tree.materials;
    let mut first_faces = index_vec::index_vec![None::<SourceOffset>; materials.len()];
    let mut seen = HashSet::default();
    for (id, node) in scene.nodes.iter_enumerated() {
        if !seen.insert((node.group, node.forced)) {
            continue;
        }
        for face in scene.group(id).faces.iter() {
            let place = scene.geometry().faces[face].source_offset;
            let first = first_faces[scene.material_of(id, face)].get_or_insert(place);
            *first = place.min(*first);
            if node.forced.is_some() {
                // The other faces have the same material.
                break;
            }
        }
    }

    let mut uses = Vec::new();
    for (material, first) in materials.iter().zip(first_faces) {
        let is_textured = material.textures.image.is_some();
        if let Some(first) = first
            && !material.is_unlit(is_textured)
        {
            uses.push(MaterialUse { first, material });
        }
    }
    uses.sort_by_key(|used| used.first);
    uses
}
