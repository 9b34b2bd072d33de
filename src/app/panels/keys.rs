//! The sheet of keys and gestures.

use crate::app::actions::MENUS;
use crate::app::theme::Palette;
use egui::{RichText, ScrollArea, Sides, Ui};

const GESTURES: &[(&str, &str)] = &[
    ("Orbit", "Drag"),
    ("Pan", "Right, middle or Shift drag"),
    ("Zoom", "Wheel or pinch"),
    ("Select a face", "Click"),
    ("Orbit around a point", "Double-click"),
    ("Scroll a list", "Wheel, Page keys, Home, End"),
];

pub fn show(ui: &mut Ui) {
    let keyed = |menu: &crate::app::actions::Menu| {
        let rows = menu.entries().map(|entry| {
            (
                entry.label.trim_end_matches('…'),
                entry.action.keys(ui.ctx()),
            )
        });
        (
            menu.title,
            rows.filter(|(_, keys)| !keys.is_empty())
                .collect::<Vec<_>>(),
        )
    };
    let mouse = (
        "Mouse",
        GESTURES
            .iter()
            .map(|&(what, how)| (what, how.to_owned()))
            .collect(),
    );
    let sections: Vec<_> = [mouse].into_iter().chain(MENUS.iter().map(keyed)).collect();
    let count = ((ui.available_width() / 230.0) as usize).max(1);
    let each = sections
        .iter()
        .map(|(_, rows)| rows.len() + 2)
        .sum::<usize>()
        .div_ceil(count);

    let height = ui.ctx().content_rect().height() - 110.0;
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(24.0, 1.0);
            ui.spacing_mut().interact_size.y = 16.0;
            ui.columns(count, |columns| {
                let mut filled = 0;
                for (title, rows) in &sections {
                    let ui = &mut columns[((filled + rows.len() / 2) / each).min(count - 1)];
                    filled += rows.len() + 2;
                    ui.add_space(8.0);
                    ui.label(RichText::new(*title).color(Palette::of(ui).accent));
                    for (what, keys) in rows {
                        Sides::new().show(
                            ui,
                            |ui| ui.small(*what),
                            |ui| ui.label(super::widgets::weak(keys)),
                        );
                    }
                }
            });
        });
}
