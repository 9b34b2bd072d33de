//! The text form, which starts with `AWSQ`.

use super::{Keyframe, LARGEST_NUMBER, Sequence, Track};
use crate::text::{self, Quoted, counted};
use glam::{Quat, Vec3};

const MILLISECONDS_PER_SECOND: f32 = 1000.0;

pub fn has_header(source: &str) -> bool {
    data_lines(source).next().is_some_and(is_header)
}

pub fn parse(source: &str) -> Result<Sequence, String> {
    let mut lines = data_lines(source);
    let Some(header) = lines.next().filter(|line| is_header(line)) else {
        return Err("it is neither a binary sequence nor text that starts with `AWSQ`".to_owned());
    };
    let in_header = |cause| locate(source, header, cause);
    let limb_count = setting(header, "Limbs").map_err(in_header)? as usize;
    let duration = setting(header, "Duration").map_err(in_header)? / MILLISECONDS_PER_SECOND;

    let mut tracks = Vec::new();
    while let Some(heading) = lines.next() {
        tracks.push(parse_track(source, heading, &mut lines)?);
    }
    if tracks.len() < limb_count {
        return Err(format!(
            "it is cut off: the header counts {}, but the file has {}",
            counted(limb_count, "limb"),
            tracks.len()
        ));
    }
    Ok(Sequence::new(tracks, Default::default(), duration))
}

/// Reads the frames that follow a line such as `neck frames=2`.
fn parse_track<'a>(
    source: &str,
    heading: &str,
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<Track, String> {
    let name = words(heading).next().unwrap_or_default();
    let frame_count =
        setting(heading, "frames").map_err(|cause| locate(source, heading, cause))? as usize;
    let mut rotations = Vec::new();
    let mut translations = Vec::new();
    for _ in 0..frame_count {
        let Some(line) = lines.next() else {
            let frames = counted(frame_count, "frame");
            return Err(format!(
                "it is cut off: {} should have {frames}",
                Quoted(name)
            ));
        };
        let [milliseconds, axis_x, axis_y, axis_z, degrees, x, y, z] =
            parse_frame(line).map_err(|cause| locate(source, line, cause))?;
        let time = milliseconds / MILLISECONDS_PER_SECOND;
        let rotation = match Vec3::new(axis_x, axis_y, axis_z).try_normalize() {
            Some(axis) => Quat::from_axis_angle(axis, degrees.to_radians()),
            None => Quat::IDENTITY,
        };
        rotations.push(Keyframe {
            time,
            value: rotation,
        });
        translations.push(Keyframe {
            time,
            value: Vec3::new(x, y, z),
        });
    }
    Ok(Track::new(name.to_owned(), rotations, translations))
}

fn parse_frame(line: &str) -> Result<[f32; 8], String> {
    let mut words = words(line);
    let mut numbers = [0.0; 8];
    for number in &mut numbers {
        let word = words
            .next()
            .ok_or("a frame needs a time, an axis, an angle and an offset: eight numbers")?;
        *number = parse_number(word)?;
    }
    Ok(numbers)
}

/// The number in `name=number`.
fn setting(line: &str, name: &str) -> Result<f32, String> {
    let mut rest = words(line)
        .skip(1)
        .skip_while(|word| !word.eq_ignore_ascii_case(name));
    match rest.nth(1) {
        Some(value) => parse_number(value),
        None => Err(format!("`{name}=` and a number are missing")),
    }
}

fn parse_number(word: &str) -> Result<f32, String> {
    text::number(word)
        .filter(|number| number.abs() <= LARGEST_NUMBER)
        .ok_or_else(|| format!("{} is not a sensible number", Quoted(word)))
}

/// Puts a line's number before what is wrong with it.
fn locate(source: &str, line: &str, cause: String) -> String {
    let before = &source[..text::offset_in(source, line)];
    let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    format!("on line {}, {cause}", line_ends + 1)
}

/// The lines that hold words, without their comments.
fn data_lines(source: &str) -> impl Iterator<Item = &str> {
    text::filled_lines(source)
        .map(without_comment)
        .filter(|line| words(line).next().is_some())
}

fn without_comment(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or(line);
    line.split("//").next().unwrap_or(line)
}

fn is_header(line: &str) -> bool {
    let first_word = words(line).next().unwrap_or_default();
    first_word.eq_ignore_ascii_case("AWSQ")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character| text::is_blank(character) || matches!(character, ',' | '='))
        .filter(|word| !word.is_empty())
}
