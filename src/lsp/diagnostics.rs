//! Loads a document's text, and puts its problems and advice into the protocol's terms.

use super::document::OpenScript;
use super::positions::Positions;
use super::uri;
use crate::assets::names;
use crate::model::Model;
use crate::panics;
use crate::problem::{Certainty, Fix, Place, Problem, Severity};
use crate::text::{self, printable};
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Range,
    TextEdit,
};
use std::collections::HashMap;

pub struct SentProblem {
    pub diagnostic: Diagnostic,
    pub fix: Option<QuickFix>,
}

pub struct QuickFix {
    pub title: String,
    pub edits: Vec<TextEdit>,
    pub certainty: Certainty,
}

pub fn check(document: &OpenScript) -> Vec<SentProblem> {
    // A file that was only just created is no mistake.
    if text::trim(document.text()).is_empty() {
        return Vec::new();
    }
    match panics::catch(|| load_and_advise(document)).flatten() {
        Ok(findings) => findings,
        Err(refusal) => {
            let first_line = document.positions().range(document.source().line_range(0));
            vec![SentProblem {
                diagnostic: diagnostic(&refusal, first_line),
                fix: None,
            }]
        }
    }
}

fn load_and_advise(document: &OpenScript) -> Result<Vec<SentProblem>, Problem> {
    let path = document.path.as_deref();
    let loader = &document.loader;
    let mut model = loader.load_unsaved(path, document.text(), &document.progress)?;
    document.progress.check_cancelled()?;
    let advice = model.advice();
    model.problems.merge(advice);

    let mut converter = Converter {
        document,
        model: &model,
        positions: model.sources.files().iter().map(Positions::new).collect(),
        include_ranges: HashMap::new(),
    };
    let problems = model.problems.list().iter();
    Ok(problems.map(|problem| converter.finding(problem)).collect())
}

/// The index of the document among the model's sources. The others are its includes.
const DOCUMENT: usize = 0;

struct Converter<'a> {
    document: &'a OpenScript,
    model: &'a Model,
    /// One for each source.
    positions: Vec<Positions<'a>>,
    /// Where the document includes a source.
    include_ranges: HashMap<usize, Range>,
}

impl Converter<'_> {
    fn finding(&mut self, problem: &Problem) -> SentProblem {
        let mut diagnostic = diagnostic(problem, Range::default());
        let mut related = Vec::new();
        if let Some(place) = &problem.place {
            let (source, range) = self.locate(place);
            if source == DOCUMENT {
                diagnostic.range = range;
            } else {
                diagnostic.range = self.include_range(source);
                let file = printable(names::last_part(&place.file));
                diagnostic.message = format!("in {file}, line {}: {problem}", place.line);
                related.extend(self.related(place, "the problem is here"));
            }
        }
        for other in &problem.related {
            related.extend(self.related(&other.place, &other.label));
        }
        diagnostic.related_information = (!related.is_empty()).then_some(related);
        let fix = problem.fix.as_ref().and_then(|fix| self.quick_fix(fix));
        SentProblem { diagnostic, fix }
    }

    /// `None` for a fix to an included file, whose text on disk may not be what the editor has.
    fn quick_fix(&mut self, fix: &Fix) -> Option<QuickFix> {
        let mut edits = Vec::new();
        for edit in &fix.edits {
            let (source, range) = self.locate(&edit.place);
            if source != DOCUMENT {
                return None;
            }
            edits.push(TextEdit::new(range, edit.new_text.clone()));
        }
        Some(QuickFix {
            title: fix.title.clone(),
            edits,
            certainty: fix.certainty,
        })
    }

    fn related(&mut self, place: &Place, label: &str) -> Option<DiagnosticRelatedInformation> {
        let (source, range) = self.locate(place);
        let uri = match source {
            DOCUMENT => self.document.uri.clone(),
            _ => uri::from_path(self.model.provenance.editable.get(source)?.as_ref()?)?,
        };
        Some(DiagnosticRelatedInformation {
            location: Location::new(uri, range),
            message: label.to_owned(),
        })
    }

    /// The index of a place's source, and its range there.
    fn locate(&mut self, place: &Place) -> (usize, Range) {
        let index = self.model.sources.line_of(place.span.start).file;
        let source = &self.model.sources.files()[index];
        let bytes = source.offset_of(place.span.start)..source.offset_of(place.span.end);
        (index, self.positions[index].range(bytes))
    }

    /// The name by which the document includes a source. For an include of an include, the first name stands in.
    fn include_range(&mut self, source: usize) -> Range {
        *self.include_ranges.entry(source).or_insert_with(|| {
            let file = &self.model.sources.files()[source].name;
            let includes = &self.document.outline().includes;
            let text = self.document.text();
            let mut candidates = includes.iter();
            let name = candidates.find(|&name| names::same_stem(&text[name.clone()], file));
            let bytes = name.or(includes.first()).cloned().unwrap_or_default();
            self.positions[DOCUMENT].range(bytes)
        })
    }
}

fn diagnostic(problem: &Problem, range: Range) -> Diagnostic {
    let severity = match problem.severity() {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(NumberOrString::String(problem.code.name().to_owned())),
        source: Some(env!("CARGO_PKG_NAME").to_owned()),
        message: problem.message.clone(),
        ..Default::default()
    }
}
