//! The dialogs in which the user answers the session's questions.

use super::frame::{self, DialogOutcome, Pressed};
use super::proposal;
use crate::app::command::{Answer, Command};
use crate::app::session::{Locked, PendingLoad, Question, Save, SaveContents, Session};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::{self, Rows};
use crate::app::ui::widgets::{paint_line, weak};
use crate::assets::names;
use crate::problem::Severity;
use crate::text::{Encoding, counted, printable};
use egui::{Align2, Key, TextEdit, Ui, vec2};
use std::mem::{Discriminant, discriminant};
use std::path::PathBuf;

const WIDTH: f32 = 460.0;
const ROW_HEIGHT: f32 = 26.0;
const MOST_ROWS_IN_SIGHT: usize = 14;
/// The height of the words above a list.
const LIST_INTRODUCTION_HEIGHT: f32 = 60.0;

/// The encodings that old tools saved scripts in, by the languages that they serve.
const ENCODINGS: &[(&str, &str)] = &[
    ("Unicode", "UTF-8"),
    ("Western European", "windows-1252"),
    ("Central European", "windows-1250"),
    ("Cyrillic", "windows-1251"),
    ("Greek", "windows-1253"),
    ("Turkish", "windows-1254"),
    ("Hebrew", "windows-1255"),
    ("Arabic", "windows-1256"),
    ("Baltic", "windows-1257"),
    ("Thai", "windows-874"),
    ("Japanese", "Shift_JIS"),
    ("Simplified Chinese", "GBK"),
    ("Traditional Chinese", "Big5"),
    ("Korean", "EUC-KR"),
];

#[derive(Default)]
pub struct QuestionState {
    /// The kind of question that the rest of this belongs to.
    kind: Option<Discriminant<Question>>,
    typed: String,
    list: Rows,
}

pub fn show(
    state: &mut QuestionState,
    question: &Question,
    session: &Session,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    if state.kind != Some(discriminant(question)) {
        let typed = match question {
            Question::Path {
                suggestion: Some(path),
                ..
            } => path.to_string_lossy().into_owned(),
            Question::Editor { .. } => session.settings.editor.clone(),
            _ => String::new(),
        };
        *state = QuestionState {
            kind: Some(discriminant(question)),
            typed,
            list: Rows::default(),
        };
    }

    let mut answer = None;
    let outcome = frame::show(title(question), WIDTH, ui, |ui| {
        answer = body(state, question, session, ui)
    });
    if outcome == DialogOutcome::Closed {
        answer = answer.or(Some(Answer::Cancel));
    }
    if let Some(answer) = answer {
        // The same question may come straight back, and must not hold the last password.
        *state = QuestionState::default();
        commands.push(Command::Answer(answer));
    }
}

fn title(question: &Question) -> &'static str {
    match question {
        Question::Path { purpose, .. } => purpose.title(),
        Question::Password { .. } => "An archive is locked",
        Question::Entry => "Pick a model",
        Question::Editor { .. } => "Choose an editor",
        Question::Encoding => "Text encoding",
        Question::Overwrite(_) | Question::OverwriteFromGallery { .. } => "Replace this file?",
        Question::Mend(_) => "Make this change?",
    }
}

fn body(
    state: &mut QuestionState,
    question: &Question,
    session: &Session,
    ui: &mut Ui,
) -> Option<Answer> {
    match question {
        Question::Path { .. } => {
            let to_answer = |typed: &str| typed_path(typed).map_or(Answer::Cancel, Answer::Path);
            ask_for_text(&mut state.typed, "Path", Echo::Plain, to_answer, ui)
        }
        Question::Password {
            load,
            locked,
            was_wrong,
        } => {
            explain_password(load, *locked, *was_wrong, ui);
            let to_answer = |typed: &str| Answer::Password(typed.to_owned().into());
            ask_for_text(&mut state.typed, "Password", Echo::Hidden, to_answer, ui)
        }
        Question::Editor { failure } => {
            if let Some(failure) = failure {
                complain(&printable(failure), ui);
            }
            ui.label("Type the command that starts your editor, or nothing to have one found.");
            ui.label(weak("Well-known editors need only their name. For others: myeditor --line {line} {file}"));
            ask_for_text(
                &mut state.typed,
                "Command",
                Echo::Plain,
                |typed| Answer::Editor(typed.to_owned()),
                ui,
            )
        }
        Question::Mend(change) => {
            if frame::is_enter_pressed(ui) {
                return Some(Answer::Mend);
            }
            proposal::show(change, ui);
            buttons(proposal::accept_label(change), Answer::Mend, ui)
        }
        Question::Entry => pick_entry(&mut state.list, session, ui),
        Question::Encoding => pick_encoding(&mut state.list, session.options.encoding, ui),
        Question::OverwriteFromGallery { file, .. } => {
            ui.label(format!("{} exists.", printable(&file.to_string_lossy())));
            ui.label(weak("What it holds now will be lost."));
            buttons("Replace", Answer::Overwrite, ui)
        }
        Question::Overwrite(save) => {
            explain_overwrite(save, ui);
            buttons("Replace", Answer::Overwrite, ui)
        }
    }
}

