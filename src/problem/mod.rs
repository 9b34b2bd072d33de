//! What is wrong with a file, and where.

mod code;
mod number;

pub use code::{Code, Severity};
pub use number::bad_number;

use crate::limits;
use crate::source::{LineId, SourceOffset, Sources};
use crate::text::grouped;
use std::sync::Arc;

/// One thing that is wrong with a model or, as the error of a load, the reason why there is no model.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    /// Its kind, which also gives its severity and explanation.
    pub code: Code,
    /// The cause and the remedy, safe to print.
    pub message: String,
    /// Where it is, or `None` for a problem with the whole file.
    pub place: Option<Place>,
}

/// The place of a [`Problem`].
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The model's own file, or one that it includes.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    pub(crate) source_offset: SourceOffset,
}

impl Problem {
    pub(crate) fn whole_file(code: Code, message: impl Into<String>) -> Self {
        Problem {
            code,
            message: message.into(),
            place: None,
        }
    }

    /// The refusal of a model in which the total of `what` is past a limit.
    pub(crate) fn past_limit(limit: u64, what: &str) -> Self {
        Self::whole_file(
            Code::TooLarge,
            format!("the model is past the limit of {} {what}", grouped(limit)),
        )
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }
}

/// Gathers problems during a load, and keeps a bounded number of each severity.
#[derive(Debug, Default)]
pub struct Reporter {
    kept: [Vec<(Option<SourceOffset>, Code, String)>; 3],
    counts: [usize; 3],
}

impl Reporter {
    /// The message is only worked out if the problem is kept.
    #[cold]
    pub fn report(
        &mut self,
        code: Code,
        source_offset: impl Into<Option<SourceOffset>>,
        message: impl FnOnce() -> String,
    ) {
        let severity = code.severity() as usize;
        self.counts[severity] += 1;
        if self.kept[severity].len() < limits::PROBLEMS {
            self.kept[severity].push((source_offset.into(), code, message()));
        }
    }

    /// Puts the problems in the order of the text, and gives them their lines and columns.
    pub fn finish(self, sources: &Sources) -> Problems {
        let mut kept: Vec<_> = self
            .kept
            .into_iter()
            .flatten()
            .take(limits::PROBLEMS)
            .collect();
        kept.sort_by_key(|&(source_offset, ..)| source_offset);

        // Counting on from the last problem keeps one enormous line from costing its length each time.
        let mut last: Option<(LineId, usize, usize)> = None;
        let mut locate = |source_offset| {
            let line = sources.line_of(source_offset);
            let source = &sources.files()[line.file];
            let (from, column) = match last {
                Some((same, offset, column)) if same == line => (offset, column),
                _ => (source.line_range(line.index).start, 1),
            };
            let offset = source.offset_of(source_offset);
            let column = column + source.text[from..offset].chars().count();
            last = Some((line, offset, column));
            Place {
                file: source.name.clone(),
                line: line.number(),
                column,
                source_offset,
            }
        };
        let list = kept
            .into_iter()
            .map(|(source_offset, code, message)| Problem {
                code,
                message,
                place: source_offset.map(&mut locate),
            });
        Problems {
            list: list.collect(),
            counts: self.counts,
        }
    }
}

/// A model's problems, in the order of its text.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Vec<Problem>,
    counts: [usize; 3],
}

impl Problems {
    /// The problems that were kept: up to 10,000, errors before others.
    pub fn list(&self) -> &[Problem] {
        &self.list
    }

    /// How many there are of a severity, kept or not.
    pub fn count(&self, severity: Severity) -> usize {
        self.counts[severity as usize]
    }

    /// How many were not kept.
    pub fn omitted(&self) -> usize {
        self.counts.iter().sum::<usize>() - self.list.len()
    }

    /// Adds more problems of the same model, as far as there is room.
    pub fn merge(&mut self, more: Problems) {
        let room = limits::PROBLEMS.saturating_sub(self.list.len());
        self.list.extend(more.list.into_iter().take(room));
        self.list
            .sort_by_key(|problem| problem.place.as_ref().map(|place| place.source_offset));
        self.counts = std::array::from_fn(|severity| self.counts[severity] + more.counts[severity]);
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        let counts = Severity::ALL.map(|severity| usize::from(severity == problem.severity()));
        Problems {
            list: vec![problem],
            counts,
        }
    }
}
