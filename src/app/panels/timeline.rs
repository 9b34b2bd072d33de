//! The controls of an avatar's animation.

use super::widgets::{Icon, weak, with_keys};
use crate::app::actions::Action;
use crate::app::document::Document;
use crate::app::settings::Switch;
use crate::app::state::App;
use crate::text::{counted, printable};
use egui::{Button, ComboBox, DragValue, RichText, Slider, Ui};

/// Names of tracks that are listed on hover.
const TRACKS_LISTED: usize = 60;

pub fn is_wanted(document: &Document) -> bool {
    document.is_avatar || document.player.is_some()
}

pub fn show(app: &mut App, ui: &mut Ui) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        chooser(app, ui);
        let Some(player) = app
            .document
            .as_mut()
            .and_then(|document| document.player.as_mut())
        else {
            return;
        };
        let (icon, name) = if player.is_playing {
            (Icon::Pause, "Pause")
        } else {
            (Icon::Play, "Play")
        };
        app.asked.extend(
            with_keys(icon.button(ui, name), Action::Play)
                .clicked()
                .then_some(Action::Play),
        );
        let duration = player.sequence.duration();
        let has_clock = ui.available_width() > 190.0;
        ui.spacing_mut().slider_width =
            (ui.available_width() - if has_clock { 96.0 } else { 4.0 }).max(10.0);
        let scrubber = Slider::new(&mut player.time, 0.0..=duration)
            .show_value(false)
            .smart_aim(false);
        let scrubber = ui
            .add(scrubber.clamping(egui::SliderClamping::Edits))
            .accessible_name("Time");
        player.is_playing &= !scrubber.dragged();
        if has_clock {
            ui.add(
                egui::Label::new(weak(format!("{:.2} of {duration:.2} s", player.time))).truncate(),
            );
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for switch in [Switch::Skeleton, Switch::Loop, Switch::InPlace] {
            let action = Action::Toggle(switch);
            let button = Button::selectable(
                app.settings.is_on(switch),
                RichText::new(action.label()).small(),
            );
            app.asked.extend(
                with_keys(ui.add(button), action)
                    .clicked()
                    .then_some(action),
            );
        }
        let Some(player) = app
            .document
            .as_mut()
            .and_then(|document| document.player.as_mut())
        else {
            return;
        };
        let speed = DragValue::new(&mut player.speed)
            .range(0.05..=4.0)
            .speed(0.01)
            .max_decimals(2)
            .suffix("× speed");
        ui.add(speed).accessible_name("Speed");
        if !player.idle_tracks.is_empty() {
            let names = printable(
                &player.idle_tracks[..player.idle_tracks.len().min(TRACKS_LISTED)].join(", "),
            );
            let text = format!(
                "No joint for {}: {names:.2000}",
                counted(player.idle_tracks.len(), "track")
            );
            ui.add(egui::Label::new(weak(text)).truncate());
        }
    });
}

fn chooser(app: &mut App, ui: &mut Ui) {
    let Some(document) = &app.document else {
        return;
    };
    let current = document.player.as_ref().map(|player| player.label.as_str());
    let (shown, mut picked) = (printable(current.unwrap_or(Action::Rest.label())), None);
    let chooser = ComboBox::from_id_salt("sequence")
        .selected_text(format!("{shown:.18}"))
        .width(110.0)
        .height(380.0);
    let list = chooser.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for action in [Action::Rest, Action::OpenSequence] {
            app.asked.extend(
                ui.selectable_label(false, action.label())
                    .clicked()
                    .then_some(action),
            );
        }
        for section in document.offers.chunk_by(|a, b| a.section == b.section) {
            ui.separator();
            ui.label(weak(printable(&section[0].section)));
            for offer in section {
                let label = format!("{:.60}", printable(&offer.label));
                let button = ui.add_enabled(
                    offer.item.is_some(),
                    Button::selectable(current == Some(&offer.label), label),
                );
                if button
                    .on_disabled_hover_text("Its file is not in the seqs folder")
                    .clicked()
                {
                    picked = offer.item.clone().map(|item| (offer.label.clone(), item));
                }
            }
        }
    });
    list.response.accessible_name("Sequence");
    picked
        .into_iter()
        .for_each(|(label, item)| app.start_sequence(Some(label), item));
}
