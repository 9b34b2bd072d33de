//! The model's text, read-only.

use super::rows::{self, Rows};
use super::search::Search;
use super::widgets::{self, Icon, flat_button, paint_severity, with_keys};
use crate::app::actions::Action;
use crate::app::carry::Carry;
use crate::app::document::{Document, Revision};
use crate::app::selection::Choice;
use crate::app::settings::Switch;
use crate::app::state::App;
use crate::app::theme::{self, HIGHLIGHT, Palette};
use crate::assets::names;
use crate::model::Format;
use crate::problem::Problem;
use crate::source::{LineId, Source};
use crate::text::{grouped, printable};
use crate::{rwx, xpgl};
use egui::text::{CCursor, LayoutJob};
use egui::{Align2, Key, Rect, Stroke, TextFormat, Ui, pos2, vec2};

const ROW: f32 = 17.0;
/// No more of a line than this is laid out.
const LONGEST_LINE: usize = 1000;

#[derive(Default)]
pub struct SourceView {
    /// Which of the model's files is shown.
    pub file: usize,
    pub search: Search,
    list: Rows,
    /// How far it is scrolled sideways, and the width of the widest line that has been in sight.
    sideways: f64,
    widest: f32,
    seen_selection: Option<Revision>,
}

impl SourceView {
    pub fn keep_place(&mut self, document: &Document, carry: Option<&Carry>) {
        let top = LineId {
            file: self.file,
            index: self.list.top as usize,
        };
        if let Some(line) = carry
            .and_then(|carry| carry.line(top))
            .filter(|_| top.index > 0)
        {
            (self.file, self.list.top) = (line.file, line.index as f64 + self.list.top.fract());
        }
        self.file = self.file.min(document.model.sources.files().len() - 1);
        self.seen_selection = Some(document.revisions.selection);
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    header(app, ui);
    super::inspector::dock(app, ui);
    let (Some(document), view) = (&mut app.document, &mut app.panels.source) else {
        return;
    };
    let selected = document.selected_line();
    if view.seen_selection.replace(document.revisions.selection)
        != Some(document.revisions.selection)
        && let Some(line) = selected
    {
        view.file = line.file;
        view.list.reveal(line.index);
    }
    let (area, palette) = (ui.available_rect_before_wrap(), Palette::of(ui));
    if ui.rect_contains_pointer(area) {
        view.sideways -= f64::from(ui.input(|input| input.smooth_scroll_delta().x));
    }
    let overhang = f64::from(view.widest - area.width()).max(0.0);
    view.sideways = view.sideways.clamp(0.0, overhang);

    let (model, file) = (&document.model, view.file);
    let source = &model.sources.files()[file];
    let problems = problems_in(document.problems.list(), source);
    let gutter = 26.0 + 7.3 * (source.line_count().ilog10() + 1).max(2) as f32;
    let mut clicked = None;
    view.list
        .show(ui, ROW, source.line_count(), |ui, index, rect| {
            let (line, text) = (LineId { file, index }, source.line(index));
            let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
            let response = rows::clickable(
                ui,
                index,
                rect,
                selected == Some(line),
                &format!("{} {}", line.number(), text.trim()),
            );
            clicked = clicked.or(response.clicked().then_some(line));
            app.asked
                .extend(response.double_clicked().then_some(Action::FitSelection));
            let number = pos2(rect.left() + gutter - 8.0, rect.center().y);
            ui.painter().text(
                number,
                Align2::RIGHT_CENTER,
                line.number(),
                theme::code(),
                palette.weak.gamma_multiply(0.75),
            );

            let own = problems_on(problems, line.number());
            let room = rect.with_min_x(rect.left() + gutter);
            let width = paint_text(
                ui,
                room,
                view.sideways.round() as f32,
                text,
                &model.format,
                own,
                &view.search.query,
            );
            view.widest = view.widest.max(gutter + width + 2.0 * rows::BAR_WIDTH);
            response.context_menu(|ui| {
                clicked = Some(line).filter(|&line| selected != Some(line));
                if ui.button("Copy line").clicked() {
                    ui.ctx().copy_text(printable(source.line(index)));
                }
                app.asked.extend(
                    ui.button(Action::Edit.label())
                        .clicked()
                        .then_some(Action::Edit),
                );
            });
            if let Some(worst) = own.iter().map(Problem::severity).min() {
                paint_severity(ui, pos2(rect.left() + 9.0, rect.center().y), worst);
                response.on_hover_ui_at_pointer(|ui| {
                    own.iter()
                        .take(5)
                        .for_each(|problem| _ = ui.label(widgets::sentence(ui, &problem.message)))
                });
            }
        });
    if overhang > 0.0 && (ui.rect_contains_pointer(area) || view.sideways > 0.0) {
        let track = area
            .with_min_y(area.bottom() - rows::BAR_WIDTH)
            .with_max_x(area.right() - rows::BAR_WIDTH);
        rows::scroll_bar(
            ui,
            ui.scope_id().with("sideways"),
            track,
            area.width() / view.widest,
            overhang,
            &mut view.sideways,
        );
    }
    let marks = problems.iter().filter_map(|one| {
        Some((
            one.place.as_ref()?.line - 1,
            palette.severity(one.severity()),
        ))
    });
    view.list.mark(ui, ROW, source.line_count(), marks);
    if let Some(line) = clicked {
        document.select(Some(Choice::Line(line)));
    }
}

/// Problems are in the order of the text, so those of a file lie together.
fn problems_in<'a>(all: &'a [Problem], source: &Source) -> &'a [Problem] {
    let before = |source_offset| {
        all.partition_point(|problem| {
            problem
                .place
                .as_ref()
                .is_none_or(|place| place.span.start < source_offset)
        })
    };
    &all[before(source.start)..before(source.start.after(source.text.len() + 1))]
}

