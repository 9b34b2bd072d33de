//! Makes all certain fixes of a script. This takes several rounds, since a fix may uncover another problem: the
//! arguments of `Colour 255 0 0` are only read once its command is spelt right.

use super::{MendError, replacements};
use crate::problem::{Problem, Reporter, Severity, SpanEdit, SpanFix};
use crate::progress::Progress;
use crate::rwx::{self, CommandKind};
use crate::scene::Scene;
use crate::source::Sources;
use crate::text::Encoding;
use crate::tree::Tree;

/// A script's bytes after its certain fixes.
pub struct Mended {
    pub bytes: Vec<u8>,
    pub fixes: usize,
}

/// Mending the result again changes nothing, and it has no more errors than the script had.
pub fn mend_certain(bytes: &[u8], encoding: Encoding) -> Result<Mended, MendError> {
    let mut best = MendedText::check(bytes.to_vec(), encoding).map_err(MendError::Unreadable)?;
    // A block that begins or ends where none did can part faces from their vertices. Such fixes are judged apart, so
    // that the good which the others do cannot hide that harm.
    for scope in [Scope::NoBlocks, Scope::All] {
        if let Some(draft) = best.after_all_rounds(scope, encoding)?
            && draft.errors <= best.errors
        {
            best = draft;
        }
    }
    Ok(Mended {
        bytes: best.bytes,
        fixes: best.fixes_made,
    })
}

/// Which fixes are made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    NoBlocks,
    All,
}

/// A script as it stands between two rounds.
struct MendedText {
    bytes: Vec<u8>,
    sources: Sources,
    errors: usize,
    fixes_to_make: Vec<SpanFix>,
    fixes_made: usize,
}

impl MendedText {
    /// Reads the script alone. Its textures and includes have no bearing on a certain fix.
    fn check(bytes: Vec<u8>, encoding: Encoding) -> Result<MendedText, Problem> {
        let sources = Sources::new("", encoding.decode(bytes.clone()));
        let mut tree = Tree::default();
        let mut problems = Reporter::collecting_fixes();
        let progress = Progress::default();
        rwx::read(sources.main(), &mut tree, &mut problems, &progress)?;
        Scene::build(tree, &mut problems)?;
        Ok(MendedText {
            bytes,
            sources,
            errors: problems.count(Severity::Error),
            fixes_to_make: problems.into_certain_fixes(),
            fixes_made: 0,
        })
    }

    /// `None` if there is nothing to do.
    fn after_all_rounds(
        &self,
        scope: Scope,
        encoding: Encoding,
    ) -> Result<Option<MendedText>, MendError> {
        let mut latest = None;
        // Each fix takes away a fault and puts in none of its own, so the rounds come to an end.
        loop {
            let current = latest.as_ref().unwrap_or(self);
            match current.next_round(scope, encoding)? {
                Some(next) => latest = Some(next),
                None => return Ok(latest),
            }
        }
    }

    /// `None` if there is nothing to do, or if the script would then be past a limit.
    fn next_round(
        &self,
        scope: Scope,
        encoding: Encoding,
    ) -> Result<Option<MendedText>, MendError> {
        let mut fixes: Vec<&SpanFix> = self.fixes_to_make.iter().collect();
        if scope == Scope::NoBlocks {
            fixes.retain(|fix| !writes_block_command(fix));
        }
        if fixes.is_empty() {
            return Ok(None);
        }
        let edits: Vec<SpanEdit> = fixes.iter().flat_map(|fix| &fix.edits).cloned().collect();
        let bytes = encoding.splice(&self.bytes, &replacements(self.sources.main(), &edits));
        let Ok(mut next) = MendedText::check(bytes.ok_or(MendError::Unencodable)?, encoding) else {
            return Ok(None);
        };
        next.fixes_made = self.fixes_made + fixes.len();
        Ok(Some(next))
    }
}

fn writes_block_command(fix: &SpanFix) -> bool {
    let words = fix.edits.iter().map(|(_, new_text)| new_text.as_str());
    let mut commands = words.filter_map(CommandKind::parse);
    commands.any(|command| command.begins_block() || command.ends_block())
}
