//! Selecting, hiding and measuring parts of the open model.

use crate::app::command::{SelectCommand, Step};
use crate::app::session::{Choice, Document, Ruler, Session, Switch};
use crate::scene::Scene;
use crate::source::LineId;
use glam::DVec2;

pub fn apply(session: &mut Session, command: SelectCommand) {
    let Some(document) = &mut session.document else {
        return;
    };
    match command {
        SelectCommand::Choose(choice) => document.select(Some(choice)),
        SelectCommand::Reveal(choice) => {
            document.select(Some(choice));
            session.settings.set(Switch::Source, true);
        }
        SelectCommand::Click(position) => click(session, position),
        SelectCommand::Clear => document.select(None),
        SelectCommand::ShowFile(file) => document.shown_file = file,
        SelectCommand::StepLine(step) => step_line(document, step),
        SelectCommand::StepProblem(step) => {
            step_problem(document, step);
            session.settings.set(Switch::Problems, true);
            session.settings.set(Switch::Source, true);
        }
        SelectCommand::Hide => set_selection_hidden(document, true),
        SelectCommand::Solo => {
            document.set_hidden(&[Scene::ROOT], true);
            set_selection_hidden(document, false);
        }
        SelectCommand::ShowAll => document.set_hidden(&[Scene::ROOT], false),
        SelectCommand::ToggleHidden(node) => document.set_hidden(&[node], !document.hidden[node]),
        SelectCommand::ToggleRuler => {
            session.ruler = match session.ruler {
                Some(_) => None,
                None => Some(Ruler::default()),
            };
        }
    }
}

fn click(session: &mut Session, position: DVec2) {
    if let Some(mut ruler) = session.ruler {
        if let Some(pointed) = session.pointed_at(position) {
            ruler.place(pointed.point);
            session.ruler = Some(ruler);
        }
        return;
    }
    let choice = session
        .pick(position)
        .map(|(hit, _)| Choice::Face(hit.node, hit.face));
    if let Some(document) = &mut session.document {
        document.select(choice);
    }
}

fn set_selection_hidden(document: &mut Document, is_hidden: bool) {
    if let Some(selection) = &document.selection {
        let nodes = selection.nodes.clone();
        document.set_hidden(&nodes, is_hidden);
    }
}

fn step_line(document: &mut Document, step: Step) {
    let mut line = LineId {
        file: document.shown_file,
        index: 0,
    };
    if let Some(selected) = document.selected_line() {
        let last = document.model.sources.files()[selected.file].line_count() - 1;
        line.file = selected.file;
        line.index = match step {
            Step::Back => selected.index.saturating_sub(1),
            Step::Forward => last.min(selected.index + 1),
        };
    }
    document.select(Some(Choice::Line(line)));
}

/// Goes to the next line that has a problem, and round to the first after the last.
fn step_problem(document: &mut Document, step: Step) {
    let places = document
        .problems
        .list()
        .iter()
        .filter_map(|problem| problem.place.as_ref());
    let lines: Vec<LineId> = places
        .map(|place| document.model.sources.line_of(place.span.start))
        .collect();
    let next = match (document.selected_line(), step) {
        (None, Step::Forward) => lines.first(),
        (None, Step::Back) => lines.last(),
        (Some(from), Step::Forward) => lines.iter().find(|&&line| line > from).or(lines.first()),
        (Some(from), Step::Back) => lines.iter().rfind(|&&line| line < from).or(lines.last()),
    };
    document.select(next.map(|&line| Choice::Line(line)));
}
