//! What each action does, and when it can.

use super::actions::{Action, Step};
use super::dialogs::Purpose;
use super::document::Document;
use super::panels::prompts::Prompt;
use super::panels::sidebar::Tab;
use super::saving::Screenshot;
use super::selection::Choice;
use super::settings::Switch;
use super::state::{App, Screen};
use crate::scene::Scene;
use crate::source::LineId;
use crate::text::counted;

impl App {
    pub(super) fn can(&self, action: Action) -> bool {
        use Action::*;
        let viewed = self.viewed();
        match action {
            Open | OpenFolder | TypePath | ChooseEditor | AddTextureFolder | Quit | Keys => true,
            Close => self.document.is_some() || self.gallery.is_some(),
            Gallery if self.screen == Screen::Gallery => self.document.is_some(),
            Gallery => {
                self.gallery.is_some()
                    || viewed.is_some_and(|open| open.request.origin.path().is_some())
            }
            Find => viewed.is_some() || self.screen == Screen::Gallery,
            Deselect => {
                viewed.is_some_and(|open| open.selection.is_some() || self.gallery.is_some())
            }
            FitSelection | Hide | Solo => viewed.and_then(Document::selected_node).is_some(),
            ShowAll => viewed.is_some_and(|open| open.hidden.contains(&true)),
            GoToProblem(_) | CopyProblems => {
                viewed.is_some_and(|open| !open.problems.list().is_empty())
            }
            Play | Rest => viewed.is_some_and(|open| open.player.is_some()),
            _ => viewed.is_some(),
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        if !self.can(action) {
            return;
        }
        match action {
            Action::Open => self.ask(Purpose::Models),
            Action::OpenFolder => self.ask(Purpose::Folder),
            Action::OpenSequence => self.ask(Purpose::Sequence),
            Action::AddTextureFolder => self.ask(Purpose::TextureFolder),
            Action::Export => self.ask(Purpose::Export),
            Action::SaveScreenshot => self.ask(Purpose::Screenshot),
            Action::CopyScreenshot => self.screenshot = Some(Screenshot::Clipboard),
            Action::TypePath => self.ask_by_typing(Purpose::Models),
            Action::Reload => self.reload(&[]),
            Action::Browse(step) => self.step(step),
            Action::Gallery => self.switch_gallery(),
            Action::Edit => self.edit(),
            Action::ChooseEditor => {
                self.prompt = Some(Prompt::Editor {
                    typed: self.settings.editor.clone(),
                    failure: None,
                });
            }
            Action::Keys => self.prompt = Some(Prompt::Keys),
            Action::Close => self.close(),
            Action::Quit => self.is_quitting = true,
            Action::Toggle(switch) => self.settings.set(switch, !self.settings.is_on(switch)),
            Action::LightAndBackground => {
                self.settings.set(Switch::Sidebar, true);
                self.panels.tab = Tab::Light;
            }
            Action::Find if self.screen == Screen::Gallery => {
                self.panels.gallery.wants_focus = true
            }
            Action::Find => {
                self.settings.set(Switch::Source, true);
                self.panels.source.search.wants_focus = true;
            }
            Action::Deselect if self.viewed().is_some_and(|open| open.selection.is_none()) => {
                self.switch_gallery()
            }
            _ => self.perform_on_model(action),
        }
    }

    fn perform_on_model(&mut self, action: Action) {
        let Some(document) = &mut self.document else {
            return;
        };
        let (navigator, aspect) = (&mut self.navigator, self.panels.aspect);
        let selected = document
            .selection
            .as_ref()
            .map(|selection| selection.nodes.clone())
            .unwrap_or_default();
        match action {
            Action::Fit => {
                document.fit(navigator.glide(), aspect);
                (navigator.keeps_fit, navigator.fitted_aspect) = (true, Some(aspect));
            }
            Action::FitSelection => {
                let camera = navigator.glide();
                camera.fit(aspect, |view| document.selected_bounds(view));
                // Some of what is around it helps to tell where it is.
                camera.distance *= 1.4;
                navigator.keeps_fit = false;
            }
            Action::Look(view) => {
                navigator.glide().face(view);
                navigator.fitted_aspect = None;
            }
            Action::Hide => document.set_hidden(&selected, true),
            Action::Solo => document.solo(&selected),
            Action::ShowAll => document.set_hidden(&[Scene::ROOT], false),
            Action::Deselect => document.select(None),
            Action::Play => document
                .player
                .iter_mut()
                .for_each(|player| player.play_or_pause()),
            Action::Rest => document.play(None),
            Action::GoToLine(step) => {
                let from = document.selected_line();
                let LineId { file, index } = from.unwrap_or(LineId {
                    file: self.panels.source.file,
                    index: 0,
                });
                let index = if step == Step::Back {
                    index.saturating_sub(1)
                } else {
                    index + usize::from(from.is_some())
                };
                let last = document.model.sources.files()[file].line_count() - 1;
                document.select(Some(Choice::Line(LineId {
                    file,
                    index: index.min(last),
                })));
            }
            Action::GoToProblem(step) => self.go_to_problem(step),
            Action::CopyProblems => {
                let (text, count) = self.panels.problems.as_text(document);
                self.ctx.copy_text(text);
                self.tell(format!("Copied {}", counted(count, "problem")));
            }
            _ => {}
        }
    }

    fn go_to_problem(&mut self, step: Step) {
        let Some(document) = &mut self.document else {
            return;
        };
        let places = document
            .problems
            .list()
            .iter()
            .filter_map(|problem| problem.place.as_ref());
        let mut lines: Vec<_> = places
            .map(|place| document.model.sources.line_of(place.span.start))
            .collect();
        if step == Step::Back {
            lines.reverse();
        }
        let from = document.selected_line();
        let is_beyond = |&&line: &&_| {
            from.is_none_or(|from| {
                if step == Step::Back {
                    line < from
                } else {
                    line > from
                }
            })
        };
        document.select(
            lines
                .iter()
                .find(is_beyond)
                .or(lines.first())
                .map(|&line| Choice::Line(line)),
        );
        self.settings.set(Switch::Problems, true);
        self.settings.set(Switch::Source, true);
    }

    fn close(&mut self) {
        if self.screen == Screen::Gallery {
            (self.gallery, self.screen) = (None, Screen::Model);
            return;
        }
        (self.document, self.load, self.notice) = (None, None, None);
        self.screen = if self.gallery.is_some() {
            Screen::Gallery
        } else {
            Screen::Model
        };
        self.watch();
    }
}
