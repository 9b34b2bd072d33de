//! What the shader reads for each vertex and each instance. Colour and surface are data here, not draw calls.

use crate::tree::{LightSampling, Material, NodeId};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use half::f16;

// The shader has the same constants.
const UNLIT_TEXTURE: u8 = 1;
const TINTS_TEXTURE: u8 = 2;
const KEEPS_NORMAL: u8 = 4;
const UNLIT: u8 = 8;
const OVERRIDES: u8 = 16;
/// Only here so that a smooth face never shares a facet's vertex.
const SMOOTH: u8 = 32;
const ROLE_SHIFT: u32 = 29;

/// Light this strong shows no differently from stronger light, and sums of it stay finite.
const BRIGHTEST: f32 = 1e3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct PackedMaterial {
    pub color: [u8; 4],
    /// Ambient, diffuse, specular and the flags, as half floats.
    surface: [u16; 4],
}

impl PackedMaterial {
    /// `tints` says whether colour multiplies a texture.
    pub fn of(material: &Material, tints: bool) -> PackedMaterial {
        let flags = [
            (UNLIT_TEXTURE, !material.lit_texture),
            (TINTS_TEXTURE, tints),
            (KEEPS_NORMAL, material.lighting == LightSampling::Given),
            (UNLIT, material.lighting == LightSampling::Unlit),
            (SMOOTH, material.is_smooth()),
        ];
        let flags: u8 = flags
            .iter()
            .filter(|(_, is_set)| *is_set)
            .map(|(flag, _)| flag)
            .sum();
        let levels = Vec3::new(
            material.surface.ambient,
            material.surface.diffuse,
            material.surface.specular,
        );
        PackedMaterial {
            color: bytes(material.color.extend(material.opacity)),
            surface: halves(levels.extend(flags.into())),
        }
    }

    /// A colour that no light changes.
    pub fn plain(color: [u8; 4]) -> PackedMaterial {
        PackedMaterial {
            color,
            surface: halves(Vec4::W * f32::from(UNLIT)),
        }
    }

    #[inline]
    pub fn tinted(self, tint: Vec4) -> PackedMaterial {
        PackedMaterial {
            color: bytes(Vec4::from(self.color.map(f32::from)) / 255.0 * tint),
            ..self
        }
    }
}

#[inline]
fn bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|part| (part * 255.0 + 0.5) as u8)
}

#[inline]
pub fn halves(levels: Vec4) -> [u16; 4] {
    levels
        .to_array()
        .map(|level| f16::from_f32(level.clamp(-BRIGHTEST, BRIGHTEST)).to_bits())
}

#[inline]
pub fn direction(normal: Vec3) -> [i16; 4] {
    normal
        .extend(0.0)
        .to_array()
        .map(|part| (part * 32767.0) as i16)
}

/// Where the shader moves a vertex to, in the picture.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// One of the four corners of a point's square.
    Corner(u32),
    NormalTip,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub uv: Vec2,
    /// Zero where the shader is to work out the facet's.
    pub normal: [i16; 4],
    pub prelight: [u16; 4],
    /// Added to the instance's to give the node.
    pub slot: u32,
    pub paint: PackedMaterial,
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x2, 2 => Snorm16x4, 3 => Float16x4, 4 => Uint32, 5 => Unorm8x4, 6 => Float16x4
        ],
    };

    pub fn playing(self, role: Role) -> Vertex {
        let code = match role {
            Role::Corner(corner) => corner + 1,
            Role::NormalTip => 5,
        };
        Vertex {
            slot: self.slot | code << ROLE_SHIFT,
            ..self
        }
    }
}

/// The default one draws vertices that carry their own nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Instance {
    slot: u32,
    paint: PackedMaterial,
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![7 => Uint32, 8 => Unorm8x4, 9 => Float16x4],
    };

    /// With a paint that takes the place of the vertices' own, if one is forced.
    pub fn new(node: NodeId, forced: Option<PackedMaterial>) -> Instance {
        let overriding = |mut paint: PackedMaterial| {
            paint.surface[3] = (f16::from_bits(paint.surface[3]) + f16::from(OVERRIDES)).to_bits();
            paint
        };
        Instance {
            slot: node.raw(),
            paint: forced.map(overriding).unwrap_or_default(),
        }
    }

    pub fn node(self) -> NodeId {
        NodeId::from_raw(self.slot)
    }
}
