//! Where the panels go, and how large each is.
//!
//! The sizes that the user has dragged to are kept apart from those that a small window allows, so
//! the panels spring back when the window grows again.

use super::panels::{self, PanelsState, inspector, problems, sidebar, source, timeline};
use super::theme::Palette;
use super::viewport;
use crate::app::command::Command;
use crate::app::session::{Document, Screen, Session, Switch};
use egui::{
    CentralPanel, CursorIcon, Frame, Margin, Panel, Rect, Sense, Stroke, TextureId, Ui, Vec2, vec2,
};

/// The 3D view keeps at least this size, as far as the window's own least size allows.
const LEAST_VIEW: Vec2 = vec2(270.0, 190.0);
const LEAST_SIDEBAR_WIDTH: f32 = 200.0;
const LEAST_SOURCE_WIDTH: f32 = 210.0;
const LEAST_PROBLEMS_HEIGHT: f32 = 72.0;
/// The inspector leaves the rest of the source panel's height to the source.
const MOST_INSPECTOR_SHARE: f32 = 0.5;
/// How near to a panel's edge the pointer must be to drag it.
const GRIP: f32 = 3.0;

/// The sizes that the user has dragged the panels to. `None` follows the window's size.
#[derive(Default)]
pub struct LayoutState {
    sidebar_width: Option<f32>,
    source_width: Option<f32>,
    problems_height: Option<f32>,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Side {
    Left,
    Right,
    Bottom,
}

pub fn show(
    layout: &mut LayoutState,
    state: &mut PanelsState,
    view_texture: Option<TextureId>,
    session: &Session,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let strip = panel_frame(ui).inner_margin(Margin::symmetric(8, 4));
    Panel::top("menu bar").frame(strip).show(ui, |ui| {
        panels::menu_bar::show(&mut state.menu_bar, session, commands, ui)
    });

    let mut docked = Vec::new();
    if let Some(document) = session.viewed() {
        Panel::bottom("status bar")
            .frame(strip.inner_margin(Margin::symmetric(10, 1)))
            .show(ui, |ui| {
                panels::status_bar::show(session, document, commands, ui)
            });
        docked.extend(dock_problems(
            layout, state, session, document, commands, ui,
        ));
        docked.extend(dock_sides(layout, state, session, document, commands, ui));
        if timeline::is_wanted(document) {
            Panel::bottom("timeline").frame(strip).show(ui, |ui| {
                timeline::show(&mut state.timeline, session, document, commands, ui)
            });
        }
    }

    let centre = ui.available_rect_before_wrap();
    CentralPanel::no_frame().show(ui, |ui| {
        match (session.screen, &session.gallery, &session.document) {
            (Screen::Gallery, Some(gallery), _) => {
                panels::gallery::show(&mut state.gallery, session, gallery, commands, ui);
            }
            (_, _, Some(document)) => viewport::show(view_texture, session, document, commands, ui),
            (_, _, None) => panels::welcome::show(&mut state.welcome, session, commands, ui),
        }
    });
    if let Some(document) = session.viewed()
        && !session.settings.is_on(Switch::Source)
    {
        let below_toolbar = centre.with_min_y(centre.top() + viewport::TOOLBAR_HEIGHT);
        inspector::show_floating(&mut state.inspector, document, below_toolbar, commands, ui);
    }
    panels::notices::show(session, centre, commands, ui);

    // The grips come last, so that they lie over both of their neighbours.
    for (side, rect) in docked {
        let preferred = match side {
            Side::Left => &mut layout.sidebar_width,
            Side::Right => &mut layout.source_width,
            Side::Bottom => &mut layout.problems_height,
        };
        grip(preferred, side, rect, ui);
    }
}

fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).panel)
}

