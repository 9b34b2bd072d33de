//! The gallery: a folder's models as a grid or a list, and its textures.

mod grid;
mod header;
mod item;
mod keys;
mod list;
mod table;
mod textures;

use crate::app::command::{Command, GalleryCommand};
use crate::app::session::{
    Gallery, GalleryFilter, GalleryPage, Revision, Session, Settings, SortOrder, Switch,
};
use crate::app::ui::widgets::rows::Rows;
use crate::app::ui::widgets::{self, ImageCache};
use crate::assets::Origin;
use egui::{Rect, Ui};
use std::path::PathBuf;

/// Thumbnails are drawn for this many rows below those in sight.
const ROWS_AHEAD: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Grid,
    List,
}

impl Layout {
    fn of(settings: &Settings) -> Layout {
        if settings.is_on(Switch::GalleryList) {
            Layout::List
        } else {
            Layout::Grid
        }
    }
}

#[derive(Default)]
pub struct GalleryState {
    wants_focus: bool,
    rows: Rows,
    texture_rows: Rows,
    pictures: ImageCache<Revision>,
    /// What the last frame showed, so that the scroll position can follow a change.
    last_columns: usize,
    last_cursor: Option<PathBuf>,
    last_query: Option<(Revision, GalleryFilter, SortOrder)>,
}

impl GalleryState {
    pub fn focus_filter(&mut self) {
        self.wants_focus = true;
    }

    pub fn forget_textures(&mut self) {
        self.pictures = ImageCache::default();
    }

    /// Starts at the top for a new filter or order, keeps its place when tiles are rearranged, and follows the cursor.
    fn update_scroll(&mut self, gallery: &Gallery, cells: Cells) {
        self.rows.top *= self.last_columns as f64 / cells.columns as f64;
        self.last_columns = cells.columns;

        let query = Some((gallery.id, gallery.filter.clone(), gallery.order));
        if self.last_query != query {
            self.last_query = query;
            self.rows.top = 0.0;
        }
        if self.last_cursor != gallery.selection.cursor {
            self.last_cursor = gallery.selection.cursor.clone();
            if let Some(position) = gallery.cursor_position() {
                let row = (position / cells.columns) as f64;
                self.rows.top = self.rows.top.max(row + 1.0 - cells.rows_in_sight).min(row);
            }
        }
    }
}

/// How the tiles are arranged in this frame.
#[derive(Clone, Copy)]
struct Cells {
    columns: usize,
    row_height: f32,
    rows_in_sight: f64,
    picture_side: f32,
}

/// What the grid and the list need in order to draw a tile.
struct TilePainter<'a> {
    session: &'a Session,
    gallery: &'a Gallery,
    pictures: &'a mut ImageCache<Revision>,
    commands: &'a mut Vec<Command>,
}

pub fn show(
    state: &mut GalleryState,
    session: &Session,
    gallery: &Gallery,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    // The Enter that ends typing in the filter must not open a model too.
    let has_keyboard = keys::is_keyboard_free(ui);
    header::show(state, session, gallery, commands, ui);
    if gallery.is_listing {
        return;
    }
    match gallery.page {
        GalleryPage::Models => show_models(state, session, gallery, has_keyboard, commands, ui),
        GalleryPage::Textures => textures::show(&mut state.texture_rows, gallery, commands, ui),
    }
}

fn show_models(
    state: &mut GalleryState,
    session: &Session,
    gallery: &Gallery,
    has_keyboard: bool,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let layout = Layout::of(&session.settings);
    let cells = match layout {
        Layout::Grid => grid::cells(session.settings.tile_side(), ui.available_size()),
        Layout::List => {
            list::show_headings(gallery, commands, ui);
            list::cells(ui.available_size())
        }
    };
    if gallery.listed.is_empty() {
        widgets::paint_empty(ui, why_empty(gallery));
    }
    state.update_scroll(gallery, cells);
    if has_keyboard {
        let first_in_sight = state.rows.top.round() as usize * cells.columns;
        keys::read(gallery, cells, first_in_sight, commands, ui);
    }

    state.pictures.begin_frame();
    let mut painter = TilePainter {
        session,
        gallery,
        pictures: &mut state.pictures,
        commands,
    };
    let show_row = |ui: &mut Ui, row: usize, rect: Rect| match layout {
        Layout::Grid => grid::show_row(&mut painter, cells, row, rect, ui),
        Layout::List => list::show_row(&mut painter, row, rect, ui),
    };
    let row_count = gallery.listed.len().div_ceil(cells.columns);
    state.rows.show(ui, cells.row_height, row_count, show_row);

    let first = state.rows.top as usize * cells.columns;
    let count = (cells.rows_in_sight.ceil() as usize + ROWS_AHEAD) * cells.columns;
    let wanted = (first..first + count).filter_map(|position| gallery.listed_tile(position));
    let wanted = wanted.map(|tile| Origin::File(tile.path.clone())).collect();
    widgets::want_thumbnails(
        &session.thumbnails,
        wanted,
        cells.picture_side,
        commands,
        ui,
    );
}

fn why_empty(gallery: &Gallery) -> &'static str {
    if gallery.totals.models == 0 {
        "There are no models here."
    } else if gallery.is_complete() {
        "No model passes the filter."
    } else {
        "No model has passed the filter yet."
    }
}

fn push(commands: &mut Vec<Command>, command: GalleryCommand) {
    commands.push(Command::Gallery(command));
}
