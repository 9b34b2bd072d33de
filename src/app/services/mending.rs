//! The work of changing a script and of undoing that, which runs on a worker.

use crate::app::session::{MadeChange, MendOutcome, Proposal};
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

pub fn undo(change: MadeChange) -> MendOutcome {
    let reversed = change.rewrite.clone().reversed();
    match output::rewrite(&reversed) {
        Ok(()) => MendOutcome::Undone {
            title: change.title,
        },
        Err(output::RewriteError::Changed) => {
            let cause = "it has been edited since, and that work would be lost";
            MendOutcome::NotUndone(change, not_changed(&reversed.path, &cause))
        }
        Err(error) => MendOutcome::NotUndone(change, not_changed(&reversed.path, &error)),
    }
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
