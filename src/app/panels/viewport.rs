//! The 3D view: what the pointer does in it, and the picture that it asks for.

use super::widgets::WHOLE_TEXTURE;
use super::{gizmo, labels};
use crate::app::selection::Choice;
use crate::app::settings::Switch;
use crate::app::state::{App, Wanted};
use crate::app::theme::Palette;
use crate::images::{FRAME_SECONDS, FilmStrips};
use crate::render::{Guides, Projection, RenderSettings, View};
use crate::scene::Scene;
use egui::emath::GuiRounding;
use egui::{Color32, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};
use glam::DVec2;
use std::time::Duration;

const RADIANS_PER_POINT: f64 = 0.008;
const ZOOM_PER_POINT: f64 = 0.004;
const TURNTABLE_RADIANS_PER_SECOND: f64 = 0.6;
/// How far a click may miss a line or a point.
const SLACK_POINTS: f64 = 4.0;

/// Converts between the window's points and the camera's places in the picture.
#[derive(Clone, Copy)]
pub struct Pane(pub Rect);

impl Pane {
    fn unit(self) -> f64 {
        f64::from(self.0.height().max(1.0)) / 2.0
    }

    fn shift(self, points: Vec2) -> DVec2 {
        DVec2::new(points.x.into(), points.y.into()) / self.unit()
    }

    fn place(self, point: Pos2) -> DVec2 {
        self.shift(point - self.0.center())
    }

    pub fn point(self, place: DVec2) -> Pos2 {
        self.0.center() + Vec2::from((place * self.unit()).as_vec2().to_array())
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let pane = Pane(ui.max_rect().round_to_pixels(ui.pixels_per_point()));
    let response = ui.allocate_rect(pane.0, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "3D view"));
    app.panels.aspect = f64::from(pane.0.width().max(1.0) / pane.0.height().max(1.0));

    steer(app, ui, pane, &response);
    advance(app, ui);
    let Some(shot) = shot(app, ui) else { return };
    let size = (pane.0.size() * ui.pixels_per_point()).round();
    app.wanted = Some(Wanted {
        shot,
        size: [size.x as u32, size.y as u32],
    });
    if let Some(picture) = app.picture {
        ui.painter()
            .image(picture, pane.0, WHOLE_TEXTURE, Color32::WHITE);
    }
    if let Some(pointer) = response
        .interact_pointer_pos()
        .filter(|_| response.clicked())
    {
        click(app, &shot, pane, pointer, response.double_clicked());
    }
    labels::show(app, ui, pane, &shot);
    if app.settings.is_on(Switch::Gizmo) {
        gizmo::show(ui, pane.0, &shot, &mut app.asked);
    }
}

fn steer(app: &mut App, ui: &Ui, pane: Pane, response: &Response) {
    let Some(document) = &app.document else {
        return;
    };
    let drag = pane.shift(response.drag_delta());
    if drag != DVec2::ZERO {
        let camera = app.navigator.grab();
        match response.dragged_by(PointerButton::Primary)
            && !ui.input(|input| input.modifiers.shift)
        {
            true => camera.orbit(drag * pane.unit() * RADIANS_PER_POINT),
            false => camera.pan(drag),
        }
    }
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
    let factor = (f64::from(scroll) * ZOOM_PER_POINT).exp() * f64::from(pinch);
    if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
        // Closing in on the surface itself keeps the camera from passing through it.
        let (camera, place) = (app.navigator.grab(), pane.place(pointer));
        let ray = camera.viewpoint().ray(place, 0.0, false);
        let hit = document
            .picker
            .get()
            .and_then(|_| document.pick(&ray, None));
        camera.zoom(
            factor,
            hit.map_or(camera.viewpoint().point_at(place), |hit| {
                ray.point_at(hit.depth)
            }),
            document.radius(),
        );
    }
}

