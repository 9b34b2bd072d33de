//! What lies in front of the whole window: the session's questions, the help, a large texture and the export.

mod export;
mod frame;
mod help;
mod proposal;
mod questions;
mod reference;
mod texture;

use crate::app::command::{Command, HelpPage};
use crate::app::session::{ExportChoices, Session};
use crate::tree::TextureId;
use egui::Ui;
use frame::DialogOutcome;
use questions::QuestionState;
use reference::ReferenceState;
use texture::TextureState;

#[derive(Default)]
pub struct DialogsState {
    question: QuestionState,
    export: Option<ExportChoices>,
    help: Option<HelpPage>,
    reference: ReferenceState,
    texture: Option<TextureState>,
}

impl DialogsState {
    /// Whether a dialog of the user interface's own is open, as opposed to a question.
    pub fn is_open(&self) -> bool {
        self.export.is_some() || self.help.is_some() || self.texture.is_some()
    }

    pub fn open_export(&mut self, session: &Session) {
        self.export = Some(ExportChoices::as_shown(session));
    }

    pub fn open_help(&mut self, page: HelpPage) {
        self.help = Some(page);
    }

    pub fn open_texture(&mut self, texture: TextureId) {
        self.texture = Some(TextureState::new(texture));
    }

    pub fn forget_textures(&mut self) {
        self.texture = None;
    }
}

pub fn show(state: &mut DialogsState, session: &Session, commands: &mut Vec<Command>, ui: &Ui) {
    if let Some(question) = &session.question {
        questions::show(&mut state.question, question, session, commands, ui);
        return;
    }
    state.question = QuestionState::default();

    let mut outcome = DialogOutcome::StaysOpen;
    if let Some(choices) = &mut state.export {
        outcome = export::show(choices, session, commands, ui);
    } else if let Some(page) = &mut state.help {
        outcome = help::show(page, &mut state.reference, ui);
    } else if let Some(texture) = &mut state.texture {
        outcome = match session.viewed() {
            Some(document) => texture::show(texture, document, commands, ui),
            None => DialogOutcome::Closed,
        };
    }
    if outcome == DialogOutcome::Closed {
        *state = DialogsState::default();
        ui.ctx().request_repaint();
    }
}
