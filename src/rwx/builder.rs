//! Runs statements in order, and so grows the tree.

use super::lexer::{Lexer, Token};
use super::state::{Paint, State};
use super::statement::{Batch, Block, Statement};
use super::words::{Keyword, Materials, Name};
use crate::problem::{Code, Problem, Reporter};
use crate::source::{Source, SourceOffset};
use crate::text::{self, Quoted, counted, grouped};
use crate::tree::{
    GroupId, GroupKind, Placement, PlacementId, Placing, Primitive, Reference, Tree, Vertex,
    VertexId,
};
use crate::{limits, math};
use foldhash::HashMap;
use glam::{Affine3, Vec2, Vec3};
use std::collections::hash_map::Entry;

/// Past this many pairs of a name that is used and one that is defined, a misspelt one gets no suggestion.
const SUGGESTION_BUDGET: usize = 2_000;

struct OpenBlock {
    block: Block,
    source_offset: SourceOffset,
    saved: State,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Reading,
    /// Inside that many blocks that lie past the nesting limit.
    TooDeep(usize),
    AfterModelEnd,
    Done,
}

pub struct Builder<'a, 'b> {
    source: &'a Source,
    tree: &'b mut Tree,
    problems: &'b mut Reporter,
    root: GroupId,
    phase: Phase,
    state: State,
    open: Vec<OpenBlock>,
    /// The vertices of all open groups by number, the innermost group's last.
    numbered: Vec<VertexId>,
    next_normal: Option<Vec3>,
    prototypes: HashMap<String, GroupId>,
    /// Resolved at the end, since a prototype may be defined after its use.
    instances: Vec<(PlacementId, &'a str)>,
    suggestions: HashMap<&'a str, Option<&'static str>>,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(source: &'a Source, tree: &'b mut Tree, problems: &'b mut Reporter) -> Self {
        let root = tree.add_file(source);
        Builder {
            source,
            tree,
            problems,
            root,
            phase: Phase::Reading,
            state: State::fresh(root, 0, Paint::default()),
            open: Vec::new(),
            numbered: Vec::new(),
            next_normal: None,
            prototypes: HashMap::default(),
            instances: Vec::new(),
            suggestions: HashMap::default(),
        }
    }

    pub fn run(&mut self, batch: &Batch<'a>) -> Result<(), Problem> {
        for (source_offset, statement) in &batch.statements {
            match self.phase {
                Phase::Reading => self.apply(*source_offset, statement, batch),
                _ => self.pass_over(*source_offset, statement),
            }
        }
        self.tree.check_limits()
    }

    pub fn placements(&self) -> usize {
        self.tree.placements.len()
    }

    /// Gives the file's root group.
    pub fn finish(mut self) -> GroupId {
        let end = self.source.start.after(self.source.text.len());
        self.close_unclosed(0, end);

        let mut found = HashMap::default();
        for (placement, name) in self.instances {
            let placement = &mut self.tree.placements[placement];
            placement.target = *found
                .entry(name)
                .or_insert_with(|| self.prototypes.get(&name.to_lowercase()).copied());
            if placement.target.is_none() {
                self.problems.report(Code::UndefinedPrototype, placement.source_offset, || {
                    let known = self.prototypes.values().filter_map(|&group| self.tree.groups[group].name.as_deref());
                    let is_cheap = found.len() * self.prototypes.len() <= SUGGESTION_BUDGET;
                    match is_cheap.then(|| text::nearest(name, known)).flatten() {
                        Some(near) => format!("no prototype is named {}; did you mean {}?", Quoted(name), Quoted(near)),
                        None => format!(
                            "no prototype is named {}; correct the name, or define it with ProtoBegin",
                            Quoted(name)
                        ),
                    }
                });
            }
        }
        self.root
    }

    #[inline]
    fn apply(&mut self, source_offset: SourceOffset, statement: &Statement<'a>, batch: &Batch<'a>) {
        match *statement {
            Statement::Vertex(position, uv) => self.vertex(source_offset, position, uv),
            Statement::Normal(normal) => self.next_normal = Some(normal),
            Statement::Prelight(light) => self.state.prelight = light,
            Statement::Face { ref corners, tag } => {
                self.face(
                    source_offset,
                    &batch.corners[corners.start as usize..corners.end as usize],
                    tag,
                );
            }
            Statement::Begin(block, name) => self.begin(source_offset, block, name),
            Statement::End(block) => self.end(source_offset, block),
            Statement::Instance(name, materials) => {
                let placement = self.place(source_offset, materials);
                self.instances.push((placement, name));
            }
            Statement::Include(name, materials) => {
                let placement = self.place(source_offset, materials);
                self.tree.includes.push((
                    placement,
                    Reference {
                        name: name.to_owned(),
                        source_offset,
                    },
                ));
            }
            Statement::Tag(tag) => self.tree.groups[self.state.group].tag = Some(tag),
            Statement::Compose(which, index) => {
                let matrix = self.state.matrix(which);
                match *matrix * batch.matrices[index] {
                    product if product.is_finite() => *matrix = product,
                    _ => self.overflow(
                        source_offset,
                        "this transform overflows with the ones before it, and is skipped",
                    ),
                }
            }
            Statement::Replace(which, index) => *self.state.matrix(which) = batch.matrices[index],
            Statement::Material(edit) => self.state.paint.edit(edit, source_offset, self.tree),
            Statement::Primitive(shape)
                if !math::stays_finite(&self.state.current, shape.reach()) =>
            {
                self.overflow(
                    source_offset,
                    "the primitive overflows under the current transform, and is left out",
                );
            }
            Statement::Primitive(shape) => {
                let material = self.state.paint.id(self.tree);
                self.tree.add_primitive(Primitive {
                    shape,
                    group: self.state.group,
                    matrix: self.state.current,
                    material,
                    source_offset,
                });
            }
            Statement::Billboard(billboard) if self.root == Tree::ROOT => {
                self.tree.billboard = billboard
            }
            Statement::Uses(extension) => {
                self.tree
                    .extensions
                    .entry(extension)
                    .or_insert((source_offset, 0))
                    .1 += 1
            }
            Statement::Billboard(_) | Statement::NoEffect => {}
            Statement::Fault(index) => {
                let fault = &batch.faults[index];
                let nearest = |word: &str| {
                    *self
                        .suggestions
                        .entry(fault.word)
                        .or_insert_with(|| Name::nearest(word))
                };
                self.problems
                    .report(fault.code(), source_offset, || fault.message(nearest));
            }
        }
    }

    fn pass_over(&mut self, source_offset: SourceOffset, statement: &Statement<'a>) {
        self.phase = match (self.phase, statement) {
            (Phase::TooDeep(depth), Statement::Begin(..)) => Phase::TooDeep(depth + 1),
            (Phase::TooDeep(1), Statement::End(_)) => Phase::Reading,
            (Phase::TooDeep(depth), Statement::End(_)) => Phase::TooDeep(depth - 1),
            (Phase::AfterModelEnd, _) => {
                let message = "nothing from here on is drawn, since it follows ModelEnd; move ModelEnd to the end";
                self.problems
                    .report(Code::AfterModelEnd, source_offset, || message.to_owned());
                Phase::Done
            }
            (phase, _) => phase,
        };
    }

    fn overflow(&mut self, source_offset: SourceOffset, what: &str) {
        self.problems.report(Code::Overflow, source_offset, || {
            format!("{what}; use smaller values")
        });
    }

    #[inline]
    fn vertex(&mut self, source_offset: SourceOffset, position: Vec3, uv: Vec2) {
        let mut position = self.state.current.transform_point3(position);
        if !position.is_finite() {
            self.overflow(
                source_offset,
                "the vertex overflows under the current transform, and is put at 0 0 0",
            );
            position = Vec3::ZERO;
        }
        let id = self.tree.add_vertex(
            self.state.group,
            Vertex {
                position,
                uv,
                source_offset,
            },
        );
        self.numbered.push(id);
        if let Some(normal) = self.next_normal.take() {
            self.tree
                .geometry
                .set_normal(id, math::turn_normal(self.state.current.matrix3, normal));
        }
        if self.state.prelight != Vec3::ZERO {
            self.tree.geometry.set_prelight(id, self.state.prelight);
        }
    }

    #[inline]
    fn face(&mut self, source_offset: SourceOffset, numbers: &[u32], tag: Option<i32>) {
        let defined = &self.numbered[self.state.first_vertex..];
        if let Some(corner) = numbers
            .iter()
            .position(|&number| number.wrapping_sub(1) as usize >= defined.len())
        {
            return self.undefined_vertex(source_offset, corner, defined.len());
        }
        let material = self.state.paint.id(self.tree);
        let corners = numbers.iter().map(|&number| defined[number as usize - 1]);
        let id = self
            .tree
            .add_face(self.state.group, corners, material, source_offset);
        if let Some(tag) = tag {
            self.tree.geometry.face_tags.push((id, tag));
        }
    }

    /// Statements keep no place for each corner, so this reads the face's words again to find it.
    #[cold]
    fn undefined_vertex(&mut self, face: SourceOffset, corner: usize, defined: usize) {
        let mut lexer = Lexer::new(&self.source.text[self.source.offset_of(face)..]);
        let has_count =
            matches!(lexer.token(), Token::Word(word) if Name::parse(word) == Some(Name::Polygon));
        for _ in 0..corner + usize::from(has_count) {
            lexer.token();
        }
        let source_offset = face.after(lexer.offset());
        let Token::Word(word) = lexer.token() else {
            return;
        };
        let group = if self.tree.groups[self.state.group].kind == GroupKind::Prototype {
            "prototype"
        } else {
            "clump"
        };
        self.problems.report(Code::UndefinedVertex, source_offset, || {
            let (word, defined) = (Quoted(word), counted(defined, "vertex"));
            format!(
                "there is no vertex {word}, so the face is left out; this {group} has {defined} so far, numbered from 1"
            )
        });
    }

    fn place(&mut self, source_offset: SourceOffset, materials: Materials) -> PlacementId {
        let placing = match materials {
            Materials::Own => Placing::Instance,
            Materials::Current => Placing::Geometry(self.state.paint.id(self.tree)),
        };
        self.tree.place(
            self.state.group,
            Placement {
                target: None,
                placing,
                matrix: self.state.current,
                source_offset,
            },
        )
    }

    fn begin(&mut self, source_offset: SourceOffset, block: Block, name: Option<&'a str>) {
        if self.open.len() >= limits::NESTED_BLOCKS {
            self.phase = Phase::TooDeep(1);
            return self.problems.report(Code::NestedTooDeep, source_offset, || {
                let limit = grouped(limits::NESTED_BLOCKS as u64);
                format!("this block is past the limit of {limit} nested blocks and is left out; look for missing ends")
            });
        }
        self.open.push(OpenBlock {
            block,
            source_offset,
            saved: self.state,
        });
        let group = match block {
            Block::Clump => self.begin_clump(source_offset, name),
            Block::Proto => self.begin_prototype(source_offset, name.unwrap_or_default()),
            _ => return,
        };
        self.state = State::fresh(group, self.numbered.len(), self.state.paint);
    }

    fn begin_clump(&mut self, source_offset: SourceOffset, name: Option<&str>) -> GroupId {
        let State {
            group: parent,
            current: matrix,
            joint,
            ..
        } = self.state;
        let group = self.tree.add_group(GroupKind::Clump, name, source_offset);
        self.tree.groups[group].joint = (joint != Affine3::IDENTITY).then(|| Box::new(joint));
        self.tree.place(
            parent,
            Placement {
                target: Some(group),
                placing: Placing::Nested,
                matrix,
                source_offset,
            },
        );
        group
    }

    fn begin_prototype(&mut self, source_offset: SourceOffset, name: &str) -> GroupId {
        let group = self
            .tree
            .add_group(GroupKind::Prototype, Some(name), source_offset);
        match self.prototypes.entry(name.to_lowercase()) {
            Entry::Vacant(entry) => _ = entry.insert(group),
            Entry::Occupied(first) => self.problems.report(Code::DuplicatePrototype, source_offset, || {
                let line = self.source.line_at(self.source.offset_of(self.tree.groups[*first.get()].begin)) + 1;
                format!(
                    "prototype {} is already defined on line {line}, and that one is used; RenderWare itself would \
                     switch to this later one, so rename one of them",
                    Quoted(name)
                )
            }),
        }
        group
    }

    fn end(&mut self, source_offset: SourceOffset, block: Block) {
        let Some(depth) = self.open.iter().rposition(|open| open.block == block) else {
            return self.problems.report(Code::UnmatchedEnd, source_offset, || {
                format!("{block:?}End closes nothing; remove it, or add the {block:?}Begin")
            });
        };
        self.close_unclosed(depth + 1, source_offset);
        self.close(source_offset);
        if block == Block::Model && !self.open.iter().any(|open| open.block == Block::Model) {
            self.phase = Phase::AfterModelEnd;
        }
    }

    /// Closes and reports all blocks but the outermost `keep`.
    fn close_unclosed(&mut self, keep: usize, end: SourceOffset) {
        while let Some(&OpenBlock {
            block,
            source_offset,
            ..
        }) = self.open.get(keep..).and_then(<[_]>::last)
        {
            self.problems
                .report(Code::UnclosedBlock, source_offset, || {
                    format!("{block:?}Begin is never closed; add a {block:?}End")
                });
            self.close(end);
        }
    }

    fn close(&mut self, end: SourceOffset) {
        let Some(open) = self.open.pop() else { return };
        if matches!(open.block, Block::Clump | Block::Proto) {
            self.tree.groups[self.state.group].end = end;
            self.numbered.truncate(self.state.first_vertex);
        }
        self.state.restore(open.block, &open.saved);
    }
}
