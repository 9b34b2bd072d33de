//! Loading a model off the window's thread, and putting it in place.

use super::actions::Step;
use super::carry::Carry;
use super::document::{Document, Revision};
use super::navigator::Navigator;
use super::panels::prompts::{Locked, Prompt};
use super::player::Player;
use super::settings::Switch;
use super::state::{App, Screen};
use super::{samples, watch};
use crate::assets::{FileRef, Loader, Options, Origin, names};
use crate::camera::OrbitCamera as Camera;
use crate::model::Model;
use crate::problem::{Code, Problem, Severity};
use crate::progress::Progress;
use crate::render::PackedModel;
use crate::scene::Picker;
use crate::text::printable;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// An editor may leave a file empty or missing for this long while it saves, and nothing is said.
const SAVE_GRACE: Duration = Duration::from_millis(400);

/// A model, with what the user has given for it alone.
#[derive(Clone, Debug)]
pub struct Request {
    pub origin: Origin,
    pub options: Options,
}

impl From<Origin> for Request {
    fn from(origin: Origin) -> Self {
        Request {
            origin,
            options: Options::default(),
        }
    }
}

#[derive(Clone)]
pub enum Reason {
    /// The user named it, perhaps with an animation.
    Opened(Option<FileRef>),
    Stepped(Step),
    /// Its files changed, or the user asked for it again.
    Reloaded,
}

pub struct Loaded {
    pub model: Arc<Model>,
    pub plan: PackedModel,
    /// Turned to a side from which the model shows.
    camera: Camera,
    /// From the model that was open when the load began.
    carry: Option<(Revision, Carry)>,
}

enum Failure {
    Unreadable(Problem),
    /// A zip of other things.
    NoModel(Problem),
}

/// The load that is under way. An earlier one may still be running, but its result is dropped.
pub struct Load {
    ticket: Revision,
    pub request: Request,
    reason: Reason,
    pub started: Instant,
    progress: Arc<Progress>,
    /// Whether its files have changed since it began.
    is_stale: bool,
}

impl Load {
    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

impl App {
    /// A loader with all that the command line, the settings and `own` give.
    pub(super) fn loader(&self, own: &Options) -> Loader {
        let given = &self.given.options;
        let folders = [
            &own.texture_folders,
            &given.texture_folders,
            &self.settings.texture_folders,
        ];
        let options = Options {
            texture_folders: folders.into_iter().flatten().cloned().collect(),
            texture: own.texture.clone().or(given.texture.clone()),
            password: given.password.clone(),
            ..own.clone()
        };
        Loader {
            options,
            ..self.given.clone()
        }
    }

    pub(super) fn load(&mut self, request: Request, reason: Reason) {
        let mut loader = self.loader(&request.options);
        let original = request
            .origin
            .path()
            .and_then(|copy| self.settings.originals.get(copy));
        loader.original = original.map(|path| {
            path.to_str()
                .and_then(samples::origin)
                .unwrap_or(Origin::File(path.clone()))
        });
        let previous = match reason {
            Reason::Reloaded => self
                .document
                .as_ref()
                .map(|old| (old.revisions.model, old.model.clone())),
            Reason::Opened(_) | Reason::Stepped(_) => None,
        };
        if !matches!(reason, Reason::Stepped(_)) {
            loader.caches.refresh(&[]);
        }
        let (ticket, progress, origin) = (
            Revision::next(),
            Arc::new(Progress::default()),
            request.origin.clone(),
        );
        let started = Instant::now();
        self.load = Some(Load {
            ticket,
            request,
            reason,
            started,
            progress: progress.clone(),
            is_stale: false,
        });

        let work = move || {
            let modified = || {
                origin
                    .path()
                    .and_then(|path| path.metadata().ok()?.modified().ok())
            };
            let before = modified();
            let outcome = read(&loader, &origin, &progress).map(|model| {
                let carry = || previous.map(|(revision, old)| (revision, Carry::new(&old, &model)));
                let (plan, carry) = model.scene.both(|| PackedModel::new(&model), carry);
                let camera = Navigator::opening_camera().turned_to_show(&model.scene);
                Loaded {
                    model: Arc::new(model),
                    plan,
                    camera,
                    carry,
                }
            });
            (outcome, modified() != before)
        };
        self.post.run(work, move |app, (outcome, has_changed)| {
            let Some(load) = app.load.take_if(|load| load.ticket == ticket) else {
                return;
            };
            let is_stale = load.is_stale || (has_changed && outcome.is_ok());
            match outcome {
                Ok(loaded) => app.install(load, loaded),
                Err(failure) => app.explain(load, failure),
            }
            if is_stale {
                app.reload(&[]);
            }
        });
    }

    /// Reads the open model again, and those of its images that have the names of `changed`.
    pub(super) fn reload(&mut self, changed: &[PathBuf]) {
        self.given.caches.refresh(changed);
        match (&mut self.load, &self.document) {
            (Some(load), _) => load.is_stale = true,
            (None, Some(document)) => self.load(document.request.clone(), Reason::Reloaded),
            (None, None) => {}
        }
    }

