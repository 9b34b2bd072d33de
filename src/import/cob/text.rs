//! The text form.

use super::records::{
    ChunkHeader, ChunkId, Corner, Faceting, LoopKind, MaterialRecord, Object, Polygons, Records,
    TextureMap, matrix_from_rows,
};
use crate::cursor::CutOff;
use crate::import::tally::ImportTally;
use crate::import::unreadable_model;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::text::{self, Quoted};
use glam::{Vec2, Vec3};

pub fn read(text: &str, progress: &Progress) -> Result<Records, Problem> {
    let mut records = Records::default();
    // The stated sizes do not survive a change of line ends, so a chunk's body goes on to the next header.
    let mut open_chunk = None;
    for line in text::filled_lines(text) {
        let Some((kind, header)) = parse_header(line) else {
            continue;
        };
        progress.check_cancelled()?;
        let line_range = text::range_in(text, line);
        if let Some((kind, header, start)) = open_chunk {
            read_chunk(kind, header, &text[start..line_range.start], &mut records)?;
        }
        if kind == "END" {
            return Ok(records);
        }
        open_chunk = Some((kind, header, line_range.end));
    }
    Err(CutOff.into())
}

/// Reads a line such as `PolH V0.08 Id 497163284 Parent 497130340 Size 00013948`.
fn parse_header(line: &str) -> Option<(&str, ChunkHeader)> {
    let mut words = line.split_ascii_whitespace();
    let kind = words.next()?;
    words.next()?.strip_prefix('V')?;
    let mut id_after = |label: &str| {
        if words.next()? != label {
            return None;
        }
        // Some programs write ids with a sign and some without.
        let id: i64 = words.next()?.parse().ok()?;
        Some(ChunkId(id as u32))
    };
    let header = ChunkHeader {
        id: id_after("Id")?,
        parent: id_after("Parent")?,
    };
    Some((kind, header))
}

fn read_chunk(
    kind: &str,
    header: ChunkHeader,
    body: &str,
    records: &mut Records,
) -> Result<(), Problem> {
    match kind {
        "Grou" => records.add_object(read_object(header, &mut Words(body))?)?,
        "PolH" => {
            let mut words = Words(body);
            let mut object = read_object(header, &mut words)?;
            object.polygons = read_polygons(&mut words, &mut records.tally)?;
            records.add_object(object)?;
        }
        "Mat1" => records.materials.push(read_material(header, body)?),
        "ShBx" => {
            // Shaders follow the material that they belong to.
            if let Some(material) = records.materials.last_mut()
                && material.header.id == header.parent
            {
                read_shaders(body, material)?;
            }
        }
        "Unit" => {
            let unit = Words(body).skip_past("Units")?.integer()?;
            records.units.insert(header.parent, unit);
        }
        _ => {}
    }
    Ok(())
}

fn read_object(header: ChunkHeader, words: &mut Words<'_>) -> Result<Object, Problem> {
    let name = words.skip_past("Name")?.rest_of_line().to_owned();
    let pivot = Vec3::from(words.skip_past("center")?.floats()?);
    let rows = words.skip_past("Transform")?.floats()?;
    Ok(Object {
        header,
        name,
        pivot,
        world_from_object: matrix_from_rows(rows),
        polygons: Polygons::default(),
    })
}

fn read_polygons(words: &mut Words<'_>, tally: &mut ImportTally) -> Result<Polygons, Problem> {
    let mut polygons = Polygons::default();
    for _ in 0..words.skip_past("Vertices")?.integer()? {
        polygons.positions.push(Vec3::from(words.floats()?));
    }
    for _ in 0..words.skip_past("Vertices")?.integer()? {
        // Old programs print a UV that is not a number in their own way, such as `-1.#IND00`.
        let u = text::number(words.next()?).unwrap_or_default();
        let v = text::number(words.next()?).unwrap_or_default();
        polygons.uvs.push(Vec2::new(u, v));
    }
    for _ in 0..words.skip_past("Faces")?.integer()? {
        let is_hole = words.next()?.eq_ignore_ascii_case("Hole");
        let corner_count = words.skip_past("verts")?.integer()?;
        tally.add_face(corner_count as usize)?;
        let kind = if is_hole {
            LoopKind::Hole
        } else {
            LoopKind::Face {
                material: words.skip_past("mat")?.integer()?,
            }
        };
        for _ in 0..corner_count {
            polygons.corners.push(Corner {
                position: words.integer()?,
                uv: words.integer()?,
            });
        }
        polygons.close_loop(kind);
    }
    Ok(polygons)
}

