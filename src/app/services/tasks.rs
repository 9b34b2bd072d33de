//! The one pool of worker threads, and the channel on which they report.

use crate::app::event::{Event, TaskKind};
use crate::limits;
use crate::panics;
use crate::progress::Progress;
use foldhash::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use threadpool::ThreadPool;

/// Locks a mutex, also after a panic: each one here guards only a queue, which stays whole.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says which request an event answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TaskId {
    kind: TaskKind,
    serial: u64,
}

/// Sends events to the window from any thread, and wakes it.
#[derive(Clone)]
pub struct EventSender {
    sender: Sender<(Option<TaskId>, Event)>,
    ctx: egui::Context,
}

impl EventSender {
    pub fn send(&self, event: Event) {
        self.deliver(None, event, Duration::ZERO);
    }

    /// For events that come by the thousand, which should not each cost a frame.
    pub fn send_within(&self, delay: Duration, event: Event) {
        self.deliver(None, event, delay);
    }

    fn deliver(&self, task: Option<TaskId>, event: Event, delay: Duration) {
        // Sending fails only once the window has closed, and then nobody is waiting.
        if self.sender.send((task, event)).is_ok() {
            self.ctx.request_repaint_after(delay);
        }
    }
}

type Job = Box<dyn FnOnce() + Send>;

/// The tasks of one kind that have not finished.
#[derive(Default)]
struct Lane {
    running: usize,
    /// Only the latest request waits. It takes the place of any before it.
    waiting: Option<Job>,
}

/// The only task of its kind whose result is still wanted.
struct Current {
    id: TaskId,
    progress: Arc<Progress>,
}

pub struct Tasks {
    pool: ThreadPool,
    events: EventSender,
    receiver: Receiver<(Option<TaskId>, Event)>,
    lanes: HashMap<TaskKind, Arc<Mutex<Lane>>>,
    current: HashMap<TaskKind, Current>,
    started: u64,
}

impl Tasks {
    pub fn new(ctx: egui::Context) -> Tasks {
        let (sender, receiver) = mpsc::channel();
        Tasks {
            pool: ThreadPool::with_name("worker".to_owned(), limits::WINDOW_WORKERS),
            events: EventSender { sender, ctx },
            receiver,
            lanes: HashMap::default(),
            current: HashMap::default(),
            started: 0,
        }
    }

    pub fn event_sender(&self) -> EventSender {
        self.events.clone()
    }

    /// Starts a task that takes the place of the earlier one of its kind, which is cancelled.
    pub fn start(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(&Progress) -> Event + Send + 'static,
    ) {
        self.cancel(kind);
        self.started += 1;
        let id = TaskId {
            kind,
            serial: self.started,
        };
        let progress = Arc::new(Progress::default());
        self.current.insert(
            kind,
            Current {
                id,
                progress: progress.clone(),
            },
        );

        let events = self.event_sender();
        self.enqueue(
            kind,
            Box::new(move || {
                if progress.is_cancelled() {
                    return;
                }
                let event = run_guarded(Some(kind), || work(&progress));
                // A stale model is freed here, not on the window's thread.
                if !progress.is_cancelled() {
                    events.deliver(Some(id), event, Duration::ZERO);
                }
            }),
        );
    }

    /// Runs work that nothing later makes needless, such as writing a file.
    pub fn spawn(&self, work: impl FnOnce() -> Event + Send + 'static) {
        let events = self.event_sender();
        self.execute(move || events.send(run_guarded(None, work)));
    }

    /// Runs work that sends its own events.
    pub fn execute(&self, work: impl FnOnce() + Send + 'static) {
        self.pool.execute(work);
    }

    pub fn cancel(&mut self, kind: TaskKind) {
        if let Some(task) = self.current.remove(&kind) {
            task.progress.cancel();
        }
    }

    pub fn is_running(&self, kind: TaskKind) -> bool {
        self.current.contains_key(&kind)
    }

    /// How much of the current task of a kind is done, from 0 to 1.
    pub fn fraction_done(&self, kind: TaskKind) -> Option<f32> {
        Some(self.current.get(&kind)?.progress.fraction())
    }

    /// The next event, if one comes within `patience`. Those that answer a cancelled request are dropped.
    pub fn next_event(&mut self, patience: Duration) -> Option<Event> {
        while let Ok((task, event)) = self.receiver.recv_timeout(patience) {
            let Some(id) = task else { return Some(event) };
            if self.current.get(&id.kind).is_some_and(|task| task.id == id) {
                self.current.remove(&id.kind);
                return Some(event);
            }
        }
        None
    }

    fn enqueue(&mut self, kind: TaskKind, job: Job) {
        let lane = self.lanes.entry(kind).or_default().clone();
        {
            let mut state = lock(&lane);
            state.waiting = Some(job);
            if state.running == limits::TASKS_OF_A_KIND {
                return;
            }
            state.running += 1;
        }
        self.execute(move || {
            while let Some(job) = next_job(&lane) {
                job();
            }
        });
    }
}

/// Takes the job that waits in a lane. If there is none, the calling worker leaves the lane.
fn next_job(lane: &Mutex<Lane>) -> Option<Job> {
    let mut state = lock(lane);
    let job = state.waiting.take();
    if job.is_none() {
        state.running -= 1;
    }
    job
}

fn run_guarded(task: Option<TaskKind>, work: impl FnOnce() -> Event) -> Event {
    match panics::catch(work) {
        Ok(event) => event,
        Err(problem) => Event::Panicked { task, problem },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::PathBuf;
    use std::sync::RwLock;
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn of_many_requests_few_run_and_only_the_last_is_answered() {
        let mut tasks = Tasks::new(egui::Context::default());
        let gate = Arc::new(RwLock::new(()));
        let closed_gate = gate.write().unwrap();
        let runs = Arc::new(AtomicUsize::new(0));
        for number in 0..70 {
            let gate = gate.clone();
            let runs = runs.clone();
            tasks.start(TaskKind::Load, move |_| {
                runs.fetch_add(1, Ordering::Relaxed);
                drop(gate.read());
                Event::FilesChanged(vec![number.to_string().into()])
            });
            std::thread::yield_now();
        }
        drop(closed_gate);
        tasks.pool.join();

        assert!(runs.load(Ordering::Relaxed) <= limits::TASKS_OF_A_KIND + 1);
        let Some(Event::FilesChanged(answer)) = tasks.next_event(Duration::ZERO) else {
            panic!("the last request was not answered");
        };
        assert_eq!(answer, [PathBuf::from("69")]);
        assert!(tasks.next_event(Duration::ZERO).is_none());
    }

    #[test]
    fn a_running_task_hears_that_it_is_cancelled() {
        let mut tasks = Tasks::new(egui::Context::default());
        let (started, has_started) = mpsc::channel();
        tasks.start(TaskKind::Load, move |progress| {
            started.send(()).unwrap();
            while !progress.is_cancelled() {
                std::thread::yield_now();
            }
            Event::FilesChanged(Vec::new())
        });
        has_started.recv().unwrap();
        tasks.cancel(TaskKind::Load);
        tasks.pool.join();
        assert!(tasks.next_event(Duration::ZERO).is_none());
    }
}
