//! The settings file.
//!
//! Other windows, later releases and the user's text editor all change the same file. So it is
//! read one member at a time, and a window writes back only what it has changed itself.

use crate::app::session::Settings;
use crate::output::{self, Overwrite};
use crate::text::Encoding;
use anyhow::Context;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Changes are written once the settings have been left alone for this long.
const SAVE_DELAY: Duration = Duration::from_secs(1);

type Members = Map<String, Value>;

pub struct SettingsFile {
    /// `None` if nothing is to be remembered.
    path: Option<PathBuf>,
    /// This window's settings when it last read or wrote the file.
    saved: Settings,
    /// Its settings in the last frame, and when they last changed.
    seen: Settings,
    changed_at: Instant,
    /// What went wrong, until the user has been told.
    trouble: Option<String>,
}

impl SettingsFile {
    pub fn usual_path() -> Option<PathBuf> {
        let folders = directories::ProjectDirs::from("", "", "rwxview")?;
        Some(folders.config_dir().join("settings.json"))
    }

    /// Reads the file. A member that is missing or not understood has its default.
    pub fn open(path: Option<PathBuf>) -> (SettingsFile, Settings) {
        let mut file = SettingsFile {
            path,
            saved: Settings::default(),
            seen: Settings::default(),
            changed_at: Instant::now(),
            trouble: None,
        };
        if let Some(path) = file.path.clone() {
            match file.read_members(&path) {
                Ok(members) => file.saved = understood(&members),
                Err(error) => file.give_up(&path, &error.into()),
            }
        }
        file.seen = file.saved.clone();
        let settings = file.saved.clone();
        (file, settings)
    }

    /// Saves changes once they have settled. Returns how soon it must be called again, if at all.
    pub fn save_when_settled(&mut self, settings: &Settings) -> Option<Duration> {
        if self.seen != *settings {
            self.seen = settings.clone();
            self.changed_at = Instant::now();
        }
        if self.saved == *settings {
            return None;
        }
        let time_left = SAVE_DELAY.checked_sub(self.changed_at.elapsed());
        if time_left.is_none() {
            self.save(settings);
        }
        time_left
    }

    /// Writes what has changed since the last save.
    pub fn save(&mut self, settings: &Settings) {
        let before = self.saved.to_remember();
        let after = settings.to_remember();
        self.saved = settings.clone();
        if before != after
            && let Some(path) = self.path.clone()
            && let Err(error) = self.write_changes(&path, &before, &after)
        {
            self.give_up(&path, &error);
        }
    }

    /// A sentence for the user, if something went wrong since the last call.
    pub fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    /// Stops using the file, so that the user hears of the failure only once.
    fn give_up(&mut self, path: &Path, error: &anyhow::Error) {
        self.path = None;
        self.trouble = Some(format!(
            "Settings cannot be kept in {}: {error:#}",
            path.display()
        ));
    }

    fn write_changes(
        &mut self,
        path: &Path,
        before: &Settings,
        after: &Settings,
    ) -> anyhow::Result<()> {
        fs::create_dir_all(path.parent().context("it is in no folder")?)?;
        // Windows that close together must take turns. Where the disk has no locks, they cannot.
        let lock = File::create(path.with_extension("lock"))?;
        if let Err(error) = lock.lock() {
            log::warn!("the settings cannot be locked: {error}");
        }

        let mut stored = self.read_members(path)?;
        let after = members_of(after);
        if let Some(version) = after.get("version") {
            stored.entry("version").or_insert_with(|| version.clone());
        }
        apply_changes(&mut stored, &members_of(before), &after);
        output::write(
            path,
            &serde_json::to_vec_pretty(&stored)?,
            Overwrite::Always,
        )?;
        Ok(())
    }

    /// The file's members. A file that is not a JSON object is set aside and counts as empty.
    fn read_members(&mut self, path: &Path) -> io::Result<Members> {
        let text = match fs::read(path) {
            Ok(bytes) => Encoding::default().decode(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Members::new()),
            Err(error) => return Err(error),
        };
        if text.trim().is_empty() {
            return Ok(Members::new());
        }
        match serde_json::from_str(&text) {
            Ok(members) => Ok(members),
            Err(error) => {
                let kept_as = set_aside(path)?;
                self.trouble = Some(format!(
                    "The settings cannot be read ({error}), so the defaults are used. \
                     The file is kept as {}",
                    kept_as.display()
                ));
                Ok(Members::new())
            }
        }
    }
}

/// Gives a file a name that no earlier such file has, and returns that name.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut kept_as = path.with_extension("unreadable.json");
    let mut number = 1;
    while kept_as.exists() {
        number += 1;
        kept_as = path.with_extension(format!("unreadable-{number}.json"));
    }
    fs::rename(path, &kept_as)?;
    Ok(kept_as)
}

fn members_of(settings: &Settings) -> Members {
    match serde_json::to_value(settings) {
        Ok(Value::Object(members)) => members,
        _ => Members::new(),
    }
}

