//! One problem in the two forms that are printed: as a compiler's diagnostic, and as JSON.

use super::remedy;
use crate::problem::{Certainty, Fix, Place, Problem, Severity};
use crate::source::Sources;
use crate::text::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// A problem as `check --json` prints it. Scripts depend on these members.
#[derive(Serialize)]
pub struct ProblemJson {
    code: &'static str,
    severity: &'static str,
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    message: String,
    fix: Option<FixJson>,
}

#[derive(Serialize)]
struct FixJson {
    title: String,
    certain: bool,
    edits: Vec<EditJson>,
}

/// It lies in the file of its problem.
#[derive(Serialize)]
struct EditJson {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    new_text: String,
}

impl FixJson {
    fn new(fix: &Fix) -> Self {
        let edits = fix.edits.iter().map(|edit| EditJson {
            line: edit.place.line,
            column: edit.place.column,
            end_line: edit.place.end_line,
            end_column: edit.place.end_column,
            new_text: edit.new_text.clone(),
        });
        FixJson {
            title: fix.title.clone(),
            certain: fix.certainty == Certainty::Certain,
            edits: edits.collect(),
        }
    }
}

impl ProblemJson {
    /// `model_name` is the file that a problem with no place is about.
    pub fn new(problem: &Problem, model_name: &str) -> Self {
        let place = problem.place.as_ref();
        ProblemJson {
            code: problem.code.name(),
            severity: problem.severity().name(),
            file: place.map_or(model_name, |place| &place.file).to_owned(),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            end_line: place.map(|place| place.end_line),
            end_column: place.map(|place| place.end_column),
            message: remedy::full_message(problem),
            fix: problem.fix.as_deref().map(FixJson::new),
        }
    }
}

/// A problem as rustc would show it, followed by an empty line. A model that did not load has no `sources`.
pub fn render(
    problem: &Problem,
    model_name: &str,
    sources: Option<&Sources>,
    renderer: &Renderer,
) -> String {
    let level = match problem.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level
        .primary_title(&problem.message)
        .id(problem.code.name());
    let mut group = Group::with_title(title);
    group = match (&problem.place, sources) {
        (Some(place), Some(sources)) => add_excerpt(group, place, sources),
        _ => group.element(Origin::path(printable(model_name))),
    };
    if let Some(remedy) = remedy::for_problem(problem) {
        group = group.element(Level::HELP.message(remedy));
    }

    let mut groups = vec![group];
    if let Some(sources) = sources {
        for related in &problem.related {
            let note = Group::with_title(Level::NOTE.primary_title(&*related.label));
            groups.push(add_excerpt(note, &related.place, sources));
        }
    }
    renderer.render(&groups) + "\n\n"
}

/// Adds the line of a place, with its span underlined.
fn add_excerpt<'a>(group: Group<'a>, place: &Place, sources: &Sources) -> Group<'a> {
    let excerpt = sources.excerpt(place.span);
    let path = printable(&place.file);
    let snippet = Snippet::source(excerpt.text)
        .line_start(place.line)
        .annotation(AnnotationKind::Primary.span(excerpt.word));
    if excerpt.is_cut {
        // The snippet would count the column from the start of what is left of the line.
        let origin = Origin::path(path)
            .line(place.line)
            .char_column(place.column);
        group.element(origin).element(snippet)
    } else {
        group.element(snippet.path(path))
    }
}
