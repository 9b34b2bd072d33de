//! Fixes, flipped faces, Undo and Redo: the only ways in which the window changes a model's file.

use super::{loading, questions};
use crate::app::event::Event;
use crate::app::services::{self, Services};
use crate::app::session::{
    Direction, MendCommand, MendOutcome, Notice, NoticeKind, PathPurpose, Proposal, Question,
    Session,
};
use crate::mend;
use crate::model::Model;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn apply(session: &mut Session, services: &mut Services, command: MendCommand) {
    let Some(document) = &session.document else {
        return;
    };
    let model = &document.model;
    let proposal = match command {
        MendCommand::Fix(index) => {
            let problem = document.problems.list().get(index);
            let fix = problem.and_then(|problem| problem.fix.as_deref());
            fix.and_then(|fix| Proposal::for_fix(model, fix))
        }
        MendCommand::FixCertain => Proposal::for_certain_fixes(model),
        MendCommand::FlipFace => {
            let face = document.face_to_flip();
            face.and_then(|face| Proposal::for_flip(model, face))
        }
        MendCommand::Undo => return replay(session, services, Direction::Undo),
        MendCommand::Redo => return replay(session, services, Direction::Redo),
    };
    let Some(proposal) = proposal else { return };
    // The user knows what a flip does, and sees it best in the model.
    if command == MendCommand::FlipFace && !proposal.needs_copy() {
        accept(session, services, proposal);
    } else {
        session.question = Some(Question::Mend(proposal));
    }
}

/// Makes a change that the user has agreed to. A script with no file of its own is copied first.
pub fn accept(session: &mut Session, services: &mut Services, proposal: Proposal) {
    if let Ok(path) = mend::editable_path(&proposal.model, proposal.file) {
        let path = path.to_owned();
        start(session, services, proposal, path);
    } else if let Some(document) = &mut session.document {
        let last_file = document.model.sources.files().len() - 1;
        document.shown_file = proposal.file.min(last_file);
        session.mending.awaiting_copy = Some(proposal);
        questions::show_dialog(session, services, PathPurpose::EditableCopy);
    }
}

/// Makes the change that was waiting for this copy of a model's source, and tells whether there was one.
pub fn continue_in_copy(
    session: &mut Session,
    services: &Services,
    model: &Arc<Model>,
    file: usize,
    copy: &Path,
) -> bool {
    let Some(proposal) = session.mending.awaiting_copy.take() else {
        return false;
    };
    if !Arc::ptr_eq(&proposal.model, model) || proposal.file != file {
        return false;
    }
    start(session, services, proposal, copy.to_owned());
    true
}

pub fn finish(session: &mut Session, services: &mut Services, outcome: MendOutcome) {
    session.mending.is_writing = false;
    match outcome {
        MendOutcome::Made(change) => {
            session.notify(&format!(
                "Done: {}. File > Undo takes it back.",
                change.title
            ));
            session.mending.remember(change);
        }
        MendOutcome::Replayed(direction, change) => {
            session.notify(&match direction {
                Direction::Undo => format!("Undone: {}", change.title),
                Direction::Redo => format!("Redone: {}", change.title),
            });
            session.mending.offer(direction.opposite(), change);
        }
        MendOutcome::NotMade(failure) => return report_refusal(session, &failure),
        MendOutcome::NotReplayed(direction, change, failure) => {
            session.mending.offer(direction, change);
            return report_refusal(session, &failure);
        }
    }
    loading::reload_document(session, services);
}

/// The usual cause is a save, whose reload must not take the notice away.
fn report_refusal(session: &mut Session, text: &str) {
    session.notice = Some(Notice::new(NoticeKind::LastingFailure, text));
}

fn start(session: &mut Session, services: &Services, proposal: Proposal, path: PathBuf) {
    session.mending.is_writing = true;
    let encoding = session.options.encoding;
    services
        .tasks
        .spawn(move || Event::Mended(services::mending::make(proposal, &path, encoding)));
}

fn replay(session: &mut Session, services: &Services, direction: Direction) {
    let Some(document) = &session.document else {
        return;
    };
    let Some(change) = session.mending.take(direction, &document.model) else {
        return;
    };
    session.mending.is_writing = true;
    services
        .tasks
        .spawn(move || Event::Mended(services::mending::replay(direction, change)));
}
