//! Problems as text with source excerpts, and as JSON.

use crate::problem::{Problem, Severity};
use crate::source::Sources;
use crate::text::{printable, printable_char};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use std::fmt::Write;

#[derive(Serialize)]
pub struct ProblemJson<'a> {
    code: &'static str,
    severity: &'static str,
    file: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
}

impl<'a> ProblemJson<'a> {
    /// `file` is the one that a problem with no place is about.
    pub fn new(problem: &'a Problem, file: &'a str) -> Self {
        let place = problem.place.as_ref();
        ProblemJson {
            code: problem.code.name(),
            severity: problem.severity().name(),
            file: place.map_or(file, |place| &place.file),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            message: &problem.message,
        }
    }
}

/// One line of JSON. Characters that JSON allows but that would steer a terminal are escaped too.
pub fn json_line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default() + "\n";
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
    json.chars().fold(String::new(), |mut safe, character| {
        match character >= '\u{7f}' && printable_char(character) != character {
            true => _ = write!(safe, "\\u{:04x}", u32::from(character)),
            false => safe.push(character),
        }
        safe
    })
}

/// A problem as rustc would show it.
pub fn excerpt(
    problem: &Problem,
    file: &str,
    sources: Option<&Sources>,
    renderer: &Renderer,
) -> String {
    let level = match problem.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let group = Group::with_title(
        level
            .primary_title(&problem.message)
            .id(problem.code.name()),
    );
    let group = match problem.place.as_ref().zip(sources) {
        None => group.element(Origin::path(printable(file))),
        Some((place, sources)) => {
            let (excerpt, path) = (sources.excerpt(place.span), printable(&place.file));
            let is_cut = excerpt.text[..excerpt.word.start].chars().count() + 1 != place.column;
            let snippet = Snippet::source(excerpt.text)
                .line_start(place.line)
                .annotation(AnnotationKind::Primary.span(excerpt.word));
            match is_cut {
                // A snippet would count the column from the start of what is left of the line.
                true => group
                    .element(
                        Origin::path(path)
                            .line(place.line)
                            .char_column(place.column),
                    )
                    .element(snippet),
                false => group.element(snippet.path(path)),
            }
        }
    };
    renderer.render(&[group]) + "\n\n"
}
