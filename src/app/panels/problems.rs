//! The list of problems.

use super::rows::{self, Rows};
use super::widgets::{
    self, Icon, flat_button, paint_line, paint_severity, severity_chip, with_keys,
};
use crate::app::actions::Action;
use crate::app::document::{Document, Revision};
use crate::app::selection::Choice;
use crate::app::settings::Switch;
use crate::app::state::App;
use crate::app::theme::{self, Palette};
use crate::assets::names;
use crate::problem::{Code, Problem, Severity};
use crate::text::{counted, grouped, printable};
use egui::{Align2, Rect, RichText, Ui, vec2};
use foldhash::{HashMap, HashSet};
use std::fmt::Write;

const ROW: f32 = 40.0;

/// Problems that differ only in their numbers are repeats of one another.
type Likeness = (Code, String);

#[derive(Clone, Default, PartialEq)]
struct Filter {
    text: String,
    muted: [bool; 3],
}

enum Place {
    Alone,
    /// The first of this many.
    First {
        count: usize,
        is_unfolded: bool,
    },
    Repeat,
}

#[derive(Default)]
pub struct ProblemsView {
    filter: Filter,
    unfolded: HashSet<Likeness>,
    /// Each row's index among the problems.
    rows: Vec<(usize, Place)>,
    rows_for: Option<(Revision, Filter)>,
    list: Rows,
    seen_selection: Option<Revision>,
}

fn likeness(problem: &Problem) -> Likeness {
    (
        problem.code,
        problem
            .message
            .replace(|character: char| character.is_ascii_digit(), ""),
    )
}

impl ProblemsView {
    fn passing<'a>(&self, document: &'a Document) -> impl Iterator<Item = (usize, &'a Problem)> {
        let wanted = self.filter.text.trim().to_lowercase();
        document
            .problems
            .list()
            .iter()
            .enumerate()
            .filter(move |(_, problem)| {
                let line = || {
                    problem
                        .place
                        .as_ref()
                        .map(|place| document.model.sources.excerpt(place.span).text)
                };
                let holds = |text: &str| text.to_lowercase().contains(&wanted);
                !self.filter.muted[problem.severity() as usize]
                    && (holds(problem.code.name())
                        || holds(&problem.message)
                        || line().is_some_and(|line| holds(&line)))
            })
    }

    /// The problems that pass the filter, as `check` would name them, and how many they are.
    pub fn as_text(&self, document: &Document) -> (String, usize) {
        self.passing(document)
            .fold((String::new(), 0), |(mut text, count), (_, problem)| {
                let place = match &problem.place {
                    Some(place) => format!("{}:{}:{}", place.file, place.line, place.column),
                    None => document.model.sources.main().name.to_string(),
                };
                _ = writeln!(
                    text,
                    "{}: {}[{}]: {problem}",
                    printable(&place),
                    problem.severity().name(),
                    problem.code.name()
                );
                (text, count + 1)
            })
    }

    fn update_rows(&mut self, document: &Document) {
        let wanted = Some((document.problems_revision, self.filter.clone()));
        if self.rows_for == wanted {
            return;
        }
        let mut alike = HashMap::<_, Vec<_>>::default();
        self.passing(document)
            .for_each(|(index, problem)| alike.entry(likeness(problem)).or_default().push(index));
        let mut alike = Vec::from_iter(alike);
        alike.sort_by_key(|((code, _), indices)| (code.severity(), indices[0]));
        self.rows.clear();
        for (likeness, indices) in alike {
            let (count, is_unfolded) = (indices.len(), self.unfolded.contains(&likeness));
            self.rows.push((
                indices[0],
                if count > 1 {
                    Place::First { count, is_unfolded }
                } else {
                    Place::Alone
                },
            ));
            self.rows.extend(
                indices[1..]
                    .iter()
                    .filter(|_| is_unfolded)
                    .map(|&index| (index, Place::Repeat)),
            );
        }
        self.rows_for = wanted;
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    header(app, ui);
    let (Some(document), view) = (&mut app.document, &mut app.panels.problems) else {
        return;
    };
    view.update_rows(document);
    let (problems, sources) = (document.problems.list(), &document.model.sources);
    let line_of = |problem: &Problem| {
        problem
            .place
            .as_ref()
            .map(|place| sources.line_of(place.span.start))
    };
    let selected = document.selected_line();
    if view.seen_selection.replace(document.revisions.selection)
        != Some(document.revisions.selection)
        && selected.is_some()
    {
        let row = view
            .rows
            .iter()
            .position(|&(index, _)| line_of(&problems[index]) == selected);
        row.into_iter().for_each(|row| view.list.reveal(row));
    }
    if view.rows.is_empty() {
        let text = if problems.is_empty() {
            "Nothing is wrong with this model."
        } else {
            "No problem passes the filter."
        };
        widgets::paint_empty(ui, ui.available_rect_before_wrap(), text);
    }

    let (mut clicked, mut folded) = (None, None);
    view.list.show(ui, ROW, view.rows.len(), |ui, row, rect| {
        let (problem, place) = (&problems[view.rows[row].0], &view.rows[row].1);
        let response = rows::clickable(
            ui,
            row,
            rect,
            selected.is_some() && line_of(problem) == selected,
            &problem.message,
        );
        clicked = clicked.or(line_of(problem).filter(|_| response.clicked()));
        app.asked
            .extend(response.double_clicked().then_some(Action::Edit));

        let layout = egui::Layout::right_to_left(egui::Align::Center);
        let mut ui = ui.new_child(
            egui::UiBuilder::new()
                .id_salt(row)
                .max_rect(rect.shrink2(vec2(8.0, 0.0)))
                .layout(layout),
        );
        if let &Place::First { count, is_unfolded } = place {
            let label = if is_unfolded {
                "Fold".to_owned()
            } else {
                format!("{} more like it", grouped(count as u64 - 1))
            };
            folded = folded.take().or(ui
                .button(RichText::new(label).small())
                .clicked()
                .then(|| likeness(problem)));
        }
        if matches!(problem.code, Code::MissingTexture | Code::MissingInclude) {
            let button = ui.button(RichText::new("Choose folder…").small());
            app.asked
                .extend(button.clicked().then_some(Action::AddTextureFolder));
        }
        let indent = if matches!(place, Place::Repeat) {
            30.0
        } else {
            10.0
        };
        let room = ui
            .available_rect_before_wrap()
            .with_min_x(rect.left() + indent);
        let is_cut = paint(
            &ui,
            Rect::from_x_y_ranges(room.x_range(), rect.y_range()),
            problem,
            document,
        );
        response.on_hover_ui_at_pointer(|ui| explain(ui, problem, is_cut));
    });

    if let Some(likeness) = folded {
        if !view.unfolded.remove(&likeness) {
            view.unfolded.insert(likeness);
        }
        view.rows_for = None;
    }
    if let Some(line) = clicked {
        document.select(Some(Choice::Line(line)));
        app.settings.set(Switch::Source, true);
    }
}

