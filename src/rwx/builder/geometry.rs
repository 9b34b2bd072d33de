//! Adds vertices, faces and primitives to the current group.

use super::TreeBuilder;
use crate::math;
use crate::problem::Code;
use crate::rwx::fixes::corner_words;
use crate::source::SourceOffset;
use crate::text::{Quoted, counted};
use crate::tree::{GroupKind, Primitive, Shape, Vertex};
use glam::{Vec2, Vec3};

impl TreeBuilder<'_, '_> {
    #[inline]
    pub(super) fn add_vertex(&mut self, at: SourceOffset, position: Vec3, uv: Vec2) {
        let mut position = self.state.current.transform_point3(position);
        if !position.is_finite() {
            self.report_overflow(
                at,
                "the vertex overflows under the current transform, and is put at 0 0 0",
            );
            position = Vec3::ZERO;
        }
        let vertex = Vertex {
            position,
            uv,
            source_offset: at,
        };
        let id = self.tree.add_vertex(self.state.group, vertex);
        self.numbered_vertices.push(id);
        if let Some(normal) = self.next_normal.take() {
            let normal = math::turn_normal(self.state.current.matrix3, normal);
            self.tree.geometry.set_normal(id, normal);
        }
        if self.state.prelight != Vec3::ZERO {
            self.tree.geometry.set_prelight(id, self.state.prelight);
        }
    }

    /// `numbers` count from 1 within the current group.
    #[inline]
    pub(super) fn add_face(&mut self, at: SourceOffset, numbers: &[u32], tag: Option<i32>) {
        let defined = &self.numbered_vertices[self.state.first_vertex..];
        // The number 0 wraps around to an index that is far too large.
        let index_of = |number: u32| number.wrapping_sub(1) as usize;
        let is_undefined = |&number: &u32| index_of(number) >= defined.len();
        if let Some(corner) = numbers.iter().position(is_undefined) {
            self.report_undefined_vertex(at, corner, defined.len());
            return;
        }
        let material = self.state.material.id(self.tree);
        let corners = numbers.iter().map(|&number| defined[index_of(number)]);
        let id = self.tree.add_face(self.state.group, corners, material, at);
        if let Some(tag) = tag {
            self.tree.geometry.face_tags.push((id, tag));
        }
    }

    pub(super) fn add_primitive(&mut self, at: SourceOffset, shape: Shape) {
        if !math::stays_finite(&self.state.current, shape.reach()) {
            self.report_overflow(
                at,
                "the primitive overflows under the current transform, and is left out",
            );
            return;
        }
        let material = self.state.material.id(self.tree);
        self.tree.add_primitive(Primitive {
            shape,
            group: self.state.group,
            matrix: self.state.current,
            material,
            source_offset: at,
        });
    }

    #[cold]
    fn report_undefined_vertex(&mut self, face: SourceOffset, corner: usize, defined: usize) {
        let Some(word) = corner_words(self.source, face).nth(corner) else {
            return;
        };
        let group = match self.tree.groups[self.state.group].kind {
            GroupKind::Prototype => "prototype",
            GroupKind::Model | GroupKind::Clump | GroupKind::Part => "clump",
        };
        let span = self.source.span_of(word);
        self.problems.report(Code::UndefinedVertex, span, || {
            format!(
                "there is no vertex {}, so the face is left out; \
                 this {group} has {} so far, numbered from 1",
                Quoted(word),
                counted(defined, "vertex")
            )
        });
    }
}
