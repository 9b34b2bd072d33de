//! Remedies that name flags. The library's messages name none, since the window shows them too.

use crate::output::OutputError;
use crate::problem::{Cause, Code, Problem};
use anyhow::anyhow;
use std::path::Path;

const PASSWORD: &str = "give the password with --password or RWXVIEW_PASSWORD";
const ENCODING: &str = "name the encoding with --encoding, as in `--encoding windows-1252`";
const TEXTURES: &str = "if the file lies in another folder, name that folder with --textures";
const SEQUENCE: &str = "name an avatar as the model, and this file with --seq";
pub const FORCE: &str = "pass --force to replace it, or choose another name";

/// The option that mends a problem, if there is one.
pub fn for_problem(problem: &Problem) -> Option<&'static str> {
    match problem.cause {
        Some(Cause::LockedArchive) => return Some(PASSWORD),
        Some(Cause::IsSequence) => return Some(SEQUENCE),
        None => {}
    }
    match problem.code {
        Code::UndecodableName => Some(ENCODING),
        Code::PasswordNeeded => Some(PASSWORD),
        Code::MissingTexture | Code::MissingInclude => Some(TEXTURES),
        _ => None,
    }
}

/// A problem's message with its remedy, for places that have room for only one line.
pub fn full_message(problem: &Problem) -> String {
    match for_problem(problem) {
        Some(remedy) => format!("{problem}; {remedy}"),
        None => problem.message.clone(),
    }
}

/// The error for a file that cannot be loaded.
pub fn load_error(path: &Path, problem: &Problem) -> anyhow::Error {
    anyhow!("{}: {}", path.display(), full_message(problem))
}

/// The error for a file that is not written.
pub fn write_error(path: &Path, error: &OutputError) -> anyhow::Error {
    let path = path.display();
    match error {
        OutputError::Io(cause) => anyhow!("{path} cannot be written: {cause}"),
        OutputError::NotOwnOutput => anyhow!("{path} is not written: {error}; {FORCE}"),
        _ => anyhow!("{path} is not written: {error}"),
    }
}
