//! What the shader reads for each vertex and each instance. Colour and surface are data here, so they need no draw
//! calls of their own.

use crate::tree::{LightSampling, Material, NodeId};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use half::f16;

// The flags of a material. `shaders/model.wgsl` has the same constants.
const UNLIT_TEXTURE: u8 = 1;
const TINTS_TEXTURE: u8 = 2;
const KEEPS_NORMAL: u8 = 4;
const UNLIT: u8 = 8;
const OVERRIDES: u8 = 16;
/// The shader ignores this one. It keeps a smooth face from sharing a vertex with a faceted one.
const SMOOTH: u8 = 32;

// A vertex's role is in the top bits of its slot. The shader has these constants too.
const ROLE_SHIFT: u32 = 29;
const FIRST_POINT_CORNER: u32 = 1;
const NORMAL_TIP: u32 = 5;

/// Stronger light is clamped to this. That does not show, and sums of it fit a half float.
const MAX_LIGHT: f32 = 1e3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct PackedMaterial {
    color: [u8; 4],
    /// Ambient, diffuse, specular and the flags, as half floats.
    surface: [u16; 4],
}

impl PackedMaterial {
    pub fn new(material: &Material, color_tints_texture: bool) -> PackedMaterial {
        let mut flags = 0;
        if !material.lit_texture {
            flags |= UNLIT_TEXTURE;
        }
        if color_tints_texture {
            flags |= TINTS_TEXTURE;
        }
        flags |= match material.lighting {
            LightSampling::Facet => 0,
            LightSampling::Vertex => SMOOTH,
            LightSampling::Given => SMOOTH | KEEPS_NORMAL,
            LightSampling::Unlit => UNLIT,
        };
        let surface = material.surface;
        let levels = Vec3::new(surface.ambient, surface.diffuse, surface.specular);
        PackedMaterial {
            color: pack_color(material.color.extend(material.opacity)),
            surface: pack_light(levels.extend(flags.into())),
        }
    }

    /// A colour that no light changes.
    pub fn unlit(color: [u8; 4]) -> PackedMaterial {
        PackedMaterial {
            color,
            surface: [0, 0, 0, f16::from(UNLIT).to_bits()],
        }
    }

    #[inline]
    pub fn tinted(self, tint: Vec4) -> PackedMaterial {
        PackedMaterial {
            color: pack_color(unpack_color(self.color) * tint),
            ..self
        }
    }

    fn overriding(mut self) -> PackedMaterial {
        let flags = f16::from_bits(self.surface[3]) + f16::from(OVERRIDES);
        self.surface[3] = flags.to_bits();
        self
    }
}

#[inline]
pub fn pack_color(color: Vec4) -> [u8; 4] {
    color
        .to_array()
        .map(|channel| (channel * 255.0 + 0.5) as u8)
}

#[inline]
pub fn unpack_color(color: [u8; 4]) -> Vec4 {
    Vec4::from(color.map(f32::from)) / 255.0
}

#[inline]
pub fn pack_light(levels: Vec4) -> [u16; 4] {
    let pack = |level: f32| f16::from_f32(level.clamp(-MAX_LIGHT, MAX_LIGHT)).to_bits();
    levels.to_array().map(pack)
}

fn unpack_light(levels: [u16; 4]) -> Vec4 {
    Vec4::from(levels.map(|bits| f16::from_bits(bits).to_f32()))
}

#[inline]
pub fn pack_normal(normal: Vec3) -> [i16; 4] {
    let scaled = normal.extend(0.0) * f32::from(i16::MAX);
    scaled.to_array().map(|component| component as i16)
}

fn unpack_normal(normal: [i16; 4]) -> Vec3 {
    Vec4::from(normal.map(f32::from)).truncate() / f32::from(i16::MAX)
}

/// A vertex that the shader moves by some pixels, so that a shape keeps its size in the picture.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// A corner of a point's square, from 0 to 3. Bit 0 chooses the right side, and bit 1 the top.
    PointCorner(u32),
    /// The far end of the line that shows a normal.
    NormalTip,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct GpuVertex {
    pub position: Vec3,
    pub uv: Vec2,
    /// It is zero where the shader is to use the triangle's own normal.
    pub normal: [i16; 4],
    pub prelight: [u16; 4],
    /// The sum of this and the instance's slot is the node's index in the matrix texture.
    pub slot: u32,
    pub material: PackedMaterial,
}

impl GpuVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<GpuVertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3,
            1 => Float32x2,
            2 => Snorm16x4,
            3 => Float16x4,
            4 => Uint32,
            5 => Unorm8x4,
            6 => Float16x4,
        ],
    };

    pub fn with_role(self, role: Role) -> GpuVertex {
        let code = match role {
            Role::PointCorner(corner) => FIRST_POINT_CORNER + corner,
            Role::NormalTip => NORMAL_TIP,
        };
        GpuVertex {
            slot: self.slot | (code << ROLE_SHIFT),
            ..self
        }
    }

    /// The vertex that is `fraction` of the way to another of the same triangle.
    pub fn lerp(&self, other: &GpuVertex, fraction: f32) -> GpuVertex {
        let normal = unpack_normal(self.normal).lerp(unpack_normal(other.normal), fraction);
        let prelight = unpack_light(self.prelight).lerp(unpack_light(other.prelight), fraction);
        let color =
            unpack_color(self.material.color).lerp(unpack_color(other.material.color), fraction);
        GpuVertex {
            position: self.position.lerp(other.position, fraction),
            uv: self.uv.lerp(other.uv, fraction),
            normal: pack_normal(normal),
            prelight: pack_light(prelight),
            slot: self.slot,
            material: PackedMaterial {
                color: pack_color(color),
                ..self.material
            },
        }
    }
}

/// The default instance draws vertices that name their own nodes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Instance {
    slot: u32,
    material: PackedMaterial,
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![7 => Uint32, 8 => Unorm8x4, 9 => Float16x4],
    };

    /// A forced material takes the place of the vertices' own.
    pub fn new(node: NodeId, forced: Option<PackedMaterial>) -> Instance {
        Instance {
            slot: node.raw(),
            material: forced.map(PackedMaterial::overriding).unwrap_or_default(),
        }
    }

    pub fn node(self) -> NodeId {
        NodeId::from_raw(self.slot)
    }
}
