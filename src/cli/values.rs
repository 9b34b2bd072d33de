//! Parsers for the values of options. clap prints their errors, and exits as for any wrong usage.

use crate::camera::Angle;
use crate::limits::PICTURE_SIDE;
use crate::text::Encoding;
use std::path::PathBuf;

const LONGEST_SECONDS: f64 = 1e9;

const TRANSPARENT: [u8; 4] = [0; 4];

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(seconds) if (0.0..LONGEST_SECONDS).contains(&seconds) => Ok(seconds),
        _ => Err("give a number of seconds, 0 or more"),
    }
}

pub fn positive_number(text: &str) -> Result<f32, &'static str> {
    match text.parse::<f32>() {
        Ok(number) if number.is_normal() && number > 0.0 => Ok(number),
        _ => Err("give a number above 0"),
    }
}

/// A width and a height, as in `800x600`.
pub fn picture_size(text: &str) -> Result<[u32; 2], String> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = picture_side(width)
        && let Some(height) = picture_side(height)
    {
        return Ok([width, height]);
    }
    Err(format!(
        "give a width and a height from 1 to {PICTURE_SIDE}, as in 800x600"
    ))
}

fn picture_side(text: &str) -> Option<u32> {
    let side = text.parse().ok()?;
    (1..=PICTURE_SIDE).contains(&side).then_some(side)
}

/// A yaw and a pitch in degrees, as in `30,20`.
pub fn angle(text: &str) -> Result<Angle, &'static str> {
    if let Some((yaw, pitch)) = text.split_once(',')
        && let Ok(yaw) = yaw.trim().parse::<f64>()
        && let Ok(pitch) = pitch.trim().parse::<f64>()
        && yaw.is_finite()
        && (-90.0..=90.0).contains(&pitch)
    {
        return Ok(Angle::from_degrees(yaw % 360.0, pitch));
    }
    Err("give a yaw and a pitch in degrees, as in 30,20; the pitch is from -90 to 90")
}

/// Red, green, blue and alpha, from `RRGGBB`, `#RRGGBB` or `transparent`.
pub fn color(text: &str) -> Result<[u8; 4], &'static str> {
    if text.eq_ignore_ascii_case("transparent") {
        return Ok(TRANSPARENT);
    }
    let digits = text.strip_prefix('#').unwrap_or(text);
    if digits.len() == 6
        && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        && let Ok(rgb) = u32::from_str_radix(digits, 16)
    {
        let [_, red, green, blue] = rgb.to_be_bytes();
        return Ok([red, green, blue, u8::MAX]);
    }
    Err("give six hexadecimal digits, as in 336699, or `transparent`")
}

pub fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label).ok_or(
        "give the label of an encoding, such as windows-1252 (Western European), windows-1251 (Cyrillic), \
         shift_jis, gbk, big5 or euc-kr",
    )
}

pub fn existing_folder(path: PathBuf) -> Result<PathBuf, String> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => Ok(path),
        Ok(_) => Err("this is a file; give the folder that holds the textures".to_owned()),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            Err("there is no such folder".to_owned())
        }
        Err(error) => Err(format!("the folder cannot be read: {error}")),
    }
}
