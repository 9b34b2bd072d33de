//! Converts between paths and `file:` URIs.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const SCHEME: &str = "file://";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

#[derive(Clone, Copy, PartialEq, Eq)]
enum PathStyle {
    Unix,
    Windows,
}

const NATIVE: PathStyle = if cfg!(windows) {
    PathStyle::Windows
} else {
    PathStyle::Unix
};

/// `None` for any other scheme, such as that of a file that was never saved.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    decode(uri.as_str(), NATIVE).map(PathBuf::from)
}

pub fn from_path(path: &Path) -> Option<Uri> {
    let path = std::path::absolute(path).ok()?;
    encode(path.to_str()?, NATIVE).parse().ok()
}

fn decode(uri: &str, style: PathStyle) -> Option<String> {
    let rest = percent_decode_str(uri.strip_prefix(SCHEME)?).decode_utf8_lossy();
    let (host, path) = rest.split_at(rest.find('/')?);
    let is_local = matches!(host, "" | "localhost");
    match style {
        PathStyle::Unix => is_local.then(|| path.to_owned()),
        // The slash before the drive letter is not part of the path.
        PathStyle::Windows if is_local => Some(path[1..].replace('/', "\\")),
        PathStyle::Windows => Some(format!("//{rest}").replace('/', "\\")),
    }
}

fn encode(path: &str, style: PathStyle) -> String {
    let host_and_path = match style {
        PathStyle::Unix => path.to_owned(),
        PathStyle::Windows => match path.strip_prefix(r"\\") {
            Some(on_server) => on_server.replace('\\', "/"),
            None => format!("/{}", path.replace('\\', "/")),
        },
    };
    format!("{SCHEME}{}", utf8_percent_encode(&host_and_path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::PathStyle::{Unix, Windows};
    use super::*;

    #[test]
    fn paths_of_either_system_make_the_round_trip() {
        for (style, path, uri) in [
            (Unix, "/a b/tür#.rwx", "file:///a%20b/t%C3%BCr%23.rwx"),
            (Windows, r"C:\Models\a.rwx", "file:///C:/Models/a.rwx"),
            (Windows, r"\\nas\aw\a.rwx", "file://nas/aw/a.rwx"),
        ] {
            assert_eq!(encode(path, style), uri);
            assert_eq!(decode(uri, style).unwrap(), path);
        }
        assert_eq!(decode("file:///c%3A/a", Windows).unwrap(), r"c:\a");
        assert_eq!(decode("untitled:Untitled-1", Unix), None);
    }
}
