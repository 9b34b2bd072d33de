//! The commands that set a material.

use super::text::{Decimals, ScriptText};
use crate::import::description::Material;
use crate::import::textures::TextureNames;
use crate::tree::{AddressMode, GeometrySampling, Sides, Surface};
use glam::Vec3;

pub const COLOR_DECIMALS: Decimals = Decimals(3);

/// A material as one mesh has it.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub material: &'a Material,
    pub names: Option<&'a TextureNames>,
    pub is_smooth: bool,
}

/// The material commands that are in force. Each mesh starts afresh, so that it can be edited or moved by itself.
pub struct MaterialState {
    color: Option<Vec3>,
    surface: Option<Surface>,
    opacity: f32,
    texture: Option<TextureNames>,
    is_texture_lit: Option<bool>,
    address: AddressMode,
    is_smooth: bool,
    sampling: GeometrySampling,
    sides: Sides,
}

impl Default for MaterialState {
    fn default() -> Self {
        MaterialState {
            color: None,
            surface: None,
            opacity: 1.0,
            texture: None,
            is_texture_lit: None,
            address: AddressMode::Wrap,
            is_smooth: false,
            sampling: GeometrySampling::Solid,
            sides: Sides::Front,
        }
    }
}

impl MaterialState {
    /// Writes the commands for what differs from the material before.
    pub fn change_to(&mut self, style: Style<'_>, script: &mut ScriptText) {
        let material = style.material;
        if update(&mut self.color, Some(material.color)) {
            let color = material.color.saturate().to_array();
            script.line("Color").numbers(color, COLOR_DECIMALS);
        }
        if update(&mut self.surface, Some(material.surface)) {
            let surface = material.surface;
            let parts = [surface.ambient, surface.diffuse, surface.specular];
            script.line("Surface").numbers(parts, COLOR_DECIMALS);
        }
        if update(&mut self.opacity, material.opacity) {
            let opacity = material.opacity.clamp(0.0, 1.0);
            script.line("Opacity").numbers([opacity], COLOR_DECIMALS);
        }
        self.change_texture(style, script);
        if update(&mut self.is_smooth, style.is_smooth) {
            let sampling = if style.is_smooth { "Vertex" } else { "Facet" };
            script.line("LightSampling").word(sampling);
        }
        if update(&mut self.sampling, material.sampling) {
            script
                .line("GeometrySampling")
                .word(match material.sampling {
                    GeometrySampling::Solid => "Solid",
                    GeometrySampling::Wireframe => "Wireframe",
                    GeometrySampling::Pointcloud => "Pointcloud",
                });
        }
        if update(&mut self.sides, material.sides) {
            script.line("MaterialModes").word(match material.sides {
                Sides::Front => "Null",
                Sides::Both => "Double",
            });
        }
    }

    fn change_texture(&mut self, style: Style<'_>, script: &mut ScriptText) {
        if update(&mut self.texture, style.names.cloned()) {
            script.line("Texture");
            script.name(style.names.map_or("NULL", |names| &names.image));
            if let Some(mask) = style.names.and_then(|names| names.mask.as_ref()) {
                script.word("Mask").name(mask);
            }
        }
        let Some(texture) = &style.material.texture else {
            return;
        };
        if update(&mut self.is_texture_lit, Some(texture.is_lit)) {
            script.line("TextureModes");
            if texture.is_lit {
                script.word("Lit");
            }
            script.word("Foreshorten");
        }
        // RenderWare does not know this command, and takes the line for a comment.
        if update(&mut self.address, texture.address) {
            script
                .line("#! TextureAddressMode")
                .word(match texture.address {
                    AddressMode::Wrap => "Wrap",
                    AddressMode::Mirror => "Mirror",
                    AddressMode::Clamp => "Clamp",
                });
        }
    }
}

/// Stores a value, and says whether it differs from the one before.
fn update<T: PartialEq>(slot: &mut T, value: T) -> bool {
    let differs = *slot != value;
    *slot = value;
    differs
}