/// Lets time pass for all that moves by itself.
fn advance(app: &mut App, ui: &Ui) {
    let (Some(document), navigator, settings) =
        (&mut app.document, &mut app.navigator, &app.settings)
    else {
        return;
    };
    let seconds = ui.input(|input| input.stable_dt).min(0.25);
    navigator.advance(seconds.into());
    if settings.is_on(Switch::Turntable) {
        navigator
            .adjust()
            .orbit(DVec2::X * f64::from(seconds) * TURNTABLE_RADIANS_PER_SECOND);
    }
    navigator.adjust().projection = if settings.is_on(Switch::Orthographic) {
        Projection::Orthographic
    } else {
        Projection::Perspective
    };
    document
        .player
        .iter_mut()
        .for_each(|player| player.advance(seconds, settings.is_on(Switch::Loop)));

    let camera = navigator.camera();
    document.update_pose(
        settings.is_on(Switch::InPlace),
        Some(&camera).filter(|_| settings.is_on(Switch::Billboards)),
    );
    navigator.follow(document.travel());
    let aspect = app.panels.aspect;
    if navigator.keeps_fit && navigator.fitted_aspect.replace(aspect) != Some(aspect) {
        document.fit(navigator.adjust(), aspect);
    }
    let is_playing = document
        .player
        .as_ref()
        .is_some_and(|player| player.is_playing);
    if is_playing || navigator.is_gliding() || settings.is_on(Switch::Turntable) {
        ui.ctx().request_repaint();
    }
}

fn shot(app: &App, ui: &Ui) -> Option<View> {
    let (document, settings) = (app.document.as_ref()?, &app.settings);
    let background = settings
        .background
        .map_or(Palette::of(ui).view, |[r, g, b]| Color32::from_rgb(r, g, b));
    let look = RenderSettings {
        light: settings.light.direction(),
        ambient: settings.light.ambient,
        background: background.to_array(),
        textures: settings.is_on(Switch::Textures),
        films: app.films(),
        marks_backs: settings.is_on(Switch::Backs),
        pixels_per_point: ui.pixels_per_point(),
        ..RenderSettings::default()
    };
    let [red, green, blue, _] = Palette::on(background).text.to_array();
    let is_at_rest =
        document.player.is_none() && document.pose[Scene::ROOT] == glam::Affine3::IDENTITY;
    let bounds = || {
        if is_at_rest {
            document.bounds
        } else {
            document.model.scene.bounds(&document.pose)
        }
    };
    let guides = Guides {
        grid: settings.is_on(Switch::Grid),
        axes: settings.is_on(Switch::Axes),
        bounds: settings.is_on(Switch::Bounds).then(bounds).flatten(),
        figure: None,
        color: [red, green, blue],
    };
    let mut seconds = 0.0;
    if document.has_films && look.textures && look.films == FilmStrips::Play {
        let now = ui.input(|input| input.time);
        seconds = (now / FRAME_SECONDS).floor() * FRAME_SECONDS;
        // egui wakes a frame early, which would be before the film's next frame is due.
        let lead = f64::from(ui.input(|input| input.predicted_dt));
        ui.ctx().request_repaint_after(Duration::from_secs_f64(
            (seconds + FRAME_SECONDS - now + lead).max(0.0),
        ));
    }
    Some(View {
        viewpoint: app.navigator.camera().viewpoint(),
        settings: look,
        guides,
        seconds,
    })
}

fn click(app: &mut App, shot: &View, pane: Pane, pointer: Pos2, is_double: bool) {
    let Some(document) = &mut app.document else {
        return;
    };
    let ray = shot.viewpoint.ray(
        pane.place(pointer),
        SLACK_POINTS / pane.unit(),
        shot.settings.marks_backs,
    );
    let hit = document.pick(
        &ray,
        shot.settings
            .textures
            .then_some((shot.settings.films, shot.seconds)),
    );
    document.select(hit.map(|hit| Choice::Face(hit.node, hit.face)));
    if let Some(hit) = hit.filter(|_| is_double) {
        let camera = app.navigator.glide();
        camera.target = ray.point_at(hit.depth);
        if camera.projection == Projection::Perspective {
            camera.distance *= hit.depth;
        }
        app.navigator.keeps_fit = false;
    }
    app.ctx.request_repaint();
}