fn complain(text: &str, ui: &mut Ui) {
    ui.colored_label(Palette::of(ui).severity(Severity::Error), text);
}

fn explain_overwrite(save: &Save, ui: &mut Ui) {
    let path = printable(&save.path.to_string_lossy());
    let is_script = matches!(save.contents, SaveContents::Script { .. });
    if is_script {
        ui.label(format!("{path} exists, and may have been edited."));
    } else {
        ui.label(format!("{path} exists, and rwxview did not write it."));
    }
    if is_script && names::is_zip(&path) {
        ui.label(weak("The script in it will be lost. Its other files stay."));
    } else {
        ui.label(weak("What it holds now will be lost."));
    }
}

fn explain_password(load: &PendingLoad, locked: Locked, was_wrong: bool, ui: &mut Ui) {
    let name = printable(&load.request.origin.file_name());
    ui.label(match locked {
        Locked::Model => format!("Type the password of {name}."),
        Locked::Images => format!("Type the password of the zipped images of {name}."),
    });
    ui.label(weak(
        "It is remembered until this window closes, and is never saved.",
    ));
    if was_wrong {
        complain("The last password does not open it.", ui);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Echo {
    Plain,
    Hidden,
}

fn ask_for_text(
    typed: &mut String,
    name: &str,
    echo: Echo,
    to_answer: impl Fn(&str) -> Answer,
    ui: &mut Ui,
) -> Option<Answer> {
    ui.add_space(4.0);
    let field = TextEdit::singleline(typed)
        .password(echo == Echo::Hidden)
        .hint_text(name);
    ui.add(field.desired_width(f32::INFINITY).margin(6))
        .accessible_name(name)
        .request_focus();
    let clicked = buttons("OK", to_answer(typed), ui);
    if ui.input(|input| input.key_pressed(Key::Enter)) {
        return Some(to_answer(typed));
    }
    clicked
}

fn buttons(label: &str, answer: Answer, ui: &mut Ui) -> Option<Answer> {
    match frame::buttons(label, ui)? {
        Pressed::Confirm => Some(answer),
        Pressed::Cancel => Some(Answer::Cancel),
    }
}

fn pick_entry(list: &mut Rows, session: &Session, ui: &mut Ui) -> Option<Answer> {
    let Some(document) = &session.document else {
        return Some(Answer::Cancel);
    };
    let provenance = &document.model.provenance;
    let entries = &provenance.entries;
    let name = printable(&document.request.origin.file_name());
    ui.label(format!("{name} holds {}.", counted(entries.len(), "model")));
    let describe = |index: usize| {
        (
            printable(&entries[index]),
            provenance.entry.as_ref() == Some(&entries[index]),
        )
    };
    let index = pick(list, entries.len(), describe, ui)?;
    Some(Answer::Entry(entries[index].clone()))
}

fn pick_encoding(list: &mut Rows, current: Encoding, ui: &mut Ui) -> Option<Answer> {
    ui.label("Choose the language in which names and passwords were written.");
    ui.label(weak("It holds for all models until this window closes."));
    let describe = |index: usize| {
        let (languages, label) = ENCODINGS[index];
        (
            format!("{languages} ({label})"),
            Encoding::for_label(label) == Some(current),
        )
    };
    let (_, label) = ENCODINGS[pick(list, ENCODINGS.len(), describe, ui)?];
    Encoding::for_label(label).map(Answer::Encoding)
}

/// Lists `count` rows, each with its name and whether it is the current one. Returns the one clicked.
fn pick(
    list: &mut Rows,
    count: usize,
    describe: impl Fn(usize) -> (String, bool),
    ui: &mut Ui,
) -> Option<usize> {
    let needed = ROW_HEIGHT * count.min(MOST_ROWS_IN_SIGHT) as f32;
    let height = needed.min(frame::room(ui).y - LIST_INTRODUCTION_HEIGHT);
    let mut picked = None;
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        list.show(ui, ROW_HEIGHT, count, |ui, index, rect| {
            let (name, is_current) = describe(index);
            if rows::clickable(ui, index, rect, is_current, &name).clicked() {
                picked = Some(index);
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
    });
    picked
}

/// A path as people paste it: perhaps in quotes, and perhaps starting at `~`.
fn typed_path(typed: &str) -> Option<PathBuf> {
    let unquoted = typed.trim().trim_matches(['"', '\'']);
    if unquoted.is_empty() {
        return None;
    }
    let path = PathBuf::from(unquoted);
    if let Ok(within_home) = path.strip_prefix("~")
        && let Some(home) = std::env::home_dir()
    {
        return Some(home.join(within_home));
    }
    Some(path)
}
