//! What the readers produce: clumps and prototypes, with their geometry and materials.
//!
//! RWX and XPGL fill the same tree, so that everything after them is written once.

mod geometry;
mod ids;
mod material;
mod shape;
mod tally;

pub use geometry::{Geometry, Vertex};
pub use ids::{
    EditId, FaceId, GroupId, MaterialId, NodeId, PlacementId, Runs, TextureId, VertexId,
};
pub use material::{
    AddressMode, Edit, GeometrySampling, LightSampling, Material, MaterialField, Sides, Surface,
    TexturePair,
};
pub use shape::Shape;
pub use tally::{Counts, FaceTally};

use crate::problem::Problem;
use crate::source::{Source, SourceOffset, Span};
use crate::{limits, text};
use foldhash::HashMap;
use glam::Affine3;
use index_vec::IndexVec;
use smallvec::SmallVec;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    /// A whole file.
    Model,
    Clump,
    Prototype,
    /// The points after an XPGL comment.
    Part,
}

/// A part of the model with its own vertices and faces, in which others can be placed.
#[derive(Debug)]
pub struct Group {
    pub kind: GroupKind,
    pub name: Option<Box<str>>,
    pub tag: Option<i32>,
    /// The command that gave it its tag.
    pub tag_command: SourceOffset,
    /// The first Translate inside it that moves anything.
    pub first_translate: Option<SourceOffset>,
    pub begin: SourceOffset,
    pub end: SourceOffset,
    /// A clump's joint matrix, where it is not the identity.
    pub joint: Option<Box<Affine3>>,
    pub vertices: Runs<VertexId>,
    pub faces: Runs<FaceId>,
    /// Counts primitives too, even before they have faces.
    pub tally: FaceTally,
    pub children: SmallVec<[PlacementId; 4]>,
}

/// How a group comes to be inside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// A clump where it is written.
    Nested,
    /// A prototype or included script, with its own materials.
    Instance,
    /// The same, with one material for all its faces.
    Geometry(MaterialId),
}

/// One group put inside another.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// `None` until its name is resolved, and for good if it cannot be.
    pub target: Option<GroupId>,
    pub placing: Placing,
    pub matrix: Affine3,
    pub source_offset: SourceOffset,
}

/// A shape that the scene has yet to turn into faces.
#[derive(Clone, Copy, Debug)]
pub struct Primitive {
    pub shape: Shape,
    pub group: GroupId,
    pub matrix: Affine3,
    pub material: MaterialId,
    pub source_offset: SourceOffset,
}

/// The name of another file, and where a script first writes it.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: String,
    pub source_offset: SourceOffset,
}

impl Reference {
    /// The name as it stands in the script.
    pub fn span(&self) -> Span {
        Span::new(self.source_offset, self.name.len())
    }
}

/// How a model turns its +Z to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Billboard {
    #[default]
    None,
    AboutY,
    Free,
}

/// A form that is read here but not everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    Torus,
    TranslateJoint,
    SecondCommand,
}

#[derive(Debug, Default)]
pub struct Tree {
    pub geometry: Geometry,
    /// The first is the model that was opened.
    pub groups: IndexVec<GroupId, Group>,
    pub placements: IndexVec<PlacementId, Placement>,
    pub primitives: Vec<Primitive>,
    pub materials: IndexVec<MaterialId, Material>,
    pub edits: IndexVec<EditId, Edit>,
    pub textures: IndexVec<TextureId, Reference>,
    /// The names of bump, normal and specular maps. They are not looked for, but a world needs their files.
    pub undrawn_maps: BTreeSet<String>,
    /// Includes that no one has resolved yet.
    pub includes: Vec<(PlacementId, Reference)>,
    pub billboard: Billboard,
    /// The first use of each extension, and how many there are.
    pub extensions: HashMap<Extension, (SourceOffset, usize)>,
    /// The rotations that seem to have their angle before their axis.
    pub angles_first: Vec<SourceOffset>,
    /// By folded name.
    texture_ids: HashMap<String, TextureId>,
    /// The triangles, lines and points of all groups, whether they are placed or not.
    stored_elements: u64,
}

impl Tree {
    pub const ROOT: GroupId = GroupId::from_raw_unchecked(0);

