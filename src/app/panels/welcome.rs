//! What the window shows while nothing is open.

use super::widgets::{WHOLE_TEXTURE, named, paint_line, weak};
use crate::app::actions::Action;
use crate::app::samples::{SAMPLES, Sample};
use crate::app::state::App;
use crate::app::theme::{self, Palette};
use crate::text::printable;
use egui::{
    Align2, Button, Color32, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder,
    vec2,
};

const WIDTH: f32 = 600.0;
const RECENT_SHOWN: usize = 4;

pub fn show(app: &mut App, ui: &mut Ui) {
    let (area, palette) = (ui.max_rect(), Palette::of(ui));
    ui.painter().rect_filled(area, 0, palette.page);
    // The samples' cards would only flash by.
    if app.is_busy() {
        return;
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(((area.height() - 520.0) * 0.42).max(14.0));
        let column = ui
            .available_rect_before_wrap()
            .shrink2(vec2(((area.width() - WIDTH) / 2.0).max(16.0), 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            heading(app, ui);
            ui.add_space(22.0);
            ui.label(weak("SAMPLES"));
            samples(app, ui);
            recent(app, ui);
        });
    });
}

fn heading(app: &mut App, ui: &mut Ui) {
    let icon = app.panels.icon.get_or_insert_with(|| {
        let icon = crate::app::icon();
        let pixels = egui::ColorImage::from_rgba_unmultiplied(
            [icon.width() as usize, icon.height() as usize],
            &icon,
        );
        ui.ctx().load_texture("icon", pixels, Default::default())
    });
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(vec2(64.0, 64.0));
        ui.painter()
            .image(icon.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add_space(2.0);
            ui.label(RichText::new("rwxview").size(30.0));
            ui.weak("See a RenderWare script or an XPGL model, and what is wrong with it.");
        });
    });
    ui.add_space(16.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 7.0);
        let offered = [
            (Action::Open, "Open a model…"),
            (Action::OpenFolder, "Browse a folder…"),
            (Action::TypePath, "Type a path…"),
        ];
        for (action, label) in offered {
            let fill = if action == Action::Open {
                Palette::of(ui).chosen
            } else {
                Palette::of(ui).raised
            };
            app.asked.extend(
                ui.add(Button::new(label).fill(fill))
                    .clicked()
                    .then_some(action),
            );
        }
    });
    ui.label(weak(
        "Or drop a model, a zip or a folder on this window. Press ? for the keys.",
    ));
}

fn samples(app: &mut App, ui: &mut Ui) {
    let columns = if ui.available_width() < 520.0 { 2 } else { 3 };
    let width = (ui.available_width() - 6.0 * (columns - 1) as f32) / columns as f32;
    for row in SAMPLES.chunks(columns) {
        ui.horizontal(|ui| {
            for sample in row {
                if card(ui, sample, width.floor()) {
                    app.open_sample(sample);
                }
            }
        });
    }
}

fn card(ui: &mut Ui, sample: &Sample, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 54.0), Sense::click());
    let (palette, is_lit) = (Palette::of(ui), response.hovered() || response.has_focus());
    let edge = Stroke::new(1.0, if is_lit { palette.accent } else { palette.line });
    ui.painter()
        .rect(rect, 6, palette.panel, edge, StrokeKind::Inside);
    let inner: Rect = rect.shrink2(vec2(12.0, 9.0));
    paint_line(
        ui,
        inner,
        Align2::LEFT_TOP,
        sample.title,
        theme::body(),
        palette.text,
    );
    paint_line(
        ui,
        inner,
        Align2::LEFT_BOTTOM,
        sample.about,
        theme::small(),
        palette.weak,
    );
    named(response, sample.title)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
}

fn recent(app: &mut App, ui: &mut Ui) {
    if !app.settings.recent.is_empty() {
        ui.add_space(18.0);
        ui.label(weak("RECENT"));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for path in app
        .settings
        .recent
        .iter()
        .take(RECENT_SHOWN)
        .cloned()
        .collect::<Vec<_>>()
    {
        ui.horizontal(|ui| {
            let link = ui.link(printable(
                &path.file_name().unwrap_or_default().to_string_lossy(),
            ));
            let folder = printable(&crate::assets::folder_of(&path).to_string_lossy());
            ui.add(egui::Label::new(weak(folder)).truncate());
            if link.clicked() {
                app.open_paths(vec![path]);
            }
        });
    }
}
