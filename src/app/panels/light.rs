//! The light, the background and the theme.

use super::widgets::weak;
use crate::app::settings::{Light, Settings, Theme};
use crate::app::theme::Palette;
use egui::{Frame, ScrollArea, Slider, Ui};

pub fn show(settings: &mut Settings, ui: &mut Ui) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(10).show(ui, |ui| {
            light(&mut settings.light, ui);
            ui.add_space(14.0);
            ui.label(weak("Background"));
            ui.horizontal(|ui| {
                let [red, green, blue, _] = Palette::of(ui).view.to_array();
                let mut color = settings.background.unwrap_or([red, green, blue]);
                if ui
                    .color_edit_button_srgb(&mut color)
                    .accessible_name("Background colour")
                    .changed()
                {
                    settings.background = Some(color);
                }
                ui.selectable_value(&mut settings.background, None, "As the theme");
            });
            ui.add_space(14.0);
            ui.label(weak("Theme"));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (theme, name) in [
                    (Theme::System, "System"),
                    (Theme::Light, "Light"),
                    (Theme::Dark, "Dark"),
                ] {
                    ui.selectable_value(&mut settings.theme, theme, name);
                }
            });
        });
    });
}

fn light(light: &mut Light, ui: &mut Ui) {
    ui.spacing_mut().slider_width = (ui.available_width() - 62.0).max(40.0);
    let mut slider = |name: &str, slider: Slider<'_>| {
        let label = ui.label(weak(name));
        ui.add(slider.clamping(egui::SliderClamping::Edits))
            .labelled_by(label.id);
    };
    slider(
        "Light from left or right",
        Slider::new(&mut light.across, -180.0..=180.0)
            .suffix("°")
            .max_decimals(0),
    );
    slider(
        "Light from below or above",
        Slider::new(&mut light.up, -90.0..=90.0)
            .suffix("°")
            .max_decimals(0),
    );
    slider(
        "Ambient level",
        Slider::new(&mut light.ambient, 0.0..=2.5).max_decimals(2),
    );
    if ui
        .add_enabled(
            *light != Light::default(),
            egui::Button::new("Reset the light"),
        )
        .clicked()
    {
        *light = Light::default();
    }
}
