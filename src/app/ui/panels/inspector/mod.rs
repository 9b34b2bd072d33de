//! The properties of what is selected, each linked to the line that set it.

mod properties;

use crate::app::command::{CameraCommand, Command, SelectCommand};
use crate::app::session::{Choice, Document, MendCommand, Revisions, Switch};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::{self, HEADER_HEIGHT, Icon, on_click, weak};
use egui::{
    Align, Align2, Area, Frame, Id, Label, Layout, Rect, RichText, Role, ScrollArea, Sense,
    StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use properties::{Property, Sheet};

const ROW_HEIGHT: f32 = 18.0;
const PADDING: f32 = 4.0;
const NAME_WIDTH: f32 = 96.0;
const SWATCH_SIDE: f32 = 12.0;
const FLOATING_WIDTH: f32 = 310.0;
const FLOATING_MARGIN: f32 = 10.0;

#[derive(Default)]
pub struct InspectorState {
    /// It is kept, since measuring a large part takes too long to do in every frame.
    sheet: Option<Sheet>,
    sheet_for: Option<Revisions>,
}

impl InspectorState {
    fn sheet(&mut self, document: &Document) -> Option<&Sheet> {
        if self.sheet_for != Some(document.revisions) {
            self.sheet_for = Some(document.revisions);
            self.sheet = document
                .selection
                .as_ref()
                .map(|selection| Sheet::new(document, selection));
        }
        self.sheet.as_ref()
    }

    /// The height at which all of it shows, unless nothing is selected.
    pub fn content_height(&mut self, document: &Document) -> Option<f32> {
        let rows = self.sheet(document)?.properties.len();
        let padding = if rows == 0 { 0.0 } else { 2.0 * PADDING + 2.0 };
        Some(HEADER_HEIGHT + padding + ROW_HEIGHT * rows as f32)
    }
}

/// Shows it over a corner of the view, with the selected line, for when the source is hidden.
pub fn show_floating(
    state: &mut InspectorState,
    document: &Document,
    view: Rect,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let Some(height) = state.content_height(document) else {
        return;
    };
    let Some(line) = document.selected_line() else {
        return;
    };
    let text = document.model.sources.files()[line.file].line(line.index);
    let source = Property::new("Source", text.trim()).set_on(Some(line));

    let room = view.shrink(FLOATING_MARGIN);
    let area = Area::new(Id::unique("inspector"))
        .fixed_pos(room.min)
        .fade_in(false);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(0).show(ui, |ui| {
            ui.set_width(FLOATING_WIDTH.min(room.width()));
            ui.set_height(
                (height + ROW_HEIGHT + 2.0 * PADDING)
                    .min(room.height())
                    .max(HEADER_HEIGHT),
            );
            show_sheet(state, document, Some(&source), commands, ui);
        });
    });
}

pub fn show(
    state: &mut InspectorState,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    show_sheet(state, document, None, commands, ui);
}

fn show_sheet(
    state: &mut InspectorState,
    document: &Document,
    first: Option<&Property>,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let Some(sheet) = state.sheet(document) else {
        return;
    };
    widgets::header(ui, |ui| {
        on_click(
            Icon::Close.button(ui, "Select nothing"),
            Command::Select(SelectCommand::Clear),
            commands,
        );
        if document.selected_node().is_some() {
            on_click(
                widgets::flat_button(ui, weak("Solo")),
                Command::Select(SelectCommand::Solo),
                commands,
            );
            on_click(
                widgets::flat_button(ui, weak("Hide")),
                Command::Select(SelectCommand::Hide),
                commands,
            );
            on_click(
                widgets::flat_button(ui, weak("Fit")),
                Command::Camera(CameraCommand::FitSelection),
                commands,
            );
        }
        if document.face_to_flip().is_some() {
            on_click(
                widgets::flat_button(ui, weak("Flip")),
                Command::Mend(MendCommand::FlipFace),
                commands,
            );
        }
        widgets::from_left(ui, |ui| {
            ui.add_space(4.0);
            ui.add(Label::new(&sheet.title).truncate());
        });
    });
    if first.is_none() && sheet.properties.is_empty() {
        return;
    }
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(PADDING);
            for property in first.into_iter().chain(&sheet.properties) {
                show_row(property, document, commands, ui);
            }
        });
}

fn show_row(property: &Property, document: &Document, commands: &mut Vec<Command>, ui: &mut Ui) {
    let palette = Palette::of(ui);
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let (name, mut value) = rect
        .shrink2(vec2(10.0, 0.0))
        .split_left_right_at_x(rect.left() + NAME_WIDTH);
    widgets::paint_line(
        ui,
        name,
        Align2::LEFT_CENTER,
        property.name,
        theme::small(),
        palette.weak,
    );

    if let Some(line) = property.line {
        let builder = UiBuilder::new()
            .id_salt(id)
            .max_rect(value)
            .layout(Layout::right_to_left(Align::Center));
        let text = format!("line {}", line.number());
        let link = ui.new_child(builder).link(RichText::new(&text).small());
        value.max.x = link.rect.left() - 6.0;
        // Choosing the selected face's own line would widen the selection to all its instances.
        let command = if document.selected_line() == Some(line) {
            Command::switch_on(Switch::Source)
        } else {
            Command::Select(SelectCommand::Reveal(Choice::Line(line)))
        };
        on_click(
            link.accessible_name(format!("{} {text}", property.name)),
            command,
            commands,
        );
    }
    if let Some(color) = property.swatch {
        let swatch = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(SWATCH_SIDE), value);
        ui.painter()
            .rect(swatch, 2, color, (1.0, palette.line), StrokeKind::Outside);
        value.min.x = swatch.right() + 6.0;
    }

    let painted = widgets::paint_line(
        ui,
        value,
        Align2::LEFT_CENTER,
        &property.value,
        theme::small(),
        palette.text,
    );
    let response = ui.interact(value, id.with("value"), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Label,
            true,
            format!("{}: {}", property.name, property.value),
        )
    });
    if painted.is_cut {
        response.on_hover_text(&property.value);
    }
}
