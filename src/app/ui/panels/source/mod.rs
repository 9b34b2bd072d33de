//! The model's text, read-only.

mod line;
mod search;
mod tooltip;

use crate::app::command::{CameraCommand, Command, SelectCommand};
use crate::app::session::{Choice, Document, ReloadMap, Revision, Switch};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::{self, BAR_WIDTH, Rows};
use crate::app::ui::widgets::{self, Icon, flat_button, on_click, paint_severity};
use crate::assets::names;
use crate::problem::Problem;
use crate::source::{LineId, Source};
use crate::text::printable;
use egui::{Align2, ComboBox, Rect, Response, Ui, pos2};
use line::SourceLine;
use search::SearchState;

const LEAST_WIDTH_FOR_BOTH: f32 = 300.0;
const ROW_HEIGHT: f32 = 17.0;
/// The gutter holds a severity's mark and the line's number.
const GUTTER_PADDING: f32 = 26.0;
const DIGIT_WIDTH: f32 = 7.3;
/// No more bytes of a line than this are laid out.
const LONGEST_LINE: usize = 1000;

#[derive(Default)]
pub struct SourceState {
    search: SearchState,
    list: Rows,
    /// How far the text is scrolled sideways, in points.
    sideways: f64,
    /// The width of the widest line that has been in sight.
    widest: f32,
    seen_choice: Option<Revision>,
}

impl SourceState {
    pub fn focus_search(&mut self) {
        self.search.wants_focus = true;
    }

    /// Keeps the same line at the top, unless the panel was at the very start.
    pub fn follow_reload(&mut self, document: &Document, map: Option<&ReloadMap>) {
        let top = LineId {
            file: document.shown_file,
            index: self.list.top as usize,
        };
        if top.index > 0
            && let Some(line) = map.and_then(|map| map.line(top))
        {
            self.list.top = line.index as f64 + self.list.top.fract();
        }
    }
}

pub fn show(
    state: &mut SourceState,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    header(state, document, commands, ui);
    if state.seen_choice != Some(document.revisions.choice) {
        state.seen_choice = Some(document.revisions.choice);
        if let Some(line) = document.selected_line() {
            state.list.reveal(line.index);
        }
    }

    let palette = Palette::of(ui);
    let area = ui.available_rect_before_wrap();
    ui.painter().rect_filled(area, 0, palette.page);
    let has_pointer = ui.rect_contains_pointer(area);
    if has_pointer {
        state.sideways -= f64::from(ui.input(|input| input.smooth_scroll_delta().x));
    }
    let overhang = f64::from(state.widest - area.width()).max(0.0);
    state.sideways = state.sideways.clamp(0.0, overhang);

    let source = &document.model.sources.files()[document.shown_file];
    let problems = problems_in(document.problems.list(), source);
    let digits = (source.line_count().ilog10() + 1).max(2);
    let gutter = GUTTER_PADDING + DIGIT_WIDTH * digits as f32;
    state
        .list
        .show(ui, ROW_HEIGHT, source.line_count(), |ui, index, rect| {
            let id = LineId {
                file: document.shown_file,
                index,
            };
            let whole = source.line(index);
            let line = SourceLine {
                text: &whole[..whole.floor_char_boundary(LONGEST_LINE)],
                format: &document.model.format,
                problems: problems_on(problems, id.number()),
                query: state.search.query(),
            };
            let name = format!("{} {}", id.number(), line.text.trim());
            let response =
                rows::clickable(ui, index, rect, document.selected_line() == Some(id), &name);
            paint_gutter(id, line.problems, rect.with_max_x(rect.left() + gutter), ui);
            let width = line.paint(
                rect.with_min_x(rect.left() + gutter),
                state.sideways.round() as f32,
                ui,
            );
            state.widest = state.widest.max(gutter + width + 2.0 * BAR_WIDTH);
            respond(&response, id, whole, commands);
            tooltip::show(response, &line);
        });

    if overhang > 0.0 && (has_pointer || state.sideways > 0.0) {
        let track = area
            .with_min_y(area.bottom() - BAR_WIDTH)
            .with_max_x(area.right() - BAR_WIDTH);
        let id = ui.scope_id().with("sideways");
        rows::scroll_bar(
            ui,
            id,
            track,
            area.width() / state.widest,
            overhang,
            &mut state.sideways,
        );
    }
    let marks = problems.iter().filter_map(|problem| {
        let place = problem.place.as_ref()?;
        Some((place.line - 1, palette.severity(problem.severity())))
    });
    state.list.mark(ui, ROW_HEIGHT, source.line_count(), marks);
}