    pub fn add_group(
        &mut self,
        kind: GroupKind,
        name: Option<&str>,
        begin: SourceOffset,
    ) -> GroupId {
        self.groups.push(Group {
            kind,
            name: name.map(Box::from),
            tag: None,
            tag_command: begin,
            first_translate: None,
            begin,
            end: begin,
            joint: None,
            vertices: Runs::default(),
            faces: Runs::default(),
            tally: FaceTally::default(),
            children: SmallVec::new(),
        })
    }

    /// Adds the group that stands for a whole file.
    pub fn add_file(&mut self, source: &Source) -> GroupId {
        self.geometry.reserve_for_script(source.text.len());
        let file_name = source.name.rsplit(['/', '\\']).next();
        let group = self.add_group(GroupKind::Model, file_name, source.start);
        self.groups[group].end = source.end();
        group
    }

    pub fn place(&mut self, parent: GroupId, placement: Placement) -> PlacementId {
        let id = self.placements.push(placement);
        self.groups[parent].children.push(id);
        id
    }

    #[inline(always)]
    pub fn add_vertex(&mut self, group: GroupId, vertex: Vertex) -> VertexId {
        let id = self.geometry.vertices.push(vertex);
        self.groups[group].vertices.push(id);
        id
    }

    #[inline]
    pub fn add_face(
        &mut self,
        group: GroupId,
        corners: impl ExactSizeIterator<Item = VertexId>,
        material: MaterialId,
        source_offset: SourceOffset,
    ) -> FaceId {
        let group = &mut self.groups[group];
        let sampling = self.materials[material].sampling;
        self.stored_elements += group.tally.add(1, corners.len() as u64, sampling);
        let id = self.geometry.add_face(corners, material, source_offset);
        group.faces.push(id);
        id
    }

    pub fn add_primitive(&mut self, primitive: Primitive) {
        let (faces, corners) = primitive.shape.faces_and_corners();
        let sampling = self.materials[primitive.material].sampling;
        let tally = &mut self.groups[primitive.group].tally;
        self.stored_elements += tally.add(faces, corners, sampling);
        self.primitives.push(primitive);
    }

    /// The same id for every spelling of a texture's name, which is written at `source_offset`.
    pub fn texture_id(&mut self, name: &str, source_offset: SourceOffset) -> TextureId {
        let entry = self.texture_ids.entry(text::fold_name(name));
        *entry.or_insert_with(|| {
            self.textures.push(Reference {
                name: name.to_owned(),
                source_offset,
            })
        })
    }

    pub fn count_extension(&mut self, extension: Extension, at: SourceOffset) {
        let (_, count) = self.extensions.entry(extension).or_insert((at, 0));
        *count += 1;
    }

    /// Readers ask as they go, so that an oversized file is refused before it fills the memory.
    pub fn check_limits(&self) -> Result<(), Problem> {
        if self.stored_elements > limits::STORED_ELEMENTS {
            return Err(Problem::past_limit(
                limits::STORED_ELEMENTS,
                "stored triangles, lines and points",
            ));
        }
        Tree::check_nodes(self.placements.len().max(self.groups.len()) as u64)
    }

    pub fn check_nodes(nodes: u64) -> Result<(), Problem> {
        if nodes > limits::NODES {
            return Err(Problem::past_limit(limits::NODES, "clumps and instances"));
        }
        Ok(())
    }

    /// The command that gave a material one of its values, unless that is still the default.
    pub fn origin(&self, material: MaterialId, field: MaterialField) -> Option<SourceOffset> {
        let mut edit = &self.edits[self.materials[material].last_edit?];
        while !edit.field.covers(field) {
            edit = &self.edits[edit.previous?];
        }
        Some(edit.source_offset)
    }

    /// For every edit at once, the command that decides `field` from there on.
    pub fn origins(&self, field: MaterialField) -> IndexVec<EditId, Option<EditId>> {
        let mut origins = IndexVec::with_capacity(self.edits.len());
        for (id, edit) in self.edits.iter_enumerated() {
            let origin = if edit.field.covers(field) {
                Some(id)
            } else {
                edit.previous.and_then(|previous| origins[previous])
            };
            origins.push(origin);
        }
        origins
    }
}
