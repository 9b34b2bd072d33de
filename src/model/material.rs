//! Materials and their images, as the library shows them.

use super::Model;
use crate::images::{AlphaMode, FRAME_SECONDS, FilmStrips, MaskedTexture};
use crate::tree::{AddressMode, MaterialId, Sides, TexturePair};

/// How the faces of a [`Mesh`](crate::Mesh) look. Colours are display-encoded (sRGB), from 0 to 1.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MeshMaterial<'a> {
    /// It multiplies the texture. It is white if an image was found, since `Color` never tints one.
    pub color: [f32; 3],
    /// It multiplies the texture's alpha.
    pub opacity: f32,
    /// How much ambient light it gives back.
    pub ambient: f32,
    /// How much directional light it gives back.
    pub diffuse: f32,
    /// The strength of its highlight.
    pub specular: f32,
    /// If not, its colour or texture is shown unchanged.
    pub is_lit: bool,
    /// Whether the backs of its faces show too.
    pub is_double_sided: bool,
    /// What its opacity, its mask and all other alpha come to.
    pub alpha_mode: AlphaMode,
    /// Its image and mask, if either was found.
    pub texture: Option<MeshTexture<'a>>,
    /// What the texture shows at UVs outside 0 to 1.
    pub wrap: Wrap,
}

/// What a texture shows at UVs outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// It repeats.
    Repeat,
    /// It repeats, with every other copy mirrored.
    Mirror,
    /// Its edge goes on.
    Clamp,
}

/// A texture with its mask merged into its alpha.
#[derive(Clone, Copy)]
pub struct MeshTexture<'a> {
    id: ImageId,
    name: &'a str,
    images: MaskedTexture<'a>,
}

/// What a texture's pixels are made from. See [`MeshTexture::id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageId(TexturePair);

impl Model {
    /// Its materials. Some may be alike, and some may belong to no mesh.
    pub fn materials(&self) -> impl ExactSizeIterator<Item = MeshMaterial<'_>> {
        let indices = 0..self.scene.tree.materials.len();
        indices.map(|index| self.mesh_material(MaterialId::new(index)))
    }

    fn mesh_material(&self, id: MaterialId) -> MeshMaterial<'_> {
        let material = self.shown_material(id);
        let images = self.masked_texture(material.textures, FilmStrips::Play);
        let is_textured = images.is_some_and(|images| images.image.is_some());
        MeshMaterial {
            color: if is_textured {
                [1.0; 3]
            } else {
                material.color.into()
            },
            opacity: material.opacity,
            ambient: material.surface.ambient,
            diffuse: material.surface.diffuse,
            specular: material.surface.specular,
            is_lit: !material.is_unlit(is_textured),
            is_double_sided: material.shown_sides() == Sides::Both,
            alpha_mode: AlphaMode::of_material(&material, images),
            texture: self.mesh_texture(material.textures),
            wrap: match material.address {
                AddressMode::Wrap => Wrap::Repeat,
                AddressMode::Mirror => Wrap::Mirror,
                AddressMode::Clamp => Wrap::Clamp,
            },
        }
    }

    fn mesh_texture(&self, pair: TexturePair) -> Option<MeshTexture<'_>> {
        Some(MeshTexture {
            id: ImageId(pair),
            name: &self.scene.tree.textures[pair.image.or(pair.mask)?].name,
            images: self.masked_texture(pair, FilmStrips::Play)?,
        })
    }
}

impl<'a> MeshTexture<'a> {
    /// Textures of one model with the same id have the same pixels.
    pub fn id(&self) -> ImageId {
        self.id
    }

    /// Its name as the script writes it. That may hold any characters, so it is not safe as a path.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The width of a frame in pixels.
    pub fn width(&self) -> u32 {
        self.images.size().0
    }

    /// The height of a frame in pixels.
    pub fn height(&self) -> u32 {
        self.images.size().1
    }

    /// More than one for a film strip, which shows each frame for a tenth of a second and then loops.
    pub fn frame_count(&self) -> u32 {
        self.images.longest_film()
    }

    /// One frame as rows of red, green, blue and alpha bytes, from the top. Alpha is not premultiplied.
    pub fn to_rgba(&self, frame: u32) -> Vec<u8> {
        let frame = self.images.frame_at(f64::from(frame) * FRAME_SECONDS);
        self.images.merge(frame, u32::MAX).into_raw()
    }
}

impl std::fmt::Debug for MeshTexture<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MeshTexture")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
