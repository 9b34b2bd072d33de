//! The grid of thumbnails.

use super::rows::Rows;
use super::widgets::{self, WHOLE_TEXTURE, named, paint_line, paint_severity, weak};
use crate::app::gallery::{Gallery, Health, Wanting};
use crate::app::loading::Reason;
use crate::app::state::App;
use crate::app::theme::{self, Palette};
use crate::assets::{Origin, names};
use crate::text::{counted, grouped};
use egui::{Align2, Color32, ComboBox, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

const PICTURE: f32 = 144.0;
const TILE: egui::Vec2 = vec2(PICTURE + 16.0, PICTURE + 38.0);

#[derive(Default)]
pub struct GalleryView {
    pub wants_focus: bool,
    list: Rows,
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let (Some(gallery), view, palette) =
        (&mut app.gallery, &mut app.panels.gallery, Palette::of(ui))
    else {
        return;
    };
    ui.painter().rect_filled(ui.max_rect(), 0, palette.page);
    widgets::header(ui, |ui| header(gallery, view, ui));
    if gallery.listed.is_empty() && !gallery.is_listing {
        let is_filtered = gallery.filter != Default::default();
        let text = if is_filtered {
            "No model passes the filter."
        } else {
            "There are no .rwx or .xpgl models here."
        };
        widgets::paint_empty(ui, ui.available_rect_before_wrap(), text);
    }

    let width = ui.available_width() - 24.0;
    let columns = ((width / TILE.x) as usize).max(1);
    let open = app
        .document
        .as_ref()
        .and_then(|document| document.request.origin.path());
    let (mut seen, mut opened) = (0..0, None);
    view.list.show(
        ui,
        TILE.y,
        gallery.listed.len().div_ceil(columns),
        |ui, row, rect| {
            seen = if seen.is_empty() {
                row * columns
            } else {
                seen.start
            }..(row + 1) * columns;
            for (column, &index) in gallery.listed[row * columns..]
                .iter()
                .take(columns)
                .enumerate()
            {
                let centre = [
                    rect.left() + 8.0 + width / columns as f32 * (column as f32 + 0.5),
                    rect.center().y + 4.0,
                ];
                let rect =
                    Rect::from_center_size(centre.map(f32::round).into(), TILE - vec2(8.0, 8.0));
                if tile(
                    ui,
                    rect,
                    gallery,
                    index,
                    open == Some(&gallery.tiles[index].path),
                ) {
                    opened = Some(gallery.tiles[index].path.clone());
                }
            }
        },
    );
    // Those in sight come first, then those that scrolling would bring.
    let ahead = seen.start..seen.end + 2 * columns;
    let wanted = ahead.chain((seen.start.saturating_sub(columns)..seen.start).rev());
    let wanted: Vec<_> = wanted
        .filter_map(|place| gallery.listed.get(place).copied())
        .collect();
    gallery.look_at(
        &wanted,
        (PICTURE * ui.pixels_per_point().min(2.0)).round() as u32,
    );
    opened
        .into_iter()
        .for_each(|path| app.load(Origin::File(path).into(), Reason::Opened(None)));
}

fn header(gallery: &mut Gallery, view: &mut GalleryView, ui: &mut Ui) {
    let name = |wanting| match wanting {
        Wanting::All => "All models",
        Wanting::Problems => "With problems",
        Wanting::Errors => "With errors",
        Wanting::Clean => "Without problems",
        Wanting::Code(code) => code.name(),
    };
    let (before, filter) = (gallery.filter.clone(), &mut gallery.filter);
    let chooser = ComboBox::from_id_salt("wanting")
        .selected_text(name(filter.wanting))
        .width(150.0)
        .height(420.0);
    let list = chooser.show_ui(ui, |ui| {
        for wanting in [
            Wanting::All,
            Wanting::Problems,
            Wanting::Errors,
            Wanting::Clean,
        ] {
            ui.selectable_value(&mut filter.wanting, wanting, name(wanting));
        }
        for (&code, &count) in &gallery.codes {
            let label = format!("{} ({})", code.name(), grouped(count as u64));
            ui.selectable_value(&mut filter.wanting, Wanting::Code(code), label);
        }
    });
    list.response.accessible_name("Filter by problem");
    let field = widgets::field(
        ui,
        &mut filter.name,
        "Filter by name",
        (ui.available_width() * 0.4).min(220.0),
    );
    if std::mem::take(&mut view.wants_focus) {
        field.request_focus();
    }
    if gallery.filter != before {
        view.list.top = 0.0;
    }
    gallery.apply_filter();
    widgets::from_left(ui, |ui| {
        ui.add_space(8.0);
        ui.label(&gallery.title);
        ui.label(weak(if gallery.is_listing {
            "Looking for models…".to_owned()
        } else {
            counted(gallery.listed.len(), "model")
        }));
        if gallery.checked < gallery.tiles.len() {
            ui.label(weak(format!(
                "({}% checked)",
                gallery.checked * 100 / gallery.tiles.len()
            )));
        }
    });
}

/// Tells whether it was clicked.
fn tile(ui: &Ui, rect: Rect, gallery: &Gallery, index: usize, is_open: bool) -> bool {
    let (tile, palette) = (&gallery.tiles[index], Palette::of(ui));
    let response = named(
        ui.interact(rect, ui.scope_id().with(index), Sense::click()),
        &tile.name,
    );
    let is_lit = is_open || response.hovered() || response.has_focus();
    let edge = if is_lit {
        Stroke::new(1.5, palette.accent)
    } else {
        Stroke::NONE
    };
    ui.painter()
        .rect(rect, 6, palette.view, edge, StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(PICTURE, PICTURE));
    if let Some(thumbnail) = gallery.thumbnail(index) {
        ui.painter()
            .image(thumbnail.id(), picture, WHOLE_TEXTURE, Color32::WHITE);
    }
    paint_line(
        ui,
        rect.shrink(6.0),
        Align2::CENTER_BOTTOM,
        names::last_part(&tile.name),
        theme::small(),
        palette.text,
    );
    if let Some((severity, count)) = tile.health.badge() {
        let count =
            ui.painter()
                .layout_no_wrap(grouped(count as u64), theme::small(), palette.text);
        let badge = Align2::RIGHT_TOP.anchor_size(
            rect.right_top() + vec2(-5.0, 5.0),
            vec2(count.size().x + 26.0, 18.0),
        );
        ui.painter().rect_filled(badge, 9, palette.page);
        paint_severity(ui, badge.left_center() + vec2(10.0, 0.0), severity);
        ui.painter().galley(
            badge.left_center() + vec2(19.0, -count.size().y / 2.0),
            count,
            palette.text,
        );
    }
    let response = response.on_hover_ui(|ui| {
        ui.label(&tile.name);
        if let Health::Checked { worst, .. } = &tile.health
            && !worst.is_empty()
        {
            ui.label(weak(worst));
        }
    });
    response.clicked()
}
