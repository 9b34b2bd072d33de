//! A scrolling list of equal rows that lays out only those in sight.
//!
//! egui's own scroll area counts points in single precision, which is too coarse for a million lines.

use crate::app::theme::Palette;
use egui::{Color32, Key, Rect, Sense, Ui, UiBuilder, pos2, vec2};

pub const BAR_WIDTH: f32 = 12.0;
const SHORTEST_THUMB: f32 = 28.0;

#[derive(Default)]
pub struct Rows {
    /// How many rows lie above the top edge.
    pub top: f64,
    wanted: Option<usize>,
    /// Where it was last shown.
    area: Option<Rect>,
}

impl Rows {
    /// Brings a row to the middle, unless it is in sight.
    pub fn reveal(&mut self, row: usize) {
        self.wanted = Some(row);
    }

    /// Fills the rest of `ui`, and has `row` draw each row that is in sight.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        count: usize,
        mut row: impl FnMut(&mut Ui, usize, Rect),
    ) {
        let (id, area) = ui.allocate_space(ui.available_size());
        self.area = Some(area);
        let in_sight = f64::from(area.height() / height);
        let most = (count as f64 - in_sight).max(0.0);
        // A row near an edge is moved to where its neighbours show too, unless it was just clicked there.
        let margin = if ui.rect_contains_pointer(area) {
            -0.5
        } else {
            (in_sight / 6.0).floor()
        };
        if let Some(wanted) = self.wanted.take().map(|row| row as f64)
            && !(self.top + margin..=self.top + in_sight - 1.0 - margin).contains(&wanted)
        {
            self.top = wanted - ((in_sight - 1.0) / 2.0).floor().max(0.0);
        }
        if ui.rect_contains_pointer(area) {
            self.top -= f64::from(ui.input(|input| input.smooth_scroll_delta().y) / height);
            let page = (in_sight - 1.0).floor().max(1.0);
            for (key, rows) in [
                (Key::PageUp, -page),
                (Key::PageDown, page),
                (Key::Home, -most),
                (Key::End, most),
            ] {
                if !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(key)) {
                    self.top += rows;
                }
            }
        }
        let (list, bar) =
            area.split_left_right_at_x(area.right() - if most > 0.0 { BAR_WIDTH } else { 0.0 });
        if most > 0.0 {
            scroll_bar(
                ui,
                id,
                bar,
                (in_sight / count as f64) as f32,
                most,
                &mut self.top,
            );
        }
        self.top = self.top.clamp(0.0, most);

        let mut inner = ui.new_child(UiBuilder::new().id_salt("rows").max_rect(list));
        inner.shrink_clip_rect(list);
        for index in self.top as usize..count.min((self.top + in_sight).ceil() as usize) {
            let top = list.top() + ((index as f64 - self.top) * f64::from(height)).round() as f32;
            row(
                &mut inner,
                index,
                Rect::from_min_size(pos2(list.left(), top), vec2(list.width(), height)),
            );
        }
    }

    /// Shows on the scroll bar where some of `count` rows are. They must come in order.
    pub fn mark(
        &self,
        ui: &Ui,
        height: f32,
        count: usize,
        rows: impl Iterator<Item = (usize, Color32)>,
    ) {
        let Some(area) = self
            .area
            .filter(|area| area.height() < count as f32 * height)
        else {
            return;
        };
        let mut last = None;
        for (row, color) in rows {
            let y = area.top() + ((area.height() - 2.0) * row as f32 / count as f32).round();
            if last.replace(y) != Some(y) {
                ui.painter().rect_filled(
                    Rect::from_min_size(pos2(area.right() - 9.0, y), vec2(8.0, 2.0)),
                    0,
                    color,
                );
            }
        }
    }
}

/// Makes a row clickable, and paints its background.
pub fn clickable(
    ui: &Ui,
    index: usize,
    rect: Rect,
    is_selected: bool,
    name: &str,
) -> egui::Response {
    let (response, palette) = (
        ui.interact(rect, ui.scope_id().with(index), Sense::CLICK),
        Palette::of(ui),
    );
    response
        .widget_info(|| egui::WidgetInfo::selected(egui::Role::ListItem, true, is_selected, name));
    if is_selected {
        ui.painter().rect_filled(rect, 0, palette.chosen);
    } else if response.contains_pointer() {
        ui.painter()
            .rect_filled(rect, 0, palette.raised.gamma_multiply(0.6));
    }
    response
}

/// A scroll bar along the longer side of `track`. It moves `position` between 0 and `most`, with `share` in sight.
pub fn scroll_bar(ui: &Ui, id: egui::Id, track: Rect, share: f32, most: f64, position: &mut f64) {
    let axis = usize::from(track.height() > track.width());
    let length = (track.size()[axis] * share)
        .max(SHORTEST_THUMB)
        .min(track.size()[axis] - 1.0);
    let per_point = most / f64::from(track.size()[axis] - length);
    let thumb = |position: f64| {
        let mut thumb = track;
        thumb.min[axis] += (position.clamp(0.0, most) / per_point) as f32;
        thumb.max[axis] = thumb.min[axis] + length;
        thumb
    };
    let response = ui.interact(track, id, Sense::DRAG);
    match response.interact_pointer_pos() {
        Some(pointer) if response.drag_started() && !thumb(*position).contains(pointer) => {
            *position = f64::from(pointer[axis] - track.min[axis] - length / 2.0) * per_point;
        }
        Some(_) if !response.drag_started() => {
            *position += f64::from(response.drag_delta()[axis]) * per_point
        }
        _ => {}
    }
    let strength = if response.hovered() || response.dragged() {
        0.7
    } else {
        0.35
    };
    ui.painter().rect_filled(
        thumb(*position).shrink(3.0),
        3,
        Palette::of(ui).weak.gamma_multiply(strength),
    );
}
