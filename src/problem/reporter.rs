//! Gathers problems during a load.

use super::place::Locator;
use super::{
    Cause, Certainty, Code, Fix, Problem, Problems, RelatedPlace, Severity, SpanFix, TextEdit,
};
use crate::limits;
use crate::source::{SourceOffset, Sources, Span};

/// This bounds the memory of one round of mending. Any further fixes are left for the next round.
const MOST_COLLECTED_FIXES: usize = 2_000_000;

/// What a problem points at. Callers pass a [`Span`], a [`SourceOffset`], or `None` for the whole file.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    WholeFile,
    /// The word that starts here. Vertices and faces keep no more than this.
    WordAt(SourceOffset),
    Span(Span),
}

impl Anchor {
    fn span(self, sources: &Sources) -> Option<Span> {
        match self {
            Anchor::WholeFile => None,
            Anchor::WordAt(offset) => Some(sources.word_at(offset)),
            Anchor::Span(span) => Some(span),
        }
    }
}

impl From<Span> for Anchor {
    fn from(span: Span) -> Self {
        Anchor::Span(span)
    }
}

impl From<SourceOffset> for Anchor {
    fn from(offset: SourceOffset) -> Self {
        Anchor::WordAt(offset)
    }
}

impl From<Option<SourceOffset>> for Anchor {
    fn from(offset: Option<SourceOffset>) -> Self {
        offset.map_or(Anchor::WholeFile, Anchor::WordAt)
    }
}

/// What a reader has to say about a problem, before its places have lines and columns.
#[derive(Debug)]
pub struct Finding {
    message: String,
    related: Vec<(Anchor, String)>,
    fix: Option<SpanFix>,
    cause: Option<Cause>,
}

impl Finding {
    pub fn new(message: impl Into<String>) -> Self {
        Finding {
            message: message.into(),
            related: Vec::new(),
            fix: None,
            cause: None,
        }
    }

    pub(crate) fn with_cause(mut self, cause: Option<Cause>) -> Self {
        self.cause = cause;
        self
    }

    pub fn with_related(mut self, anchor: impl Into<Anchor>, label: impl Into<String>) -> Self {
        self.related.push((anchor.into(), label.into()));
        self
    }

    pub fn with_fix(mut self, fix: impl Into<Option<SpanFix>>) -> Self {
        self.fix = fix.into();
        self
    }
}

impl From<String> for Finding {
    fn from(message: String) -> Self {
        Finding::new(message)
    }
}

#[derive(Debug)]
struct PendingProblem {
    code: Code,
    anchor: Anchor,
    finding: Finding,
}

/// Counts every problem, and keeps a bounded number of each severity.
#[derive(Debug, Default)]
pub struct Reporter {
    kept: [Vec<PendingProblem>; Severity::ALL.len()],
    counts: [usize; Severity::ALL.len()],
    /// Present while a script is being mended. It takes the fixes of problems that are not kept, too.
    certain_fixes: Option<Vec<SpanFix>>,
}

impl Reporter {
    pub fn collecting_fixes() -> Self {
        Reporter {
            certain_fixes: Some(Vec::new()),
            ..Reporter::default()
        }
    }

    /// Keeps a problem's fix if it is certain. `find` is only called if fixes are being collected.
    pub fn collect_fix(&mut self, find: impl FnOnce() -> Option<SpanFix>) {
        if let Some(fixes) = &mut self.certain_fixes
            && fixes.len() < MOST_COLLECTED_FIXES
            && let Some(fix) = find()
            && fix.certainty == Certainty::Certain
        {
            fixes.push(fix);
        }
    }

    pub fn into_certain_fixes(self) -> Vec<SpanFix> {
        self.certain_fixes.unwrap_or_default()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.counts[severity as usize]
    }

    /// `describe` gives a message or a whole [`Finding`]. It is only called if the problem is kept.
    #[cold]
    pub fn report<F: Into<Finding>>(
        &mut self,
        code: Code,
        anchor: impl Into<Anchor>,
        describe: impl FnOnce() -> F,
    ) {
        let severity = code.severity() as usize;
        self.counts[severity] += 1;
        if self.kept[severity].len() < limits::PROBLEMS {
            self.kept[severity].push(PendingProblem {
                code,
                anchor: anchor.into(),
                finding: describe().into(),
            });
        }
    }

    /// Puts the problems in the order of the text, and gives them their lines and columns.
    pub fn finish(self, sources: &Sources) -> Problems {
        let worst_first = self.kept.into_iter().flatten();
        let mut kept: Vec<_> = worst_first
            .take(limits::PROBLEMS)
            .map(|pending| (pending.anchor.span(sources), pending))
            .collect();
        kept.sort_by_key(|(span, _)| span.map(|span| span.start));

        let mut locator = Locator::new(sources);
        let mut list = Vec::with_capacity(kept.len());
        for (span, PendingProblem { code, finding, .. }) in kept {
            list.push(Problem {
                code,
                message: finding.message,
                cause: finding.cause,
                place: span.map(|span| locator.place(span)),
                related: locate_related(finding.related, sources, &mut locator),
                fix: finding.fix.map(|fix| locate_fix(fix, &mut locator)),
            });
        }
        Problems {
            list,
            counts: self.counts,
        }
    }
}

fn locate_related(
    related: Vec<(Anchor, String)>,
    sources: &Sources,
    locator: &mut Locator,
) -> Box<[RelatedPlace]> {
    let mut places = Vec::new();
    for (anchor, label) in related {
        if let Some(span) = anchor.span(sources) {
            let place = locator.place(span);
            places.push(RelatedPlace { place, label });
        }
    }
    places.into()
}

fn locate_fix(fix: SpanFix, locator: &mut Locator) -> Box<Fix> {
    let edits = fix.edits.into_iter().map(|(span, new_text)| TextEdit {
        place: locator.place(span),
        new_text,
    });
    Box::new(Fix {
        title: fix.title,
        edits: edits.collect(),
        certainty: fix.certainty,
    })
}
