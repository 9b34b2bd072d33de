//! The first data line: `type;kinds;count[;cx,cy,cz,n]`.

use crate::text::{self, Quoted};
use glam::Vec3;

/// The OpenGL primitive that the points form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Points,
    Lines,
    Triangles,
    Quads,
    LineStrip,
    LineLoop,
    TriangleStrip,
    TriangleFan,
    QuadStrip,
    Polygon,
}

const TOPOLOGIES: [(Topology, &str, &str); 10] = [
    (Topology::Points, "P", "points"),
    (Topology::Lines, "L", "lines"),
    (Topology::Triangles, "T", "triangles"),
    (Topology::Quads, "Q", "quads"),
    (Topology::LineStrip, "LS", "line strip"),
    (Topology::LineLoop, "LL", "line loop"),
    (Topology::TriangleStrip, "TS", "triangle strip"),
    (Topology::TriangleFan, "TF", "triangle fan"),
    (Topology::QuadStrip, "QS", "quad strip"),
    (Topology::Polygon, "PY", "polygon"),
];

impl Topology {
    pub fn letters(self) -> &'static str {
        TOPOLOGIES[self as usize].1
    }

    pub fn name(self) -> &'static str {
        TOPOLOGIES[self as usize].2
    }

    /// How many points each unit of the header's count stands for.
    pub fn points_per_count(self) -> u64 {
        match self {
            Topology::Lines => 2,
            Topology::Triangles => 3,
            Topology::Quads => 4,
            _ => 1,
        }
    }
}

/// A group of values on each point's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Vertex,
    Color,
    Texture,
    Normal,
}

impl Kind {
    const ALL: [Kind; 4] = [Kind::Vertex, Kind::Color, Kind::Texture, Kind::Normal];

    pub fn letter(self) -> char {
        ['V', 'C', 'T', 'N'][self as usize]
    }

    /// The names of its values.
    pub fn values(self) -> &'static [&'static str] {
        match self {
            Kind::Vertex | Kind::Normal => &["x", "y", "z"],
            Kind::Color => &["r", "g", "b", "a"],
            Kind::Texture => &["u", "v"],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub topology: Topology,
    pub kinds: Vec<Kind>,
    pub count: u64,
    /// Automatic normals point away from here,
    pub centre: Vec3,
    /// or toward it if this is negative.
    pub outward: f32,
}

impl Header {
    /// The error says what is wrong.
    pub fn parse(line: &str) -> Result<Header, String> {
        let mut fields = line
            .split(';')
            .map(|field| field.replace(text::is_blank, ""));
        let (Some(topology), Some(kinds), Some(count)) =
            (fields.next(), fields.next(), fields.next())
        else {
            return Err(
                "it needs a type, kinds and a count, with semicolons between them".to_owned(),
            );
        };
        let known = TOPOLOGIES
            .iter()
            .find(|(_, letters, _)| letters.eq_ignore_ascii_case(&topology));
        let &(topology, ..) = known.ok_or_else(|| {
            format!(
                "{} is none of the types P, L, T, Q, LS, LL, TS, TF, QS and PY",
                Quoted(&topology)
            )
        })?;
        let kinds = parse_kinds(&kinds)?;
        let whole = fast_float2::parse::<f64, _>(&count)
            .ok()
            .filter(|count| *count >= 0.0 && count.fract() == 0.0);
        let count = whole
            .ok_or_else(|| format!("the count {} is not a whole number", Quoted(&count)))?
            as u64;

        let (centre, outward) = match fields.next().filter(|field| !field.is_empty()) {
            None => (Vec3::ZERO, 0.5),
            Some(field) => match field
                .split(',')
                .take(5)
                .map(text::number)
                .collect::<Option<Vec<_>>>()
                .as_deref()
            {
                Some(&[x, y, z, outward]) => (Vec3::new(x, y, z), outward),
                _ => {
                    return Err(format!(
                        "{} is not the four numbers x,y,z,n for automatic normals",
                        Quoted(&field)
                    ));
                }
            },
        };
        match fields.find(|field| !field.is_empty()) {
            Some(extra) => Err(format!("{} is one field too many", Quoted(&extra))),
            None => Ok(Header {
                topology,
                kinds,
                count,
                centre,
                outward,
            }),
        }
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn kind_letters(&self) -> String {
        self.kinds.iter().map(|kind| kind.letter()).collect()
    }
}

fn parse_kinds(letters: &str) -> Result<Vec<Kind>, String> {
    let mut kinds = Vec::new();
    for letter in letters.chars() {
        match Kind::ALL
            .into_iter()
            .find(|kind| kind.letter() == letter.to_ascii_uppercase())
        {
            Some(kind) if !kinds.contains(&kind) => kinds.push(kind),
            _ => {
                return Err(format!(
                    "the kinds {} may hold only V, C, T and N, once each",
                    Quoted(letters)
                ));
            }
        }
    }
    match kinds.contains(&Kind::Vertex) {
        true => Ok(kinds),
        false => Err(format!(
            "the kinds {} lack V, the position",
            Quoted(letters)
        )),
    }
}