/// The settings that this release understands among the stored members.
fn understood(stored: &Members) -> Settings {
    let is_valid = |name: &str, value: Value| {
        let alone = Value::from_iter([(name, value)]);
        Settings::deserialize(&alone).is_ok()
    };
    let mut valid = stored.clone();
    valid.retain(|name, value| {
        if let Value::Object(inner) = value {
            inner.retain(|key, entry| is_valid(name, Value::from_iter([(key, entry.clone())])));
        }
        is_valid(name, value.clone())
    });
    Settings::deserialize(&Value::Object(valid)).unwrap_or_default()
}

/// A three-way merge: does to `stored` what turned `before` into `after`.
fn apply_changes(stored: &mut Members, before: &Members, after: &Members) {
    stored.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
    for (name, new) in after {
        let old = before.get(name);
        if old == Some(new) {
            continue;
        }
        match (stored.get_mut(name), old, new) {
            (Some(Value::Object(stored)), Some(Value::Object(old)), Value::Object(new)) => {
                apply_changes(stored, old, new);
            }
            (Some(Value::Array(stored)), Some(Value::Array(old)), Value::Array(new))
                if new.iter().all(Value::is_string) =>
            {
                *stored = merged_paths(stored, old, new);
            }
            _ => {
                stored.insert(name.clone(), new.clone());
            }
        }
    }
}

/// Merges lists of paths, so that what either side has added or removed stays so.
fn merged_paths(stored: &[Value], before: &[Value], after: &[Value]) -> Vec<Value> {
    let mut merged = after.to_vec();
    merged.retain(|path| stored.contains(path) || !before.contains(path));
    for path in stored {
        if !before.contains(path) && !after.contains(path) {
            merged.push(path.clone());
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::session::{Switch, Theme};
    use serde_json::json;

    struct Stored {
        _folder: tempfile::TempDir,
        path: PathBuf,
    }

    impl Stored {
        fn new(text: &str) -> Stored {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("settings.json");
            fs::write(&path, text).unwrap();
            Stored {
                _folder: folder,
                path,
            }
        }

        fn open(&self) -> (SettingsFile, Settings) {
            SettingsFile::open(Some(self.path.clone()))
        }

        fn json(&self) -> Value {
            serde_json::from_slice(&fs::read(&self.path).unwrap()).unwrap()
        }
    }

    /// Every later release must pass this with the same file.
    #[test]
    fn version_1_opens_whole() {
        let text = include_str!("../../../tests/data/settings-1.json");
        let (_, settings) = Stored::new(text).open();
        let read = members_of(&settings);
        for (name, value) in serde_json::from_str::<Members>(text).unwrap() {
            assert_eq!(read[&name], value, "{name}");
        }
    }

    #[test]
    fn members_that_are_not_understood_cost_no_others_and_are_kept() {
        let mut expected = json!({
            "version": 7,
            "future": [1, 2],
            "theme": "sepia",
            "editor": "kate",
            "switches": { "fog": true, "edges": true },
        });
        let stored = Stored::new(&expected.to_string());
        let (mut file, mut settings) = stored.open();
        assert_eq!(settings.editor, "kate");
        assert_eq!(settings.theme, Theme::System);
        assert!(settings.is_on(Switch::Edges));

        settings.set(Switch::Grid, false);
        file.save(&settings);
        expected["switches"]["grid"] = json!(false);
        assert_eq!(stored.json(), expected);
        assert_eq!(file.take_trouble(), None);
    }

    #[test]
    fn an_unreadable_file_is_set_aside_and_never_replaces_an_earlier_one() {
        let stored = Stored::new("");
        let files = [
            ("{\"editor\": \"kate\",}", "settings.unreadable.json"),
            ("[1]", "settings.unreadable-2.json"),
        ];
        for (text, kept_as) in files {
            fs::write(&stored.path, text).unwrap();
            let (mut file, mut settings) = stored.open();
            assert_eq!(settings, Settings::default());
            assert!(file.take_trouble().unwrap().ends_with(kept_as));
            settings.theme = Theme::Dark;
            file.save(&settings);
        }
        for (text, kept_as) in files {
            let kept = fs::read_to_string(stored.path.with_file_name(kept_as));
            assert_eq!(kept.unwrap(), text);
        }
        assert_eq!(stored.json(), json!({ "version": 1, "theme": "dark" }));
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let stored = Stored::new(r#"{"recent": ["/old"], "texture_folders": ["/a", "/b"]}"#);
        let (mut first_file, mut first) = stored.open();
        let (mut second_file, mut second) = stored.open();

        first.theme = Theme::Dark;
        first.set(Switch::Edges, true);
        first.add_recent(Path::new("/first"));
        first.texture_folders.remove(0);
        first_file.save(&first);
        second.set(Switch::Grid, false);
        second.add_recent(Path::new("/second"));
        second.texture_folders.push("/c".into());
        second_file.save(&second);

        let expected = json!({
            "version": 1,
            "theme": "dark",
            "switches": { "edges": true, "grid": false },
            "recent": ["/second", "/old", "/first"],
            "texture_folders": ["/b", "/c"],
        });
        assert_eq!(stored.json(), expected);
    }

    #[test]
    fn a_byte_order_mark_is_no_damage() {
        let (mut file, settings) = Stored::new("\u{feff}{\"editor\": \"kate\"}\r\n").open();
        assert_eq!(settings.editor, "kate");
        assert_eq!(file.take_trouble(), None);
    }
}