fn problems_on(in_file: &[Problem], number: usize) -> &[Problem] {
    let before = |number| {
        in_file.partition_point(|problem| {
            problem
                .place
                .as_ref()
                .is_none_or(|place| place.line < number)
        })
    };
    &in_file[before(number)..before(number + 1)]
}

/// A line in its colours. Each character stays one character, so that columns hold.
fn coloured(ui: &Ui, line: &str, format: &Format) -> LayoutJob {
    let (palette, mut job, mut done) = (Palette::of(ui), LayoutJob::default(), 0);
    let inks = if *format == Format::Rwx {
        rwx::highlight(line)
    } else {
        xpgl::highlight(line)
    };
    for (range, ink) in inks {
        let shown = |character| {
            if character == '\t' {
                character
            } else {
                crate::text::printable_char(character)
            }
        };
        let text: String = line[std::mem::replace(&mut done, range.end)..range.end]
            .chars()
            .map(shown)
            .collect();
        job.append(
            &text,
            0.0,
            TextFormat::simple(theme::code(), palette.ink(ink)),
        );
    }
    job
}

/// Paints a line with its problems underlined and its matches marked, and gives its width.
fn paint_text(
    ui: &Ui,
    room: Rect,
    sideways: f32,
    line: &str,
    format: &Format,
    problems: &[Problem],
    query: &str,
) -> f32 {
    let painter = ui.painter().with_clip_rect(room);
    let galley = painter.layout_job(coloured(ui, line, format));
    let origin = pos2(
        room.left() - sideways,
        room.center().y - galley.size().y / 2.0,
    );
    let across = |start: usize, length: usize| {
        let x = |index: usize| origin.x + galley.pos_from_cursor(CCursor::new(index)).left();
        x(start)..=x(start + length)
    };
    if !query.is_empty() {
        for (start, found) in line
            .to_ascii_lowercase()
            .match_indices(&query.to_ascii_lowercase())
        {
            let span = across(line[..start].chars().count(), found.chars().count());
            painter.rect_filled(
                Rect::from_x_y_ranges(span, room.y_range()),
                2,
                HIGHLIGHT.gamma_multiply(0.35),
            );
        }
    }
    for (problem, place) in problems
        .iter()
        .take(20)
        .filter_map(|problem| Some((problem, problem.place.as_ref()?)))
    {
        let word = line
            .chars()
            .skip(place.column - 1)
            .take_while(|character| !character.is_whitespace())
            .count();
        let stroke = Stroke::new(1.5, Palette::of(ui).severity(problem.severity()));
        painter.hline(across(place.column - 1, word), room.bottom() - 1.0, stroke);
    }
    let width = galley.size().x;
    painter.galley(origin, galley, Palette::of(ui).text);
    width
}

fn header(app: &mut App, ui: &mut Ui) {
    let (Some(document), view) = (&mut app.document, &mut app.panels.source) else {
        return;
    };
    let model = document.model.clone();
    let files = model.sources.files();
    widgets::header(ui, |ui| {
        app.asked.extend(
            Icon::Close
                .button(ui, "Close source")
                .clicked()
                .then_some(Action::Toggle(Switch::Source)),
        );
        let is_editable = model
            .provenance
            .editable
            .get(view.file)
            .is_some_and(Option::is_some);
        let edit = flat_button(
            ui,
            if is_editable {
                Action::Edit.label()
            } else {
                "Edit a copy…"
            },
        );
        app.asked.extend(
            with_keys(edit, Action::Edit)
                .clicked()
                .then_some(Action::Edit),
        );
        find(document, view, ui);
    });
    if files.len() > 1 {
        widgets::header(ui, |ui| {
            let name = |index: usize| printable(names::last_part(&files[index].name));
            let chooser = egui::ComboBox::from_id_salt("file")
                .width(ui.available_width())
                .truncate();
            chooser
                .show_index(ui, &mut view.file, files.len(), name)
                .accessible_name("File");
        });
    }
}

fn find(document: &mut Document, view: &mut SourceView, ui: &mut Ui) {
    let (search, file) = (&mut view.search, view.file);
    let current = document.selected_line().filter(|line| line.file == file);
    let room = if search.query.is_empty() { 0.0 } else { 64.0 };
    let (_, tally) = ui.allocate_space(vec2(room, 20.0));
    let field = widgets::field(ui, &mut search.query, "Find", ui.available_width() - 8.0);
    search.update(
        document.revisions.model,
        file,
        &document.model.sources.files()[file],
    );

    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if std::mem::take(&mut search.wants_focus) || is_entered {
        field.request_focus();
    }
    let from = current.map_or(view.list.top as usize, |line| line.index);
    let found = match (is_entered, ui.input(|input| input.modifiers.shift)) {
        (true, true) => search.before(from),
        (true, false) => search.at_or_after(from + 1),
        (false, _) => search.at_or_after(from).filter(|_| field.changed()),
    };
    if let Some(index) = found {
        document.select(Some(Choice::Line(LineId { file, index })));
    }
    if !search.query.is_empty() {
        let total = grouped(search.lines.len() as u64);
        let text = match search.lines.binary_search(&found.unwrap_or(from)) {
            Ok(rank) if search.lines.len() < 1000 => format!("{} of {total}", rank + 1),
            _ if search.lines.is_empty() => "None".to_owned(),
            _ => total,
        };
        widgets::paint_line(
            ui,
            tally,
            Align2::CENTER_CENTER,
            &text,
            theme::small(),
            Palette::of(ui).weak,
        );
    }
}