    fn install(
        &mut self,
        Load {
            request, reason, ..
        }: Load,
        mut loaded: Loaded,
    ) {
        let (carry, camera) = (loaded.carry.take(), loaded.camera);
        let mut document = Document::new(request, loaded);
        let flaws = |model: &Model| {
            model.problems.count(Severity::Error) + model.problems.count(Severity::Warning)
        };
        let has_flaws = flaws(&document.model) > 0;
        self.notice.take_if(|notice| notice.is_failure);
        match (self.document.take(), reason) {
            (Some(old), Reason::Reloaded) => {
                if flaws(&document.model) > flaws(&old.model) {
                    self.settings.set(Switch::Problems, true);
                }
                let carry = carry
                    .filter(|(from, _)| *from == old.revisions.model)
                    .map(|(_, carry)| carry);
                self.navigator.keeps_fit &= old.bounds.is_none();
                self.navigator.fitted_aspect = None;
                if let (Some(gallery), Some(path)) =
                    (&mut self.gallery, document.request.origin.path())
                {
                    gallery.outdate(path);
                }
                document.succeed(old, carry.as_ref());
                self.panels.keep_places(&document, carry.as_ref());
                self.document = Some(document);
            }
            (_, reason) => {
                self.settings.set(Switch::Problems, has_flaws);
                (self.navigator, self.screen) = (Navigator::new(camera), Screen::Model);
                self.panels.reset();
                self.browsing = Some(document.request.origin.clone());
                let Document {
                    request: Request { origin, options },
                    model,
                    ..
                } = &document;
                if let Reason::Opened(sequence) = reason {
                    origin.path().inspect(|path| self.settings.add_recent(path));
                    if options.entry.is_none() && model.provenance.entries.len() > 1 {
                        self.prompt = Some(Prompt::Entry(Default::default()));
                    }
                    if self.given.options.password.is_none() && model.has_locked_textures() {
                        let (request, reason) = (document.request.clone(), Reason::Reloaded);
                        self.prompt = Some(Prompt::Password {
                            request,
                            reason,
                            locked: Locked::Textures,
                            typed: String::new(),
                        });
                    }
                    sequence
                        .into_iter()
                        .for_each(|item| self.start_sequence(None, item));
                }
                self.document = Some(document);
            }
        }
        self.needs_details = true;
        self.watch();
    }

    fn explain(
        &mut self,
        Load {
            request, reason, ..
        }: Load,
        failure: Failure,
    ) {
        let name = printable(&request.origin.file_name());
        match (failure, reason) {
            (Failure::NoModel(_), Reason::Stepped(step)) => self.step(step),
            (Failure::Unreadable(problem), reason) if problem.code == Code::PasswordNeeded => {
                let locked = if self.given.options.password.is_some() {
                    Locked::SnapshotOptions
                } else {
                    Locked::Model
                };
                self.prompt = Some(Prompt::Password {
                    request,
                    reason,
                    locked,
                    typed: String::new(),
                });
            }
            (Failure::Unreadable(problem) | Failure::NoModel(problem), Reason::Reloaded) => {
                self.fail_after(
                    SAVE_GRACE,
                    format!("Showing the last good version of {name}: {problem}"),
                );
            }
            (Failure::Unreadable(problem) | Failure::NoModel(problem), _) => {
                self.fail(format!("{name} cannot be opened: {problem}"));
            }
        }
    }

    pub(super) fn watch(&mut self) {
        let interests = self
            .document
            .as_ref()
            .map(watch::Interests::of)
            .unwrap_or_default();
        if let Err(error) = self.watcher.follow(interests) {
            self.fail(format!(
                "Changes to the file cannot be followed ({error}); reload it from the File menu"
            ));
        }
    }

    /// Works out what the first frame did not need.
    pub(super) fn start_details(&mut self) {
        let Some(document) = &self.document else {
            return;
        };
        let (model, picker, revision) = (
            document.model.clone(),
            document.picker.clone(),
            document.revisions.model,
        );
        let (loader, origin) = (
            self.loader(&document.request.options),
            document.request.origin.clone(),
        );
        let work = move || {
            let has_joints = model
                .scene
                .nodes
                .indices()
                .any(|node| model.scene.joint_tag(node).is_some());
            let offers = if has_joints {
                loader.sequence_choices(&origin)
            } else {
                Vec::new()
            };
            picker.get_or_init(|| Picker::new(&model.scene));
            (model.advice(), offers)
        };
        self.post.run(work, move |app, (advice, offers)| {
            let Some(document) = app
                .document
                .as_mut()
                .filter(|open| open.revisions.model == revision)
            else {
                return;
            };
            document.problems.merge(advice);
            (document.offers, document.problems_revision) = (offers, Revision::next());
        });
    }

    /// Plays an animation on the open model.
    pub(super) fn start_sequence(&mut self, label: Option<String>, item: FileRef) {
        let (loader, file) = (self.loader(&Options::default()), item.clone());
        self.post.run(
            move || loader.read_sequence(&file),
            move |app, outcome| match (outcome, &mut app.document) {
                (Ok(sequence), Some(document)) => {
                    let label = label.unwrap_or_else(|| names::stem(&item.name()).to_owned());
                    let speed = document.player.as_ref().map_or(1.0, |player| player.speed);
                    document.play(Some(Player {
                        speed,
                        ..Player::new(label, item, sequence)
                    }));
                    app.notice.take_if(|notice| notice.is_failure);
                    app.watch();
                }
                (Ok(_), None) => app.fail(
                    "This is an animation; open an avatar first, and then this on it".to_owned(),
                ),
                (Err(problem), _) => app.fail(format!(
                    "{}: {problem}",
                    printable(names::last_part(&item.name()))
                )),
            },
        );
    }
}

fn read(loader: &Loader, origin: &Origin, progress: &Progress) -> Result<Model, Failure> {
    loader
        .load_origin(origin, progress)
        .map_err(|failure| match failure {
            crate::assets::LoadFailure::NoModel { problem, .. } => Failure::NoModel(problem),
            crate::assets::LoadFailure::Unreadable(problem) => Failure::Unreadable(problem),
        })
}
