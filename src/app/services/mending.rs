//! The work of changing a script and of undoing or redoing that, which runs on a worker.

use crate::app::session::{Direction, MadeChange, MendOutcome, Proposal};
use crate::mend::{Rewrite, ScriptFile};
use crate::text::{Encoding, Quoted};
use crate::{output, panics};
use std::path::Path;

/// Makes a proposal's edits in the file at `path`, which must still hold the text that they are for.
pub fn make(proposal: Proposal, path: &Path, encoding: Encoding) -> MendOutcome {
    let written = panics::catch(|| write(&proposal, path, encoding));
    match written.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(rewrite) => MendOutcome::Made(MadeChange {
            title: proposal.title,
            rewrite,
        }),
        Err(error) => MendOutcome::NotMade(not_changed(path, &error)),
    }
}

pub fn replay(direction: Direction, change: MadeChange) -> MendOutcome {
    let rewrite = match direction {
        Direction::Undo => change.rewrite.clone().reversed(),
        Direction::Redo => change.rewrite.clone(),
    };
    let cause = match output::rewrite(&rewrite) {
        Ok(()) => return MendOutcome::Replayed(direction, change),
        Err(output::RewriteError::Changed) => {
            "it has been edited since, and that work would be lost".to_owned()
        }
        Err(error) => error.to_string(),
    };
    MendOutcome::NotReplayed(direction, change, not_changed(&rewrite.path, &cause))
}

fn write(proposal: &Proposal, path: &Path, encoding: Encoding) -> anyhow::Result<Rewrite> {
    let file = ScriptFile::read(path, proposal.source(), encoding)?;
    let rewrite = file.with_edits(&proposal.edits)?;
    output::rewrite(&rewrite)?;
    Ok(rewrite)
}

fn not_changed(path: &Path, cause: &dyn std::fmt::Display) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!("{} is not changed: {cause}", Quoted(&name))
}
