//! The sidebar's tab for the lighting and the background.

use crate::app::command::{Command, SettingCommand};
use crate::app::session::{Light, Settings, Switch};
use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::{on_click, weak};
use crate::render::Lighting;
use egui::{Button, Frame, ScrollArea, Slider, SliderClamping, Ui};

const SECTION_GAP: f32 = 12.0;
/// The width of the number beside a slider.
const VALUE_WIDTH: f32 = 62.0;

pub fn show(settings: &Settings, commands: &mut Vec<Command>, ui: &mut Ui) {
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            Frame::new().inner_margin(10).show(ui, |ui| {
                lighting(settings, commands, ui);
                ui.add_space(SECTION_GAP);
                light(settings, commands, ui);
                ui.add_space(SECTION_GAP);
                background(settings, commands, ui);
            });
        });
}

fn lighting(settings: &Settings, commands: &mut Vec<Command>, ui: &mut Ui) {
    ui.label(weak("Lighting"));
    for kind in Lighting::ALL {
        let button = ui
            .radio(settings.lighting == kind, kind.title())
            .on_hover_text(kind.description());
        on_click(
            button,
            Command::Setting(SettingCommand::Lighting(kind)),
            commands,
        );
    }
}

fn light(settings: &Settings, commands: &mut Vec<Command>, ui: &mut Ui) {
    let mut light = settings.light;
    ui.spacing_mut().slider_width = (ui.available_width() - VALUE_WIDTH).max(40.0);
    let across = Slider::new(&mut light.across, -180.0..=180.0)
        .suffix("°")
        .max_decimals(0);
    labelled("Light from left or right", across, ui);
    let up = Slider::new(&mut light.up, -90.0..=90.0)
        .suffix("°")
        .max_decimals(0);
    labelled("Light from below or above", up, ui);
    let ambient = Slider::new(&mut light.ambient, 0.0..=2.5).max_decimals(2);
    labelled("Ambient level", ambient, ui);
    checkbox(
        "Fixed to the world",
        Switch::LightFixedToWorld,
        settings,
        commands,
        ui,
    );
    if ui
        .add_enabled(light != Light::default(), Button::new("Reset the light"))
        .clicked()
    {
        light = Light::default();
    }
    if light != settings.light {
        commands.push(Command::Setting(SettingCommand::Light(light)));
    }
}

fn labelled(name: &str, slider: Slider<'_>, ui: &mut Ui) {
    let label = ui.label(weak(name));
    ui.add(slider.clamping(SliderClamping::Edits))
        .labelled_by(label.id);
}

fn background(settings: &Settings, commands: &mut Vec<Command>, ui: &mut Ui) {
    ui.label(weak("Background"));
    let mut background = settings.background;
    ui.horizontal(|ui| {
        let [red, green, blue, _] = Palette::of(ui).view.to_array();
        let mut color = background.unwrap_or([red, green, blue]);
        if ui
            .color_edit_button_srgb(&mut color)
            .accessible_name("Background colour")
            .changed()
        {
            background = Some(color);
        }
        ui.selectable_value(&mut background, None, "As the theme");
    });
    if background != settings.background {
        commands.push(Command::Setting(SettingCommand::Background(background)));
    }
    checkbox("Gradient", Switch::Gradient, settings, commands, ui);
    checkbox("Ground shadow", Switch::Shadow, settings, commands, ui);
}

fn checkbox(
    label: &str,
    switch: Switch,
    settings: &Settings,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let mut is_on = settings.is_on(switch);
    on_click(
        ui.checkbox(&mut is_on, label),
        Command::toggle(switch),
        commands,
    );
}
