//! The grid of thumbnails.

use crate::app::command::Command;
use crate::app::session::{Gallery, Health, Revision, Session, StatusFilter, Tile};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::Rows;
use crate::app::ui::widgets::{self, TextureCache, named, paint_line, paint_severity, weak};
use crate::assets::{Origin, names};
use crate::problem::Severity;
use crate::text::{counted, grouped};
use egui::{Align2, ComboBox, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

const PICTURE_SIDE: f32 = 144.0;
const TILE_SIZE: Vec2 = vec2(PICTURE_SIDE + 8.0, PICTURE_SIDE + 30.0);
const GAP: f32 = 8.0;
/// Thumbnails are drawn for this many rows below those in sight.
const ROWS_AHEAD: usize = 2;

#[derive(Default)]
pub struct GalleryState {
    wants_focus: bool,
    list: Rows,
    pictures: TextureCache<Revision>,
}

impl GalleryState {
    pub fn focus_filter(&mut self) {
        self.wants_focus = true;
    }

    pub fn forget_textures(&mut self) {
        self.pictures = TextureCache::default();
    }
}

pub fn show(
    state: &mut GalleryState,
    session: &Session,
    gallery: &Gallery,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    ui.painter()
        .rect_filled(ui.max_rect(), 0, Palette::of(ui).page);
    widgets::header(ui, |ui| header(state, gallery, commands, ui));
    if gallery.is_listing {
        state.list.top = 0.0;
        return;
    }
    if gallery.listed.is_empty() {
        let is_filtered = gallery.filter != Default::default();
        widgets::paint_empty(
            ui,
            if is_filtered {
                "No model passes the filter."
            } else {
                "There are no models here."
            },
        );
    }

    let width = ui.available_width() - 3.0 * GAP;
    let columns = ((width / (TILE_SIZE.x + GAP)) as usize).max(1);
    let column_width = width / columns as f32;
    let mut rows_in_sight = Vec::new();
    state.pictures.begin_frame();
    state.list.show(
        ui,
        TILE_SIZE.y + GAP,
        gallery.listed.len().div_ceil(columns),
        |ui, row, rect| {
            rows_in_sight.push(row);
            for (column, &index) in gallery.listed[row * columns..]
                .iter()
                .take(columns)
                .enumerate()
            {
                let x = rect.left() + GAP + column_width * (column as f32 + 0.5);
                let centre = pos2(x, rect.center().y + GAP / 2.0).round();
                let area = Rect::from_center_size(centre, TILE_SIZE);
                show_tile(
                    &mut state.pictures,
                    &gallery.tiles[index],
                    session,
                    area,
                    commands,
                    ui,
                );
            }
        },
    );

    let first_row = rows_in_sight.first().copied().unwrap_or_default();
    let wanted = gallery
        .listed_paths()
        .skip(first_row * columns)
        .take((rows_in_sight.len() + ROWS_AHEAD) * columns);
    let wanted = wanted.map(|path| Origin::File(path.to_owned())).collect();
    widgets::want_thumbnails(&session.thumbnails, wanted, PICTURE_SIDE, commands, ui);
}

fn status_name(status: StatusFilter) -> &'static str {
    match status {
        StatusFilter::All => "All models",
        StatusFilter::Problems => "With problems",
        StatusFilter::Errors => "With errors",
        StatusFilter::Clean => "Without problems",
        StatusFilter::Code(code) => code.name(),
    }
}

fn header(state: &mut GalleryState, gallery: &Gallery, commands: &mut Vec<Command>, ui: &mut Ui) {
    let mut filter = gallery.filter.clone();
    let chooser = ComboBox::from_id_salt("status")
        .selected_text(status_name(filter.status))
        .width(150.0)
        .height(420.0);
    let list = chooser.show_ui(ui, |ui| {
        for status in [
            StatusFilter::All,
            StatusFilter::Problems,
            StatusFilter::Errors,
            StatusFilter::Clean,
        ] {
            ui.selectable_value(&mut filter.status, status, status_name(status));
        }
        for (&code, &count) in &gallery.codes {
            let label = format!("{} ({})", code.name(), grouped(count as u64));
            ui.selectable_value(&mut filter.status, StatusFilter::Code(code), label);
        }
    });
    list.response.accessible_name("Filter by problem");
    let field = widgets::field(
        ui,
        &mut filter.name,
        "Filter by name",
        (ui.available_width() * 0.4).min(220.0),
    );
    if std::mem::take(&mut state.wants_focus) {
        field.request_focus();
    }
    if filter != gallery.filter {
        state.list.top = 0.0;
        commands.push(Command::FilterGallery(filter));
    }

    widgets::from_left(ui, |ui| {
        ui.add_space(GAP);
        ui.label(&gallery.title);
        if gallery.is_listing {
            ui.label(weak("Looking for models…"));
        } else {
            ui.label(weak(counted(gallery.listed.len(), "model")));
        }
        if gallery.checked < gallery.tiles.len() {
            ui.label(weak(format!(
                "({}% checked)",
                gallery.checked * 100 / gallery.tiles.len()
            )));
        }
    });
}

fn show_tile(
    pictures: &mut TextureCache<Revision>,
    tile: &Tile,
    session: &Session,
    rect: Rect,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let palette = Palette::of(ui);
    let origin = Origin::File(tile.path.clone());
    let response = named(
        ui.interact(rect, ui.scope_id().with(&tile.path), Sense::click()),
        &tile.name,
    );
    let is_open = session
        .document
        .as_ref()
        .is_some_and(|document| document.request.origin == origin);
    let is_lit = is_open || response.hovered() || response.has_focus();
    let edge = if is_lit {
        Stroke::new(1.5, palette.accent)
    } else {
        Stroke::NONE
    };
    ui.painter()
        .rect(rect, 6, palette.view, edge, StrokeKind::Inside);

    if let Some(thumbnail) = session.thumbnails.get(&origin) {
        let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), Vec2::splat(PICTURE_SIDE));
        widgets::paint_thumbnail(pictures, thumbnail, picture, ui);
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
        paint_badge(severity, count, rect, ui);
    }
    let response = response.on_hover_ui(|ui| {
        ui.label(&tile.name);
        if let Health::Checked {
            worst: Some(worst), ..
        } = &tile.health
        {
            ui.label(widgets::sentence(ui, worst));
        }
    });
    if response.clicked() {
        commands.push(Command::OpenModel(tile.path.clone()));
    }
}

fn paint_badge(severity: Severity, count: usize, tile: Rect, ui: &Ui) {
    let palette = Palette::of(ui);
    let text = ui
        .painter()
        .layout_no_wrap(grouped(count as u64), theme::small(), palette.text);
    let badge = Align2::RIGHT_TOP
        .align_size_within_rect(vec2(text.size().x + 26.0, 18.0), tile.shrink(5.0));
    ui.painter().rect_filled(badge, 9, palette.page);
    paint_severity(ui, badge.left_center() + vec2(10.0, 0.0), severity);
    ui.painter().galley(
        badge.left_center() + vec2(19.0, -text.size().y / 2.0),
        text,
        palette.text,
    );
}
