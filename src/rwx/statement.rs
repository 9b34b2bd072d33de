//! Commands with their arguments read, before any of them has taken effect.

use super::fault::Fault;
use crate::source::SourceOffset;
use crate::tree::{
    AddressMode, Billboard, Extension, GeometrySampling, LightSampling, Shape, Sides, Surface,
};
use glam::{Affine3, Vec2, Vec3};
use std::ops::Range;

/// Each is named as its commands are, without their `Begin` and `End`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Model,
    Clump,
    Proto,
    Transform,
    JointTransform,
    Material,
}

/// Which of a script's two matrices a command changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixKind {
    Current,
    Joint,
}

/// Which materials a placed prototype or script is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialSource {
    Own,
    Current,
}

#[derive(Clone, Copy, Debug)]
pub enum MaterialChange<'a> {
    Color(Vec3),
    Opacity(f32),
    Surface(Surface),
    Ambient(f32),
    Diffuse(f32),
    Specular(f32),
    /// This also clears the mask.
    Texture(Option<&'a str>),
    Mask(&'a str),
    LitTexture(bool),
    Sides(Sides),
    Address(AddressMode),
    Lighting(LightSampling),
    GeometrySampling(GeometrySampling),
}

/// Names are slices of the script. Large arguments are indices into the [`ParsedChunk`], which keeps a statement small.
#[derive(Clone, Debug)]
pub enum Statement<'a> {
    /// A position and its UV.
    Vertex(Vec3, Vec2),
    /// The normal of the next vertex.
    Normal(Vec3),
    /// The prelight of all vertices that follow.
    Prelight(Vec3),
    Face {
        corners: Range<u32>,
        tag: Option<i32>,
    },
    /// With a clump's label or a prototype's name.
    Begin(BlockKind, Option<&'a str>),
    End(BlockKind),
    Instance(&'a str, MaterialSource),
    Include(&'a str, MaterialSource),
    Tag(i32),
    MultiplyMatrix(MatrixKind, usize),
    /// It multiplies the current matrix too, but advice needs to know where it stands.
    Translate(usize),
    /// The rotation that follows seems to have its angle before its axis.
    AngleFirst,
    ReplaceMatrix(MatrixKind, usize),
    Material(MaterialChange<'a>),
    /// The name of a bump, normal or specular map.
    UndrawnMap(&'a str),
    Primitive(Shape),
    Billboard(Billboard),
    UsesExtension(Extension),
    NoEffect,
    Fault(usize),
}

impl Statement<'_> {
    /// Whether it makes a clump or an instance.
    pub fn adds_placement(&self) -> bool {
        matches!(
            self,
            Statement::Begin(BlockKind::Clump, _)
                | Statement::Instance(..)
                | Statement::Include(..)
        )
    }
}

/// The statements of some whole lines.
#[derive(Debug, Default)]
pub struct ParsedChunk<'a> {
    /// Each with the position of its command.
    pub statements: Vec<(SourceOffset, Statement<'a>)>,
    /// Vertex numbers as written; 0 stands for any that cannot be one.
    pub corners: Vec<u32>,
    pub matrices: Vec<Affine3>,
    pub faults: Vec<Fault<'a>>,
}

impl ParsedChunk<'_> {
    #[inline(always)]
    pub fn push_corner(&mut self, number: i64) {
        self.corners.push(u32::try_from(number).unwrap_or(0));
    }

    pub fn clear(&mut self) {
        self.statements.clear();
        self.corners.clear();
        self.matrices.clear();
        self.faults.clear();
    }
}
