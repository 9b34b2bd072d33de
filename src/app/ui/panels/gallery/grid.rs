//! The models as a grid of thumbnails.

use super::{Cells, TilePainter, table};
use crate::app::session::Tile;
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::BAR_WIDTH;
use crate::app::ui::widgets::{self, paint_line, paint_severity};
use crate::assets::names;
use crate::problem::Severity;
use crate::text::{counted, grouped};
use egui::{Align, Align2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

const GAP: f32 = 8.0;
const PADDING: f32 = 4.0;
const CAPTION_HEIGHT: f32 = 22.0;
const BADGE_HEIGHT: f32 = 18.0;
/// The room for a severity's mark at the start of a badge.
const MARK_WIDTH: f32 = 19.0;

fn tile_size(picture_side: f32) -> Vec2 {
    Vec2::splat(picture_side + 2.0 * PADDING) + vec2(0.0, CAPTION_HEIGHT)
}

/// Pictures grow or shrink a little, so that the columns fill the width.
pub fn cells(wanted_side: f32, room: Vec2) -> Cells {
    let width = room.x - BAR_WIDTH - GAP;
    let margins = 2.0 * PADDING + GAP;
    let columns = (width / (wanted_side + margins)).round().max(1.0);
    let picture_side = (width / columns - margins).floor().max(1.0);
    let row_height = tile_size(picture_side).y + GAP;
    Cells {
        columns: columns as usize,
        row_height,
        rows_in_sight: f64::from(room.y / row_height),
        picture_side,
    }
}

pub fn show_row(painter: &mut TilePainter<'_>, cells: Cells, row: usize, rect: Rect, ui: &Ui) {
    let size = tile_size(cells.picture_side);
    for column in 0..cells.columns {
        let Some(tile) = painter.gallery.listed_tile(row * cells.columns + column) else {
            return;
        };
        let corner = rect.min + vec2(GAP + column as f32 * (size.x + GAP), GAP);
        show_tile(painter, tile, Rect::from_min_size(corner, size), ui);
    }
}

fn show_tile<'a>(painter: &mut TilePainter<'a>, tile: &'a Tile, rect: Rect, ui: &Ui) {
    let palette = Palette::of(ui);
    let response = painter.interact(tile, rect, ui);
    let fill = if painter.gallery.is_selected(tile) {
        palette.chosen
    } else {
        palette.view
    };
    let mut edge = Stroke::NONE;
    if painter.has_cursor(tile) {
        edge = Stroke::new(2.0, palette.accent);
    } else if response.contains_pointer() {
        edge = Stroke::new(1.0, palette.accent);
    }
    ui.painter().rect(rect, 6, fill, edge, StrokeKind::Inside);

    let inner = rect.shrink(PADDING);
    let picture = Rect::from_min_size(inner.min, Vec2::splat(inner.width()));
    if let Err(reason) = painter.paint_picture(tile, picture, ui) {
        paint_reason(reason, picture, ui);
    }
    let caption = inner.with_min_y(picture.bottom()).shrink(2.0);
    let name = table::shortened(
        ui,
        names::last_part(&tile.name),
        theme::small(),
        caption.width(),
    );
    paint_line(
        ui,
        caption,
        Align2::CENTER_CENTER,
        &name,
        theme::small(),
        palette.text,
    );

    if let Some((severity, count)) = tile.badge() {
        paint_badge(
            &grouped(count as u64),
            Some(severity),
            Align2::RIGHT_TOP,
            picture,
            ui,
        );
    }
    if tile.model_count() > 1 {
        paint_badge(
            &counted(tile.model_count(), "model"),
            None,
            Align2::LEFT_BOTTOM,
            picture,
            ui,
        );
    }
    let checkbox_centre = picture.min + Vec2::splat(BADGE_HEIGHT / 2.0 + 1.0);
    painter.checkbox(tile, &response, checkbox_centre, ui);
}

/// Says why there is no picture, in as many lines as fit below the badge. The tooltip has the remedy too.
fn paint_reason(reason: &str, picture: Rect, ui: &Ui) {
    let palette = Palette::of(ui);
    let area = picture
        .shrink(PADDING)
        .with_min_y(picture.top() + BADGE_HEIGHT + PADDING);
    let cause = reason.split(';').next().unwrap_or(reason);
    let mut job = widgets::sentence(ui, cause);
    for section in &mut job.sections {
        section.format.font_id = theme::small();
        section.format.color = palette.weak;
    }
    let line_height = ui.fonts_mut(|fonts| fonts.row_height(&theme::small()));
    job.halign = Align::Center;
    job.wrap.max_width = area.width();
    job.wrap.max_rows = ((area.height() / line_height) as usize).max(1);
    let galley = ui.painter().layout_job(job);
    let top = area.center().y - galley.size().y / 2.0;
    ui.painter()
        .galley(pos2(area.center().x, top), galley, palette.weak);
}

fn paint_badge(text: &str, severity: Option<Severity>, corner: Align2, picture: Rect, ui: &Ui) {
    let palette = Palette::of(ui);
    let radius = BADGE_HEIGHT / 2.0;
    let galley = ui
        .painter()
        .layout_no_wrap(text.to_owned(), theme::small(), palette.text);
    let indent = if severity.is_some() {
        MARK_WIDTH
    } else {
        radius
    };
    let size = vec2(indent + galley.size().x + radius, BADGE_HEIGHT);
    let badge = corner.align_size_within_rect(size, picture.shrink(1.0));
    ui.painter().rect_filled(badge, radius, palette.page);
    if let Some(severity) = severity {
        paint_severity(ui, badge.left_center() + vec2(radius + 1.0, 0.0), severity);
    }
    let text_corner = badge.left_center() + vec2(indent, -galley.size().y / 2.0);
    ui.painter().galley(text_corner, galley, palette.text);
}
