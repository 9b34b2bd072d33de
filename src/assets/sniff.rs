//! Says what a file is, when it is no model.

use crate::problem::{Cause, Code, Problem};
use crate::text::{self, Encoding};
use crate::{images, import, limits, seq};

/// How much of a file's start is looked at.
const SAMPLE_BYTES: usize = 2048;
/// A file is binary if it has more control characters than this, and they are more than this share of it.
const STRAY_CONTROLS: usize = 2;
const BINARY_CONTROL_SHARE: f32 = 0.05;
/// In UTF-16 with Latin letters, every other byte is a NUL between two that are not.
const UTF16_NUL_SHARE: f32 = 0.4;

/// The types of the chunks with which a binary RenderWare stream may start, as little-endian numbers.
const RENDERWARE_CHUNK_TYPES: [u32; 8] = [0x0b, 0x0e, 0x10, 0x16, 0x23, 0x24, 0x29, 0x2b];

const OTHER_ARCHIVE: &str = "a RAR or 7-Zip archive; pack it again as zip";
const SIGNATURES: &[(&[u8], &str)] = &[
    (
        b"xof ",
        "a DirectX model (.x), which is not read; export it as glTF or OBJ",
    ),
    (
        b"PK\x03\x04",
        "a zip archive inside an archive; unpack the outer one",
    ),
    (b"Rar!", OTHER_ARCHIVE),
    (b"7z\xbc\xaf", OTHER_ARCHIVE),
    (b"%PDF", "a PDF document, not a model"),
    (b"{\\rtf", "rich text (RTF); save it again as plain text"),
];

pub fn not_a_model(what: &str) -> Problem {
    Problem::whole_file(Code::NotAModel, format!("the file is {what}"))
}

/// Turns a model's bytes into text, unless they are something else.
pub fn model_text(bytes: Vec<u8>, encoding: Encoding) -> Result<String, Problem> {
    check_is_text(&bytes, encoding)?;
    let text = encoding.decode(bytes);
    if text.chars().all(text::is_blank) {
        return Err(not_a_model("empty"));
    }
    Ok(text)
}

/// Refuses what cannot be a model in any text format, and says what it is.
pub fn check_is_text(bytes: &[u8], encoding: Encoding) -> Result<(), Problem> {
    if bytes.is_empty() {
        return Err(not_a_model("empty"));
    }
    // Only an Include leads here, since the loader imports such a file.
    if let Some(format) = import::format_by_signature(bytes) {
        let what = format!(
            "in the {} format; convert it to a script first",
            format.name()
        );
        return Err(not_a_model(&what));
    }
    if seq::is_sequence(bytes) {
        let what = "an animation sequence, not a model; open an avatar and play it on that";
        return Err(not_a_model(what).with_cause(Cause::IsSequence));
    }
    if let Some(what) = kind_by_signature(bytes) {
        return Err(not_a_model(what));
    }
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    if let Some(what) = kind_by_content(&encoding.decode(sample.to_vec())) {
        return Err(not_a_model(what));
    }
    check_conversion_size(bytes, encoding)
}

/// Text that is not UTF-8 already must be converted, which takes up to four times its size in memory.
fn check_conversion_size(bytes: &[u8], encoding: Encoding) -> Result<(), Problem> {
    if bytes.len() as u64 <= limits::CONVERTED_TEXT_BYTES {
        return Ok(());
    }
    let is_utf8 = encoding == Encoding::default() && str::from_utf8(bytes).is_ok();
    if is_utf8 || bytes.is_ascii() {
        return Ok(());
    }
    let message = format!(
        "the file is past the limit of {} MiB for text that is not UTF-8; save it again as UTF-8",
        limits::CONVERTED_TEXT_BYTES >> 20
    );
    Err(Problem::whole_file(Code::TooLarge, message))
}

fn kind_by_signature(bytes: &[u8]) -> Option<&'static str> {
    if images::is_image(bytes) {
        return Some("an image, not a model; open the script that uses it");
    }
    if RENDERWARE_CHUNK_TYPES.contains(&u32::from_le_bytes(*bytes.first_chunk()?)) {
        return Some("a binary RenderWare stream (.rws or .dff), not a script; export it as .rwx");
    }
    let mut signatures = SIGNATURES.iter();
    let (_, kind) = signatures.find(|(signature, _)| bytes.starts_with(signature))?;
    Some(kind)
}

fn kind_by_content(sample: &str) -> Option<&'static str> {
    if is_web_page(sample) {
        return Some("a saved web page (HTML), not a model; the download probably failed");
    }
    // Nearly every script ends here. Counting, unlike a search, is compiled to vector instructions.
    let is_unusual = |byte: &u8| !matches!(byte, b'\t'..=b'\r' | b' '..=b'~');
    if sample.bytes().filter(is_unusual).count() == 0 {
        return None;
    }

    let length = sample.chars().count() as f32;
    let is_control = |character: &char| character.is_control() && !text::is_blank(*character);
    let controls = sample.chars().filter(is_control).count();
    if controls > STRAY_CONTROLS && controls as f32 > length * BINARY_CONTROL_SHARE {
        return Some("binary data, not a script");
    }
    let is_lone_nul = |three: &&[u8]| three[0] != 0 && three[1] == 0 && three[2] != 0;
    let lone_nuls = sample.as_bytes().windows(3).filter(is_lone_nul).count();
    if lone_nuls as f32 > length * UTF16_NUL_SHARE {
        return Some("UTF-16 text without a byte-order mark; save it again as UTF-8");
    }
    None
}

fn is_web_page(sample: &str) -> bool {
    let Some(markup) = sample.trim_start_matches(text::is_blank).strip_prefix('<') else {
        return false;
    };
    let markup = markup.to_ascii_lowercase();
    ["html", "head", "body"]
        .iter()
        .any(|tag| markup.contains(tag))
}