/// Shows a panel of an exact size, and returns where it went.
fn dock(panel: Panel, size: f32, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Rect {
    let panel = panel
        .resizable(false)
        .exact_size(size.round())
        .frame(panel_frame(ui));
    panel.show(ui, contents).response.rect
}

fn dock_problems(
    layout: &LayoutState,
    state: &mut PanelsState,
    session: &Session,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) -> Option<(Side, Rect)> {
    if !session.settings.is_on(Switch::Problems) {
        return None;
    }
    let room = ui.available_height();
    let allowed = |height: f32| height.min(room - LEAST_VIEW.y).max(LEAST_PROBLEMS_HEIGHT);
    // It fits its rows until the user drags it to a height, which it then keeps.
    let height = match layout.problems_height {
        Some(dragged) => allowed(dragged),
        None => allowed((room * 0.3).min(240.0)).min(state.problems.content_height(document)),
    };
    let rect = dock(Panel::bottom("problems"), height, ui, |ui| {
        problems::show(&mut state.problems, document, commands, ui);
    });
    Some((Side::Bottom, rect))
}

/// Docks the sidebar at the left and the source at the right. In a narrow window they share a column.
fn dock_sides(
    layout: &LayoutState,
    state: &mut PanelsState,
    session: &Session,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) -> Vec<(Side, Rect)> {
    let has_sidebar = session.settings.is_on(Switch::Sidebar);
    let has_source = session.settings.is_on(Switch::Source);
    let window_width = ui.available_width();
    let mut room = window_width - LEAST_VIEW.x;
    let is_stacked = has_sidebar && has_source && room < LEAST_SIDEBAR_WIDTH + LEAST_SOURCE_WIDTH;
    let mut docked = Vec::new();

    if has_sidebar && !is_stacked {
        let preferred = layout
            .sidebar_width
            .unwrap_or((window_width * 0.2).min(280.0));
        let most = if has_source {
            room - LEAST_SOURCE_WIDTH
        } else {
            room
        };
        let width = preferred.min(most).max(LEAST_SIDEBAR_WIDTH);
        room -= width;
        let rect = dock(Panel::left("sidebar"), width, ui, |ui| {
            sidebar::show(&mut state.sidebar, session, document, commands, ui);
        });
        docked.push((Side::Left, rect));
    }
    if has_source {
        let preferred = layout
            .source_width
            .unwrap_or((window_width * 0.32).clamp(270.0, 560.0));
        let width = preferred.min(room).max(LEAST_SOURCE_WIDTH);
        let rect = dock(Panel::right("source"), width, ui, |ui| {
            if is_stacked {
                dock(
                    Panel::top("stacked sidebar"),
                    ui.available_height() / 2.0,
                    ui,
                    |ui| {
                        sidebar::show(&mut state.sidebar, session, document, commands, ui);
                    },
                );
            }
            if let Some(needed) = state.inspector.content_height(document) {
                let height = needed.min(ui.available_height() * MOST_INSPECTOR_SHARE);
                dock(Panel::bottom("inspector"), height, ui, |ui| {
                    inspector::show(&mut state.inspector, document, commands, ui);
                });
            }
            source::show(&mut state.source, document, commands, ui);
        });
        docked.push((Side::Right, rect));
    }
    docked
}

/// Lets the user drag the inner edge of the panel at `rect`.
fn grip(preferred: &mut Option<f32>, side: Side, rect: Rect, ui: &Ui) {
    let (edge, cursor) = match side {
        Side::Left => (
            [rect.right_top(), rect.right_bottom()],
            CursorIcon::ResizeHorizontal,
        ),
        Side::Right => (
            [rect.left_top(), rect.left_bottom()],
            CursorIcon::ResizeHorizontal,
        ),
        Side::Bottom => (
            [rect.left_top(), rect.right_top()],
            CursorIcon::ResizeVertical,
        ),
    };
    let area = Rect::from_points(&edge).expand(GRIP);
    let response = ui
        .interact(area, ui.scope_id().with(side), Sense::DRAG)
        .on_hover_and_drag_cursor(cursor);
    if response.hovered() || response.dragged() {
        ui.painter()
            .line_segment(edge, Stroke::new(2.0, Palette::of(ui).accent));
    }
    if response.dragged()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        *preferred = Some(match side {
            Side::Left => pointer.x - rect.left(),
            Side::Right => rect.right() - pointer.x,
            Side::Bottom => rect.bottom() - pointer.y,
        });
    }
}
