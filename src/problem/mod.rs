//! What is wrong with a file, where it is, and how it could be mended.

mod code;
mod fix;
mod number;
mod place;
mod reporter;

pub use code::{Code, Severity};
pub use fix::{Certainty, Fix, SpanEdit, SpanFix, TextEdit};
pub use number::{TYPOGRAPHIC_DASHES, bad_number, with_decimal_point};
pub use place::{Place, RelatedPlace};
pub use reporter::{Finding, Reporter};

use crate::limits;
use crate::text::grouped;

/// One thing that is wrong with a model or, as the error of a load, the reason why there is no model.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Problem {
    /// Its kind, which also gives its severity and explanation.
    pub code: Code,
    /// The cause and the remedy, safe to print.
    pub message: String,
    /// The word at fault, or `None` for a problem with the whole file.
    pub place: Option<Place>,
    /// Other places that help to understand it, such as an earlier definition.
    pub related: Box<[RelatedPlace]>,
    /// A change to the text that would mend it, if one is known.
    pub fix: Option<Box<Fix>>,
    pub(crate) cause: Option<Cause>,
}

/// Tells apart the problems of one code that have different remedies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The file that is needed lies in a zip that the password does not open.
    LockedArchive,
    /// A sequence was given where a model was expected.
    IsSequence,
}

impl Problem {
    pub(crate) fn whole_file(code: Code, message: impl Into<String>) -> Self {
        Problem {
            code,
            message: message.into(),
            place: None,
            related: Box::default(),
            fix: None,
            cause: None,
        }
    }

    pub(crate) fn with_cause(mut self, cause: Cause) -> Self {
        self.cause = Some(cause);
        self
    }

    /// The refusal of a model in which the total of `what` is past a limit.
    pub(crate) fn past_limit(limit: u64, what: &str) -> Self {
        let message = format!("the model is past the limit of {} {what}", grouped(limit));
        Self::whole_file(Code::TooLarge, message)
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }
}

/// A model's problems, in the order of its text.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Vec<Problem>,
    counts: [usize; Severity::ALL.len()],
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
        for severity in Severity::ALL {
            self.counts[severity as usize] += more.count(severity);
        }
        let room = limits::PROBLEMS.saturating_sub(self.list.len());
        self.list.extend(more.list.into_iter().take(room));
        self.list
            .sort_by_key(|problem| problem.place.as_ref().map(|place| place.span.start));
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        let mut problems = Problems::default();
        problems.counts[problem.severity() as usize] = 1;
        problems.list.push(problem);
        problems
    }
}
