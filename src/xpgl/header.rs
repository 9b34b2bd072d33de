//! The first data line: `type;kinds;count[;cx,cy,cz,n]`.

use crate::text::{self, Quoted};
use glam::Vec3;

/// The OpenGL primitive that the points form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum XpglTopology {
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

impl XpglTopology {
    const ALL: [XpglTopology; 10] = [
        XpglTopology::Points,
        XpglTopology::Lines,
        XpglTopology::Triangles,
        XpglTopology::Quads,
        XpglTopology::LineStrip,
        XpglTopology::LineLoop,
        XpglTopology::TriangleStrip,
        XpglTopology::TriangleFan,
        XpglTopology::QuadStrip,
        XpglTopology::Polygon,
    ];

    /// How a header writes it.
    pub fn letters(self) -> &'static str {
        match self {
            XpglTopology::Points => "P",
            XpglTopology::Lines => "L",
            XpglTopology::Triangles => "T",
            XpglTopology::Quads => "Q",
            XpglTopology::LineStrip => "LS",
            XpglTopology::LineLoop => "LL",
            XpglTopology::TriangleStrip => "TS",
            XpglTopology::TriangleFan => "TF",
            XpglTopology::QuadStrip => "QS",
            XpglTopology::Polygon => "PY",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            XpglTopology::Points => "points",
            XpglTopology::Lines => "lines",
            XpglTopology::Triangles => "triangles",
            XpglTopology::Quads => "quads",
            XpglTopology::LineStrip => "line strip",
            XpglTopology::LineLoop => "line loop",
            XpglTopology::TriangleStrip => "triangle strip",
            XpglTopology::TriangleFan => "triangle fan",
            XpglTopology::QuadStrip => "quad strip",
            XpglTopology::Polygon => "polygon",
        }
    }

    /// How many points each unit of the header's count stands for.
    pub fn points_per_count(self) -> u64 {
        match self {
            XpglTopology::Lines => 2,
            XpglTopology::Triangles => 3,
            XpglTopology::Quads => 4,
            _ => 1,
        }
    }
}

/// What a group of values on a point's line gives. The format calls these kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointAttribute {
    Position,
    Color,
    Uv,
    Normal,
}

impl PointAttribute {
    const ALL: [PointAttribute; 4] = [
        PointAttribute::Position,
        PointAttribute::Color,
        PointAttribute::Uv,
        PointAttribute::Normal,
    ];

    /// How a header writes it.
    pub fn letter(self) -> char {
        match self {
            PointAttribute::Position => 'V',
            PointAttribute::Color => 'C',
            PointAttribute::Uv => 'T',
            PointAttribute::Normal => 'N',
        }
    }

    pub fn value_names(self) -> &'static [&'static str] {
        match self {
            PointAttribute::Position | PointAttribute::Normal => &["x", "y", "z"],
            PointAttribute::Color => &["r", "g", "b", "a"],
            PointAttribute::Uv => &["u", "v"],
        }
    }
}

/// How a normal that is left off a point's line is made. By default it points away from the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AutomaticNormals {
    centre: Vec3,
    points_inward: bool,
}

impl AutomaticNormals {
    pub fn at(self, position: Vec3) -> Vec3 {
        let from_centre = position.as_dvec3() - self.centre.as_dvec3();
        let outward = from_centre.normalize_or_zero().as_vec3();
        if self.points_inward {
            -outward
        } else {
            outward
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub topology: XpglTopology,
    /// In the order of the groups on each point's line.
    pub attributes: Vec<PointAttribute>,
    pub count: u64,
    pub automatic_normals: AutomaticNormals,
}

/// Why a line is not a header.
pub struct HeaderError<'a> {
    /// The slice of the line that is at fault.
    pub field: &'a str,
    pub cause: String,
}

impl Header {
    pub fn parse(line: &str) -> Result<Header, HeaderError<'_>> {
        let mut fields = fields(line);
        let (Some(topology), Some(attributes), Some(count)) =
            (fields.next(), fields.next(), fields.next())
        else {
            let cause = "it needs a type, kinds and a count, with semicolons between them";
            return Err(HeaderError {
                field: line,
                cause: cause.to_owned(),
            });
        };
        let normals = fields.next().unwrap_or_default();
        let header = Header {
            topology: parse_field(topology, parse_topology)?,
            attributes: parse_field(attributes, parse_attributes)?,
            count: parse_field(count, parse_count)?,
            automatic_normals: parse_field(normals, parse_automatic_normals)?,
        };
        if let Some(field) = fields.find(|field| !field.is_empty()) {
            let cause = format!("{} is one field too many", Quoted(field));
            return Err(HeaderError { field, cause });
        }
        Ok(header)
    }

    pub fn has(&self, attribute: PointAttribute) -> bool {
        self.attributes.contains(&attribute)
    }

    /// The header's second field, such as `VT`.
    pub fn kind_letters(&self) -> String {
        let attributes = self.attributes.iter();
        attributes.map(|attribute| attribute.letter()).collect()
    }
}

/// The slice of a header's line that holds its count.
pub fn count_field(line: &str) -> &str {
    fields(line).nth(2).unwrap_or(line)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(';').map(text::trim)
}

/// Blanks do not matter, even inside a field, so `parse` gets none.
fn parse_field<T>(field: &str, parse: fn(&str) -> Result<T, String>) -> Result<T, HeaderError<'_>> {
    parse(&field.replace(text::is_blank, "")).map_err(|cause| HeaderError { field, cause })
}

fn parse_topology(letters: &str) -> Result<XpglTopology, String> {
    for topology in XpglTopology::ALL {
        if topology.letters().eq_ignore_ascii_case(letters) {
            return Ok(topology);
        }
    }
    let known = text::listed(&XpglTopology::ALL.map(XpglTopology::letters), "and");
    Err(format!("{} is none of the types {known}", Quoted(letters)))
}

fn parse_attributes(letters: &str) -> Result<Vec<PointAttribute>, String> {
    let quoted = Quoted(letters);
    let mut attributes = Vec::new();
    for letter in letters.chars() {
        let mut all = PointAttribute::ALL.into_iter();
        match all.find(|attribute| attribute.letter().eq_ignore_ascii_case(&letter)) {
            Some(attribute) if !attributes.contains(&attribute) => attributes.push(attribute),
            _ => {
                return Err(format!(
                    "the kinds {quoted} may hold only V, C, T and N, once each"
                ));
            }
        }
    }
    if !attributes.contains(&PointAttribute::Position) {
        return Err(format!("the kinds {quoted} lack V, the position"));
    }
    Ok(attributes)
}

fn parse_count(word: &str) -> Result<u64, String> {
    match fast_float2::parse::<f64, _>(word) {
        Ok(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
        _ => Err(format!("the count {} is not a whole number", Quoted(word))),
    }
}

fn parse_automatic_normals(field: &str) -> Result<AutomaticNormals, String> {
    if field.is_empty() {
        return Ok(AutomaticNormals::default());
    }
    let numbers: Vec<_> = field.splitn(4, ',').map(text::number).collect();
    let [Some(x), Some(y), Some(z), Some(direction)] = numbers[..] else {
        return Err(format!(
            "{} is not the four numbers x,y,z,n for automatic normals",
            Quoted(field)
        ));
    };
    Ok(AutomaticNormals {
        centre: Vec3::new(x, y, z),
        points_inward: direction < 0.0,
    })
}
