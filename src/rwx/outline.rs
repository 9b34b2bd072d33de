//! Where a script's blocks, prototypes and vertices stand in its text.
//!
//! An editor needs this for text that is half written, so it comes from the statements alone, with nothing built.

use super::parser::{self, IgnoreTokens};
use super::statement::{BlockKind, ParsedChunk, Statement};
use crate::source::SourceOffset;
use crate::{limits, text};
use std::ops::Range;

/// All positions are bytes of the script's text.
#[derive(Debug, Default)]
pub struct Outline {
    /// In the order in which they begin.
    pub blocks: Vec<OutlineBlock>,
    /// The name in each Include command.
    pub includes: Vec<Range<usize>>,
    /// The vertices outside any clump or prototype.
    loose_vertices: Vec<usize>,
}

#[derive(Debug)]
pub struct OutlineBlock {
    pub kind: BlockKind,
    /// A prototype's name or a clump's label.
    pub name: Option<Range<usize>>,
    pub tag: Option<i32>,
    /// Where its first command starts.
    pub begin: usize,
    /// Where the command that closes it starts, or else the end of the text.
    pub end: usize,
    vertices: Vec<usize>,
}

impl OutlineBlock {
    /// Whether it numbers its own vertices.
    pub fn is_group(&self) -> bool {
        matches!(self.kind, BlockKind::Clump | BlockKind::Proto)
    }
}

impl Outline {
    pub fn of(script: &str) -> Outline {
        let mut builder = OutlineBuilder {
            script,
            outline: Outline::default(),
            open_blocks: Vec::new(),
            open_groups: Vec::new(),
        };
        let mut parsed = ParsedChunk::default();
        for chunk in super::split_into_chunks(script) {
            let start = SourceOffset::default().after(text::offset_in(script, chunk));
            parser::parse(chunk, start, &mut parsed, IgnoreTokens);
            for (at, statement) in &parsed.statements {
                builder.add(at.0 as usize, statement);
                if builder.open_blocks.len() > limits::NESTED_BLOCKS {
                    return builder.outline;
                }
            }
        }
        builder.outline
    }

    /// The name of each prototype, where it is defined.
    pub fn prototypes(&self) -> impl Iterator<Item = Range<usize>> {
        let blocks = self.blocks.iter();
        let prototypes = blocks.filter(|block| block.kind == BlockKind::Proto);
        prototypes.filter_map(|block| block.name.clone())
    }

    /// Where the vertex starts that a number means to the face at `face`.
    pub fn vertex(&self, face: usize, number: usize) -> Option<usize> {
        let mut groups = self.blocks.iter().filter(|block| block.is_group());
        let vertices = match groups.rfind(|group| (group.begin..group.end).contains(&face)) {
            Some(innermost) => &innermost.vertices,
            None => &self.loose_vertices,
        };
        let vertex = *vertices.get(number.checked_sub(1)?)?;
        (vertex < face).then_some(vertex)
    }
}

struct OutlineBuilder<'a> {
    script: &'a str,
    outline: Outline,
    /// Indices of blocks, the innermost last.
    open_blocks: Vec<usize>,
    /// Those of them that are clumps or prototypes.
    open_groups: Vec<usize>,
}

impl OutlineBuilder<'_> {
    fn add(&mut self, at: usize, statement: &Statement<'_>) {
        let group = self.open_groups.last().copied();
        match (statement, group) {
            (&Statement::Begin(kind, name), _) => self.begin(at, kind, name),
            (&Statement::End(kind), _) => self.end(at, kind),
            (Statement::Vertex(..), Some(group)) => self.outline.blocks[group].vertices.push(at),
            (Statement::Vertex(..), None) => self.outline.loose_vertices.push(at),
            (&Statement::Tag(tag), Some(group)) => self.outline.blocks[group].tag = Some(tag),
            (Statement::Include(name, _), _) => {
                let name = text::range_in(self.script, name);
                self.outline.includes.push(name);
            }
            _ => {}
        }
    }

    fn begin(&mut self, at: usize, kind: BlockKind, name: Option<&str>) {
        let block = OutlineBlock {
            kind,
            name: name.map(|name| text::range_in(self.script, name)),
            tag: None,
            begin: at,
            end: self.script.len(),
            vertices: Vec::new(),
        };
        let index = self.outline.blocks.len();
        self.open_blocks.push(index);
        if block.is_group() {
            self.open_groups.push(index);
        }
        self.outline.blocks.push(block);
    }

    /// As in the builder, an end closes the innermost block of its kind and any that were left open inside that one.
    fn end(&mut self, at: usize, kind: BlockKind) {
        let blocks = &mut self.outline.blocks;
        let mut open = self.open_blocks.iter();
        let Some(depth) = open.rposition(|&index| blocks[index].kind == kind) else {
            return;
        };
        for index in self.open_blocks.drain(depth..) {
            blocks[index].end = at;
            if blocks[index].is_group() {
                self.open_groups.pop();
            }
        }
    }
}
