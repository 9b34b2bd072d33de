//! Offers the fixes of problems as code actions.

use super::document::OpenScript;
use crate::mend;
use crate::problem::Certainty;
use crate::source::Sources;
use crate::text::Encoding;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOptions, CodeActionParams, CodeActionProviderCapability,
    CodeActionResponse, Range, TextEdit, WorkspaceEdit,
};

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.rwxview");

pub fn capability() -> CodeActionProviderCapability {
    CodeActionProviderCapability::Options(CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, FIX_ALL]),
        ..Default::default()
    })
}

pub fn actions(document: &OpenScript, params: CodeActionParams) -> Option<CodeActionResponse> {
    let only = params.context.only.as_deref();
    let mut actions = Vec::new();
    if only.is_none_or(|only| includes(only, &CodeActionKind::QUICKFIX)) {
        actions = quick_fixes(document, params.range);
    }
    // Mending everything reads the script several times, so it is not offered wherever the cursor rests.
    let is_at_certain_fix = actions.iter().any(|fix| fix.is_preferred == Some(true));
    if only.map_or(is_at_certain_fix, |only| includes(only, &FIX_ALL)) {
        actions.extend(fix_all(document));
    }
    Some(actions.into_iter().map(Into::into).collect())
}

/// Kinds form a hierarchy, in which `source` includes `source.fixAll`.
fn includes(wanted: &[CodeActionKind], kind: &CodeActionKind) -> bool {
    let mut wanted = wanted.iter();
    wanted.any(|wanted| kind.as_str().starts_with(wanted.as_str()))
}

/// The fixes for all problems on the lines of a range.
fn quick_fixes(document: &OpenScript, range: Range) -> Vec<CodeAction> {
    let mut actions = Vec::new();
    for finding in document.findings() {
        let place = finding.diagnostic.range;
        let is_on_lines = place.start.line <= range.end.line && range.start.line <= place.end.line;
        if let Some(fix) = &finding.fix
            && is_on_lines
        {
            actions.push(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![finding.diagnostic.clone()]),
                edit: Some(workspace_edit(document, fix.edits.clone())),
                is_preferred: Some(fix.certainty == Certainty::Certain),
                ..Default::default()
            });
        }
    }
    actions
}

fn fix_all(document: &OpenScript) -> Option<CodeAction> {
    let mended = mend::mend_certain(document.text().as_bytes(), Encoding::default()).ok()?;
    if mended.fixes == 0 {
        return None;
    }
    // A certain fix never adds or removes a line. Replacing only the changed lines keeps the editor's cursor and marks.
    let mended = String::from_utf8(mended.bytes).ok()?;
    let mended = Sources::new("", mended);
    let source = document.source();
    if mended.main().line_count() != source.line_count() {
        return None;
    }
    let mut positions = document.positions();
    let mut edits = Vec::new();
    for index in 0..source.line_count() {
        let new_line = mended.main().line(index);
        if new_line != source.line(index) {
            let range = positions.range(source.line_range(index));
            edits.push(TextEdit::new(range, new_line.to_owned()));
        }
    }
    Some(CodeAction {
        title: "Make every certain fix in this file".to_owned(),
        kind: Some(FIX_ALL),
        edit: Some(workspace_edit(document, edits)),
        ..Default::default()
    })
}

fn workspace_edit(document: &OpenScript, edits: Vec<TextEdit>) -> WorkspaceEdit {
    WorkspaceEdit::new([(document.uri.clone(), edits)].into())
}
