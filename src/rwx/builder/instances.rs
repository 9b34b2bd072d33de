//! Defines prototypes, and places them and included scripts by name.
//!
//! A name that could not be decoded matches nothing here. The parser has reported it already.

use super::TreeBuilder;
use crate::problem::{Code, Finding};
use crate::rwx::fixes;
use crate::rwx::statement::MaterialSource;
use crate::source::{SourceOffset, Span};
use crate::text::{self, Quoted};
use crate::tree::{GroupId, GroupKind, Placement, PlacementId, Placing, Reference};
use foldhash::HashMap;
use std::collections::hash_map::Entry;

/// Past this many pairs of a name that is used and one that is defined, a misspelt one gets no suggestion.
const MOST_COMPARED_NAMES: usize = 2_000;

pub struct Prototype<'a> {
    group: GroupId,
    /// As it is written, a slice of the script.
    name: &'a str,
}

impl<'a> TreeBuilder<'a, '_> {
    pub(super) fn add_prototype(&mut self, at: SourceOffset, name: &'a str) -> GroupId {
        let group = self.tree.add_group(GroupKind::Prototype, Some(name), at);
        if text::is_undecodable(name) {
            return group;
        }
        match self.prototypes.entry(text::fold_name(name)) {
            Entry::Vacant(entry) => {
                entry.insert(Prototype { group, name });
            }
            Entry::Occupied(entry) => {
                let first_name = entry.get().name;
                self.report_duplicate(name, first_name);
            }
        }
        group
    }

    pub(super) fn add_instance(
        &mut self,
        at: SourceOffset,
        name: &'a str,
        materials: MaterialSource,
    ) {
        if text::is_undecodable(name) {
            return;
        }
        let placement = self.add_unresolved_placement(at, materials);
        self.instances.push((placement, name));
    }

    pub(super) fn add_include(&mut self, at: SourceOffset, name: &str, materials: MaterialSource) {
        if text::is_undecodable(name) {
            return;
        }
        let placement = self.add_unresolved_placement(at, materials);
        let reference = Reference {
            name: name.to_owned(),
            source_offset: self.source.span_of(name).start,
        };
        self.tree.includes.push((placement, reference));
    }

    /// Points each instance at its prototype.
    pub(super) fn resolve_instances(&mut self) {
        // A script repeats a few names very often, so each spelling is folded only once.
        let mut by_spelling = HashMap::default();
        for &(placement, name) in &self.instances {
            let target = *by_spelling.entry(name).or_insert_with(|| {
                let prototype = self.prototypes.get(&text::fold_name(name));
                prototype.map(|prototype| prototype.group)
            });
            self.tree.placements[placement].target = target;
            if target.is_some() {
                continue;
            }
            let span = self.source.span_of(name);
            self.problems.report(Code::UndefinedPrototype, span, || {
                let mut nearest = None;
                if by_spelling.len() * self.prototypes.len() <= MOST_COMPARED_NAMES {
                    let known = self.prototypes.values().map(|prototype| prototype.name);
                    nearest = text::nearest(name, known);
                }
                undefined_prototype(name, span, nearest)
            });
        }
    }

    fn add_unresolved_placement(
        &mut self,
        at: SourceOffset,
        materials: MaterialSource,
    ) -> PlacementId {
        let placing = match materials {
            MaterialSource::Own => Placing::Instance,
            MaterialSource::Current => Placing::Geometry(self.state.material.id(self.tree)),
        };
        let placement = Placement {
            target: None,
            placing,
            matrix: self.state.current,
            source_offset: at,
        };
        self.tree.place(self.state.group, placement)
    }

    fn report_duplicate(&mut self, name: &str, first_name: &str) {
        let span = self.source.span_of(name);
        let first = self.source.span_of(first_name);
        self.problems.report(Code::DuplicatePrototype, span, || {
            let line = self.source.line_at(self.source.offset_of(first.start)) + 1;
            let message = format!(
                "prototype {} is already defined on line {line}, and that one is used; \
                 RenderWare itself would switch to this later one, so rename one of them",
                Quoted(name)
            );
            Finding::new(message).with_related(first, "this definition is used")
        });
    }
}

fn undefined_prototype(name: &str, span: Span, nearest: Option<&str>) -> Finding {
    let message = format!("no prototype is named {}", Quoted(name));
    match nearest {
        Some(nearest) => Finding::new(format!("{message}; did you mean {}?", Quoted(nearest)))
            .with_fix(fixes::offer_name(&[span], nearest)),
        None => Finding::new(format!(
            "{message}; correct the name, or define it with ProtoBegin"
        )),
    }
}
