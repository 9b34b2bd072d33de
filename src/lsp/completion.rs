//! Proposes the words that may stand at the cursor.

use super::document::OpenScript;
use crate::rwx::{self, CommandKind, Expected, NameKind};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Documentation,
    TextEdit,
};
use std::collections::BTreeSet;

pub fn complete(document: &OpenScript, params: CompletionParams) -> Option<CompletionResponse> {
    let cursor = document.cursor(params.text_document_position.position);
    let word = rwx::partial_word(&cursor.line[..cursor.column])?;
    let mut items = Vec::new();
    match word.expected {
        Expected::Command => items.extend(CommandKind::ALL.iter().map(command_item)),
        Expected::Keyword(keywords) => {
            for keyword in keywords {
                let mut item = item(keyword.spelling, CompletionItemKind::KEYWORD);
                item.detail = (!keyword.values.is_empty()).then(|| keyword.values.to_owned());
                items.push(item);
            }
        }
        Expected::Name(kind) => items = name_items(document, kind),
    }

    let typed = cursor.line_start + word.start..cursor.line_start + cursor.column;
    let range = document.positions().range(typed);
    for item in &mut items {
        let mut new_text = item.label.clone();
        if !word.is_quoted && rwx::needs_quotes(&new_text) {
            new_text = format!("\"{new_text}\"");
        }
        item.text_edit = Some(TextEdit::new(range, new_text).into());
    }
    Some(items.into())
}

fn command_item(command: &CommandKind) -> CompletionItem {
    let spec = command.spec();
    CompletionItem {
        detail: Some(spec.syntax.usage()),
        documentation: Some(Documentation::String(spec.meaning.to_owned())),
        ..item(spec.name(), CompletionItemKind::FUNCTION)
    }
}

fn name_items(document: &OpenScript, kind: NameKind) -> Vec<CompletionItem> {
    let path = document.path.as_deref();
    let (names, item_kind) = match kind {
        NameKind::Prototype => (prototype_names(document), CompletionItemKind::CLASS),
        NameKind::Script => (document.loader.script_names(path), CompletionItemKind::FILE),
        NameKind::Image => (document.loader.image_names(path), CompletionItemKind::FILE),
    };
    let mut items: Vec<_> = names.iter().map(|name| item(name, item_kind)).collect();
    if kind == NameKind::Image {
        items.push(item("NULL", CompletionItemKind::KEYWORD));
    }
    items
}

fn prototype_names(document: &OpenScript) -> BTreeSet<String> {
    let names = document.outline().prototypes();
    names.map(|name| document.text()[name].to_owned()).collect()
}

fn item(label: &str, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem {
        label: label.to_owned(),
        kind: Some(kind),
        ..Default::default()
    }
}
