//! The sidebar's tab with the tree of clumps, instances and parts.

mod listing;

use crate::app::actions::Action;
use crate::app::command::{CameraCommand, Command, SelectCommand};
use crate::app::session::{Choice, Document, ReloadMap, Revision};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::{self, Rows};
use crate::app::ui::widgets::{self, Icon, on_click, paint_line};
use crate::source::TokenKind;
use crate::text::{counted, grouped, printable};
use crate::tree::GroupKind;
use egui::{Align2, Color32, Frame, Margin, Panel, Rect, Response, RichText, Ui, pos2, vec2};
use listing::{OutlineRow, OutlineRows};

const ROW_HEIGHT: f32 = 22.0;
const INDENT: f32 = 11.0;
const ICON_WIDTH: f32 = 20.0;
/// Deep rows stop being indented at this share of the width.
const DEEPEST_INDENT: f32 = 0.45;
/// The legend gives way to the rows in a panel that is lower than this.
const LEAST_HEIGHT_FOR_LEGEND: f32 = 200.0;

#[derive(Default)]
pub struct OutlineState {
    listing: OutlineRows,
    query: String,
    seen_choice: Option<Revision>,
    list: Rows,
}

impl OutlineState {
    pub fn new(document: &Document) -> OutlineState {
        OutlineState {
            listing: OutlineRows::new(&document.model.scene),
            ..OutlineState::default()
        }
    }

    pub fn follow_reload(&mut self, document: &Document, map: Option<&ReloadMap>) {
        self.listing = self.listing.after_reload(&document.model.scene, map);
    }
}

pub fn show(
    state: &mut OutlineState,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    widgets::header(ui, |ui| {
        let width = ui.available_width() - 8.0;
        if widgets::field(ui, &mut state.query, "Find a part or a tag", width).changed() {
            state.listing.outdate();
            state.list.top = 0.0;
        }
    });
    if ui.available_height() >= LEAST_HEIGHT_FOR_LEGEND {
        let frame = Frame::new().inner_margin(Margin::symmetric(8, 2));
        Panel::bottom("outline legend")
            .frame(frame)
            .show(ui, legend);
    }

    let mut to_reveal = None;
    if state.seen_choice != Some(document.revisions.choice) {
        state.seen_choice = Some(document.revisions.choice);
        to_reveal = document.selected_node();
    }
    if let Some(node) = to_reveal {
        state.listing.unfold_around(&document.model.scene, node);
    }
    let rows = state.listing.rows(document, &state.query);
    if let Some(node) = to_reveal {
        state
            .list
            .reveal(rows.partition_point(|row| row.node < node));
    }
    if rows.is_empty() {
        widgets::paint_empty(ui, "No part has that name.");
    }

    let mut to_fold = None;
    state
        .list
        .show(ui, ROW_HEIGHT, rows.len(), |ui, index, rect| {
            if show_row(&rows[index], document, rect, commands, ui) {
                to_fold = Some(rows[index].node);
            }
        });
    if let Some(node) = to_fold {
        state.listing.toggle_fold(node);
    }
}

fn legend(ui: &mut Ui) {
    let palette = Palette::of(ui);
    let entries = [
        (
            "Clump",
            palette.text,
            "A part that is written where it stands.",
        ),
        (
            "Instance",
            palette.token(TokenKind::Option),
            "A placed copy of a prototype.",
        ),
        (
            "#Tag",
            palette.token(TokenKind::Name),
            "A clump's number, which names its joint in an avatar.",
        ),
        (
            "Triangles",
            palette.weak,
            "The number at the right counts all inside the part too.",
        ),
    ];
    ui.horizontal(|ui| {
        for (word, color, meaning) in entries {
            ui.label(RichText::new(word).size(11.0).color(color))
                .on_hover_text(meaning);
        }
    });
}

