//! The outline of clumps and prototypes, and the blocks that can be folded.

use super::document::OpenScript;
use super::positions::Positions;
use crate::rwx::{BlockKind, OutlineBlock};
use crate::{limits, seq, text};
use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, FoldingRange, FoldingRangeParams,
    SymbolKind,
};
use std::iter::Peekable;

pub fn outline(document: &OpenScript, _: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
    let blocks = document.outline().blocks.iter();
    let groups = blocks.filter(|block| block.is_group());
    let mut groups = groups.take(limits::OUTLINE_BLOCKS).peekable();
    Some(symbols_before(usize::MAX, 1, &mut groups, document).into())
}

pub fn folds(document: &OpenScript, _: FoldingRangeParams) -> Option<Vec<FoldingRange>> {
    let source = document.source();
    let mut folds = Vec::new();
    let blocks = document.outline().blocks.iter();
    for block in blocks.take(limits::OUTLINE_BLOCKS) {
        let start_line = source.line_at(block.begin) as u32;
        // The line that closes the block stays in view.
        let end_line = source.line_at(block.end).saturating_sub(1) as u32;
        if end_line > start_line {
            folds.push(FoldingRange {
                start_line,
                end_line,
                ..Default::default()
            });
        }
    }
    Some(folds)
}

/// Takes the groups that begin before `end`, each with those inside it. At the greatest depth the list is flat.
fn symbols_before<'a>(
    end: usize,
    depth: usize,
    groups: &mut Peekable<impl Iterator<Item = &'a OutlineBlock>>,
    document: &OpenScript,
) -> Vec<DocumentSymbol> {
    let mut positions = document.positions();
    let mut symbols = Vec::new();
    while let Some(group) = groups.next_if(|group| group.begin < end) {
        let mut symbol = symbol(group, document.text(), &mut positions);
        if depth < limits::OUTLINE_DEPTH {
            symbol.children = Some(symbols_before(group.end, depth + 1, groups, document));
        }
        symbols.push(symbol);
    }
    symbols
}

fn symbol(group: &OutlineBlock, script: &str, positions: &mut Positions<'_>) -> DocumentSymbol {
    // Editors refuse a symbol with a blank name.
    let written = group.name.clone().map(|name| text::trim(&script[name]));
    let written = written.filter(|name| !name.is_empty());
    let joint = group.tag.and_then(seq::joint_name);
    let (kind, unnamed) = match group.kind {
        BlockKind::Proto => (SymbolKind::CLASS, "Prototype"),
        _ => (SymbolKind::OBJECT, "Clump"),
    };
    let closing_command = script[group.end..].bytes();
    let end = group.end + closing_command.take_while(u8::is_ascii_alphabetic).count();
    let selection = group.name.clone().unwrap_or(group.begin..group.begin);
    #[expect(deprecated, reason = "the struct cannot be made without this field")]
    DocumentSymbol {
        name: written.or(joint).unwrap_or(unnamed).to_owned(),
        detail: group.tag.map(|tag| format!("tag {tag}")),
        kind,
        tags: None,
        deprecated: None,
        selection_range: positions.range(selection),
        range: positions.range(group.begin..end),
        children: None,
    }
}
