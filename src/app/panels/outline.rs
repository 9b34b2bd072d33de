//! The tree of clumps, instances and parts.

use super::rows::{self, Rows};
use super::widgets::{Icon, paint_line};
use crate::app::actions::Action;
use crate::app::document::{Document, Revision};
use crate::app::selection::Choice;
use crate::app::state::App;
use crate::app::theme::{self, Palette};
use crate::scene::Scene;
use crate::source::TokenKind;
use crate::text::{grouped, printable};
use crate::tree::{GroupKind, NodeId};
use egui::{Align2, Rect, Ui, vec2};

const ROW: f32 = 22.0;
const INDENT: f32 = 11.0;

#[derive(Default)]
pub struct OutlineView {
    /// The nodes that are listed, with their depths. `None` when that is to be worked out again.
    rows: Option<Vec<(NodeId, u32)>>,
    /// For each node, the triangles of all nodes before it.
    triangles_before: Vec<u64>,
    model: Option<Revision>,
    pub seen_selection: Option<Revision>,
    list: Rows,
}

enum Wish {
    Select,
    Fold,
    ToggleHidden,
    SelectAnd(Action),
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let (Some(document), view) = (&mut app.document, &mut app.panels.outline) else {
        return;
    };
    let model = document.model.clone();
    let scene = &model.scene;
    if view.model.replace(document.revisions.model) != Some(document.revisions.model) {
        view.triangles_before = running_triangles(scene);
        view.rows = None;
    }
    let selected = document.selected_node();
    let is_new = view.seen_selection.replace(document.revisions.selection)
        != Some(document.revisions.selection);
    for holder in selected
        .filter(|_| is_new)
        .into_iter()
        .flat_map(|node| scene.lineage(node).skip(1))
    {
        if !std::mem::replace(&mut document.unfolded[holder], true) {
            view.rows = None;
        }
    }
    let rows = view.rows.get_or_insert_with(|| listed(document));
    if let Some(row) = selected
        .filter(|_| is_new)
        .and_then(|node| rows.binary_search_by_key(&node, |row| row.0).ok())
    {
        view.list.reveal(row);
    }

    let mut wish = None;
    view.list.show(ui, ROW, rows.len(), |ui, index, rect| {
        let (node, depth) = rows[index];
        let triangles = view.triangles_before[scene.nodes[node].end.index()]
            - view.triangles_before[node.index()];
        wish = row(ui, rect, document, node, depth, triangles)
            .map(|wish| (node, wish))
            .or(wish.take());
    });
    match wish {
        None => {}
        Some((node, Wish::ToggleHidden)) => document.set_hidden(&[node], !document.hidden[node]),
        Some((node, Wish::Fold)) => {
            (document.unfolded[node], view.rows) = (!document.unfolded[node], None)
        }
        Some((node, Wish::Select)) => document.select(Some(Choice::Node(node))),
        Some((node, Wish::SelectAnd(action))) => {
            document.select(Some(Choice::Node(node)));
            app.asked.push(action);
        }
    }
}

fn running_triangles(scene: &Scene) -> Vec<u64> {
    let mut sums = vec![0];
    scene
        .nodes
        .indices()
        .for_each(|node| sums.push(sums[node.index()] + scene.own_counts(node).triangles));
    sums
}

fn listed(document: &Document) -> Vec<(NodeId, u32)> {
    let (nodes, mut rows, mut open_until) = (&document.model.scene.nodes, Vec::new(), Vec::new());
    let mut node = Scene::ROOT;
    while node < nodes.next_idx() {
        while open_until.pop_if(|end| *end <= node).is_some() {}
        rows.push((node, open_until.len() as u32));
        open_until.push(nodes[node].end);
        node = if document.unfolded[node] {
            node + 1
        } else {
            nodes[node].end
        };
    }
    rows
}

fn row(
    ui: &Ui,
    rect: Rect,
    document: &Document,
    node: NodeId,
    depth: u32,
    triangles: u64,
) -> Option<Wish> {
    let (scene, palette) = (&document.model.scene, Palette::of(ui));
    let (group, is_hidden) = (scene.group(node), document.hidden[node]);
    let name = printable(&format!("{:.100}", scene.label(node, document.is_avatar)));
    let response = rows::clickable(
        ui,
        node.index(),
        rect,
        document.selected_node() == Some(node),
        &name,
    );
    let mut wish = response.clicked().then_some(Wish::Select);
    if response.double_clicked() {
        wish = Some(Wish::SelectAnd(Action::FitSelection));
    }
    response.context_menu(|ui| {
        for action in [
            Action::FitSelection,
            Action::Hide,
            Action::Solo,
            Action::ShowAll,
        ] {
            if ui.button(action.label()).clicked() {
                wish = Some(Wish::SelectAnd(action));
            }
        }
    });

    let left = rect.left() + (depth as f32 * INDENT).min(rect.width() * 0.45);
    let square = |left: f32| Rect::from_min_size([left, rect.top()].into(), vec2(20.0, ROW));
    let button = |icon: Icon, left: f32, verb: &str| {
        icon.button_at(
            ui,
            square(left),
            response.id.with(verb),
            &format!("{verb} {name}"),
        )
        .clicked()
    };
    let (fold, verb) = if document.unfolded[node] {
        (Icon::Unfolded, "Fold")
    } else {
        (Icon::Folded, "Unfold")
    };
    if scene.children(node).next().is_some() && button(fold, left, verb) {
        wish = Some(Wish::Fold);
    }
    let (eye, verb) = if is_hidden {
        (Icon::Hidden, "Show")
    } else {
        (Icon::Shown, "Hide")
    };
    if button(eye, rect.right() - 24.0, verb) {
        wish = Some(Wish::ToggleHidden);
    }

    let room = Rect::from_x_y_ranges(left + 20.0..=rect.right() - 26.0, rect.y_range());
    let (count, _) = paint_line(
        ui,
        room,
        Align2::RIGHT_CENTER,
        &grouped(triangles),
        theme::small(),
        palette.weak,
    );
    let room = room.with_max_x(count.left() - 4.0);
    let color = if group.kind == GroupKind::Prototype {
        palette.ink(TokenKind::Option)
    } else {
        palette.text
    };
    let color = color.gamma_multiply(if is_hidden { 0.45 } else { 1.0 });
    let (used, _) = paint_line(ui, room, Align2::LEFT_CENTER, &name, theme::body(), color);
    if let Some(tag) = group.tag.filter(|_| room.right() - used.right() > 26.0) {
        let room = room.with_min_x(used.right() + 5.0);
        paint_line(
            ui,
            room,
            Align2::LEFT_CENTER,
            &format!("#{tag}"),
            theme::small(),
            palette.ink(TokenKind::Name),
        );
    }
    let kind = match group.kind {
        GroupKind::Model => "file",
        GroupKind::Clump => "clump",
        GroupKind::Prototype => "instance of a prototype",
        GroupKind::Part => "part",
    };
    let tag = group
        .tag
        .map_or(String::new(), |tag| format!(" with tag {tag}"));
    response.on_hover_text(format!(
        "{name}: {kind}{tag}, {}",
        crate::text::counted(triangles, "triangle")
    ));
    wish
}
