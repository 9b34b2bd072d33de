//! The matrices and the material in force at a point in a script.

use super::statement::{Block, MaterialEdit, Matrix};
use crate::source::SourceOffset;
use crate::tree::{Edit, GroupId, Material, MaterialField, MaterialId, Surface, TexturePair, Tree};
use glam::{Affine3, Vec3};

/// The current material, which is only stored once something uses it.
#[derive(Clone, Copy, Default)]
pub struct Paint {
    material: Material,
    stored: Option<MaterialId>,
}

impl Paint {
    #[inline]
    pub fn id(&mut self, tree: &mut Tree) -> MaterialId {
        *self
            .stored
            .get_or_insert_with(|| tree.materials.push(self.material))
    }

    pub fn edit(&mut self, edit: MaterialEdit<'_>, source_offset: SourceOffset, tree: &mut Tree) {
        fn set<T>(slot: &mut T, value: T, field: MaterialField) -> MaterialField {
            *slot = value;
            field
        }
        let material = &mut self.material;
        let field = match edit {
            MaterialEdit::Color(color) => {
                material.color_set = true;
                set(&mut material.color, color, MaterialField::Color)
            }
            MaterialEdit::Opacity(opacity) => {
                set(&mut material.opacity, opacity, MaterialField::Opacity)
            }
            MaterialEdit::Surface(surface) => {
                set(own_surface(material), surface, MaterialField::Surface)
            }
            MaterialEdit::Ambient(level) => set(
                &mut own_surface(material).ambient,
                level,
                MaterialField::Ambient,
            ),
            MaterialEdit::Diffuse(level) => set(
                &mut own_surface(material).diffuse,
                level,
                MaterialField::Diffuse,
            ),
            MaterialEdit::Specular(level) => set(
                &mut own_surface(material).specular,
                level,
                MaterialField::Specular,
            ),
            MaterialEdit::Texture(name) => {
                let image = name.map(|name| tree.texture_id(name, source_offset));
                set(
                    &mut material.textures,
                    TexturePair { image, mask: None },
                    MaterialField::Texture,
                )
            }
            MaterialEdit::Mask(name) => set(
                &mut material.textures.mask,
                Some(tree.texture_id(name, source_offset)),
                MaterialField::Texture,
            ),
            MaterialEdit::LitTexture(lit) => {
                set(&mut material.lit_texture, lit, MaterialField::TextureModes)
            }
            MaterialEdit::Sides(sides) => set(&mut material.sides, sides, MaterialField::Sides),
            MaterialEdit::Address(address) => {
                set(&mut material.address, address, MaterialField::AddressMode)
            }
            MaterialEdit::Lighting(lighting) => set(
                &mut material.lighting,
                lighting,
                MaterialField::LightSampling,
            ),
            MaterialEdit::GeometrySampling(sampling) => set(
                &mut material.sampling,
                sampling,
                MaterialField::GeometrySampling,
            ),
        };
        // A command that only overrules the one before it takes its place, so a Color on every face makes no chain.
        let previous = match material.last_edit {
            Some(last) if tree.edits[last].field == field => tree.edits[last].previous,
            last => last,
        };
        material.last_edit = Some(tree.edits.push(Edit {
            field,
            source_offset,
            previous,
        }));
        self.stored = None;
    }
}

/// Once a script sets any part of the surface, the friendly default gives way to RenderWare's zeros.
fn own_surface(material: &mut Material) -> &mut Surface {
    if !std::mem::replace(&mut material.surface_set, true) {
        material.surface = Surface::default();
    }
    &mut material.surface
}

#[derive(Clone, Copy)]
pub struct State {
    pub group: GroupId,
    /// Where the group's vertices start in the builder's stack of numbered vertices.
    pub first_vertex: usize,
    pub current: Affine3,
    pub joint: Affine3,
    pub prelight: Vec3,
    pub paint: Paint,
}

impl State {
    /// The state at the start of a file, clump or prototype.
    pub fn fresh(group: GroupId, first_vertex: usize, paint: Paint) -> Self {
        State {
            group,
            first_vertex,
            current: Affine3::IDENTITY,
            joint: Affine3::IDENTITY,
            prelight: Vec3::ZERO,
            paint,
        }
    }

    pub fn matrix(&mut self, which: Matrix) -> &mut Affine3 {
        match which {
            Matrix::Current => &mut self.current,
            Matrix::Joint => &mut self.joint,
        }
    }

    /// Takes back what a block of that kind saves.
    pub fn restore(&mut self, block: Block, saved: &State) {
        match block {
            Block::Model => {}
            Block::Clump | Block::Proto => *self = *saved,
            Block::Transform => self.current = saved.current,
            Block::JointTransform => self.joint = saved.joint,
            Block::Material => self.paint = saved.paint,
        }
    }
}
