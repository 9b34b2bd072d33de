//! Says what a file is, when it is no model.

use crate::images;
use crate::problem::{Code, Problem};
use crate::{seq, text};

/// How much of a file's start is looked at.
const SAMPLE_BYTES: usize = 2048;

pub fn not_a_model(what: &str) -> Problem {
    Problem::whole_file(Code::NotAModel, format!("the file is {what}"))
}

/// Turns a model's bytes into text, unless they are something else.
pub fn model_text(bytes: Vec<u8>) -> Result<String, Problem> {
    if let Some(what) = by_signature(&bytes).or_else(|| {
        by_content(&text::decode(
            bytes[..bytes.len().min(SAMPLE_BYTES)].to_vec(),
        ))
    }) {
        return Err(not_a_model(what));
    }
    let text = text::decode(bytes);
    match text.chars().all(text::is_blank) {
        true => Err(not_a_model("empty")),
        false => Ok(text),
    }
}

fn by_signature(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        _ if images::is_image(bytes) => "an image, not a model; open the script that uses it",
        _ if seq::is_sequence(bytes) => {
            "an animation sequence, not a model; open an avatar and play it with --seq"
        }
        [b'Z', b'Z', b'Z', b'[', ..] | [b'[', b'Z', b'Z', b'Z', ..] => {
            "a binary RenderWare model (.rwg), not a script; export it as .rwx"
        }
        [
            0x0b | 0x0e | 0x10 | 0x16 | 0x23 | 0x24 | 0x29 | 0x2b,
            0,
            0,
            0,
            ..,
        ] => "a binary RenderWare stream (.rws or .dff), not a script; export it as .rwx",
        [b'P', b'K', 3, 4, ..] => "a zip archive inside an archive; unpack the outer one",
        [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xbc, 0xaf, ..] => {
            "a RAR or 7-Zip archive; pack it again as zip"
        }
        [b'g', b'l', b'T', b'F', ..] => "a glTF model; only RWX and XPGL are read",
        [b'%', b'P', b'D', b'F', ..] => "a PDF document, not a model",
        [b'{', b'\\', b'r', b't', b'f', ..] => "rich text (RTF); save it again as plain text",
        _ => return None,
    })
}

fn by_content(start: &str) -> Option<&'static str> {
    let is_plain = start.bytes().fold(true, |so_far, byte| {
        so_far & matches!(byte, b'\t'..=b'\r' | b' '..=b';' | b'='..=b'~')
    });
    if is_plain {
        return None;
    }
    let length = start.chars().count();
    let controls = start
        .chars()
        .filter(|&character| character.is_control() && !text::is_blank(character))
        .count();
    let lone_nuls = start
        .as_bytes()
        .windows(3)
        .filter(|three| three[0] != 0 && three[1] == 0 && three[2] != 0)
        .count();
    let markup = start
        .trim_start_matches(text::is_blank)
        .strip_prefix('<')
        .map(str::to_ascii_lowercase);
    match markup {
        Some(markup)
            if ["html", "head", "body"]
                .iter()
                .any(|tag| markup.contains(tag)) =>
        {
            Some("a saved web page (HTML), not a model; the download probably failed")
        }
        _ if controls > 2 && controls * 20 > length => Some("binary data, not a script"),
        _ if lone_nuls * 5 > length * 2 => {
            Some("UTF-16 text without a byte-order mark; save it again as UTF-8")
        }
        _ => None,
    }
}
