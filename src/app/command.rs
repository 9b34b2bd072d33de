//! All that a panel, a key or a drop can ask for.

pub use super::gallery_command::GalleryCommand;

use super::session::{Choice, Light, MendCommand, PathPurpose, Switch, Theme, ViewSize};
use crate::assets::{Origin, Password};
use crate::camera::{ViewPreset, WalkInput};
use crate::render::Lighting;
use crate::text::Encoding;
use crate::tree::{NodeId, TextureId};
use glam::DVec2;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Opens models, folders, sequences and images.
    Open(Vec<PathBuf>),
    /// Opens a file that is known to be a model.
    OpenModel(PathBuf),
    /// As `Open`, but a folder that has a missing texture becomes a texture folder.
    Drop(Vec<PathBuf>),
    /// Opens the sample with this index in `SAMPLES`.
    OpenSample(usize),
    /// Opens the previous or the next model of the folder or the gallery.
    Browse(Step),
    Reload,
    Close,
    Quit,
    /// Shows the system's file dialog.
    AskForPath(PathPurpose),
    TypePath,
    ChooseEditor,
    ChooseEncoding,
    ChooseEntry,
    /// Replies to the session's question.
    Answer(Answer),
    /// Opens the editor at the selected line.
    Edit,
    CopyScreenshot,
    /// Puts text on the clipboard. `what` says what it is, as in "3 problems".
    CopyText {
        text: String,
        what: String,
    },
    ForgetTextureFolder(PathBuf),
    DismissNotice,
    /// Asks for pictures of these models, the most urgent first, in place of all asked for before.
    WantThumbnails {
        models: Vec<Origin>,
        pixels: u32,
    },
    /// Goes between the open model and its gallery.
    SwitchScreen,
    Gallery(GalleryCommand),
    /// Leaves what the user is in: the ruler, the walk, the selection, and at last the model.
    Escape,
    Mend(MendCommand),
    Camera(CameraCommand),
    Select(SelectCommand),
    Playback(PlaybackCommand),
    Setting(SettingCommand),
    Ui(UiCommand),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Cancel,
    Path(PathBuf),
    Password(Password),
    Entry(String),
    Editor(String),
    Encoding(Encoding),
    Overwrite,
    Mend,
}

/// Positions are in the picture, as `Viewpoint` describes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraCommand {
    Resize(ViewSize),
    Fit,
    FitSelection,
    Face(ViewPreset),
    /// Orbits, or turns the head while walking, by angles in radians.
    Turn(DVec2),
    Pan(DVec2),
    Zoom {
        factor: f64,
        position: DVec2,
    },
    /// Orbits around the surface at this position from now on, or walks up to it.
    Focus(DVec2),
    ToggleWalking,
    /// The keys that are held while walking.
    Steer(WalkInput),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectCommand {
    Choose(Choice),
    /// Chooses a line, and shows the source panel.
    Reveal(Choice),
    /// A click at a position in the picture. It selects a face, or places an end of the ruler.
    Click(DVec2),
    Clear,
    /// Shows another of the model's files in the source panel.
    ShowFile(usize),
    StepLine(Step),
    StepProblem(Step),
    Hide,
    Solo,
    ShowAll,
    ToggleHidden(NodeId),
    ToggleRuler,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    /// Plays the sequence with this index among the document's choices.
    Start(usize),
    PlayOrPause,
    Rest,
    GoToFrame(u32),
    StepFrame(Step),
    SetSpeed(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingCommand {
    Toggle(Switch),
    SwitchOn(Switch),
    Light(Light),
    Lighting(Lighting),
    NextLighting,
    Background(Option<[u8; 3]>),
    Theme(Theme),
    FieldOfView(f64),
    TileSide(f32),
    ClearRecent,
}

/// What changes only the panels' own state. The session never hears of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UiCommand {
    Find,
    CopyProblems,
    ShowExport,
    ShowLightTab,
    ShowHelp(HelpPage),
    /// Opens the large view of a texture.
    ShowTexture(TextureId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelpPage {
    Guide,
    Commands,
    Keys,
    About,
}

impl Command {
    pub const fn toggle(switch: Switch) -> Command {
        Command::Setting(SettingCommand::Toggle(switch))
    }

    pub const fn switch_on(switch: Switch) -> Command {
        Command::Setting(SettingCommand::SwitchOn(switch))
    }

    pub const fn choose(choice: Choice) -> Command {
        Command::Select(SelectCommand::Choose(choice))
    }
}
