//! The text form, which starts with `AWSQ`.

use super::{FARTHEST, Sequence, Track};
use crate::text::{self, Quoted, counted};
use glam::{Quat, Vec3};

pub fn parse(source: &str) -> Result<Sequence, String> {
    let mut lines = text::filled_lines(source)
        .map(without_comment)
        .filter(|line| words(line).next().is_some());
    let at = |line: &str, cause: String| {
        let before = &source[..text::offset_in(source, line)];
        let number = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        format!("on line {number}, {cause}")
    };

    let header = lines.next().filter(|line| {
        words(line)
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("AWSQ"))
    });
    let header =
        header.ok_or("it is neither a binary sequence nor text that starts with `AWSQ`")?;
    let limbs = setting(header, "Limbs").map_err(|cause| at(header, cause))? as usize;
    let duration = setting(header, "Duration").map_err(|cause| at(header, cause))? / 1000.0;

    let mut tracks = Vec::new();
    while let Some(line) = lines.next() {
        let name = words(line).next().unwrap_or_default();
        let frames = setting(line, "frames").map_err(|cause| at(line, cause))? as usize;
        let (mut rotations, mut offsets) = (Vec::new(), Vec::new());
        for _ in 0..frames {
            let line = lines.next().ok_or_else(|| {
                format!(
                    "it is cut off: {} should have {}",
                    Quoted(name),
                    counted(frames, "frame")
                )
            })?;
            let [milliseconds, x, y, z, degrees, dx, dy, dz] =
                key(line).map_err(|cause| at(line, cause))?;
            let turn = Vec3::new(x, y, z)
                .try_normalize()
                .map_or(Quat::IDENTITY, |axis| {
                    Quat::from_axis_angle(axis, degrees.to_radians())
                });
            rotations.push((milliseconds / 1000.0, turn));
            offsets.push((milliseconds / 1000.0, Vec3::new(dx, dy, dz)));
        }
        tracks.push(Track::new(name.to_owned(), rotations, offsets));
    }
    if tracks.len() < limbs {
        return Err(format!(
            "it is cut off: the header counts {}, but the file has {}",
            counted(limbs, "limb"),
            tracks.len()
        ));
    }
    Ok(Sequence::new(tracks, Default::default(), duration))
}

fn without_comment(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or(line);
    line.split("//").next().unwrap_or(line)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character| text::is_blank(character) || matches!(character, ',' | '='))
        .filter(|word| !word.is_empty())
}

fn sane_number(word: &str) -> Result<f32, String> {
    text::number(word)
        .filter(|value| value.abs() <= FARTHEST)
        .ok_or_else(|| format!("{} is not a sensible number", Quoted(word)))
}

/// The number in `name=number`.
fn setting(line: &str, name: &str) -> Result<f32, String> {
    let value = words(line)
        .skip(1)
        .skip_while(|word| !word.eq_ignore_ascii_case(name))
        .nth(1);
    sane_number(value.ok_or_else(|| format!("`{name}=` and a number are missing"))?)
}

fn key(line: &str) -> Result<[f32; 8], String> {
    let (mut numbers, mut words) = ([0.0; 8], words(line));
    for number in &mut numbers {
        *number = sane_number(
            words
                .next()
                .ok_or("a frame needs a time, an axis, an angle and an offset: eight numbers")?,
        )?;
    }
    Ok(numbers)
}
