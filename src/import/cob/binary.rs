//! The binary form.

use super::records::{
    ChunkHeader, ChunkId, Corner, Faceting, LoopKind, MaterialRecord, Object, Polygons, Records,
    TextureMap, matrix_from_rows,
};
use crate::cursor::{ByteOrder, Cursor};
use crate::import::tally::ImportTally;
use crate::import::{Input, unreadable_model};
use crate::problem::Problem;
use crate::text::Encoding;
use glam::{Vec2, Vec3};

/// The size that a program gives a chunk when it did not count it.
const UNKNOWN_SIZE: u32 = u32::MAX;
const HOLE_FLAG: u8 = 8;

pub fn read(chunks: &[u8], input: &Input<'_>) -> Result<Records, Problem> {
    let mut file = Cursor::new(chunks, ByteOrder::LittleEndian);
    let mut records = Records::default();
    loop {
        input.progress.check_cancelled()?;
        let kind = file.array::<4>()?;
        if &kind == b"END " {
            return Ok(records);
        }
        let _version = file.u32()?;
        let header = ChunkHeader {
            id: ChunkId(file.u32()?),
            parent: ChunkId(file.u32()?),
        };
        let size = file.u32()?;
        if size == UNKNOWN_SIZE {
            return Err(unreadable_model(
                "a chunk does not state its size; save the model again in trueSpace",
            ));
        }
        // Bodies grow with the version, so the size alone says where the next chunk starts.
        let mut body = file.section(size as usize)?;
        match &kind {
            b"Grou" => records.add_object(read_object(header, &mut body, input.encoding)?)?,
            b"PolH" => {
                let mut object = read_object(header, &mut body, input.encoding)?;
                object.polygons = read_polygons(&mut body, &mut records.tally)?;
                records.add_object(object)?;
            }
            b"Mat1" => {
                let material = read_material(header, &mut body, input.encoding)?;
                records.materials.push(material);
            }
            b"Unit" => {
                records.units.insert(header.parent, body.u16()?.into());
            }
            _ => {}
        }
    }
}

fn read_object(
    header: ChunkHeader,
    body: &mut Cursor<'_>,
    encoding: Encoding,
) -> Result<Object, Problem> {
    let duplicate_number = body.u16()?;
    let mut name = read_string(body, encoding)?;
    if duplicate_number > 0 {
        name += &format!(",{duplicate_number}");
    }
    let pivot = Vec3::from(body.floats()?);
    let _axes = body.unchecked_floats::<9>()?;
    Ok(Object {
        header,
        name,
        pivot,
        world_from_object: matrix_from_rows(body.floats()?),
        polygons: Polygons::default(),
    })
}

fn read_polygons(body: &mut Cursor<'_>, tally: &mut ImportTally) -> Result<Polygons, Problem> {
    let mut polygons = Polygons::default();
    for _ in 0..body.u32()? {
        polygons.positions.push(Vec3::from(body.floats()?));
    }
    for _ in 0..body.u32()? {
        polygons.uvs.push(Vec2::from(body.unchecked_floats()?));
    }
    for _ in 0..body.u32()? {
        let flags = body.u8()?;
        let corner_count = body.u16()?;
        tally.add_face(corner_count.into())?;
        let kind = if flags & HOLE_FLAG == 0 {
            LoopKind::Face {
                material: body.u16()?.into(),
            }
        } else {
            LoopKind::Hole
        };
        for _ in 0..corner_count {
            polygons.corners.push(Corner {
                position: body.u32()?,
                uv: body.u32()?,
            });
        }
        polygons.close_loop(kind);
    }
    Ok(polygons)
}

fn read_material(
    header: ChunkHeader,
    body: &mut Cursor<'_>,
    encoding: Encoding,
) -> Result<MaterialRecord, Problem> {
    let number = body.u16()?.into();
    let [_shader, faceting, degrees] = body.array()?;
    let [red, green, blue, opacity, _ambient, specular] = body.floats()?;
    let [_exponent, _refraction] = body.unchecked_floats()?;
    let mut material = MaterialRecord {
        header,
        number,
        faceting: match faceting {
            b's' => Faceting::Smooth,
            b'a' => Faceting::Below(degrees.into()),
            _ => Faceting::Flat,
        },
        color: Vec3::new(red, green, blue),
        opacity,
        specular,
        texture: None,
        has_other_maps: false,
    };

    while let &[mark @ (b'e' | b't' | b'b'), b':', ..] = body.rest() {
        let _mark_and_flags = body.array::<3>()?;
        let path = read_string(body, encoding)?;
        match mark {
            b't' => {
                material.texture = Some(TextureMap {
                    path,
                    offset: Vec2::from(body.floats()?),
                    repeat: Vec2::from(body.floats()?),
                });
            }
            b'b' => {
                let _placement_and_height = body.unchecked_floats::<5>()?;
                material.has_other_maps = true;
            }
            _ => material.has_other_maps = true,
        }
    }
    Ok(material)
}

fn read_string(body: &mut Cursor<'_>, encoding: Encoding) -> Result<String, Problem> {
    let length = body.u16()?;
    let text = encoding.decode(body.take(length.into())?.to_vec());
    Ok(text.trim_end_matches('\0').to_owned())
}
