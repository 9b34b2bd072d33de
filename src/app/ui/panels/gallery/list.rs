//! The models as a list, with a column for each thing that they can be sorted by.

use super::{Cells, TilePainter, push, table};
use crate::app::command::{Command, GalleryCommand};
use crate::app::session::{Column, Gallery, SortOrder, StatusFilter, Tile};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::{named, paint_line};
use crate::collection::ModelRecord;
use crate::text::{counted, grouped, rounded};
use egui::{Align2, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use std::time::Duration;

const ROW_HEIGHT: f32 = 36.0;
const PICTURE_SIDE: f32 = 32.0;
const CHECKBOX_WIDTH: f32 = 22.0;
/// Of the width, in the order of [`Column::ALL`].
const SHARES: [f32; 5] = [0.31, 0.11, 0.2, 0.22, 0.16];

pub fn cells(room: Vec2) -> Cells {
    Cells {
        columns: 1,
        row_height: ROW_HEIGHT,
        rows_in_sight: f64::from(room.y / ROW_HEIGHT),
        picture_side: PICTURE_SIDE,
    }
}

/// A click on a heading sorts by its column, and another reverses the order.
pub fn show_headings(gallery: &Gallery, commands: &mut Vec<Command>, ui: &mut Ui) {
    let palette = Palette::of(ui);
    let row = table::heading_row(ui);
    for (column, cell) in Column::ALL
        .into_iter()
        .zip(table::split_row(row, SHARES, ui))
    {
        let area = cell.expand2(vec2(table::CELL_PADDING, 0.0));
        let response = ui.interact(area, ui.scope_id().with(column.title()), Sense::CLICK);
        let response = named(response, &format!("Sort by {}", column.title()));
        let is_current = gallery.order.column == column;
        if response.clicked() {
            let is_reversed = is_current && !gallery.order.is_reversed;
            push(
                commands,
                GalleryCommand::Sort(SortOrder {
                    column,
                    is_reversed,
                }),
            );
        }

        let color = if is_current || response.hovered() {
            palette.text
        } else {
            palette.weak
        };
        let align = if column == Column::Triangles {
            Align2::RIGHT_CENTER
        } else {
            Align2::LEFT_CENTER
        };
        let title = paint_line(ui, cell, align, column.title(), theme::small(), color);
        if is_current {
            let is_rising = (column == Column::Name) != gallery.order.is_reversed;
            paint_arrow(
                title.rect.right_center() + vec2(table::CELL_PADDING, 0.0),
                is_rising,
                ui,
            );
        }
    }
}

fn paint_arrow(centre: Pos2, points_up: bool, ui: &Ui) {
    let direction = if points_up { 1.0 } else { -1.0 };
    let corners = [vec2(0.0, -2.5), vec2(3.5, 2.0), vec2(-3.5, 2.0)];
    let corners = corners.map(|corner| centre + corner * direction).to_vec();
    ui.painter().add(Shape::convex_polygon(
        corners,
        Palette::of(ui).accent,
        Stroke::NONE,
    ));
}

pub fn show_row(painter: &mut TilePainter<'_>, position: usize, rect: Rect, ui: &Ui) {
    let Some(tile) = painter.gallery.listed_tile(position) else {
        return;
    };
    let palette = Palette::of(ui);
    let response = painter.interact(tile, rect, ui);
    if painter.gallery.is_selected(tile) {
        ui.painter().rect_filled(rect, 0, palette.chosen);
    } else if response.contains_pointer() {
        ui.painter().rect_filled(rect, 0, palette.panel);
    }
    if painter.has_cursor(tile) {
        ui.painter().rect_stroke(
            rect,
            0,
            Stroke::new(1.0, palette.accent),
            StrokeKind::Inside,
        );
    }

    let [name, triangles, size, problems, date] = table::split_row(rect, SHARES, ui);
    painter.checkbox(
        tile,
        &response,
        pos2(rect.left() + 14.0, rect.center().y),
        ui,
    );
    let name = name.with_min_x(name.left() + CHECKBOX_WIDTH);
    let picture = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(PICTURE_SIDE), name);
    ui.painter().rect_filled(picture, 3, palette.view);
    // The row has no room for the reason. Its problems and its tooltip give that.
    _ = painter.paint_picture(tile, picture, ui);
    let name = name.with_min_x(picture.right() + table::CELL_PADDING);
    table::paint_name(ui, name, &tile.name, palette.text);

    if let Some(age) = tile.modified.map(|time| time.elapsed().unwrap_or_default()) {
        table::paint_detail(ui, date, &describe_age(age));
    }
    let Some(model) = tile.summary() else {
        return;
    };
    if let Some(figures) = model.figures {
        table::paint_number(ui, triangles, &grouped(figures.counts.triangles));
        table::paint_detail(ui, size, &describe_size(tile, model));
    }
    if let Some((severity, _)) = tile.badge() {
        let rest = table::paint_mark(ui, problems, severity);
        table::paint_detail(ui, rest, &describe_problems(model));
    }
}

fn describe_size(tile: &Tile, model: &ModelRecord) -> String {
    let size = model
        .figures
        .map(|figures| figures.describe_size_with(roughly))
        .unwrap_or_default();
    match tile.model_count() {
        1 => size,
        count => format!("{}, up to {size}", counted(count, "model")),
    }
}

/// Three lengths of four digits would not fit into a narrow column. The tooltip has them.
fn roughly(length: f64) -> String {
    if length < 1.0 {
        rounded((length * 100.0).round() / 100.0)
    } else if length < 10.0 {
        rounded((length * 10.0).round() / 10.0)
    } else {
        rounded(length.round())
    }
}

/// The worst problem in plain words, and how many others there are.
fn describe_problems(model: &ModelRecord) -> String {
    let Some(worst) = model.problems.first() else {
        return String::new();
    };
    let title = StatusFilter::Code(worst.code).title();
    match (model.errors + model.warnings).saturating_sub(1) {
        0 => title,
        others => format!("{title}, and {} more", grouped(others as u64)),
    }
}

fn describe_age(age: Duration) -> String {
    const HOUR: u64 = 3_600;
    const DAY: u64 = 24 * HOUR;
    let units = [
        ("year", 365 * DAY),
        ("month", 30 * DAY),
        ("day", DAY),
        ("hour", HOUR),
        ("minute", 60),
    ];
    for (unit, seconds) in units {
        if age.as_secs() >= seconds {
            return format!("{} ago", counted(age.as_secs() / seconds, unit));
        }
    }
    "Just now".to_owned()
}
