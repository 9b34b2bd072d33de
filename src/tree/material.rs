//! How faces look, and which commands made them so.

use super::{EditId, TextureId};
use crate::source::SourceOffset;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LightSampling {
    /// One normal a polygon.
    Facet,
    /// Normals shared between polygons.
    Vertex,
    /// XPGL's own normals, which do not turn with the side that is seen.
    Given,
    /// XPGL without normals.
    Unlit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GeometrySampling {
    Solid,
    Wireframe,
    Pointcloud,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AddressMode {
    Wrap,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sides {
    Front,
    Both,
}

/// How much of each kind of light a surface gives back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    pub ambient: f32,
    pub diffuse: f32,
    pub specular: f32,
}

/// The images that a Texture command names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TexturePair {
    pub image: Option<TextureId>,
    pub mask: Option<TextureId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub color: Vec3,
    pub opacity: f32,
    pub surface: Surface,
    pub textures: TexturePair,
    pub address: AddressMode,
    /// Whether light falls on the texture. Untextured faces are lit regardless.
    pub lit_texture: bool,
    pub lighting: LightSampling,
    pub sampling: GeometrySampling,
    pub sides: Sides,
    /// Whether the faces' vertex colours have alpha that must blend.
    pub vertex_alpha: bool,
    /// Whether the script has set the colour. Until then RenderWare would draw black.
    pub color_set: bool,
    /// Whether the script has set any part of the surface. Until then RenderWare would draw black.
    pub surface_set: bool,
    /// The latest command that shaped this material; earlier ones chain back from it.
    pub last_edit: Option<EditId>,
}

impl Default for Material {
    /// A lit grey, so that every model can be seen.
    fn default() -> Self {
        Material {
            color: Vec3::splat(0.8),
            opacity: 1.0,
            surface: Surface {
                ambient: 0.4,
                diffuse: 0.6,
                specular: 0.0,
            },
            textures: TexturePair::default(),
            address: AddressMode::Wrap,
            lit_texture: true,
            lighting: LightSampling::Facet,
            sampling: GeometrySampling::Solid,
            sides: Sides::Front,
            vertex_alpha: false,
            color_set: false,
            surface_set: false,
            last_edit: None,
        }
    }
}

impl Material {
    /// Whether the base colour is shown unchanged, given whether its texture was found.
    pub fn is_unlit(&self, textured: bool) -> bool {
        self.lighting == LightSampling::Unlit || (textured && !self.lit_texture)
    }

    /// The sides from which it shows. Lines and points have no back.
    pub fn shown_sides(&self) -> Sides {
        if self.sampling == GeometrySampling::Solid {
            self.sides
        } else {
            Sides::Both
        }
    }

    /// Whether light follows the vertices' normals, and not each polygon's own.
    pub fn is_smooth(&self) -> bool {
        matches!(self.lighting, LightSampling::Vertex | LightSampling::Given)
    }
}

/// The part of a material that a command sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialField {
    Color,
    Opacity,
    Surface,
    Ambient,
    Diffuse,
    Specular,
    Texture,
    TextureModes,
    AddressMode,
    LightSampling,
    GeometrySampling,
    Sides,
}

impl MaterialField {
    /// Whether a command that sets this field also decides `other`.
    pub fn covers(self, other: MaterialField) -> bool {
        use MaterialField::{Ambient, Diffuse, Specular};
        let is_part_of_surface = matches!(other, Ambient | Diffuse | Specular);
        self == other || (self == MaterialField::Surface && is_part_of_surface)
    }
}

/// One material command, as a link in the chain that leads from a material back to the lines that shaped it.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub field: MaterialField,
    pub source_offset: SourceOffset,
    /// The command before it that was still in force.
    pub previous: Option<EditId>,
}