fn header(state: &mut SourceState, document: &Document, commands: &mut Vec<Command>, ui: &mut Ui) {
    let model = &document.model;
    widgets::header(ui, |ui| {
        on_click(
            Icon::Close.button(ui, "Close source"),
            Command::toggle(Switch::Source),
            commands,
        );
        let is_editable = matches!(
            model.provenance.editable.get(document.shown_file),
            Some(Some(_))
        );
        let label = if is_editable {
            "Open in editor"
        } else {
            "Edit a copy…"
        };
        // In a narrow panel, a search needs the room more.
        if state.search.query().is_empty() || ui.available_width() > LEAST_WIDTH_FOR_BOTH {
            on_click(flat_button(ui, label), Command::Edit, commands);
        }
        search::show(
            &mut state.search,
            document,
            state.list.top as usize,
            commands,
            ui,
        );
    });

    let files = model.sources.files();
    if files.len() > 1 {
        widgets::header(ui, |ui| {
            let mut file = document.shown_file;
            let name_of = |index: usize| printable(names::last_part(&files[index].name));
            let chooser = ComboBox::from_id_salt("file")
                .width(ui.available_width())
                .truncate();
            chooser
                .show_index(ui, &mut file, files.len(), name_of)
                .accessible_name("File");
            if file != document.shown_file {
                commands.push(Command::Select(SelectCommand::ShowFile(file)));
            }
        });
    }
}

fn paint_gutter(line: LineId, problems: &[Problem], rect: Rect, ui: &Ui) {
    let color = Palette::of(ui).weak.gamma_multiply(0.75);
    let number_end = pos2(rect.right() - 8.0, rect.center().y);
    ui.painter().text(
        number_end,
        Align2::RIGHT_CENTER,
        line.number(),
        theme::code(),
        color,
    );
    if let Some(worst) = problems.iter().map(Problem::severity).min() {
        paint_severity(ui, pos2(rect.left() + 9.0, rect.center().y), worst);
    }
}

fn respond(response: &Response, line: LineId, text: &str, commands: &mut Vec<Command>) {
    if response.clicked() || response.secondary_clicked() {
        commands.push(Command::choose(Choice::Line(line)));
    }
    if response.double_clicked() {
        commands.push(Command::Camera(CameraCommand::FitSelection));
    }
    response.context_menu(|ui| {
        if ui.button("Copy line").clicked() {
            commands.push(Command::CopyText {
                text: printable(text),
                what: "the line".to_owned(),
            });
        }
        on_click(ui.button("Open in editor"), Command::Edit, commands);
    });
}

/// Problems are in the order of the text, so those of one file lie together.
fn problems_in<'a>(all: &'a [Problem], source: &Source) -> &'a [Problem] {
    let count_before = |offset| {
        all.partition_point(|problem| {
            problem
                .place
                .as_ref()
                .is_none_or(|place| place.span.start < offset)
        })
    };
    let end = source.start.after(source.text.len() + 1);
    &all[count_before(source.start)..count_before(end)]
}

fn problems_on(in_file: &[Problem], line_number: usize) -> &[Problem] {
    let count_before = |number| {
        in_file.partition_point(|problem| {
            problem
                .place
                .as_ref()
                .is_none_or(|place| place.line < number)
        })
    };
    &in_file[count_before(line_number)..count_before(line_number + 1)]
}
