//! One point's line: groups with semicolons between them, and values with commas.

use super::header::{Header, PointAttribute};
use crate::problem::{Code, Reporter, bad_number};
use crate::source::Source;
use crate::text::{self, Quoted};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

/// Twice as many groups as a point can need, which leaves room for empty and extra ones.
const MOST_GROUPS: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct XpglPoint {
    pub position: Vec3,
    pub color: Vec4,
    /// With 0 0 at the image's bottom left.
    pub uv: Vec2,
    pub normal: Vec3,
}

impl XpglPoint {
    /// Reads a line in one pass, if it is just the right numbers and separators, as nearly all are.
    pub fn from_clean_line(line: &str, header: &Header) -> Option<XpglPoint> {
        let mut point = XpglPoint::default();
        let mut rest = line.as_bytes();
        for (index, &attribute) in header.attributes.iter().enumerate() {
            if rest.is_empty()
                && attribute == PointAttribute::Normal
                && index + 1 == header.attributes.len()
            {
                point.normal = header.automatic_normals.at(point.position);
                return Some(point);
            }
            let (values, after_values) = take_values(rest, attribute)?;
            rest = after_values;
            if attribute == PointAttribute::Color && values.clamp(Vec4::ZERO, Vec4::ONE) != values {
                return None;
            }
            point.set(attribute, values);
            if !rest.is_empty() {
                rest = skip_separator(rest, b';')?;
            }
        }
        rest.is_empty().then_some(point)
    }

    #[inline(always)]
    fn set(&mut self, attribute: PointAttribute, values: Vec4) {
        match attribute {
            PointAttribute::Position => self.position = values.xyz(),
            PointAttribute::Color => self.color = values,
            PointAttribute::Uv => self.uv = values.xy(),
            PointAttribute::Normal => {
                self.normal = values.xyz().as_dvec3().normalize_or_zero().as_vec3()
            }
        }
    }
}

/// Reads any line, which is a slice of `source`, and reports what is wrong with it.
pub struct PointReader<'a> {
    pub line: &'a str,
    pub header: &'a Header,
    pub source: &'a Source,
    pub problems: &'a mut Reporter,
}

impl PointReader<'_> {
    pub fn read(mut self) -> XpglPoint {
        let header = self.header;
        let mut groups: SmallVec<[&str; MOST_GROUPS]> =
            split_trimmed(self.line, b';').take(MOST_GROUPS).collect();
        // A normal that is left off need not be the last group, and may or may not leave an empty one.
        let lacks_normal = header.has(PointAttribute::Normal)
            && groups.iter().filter(|group| !group.is_empty()).count() < header.attributes.len();
        if lacks_normal {
            groups.retain(|group| !group.is_empty());
        }

        let mut groups = groups.iter().copied();
        let mut point = XpglPoint::default();
        for &attribute in &header.attributes {
            if lacks_normal && attribute == PointAttribute::Normal {
                continue;
            }
            let group = groups.next().unwrap_or_default();
            let mut values = self.checked_values(group, attribute);
            if attribute == PointAttribute::Color {
                values = self.clamped_color(group, values);
            }
            point.set(attribute, values);
        }
        if lacks_normal {
            point.normal = header.automatic_normals.at(point.position);
        }
        if let Some(extra) = groups.find(|group| !group.is_empty()) {
            self.report(Code::ExtraArgument, extra, || {
                format!(
                    "{} is one group too many and is ignored; the header's kinds are {}",
                    Quoted(extra),
                    header.kind_letters()
                )
            });
        }
        point
    }

    /// Reads a group word by word, and reports what is wrong. A value that is bad or missing reads as 0.
    fn checked_values(&mut self, group: &str, attribute: PointAttribute) -> Vec4 {
        let mut values = Vec4::ZERO;
        let mut first_missing = None;
        let mut words = split_trimmed(group, b',');
        for (index, name) in attribute.value_names().iter().enumerate() {
            let word = words.next().unwrap_or_default();
            match text::number(word) {
                Some(value) => values[index] = value,
                None if word.is_empty() => first_missing = first_missing.or(Some(name)),
                None => self.report(Code::BadNumber, word, || bad_number(word)),
            }
        }
        if let Some(name) = first_missing {
            self.report(Code::MissingArgument, group, || {
                let usage = usage(attribute);
                format!("the value {name} is missing and reads as 0; {usage}")
            });
        }
        if let Some(extra) = words.find(|word| !word.is_empty()) {
            self.report(Code::ExtraArgument, extra, || {
                format!(
                    "{} is one value too many and is ignored; {}, \
                     with a point and no comma before a fraction",
                    Quoted(extra),
                    usage(attribute)
                )
            });
        }
        values
    }

    fn clamped_color(&mut self, group: &str, color: Vec4) -> Vec4 {
        let clamped = color.clamp(Vec4::ZERO, Vec4::ONE);
        if clamped != color {
            self.report(Code::OutOfRange, group, || {
                format!("{} is clamped; colours run from 0 to 1", Quoted(group))
            });
        }
        clamped
    }

    /// A problem with a part that is empty covers the whole line.
    fn report(&mut self, code: Code, part: &str, message: impl FnOnce() -> String) {
        let at_fault = if part.is_empty() { self.line } else { part };
        self.problems
            .report(code, self.source.span_of(at_fault), message);
    }
}

/// What follows a separator at the front of `rest`, without the blanks around it.
#[inline(always)]
fn skip_separator(rest: &[u8], separator: u8) -> Option<&[u8]> {
    // Nearly every separator stands straight after a number, and has one space or none before the next.
    match rest {
        [first, b' ', b'+'..=b'9', ..] if *first == separator => Some(&rest[2..]),
        [first, b'+'..=b'9', ..] if *first == separator => Some(&rest[1..]),
        _ => Some(
            rest.trim_ascii_start()
                .strip_prefix(&[separator])?
                .trim_ascii_start(),
        ),
    }
}

/// The finite numbers of the group at the front of `rest`, and what follows them. A group has two to four.
#[inline(always)]
fn take_values(rest: &[u8], attribute: PointAttribute) -> Option<(Vec4, &[u8])> {
    let count = attribute.value_names().len();
    let (x, rest) = take_number(rest)?;
    let (y, mut rest) = take_number(skip_separator(rest, b',')?)?;
    let mut z = 0.0;
    let mut w = 0.0;
    if count > 2 {
        (z, rest) = take_number(skip_separator(rest, b',')?)?;
    }
    if count > 3 {
        (w, rest) = take_number(skip_separator(rest, b',')?)?;
    }
    let values = Vec4::new(x, y, z, w);
    values.is_finite().then_some((values, rest))
}

#[inline(always)]
fn take_number(rest: &[u8]) -> Option<(f32, &[u8])> {
    let (number, length) = fast_float2::parse_partial(rest).ok()?;
    Some((number, &rest[length..]))
}

fn usage(attribute: PointAttribute) -> String {
    let values = attribute.value_names().join(",");
    format!("{} takes {values}", attribute.letter())
}

/// Splits text at a separator, and trims each piece. `str::split` is slow for pieces this short.
fn split_trimmed(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let separator_at = text.bytes().position(|byte| byte == separator);
        let end = separator_at.unwrap_or(text.len());
        rest = text.get(end + 1..);
        Some(text::trim(&text[..end]))
    })
}
