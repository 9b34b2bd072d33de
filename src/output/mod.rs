//! Writes files so that none of the user's is lost and none is left half written.
//!
//! The window and the command line both write through this module. Its messages name no flags, and are worded to
//! follow "FILE is not written: ".

mod file_names;
mod format;
mod inputs;
pub mod interrupt;
mod replace;
mod script;

pub use file_names::distinct_names;
pub use format::{PictureFormat, encode_picture};
pub use inputs::check_not_input;
pub use script::{Fit, SCRIPT_EXTENSIONS, ScriptError, write_script};

use crate::assets::folder_of;
use crate::mend::Rewrite;
use crate::text::Quoted;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Which existing file a write may replace. A read-only file is never replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// None at all.
    Never,
    /// A file that is empty, or that has rwxview's mark.
    OwnOutput,
    /// Any file.
    Always,
}

/// Why a file was not written. Whatever was at its path is still there.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    /// [`Overwrite::Never`] met a file.
    #[error("there is a file of that name already; choose another name")]
    Exists,
    /// [`Overwrite::OwnOutput`] met somebody else's file. The user may choose to replace it all the same.
    #[error("a file of that name exists, and rwxview did not write it")]
    NotOwnOutput,
    #[error("the file is read-only; make it writable, or choose another name")]
    ReadOnly,
    #[error("another program has the file open; close it there, or choose another name")]
    InUse,
    #[error("there is a folder of that name; choose another name")]
    Folder,
    #[error("it is a model, and no model is ever written over; choose another name")]
    Model,
    #[error(
        "the model looks for its texture {} under that name; choose another name or folder",
        Quoted(.0)
    )]
    Texture(String),
    #[error(transparent)]
    Io(io::Error),
}

/// Why a script was not mended. The messages are worded to follow "FILE is not changed: ".
#[derive(Debug, thiserror::Error)]
pub enum RewriteError {
    #[error("it has been saved again since it was read")]
    Changed,
    #[error("it is read-only; make it writable, or mend a copy")]
    ReadOnly,
    #[error("another program has it open; close it there")]
    InUse,
    #[error(transparent)]
    Output(OutputError),
}

impl From<OutputError> for RewriteError {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::ReadOnly => RewriteError::ReadOnly,
            OutputError::InUse => RewriteError::InUse,
            other => RewriteError::Output(other),
        }
    }
}

impl From<io::Error> for OutputError {
    fn from(error: io::Error) -> Self {
        /// Windows' `ERROR_SHARING_VIOLATION`, `ERROR_LOCK_VIOLATION` and `ERROR_USER_MAPPED_FILE`.
        const IN_USE_CODES: [i32; 3] = [32, 33, 1224];

        match error.raw_os_error() {
            Some(code) if cfg!(windows) && IN_USE_CODES.contains(&code) => OutputError::InUse,
            _ => OutputError::Io(error),
        }
    }
}

/// Puts a whole file at `path`, or leaves what was there.
///
/// Missing folders are made. A symbolic link stays, and the file that it points to is written. A file that is replaced
/// keeps its permissions.
pub fn write(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), OutputError> {
    match occupant_to_replace(path, overwrite)? {
        Occupant::Nothing => {
            let target = follow_links(path)?;
            fs::create_dir_all(folder_of(&target))?;
            replace::create(&lift_length_limit(target), bytes)
        }
        Occupant::Device => {
            let mut device = File::options().write(true).open(path)?;
            Ok(device.write_all(bytes)?)
        }
        Occupant::Disposable(permissions) => {
            replace::replace_quickly(&lift_length_limit(follow_links(path)?), bytes, permissions)
        }
        Occupant::UsersFile => {
            replace::replace_durably(&lift_length_limit(follow_links(path)?), bytes)
        }
    }
}

/// Tells now whether [`write`] would refuse what is at `path`, so that long work is not done in vain.
pub fn check_replaceable(path: &Path, overwrite: Overwrite) -> Result<(), OutputError> {
    occupant_to_replace(path, overwrite).map(drop)
}

/// Removes a file if rwxview wrote it and may replace it. Anything else stays where it is.
pub fn remove_own_output(path: &Path) {
    if let Ok(Occupant::Disposable(_)) = occupant_to_replace(path, Overwrite::OwnOutput) {
        // A file that stays does no harm to the run, which has written all that it was to write.
        _ = fs::remove_file(path);
    }
}

/// What lies where a file is to be written.
enum Occupant {
    Nothing,
    /// A device or a pipe takes the bytes itself, and must not be replaced by a file.
    Device,
    /// A file that is empty, or that rwxview wrote.
    Disposable(Permissions),
    UsersFile,
}

/// Fails if what is at `path` may not be replaced.
fn occupant_to_replace(path: &Path, overwrite: Overwrite) -> Result<Occupant, OutputError> {
    let existing = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Occupant::Nothing),
        Err(error) => return Err(error.into()),
    };
    if existing.is_dir() {
        return Err(OutputError::Folder);
    }
    if overwrite == Overwrite::Never {
        return Err(OutputError::Exists);
    }
    if !existing.is_file() {
        return Ok(Occupant::Device);
    }

    check_writable(path, &existing)?;
    if existing.len() == 0 || format::is_own_output(path) {
        Ok(Occupant::Disposable(existing.permissions()))
    } else if overwrite == Overwrite::Always {
        Ok(Occupant::UsersFile)
    } else {
        Err(OutputError::NotOwnOutput)
    }
}

/// Replaces a script with its mended bytes, unless it no longer holds those that they were made from.
pub fn rewrite(rewrite: &Rewrite) -> Result<(), RewriteError> {
    // Windows replaces no file that is open, and a reload or a virus scanner opens one for a moment after each change.
    const RETRIES: usize = 20;
    const PAUSE: Duration = Duration::from_millis(25);
    for _ in 0..RETRIES {
        match try_rewrite(rewrite) {
            Err(RewriteError::InUse) => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    try_rewrite(rewrite)
}

fn try_rewrite(rewrite: &Rewrite) -> Result<(), RewriteError> {
    let path = &rewrite.path;
    let metadata = fs::metadata(path).map_err(OutputError::from)?;
    let is_unchanged = metadata.is_file()
        && metadata.len() == rewrite.before.len() as u64
        && fs::read(path).map_err(OutputError::from)? == rewrite.before;
    if !is_unchanged {
        return Err(RewriteError::Changed);
    }
    Ok(write(path, &rewrite.after, Overwrite::Always)?)
}

/// Renaming a file into place needs no right to the file that it replaces, so that right is checked here.
fn check_writable(path: &Path, metadata: &Metadata) -> Result<(), OutputError> {
    if metadata.permissions().readonly() {
        return Err(OutputError::ReadOnly);
    }
    match File::options().write(true).open(path) {
        Ok(_) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Err(OutputError::ReadOnly),
        Err(error) => Err(error.into()),
    }
}

/// The absolute path of the file that a chain of links ends at, which need not exist.
///
/// The caller has asked for the file's metadata, which fails for a circle of links.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = std::path::absolute(path)?;
    while let Ok(destination) = target.read_link() {
        target = folder_of(&target).join(destination);
    }
    Ok(target)
}

/// On Windows a canonical path starts with `\\?\`, which lifts the limit of 260 characters.
///
/// Some virtual drives have no canonical paths. There the path stays as it is.
fn lift_length_limit(path: PathBuf) -> PathBuf {
    if cfg!(windows)
        && let Ok(folder) = folder_of(&path).canonicalize()
        && let Some(name) = path.file_name()
    {
        return folder.join(name);
    }
    path
}
