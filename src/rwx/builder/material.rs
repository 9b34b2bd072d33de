//! The material in force, and the record of which commands shaped it.

use crate::rwx::statement::MaterialChange;
use crate::source::{Source, SourceOffset};
use crate::tree::{Edit, Material, MaterialField, MaterialId, Surface, TexturePair, Tree};

/// The current material, which is only stored in the tree once something uses it.
#[derive(Clone, Copy, Default)]
pub struct CurrentMaterial {
    material: Material,
    stored: Option<MaterialId>,
}

impl CurrentMaterial {
    #[inline]
    pub fn id(&mut self, tree: &mut Tree) -> MaterialId {
        *self
            .stored
            .get_or_insert_with(|| tree.materials.push(self.material))
    }

    pub fn change(
        &mut self,
        change: MaterialChange<'_>,
        at: SourceOffset,
        source: &Source,
        tree: &mut Tree,
    ) {
        let material = &mut self.material;
        let mut texture_id = |name| tree.texture_id(name, source.span_of(name).start);
        match change {
            MaterialChange::Color(color) => {
                material.color = color;
                material.color_set = true;
            }
            MaterialChange::Opacity(opacity) => material.opacity = opacity,
            MaterialChange::Surface(surface) => *own_surface(material) = surface,
            MaterialChange::Ambient(level) => own_surface(material).ambient = level,
            MaterialChange::Diffuse(level) => own_surface(material).diffuse = level,
            MaterialChange::Specular(level) => own_surface(material).specular = level,
            MaterialChange::Texture(name) => {
                let image = name.map(texture_id);
                material.textures = TexturePair { image, mask: None };
            }
            MaterialChange::Mask(name) => material.textures.mask = Some(texture_id(name)),
            MaterialChange::LitTexture(is_lit) => material.lit_texture = is_lit,
            MaterialChange::Sides(sides) => material.sides = sides,
            MaterialChange::Address(address) => material.address = address,
            MaterialChange::Lighting(lighting) => material.lighting = lighting,
            MaterialChange::GeometrySampling(sampling) => material.sampling = sampling,
        }
        self.record_edit(changed_field(change), at, tree);
        self.stored = None;
    }

    fn record_edit(&mut self, field: MaterialField, at: SourceOffset, tree: &mut Tree) {
        // A command that only overrules the one before it takes its place, so a Color on every face makes no chain.
        let previous = match self.material.last_edit {
            Some(last) if tree.edits[last].field == field => tree.edits[last].previous,
            last => last,
        };
        let edit = tree.edits.push(Edit {
            field,
            source_offset: at,
            previous,
        });
        self.material.last_edit = Some(edit);
    }
}

/// Once a script sets any part of the surface, the visible default gives way to RenderWare's zeros.
fn own_surface(material: &mut Material) -> &mut Surface {
    if !material.surface_set {
        material.surface = Surface::default();
        material.surface_set = true;
    }
    &mut material.surface
}

fn changed_field(change: MaterialChange<'_>) -> MaterialField {
    match change {
        MaterialChange::Color(_) => MaterialField::Color,
        MaterialChange::Opacity(_) => MaterialField::Opacity,
        MaterialChange::Surface(_) => MaterialField::Surface,
        MaterialChange::Ambient(_) => MaterialField::Ambient,
        MaterialChange::Diffuse(_) => MaterialField::Diffuse,
        MaterialChange::Specular(_) => MaterialField::Specular,
        MaterialChange::Texture(_) | MaterialChange::Mask(_) => MaterialField::Texture,
        MaterialChange::LitTexture(_) => MaterialField::TextureModes,
        MaterialChange::Sides(_) => MaterialField::Sides,
        MaterialChange::Address(_) => MaterialField::AddressMode,
        MaterialChange::Lighting(_) => MaterialField::LightSampling,
        MaterialChange::GeometrySampling(_) => MaterialField::GeometrySampling,
    }
}
