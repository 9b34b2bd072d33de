//! Checks the gallery's models and draws thumbnails, on a few of the pool's workers.

use super::tasks::{EventSender, Tasks, lock};
use crate::app::event::{Event, Examination};
use crate::app::session::{Health, Revision};
use crate::assets::{LoadFailure, Loader, Origin};
use crate::camera::SnapshotOptions;
use crate::limits;
use crate::model::Model;
use crate::panics;
use crate::progress::Progress;
use crate::render::OffscreenRenderer;
use image::RgbaImage;
use std::collections::VecDeque;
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

struct Job {
    round: Round,
    origin: Origin,
    /// The side of the thumbnail, if one is wanted.
    pixels: Option<u32>,
}

#[derive(Default)]
struct Queue {
    round: Option<Round>,
    /// Thumbnails come before the models that are only to be checked.
    to_draw: VecDeque<Origin>,
    pixels: u32,
    to_check: VecDeque<Origin>,
    /// The thumbnails that are being drawn, or are on their way back to the window.
    begun: Vec<Origin>,
    workers: usize,
}

impl Queue {
    fn next_job(&mut self) -> Option<Job> {
        let round = self.round.clone()?;
        if let Some(origin) = self.to_draw.pop_front() {
            self.begun.push(origin.clone());
            return Some(Job {
                round,
                origin,
                pixels: Some(self.pixels),
            });
        }
        let origin = self.to_check.pop_front()?;
        Some(Job {
            round,
            origin,
            pixels: None,
        })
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
    pub fn start_round(&self, tasks: &Tasks, loader: Loader, to_check: Vec<Origin>) {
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
        let job = {
            let mut queue = lock(queue);
            let Some(job) = queue.next_job() else {
                queue.workers -= 1;
                return;
            };
            job
        };
        let delay = if job.pixels.is_some() {
            THUMBNAIL_DELAY
        } else {
            CHECK_DELAY
        };
        events.send_within(delay, Event::Examined(examine(job, renderer)));
    }
}

fn examine(job: Job, renderer: &OffscreenRenderer) -> Examination {
    let load = || {
        job.round
            .loader
            .load_origin(&job.origin, &job.round.progress)
    };
    let loaded =
        panics::catch(load).unwrap_or_else(|problem| Err(LoadFailure::Unreadable(problem)));
    let health = match &loaded {
        Ok(model) => Health::of(&model.problems),
        Err(LoadFailure::NoModel { .. }) => Health::NoModel,
        Err(LoadFailure::Unreadable(problem)) => Health::of(&problem.clone().into()),
    };
    let picture = job.pixels.map(|side| match loaded {
        Ok(model) => draw(&model, side, renderer),
        Err(failure) => Err(failure.into_problem().message),
    });
    Examination {
        round: job.round.id,
        origin: job.origin,
        health,
        picture,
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
