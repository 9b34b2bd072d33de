//! The lists of textures and of materials.

use super::chunks::{Chunks, List};
use crate::cursor::Cursor;
use crate::import::description::{
    Description, ImageIndex, ImageSource, Material, MaterialIndex, Texture,
};
use crate::problem::Problem;
use crate::text::Encoding;
use crate::tree::{GeometrySampling, Sides, Surface};
use glam::Vec3;

pub const EMBEDDED_IMAGES: &str =
    "images inside the file are not read; its textures are looked for by name";

const SMOOTH_BIT: u32 = 0x01;
const LIT_BIT: u32 = 0x01;
const DOUBLE_BIT: u32 = 0x80;

/// Adds the materials, and gives them by the numbers that faces use. Number 0 is for faces that have none.
pub fn read(
    parts: &Chunks<'_>,
    encoding: Encoding,
    description: &mut Description,
) -> Result<Vec<MaterialIndex>, Problem> {
    let images = match parts.clone().find(b"TELT")? {
        Some(body) => read_textures(List::open(body)?, encoding, description)?,
        None => Vec::new(),
    };
    let mut materials = vec![description.materials.push(Material::default())];
    if let Some(body) = parts.clone().find(b"MALT")? {
        let mut list = List::open(body)?;
        for _ in 0..list.count {
            let material = read_material(list.next_record()?, &images)?;
            materials.push(description.materials.push(material));
        }
    }
    Ok(materials)
}

/// Gives the images by the numbers that materials use. Number 0, and a texture without a name, have none.
fn read_textures(
    mut list: List<'_>,
    encoding: Encoding,
    description: &mut Description,
) -> Result<Vec<Option<ImageIndex>>, Problem> {
    let mut images = vec![None];
    for _ in 0..list.count {
        let raster = list.next_record()?.u32()?;
        if raster != 0 {
            description.warn(EMBEDDED_IMAGES);
        }
        let mut chunks = Chunks::within(list.records);
        let padded_name = chunks.require(b"STNG")?.rest();
        list.records = chunks.into_rest();

        let name = padded_name
            .split(|&byte| byte == 0)
            .next()
            .unwrap_or_default();
        if name.is_empty() {
            images.push(None);
        } else {
            let source = ImageSource::File(encoding.decode(name.to_vec()));
            images.push(Some(description.images.push(source)));
        }
    }
    Ok(images)
}

fn read_material(
    mut record: Cursor<'_>,
    images: &[Option<ImageIndex>],
) -> Result<Material, Problem> {
    let image = images.get(record.u32()? as usize).copied().flatten();
    let sampling = record.u32()?;
    let modes = record.u32()?;
    let [red, green, blue, opacity, ambient, diffuse, specular] = record.floats()?;
    Ok(Material {
        color: Vec3::new(red, green, blue).clamp(Vec3::ZERO, Vec3::ONE),
        opacity: opacity.clamp(0.0, 1.0),
        surface: Surface {
            ambient,
            diffuse,
            specular,
        },
        texture: image.map(|image| Texture {
            is_lit: modes & LIT_BIT != 0,
            ..Texture::new(image)
        }),
        is_smooth: sampling & SMOOTH_BIT != 0,
        sampling: match sampling {
            0..4 => GeometrySampling::Pointcloud,
            4..8 => GeometrySampling::Wireframe,
            _ => GeometrySampling::Solid,
        },
        sides: if modes & DOUBLE_BIT == 0 {
            Sides::Front
        } else {
            Sides::Both
        },
    })
}