fn read_material(header: ChunkHeader, body: &str) -> Result<MaterialRecord, Problem> {
    let mut words = Words(body);
    let number = words.skip_past("mat#")?.integer()?;
    let faceting = parse_faceting(words.skip_past("facet:")?.next()?);
    let color = Vec3::from(words.skip_past("rgb")?.floats()?);
    let [opacity] = words.skip_past("alpha")?.floats()?;
    let [specular] = words.skip_past("ks")?.floats()?;
    let mut material = MaterialRecord {
        header,
        number,
        faceting,
        color,
        opacity,
        specular,
        texture: None,
        has_other_maps: false,
    };

    while let Ok(word) = words.next() {
        match word {
            "texture:" => {
                let mut map = whole_image(words.rest_of_line());
                let mut placement = words;
                if placement.next() == Ok("offset") {
                    map.offset = Vec2::from(placement.floats()?);
                    map.repeat = Vec2::from(placement.skip_past("repeats")?.floats()?);
                }
                material.texture = Some(map);
            }
            "environment:" | "bump:" => material.has_other_maps = true,
            _ => {}
        }
    }
    Ok(material)
}

fn parse_faceting(word: &str) -> Faceting {
    match word.strip_prefix("auto").and_then(text::number) {
        Some(degrees) => Faceting::Below(degrees),
        None if word == "smooth" => Faceting::Smooth,
        None => Faceting::Flat,
    }
}

/// Takes the texture from lines such as `file name: string "bark.jpg"` and `S repeat: float 2`.
fn read_shaders(body: &str, material: &mut MaterialRecord) -> Result<(), Problem> {
    let mut is_color_shader = false;
    for line in text::filled_lines(body) {
        let Some((key, value)) = line.split_once(':') else {
            continue;
        };
        let key = key.trim();
        if key == "Shader class" {
            is_color_shader = value.trim() == "color";
        } else if key == "file name" {
            let path = value.split('"').nth(1).unwrap_or_default();
            if is_color_shader {
                material.texture = Some(whole_image(path));
            } else if !path.is_empty() {
                material.has_other_maps = true;
            }
        } else if is_color_shader && let Some(map) = &mut material.texture {
            let field = match key {
                "S repeat" => &mut map.repeat.x,
                "T repeat" => &mut map.repeat.y,
                "S offset" => &mut map.offset.x,
                "T offset" => &mut map.offset.y,
                _ => continue,
            };
            [*field] = Words(value).skip_past("float")?.floats()?;
        }
    }
    Ok(())
}

fn whole_image(path: &str) -> TextureMap {
    TextureMap {
        path: path.to_owned(),
        offset: Vec2::ZERO,
        repeat: Vec2::ONE,
    }
}

/// The part of a chunk's body that has not been read yet.
#[derive(Clone, Copy)]
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn next(&mut self) -> Result<&'a str, Problem> {
        let is_separator = |c: char| c.is_ascii_whitespace() || matches!(c, ',' | '<' | '>');
        let start = self.0.trim_start_matches(is_separator);
        let (word, rest) = start.split_at(start.find(is_separator).unwrap_or(start.len()));
        self.0 = rest;
        if word.is_empty() {
            return Err(CutOff.into());
        }
        Ok(word)
    }

    fn rest_of_line(&mut self) -> &'a str {
        let (line, rest) = self.0.split_at(text::line_end(self.0, 0));
        self.0 = rest;
        line.trim()
    }

    fn skip_past(&mut self, label: &str) -> Result<&mut Self, Problem> {
        while let Ok(word) = self.next() {
            if word.eq_ignore_ascii_case(label) {
                return Ok(self);
            }
        }
        let message = format!("the file is damaged: a chunk lacks its `{label}`");
        Err(unreadable_model(message))
    }

    fn integer(&mut self) -> Result<u32, Problem> {
        let word = self.next()?;
        word.parse().map_err(|_| not_a_number(word))
    }

    fn floats<const N: usize>(&mut self) -> Result<[f32; N], Problem> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            let word = self.next()?;
            *number = text::number(word).ok_or_else(|| not_a_number(word))?;
        }
        Ok(numbers)
    }
}

fn not_a_number(word: &str) -> Problem {
    unreadable_model(format!(
        "the file is damaged: {} stands where a number belongs",
        Quoted(word)
    ))
}
