//! Colours a script with semantic tokens, so that an editor needs no grammar of its own.

use super::document::OpenScript;
use crate::source::TokenKind;
use crate::{limits, rwx};
use lsp_types::{
    Position, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensFullOptions,
    SemanticTokensLegend, SemanticTokensOptions, SemanticTokensParams, SemanticTokensRangeParams,
    SemanticTokensRangeResult, SemanticTokensResult, SemanticTokensServerCapabilities,
};
use std::ops::Range;

/// The standard types that every theme has a colour for.
const LEGEND: [(TokenKind, SemanticTokenType); 6] = [
    (TokenKind::Structure, SemanticTokenType::KEYWORD),
    (TokenKind::Command, SemanticTokenType::FUNCTION),
    (TokenKind::Option, SemanticTokenType::TYPE),
    (TokenKind::Number, SemanticTokenType::NUMBER),
    (TokenKind::Name, SemanticTokenType::STRING),
    (TokenKind::Comment, SemanticTokenType::COMMENT),
];

pub fn capability() -> SemanticTokensServerCapabilities {
    let options = SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: LEGEND.map(|(_, token_type)| token_type).into(),
            token_modifiers: Vec::new(),
        },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    options.into()
}

pub fn is_too_large(document: &OpenScript) -> bool {
    document.text().len() > limits::COLOURED_BYTES
}

pub fn whole(document: &OpenScript, _: SemanticTokensParams) -> Option<SemanticTokensResult> {
    Some(tokens(document, 0..document.source().line_count()).into())
}

pub fn range(
    document: &OpenScript,
    params: SemanticTokensRangeParams,
) -> Option<SemanticTokensRangeResult> {
    let first = params.range.start.line as usize;
    let end = (params.range.end.line as usize + 1).min(document.source().line_count());
    Some(tokens(document, first..end).into())
}

fn tokens(document: &OpenScript, lines: Range<usize>) -> SemanticTokens {
    let source = document.source();
    let last_byte = source.line_start(lines.start) + limits::COLOURED_BYTES;
    let mut positions = document.positions();
    let mut previous = Position::default();
    let mut tokens = SemanticTokens::default();
    for index in lines {
        let line = source.line_range(index);
        if line.end > last_byte {
            break;
        }
        for (bytes, kind) in rwx::highlight(source.line(index)) {
            let range = positions.range(line.start + bytes.start..line.start + bytes.end);
            let token_type = LEGEND.iter().position(|(listed, _)| *listed == kind);
            // The protocol counts each token from the one before, and the first of a line from its start.
            if range.start.line != previous.line {
                previous.character = 0;
            }
            tokens.data.push(SemanticToken {
                delta_line: range.start.line - previous.line,
                delta_start: range.start.character - previous.character,
                length: range.end.character - range.start.character,
                token_type: token_type.unwrap_or_default() as u32,
                token_modifiers_bitset: 0,
            });
            previous = range.start;
        }
    }
    tokens
}
