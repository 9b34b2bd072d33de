//! Runs statements in order, and so grows the tree.
//!
//! This file hands each statement to the file that knows it: `blocks`, `geometry`, `instances` or `material`.

mod blocks;
mod geometry;
mod instances;
mod material;
mod state;

use super::fault::{Fault, SuggestionCache};
use super::fixes::{self, FaultContext};
use super::statement::{MatrixKind, ParsedChunk, Statement};
use crate::problem::{Code, Finding, Problem, Reporter};
use crate::source::{Source, SourceOffset};
use crate::tree::{GroupId, PlacementId, Tree, VertexId};
use blocks::{OpenBlock, Phase};
use foldhash::HashMap;
use glam::{Affine3, Vec3};
use instances::Prototype;
use material::CurrentMaterial;
use state::ScriptState;

/// `'a` is the lifetime of the script's text.
pub struct TreeBuilder<'a, 'b> {
    source: &'a Source,
    tree: &'b mut Tree,
    problems: &'b mut Reporter,
    /// The group that stands for this file.
    root: GroupId,
    phase: Phase,
    state: ScriptState,
    open_blocks: Vec<OpenBlock>,
    /// The vertices of all open groups in the order of their numbers, the innermost group's last.
    numbered_vertices: Vec<VertexId>,
    next_normal: Option<Vec3>,
    /// By folded name.
    prototypes: HashMap<String, Prototype<'a>>,
    /// These are resolved at the end, since a prototype may be defined after its use.
    instances: Vec<(PlacementId, &'a str)>,
    suggestions: SuggestionCache<'a>,
}

impl<'a, 'b> TreeBuilder<'a, 'b> {
    pub fn new(source: &'a Source, tree: &'b mut Tree, problems: &'b mut Reporter) -> Self {
        let root = tree.add_file(source);
        TreeBuilder {
            source,
            tree,
            problems,
            root,
            phase: Phase::Reading,
            state: ScriptState::new(root, 0, CurrentMaterial::default()),
            open_blocks: Vec::new(),
            numbered_vertices: Vec::new(),
            next_normal: None,
            prototypes: HashMap::default(),
            instances: Vec::new(),
            suggestions: SuggestionCache::default(),
        }
    }

    pub fn run(&mut self, chunk: &ParsedChunk<'a>) -> Result<(), Problem> {
        for (at, statement) in &chunk.statements {
            match self.phase {
                Phase::Reading => self.apply(*at, statement, chunk),
                _ => self.skip(*at, statement),
            }
        }
        self.tree.check_limits()
    }

    pub fn placement_count(&self) -> u64 {
        self.tree.placements.len() as u64
    }

    /// Gives the file's root group.
    pub fn finish(mut self) -> GroupId {
        self.close_unclosed_blocks(0, self.source.end());
        self.resolve_instances();
        self.root
    }

    /// `at` is the position of the statement's command.
    #[inline]
    fn apply(&mut self, at: SourceOffset, statement: &Statement<'a>, chunk: &ParsedChunk<'a>) {
        match *statement {
            Statement::Vertex(position, uv) => self.add_vertex(at, position, uv),
            Statement::Normal(normal) => self.next_normal = Some(normal),
            Statement::Prelight(light) => self.state.prelight = light,
            Statement::Face { ref corners, tag } => {
                let numbers = &chunk.corners[corners.start as usize..corners.end as usize];
                self.add_face(at, numbers, tag);
            }
            Statement::Primitive(shape) => self.add_primitive(at, shape),
            Statement::Begin(kind, name) => self.begin_block(at, kind, name),
            Statement::End(kind) => self.end_block(at, kind),
            Statement::Instance(name, materials) => self.add_instance(at, name, materials),
            Statement::Include(name, materials) => self.add_include(at, name, materials),
            Statement::Tag(tag) => {
                let group = &mut self.tree.groups[self.state.group];
                group.tag = Some(tag);
                group.tag_command = at;
            }
            Statement::Translate(index) => self.translate(at, chunk.matrices[index]),
            Statement::AngleFirst => self.tree.angles_first.push(at),
            Statement::MultiplyMatrix(kind, index) => {
                self.multiply_matrix(at, kind, chunk.matrices[index]);
            }
            Statement::ReplaceMatrix(kind, index) => {
                *self.state.matrix_mut(kind) = chunk.matrices[index];
            }
            Statement::Material(change) => {
                let material = &mut self.state.material;
                material.change(change, at, self.source, self.tree);
            }
            Statement::Billboard(billboard) => {
                // An included script does not turn the model that includes it.
                if self.root == Tree::ROOT {
                    self.tree.billboard = billboard;
                }
            }
            Statement::UsesExtension(extension) => self.tree.count_extension(extension, at),
            Statement::UndrawnMap(name) => {
                self.tree.undrawn_maps.insert(name.to_owned());
            }
            Statement::NoEffect => {}
            Statement::Fault(index) => self.report_fault(&chunk.faults[index]),
        }
    }

    fn translate(&mut self, at: SourceOffset, matrix: Affine3) {
        let group = &mut self.tree.groups[self.state.group];
        if matrix.translation != Vec3::ZERO {
            group.first_translate.get_or_insert(at);
        }
        self.multiply_matrix(at, MatrixKind::Current, matrix);
    }

    fn multiply_matrix(&mut self, at: SourceOffset, kind: MatrixKind, factor: Affine3) {
        let matrix = self.state.matrix_mut(kind);
        let product = *matrix * factor;
        if product.is_finite() {
            *matrix = product;
        } else {
            self.report_overflow(
                at,
                "this transform overflows with the ones before it, and is skipped",
            );
        }
    }

    fn report_overflow(&mut self, at: SourceOffset, what: &str) {
        self.problems
            .report(Code::Overflow, at, || format!("{what}; use smaller values"));
    }

    fn report_fault(&mut self, fault: &Fault<'a>) {
        let span = self.source.span_of(fault.word);
        let mut context = FaultContext {
            source: self.source,
            defined_vertices: self.numbered_vertices.len() - self.state.first_vertex,
            suggestions: &mut self.suggestions,
        };
        self.problems.report(fault.code(), span, || {
            let message = fault.message(context.suggestions);
            Finding::new(message).with_fix(fixes::for_fault(fault, &mut context))
        });
        self.problems
            .collect_fix(|| fixes::for_fault(fault, &mut context));
    }
}