fn header(app: &mut App, ui: &mut Ui) {
    let (Some(document), filter) = (&app.document, &mut app.panels.problems.filter) else {
        return;
    };
    widgets::header(ui, |ui| {
        app.asked.extend(
            Icon::Close
                .button(ui, "Close problems")
                .clicked()
                .then_some(Action::Toggle(Switch::Problems)),
        );
        app.asked.extend(
            with_keys(flat_button(ui, "Copy"), Action::CopyProblems)
                .clicked()
                .then_some(Action::CopyProblems),
        );
        widgets::field(
            ui,
            &mut filter.text,
            "Filter",
            (ui.available_width() - 340.0).clamp(50.0, 200.0),
        );
        widgets::from_left(ui, |ui| {
            for severity in Severity::ALL {
                let (count, is_muted) = (
                    document.problems.count(severity),
                    &mut filter.muted[severity as usize],
                );
                let text = RichText::new(counted(count, severity.name()));
                let text = if *is_muted {
                    text.strikethrough().weak()
                } else if count == 0 {
                    text.weak()
                } else {
                    text
                };
                *is_muted ^= severity_chip(ui, severity, text)
                    .on_hover_text("Hide or show these")
                    .clicked();
            }
            if document.problems.omitted() > 0 {
                ui.label(widgets::weak(format!(
                    "{} are not listed",
                    grouped(document.problems.omitted() as u64)
                )));
            }
        });
    });
}

/// Tells whether the message had to be cut.
fn paint(ui: &Ui, rect: Rect, problem: &Problem, document: &Document) -> bool {
    let (palette, sources) = (Palette::of(ui), &document.model.sources);
    paint_severity(ui, rect.left_top() + vec2(7.0, 12.0), problem.severity());
    let text = rect.with_min_x(rect.left() + 20.0).shrink2(vec2(0.0, 3.5));
    let (_, is_cut) = widgets::paint_job(
        ui,
        text,
        Align2::LEFT_TOP,
        widgets::sentence(ui, &problem.message),
    );
    let Some(place) = &problem.place else {
        paint_line(
            ui,
            text,
            Align2::LEFT_BOTTOM,
            "The whole file",
            theme::small(),
            palette.weak,
        );
        return is_cut;
    };
    let file = if place.file == sources.main().name {
        "Line".to_owned()
    } else {
        printable(names::last_part(&place.file))
    };
    let number = format!("{file} {}", place.line);
    let (used, _) = paint_line(
        ui,
        text,
        Align2::LEFT_BOTTOM,
        &number,
        theme::small(),
        palette.accent,
    );
    let rest = text.with_min_x(used.right().max(text.left() + 46.0) + 10.0);
    paint_line(
        ui,
        rest,
        Align2::LEFT_BOTTOM,
        sources.excerpt(place.span).text.trim(),
        theme::code(),
        palette.weak,
    );
    is_cut
}

fn explain(ui: &mut Ui, problem: &Problem, with_message: bool) {
    ui.set_max_width(440.0);
    if with_message {
        ui.label(widgets::sentence(ui, &problem.message));
    }
    ui.label(widgets::weak(format!(
        "{}: {} {}",
        problem.code.name(),
        problem.code.cause(),
        problem.code.remedy()
    )));
}
