//! The list of problems.

mod listing;

use crate::app::command::{Command, SelectCommand, UiCommand};
use crate::app::session::{Choice, Document, MendCommand, PathPurpose, Revision, Switch};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::{self, Rows};
use crate::app::ui::widgets::{
    self, HEADER_HEIGHT, Icon, flat_button, on_click, paint_line, paint_severity,
};
use crate::assets::names;
use crate::mend;
use crate::problem::{Cause, Code, Problem, Severity};
use crate::source::LineId;
use crate::text::{counted, grouped, printable};
use egui::{Align, Align2, Layout, Rect, RichText, Ui, UiBuilder, vec2};
use listing::{ProblemFilter, ProblemRow, ProblemRows, Repeats};

const ROW_HEIGHT: f32 = 40.0;
/// The width of the three counts in the header, which the filter's field leaves room for.
const COUNTS_WIDTH: f32 = 340.0;
const LINE_NUMBER_WIDTH: f32 = 46.0;
const TOOLTIP_WIDTH: f32 = 440.0;

#[derive(Default)]
pub struct ProblemsState {
    filter: ProblemFilter,
    listing: ProblemRows,
    list: Rows,
    seen_choice: Option<Revision>,
}

impl ProblemsState {
    /// The height at which all rows show. A filter does not shrink it, or it would jump while typing.
    pub fn content_height(&mut self, document: &Document) -> f32 {
        let rows = if self.filter == ProblemFilter::default() {
            self.listing.rows(document, &self.filter).len()
        } else {
            document.problems.list().len()
        };
        HEADER_HEIGHT + ROW_HEIGHT * rows.max(1) as f32 + 2.0
    }

    /// The command that copies the problems that pass the filter, as a compiler would list them.
    pub fn copy_command(&self, document: &Document) -> Command {
        let mut lines = Vec::new();
        for (_, problem) in self.filter.passing(document) {
            let place = match &problem.place {
                Some(place) => format!("{}:{}:{}", place.file, place.line, place.column),
                None => document.model.sources.main().name.to_string(),
            };
            let severity = problem.severity().name();
            lines.push(format!(
                "{}: {severity}[{}]: {problem}\n",
                printable(&place),
                problem.code.name()
            ));
        }
        Command::CopyText {
            text: lines.concat(),
            what: counted(lines.len(), "problem"),
        }
    }
}

pub fn show(
    state: &mut ProblemsState,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    widgets::header(ui, |ui| header(&mut state.filter, document, commands, ui));
    let problems = document.problems.list();
    let rows = state.listing.rows(document, &state.filter);

    if state.seen_choice != Some(document.revisions.choice) {
        state.seen_choice = Some(document.revisions.choice);
        if let Some(index) = rows
            .iter()
            .position(|row| is_selected(&problems[row.problem], document))
        {
            state.list.reveal(index);
        }
    }
    if problems.is_empty() {
        widgets::paint_empty(ui, "Nothing is wrong with this model.");
    } else if rows.is_empty() {
        widgets::paint_empty(ui, "No problem passes the filter.");
    }

    let mut to_fold = None;
    state
        .list
        .show(ui, ROW_HEIGHT, rows.len(), |ui, index, rect| {
            if show_row(&rows[index], document, rect, commands, ui) {
                to_fold = Some(rows[index].problem);
            }
        });
    if let Some(index) = to_fold {
        state.listing.toggle_fold(&problems[index]);
    }
}

fn line_of(problem: &Problem, document: &Document) -> Option<LineId> {
    Some(
        document
            .model
            .sources
            .line_of(problem.place.as_ref()?.span.start),
    )
}

fn is_selected(problem: &Problem, document: &Document) -> bool {
    document.selection.is_some() && line_of(problem, document) == document.selected_line()
}

fn header(
    filter: &mut ProblemFilter,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    on_click(
        Icon::Close.button(ui, "Close problems"),
        Command::toggle(Switch::Problems),
        commands,
    );
    on_click(
        flat_button(ui, "Copy"),
        Command::Ui(UiCommand::CopyProblems),
        commands,
    );
    let certain = document.certain_fix_count();
    if certain > 1 {
        let label = format!("Fix {} that are certain…", grouped(certain as u64));
        on_click(
            flat_button(ui, label),
            Command::Mend(MendCommand::FixCertain),
            commands,
        );
    }
    widgets::field(
        ui,
        &mut filter.text,
        "Filter",
        (ui.available_width() - COUNTS_WIDTH).clamp(50.0, 200.0),
    );
    widgets::from_left(ui, |ui| {
        for severity in Severity::ALL {
            let count = document.problems.count(severity);
            let mut text = RichText::new(counted(count, severity.name()));
            if filter.is_muted(severity) {
                text = text.strikethrough().weak();
            } else if count == 0 {
                text = text.weak();
            }
            if widgets::severity_chip(ui, severity, text)
                .on_hover_text("Hide or show these")
                .clicked()
            {
                filter.toggle_muted(severity);
            }
        }
        let omitted = document.problems.omitted();
        if omitted > 0 {
            ui.label(widgets::weak(format!(
                "{} are not listed",
                grouped(omitted as u64)
            )));
        }
    });
}

