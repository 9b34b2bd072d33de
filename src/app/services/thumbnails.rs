//! Checks the gallery's models and draws thumbnails, on a few of the pool's workers.

use super::tasks::{EventSender, Tasks, lock};
use crate::app::event::{Event, Examination, GalleryEvent};
use crate::app::session::Revision;
use crate::assets::{LoadFailure, Loader, Origin};
use crate::camera::SnapshotOptions;
use crate::collection::inputs::Input;
use crate::collection::{self, ModelRecord};
use crate::limits;
use crate::model::Model;
use crate::panics;
use crate::progress::Progress;
use crate::render::OffscreenRenderer;
use image::RgbaImage;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// How long a result may wait for a frame, so that each does not cost one of its own.
const THUMBNAIL_DELAY: Duration = Duration::from_millis(80);
const CHECK_DELAY: Duration = Duration::from_millis(300);

/// The work that was asked for with one set of options. A new password or folder starts another.
#[derive(Clone)]
struct Round {
    id: Revision,
    loader: Loader,
    /// Cancels the loads of this round.
    progress: Arc<Progress>,
}

enum Job {
    /// With the side of the thumbnail.
    Draw(Origin, u32),
    Check(PathBuf),
}

#[derive(Default)]
struct Queue {
    round: Option<Round>,
    /// Thumbnails come before the models that are only to be checked.
    to_draw: VecDeque<Origin>,
    pixels: u32,
    to_check: VecDeque<PathBuf>,
    /// The thumbnails that are being drawn, or are on their way back to the window.
    begun: Vec<Origin>,
    workers: usize,
}

impl Queue {
    fn next_job(&mut self) -> Option<(Round, Job)> {
        let round = self.round.clone()?;
        if let Some(origin) = self.to_draw.pop_front() {
            self.begun.push(origin.clone());
            return Some((round, Job::Draw(origin, self.pixels)));
        }
        Some((round, Job::Check(self.to_check.pop_front()?)))
    }
}

#[derive(Default)]
pub struct ThumbnailPool {
    queue: Arc<Mutex<Queue>>,
    /// A device of its own, so that a heavy thumbnail never holds up the window's frames.
    renderer: Arc<OffscreenRenderer>,
}

impl ThumbnailPool {
    /// Drops all earlier work, and checks these models with this loader.
    pub fn start_round(&self, tasks: &Tasks, loader: Loader, to_check: Vec<PathBuf>) {
        self.stop();
        let mut queue = lock(&self.queue);
        queue.round = Some(Round {
            id: Revision::next(),
            loader,
            progress: Arc::default(),
        });
        queue.to_check = to_check.into();
        self.start_workers(tasks, &mut queue);
    }

    pub fn stop(&self) {
        let mut queue = lock(&self.queue);
        if let Some(round) = queue.round.take() {
            round.progress.cancel();
        }
        queue.to_draw.clear();
        queue.to_check.clear();
        queue.begun.clear();
    }

    pub fn has_round(&self) -> bool {
        lock(&self.queue).round.is_some()
    }

    /// Draws these models before all other work, in place of those that were wanted before.
    pub fn draw<'a>(&self, tasks: &Tasks, models: impl Iterator<Item = &'a Origin>, pixels: u32) {
        let mut queue = lock(&self.queue);
        let not_begun = models.filter(|model| !queue.begun.contains(model));
        queue.to_draw = not_begun.cloned().collect();
        queue.pixels = pixels;
        self.start_workers(tasks, &mut queue);
    }

    /// Takes note of a result, and tells whether it belongs to the current round.
    pub fn accept(&self, examination: &Examination) -> bool {
        let mut queue = lock(&self.queue);
        let is_current = queue
            .round
            .as_ref()
            .is_some_and(|round| round.id == examination.round);
        if is_current && examination.picture.is_some() {
            queue.begun.retain(|origin| *origin != examination.origin);
        }
        is_current
    }

    fn start_workers(&self, tasks: &Tasks, queue: &mut Queue) {
        // One core is left to the window.
        let cores = rayon::current_num_threads();
        let most_workers = cores.saturating_sub(1).clamp(1, limits::THUMBNAIL_WORKERS);
        let jobs = queue.to_draw.len() + queue.to_check.len();
        while queue.workers < most_workers.min(jobs) {
            queue.workers += 1;
            let shared_queue = self.queue.clone();
            let renderer = self.renderer.clone();
            let events = tasks.event_sender();
            tasks.execute(move || work(&shared_queue, &renderer, &events));
        }
    }
}

impl Drop for ThumbnailPool {
    fn drop(&mut self) {
        self.stop();
    }
}

fn work(queue: &Mutex<Queue>, renderer: &OffscreenRenderer, events: &EventSender) {
    loop {
        let (round, job) = {
            let mut queue = lock(queue);
            let Some(job) = queue.next_job() else {
                queue.workers -= 1;
                return;
            };
            job
        };
        let (examination, delay) = match job {
            Job::Draw(origin, side) => (
                load_and_draw(&round, origin, side, renderer),
                THUMBNAIL_DELAY,
            ),
            Job::Check(path) => (check(&round, path), CHECK_DELAY),
        };
        events.send_within(delay, Event::Gallery(GalleryEvent::Examined(examination)));
    }
}

fn check(round: &Round, path: PathBuf) -> Examination {
    let input = Input::found_in_folder(path);
    Examination {
        round: round.id,
        contents: Some(collection::read_file(&input, &round.loader)),
        origin: Origin::File(input.path),
        picture: None,
    }
}

/// Draws a file's first model. If that is its only one, its record comes along, so that a tile in sight has its badge
/// before the files above it have been checked.
fn load_and_draw(
    round: &Round,
    origin: Origin,
    side: u32,
    renderer: &OffscreenRenderer,
) -> Examination {
    let load = || round.loader.load_origin(&origin, &round.progress);
    let loaded = panics::catch(load).unwrap_or_else(|problem| Err(problem.into()));
    let contents = match (&loaded, origin.path()) {
        (Ok(model), Some(path)) if model.provenance.entries.len() <= 1 => {
            let record = panics::catch(|| ModelRecord::new(path, None, model));
            record.ok().map(|record| Ok(vec![record]))
        }
        (Err(LoadFailure::NoModel { holds, .. }), _) => Some(Err(*holds)),
        _ => None,
    };
    let picture = match loaded {
        Ok(model) => draw(&model, side, renderer),
        Err(failure) => Err(failure.into_problem().message),
    };
    Examination {
        round: round.id,
        origin,
        contents,
        picture: Some(picture),
    }
}

fn draw(model: &Model, side: u32, renderer: &OffscreenRenderer) -> Result<RgbaImage, String> {
    let mut options = SnapshotOptions::new([side, side]);
    options.settings.background = [0; 4];
    match panics::catch(|| renderer.take(options.prepare(model))) {
        Ok(picture) => picture.map_err(|error| error.to_string()),
        Err(problem) => Err(problem.message),
    }
}
