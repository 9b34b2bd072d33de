//! Commands with their arguments read, before any of them has taken effect.

use super::fault::Fault;
use super::words::Materials;
use crate::source::SourceOffset;
use crate::tree::{
    AddressMode, Billboard, Extension, GeometrySampling, LightSampling, Shape, Sides, Surface,
};
use glam::{Affine3, Vec2, Vec3};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Model,
    Clump,
    Proto,
    Transform,
    JointTransform,
    Material,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matrix {
    Current,
    Joint,
}

#[derive(Clone, Copy, Debug)]
pub enum MaterialEdit<'a> {
    Color(Vec3),
    Opacity(f32),
    Surface(Surface),
    Ambient(f32),
    Diffuse(f32),
    Specular(f32),
    /// Also clears the mask.
    Texture(Option<&'a str>),
    Mask(&'a str),
    LitTexture(bool),
    Sides(Sides),
    Address(AddressMode),
    Lighting(LightSampling),
    GeometrySampling(GeometrySampling),
}

/// Large arguments are indices into the [`Batch`], which keeps a statement small.
#[derive(Clone, Debug)]
pub enum Statement<'a> {
    Vertex(Vec3, Vec2),
    /// Of the vertex that follows.
    Normal(Vec3),
    /// Of the vertices that follow.
    Prelight(Vec3),
    Face {
        corners: Range<u32>,
        tag: Option<i32>,
    },
    Begin(Block, Option<&'a str>),
    End(Block),
    Instance(&'a str, Materials),
    Include(&'a str, Materials),
    Tag(i32),
    Compose(Matrix, usize),
    Replace(Matrix, usize),
    Material(MaterialEdit<'a>),
    Primitive(Shape),
    Billboard(Billboard),
    Uses(Extension),
    NoEffect,
    Fault(usize),
}

impl Statement<'_> {
    /// Whether it makes a clump or an instance.
    pub fn places(&self) -> bool {
        matches!(
            self,
            Statement::Begin(Block::Clump, _) | Statement::Instance(..) | Statement::Include(..)
        )
    }
}

/// The statements of some whole lines.
#[derive(Debug, Default)]
pub struct Batch<'a> {
    pub statements: Vec<(SourceOffset, Statement<'a>)>,
    /// Vertex numbers as written; 0 stands for any that cannot be one.
    pub corners: Vec<u32>,
    pub matrices: Vec<Affine3>,
    pub faults: Vec<Fault<'a>>,
}

impl Batch<'_> {
    pub fn clear(&mut self) {
        self.statements.clear();
        self.corners.clear();
        self.matrices.clear();
        self.faults.clear();
    }
}
