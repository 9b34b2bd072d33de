//! Stepping from one model to the next with the arrow keys.

use super::opening;
use crate::app::command::Step;
use crate::app::event::{Event, TaskKind};
use crate::app::samples::{SAMPLES, Sample};
use crate::app::services::{Services, paths};
use crate::app::session::{LoadReason, Session};
use crate::assets::walk::Depth;
use crate::assets::{Origin, folder_of};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long the listing of a folder serves for stepping through it.
const LISTING_LIFETIME: Duration = Duration::from_secs(5);

pub fn step(session: &mut Session, services: &mut Services, step: Step) {
    let steps = match step {
        Step::Back => -1,
        Step::Forward => 1,
    };
    step_by(session, services, steps);
}

pub fn step_by(session: &mut Session, services: &mut Services, steps: isize) {
    let Some(from) = session.latest_origin().cloned() else {
        return;
    };
    let Some(path) = from.path() else {
        let samples: Vec<Origin> = SAMPLES.iter().map(Sample::origin).collect();
        return go(session, services, &samples, steps);
    };
    if let Some(gallery) = &session.gallery
        && gallery.holds(path)
    {
        let listed: Vec<Origin> = gallery
            .listed_paths()
            .map(|path| Origin::File(path.to_owned()))
            .collect();
        return go(session, services, &listed, steps);
    }

    let folder = folder_of(path);
    let neighbours = &mut session.neighbours;
    let is_fresh = neighbours
        .listed_at
        .is_some_and(|time| time.elapsed() < LISTING_LIFETIME);
    if is_fresh && neighbours.folder == folder {
        let models = neighbours.models.clone();
        go(session, services, &models, steps);
    } else {
        neighbours.pending_steps += steps;
        start_listing(services, folder);
    }
}

fn start_listing(services: &mut Services, folder: &Path) {
    if services.tasks.is_running(TaskKind::ListNeighbours) {
        return;
    }
    let folder = folder.to_owned();
    services.tasks.start(TaskKind::ListNeighbours, move |_| {
        let paths = paths::model_paths(&folder, Depth::Top);
        let models = paths.into_iter().map(Origin::File).collect();
        Event::NeighboursListed { folder, models }
    });
}

pub fn finish_listing(
    session: &mut Session,
    services: &mut Services,
    folder: PathBuf,
    models: Vec<Origin>,
) {
    let neighbours = &mut session.neighbours;
    neighbours.folder = folder;
    neighbours.models = models;
    neighbours.listed_at = Some(Instant::now());
    let steps = std::mem::take(&mut neighbours.pending_steps);
    if steps != 0 {
        step_by(session, services, steps);
    }
}

/// Goes as many of the steps as the list allows.
fn go(session: &mut Session, services: &mut Services, models: &[Origin], steps: isize) {
    let current = models
        .iter()
        .position(|model| Some(model) == session.latest_origin());
    let last = models.len().saturating_sub(1);
    let next = current.map_or(0, |index| index.saturating_add_signed(steps).min(last));
    match models.get(next) {
        Some(model) if current != Some(next) => {
            let reason = LoadReason::Browsed(steps.signum());
            opening::open_listed(session, services, model.clone(), reason);
        }
        _ if steps > 0 => session.notify("This is the last model here"),
        _ => session.notify("This is the first model here"),
    }
}
