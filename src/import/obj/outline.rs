//! Sorts an OBJ file's lines into plain geometry, and the names, materials and smoothing groups that apply to it.
//!
//! `tobj` reads the geometry. It knows nothing of smoothing groups, comments after a value, continued lines or lone
//! carriage returns, and it takes a polyline for a face, so it gets only the lines that are written here.

use crate::import::description::Description;
use crate::import::tally::ImportTally;
use crate::problem::Problem;
use crate::text;
use std::borrow::Cow;

/// A run of faces that are alike.
#[derive(Clone, Default, PartialEq)]
pub struct Part {
    pub name: String,
    pub material: Option<String>,
    pub smoothing_group: Option<u32>,
    pub has_uvs: bool,
    pub has_normals: bool,
}

#[derive(Default)]
pub struct ObjOutline {
    /// Vertices and faces, with a line such as `o 3` before the faces of each part.
    pub geometry: String,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
    parts: Vec<Part>,
    current: Part,
    /// Whether `current` may differ from the last of the parts.
    is_changed: bool,
    object: String,
    vertices: usize,
    faces: usize,
    has_loose_parts: bool,
    has_curves: bool,
}

impl ObjOutline {
    pub fn read(text: &str, description: &mut Description) -> Result<ObjOutline, Problem> {
        let mut outline = ObjOutline {
            geometry: String::with_capacity(text.len()),
            is_changed: true,
            ..ObjOutline::default()
        };
        for_each_statement(text, |keyword, rest| outline.add(keyword, rest));
        if outline.vertices == 0 {
            return Err(super::no_geometry());
        }
        ImportTally::default().add_triangles(outline.faces)?;

        if outline.has_loose_parts || outline.faces == 0 {
            description.warn("lines and points that belong to no face are left out");
        }
        if outline.has_curves {
            description.warn("free-form curves and surfaces are left out; convert them to a mesh");
        }
        Ok(outline)
    }

    /// The part that a name in `geometry` stands for.
    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts.get(name.parse::<usize>().ok()?)
    }

    fn add(&mut self, keyword: &str, rest: &str) {
        let values = without_comment(rest);
        match keyword {
            "v" => self.add_vertex(values),
            "vt" if !values.contains([' ', '\t']) => self.copy("vt", &format!("{values} 0")),
            "vt" | "vn" => self.copy(keyword, values),
            "f" | "fo" => self.add_face(values),
            "l" | "p" => self.has_loose_parts = true,
            "curv" | "curv2" | "surf" => self.has_curves = true,
            "mtllib" => self.libraries.push(values.to_owned()),
            _ => self.change_part(keyword, values),
        }
    }

    fn change_part(&mut self, keyword: &str, value: &str) {
        match keyword {
            "o" => {
                self.object = value.to_owned();
                self.current.name = value.to_owned();
            }
            // Within an object, groups are mostly its materials over again.
            "g" if self.object.is_empty() => self.current.name = value.to_owned(),
            "usemtl" => self.current.material = Some(value.to_owned()),
            "s" if value == "on" => self.current.smoothing_group = Some(1),
            "s" => self.current.smoothing_group = value.parse().ok().filter(|&group| group != 0),
            _ => return,
        }
        self.is_changed = true;
    }

    fn add_vertex(&mut self, values: &str) {
        /// A position and a colour.
        const MOST_VALUES: usize = 6;

        self.vertices += 1;
        let gaps = memchr::memchr2_iter(b' ', b'\t', values.as_bytes()).count();
        if gaps < MOST_VALUES {
            return self.copy("v", values);
        }
        let words: Vec<_> = values.split_whitespace().take(MOST_VALUES).collect();
        self.copy("v", &words.join(" "));
    }

    fn add_face(&mut self, corners: &str) {
        let mut words = corners.split_ascii_whitespace();
        let first = words.next().unwrap_or_default();
        if words.nth(1).is_none() {
            self.has_loose_parts = true;
            return;
        }
        let mut indices = first.as_bytes().split(|&byte| byte == b'/').skip(1);
        let has_uvs = indices.next().is_some_and(|index| !index.is_empty());
        let has_normals = indices.next().is_some_and(|index| !index.is_empty());
        if has_uvs != self.current.has_uvs || has_normals != self.current.has_normals {
            self.current.has_uvs = has_uvs;
            self.current.has_normals = has_normals;
            self.is_changed = true;
        }
        if self.is_changed && self.parts.last() != Some(&self.current) {
            self.copy("o", &self.parts.len().to_string());
            self.parts.push(self.current.clone());
        }
        self.is_changed = false;
        self.faces += 1;
        self.copy("f", corners);
    }

    fn copy(&mut self, keyword: &str, values: &str) {
        self.geometry.push_str(keyword);
        self.geometry.push(' ');
        self.geometry.push_str(values);
        self.geometry.push('\n');
    }
}

/// Calls `visit` with each line's first word in lower case, and the rest of it. A backslash continues a line.
pub fn for_each_statement(text: &str, mut visit: impl FnMut(&str, &str)) {
    let mut lines = text::filled_lines(text);
    while let Some(first) = lines.next() {
        if first.starts_with('#') {
            continue;
        }
        let mut line = Cow::Borrowed(first);
        while line.ends_with('\\') {
            let joined = line.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().unwrap_or_default());
        }
        let (keyword, rest) = line.split_once(text::is_blank).unwrap_or((&line, ""));
        if keyword.bytes().any(|byte| byte.is_ascii_uppercase()) {
            visit(&keyword.to_ascii_lowercase(), text::trim(rest));
        } else {
            visit(keyword, text::trim(rest));
        }
    }
}

/// A `#` inside a name starts no comment. 3ds Max even writes `Material #25`, so a name must go on after it.
pub fn without_comment(values: &str) -> &str {
    for start in memchr::memchr_iter(b'#', values.as_bytes()) {
        let (before, comment) = values.split_at(start);
        let follows_number = before
            .trim_end()
            .ends_with(|last: char| last.is_ascii_digit());
        let is_set_off = before.ends_with(text::is_blank);
        let is_number = comment[1..].starts_with(|next: char| next.is_ascii_digit());
        if follows_number || (is_set_off && !is_number) {
            return text::trim(before);
        }
    }
    values
}