/// Returns whether the button that folds its repeats was clicked.
fn show_row(
    row: &ProblemRow,
    document: &Document,
    rect: Rect,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) -> bool {
    let problem = &document.problems.list()[row.problem];
    let response = rows::clickable(
        ui,
        row.problem,
        rect,
        is_selected(problem, document),
        &problem.message,
    );
    if response.clicked()
        && let Some(line) = line_of(problem, document)
    {
        commands.push(Command::Select(SelectCommand::Reveal(Choice::Line(line))));
    }
    if response.double_clicked() {
        commands.push(Command::Edit);
    }

    let builder = UiBuilder::new()
        .id_salt(row.problem)
        .max_rect(rect.shrink2(vec2(8.0, 0.0)));
    let mut buttons = ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
    if problem.fix.is_some() && mend::is_mendable(&document.model) {
        on_click(
            buttons.button(RichText::new("Fix…").small()),
            Command::Mend(MendCommand::Fix(row.problem)),
            commands,
        );
    }
    let fold_label = match row.repeats {
        Repeats::Folded(count) => Some(format!("{} more like it", grouped(count as u64))),
        Repeats::Unfolded => Some("Fold".to_owned()),
        Repeats::None | Repeats::IsOne => None,
    };
    let is_fold_clicked =
        fold_label.is_some_and(|label| buttons.button(RichText::new(label).small()).clicked());
    if let Some((label, command)) = remedy(problem) {
        on_click(
            buttons.button(RichText::new(label).small()),
            command,
            commands,
        );
    }

    let indent = if row.repeats == Repeats::IsOne {
        30.0
    } else {
        10.0
    };
    let across = rect.left() + indent..=buttons.available_rect_before_wrap().right();
    let is_cut = paint_problem(
        problem,
        document,
        Rect::from_x_y_ranges(across, rect.y_range()),
        ui,
    );
    response.on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(TOOLTIP_WIDTH);
        if is_cut {
            ui.label(widgets::sentence(ui, &problem.message));
            ui.separator();
        }
        let code = problem.code;
        // The advice for its code does not fit a problem with a cause of its own.
        if problem.cause.is_none() {
            ui.label(widgets::sentence(
                ui,
                &format!("{} {}", code.cause(), code.remedy()),
            ));
        }
        ui.label(widgets::weak(code.name()));
    });
    is_fold_clicked
}

/// What the window can do about a kind of problem.
fn remedy(problem: &Problem) -> Option<(&'static str, Command)> {
    if problem.cause == Some(Cause::LockedArchive) {
        // A reload that the user asks for also asks for the password.
        return Some(("Type the password…", Command::Reload));
    }
    match problem.code {
        Code::MissingTexture | Code::MissingInclude => Some((
            "Choose folder…",
            Command::AskForPath(PathPurpose::TextureFolder),
        )),
        Code::UndecodableName => Some(("Choose encoding…", Command::ChooseEncoding)),
        _ => None,
    }
}

/// Paints the message with its place under it, and returns whether the message had to be cut.
fn paint_problem(problem: &Problem, document: &Document, rect: Rect, ui: &Ui) -> bool {
    let palette = Palette::of(ui);
    let sources = &document.model.sources;
    paint_severity(ui, rect.left_top() + vec2(7.0, 12.0), problem.severity());
    let room = rect.with_min_x(rect.left() + 20.0).shrink2(vec2(0.0, 3.5));
    let message = widgets::paint_job(
        ui,
        room,
        Align2::LEFT_TOP,
        widgets::sentence(ui, &problem.message),
    );

    let Some(place) = &problem.place else {
        paint_line(
            ui,
            room,
            Align2::LEFT_BOTTOM,
            "The whole file",
            theme::small(),
            palette.weak,
        );
        return message.is_cut;
    };
    let label = if place.file == sources.main().name {
        format!("Line {}", place.line)
    } else {
        format!(
            "{} {}",
            printable(names::last_part(&place.file)),
            place.line
        )
    };
    let label = paint_line(
        ui,
        room,
        Align2::LEFT_BOTTOM,
        &label,
        theme::small(),
        palette.accent,
    );
    let rest = room.with_min_x(label.rect.right().max(room.left() + LINE_NUMBER_WIDTH) + 10.0);
    let excerpt = sources.excerpt(place.span).text;
    paint_line(
        ui,
        rest,
        Align2::LEFT_BOTTOM,
        excerpt.trim(),
        theme::code(),
        palette.weak,
    );
    message.is_cut
}
