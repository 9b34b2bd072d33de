//! What a trueSpace file holds, in its own terms: +Z is up, fronts are clockwise, and v runs upward.

use crate::import::tally::ImportTally;
use crate::problem::Problem;
use foldhash::HashMap;
use glam::{Affine3, Vec2, Vec3};
use std::ops::Range;

/// The number by which a chunk names its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkId(pub u32);

#[derive(Clone, Copy)]
pub struct ChunkHeader {
    pub id: ChunkId,
    pub parent: ChunkId,
}

#[derive(Default)]
pub struct Records {
    pub objects: Vec<Object>,
    pub materials: Vec<MaterialRecord>,
    /// For an object, the number of its unit of length.
    pub units: HashMap<ChunkId, u32>,
    pub tally: ImportTally,
}

impl Records {
    pub fn add_object(&mut self, object: Object) -> Result<(), Problem> {
        self.tally.add_node()?;
        self.objects.push(object);
        Ok(())
    }
}

/// A group or a mesh.
pub struct Object {
    pub header: ChunkHeader,
    /// With a comma and a number at its end if another object has the same name.
    pub name: String,
    /// In the world.
    pub pivot: Vec3,
    /// It leads straight to the world, whatever group the object is in.
    pub world_from_object: Affine3,
    pub polygons: Polygons,
}

/// A matrix from its first three rows.
pub fn matrix_from_rows(rows: [f32; 12]) -> Affine3 {
    let column = |index: usize| Vec3::new(rows[index], rows[index + 4], rows[index + 8]);
    Affine3::from_cols(column(0), column(1), column(2), column(3))
}

#[derive(Default)]
pub struct Polygons {
    pub positions: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub loops: Vec<Loop>,
    pub corners: Vec<Corner>,
}

impl Polygons {
    /// Makes a loop of the corners that were added since the last one.
    pub fn close_loop(&mut self, kind: LoopKind) {
        let start = self.loops.last().map_or(0, |last| last.corners.end);
        self.loops.push(Loop {
            kind,
            corners: start..self.corners.len(),
        });
    }

    pub fn corners_of(&self, outline: &Loop) -> &[Corner] {
        &self.corners[outline.corners.clone()]
    }
}

pub struct Loop {
    pub kind: LoopKind,
    pub corners: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    Face {
        material: u32,
    },
    /// A hole in the last face before it.
    Hole,
}

/// Indices from 0, not yet checked.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: u32,
    pub uv: u32,
}

pub struct MaterialRecord {
    /// Its parent is the mesh that it belongs to.
    pub header: ChunkHeader,
    /// What the faces of that mesh call it.
    pub number: u32,
    pub faceting: Faceting,
    pub color: Vec3,
    pub opacity: f32,
    pub specular: f32,
    pub texture: Option<TextureMap>,
    /// Whether it has a map that a script cannot hold.
    pub has_other_maps: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Faceting {
    Flat,
    Smooth,
    /// Smooth where faces meet at less than this many degrees.
    Below(f32),
}

pub struct TextureMap {
    pub path: String,
    pub offset: Vec2,
    pub repeat: Vec2,
}
