//! Says what the word under the cursor means, and where it is defined.

use super::document::OpenScript;
use super::uri;
use crate::limits;
use crate::rwx::{self, CommandKind, NameKind, Referent};
use crate::text::{self, fold_name};
use lsp_types::{
    GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverContents, HoverParams, Location,
    MarkupContent, MarkupKind, Range,
};

pub fn hover(document: &OpenScript, params: HoverParams) -> Option<Hover> {
    let cursor = document.cursor(params.text_document_position_params.position);
    let command = rwx::command_at(cursor.line, cursor.column)?;
    let content = match command.referent_at(cursor.line, cursor.column) {
        Some(Referent::Vertex(number)) => {
            let face = cursor.line_start + command.word.start;
            describe_vertex(document, document.outline().vertex(face, number)?)
        }
        _ => describe_command(command.kind),
    };
    Some(Hover {
        contents: HoverContents::Markup(content),
        range: None,
    })
}

pub fn definition(
    document: &OpenScript,
    params: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let cursor = document.cursor(params.text_document_position_params.position);
    let command = rwx::command_at(cursor.line, cursor.column)?;
    let text = document.text();
    let bytes = match command.referent_at(cursor.line, cursor.column)? {
        Referent::Vertex(number) => {
            let face = cursor.line_start + command.word.start;
            let vertex = document.outline().vertex(face, number)?;
            vertex..text::line_end(text, vertex)
        }
        Referent::Named(NameKind::Prototype, name) => {
            let wanted = fold_name(name);
            let mut prototypes = document.outline().prototypes();
            prototypes.find(|defined| fold_name(&text[defined.clone()]) == wanted)?
        }
        Referent::Named(NameKind::Script, name) => {
            let path = document.path.as_deref();
            let file = document.loader.find_include(path, name)?;
            return Some(Location::new(uri::from_path(&file)?, Range::default()).into());
        }
        Referent::Named(NameKind::Image, _) => return None,
    };
    let range = document.positions().range(bytes);
    Some(Location::new(document.uri.clone(), range).into())
}

fn describe_command(command: CommandKind) -> MarkupContent {
    let spec = command.spec();
    let usage = spec.syntax.usage();
    MarkupContent {
        kind: MarkupKind::Markdown,
        value: format!("**{}** takes {usage}.\n\n{}", spec.name(), spec.meaning),
    }
}

/// This is plain text, since it quotes the file.
fn describe_vertex(document: &OpenScript, vertex: usize) -> MarkupContent {
    let text = document.text();
    let rest_of_line = &text[vertex..text::line_end(text, vertex)];
    let excerpt = text::printable(text::first_chars(rest_of_line, limits::EXCERPT_CHARS));
    let line = document.source().line_at(vertex) + 1;
    MarkupContent {
        kind: MarkupKind::PlainText,
        value: format!("Line {line}: {excerpt}"),
    }
}
