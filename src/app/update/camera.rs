//! Moving the camera.

use crate::app::command::CameraCommand;
use crate::app::session::Session;
use crate::camera::{WalkInput, WalkingCamera};
use crate::render::Projection;
use glam::DVec2;

/// Some of what is around a selection helps to tell where it is.
const SELECTION_MARGIN: f64 = 1.4;
/// A head turns more slowly than an orbit does for the same drag.
const HEAD_TURN_FACTOR: f64 = 0.5;
/// The field of view changes more slowly than a zoom does for the same turn of the wheel.
const FIELD_OF_VIEW_EXPONENT: f64 = -0.3;

pub fn apply(session: &mut Session, command: CameraCommand) {
    let navigator = &mut session.navigator;
    match command {
        CameraCommand::Resize(size) => {
            session.view_size = size;
            navigator.outdate_fit();
        }
        CameraCommand::Fit => {
            navigator.glide();
            navigator.start_fitting();
        }
        CameraCommand::FitSelection => fit_selection(session),
        CameraCommand::Face(view) => {
            navigator.glide().face(view);
            navigator.outdate_fit();
        }
        CameraCommand::Turn(radians) => match &mut navigator.walker {
            Some(walker) => walker.turn(radians * HEAD_TURN_FACTOR),
            None => navigator.grab().orbit(radians),
        },
        CameraCommand::Pan(offset) => navigator.grab().pan(offset),
        CameraCommand::Zoom { factor, position } => zoom(session, factor, position),
        CameraCommand::Focus(position) => focus(session, position),
        CameraCommand::ToggleWalking => toggle_walking(session),
        CameraCommand::Steer(input) => navigator.walk_input = input,
    }
}

fn fit_selection(session: &mut Session) {
    let Some(document) = &session.document else {
        return;
    };
    let camera = session.navigator.glide();
    camera.fit(session.view_size.aspect(), |view| {
        document.selected_bounds(view)
    });
    camera.distance *= SELECTION_MARGIN;
    session.navigator.stop_fitting();
}

fn zoom(session: &mut Session, factor: f64, position: DVec2) {
    if session.navigator.walker.is_some() {
        let degrees = session.settings.field_of_view() * factor.powf(FIELD_OF_VIEW_EXPONENT);
        session.settings.set_field_of_view(degrees);
        return;
    }
    let Some(document) = &session.document else {
        return;
    };
    // The wheel must not wait for the picker of a large model.
    let hit = if document.picker.get().is_some() {
        session.pick(position)
    } else {
        None
    };
    let about = match hit {
        Some((_, point)) => point,
        None => session.navigator.viewpoint().point_at(position),
    };
    session
        .navigator
        .grab()
        .zoom(factor, about, document.radius());
}

fn focus(session: &mut Session, position: DVec2) {
    let Some((hit, point)) = session.pick(position) else {
        return;
    };
    if let Some(walker) = &mut session.navigator.walker {
        walker.approach(point);
        return;
    }
    let camera = session.navigator.glide();
    camera.target = point;
    if camera.projection == Projection::Perspective {
        // Depths are in distances of the camera, so the point keeps its size.
        camera.distance *= hit.depth;
    }
    session.navigator.stop_fitting();
}

fn toggle_walking(session: &mut Session) {
    let Some(document) = &session.document else {
        return;
    };
    let navigator = &mut session.navigator;
    navigator.walk_input = WalkInput::default();
    navigator.walker = match navigator.walker {
        Some(_) => None,
        None => Some(WalkingCamera::entering(
            document.posed_bounds(),
            navigator.orbit().yaw,
            document.metres_per_unit(),
        )),
    };
}
