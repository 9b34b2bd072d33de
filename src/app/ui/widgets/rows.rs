//! A scrolling list of equal rows that lays out only those in sight.
//!
//! egui's own scroll area counts points in single precision, which is too coarse for a million lines.

use crate::app::ui::theme::Palette;
use egui::{Color32, Id, Key, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};

pub const BAR_WIDTH: f32 = 12.0;
const SHORTEST_THUMB: f32 = 28.0;

#[derive(Default)]
pub struct Rows {
    /// How many rows lie above the top edge.
    pub top: f64,
    to_reveal: Option<usize>,
    /// Where the list was last shown.
    area: Option<Rect>,
}

impl Rows {
    /// Brings a row to the middle, unless it is in sight.
    pub fn reveal(&mut self, row: usize) {
        self.to_reveal = Some(row);
    }

    /// Fills the rest of `ui`, and has `show_row` draw each row that is in sight.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        count: usize,
        mut show_row: impl FnMut(&mut Ui, usize, Rect),
    ) {
        let (id, area) = ui.allocate_space(ui.available_size());
        self.area = Some(area);
        let in_sight = f64::from(area.height() / height);
        let last_top = (count as f64 - in_sight).max(0.0);
        let has_pointer = ui.rect_contains_pointer(area);
        if let Some(row) = self.to_reveal.take() {
            self.scroll_to(row as f64, in_sight, has_pointer);
        }
        if has_pointer {
            self.top += scrolled_rows(ui, height, in_sight, last_top);
        }

        let mut list = area;
        if last_top > 0.0 {
            list.max.x -= BAR_WIDTH;
            let share = (in_sight / count as f64) as f32;
            scroll_bar(
                ui,
                id,
                area.with_min_x(list.right()),
                share,
                last_top,
                &mut self.top,
            );
        }
        self.top = self.top.clamp(0.0, last_top);

        let mut inner = ui.new_child(UiBuilder::new().id_salt("rows").max_rect(list));
        inner.shrink_clip_rect(list);
        let end = count.min((self.top + in_sight).ceil() as usize);
        for index in self.top as usize..end {
            let offset = (index as f64 - self.top) * f64::from(height);
            let corner = pos2(list.left(), list.top() + offset.round() as f32);
            show_row(
                &mut inner,
                index,
                Rect::from_min_size(corner, vec2(list.width(), height)),
            );
        }
    }

    /// A row near an edge moves to where its neighbours show too, unless it was just clicked there.
    fn scroll_to(&mut self, row: f64, in_sight: f64, has_pointer: bool) {
        let margin = if has_pointer {
            -0.5
        } else {
            (in_sight / 6.0).floor()
        };
        let comfortable = self.top + margin..=self.top + in_sight - 1.0 - margin;
        if !comfortable.contains(&row) {
            self.top = row - ((in_sight - 1.0) / 2.0).floor().max(0.0);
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
        const MARK: egui::Vec2 = vec2(8.0, 2.0);
        let Some(area) = self.area else { return };
        if count as f32 * height <= area.height() {
            return;
        }
        let mut last_y = None;
        for (row, color) in rows {
            let y = area.top() + ((area.height() - MARK.y) * row as f32 / count as f32).round();
            if last_y != Some(y) {
                let corner = pos2(area.right() - MARK.x - 1.0, y);
                ui.painter()
                    .rect_filled(Rect::from_min_size(corner, MARK), 0, color);
            }
            last_y = Some(y);
        }
    }
}

/// How far the wheel and the keys have scrolled in this frame.
fn scrolled_rows(ui: &Ui, height: f32, in_sight: f64, last_top: f64) -> f64 {
    let mut rows = -f64::from(ui.input(|input| input.smooth_scroll_delta().y) / height);
    if ui.ctx().text_edit_focused() {
        return rows;
    }
    let page = (in_sight - 1.0).floor().max(1.0);
    let keys = [
        (Key::PageUp, -page),
        (Key::PageDown, page),
        (Key::Home, -last_top),
        (Key::End, last_top),
    ];
    for (key, distance) in keys {
        if ui.input(|input| input.key_pressed(key)) {
            rows += distance;
        }
    }
    rows
}

/// Makes a row clickable, and paints its background.
pub fn clickable(ui: &Ui, index: usize, rect: Rect, is_selected: bool, name: &str) -> Response {
    let palette = Palette::of(ui);
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, name));
    if is_selected {
        ui.painter().rect_filled(rect, 0, palette.chosen);
    } else if response.contains_pointer() {
        ui.painter()
            .rect_filled(rect, 0, palette.raised.gamma_multiply(0.6));
    }
    response
}

/// A scroll bar along the longer side of `track`. It moves `position` between 0 and `last`, and its
/// thumb takes `share` of its length.
pub fn scroll_bar(ui: &Ui, id: Id, track: Rect, share: f32, last: f64, position: &mut f64) {
    let axis = usize::from(track.height() > track.width());
    let track_length = track.size()[axis];
    let thumb_length = (track_length * share)
        .max(SHORTEST_THUMB)
        .min(track_length - 1.0);
    let per_point = last / f64::from(track_length - thumb_length);
    let thumb_at = |position: f64| {
        let mut thumb = track;
        thumb.min[axis] += (position.clamp(0.0, last) / per_point) as f32;
        thumb.max[axis] = thumb.min[axis] + thumb_length;
        thumb
    };

    let response = ui.interact(track, id, Sense::DRAG);
    if let Some(pointer) = response.interact_pointer_pos() {
        if !response.drag_started() {
            *position += f64::from(response.drag_delta()[axis]) * per_point;
        } else if !thumb_at(*position).contains(pointer) {
            *position = f64::from(pointer[axis] - track.min[axis] - thumb_length / 2.0) * per_point;
        }
    }
    let strength = if response.hovered() || response.dragged() {
        0.7
    } else {
        0.35
    };
    let color = Palette::of(ui).weak.gamma_multiply(strength);
    ui.painter()
        .rect_filled(thumb_at(*position).shrink(3.0), 3, color);
}
