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
    let mut draft = Draft::check(bytes.to_vec(), encoding).map_err(MendError::Unreadable)?;
    let mut fixes = 0;
    // Each fix takes away a fault and puts in none of its own, so the rounds come to an end.
    while let Some(next) = draft.next_round(encoding)? {
        fixes += draft.fixes.len();
        draft = next;
    }
    Ok(Mended {
        bytes: draft.bytes,
        fixes,
    })
}

/// A script as it stands between two rounds.
struct Draft {
    bytes: Vec<u8>,
    sources: Sources,
    errors: usize,
    fixes: Vec<SpanFix>,
}

impl Draft {
    /// Reads the script alone. Its textures and includes have no bearing on a certain fix.
    fn check(bytes: Vec<u8>, encoding: Encoding) -> Result<Draft, Problem> {
        let sources = Sources::new("", encoding.decode(bytes.clone()));
        let mut tree = Tree::default();
        let mut problems = Reporter::collecting_fixes();
        let progress = Progress::default();
        rwx::read(sources.main(), &mut tree, &mut problems, &progress)?;
        Scene::build(tree, &mut problems)?;
        Ok(Draft {
            bytes,
            sources,
            errors: problems.count(Severity::Error),
            fixes: problems.into_certain_fixes(),
        })
    }

    /// The next draft, if there is one. The fixes that led to it are left in `self.fixes`.
    fn next_round(&mut self, encoding: Encoding) -> Result<Option<Draft>, MendError> {
        if let Some(next) = self.try_fixes(encoding)? {
            return Ok(Some(next));
        }
        // A block that begins or ends where none did can part faces from their vertices. That is the author's to decide.
        self.fixes.retain(|fix| !writes_block_command(fix));
        self.try_fixes(encoding)
    }

    /// The draft with `self.fixes` made, unless there are none or they do harm.
    fn try_fixes(&self, encoding: Encoding) -> Result<Option<Draft>, MendError> {
        if self.fixes.is_empty() {
            return Ok(None);
        }
        let edits = self.fixes.iter().flat_map(|fix| &fix.edits);
        let edits: Vec<SpanEdit> = edits.cloned().collect();
        let bytes = encoding.splice(&self.bytes, &replacements(self.sources.main(), &edits));
        let next = Draft::check(bytes.ok_or(MendError::Unencodable)?, encoding).ok();
        Ok(next.filter(|next| next.errors <= self.errors))
    }
}

fn writes_block_command(fix: &SpanFix) -> bool {
    let words = fix.edits.iter().map(|(_, new_text)| new_text.as_str());
    let mut commands = words.filter_map(CommandKind::parse);
    commands.any(|command| command.begins_block() || command.ends_block())
}
