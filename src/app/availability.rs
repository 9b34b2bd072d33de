//! When a command can be given, and whether what it switches is on.

use super::command::{
    CameraCommand, Command, GalleryCommand, PlaybackCommand, SelectCommand, SettingCommand,
    UiCommand,
};
use super::session::{Document, PathPurpose, Screen, Session, Switch};

impl Command {
    /// A command that is not available is grey in the menus, and its keys do nothing.
    pub fn is_available(&self, session: &Session) -> bool {
        let viewed = session.viewed();
        let is_gallery = session.screen == Screen::Gallery;
        let has_part_selected = viewed.and_then(Document::selected_node).is_some();
        let has_problems = viewed.is_some_and(|document| !document.problems.list().is_empty());
        match self {
            Command::Open(_)
            | Command::OpenModel(_)
            | Command::CopyText { .. }
            | Command::Drop(_)
            | Command::OpenSample(_)
            | Command::Quit
            | Command::AskForPath(
                PathPurpose::NewModel
                | PathPurpose::Models
                | PathPurpose::Folder
                | PathPurpose::TextureFolder,
            )
            | Command::TypePath
            | Command::ChooseEditor
            | Command::ChooseEncoding
            | Command::Answer(_)
            | Command::ForgetTextureFolder(_)
            | Command::DismissNotice
            | Command::WantThumbnails { .. }
            | Command::Setting(SettingCommand::Theme(_) | SettingCommand::ClearRecent)
            | Command::Ui(UiCommand::ShowHelp(_)) => true,

            Command::Gallery(GalleryCommand::FindUsers(_)) if !is_gallery => {
                viewed.is_some_and(|document| document.request.origin.path().is_some())
            }
            Command::Gallery(_)
            | Command::Setting(
                SettingCommand::Toggle(Switch::GalleryList) | SettingCommand::TileSide(_),
            ) => is_gallery,
            Command::AskForPath(PathPurpose::Gallery(output)) => {
                is_gallery
                    && session
                        .gallery
                        .as_ref()
                        .is_some_and(|gallery| gallery.can_save(*output))
            }
            Command::Close => session.latest_origin().is_some() || session.gallery.is_some(),
            Command::Browse(_) | Command::Reload => {
                !is_gallery && session.latest_origin().is_some()
            }
            Command::Edit => viewed.is_some() || (!is_gallery && session.failed_load.is_some()),
            Command::SwitchScreen if is_gallery => session.document.is_some(),
            Command::SwitchScreen => {
                let has_folder =
                    viewed.is_some_and(|document| document.request.origin.path().is_some());
                session.gallery.is_some() || has_folder
            }
            Command::Escape => viewed.is_some_and(|document| {
                let is_in_a_mode = session.ruler.is_some() || session.navigator.walker.is_some();
                is_in_a_mode || document.selection.is_some() || session.gallery.is_some()
            }),
            Command::Camera(CameraCommand::FitSelection)
            | Command::Select(SelectCommand::Hide | SelectCommand::Solo) => has_part_selected,
            Command::Select(SelectCommand::ShowAll) => {
                viewed.is_some_and(|document| document.hidden.contains(&true))
            }
            Command::Select(SelectCommand::StepProblem(_))
            | Command::Ui(UiCommand::CopyProblems) => has_problems,
            Command::Mend(command) => {
                viewed.is_some_and(|document| session.mending.allows(*command, document))
            }
            Command::Playback(PlaybackCommand::Start(_)) => viewed.is_some(),
            Command::Playback(PlaybackCommand::PlayOrPause) => viewed.is_some_and(|document| {
                document.playback.is_some() || !document.sequences.is_empty()
            }),
            Command::Playback(_) => viewed.is_some_and(|document| document.playback.is_some()),
            Command::Ui(UiCommand::Find) => viewed.is_some() || is_gallery,

            Command::AskForPath(_)
            | Command::ChooseEntry
            | Command::CopyScreenshot
            | Command::Camera(_)
            | Command::Select(_)
            | Command::Setting(_)
            | Command::Ui(_) => viewed.is_some(),
        }
    }

    /// Whether the command has a tick in a menu, or is lit in the toolbar.
    pub fn is_on(&self, session: &Session) -> bool {
        match *self {
            Command::Setting(SettingCommand::Toggle(switch)) => session.settings.is_on(switch),
            Command::Setting(SettingCommand::Theme(theme)) => session.settings.theme == theme,
            Command::Setting(SettingCommand::Lighting(lighting)) => {
                session.settings.lighting == lighting
            }
            Command::Camera(CameraCommand::ToggleWalking) => session.navigator.walker.is_some(),
            Command::Select(SelectCommand::ToggleRuler) => session.ruler.is_some(),
            _ => false,
        }
    }
}
