//! Wavefront OBJ, with its MTL files. Lengths are taken as metres, and +Y as up.

mod materials;
mod outline;

use super::colors::VertexColors;
use super::description::{Description, MaterialIndex, Mesh, Node, UNITS_PER_METRE, Vertex};
use super::{Input, joints, normals, unreadable_model};
use crate::problem::{Code, Problem};
use crate::text::{self, Quoted};
use foldhash::HashMap;
use glam::{Vec2, Vec3};
use materials::MaterialLibrary;
use outline::{ObjOutline, Part};
use std::io::Cursor;
use tobj::LoadError;

/// The faces of one name, with the smoothing group of each.
#[derive(Default)]
struct Object {
    mesh: Mesh,
    smoothing_groups: Vec<Option<u32>>,
}

pub fn read(input: &Input<'_>) -> Result<Description, Problem> {
    let mut description = Description::default();
    let text = input.encoding.decode(input.bytes.to_vec());
    let outline = ObjOutline::read(&text, &mut description)?;
    drop(text);
    input.progress.check_cancelled()?;
    let models = read_geometry(&outline.geometry)?;
    input.progress.check_cancelled()?;

    let mut library = MaterialLibrary::read(&outline.libraries, input, &mut description);
    let mut vertex_colors = VertexColors::default();
    let mut objects = Vec::<Object>::new();
    let mut object_by_name = HashMap::default();
    for model in models {
        let Some(part) = outline.part(&model.name) else {
            continue;
        };
        let used = library.material(part, &mut description);
        let mut mesh = convert_mesh(&model.mesh, part, used.index);
        for vertex in &mut mesh.vertices {
            // In OBJ, v runs upward.
            let uv = vertex.uv * used.uv_scale + used.uv_offset;
            vertex.uv = if part.has_uvs {
                Vec2::new(uv.x, 1.0 - uv.y)
            } else {
                Vec2::ZERO
            };
        }
        let (colors, _) = model.mesh.vertex_color.as_chunks::<3>();
        if colors.len() == mesh.vertices.len() {
            vertex_colors.apply(&mut description, &mut mesh, &fractions(colors));
        }

        let position = *object_by_name.entry(&part.name).or_insert(objects.len());
        if position == objects.len() {
            objects.push(Object::default());
        }
        let object = &mut objects[position];
        object.mesh.name.clone_from(&part.name);
        object.mesh.append(mesh);
        let group = part.smoothing_group.filter(|_| !part.has_normals);
        object
            .smoothing_groups
            .resize(object.mesh.faces.len(), group);
    }

    for mut object in objects {
        normals::smooth(&mut object.mesh, |face, _| object.smoothing_groups[face]);
        description.nodes.push(Node {
            name: object.mesh.name.clone(),
            mesh: Some(description.meshes.push(object.mesh)),
            ..Node::default()
        });
    }
    tag_joints(&mut description);
    Ok(description)
}

fn read_geometry(geometry: &str) -> Result<Vec<tobj::Model>, Problem> {
    let options = tobj::LoadOptions {
        single_index: true,
        triangulate: false,
        ignore_points: true,
        ignore_lines: true,
    };
    let mut reader = Cursor::new(geometry);
    let error = match tobj::load_obj_buf(&mut reader, &options, |_| Err(LoadError::OpenFileFailed))
    {
        Ok((models, _)) => return Ok(models),
        Err(error) => error,
    };
    let missing = match error {
        LoadError::FaceVertexOutOfBounds => "a vertex",
        LoadError::FaceTexCoordOutOfBounds => "a UV",
        LoadError::FaceNormalOutOfBounds => "a normal",
        _ => {
            let read_so_far = geometry.get(..reader.position() as usize);
            let line = text::filled_lines(read_so_far.unwrap_or_default()).last();
            return Err(unreadable_model(format!(
                "the OBJ line {} cannot be read; it needs numbers such as `-0.5`, and whole ones in a face",
                Quoted(line.unwrap_or_default())
            )));
        }
    };
    Err(unreadable_model(format!(
        "a face of the OBJ file names {missing} that is not defined; check whether the file is whole"
    )))
}

fn convert_mesh(source: &tobj::Mesh, part: &Part, material: MaterialIndex) -> Mesh {
    let (positions, _) = source.positions.as_chunks::<3>();
    let (uvs, _) = source.texcoords.as_chunks::<2>();
    let (normals, _) = source.normals.as_chunks::<3>();
    let has_uvs = part.has_uvs && uvs.len() == positions.len();
    let has_normals = part.has_normals && normals.len() == positions.len();

    let mut mesh = Mesh::default();
    mesh.vertices.reserve(positions.len());
    for (index, &position) in positions.iter().enumerate() {
        mesh.vertices.push(Vertex {
            position: Vec3::from(position) * UNITS_PER_METRE as f32,
            uv: if has_uvs {
                uvs[index].into()
            } else {
                Vec2::ZERO
            },
            normal: if has_normals {
                normals[index].into()
            } else {
                Vec3::ZERO
            },
            prelight: Vec3::ZERO,
        });
    }

    // The library lists the faces' sizes only if some are no triangles.
    let mut sizes = source.face_arities.iter();
    let mut rest = source.indices.as_slice();
    while let Some((corners, after)) = rest.split_at_checked(*sizes.next().unwrap_or(&3) as usize) {
        if corners.len() >= 3 {
            mesh.add_face(material, None, corners.iter().copied());
        }
        rest = after;
    }
    mesh
}

/// Some programs write vertex colours from 0 to 255.
fn fractions(colors: &[[f32; 3]]) -> Vec<Vec3> {
    const LEAST_BYTE: f32 = 1.5;

    let are_bytes = colors
        .as_flattened()
        .iter()
        .any(|&value| value > LEAST_BYTE);
    let full = if are_bytes { f32::from(u8::MAX) } else { 1.0 };
    let colors = colors.iter().map(|&color| Vec3::from(color) / full);
    colors.collect()
}

fn tag_joints(description: &mut Description) {
    joints::tag_by_name(description);
    let pelvis = crate::seq::joint_tag("pelvis");
    if description.nodes.iter().any(|node| node.tag == pelvis) {
        description.warn(
            "OBJ holds no pivots and no hierarchy, so a sequence turns each joint about the origin; export an avatar as glTF",
        );
    }
}

fn no_geometry() -> Problem {
    let message = "the file is text, but has none of the `v` lines of an OBJ model";
    Problem::whole_file(Code::NotAModel, message)
}
