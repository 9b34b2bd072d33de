//! The lines of text in the view's lower corner: scale, the mode in use, and unusual settings.

use super::pane::PanePainter;
use crate::app::session::{Document, Light, PointedAt, Ruler, Session, Switch};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::units;
use crate::render::{Grid, Lighting};
use crate::text::rounded;
use egui::{Rect, vec2};

/// A model is said to reach below the ground if more than this share of its height does.
const NOTABLE_DEPTH: f64 = 0.1;
const MARGIN: egui::Vec2 = vec2(10.0, 7.0);

/// `palette` is the one whose text shows on the view's background.
pub fn paint(
    overlay: &PanePainter,
    session: &Session,
    document: &Document,
    pointed: Option<PointedAt>,
    palette: &Palette,
) {
    let quiet = measures(overlay, session, document)
        .into_iter()
        .map(|text| (text, palette.weak));
    let reminders = reminders(overlay, session, document)
        .into_iter()
        .map(|text| (text, palette.accent));
    let guidance = guidance(session, document, pointed)
        .into_iter()
        .map(|text| (text, palette.text));

    // They are stacked from the bottom, so that those that come and go move no others.
    let view = overlay.pane.rect;
    let mut corner = view.left_bottom() + vec2(MARGIN.x, -MARGIN.y);
    for (text, color) in quiet.chain(reminders).chain(guidance) {
        let galley =
            overlay
                .painter
                .layout(text, theme::small(), color, view.width() - 2.0 * MARGIN.x);
        corner.y -= galley.size().y + 1.0;
        // The model may have any colour behind the words.
        let backing = Rect::from_min_size(corner, galley.size()).expand2(vec2(4.0, 0.5));
        overlay
            .painter
            .rect_filled(backing, 3, palette.panel.gamma_multiply(0.7));
        overlay.painter.galley(corner, galley, color);
    }
}

fn measures(overlay: &PanePainter, session: &Session, document: &Document) -> Vec<String> {
    let format = &document.model.format;
    let mut lines = Vec::new();
    if session.settings.is_on(Switch::Grid) {
        lines.push(format!(
            "Grid: {}",
            units::length(format, Grid::seen_from(&overlay.viewpoint).spacing)
        ));
    }
    if session.settings.is_on(Switch::Bounds)
        && let Some(bounds) = document.posed_bounds()
    {
        lines.push(format!("Box: {}", format.describe_size(bounds.size())));
    } else if let Some(bounds) = document.bounds
        && format.metres_per_unit().is_some()
    {
        let metres = |units: f64| rounded(units * document.metres_per_unit());
        let mut line = format!("Height: {} m", metres(bounds.size().y));
        let depth = bounds.max.y.min(0.0) - bounds.min.y;
        if depth > bounds.size().y * NOTABLE_DEPTH && !document.is_avatar {
            line += &format!(", with {} m below the ground", metres(depth));
        }
        lines.push(line);
    }
    lines
}

/// The settings that could otherwise be taken for a fault of the model.
fn reminders(overlay: &PanePainter, session: &Session, document: &Document) -> Vec<String> {
    let settings = &session.settings;
    let mut lines = Vec::new();
    if settings.lighting != Lighting::default() {
        lines.push(format!("Lighting: {}", settings.lighting.title()));
    }
    let lacks_part = settings.is_on(Switch::VertexNumbers) && document.selected_node().is_none();
    let cases = [
        (
            settings.is_on(Switch::LightFixedToWorld),
            "The light is fixed to the world",
        ),
        (settings.light != Light::default(), "The light is adjusted"),
        (
            settings.is_on(Switch::Orthographic) && session.navigator.walker.is_none(),
            "Orthographic",
        ),
        (!settings.is_on(Switch::Textures), "Textures are off"),
        (settings.is_on(Switch::Backs), "Back faces are pink"),
        (lacks_part, "Click a part to see its vertex numbers"),
        (document.bounds.is_none(), "This model draws nothing"),
        (
            is_out_of_sight(overlay, session, document),
            "Press F to see the whole model",
        ),
    ];
    for (applies, text) in cases {
        if applies {
            lines.push(text.to_owned());
        }
    }
    lines
}

/// Whether the model's middle is out of the picture or the eye is inside its box, as after
/// an edit that has made it far larger.
fn is_out_of_sight(overlay: &PanePainter, session: &Session, document: &Document) -> bool {
    let Some(bounds) = document.bounds else {
        return false;
    };
    let is_in_view = overlay
        .locate(bounds.centre() + document.travel())
        .is_some_and(|at| overlay.pane.rect.contains(at));
    let eye = overlay.viewpoint.eye - document.travel();
    let is_inside = eye.cmpgt(bounds.min).all() && eye.cmplt(bounds.max).all();
    (is_inside || !is_in_view) && session.navigator.walker.is_none()
}

/// What to do in the mode that the user is in, and what is under the pointer.
fn guidance(session: &Session, document: &Document, pointed: Option<PointedAt>) -> Vec<String> {
    let format = &document.model.format;
    let mut lines = Vec::new();
    if let Some(walker) = &session.navigator.walker {
        lines.push(
            "W, A, S and D move, dragging looks around, E and Q fly, and Esc ends the walk"
                .to_owned(),
        );
        let height = walker.eye.y * document.metres_per_unit();
        lines.push(format!(
            "Eye height: {height:.1} m, field of view: {:.0}°",
            session.settings.field_of_view()
        ));
    }
    match session.ruler {
        Some(Ruler {
            start: Some(start),
            end: Some(end),
        }) => {
            lines.push(format!(
                "Along X, Y and Z: {}",
                units::position(format, (end - start).abs())
            ));
        }
        Some(Ruler { start: Some(_), .. }) => lines.push("Click the second point".to_owned()),
        Some(_) => lines
            .push("Click two points to measure between them; Esc puts the ruler away".to_owned()),
        None => {}
    }
    if let Some(pointed) = pointed {
        let what = if pointed.is_vertex {
            "Vertex"
        } else {
            "Pointer"
        };
        lines.push(format!(
            "{what}: {}",
            units::position(format, pointed.point)
        ));
    }
    lines
}
