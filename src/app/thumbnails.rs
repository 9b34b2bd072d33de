//! The threads that check a gallery's models and draw their thumbnails.

use super::document::Revision;
use super::gallery::Health;
use super::mail::Post;
use crate::assets::{Loader, Origin};
use crate::camera::SnapshotOptions;
use crate::limits;
use crate::problem::{Problem, Problems, Severity};
use crate::progress::Progress;
use crate::render::{OffscreenRenderer, RenderSettings};
use foldhash::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A device of its own, so that a heavy thumbnail never holds up the window's frames.
static STUDIO: LazyLock<OffscreenRenderer> = LazyLock::new(OffscreenRenderer::default);

#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub index: usize,
    /// The side of the thumbnail, if one is wanted.
    pub pixels: Option<u32>,
}

pub struct Finding {
    pub job: Job,
    pub health: Health,
    pub picture: Option<egui::ColorImage>,
}

#[derive(Default)]
struct Queue {
    /// The last comes first.
    thumbnails: Vec<Job>,
    /// Those that are being drawn, or are on their way back.
    begun: HashSet<usize>,
    /// The models that are only checked, when no thumbnail is wanted.
    unchecked: std::ops::Range<usize>,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_job(&self) -> Option<Job> {
        let is_idle = |queue: &mut Queue| {
            !queue.is_closed && queue.thumbnails.is_empty() && queue.unchecked.is_empty()
        };
        let mut queue = self
            .has_work
            .wait_while(self.lock(), is_idle)
            .ok()
            .filter(|queue| !queue.is_closed)?;
        let thumbnail = queue
            .thumbnails
            .pop()
            .inspect(|job| _ = queue.begun.insert(job.index));
        thumbnail.or_else(|| {
            queue.unchecked.next().map(|index| Job {
                index,
                pixels: None,
            })
        })
    }
}

/// Its threads end when it is dropped.
pub struct Workshop(Arc<Shared>);

impl Workshop {
    pub fn start(paths: Arc<[PathBuf]>, loader: Loader, post: Post, gallery: Revision) -> Workshop {
        let shared = Arc::new(Shared::default());
        shared.lock().unchecked = 0..paths.len();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // One core is left to the window.
        for _ in 0..cores.saturating_sub(1).clamp(1, limits::PARALLEL_LOADS / 2) {
            let (shared, paths, loader, post) =
                (shared.clone(), paths.clone(), loader.clone(), post.clone());
            std::thread::spawn(move || {
                while let Some(job) = shared.next_job() {
                    let finding = examine(&loader, &paths[job.index], job);
                    let delay = Duration::from_millis(if job.pixels.is_some() { 80 } else { 300 });
                    post.send_within(delay, move |app| {
                        if let Some(open) = &mut app.gallery {
                            open.take(gallery, finding, &app.ctx);
                        }
                    });
                }
            });
        }
        Workshop(shared)
    }

    /// These take the place of all thumbnails that were wanted before.
    pub fn want(&self, jobs: &[Job]) {
        let mut queue = self.0.lock();
        queue.thumbnails = jobs
            .iter()
            .rev()
            .filter(|job| !queue.begun.contains(&job.index))
            .copied()
            .collect();
        if !queue.thumbnails.is_empty() {
            self.0.has_work.notify_all();
        }
    }

    pub fn received(&self, index: usize) {
        self.0.lock().begun.remove(&index);
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.has_work.notify_all();
    }
}

fn examine(loader: &Loader, path: &Path, job: Job) -> Finding {
    let origin = Origin::File(path.to_owned());
    let loaded = match loader.load_origin(&origin, &Progress::default()) {
        Err(crate::assets::LoadFailure::NoModel { .. }) => {
            return Finding {
                job,
                health: Health::NoModel,
                picture: None,
            };
        }
        loaded => loaded.map_err(crate::assets::LoadFailure::into_problem),
    };
    let model = match loaded {
        Ok(model) => model,
        Err(problem) => {
            return Finding {
                job,
                health: health(&problem.into()),
                picture: None,
            };
        }
    };
    let picture = job.pixels.and_then(|side| {
        let prepared = SnapshotOptions {
            settings: RenderSettings {
                background: [0; 4],
                ..RenderSettings::default()
            },
            ..SnapshotOptions::new([side; 2])
        }
        .prepare(&model);
        let picture = STUDIO.take(prepared).ok()?;
        Some(egui::ColorImage::from_rgba_unmultiplied(
            [side as usize; 2],
            &picture,
        ))
    });
    Finding {
        job,
        health: health(&model.problems),
        picture,
    }
}

fn health(problems: &Problems) -> Health {
    let mut codes: Vec<_> = problems.list().iter().map(|problem| problem.code).collect();
    codes.sort_unstable();
    codes.dedup();
    let worst = problems
        .list()
        .iter()
        .min_by_key(|problem| problem.severity())
        .map(Problem::to_string);
    let [errors, warnings] =
        [Severity::Error, Severity::Warning].map(|severity| problems.count(severity));
    Health::Checked {
        errors,
        warnings,
        codes,
        worst: worst.unwrap_or_default(),
    }
}
