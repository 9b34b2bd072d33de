//! Scales a script and stands it on the ground, by putting a clump around all that it draws.

use super::ScriptError;
use crate::import::{Decimals, ScriptText};
use crate::model::Model;
use crate::rwx::CommandKind;
use crate::text::Encoding;
use glam::DVec3;

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();
const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// How a model is to be scaled and placed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fit {
    /// In metres.
    pub height: Option<f32>,
    /// Whether to centre it over the origin, and stand it on y = 0.
    pub ground: bool,
}

/// The script with the lines that fit it. All of its own text stays.
pub fn apply(fit: Fit, model: &Model, mut script: Vec<u8>) -> Result<Vec<u8>, ScriptError> {
    if fit == Fit::default() {
        return Ok(script);
    }
    // In every other encoding, commands and line ends are ASCII.
    if UTF16_MARKS.iter().any(|mark| script.starts_with(mark)) {
        script = Encoding::default().decode(script).into_bytes();
    }
    let is_generated = model.provenance.imported_from.is_some();
    let mut wrapper = ScriptText::default();
    wrapper.begin("ClumpBegin");
    write_transform(fit, model, &mut wrapper)?;
    // Transform and Identity would replace the matrix in their clump. A generated script has them only further in.
    if !is_generated {
        wrapper.begin("ClumpBegin");
    }
    let closing = if is_generated {
        "ClumpEnd"
    } else {
        "  ClumpEnd\nClumpEnd"
    };

    let (mark, text) = script.split_at(if script.starts_with(UTF8_MARK) {
        UTF8_MARK.len()
    } else {
        0
    });
    let body = drawing_lines(text).ok_or(ScriptError::Tangled)?;
    let line_end = line_end_of(text);
    let indent: &[u8] = if is_generated { b"  " } else { b"" };
    let add_lines = |fitted: &mut Vec<u8>, lines: &str| {
        for line in lines.lines() {
            fitted.extend([indent, line.as_bytes(), line_end].concat());
        }
    };

    let mut fitted = [mark, &text[..body.start]].concat();
    add_lines(&mut fitted, &wrapper.text);
    for line in lines(&text[body.clone()]) {
        fitted.extend_from_slice(indent);
        fitted.extend_from_slice(line);
    }
    if !fitted.last().is_some_and(is_line_break) {
        fitted.extend_from_slice(line_end);
    }
    add_lines(&mut fitted, closing);
    fitted.extend_from_slice(&text[body.end..]);
    Ok(fitted)
}

fn write_transform(fit: Fit, model: &Model, script: &mut ScriptText) -> Result<(), ScriptError> {
    /// A model that is lower than this share of its size is flat, but for rounding.
    const FLAT_SHARE: f64 = 1e-6;

    let bounds = model.bounds(None).ok_or(ScriptError::NothingDrawn)?;
    let mut scale = 1.0;
    if let Some(height) = fit.height {
        if bounds.size().y <= FLAT_SHARE * bounds.size().max_element() {
            return Err(ScriptError::Flat);
        }
        let metres_per_unit = model.format.metres_per_unit().unwrap_or(1.0);
        scale = f64::from(height) / metres_per_unit / bounds.size().y;
    }
    if fit.ground {
        let foot = bounds.centre().with_y(bounds.min.y);
        let decimals = Decimals::for_size(scale * bounds.size().max_element());
        script
            .line("Translate")
            .numbers((-scale * foot).to_array(), decimals);
    }
    if fit.height.is_some() {
        let factors = DVec3::splat(scale).to_array();
        script
            .line("Scale")
            .numbers(factors, Decimals::for_size(scale));
    }
    Ok(())
}

/// From the first command that is no part of a prototype to ModelEnd, unless a clump around that would not hold it all.
fn drawing_lines(text: &[u8]) -> Option<std::ops::Range<usize>> {
    use CommandKind::{ClumpBegin, ClumpEnd, ModelBegin, ModelEnd, ProtoBegin, ProtoEnd};

    let mut start = None;
    let mut offset = 0;
    let mut open_prototypes = 0_usize;
    let mut open_clumps = 0_usize;
    for line in lines(text) {
        let mut commands = commands_in(line);
        match commands.next() {
            Some(ModelEnd) => break,
            None | Some(ModelBegin) => {}
            Some(ProtoBegin) => open_prototypes += 1,
            Some(ProtoEnd) => open_prototypes = open_prototypes.checked_sub(1)?,
            Some(command) => {
                match command {
                    ClumpBegin => open_clumps += 1,
                    ClumpEnd => open_clumps = open_clumps.checked_sub(1)?,
                    _ => {}
                }
                if open_prototypes == 0 {
                    start.get_or_insert(offset);
                }
            }
        }
        if commands.any(|command| command.begins_block() || command.ends_block()) {
            return None;
        }
        offset += line.len();
    }
    (open_prototypes == 0 && open_clumps == 0).then_some(start?..offset)
}

/// The words of a line that spell commands.
fn commands_in(line: &[u8]) -> impl Iterator<Item = CommandKind> {
    let line = line.trim_ascii_start();
    let line = line.strip_prefix(b"#!").unwrap_or(line);
    let before_comment = &line[..memchr::memchr(b'#', line).unwrap_or(line.len())];
    let words = before_comment.split(|&byte| byte <= b' ');
    words.filter_map(|word| CommandKind::parse(str::from_utf8(word).ok()?))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(is_line_break)
}

fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn line_end_of(text: &[u8]) -> &'static [u8] {
    let first = text.iter().position(is_line_break).unwrap_or(text.len());
    match &text[first..] {
        [b'\r', b'\n', ..] => b"\r\n",
        [b'\r', ..] => b"\r",
        _ => b"\n",
    }
}
