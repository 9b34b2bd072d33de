//! What a load needs besides the model's own path.

use crate::text::Encoding;
use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

/// What a load needs besides the model's own path.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// More folders in which to look for textures and includes, after the usual ones.
    pub texture_folders: Vec<PathBuf>,
    /// The image for an XPGL file, which names none.
    pub texture: Option<PathBuf>,
    /// Image files that stand in for textures, each with the texture's name as the script writes it.
    pub substitutes: Vec<(String, PathBuf)>,
    /// The password of locked zip archives.
    pub password: Option<Password>,
    /// Which model to take from a zip that holds several.
    pub entry: Option<String>,
    /// The encoding of scripts, of file names that are not Unicode, and of the password.
    pub encoding: Encoding,
    /// Files whose text is read in place of a script's, each with the full name of that script. Textures and
    /// includes are still looked for around the script itself.
    pub(crate) edited_copies: Vec<(String, PathBuf)>,
}

impl Options {
    /// The password as a zip tool would have stored it.
    pub(super) fn password_bytes(&self) -> Option<Cow<'_, [u8]>> {
        let password = self.password.as_ref()?;
        Some(self.encoding.encode(&password.0))
    }
}

/// The password of locked archives. It does not show in debug output.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl From<String> for Password {
    fn from(word: String) -> Self {
        Password(word)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(…)")
    }
}
