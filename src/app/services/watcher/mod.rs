//! Notices when a model's files are saved.
//!
//! A thread compares the files with how it last saw them. It looks at once when the system reports
//! a change, and also at intervals, since a network drive or a folder that was deleted reports
//! nothing. The window is woken only for a real change.

mod versions;

pub use versions::WatchList;

use super::tasks::EventSender;
use crate::app::event::Event;
use notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer,
};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};
use versions::FileVersions;

/// The debounce time: a save is over when nothing has happened to the file for this long.
const QUIET: Duration = Duration::from_millis(10);
const POLL_INTERVAL: Duration = Duration::from_millis(750);

enum Message {
    /// New files to follow, and the moment at which the model began to read them.
    Follow(WatchList, SystemTime),
    /// The system has reported changes to these paths.
    Touched(Vec<PathBuf>),
    Stop,
}

/// The window's end of the watching thread, which stops when this is dropped.
pub struct Watcher(Sender<Message>);

impl Watcher {
    pub fn new(events: EventSender) -> Watcher {
        let (sender, messages) = mpsc::channel();
        let system_sender = sender.clone();
        std::thread::spawn(move || watch(&messages, system_watcher(system_sender), &events));
        Watcher(sender)
    }

    /// Follows these files in place of the earlier ones. One that has changed since `read_at` is
    /// reported at once, so that a save during a load is not missed.
    pub fn follow(&self, list: WatchList, read_at: SystemTime) {
        _ = self.0.send(Message::Follow(list, read_at));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.0.send(Message::Stop);
    }
}

/// `None` if the system has no watcher to give, which leaves polling.
fn system_watcher(sender: Sender<Message>) -> Option<Debouncer<RecommendedWatcher>> {
    let report = move |outcome: DebounceEventResult| {
        let mut paths = Vec::new();
        if let Ok(DebouncedEventBatch::Events(events)) = outcome {
            // The other kind comes while a file is still being written.
            let finished = events
                .into_iter()
                .filter(|event| event.kind == DebouncedEventKind::Any);
            paths.extend(finished.map(|event| event.path));
        }
        _ = sender.send(Message::Touched(paths));
    };
    notify_debouncer_mini::new_debouncer(QUIET, report).ok()
}

fn watch(
    messages: &Receiver<Message>,
    mut system: Option<Debouncer<RecommendedWatcher>>,
    events: &EventSender,
) {
    let mut list = WatchList::default();
    let mut seen = FileVersions::default();
    let mut next_poll = Instant::now();
    loop {
        let message = if list.is_empty() {
            messages.recv().map_err(RecvTimeoutError::from)
        } else {
            messages.recv_timeout(next_poll.saturating_duration_since(Instant::now()))
        };
        let mut touched = Vec::new();
        let mut handover = None;
        match message {
            Ok(Message::Follow(new_list, read_at)) => {
                let earlier_list = std::mem::replace(&mut list, new_list.with_link_targets());
                handover = Some((earlier_list, read_at));
            }
            Ok(Message::Touched(paths)) => {
                touched = paths;
                touched.retain(|path| list.names(path));
                if touched.is_empty() {
                    continue;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
        }

        let now = match handover {
            None if touched.is_empty() => seen.refreshed(&list),
            _ => FileVersions::take(&list),
        };
        if let Some(system) = &mut system {
            renew_watches(system.watcher(), &seen, &now);
        }
        let mut changed = now.changes_since(&seen);
        if let Some((earlier_list, read_at)) = handover {
            // A file that is new to the list has changed only if it was saved after the model began to read it.
            changed.retain(|path| {
                list.covers(path)
                    && (earlier_list.covers(path) || now.was_saved_since(path, read_at))
            });
        }
        // Some disks keep times too coarsely to tell two saves apart, so the system is believed.
        changed.extend(touched.into_iter().filter(|path| path.is_file()));
        if !changed.is_empty() {
            events.send(Event::FilesChanged(changed));
        }
        seen = now;
        next_poll = Instant::now() + POLL_INTERVAL;
    }
}

/// Watches folders and not files, since editors save by renaming and a missing texture has no file
/// yet. A folder that has changed is watched anew, since it may be another one of the same name.
fn renew_watches(system: &mut dyn notify::Watcher, before: &FileVersions, now: &FileVersions) {
    for folder in before.folders_unlike(now) {
        // This fails for a folder that is gone, and its watch has gone with it.
        _ = system.unwatch(folder);
    }
    for folder in now.folders_unlike(before) {
        if let Err(error) = system.watch(folder, RecursiveMode::NonRecursive) {
            log::info!("{} is only polled: {error}", folder.display());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::services::tasks::Tasks;

    #[test]
    fn an_old_file_that_is_moved_into_place_between_two_lists_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let first = folder.path().join("first.rwx");
        let moved = folder.path().join("moved.rwx");
        let mut list = WatchList::default();
        list.add_file(&first);
        list.add_file(&moved);
        let mut tasks = Tasks::new(egui::Context::default());
        let events = tasks.event_sender();
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || watch(&messages, None, &events));
        let watcher = Watcher(sender);
        let mut next_change = || match tasks.next_event(Duration::from_secs(60)) {
            Some(Event::FilesChanged(changed)) => changed,
            _ => panic!("the change was missed"),
        };

        std::fs::write(&first, "Block 1 1 1").unwrap();
        watcher.follow(list.clone(), SystemTime::now() - Duration::from_secs(60));
        assert!(next_change().contains(&first));

        let draft = folder.path().join("draft");
        let file = std::fs::File::create(&draft).unwrap();
        let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
        file.set_modified(yesterday).unwrap();
        drop(file);
        std::fs::rename(&draft, &moved).unwrap();
        watcher.follow(list, SystemTime::now());
        assert!(next_change().contains(&moved));
    }

    #[test]
    fn a_folder_that_is_made_during_the_first_load_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let read_at = SystemTime::now() - Duration::from_secs(60);
        let textures = folder.path().join("textures");
        std::fs::create_dir(&textures).unwrap();
        let mut list = WatchList::default();
        list.add_folder(folder.path());
        list.add_name("textures");

        let mut tasks = Tasks::new(egui::Context::default());
        let watcher = Watcher::new(tasks.event_sender());
        watcher.follow(list, read_at);
        let event = tasks.next_event(Duration::from_secs(60));
        assert!(matches!(event, Some(Event::FilesChanged(changed)) if changed == [textures]));
    }

    #[test]
    fn a_save_is_noticed_where_the_system_reports_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.rwx");
        let mut tasks = Tasks::new(egui::Context::default());
        let events = tasks.event_sender();
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || watch(&messages, None, &events));
        let watcher = Watcher(sender);
        let mut list = WatchList::default();
        list.add_file(&path);
        watcher.follow(list, SystemTime::now());

        for script in ["Block 1 1 1", "Block 10 10 10"] {
            let draft = folder.path().join("draft");
            std::fs::write(&draft, script).unwrap();
            std::fs::rename(&draft, &path).unwrap();
            let start = Instant::now();
            let changed = loop {
                if let Some(Event::FilesChanged(changed)) = tasks.next_event(POLL_INTERVAL) {
                    break changed;
                }
                assert!(start.elapsed().as_secs() < 60, "the save was missed");
            };
            assert!(changed.contains(&path), "{changed:?}");
        }
    }
}
