//! One version of a script that is open in the editor. An edit makes a new one.

use super::diagnostics::{self, SentProblem};
use super::positions::{self, Positions};
use super::uri;
use crate::assets::Loader;
use crate::progress::Progress;
use crate::rwx::Outline;
use crate::source::{Source, Sources};
use lsp_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct OpenScript {
    pub uri: Uri,
    pub version: i32,
    /// Where it lies, unless it was never saved.
    pub path: Option<PathBuf>,
    pub loader: Loader,
    /// It is cancelled once there is a later version.
    pub progress: Progress,
    sources: Sources,
    outline: OnceLock<Outline>,
    findings: OnceLock<Vec<SentProblem>>,
}

/// A position, with the line around it.
pub struct TextCursor<'a> {
    pub line: &'a str,
    /// Where the line starts in the text.
    pub line_start: usize,
    /// In bytes.
    pub column: usize,
}

impl OpenScript {
    pub fn new(item: TextDocumentItem, loader: Loader) -> OpenScript {
        OpenScript::with_text(item.uri, item.version, item.text, loader)
    }

    /// The next version. Each change counts its positions in the text that the change before it left.
    pub fn edited(&self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) -> OpenScript {
        let mut text = self.text().to_owned();
        // Editors send many changes from the last to the first, so the old line starts usually hold for them all.
        let mut reindexed = None;
        let mut unchanged_lines = u32::MAX;
        for change in changes {
            let Some(range) = change.range else {
                text = change.text;
                unchanged_lines = 0;
                continue;
            };
            if range.start.line.max(range.end.line) >= unchanged_lines {
                reindexed = Some(Sources::new("", text.clone()));
            }
            let source = reindexed.as_ref().unwrap_or(&self.sources).main();
            let bytes = positions::bytes_of(source, range);
            unchanged_lines = source.line_at(bytes.start) as u32;
            text.replace_range(bytes, &change.text);
        }
        OpenScript::with_text(self.uri.clone(), version, text, self.loader.clone())
    }

    fn with_text(uri: Uri, version: i32, text: String, loader: Loader) -> OpenScript {
        OpenScript {
            path: uri::to_path(&uri),
            uri,
            version,
            loader,
            progress: Progress::default(),
            sources: Sources::new("", text),
            outline: OnceLock::new(),
            findings: OnceLock::new(),
        }
    }

    pub fn source(&self) -> &Source {
        self.sources.main()
    }

    pub fn text(&self) -> &str {
        &self.source().text
    }

    pub fn positions(&self) -> Positions<'_> {
        Positions::new(self.source())
    }

    pub fn cursor(&self, position: Position) -> TextCursor<'_> {
        let index = position.line as usize;
        let line = self.source().line(index);
        TextCursor {
            line,
            line_start: self.source().line_start(index),
            column: positions::byte_column(line, position.character),
        }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self.text()))
    }

    /// Its problems and advice. The first call works them out, and any other waits for that.
    pub fn findings(&self) -> &[SentProblem] {
        self.findings.get_or_init(|| diagnostics::check(self))
    }

    pub fn mark_outdated(&self) {
        self.progress.cancel();
    }

    pub fn is_outdated(&self) -> bool {
        self.progress.is_cancelled()
    }
}
