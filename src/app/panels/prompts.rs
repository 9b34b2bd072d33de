//! The questions that the window asks by itself.

use super::rows::{self, Rows};
use super::widgets::{Icon, paint_line, weak};
use crate::app::dialogs::Purpose;
use crate::app::loading::{Reason, Request};
use crate::app::state::App;
use crate::app::theme::{self, Palette};
use crate::problem::Severity;
use crate::text::{counted, printable};
use egui::{Align, Align2, Id, Key, Layout, Modal, Sides, TextEdit, Ui};
use std::path::PathBuf;

pub enum Prompt {
    Path {
        purpose: Purpose,
        typed: String,
    },
    Password {
        request: Request,
        reason: Reason,
        locked: Locked,
        typed: String,
    },
    /// Which of a zip's models to show.
    Entry(Rows),
    Editor {
        typed: String,
        failure: Option<String>,
    },
    Keys,
}

/// What needs a password.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Locked {
    Model,
    /// The model, for which one has been tried.
    SnapshotOptions,
    Textures,
}

enum Reply {
    Confirm,
    Cancel,
}

impl Prompt {
    fn title(&self) -> &'static str {
        match self {
            Prompt::Path { purpose, .. } => purpose.title(),
            Prompt::Password { .. } => "An archive is locked",
            Prompt::Entry(_) => "Pick a model",
            Prompt::Editor { .. } => "Choose an editor",
            Prompt::Keys => "Keys and mouse",
        }
    }
}

pub fn show(app: &mut App, ui: &Ui) {
    let Some(mut prompt) = app.prompt.take() else {
        return;
    };
    let width = if matches!(prompt, Prompt::Keys) {
        860.0_f32
    } else {
        460.0
    }
    .min(ui.ctx().content_rect().width() - 60.0);
    let frame = egui::Frame::popup(ui.style()).inner_margin(16);
    let modal = Modal::new(Id::unique(prompt.title()))
        .frame(frame)
        .show(ui.ctx(), |ui| {
            ui.set_width(width);
            let close = |ui: &mut Ui| Icon::Close.button(ui, "Close").clicked();
            let (_, is_closed) = Sides::new().show(ui, |ui| ui.heading(prompt.title()), close);
            body(app, ui, &mut prompt).or(is_closed.then_some(Reply::Cancel))
        });
    let is_dismissed = modal.should_close();
    match modal.inner.or(is_dismissed.then_some(Reply::Cancel)) {
        None => app.prompt = Some(prompt),
        Some(Reply::Cancel) => ui.ctx().request_repaint(),
        Some(Reply::Confirm) => {
            confirm(app, prompt);
            ui.ctx().request_repaint();
        }
    }
}

fn body(app: &mut App, ui: &mut Ui, prompt: &mut Prompt) -> Option<Reply> {
    let complain = |ui: &mut Ui, text: &str| {
        _ = ui.colored_label(Palette::of(ui).severity(Severity::Error), text)
    };
    match prompt {
        Prompt::Path { typed, .. } => ask(ui, TextEdit::singleline(typed), "Path"),
        Prompt::Password {
            request,
            locked,
            typed,
            ..
        } => {
            let part = if *locked == Locked::Textures {
                "the zipped images of "
            } else {
                ""
            };
            ui.label(format!(
                "Type the password of {part}{}.",
                printable(&request.origin.file_name())
            ));
            ui.label(weak(
                "It is remembered until this window closes, and is never saved.",
            ));
            if *locked == Locked::SnapshotOptions {
                complain(ui, "The last password does not open it.");
            }
            ask(ui, TextEdit::singleline(typed).password(true), "Password")
        }
        Prompt::Editor { typed, failure } => {
            failure
                .iter()
                .for_each(|failure| complain(ui, &printable(failure)));
            ui.label("Type the command that starts your editor, or nothing to have one found.");
            ui.label(weak("Well-known editors need only their name. For others: myeditor --line {line} {file}"));
            ask(ui, TextEdit::singleline(typed), "Command")
        }
        Prompt::Entry(list) => entries(app, ui, list),
        Prompt::Keys => {
            super::keys::show(ui);
            None
        }
    }
}

fn ask(ui: &mut Ui, edit: TextEdit<'_>, name: &str) -> Option<Reply> {
    ui.add_space(4.0);
    ui.add(edit.hint_text(name).desired_width(f32::INFINITY).margin(6))
        .accessible_name(name)
        .request_focus();
    ui.add_space(4.0);
    let layout = Layout::right_to_left(Align::Center);
    let buttons = ui.allocate_ui_with_layout([ui.available_width(), 24.0].into(), layout, |ui| {
        let is_confirmed = ui
            .add(egui::Button::new("OK").min_size([70.0, 24.0].into()))
            .clicked();
        match ui
            .add(egui::Button::new("Cancel").min_size([70.0, 24.0].into()))
            .clicked()
        {
            true => Some(Reply::Cancel),
            false => (is_confirmed || ui.input(|input| input.key_pressed(Key::Enter)))
                .then_some(Reply::Confirm),
        }
    });
    buttons.inner
}

fn entries(app: &mut App, ui: &mut Ui, list: &mut Rows) -> Option<Reply> {
    const ROW: f32 = 26.0;
    let Some(document) = &app.document else {
        return Some(Reply::Cancel);
    };
    let (provenance, mut picked) = (&document.model.provenance, None);
    let count = provenance.entries.len();
    ui.label(format!(
        "{} holds {}.",
        printable(&document.request.origin.file_name()),
        counted(count, "model")
    ));
    ui.allocate_ui(
        [ui.available_width(), ROW * count.min(9) as f32].into(),
        |ui| {
            list.show(ui, ROW, count, |ui, index, rect| {
                let entry = &provenance.entries[index];
                let (name, is_shown) = (printable(entry), provenance.entry.as_ref() == Some(entry));
                if rows::clickable(ui, index, rect, is_shown, &name).clicked() {
                    picked = Some(entry.clone());
                }
                paint_line(
                    ui,
                    rect.shrink(6.0),
                    Align2::LEFT_CENTER,
                    &name,
                    theme::body(),
                    Palette::of(ui).text,
                );
            });
        },
    );
    let mut request = document.request.clone();
    request.options.entry = Some(picked?);
    app.load(request, Reason::Opened(None));
    Some(Reply::Confirm)
}

fn confirm(app: &mut App, prompt: Prompt) {
    match prompt {
        Prompt::Path { purpose, typed } => {
            app.answer(purpose, typed_path(&typed).into_iter().collect())
        }
        Prompt::Password {
            request,
            reason,
            typed,
            ..
        } => {
            app.given.options.password = Some(typed.into());
            app.check_gallery();
            app.load(request, reason);
        }
        Prompt::Editor { typed, failure } => {
            app.settings.editor = typed;
            failure.into_iter().for_each(|_| app.edit());
        }
        Prompt::Entry(_) | Prompt::Keys => {}
    }
}

/// A path as people paste it: perhaps in quotes, perhaps starting at `~`.
fn typed_path(typed: &str) -> Option<PathBuf> {
    let path = PathBuf::from(
        Some(typed.trim().trim_matches(['"', '\''])).filter(|path| !path.is_empty())?,
    );
    let in_home = path
        .strip_prefix("~")
        .ok()
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Some(in_home.unwrap_or(path))
}
