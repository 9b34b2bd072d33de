//! Changes to the settings.

use crate::app::command::SettingCommand;
use crate::app::session::{Session, Switch};
use crate::render::Lighting;

pub fn apply(session: &mut Session, command: SettingCommand) {
    let settings = &mut session.settings;
    match command {
        SettingCommand::Toggle(switch) => {
            settings.set(switch, !settings.is_on(switch));
            if switch == Switch::Figure && session.navigator.walker.is_none() {
                // The person may stand outside the picture, or be far taller than the model.
                session.navigator.glide();
                session.navigator.start_fitting();
            }
        }
        SettingCommand::SwitchOn(switch) => settings.set(switch, true),
        SettingCommand::Light(light) => settings.light = light,
        SettingCommand::Lighting(lighting) => settings.lighting = lighting,
        SettingCommand::NextLighting => {
            let mut later = Lighting::ALL
                .into_iter()
                .skip_while(|&kind| kind != settings.lighting);
            settings.lighting = later.nth(1).unwrap_or_default();
        }
        SettingCommand::Background(color) => settings.background = color,
        SettingCommand::Theme(theme) => settings.theme = theme,
        SettingCommand::FieldOfView(degrees) => settings.set_field_of_view(degrees),
        SettingCommand::TileSide(points) => settings.set_tile_side(points),
        SettingCommand::ClearRecent => settings.clear_recent(),
    }
}
