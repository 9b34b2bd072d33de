//! Which problems the panel lists: those that pass the filter, with their repeats folded away.

use crate::app::session::{Document, Revision};
use crate::problem::{Code, Problem, Severity};
use foldhash::{HashMap, HashSet};

#[derive(Clone, Default, PartialEq)]
pub struct ProblemFilter {
    pub text: String,
    muted: Vec<Severity>,
}

impl ProblemFilter {
    pub fn is_muted(&self, severity: Severity) -> bool {
        self.muted.contains(&severity)
    }

    pub fn toggle_muted(&mut self, severity: Severity) {
        if self.is_muted(severity) {
            self.muted.retain(|&muted| muted != severity);
        } else {
            self.muted.push(severity);
        }
    }

    /// The problems that pass, each with its index. The text may be in a code, a message or a line.
    pub fn passing<'a>(&self, document: &'a Document) -> Vec<(usize, &'a Problem)> {
        let wanted = self.text.trim().to_lowercase();
        let holds_wanted = |text: &str| text.to_lowercase().contains(&wanted);
        let mut passing = Vec::new();
        for (index, problem) in document.problems.list().iter().enumerate() {
            let is_on_line = || {
                let place = problem.place.as_ref();
                place.is_some_and(|place| {
                    holds_wanted(&document.model.sources.excerpt(place.span).text)
                })
            };
            let is_match =
                holds_wanted(problem.code.name()) || holds_wanted(&problem.message) || is_on_line();
            if is_match && !self.is_muted(problem.severity()) {
                passing.push((index, problem));
            }
        }
        passing
    }
}

/// Problems that differ only in their numbers are repeats of one another.
#[derive(PartialEq, Eq, Hash)]
struct RepeatKey {
    code: Code,
    message_without_digits: String,
}

impl RepeatKey {
    fn of(problem: &Problem) -> RepeatKey {
        let message_without_digits = problem
            .message
            .replace(|character: char| character.is_ascii_digit(), "");
        RepeatKey {
            code: problem.code,
            message_without_digits,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    None,
    /// This many repeats of the row's problem are not listed.
    Folded(usize),
    /// Its repeats follow it.
    Unfolded,
    /// The row's problem is itself a repeat.
    IsOne,
}

pub struct ProblemRow {
    /// Its index among the document's problems.
    pub problem: usize,
    pub repeats: Repeats,
}

#[derive(Default)]
pub struct ProblemRows {
    unfolded: HashSet<RepeatKey>,
    rows: Vec<ProblemRow>,
    rows_for: Option<(Revision, ProblemFilter)>,
}

impl ProblemRows {
    pub fn toggle_fold(&mut self, problem: &Problem) {
        let key = RepeatKey::of(problem);
        if !self.unfolded.remove(&key) {
            self.unfolded.insert(key);
        }
        self.rows_for = None;
    }

    /// Errors come first, and each severity is in the order of the text.
    pub fn rows(&mut self, document: &Document, filter: &ProblemFilter) -> &[ProblemRow] {
        let wanted = Some((document.revisions.problems, filter.clone()));
        if self.rows_for == wanted {
            return &self.rows;
        }
        self.rows_for = wanted;

        let mut groups = HashMap::<RepeatKey, Vec<usize>>::default();
        for (index, problem) in filter.passing(document) {
            groups
                .entry(RepeatKey::of(problem))
                .or_default()
                .push(index);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(key, indices)| (key.code.severity(), indices.first().copied()));

        self.rows.clear();
        for (key, indices) in groups {
            let Some((&first, others)) = indices.split_first() else {
                continue;
            };
            let repeats = if others.is_empty() {
                Repeats::None
            } else if self.unfolded.contains(&key) {
                Repeats::Unfolded
            } else {
                Repeats::Folded(others.len())
            };
            self.rows.push(ProblemRow {
                problem: first,
                repeats,
            });
            if repeats == Repeats::Unfolded {
                self.rows.extend(others.iter().map(|&problem| ProblemRow {
                    problem,
                    repeats: Repeats::IsOne,
                }));
            }
        }
        &self.rows
    }
}
