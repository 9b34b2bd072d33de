//! One point's line: groups with semicolons between them, and values with commas.

use super::header::{Header, Kind};
use crate::problem::{Code, Reporter, bad_number};
use crate::source::{Source, SourceOffset};
use crate::text::{self, Quoted};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

#[derive(Default)]
pub struct Point {
    pub position: Vec3,
    pub color: Vec4,
    pub uv: Vec2,
    pub normal: Vec3,
}

pub fn source_offset_of(source: &Source, part: &str) -> SourceOffset {
    source.start.after(text::offset_in(&source.text, part))
}

/// Splits text at a separator, trimming each piece. The pieces are short, which `str::split` is slow for.
fn pieces(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text
            .bytes()
            .position(|byte| byte == separator)
            .unwrap_or(text.len());
        rest = text.get(end + 1..);
        Some(text::trim(&text[..end]))
    })
}

impl Point {
    pub fn parse(line: &str, header: &Header, source: &Source, problems: &mut Reporter) -> Point {
        let mut point = Point::default();
        let mut reader = LineReader {
            line,
            source,
            problems,
        };
        // A normal that is left out need not be the last group.
        let groups: SmallVec<[&str; 8]> = pieces(line, b';').take(8).collect();
        let is_short = header.has(Kind::Normal)
            && groups.iter().filter(|group| !group.is_empty()).count() < header.kinds.len();
        let mut groups = groups
            .iter()
            .copied()
            .filter(|group| !(is_short && group.is_empty()));
        for &kind in header
            .kinds
            .iter()
            .filter(|&&kind| !(is_short && kind == Kind::Normal))
        {
            let values = reader.group(groups.next().unwrap_or_default(), kind);
            match kind {
                Kind::Vertex => point.position = values.xyz(),
                Kind::Color => point.color = values,
                Kind::Texture => point.uv = values.xy(),
                Kind::Normal => {
                    point.normal = values.xyz().as_dvec3().normalize_or_zero().as_vec3()
                }
            }
        }
        if is_short {
            let outward = (point.position.as_dvec3() - header.centre.as_dvec3())
                .normalize_or_zero()
                .as_vec3();
            point.normal = if header.outward < 0.0 {
                -outward
            } else {
                outward
            };
        }
        if let Some(extra) = groups.find(|group| !group.is_empty()) {
            reader.report(Code::ExtraArgument, extra, || {
                format!(
                    "{} is one group too many and is ignored; the header's kinds are {}",
                    Quoted(extra),
                    header.kind_letters()
                )
            });
        }
        point
    }
}

struct LineReader<'a> {
    line: &'a str,
    source: &'a Source,
    problems: &'a mut Reporter,
}

impl LineReader<'_> {
    fn report(&mut self, code: Code, part: &str, message: impl FnOnce() -> String) {
        self.problems.report(
            code,
            source_offset_of(self.source, if part.is_empty() { self.line } else { part }),
            message,
        );
    }

    fn group(&mut self, group: &str, kind: Kind) -> Vec4 {
        let usage = || format!("{} takes {}", kind.letter(), kind.values().join(","));
        let (mut values, mut words, mut missing) = (Vec4::ZERO, pieces(group, b','), None);
        for (index, name) in kind.values().iter().enumerate() {
            let word = words.next().unwrap_or_default();
            match text::number(word) {
                Some(value) => values[index] = value,
                None if word.is_empty() => missing = missing.or(Some(name)),
                None => self.report(Code::BadNumber, word, || bad_number(word)),
            }
        }
        if let Some(name) = missing {
            self.report(Code::MissingArgument, group, || {
                format!("the value {name} is missing and reads as 0; {}", usage())
            });
        }
        if let Some(extra) = words.find(|word| !word.is_empty()) {
            self.report(Code::ExtraArgument, extra, || {
                format!(
                    "{} is one value too many and is ignored; {}, with a point and no comma before a fraction",
                    Quoted(extra),
                    usage()
                )
            });
        }
        let clamped = values.clamp(Vec4::ZERO, Vec4::ONE);
        if kind == Kind::Color && clamped != values {
            self.report(Code::OutOfRange, group, || {
                format!("{} is clamped; colours run from 0 to 1", Quoted(group))
            });
            return clamped;
        }
        values
    }
}
