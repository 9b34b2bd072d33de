//! Words and dots over the 3D view: captions, vertex numbers, the selected vertex and the skeleton.

use super::viewport::Pane;
use crate::app::document::Document;
use crate::app::settings::{Settings, Switch};
use crate::app::state::App;
use crate::app::theme::{self, HIGHLIGHT, Palette};
use crate::render::{Grid, View};
use crate::seq;
use crate::text::rounded;
use crate::tree::{NodeId, VertexId};
use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Ui, vec2};
use glam::{DVec2, DVec3};

const MOST_LABELS: usize = 400;
/// Points that are tried for a label. Zooming in brings others within the view.
const MOST_TRIES: usize = 5_000;
const BONE: Color32 = Color32::from_rgb(90, 220, 235);

pub fn show(app: &App, ui: &Ui, pane: Pane, shot: &View) {
    let Some(document) = &app.document else {
        return;
    };
    let (painter, project) = (ui.painter().with_clip_rect(pane.0), |point| {
        shot.viewpoint.project(point)
    });
    let mut labels = Labels {
        painter: &painter,
        document,
        pane,
        project: &project,
        taken: Vec::new(),
    };
    if app.settings.is_on(Switch::Skeleton) {
        labels.skeleton();
    }
    labels.vertices(app.settings.is_on(Switch::VertexNumbers));

    let [red, green, blue, _] = shot.settings.background;
    let (color, mut corner) = (
        Palette::on(Color32::from_rgb(red, green, blue)).weak,
        pane.0.left_bottom() + vec2(10.0, -7.0),
    );
    for caption in captions(document, &app.settings, shot) {
        let text = painter.layout(caption, theme::small(), color, pane.0.width() - 20.0);
        corner.y -= text.size().y + 1.0;
        painter.galley(corner, text, color);
    }
}

fn captions(document: &Document, settings: &Settings, shot: &View) -> impl Iterator<Item = String> {
    let format = &document.model.format;
    let grid = shot.guides.grid.then(|| {
        let spacing = Grid::seen_from(&shot.viewpoint).spacing;
        let metres = format.metres_per_unit().map_or(String::new(), |scale| {
            format!(" ({} m)", rounded(spacing * scale))
        });
        format!("Grid {}{metres}", rounded(spacing))
    });
    let size = shot
        .guides
        .bounds
        .map(|bounds| format!("Box {}", format.describe_size(bounds.size())));
    let reminders = [
        (settings.is_on(Switch::Orthographic), "Orthographic"),
        (!shot.settings.textures, "Textures are off"),
        (shot.settings.marks_backs, "Back faces are pink"),
        (
            settings.is_on(Switch::VertexNumbers) && document.selected_node().is_none(),
            "Click a part to see its vertex numbers",
        ),
        (document.bounds.is_none(), "This model draws nothing"),
    ];
    let reminders = reminders
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, text)| text.to_owned());
    grid.into_iter().chain(size).chain(reminders)
}

struct Labels<'a> {
    painter: &'a Painter,
    document: &'a Document,
    pane: Pane,
    project: &'a dyn Fn(DVec3) -> Option<DVec2>,
    taken: Vec<Rect>,
}

impl Labels<'_> {
    /// Where a point of a node is on the screen.
    fn locate(&self, node: NodeId, point: glam::Vec3) -> Option<Pos2> {
        (self.project)(self.document.pose[node].transform_point3(point).as_dvec3())
            .map(|place| self.pane.point(place))
    }

    fn dot(&self, at: Pos2, radius: f32, color: Color32) {
        self.painter
            .circle(at, radius, color, Stroke::new(1.0, Color32::BLACK));
    }

    /// Puts text beside a point, unless it would cover another label there.
    fn label(&mut self, at: Pos2, text: &str, color: Color32) -> bool {
        let size = vec2(7.3 * text.len() as f32 + 6.0, 15.0);
        let sides = [
            (Align2::LEFT_BOTTOM, vec2(3.0, -2.0)),
            (Align2::RIGHT_TOP, vec2(-3.0, 2.0)),
        ];
        let places = sides.map(|(align, gap)| align.anchor_size(at + gap, size));
        let is_free = |place: &Rect| {
            self.taken.len() < MOST_LABELS
                && !self.taken.iter().any(|other| other.intersects(*place))
        };
        let Some(place) = places.into_iter().find(is_free) else {
            return false;
        };
        self.painter
            .rect_filled(place, 3, Color32::from_black_alpha(190));
        self.painter.text(
            place.center(),
            Align2::CENTER_CENTER,
            text,
            theme::code(),
            color,
        );
        self.taken.push(place);
        true
    }

    fn vertices(&mut self, with_numbers: bool) {
        let (Some(selection), scene) = (&self.document.selection, &self.document.model.scene)
        else {
            return;
        };
        let (Some(node), geometry) = (selection.node(), scene.geometry()) else {
            return;
        };
        if let Some(vertex) = selection.vertex {
            let copies = selection.nodes.iter().take(MOST_LABELS);
            copies
                .filter_map(|&node| self.locate(node, geometry.position(vertex)))
                .for_each(|at| self.dot(at, 5.0, HIGHLIGHT));
        }
        if !with_numbers {
            return;
        }
        // The selected face's own corners get the first pick of places.
        let corners = selection
            .face
            .map_or(selection.vertex.as_slice(), |face| geometry.corners(face));
        let corners: Vec<VertexId> = corners.iter().copied().take(MOST_LABELS).collect();
        let in_view = |vertex| {
            Some((
                vertex,
                self.locate(node, geometry.position(vertex))
                    .filter(|&at| self.pane.0.contains(at))?,
            ))
        };
        let others = scene
            .group(node)
            .vertices
            .iter()
            .filter_map(in_view)
            .filter(|(vertex, _)| !corners.contains(vertex));
        let points: Vec<_> = corners
            .iter()
            .copied()
            .filter_map(in_view)
            .chain(others)
            .take(MOST_TRIES)
            .collect();
        for (vertex, at) in points {
            let color = if corners.contains(&vertex) {
                HIGHLIGHT
            } else {
                Color32::WHITE
            };
            if scene
                .vertex_number(node, vertex)
                .is_some_and(|number| self.label(at, &number.to_string(), color))
            {
                self.dot(at, 2.5, color);
            }
        }
    }

    fn skeleton(&mut self) {
        let scene = &self.document.model.scene;
        let joint = |node| {
            Some((
                node,
                seq::joint_name(scene.joint_tag(node)?)?,
                self.locate(node, glam::Vec3::ZERO)?,
            ))
        };
        let joints: Vec<_> = scene
            .nodes
            .indices()
            .filter_map(joint)
            .take(MOST_LABELS)
            .collect();
        for &(node, _, at) in &joints {
            if let Some((.., parent)) = scene.lineage(node).skip(1).find_map(joint) {
                self.painter.line_segment(
                    [parent, at],
                    Stroke::new(4.0, Color32::from_black_alpha(140)),
                );
                self.painter
                    .line_segment([parent, at], Stroke::new(2.0, BONE));
            }
        }
        for (_, name, at) in joints {
            self.dot(at, 3.5, BONE);
            self.label(at, name, BONE);
        }
    }
}
