//! Opens and closes blocks, and reports those that do not match.

use super::TreeBuilder;
use super::state::ScriptState;
use crate::limits;
use crate::problem::{Code, Finding, SpanFix};
use crate::rwx::fixes;
use crate::rwx::statement::{BlockKind, Statement};
use crate::source::SourceOffset;
use crate::text::grouped;
use crate::tree::{GroupId, GroupKind, Placement, Placing};
use glam::Affine3;

pub struct OpenBlock {
    kind: BlockKind,
    begin: SourceOffset,
    saved: ScriptState,
}

/// Whether statements take effect.
#[derive(Clone, Copy)]
pub enum Phase {
    Reading,
    /// Inside this many blocks that lie past the nesting limit.
    TooDeep(usize),
    /// Straight after the ModelEnd at this position.
    AfterModelEnd(SourceOffset),
    /// What follows ModelEnd has had its one warning.
    Done,
}

impl<'a> TreeBuilder<'a, '_> {
    pub(super) fn begin_block(&mut self, at: SourceOffset, kind: BlockKind, name: Option<&'a str>) {
        if self.open_blocks.len() >= limits::NESTED_BLOCKS {
            self.phase = Phase::TooDeep(1);
            self.problems.report(Code::NestedTooDeep, at, || {
                format!(
                    "this block is past the limit of {} nested blocks and is left out; \
                     look for missing ends",
                    grouped(limits::NESTED_BLOCKS as u64)
                )
            });
            return;
        }
        self.open_blocks.push(OpenBlock {
            kind,
            begin: at,
            saved: self.state,
        });
        let group = match kind {
            BlockKind::Clump => self.add_clump(at, name),
            BlockKind::Proto => self.add_prototype(at, name.unwrap_or_default()),
            _ => return,
        };
        self.state = ScriptState::new(group, self.numbered_vertices.len(), self.state.material);
    }

    fn add_clump(&mut self, at: SourceOffset, label: Option<&str>) -> GroupId {
        let clump = self.tree.add_group(GroupKind::Clump, label, at);
        if self.state.joint != Affine3::IDENTITY {
            self.tree.groups[clump].joint = Some(Box::new(self.state.joint));
        }
        let placement = Placement {
            target: Some(clump),
            placing: Placing::Nested,
            matrix: self.state.current,
            source_offset: at,
        };
        self.tree.place(self.state.group, placement);
        clump
    }

    /// An end closes the innermost block of its kind, and with it any that were left open inside that one.
    pub(super) fn end_block(&mut self, at: SourceOffset, kind: BlockKind) {
        let Some(depth) = self.depth_of_innermost(kind) else {
            self.problems.report(Code::UnmatchedEnd, at, || {
                let message =
                    format!("{kind:?}End closes nothing; remove it, or add the {kind:?}Begin");
                let edit = fixes::remove_command(self.source, at);
                let fix = SpanFix::offered(format!("Remove `{kind:?}End`"), vec![edit]);
                Finding::new(message).with_fix(fix)
            });
            return;
        };
        self.close_unclosed_blocks(depth + 1, at);
        self.close_innermost(at);
        if kind == BlockKind::Model && self.depth_of_innermost(kind).is_none() {
            self.phase = Phase::AfterModelEnd(at);
        }
    }

    /// Closes and reports all blocks but the outermost `keep`.
    pub(super) fn close_unclosed_blocks(&mut self, keep: usize, end: SourceOffset) {
        for depth in (keep..self.open_blocks.len()).rev() {
            let OpenBlock { kind, begin, .. } = self.open_blocks[depth];
            self.problems.report(Code::UnclosedBlock, begin, || {
                let message = format!("{kind:?}Begin is never closed; add a {kind:?}End");
                let inner = fixes::find_inner_unclosed(self.source, kind, begin, end);
                let fix = fixes::add_missing_end(self.source, kind, inner.unwrap_or(begin), end);
                let finding = Finding::new(message).with_fix(fix);
                match inner {
                    Some(inner) => {
                        finding.with_related(inner, "by the indentation, this one lacks its end")
                    }
                    None => finding,
                }
            });
            self.close_innermost(end);
        }
    }

    /// Follows a statement that does not take effect, to find where reading goes on.
    pub(super) fn skip(&mut self, at: SourceOffset, statement: &Statement<'a>) {
        self.phase = match (self.phase, statement) {
            (Phase::TooDeep(depth), Statement::Begin(..)) => Phase::TooDeep(depth + 1),
            (Phase::TooDeep(1), Statement::End(_)) => Phase::Reading,
            (Phase::TooDeep(depth), Statement::End(_)) => Phase::TooDeep(depth - 1),
            (Phase::AfterModelEnd(model_end), _) => {
                self.report_after_model_end(at, model_end);
                Phase::Done
            }
            (phase, _) => phase,
        };
    }

    fn report_after_model_end(&mut self, at: SourceOffset, model_end: SourceOffset) {
        self.problems.report(Code::AfterModelEnd, at, || {
            let message = "nothing from here on is drawn, since it follows ModelEnd; \
                           move ModelEnd to the end";
            Finding::new(message).with_related(model_end, "the model ends here")
        });
    }

    fn depth_of_innermost(&self, kind: BlockKind) -> Option<usize> {
        self.open_blocks.iter().rposition(|open| open.kind == kind)
    }

    fn close_innermost(&mut self, end: SourceOffset) {
        let Some(block) = self.open_blocks.pop() else {
            return;
        };
        if matches!(block.kind, BlockKind::Clump | BlockKind::Proto) {
            self.tree.groups[self.state.group].end = end;
            self.numbered_vertices.truncate(self.state.first_vertex);
        }
        self.state.restore(block.kind, &block.saved);
    }
}