/// Returns whether the row's fold button was clicked.
fn show_row(
    row: &OutlineRow,
    document: &Document,
    rect: Rect,
    commands: &mut Vec<Command>,
    ui: &Ui,
) -> bool {
    let node = row.node;
    let name = printable(&format!(
        "{:.100}",
        document.model.scene.label(node, document.is_avatar)
    ));
    let is_selected = document.selected_node() == Some(node);
    let response = rows::clickable(ui, node.index(), rect, is_selected, &name);
    if response.clicked() || response.secondary_clicked() {
        commands.push(Command::choose(Choice::Node(node)));
    }
    if response.double_clicked() {
        commands.push(Command::Camera(CameraCommand::FitSelection));
    }
    response.context_menu(|ui| context_menu(commands, ui));

    let button = |icon: Icon, left: f32, verb: &str| {
        let area = Rect::from_min_size(pos2(left, rect.top()), vec2(ICON_WIDTH, ROW_HEIGHT));
        icon.button_at(ui, area, response.id.with(verb), &format!("{verb} {name}"))
            .clicked()
    };
    let left = rect.left() + (row.depth as f32 * INDENT).min(rect.width() * DEEPEST_INDENT);
    let is_fold_clicked = match row.is_unfolded {
        Some(true) => button(Icon::Unfolded, left, "Fold"),
        Some(false) => button(Icon::Folded, left, "Unfold"),
        None => false,
    };
    let eye_left = rect.right() - ICON_WIDTH - 4.0;
    let is_eye_clicked = if document.hidden[node] {
        button(Icon::Hidden, eye_left, "Show")
    } else {
        button(Icon::Shown, eye_left, "Hide")
    };
    if is_eye_clicked {
        commands.push(Command::Select(SelectCommand::ToggleHidden(node)));
    }

    let room = Rect::from_x_y_ranges(left + ICON_WIDTH..=eye_left - 2.0, rect.y_range());
    paint_name(row, &name, document, room, ui);
    explain(row, &name, document, response);
    is_fold_clicked
}

fn context_menu(commands: &mut Vec<Command>, ui: &mut Ui) {
    let offered = [
        Command::Camera(CameraCommand::FitSelection),
        Command::Select(SelectCommand::Hide),
        Command::Select(SelectCommand::Solo),
        Command::Select(SelectCommand::ShowAll),
    ];
    for action in offered.iter().filter_map(Action::for_command) {
        on_click(ui.button(action.label), action.command.clone(), commands);
    }
}

/// Paints the name and the tag from the left, and the number of triangles from the right.
fn paint_name(row: &OutlineRow, name: &str, document: &Document, room: Rect, ui: &Ui) {
    const LEAST_TAG_WIDTH: f32 = 26.0;
    let palette = Palette::of(ui);
    let group = document.model.scene.group(row.node);
    let count = paint_line(
        ui,
        room,
        Align2::RIGHT_CENTER,
        &grouped(row.triangles),
        theme::small(),
        palette.weak,
    );
    let room = room.with_max_x(count.rect.left() - 4.0);

    let mut color: Color32 = if group.kind == GroupKind::Prototype {
        palette.token(TokenKind::Option)
    } else {
        palette.text
    };
    if document.hidden[row.node] {
        color = color.gamma_multiply(0.45);
    }
    let painted = paint_line(ui, room, Align2::LEFT_CENTER, name, theme::body(), color);
    let rest = room.with_min_x(painted.rect.right() + 5.0);
    if let Some(tag) = group.tag
        && rest.width() > LEAST_TAG_WIDTH
    {
        paint_line(
            ui,
            rest,
            Align2::LEFT_CENTER,
            &format!("#{tag}"),
            theme::small(),
            palette.token(TokenKind::Name),
        );
    }
}

fn explain(row: &OutlineRow, name: &str, document: &Document, response: Response) {
    let group = document.model.scene.group(row.node);
    let kind = match group.kind {
        GroupKind::Model => "a file",
        GroupKind::Clump => "a clump",
        GroupKind::Prototype => "an instance of a prototype",
        GroupKind::Part => "a part",
    };
    let tag = group
        .tag
        .map(|tag| format!(" with tag {tag}"))
        .unwrap_or_default();
    response.on_hover_text(format!(
        "{name}: {kind}{tag}, {}",
        counted(row.triangles, "triangle")
    ));
}
