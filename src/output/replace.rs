//! Atomic writes: the bytes go to a temporary file, which is then renamed into place.
//!
//! Every path here is absolute and no link, and its folder exists.

use super::OutputError;
use super::interrupt::DeferInterrupts;
use crate::assets::folder_of;
use atomic_write_file::AtomicWriteFile;
use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Makes a new file. It fails if one has appeared at `path` in the meantime.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
    let _deferred = DeferInterrupts::new();
    let mut temporary = temporary_file_beside(path)?;
    temporary.as_file_mut().write_all(bytes)?;
    let Err(failure) = temporary.persist_noclobber(path) else {
        return Ok(());
    };
    if path.try_exists()? {
        return Err(OutputError::Exists);
    }
    // Some shared and removable drives can rename a file, but cannot promise to replace none.
    match failure.file.persist(path) {
        Ok(_) => Ok(()),
        Err(failure) => Err(failure.error.into()),
    }
}

/// Replaces a file that can be made again. It does not wait for the disk, which takes longer than drawing a thumbnail.
pub fn replace_quickly(
    path: &Path,
    bytes: &[u8],
    permissions: Permissions,
) -> Result<(), OutputError> {
    let _deferred = DeferInterrupts::new();
    let mut temporary = temporary_file_beside(path)?;
    // Some file systems, such as FAT, have no permissions to set.
    if temporary.as_file().metadata()?.permissions() != permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    match temporary.persist(path) {
        Ok(_) => Ok(()),
        Err(failure) => Err(rename_error(failure.error)),
    }
}

/// Replaces a file of the user's. It keeps its owner too, and even a power cut leaves the old contents or the new.
pub fn replace_durably(path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
    let _deferred = DeferInterrupts::new();
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit().map_err(rename_error)
}

/// A hidden file that is removed unless it is renamed.
fn temporary_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    // The crate's own way of making the file would let only its owner read it.
    tempfile::Builder::new()
        .prefix(".rwxview-")
        .make_in(folder_of(path), |name| File::create_new(name))
}

/// Windows denies access when the file to be replaced is open in another program.
fn rename_error(error: io::Error) -> OutputError {
    if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied {
        OutputError::InUse
    } else {
        error.into()
    }
}
