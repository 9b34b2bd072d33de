//! All that is drawn with egui.
//!
//! A panel reads the session, changes only its own state, and pushes commands for anything else.
//! Nothing outside this module reads a panel's state.

mod dialogs;
mod keys;
mod layout;
mod panels;
mod theme;
mod units;
mod viewport;
mod widgets;

#[cfg(test)]
pub use viewport::Pane;
pub use viewport::current_view;

use super::command::{Command, UiCommand};
use super::session::{Screen, Session, Switch, Theme};
use dialogs::DialogsState;
use egui::{Context, TextureId, Ui};
use keys::Keyboard;
use layout::LayoutState;
use panels::PanelsState;
use panels::sidebar::SidebarTab;

/// The colour to which the platform clears the window. The welcome page and the gallery paint none of their own,
/// since that takes most of a frame without a graphics card.
pub fn page_color(ctx: &Context) -> egui::Color32 {
    theme::Palette::of_context(ctx).page
}

/// What the user interface remembers between frames.
#[derive(Default)]
pub struct UiState {
    layout: LayoutState,
    panels: PanelsState,
    dialogs: DialogsState,
    keyboard: Keyboard,
    /// Where the platform draws the 3D view. Without a GPU there is none, and no thumbnails either.
    view_texture: Option<TextureId>,
}

impl UiState {
    pub fn new(ctx: &Context, theme: Theme) -> UiState {
        theme::install(ctx);
        theme::choose(ctx, theme);
        UiState::default()
    }

    pub fn set_view_texture(&mut self, texture: TextureId) {
        self.view_texture = Some(texture);
    }

    /// Lets go of all textures, which a new graphics device does not have.
    pub fn forget_textures(&mut self) {
        self.panels.forget_textures();
        self.dialogs.forget_textures();
    }

    /// Draws the whole window, and returns what the user asked for.
    pub fn show(&mut self, session: &Session, ui: &mut Ui) -> Vec<Command> {
        let mut commands = Vec::new();
        let ctx = ui.ctx().clone();
        theme::choose(&ctx, session.settings.theme);

        let has_dialog = session.question.is_some() || self.dialogs.is_open();
        let timeline = self.panels.timeline.scrubber_id();
        self.keyboard
            .read(session, has_dialog, timeline, &mut commands, &ctx);

        self.panels.follow(session);
        layout::show(
            &mut self.layout,
            &mut self.panels,
            self.view_texture,
            session,
            &mut commands,
            ui,
        );
        dialogs::show(&mut self.dialogs, session, &mut commands, ui);
        self.keyboard.note_focus(&ctx);

        // Thumbnails need a second device, whose start would hold up the first frame.
        let is_first_frame = ctx.cumulative_frame_nr() == 0;
        if is_first_frame {
            ctx.request_repaint();
        }
        if is_first_frame || self.view_texture.is_none() {
            commands.retain(|command| !matches!(command, Command::WantThumbnails { .. }));
        }
        commands
    }

    /// Carries out a command that concerns only the panels. It may lead to one for the session.
    pub fn apply(&mut self, command: UiCommand, session: &Session) -> Option<Command> {
        match command {
            UiCommand::Find if session.screen == Screen::Gallery => {
                self.panels.gallery.focus_filter();
                None
            }
            UiCommand::Find => {
                self.panels.source.focus_search();
                Some(Command::switch_on(Switch::Source))
            }
            UiCommand::CopyProblems => Some(self.panels.problems.copy_command(session.viewed()?)),
            UiCommand::ShowExport => {
                self.dialogs.open_export(session);
                None
            }
            UiCommand::ShowLightTab => {
                self.panels.sidebar.tab = SidebarTab::Light;
                Some(Command::switch_on(Switch::Sidebar))
            }
            UiCommand::ShowHelp(page) => {
                self.dialogs.open_help(page);
                None
            }
            UiCommand::ShowTexture(texture) => {
                self.dialogs.open_texture(texture);
                None
            }
        }
    }
}
