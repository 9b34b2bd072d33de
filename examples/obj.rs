//! Writes a model as Wavefront OBJ, with its materials and textures, into a new folder:
//! `cargo run --no-default-features --example obj MODEL FOLDER`.
//!
//! It uses what an engine's importer would: nodes, meshes, materials and images.

use glam::{Mat3, Mat4, Vec3};
use rwxview::{AlphaMode, Mesh, Model, Topology};
use std::collections::HashMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [model_path, folder] = arguments.as_slice() else {
        return Err("name a model and a new folder".into());
    };
    let model = rwxview::load(model_path)?;
    convert(&model, Path::new(folder))
}

/// The folder must not exist yet, so that no file is replaced.
pub fn convert(model: &Model, folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir(folder)?;
    write_materials(model, folder)?;
    write_geometry(model, folder)?;
    Ok(())
}

fn write_materials(model: &Model, folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(File::create(folder.join("model.mtl"))?);
    let mut image_files = HashMap::new();
    for (index, material) in model.materials().enumerate() {
        let [red, green, blue] = material.color;
        writeln!(out, "newmtl material{index}")?;
        writeln!(out, "Kd {red} {green} {blue}")?;
        writeln!(out, "d {}", material.opacity)?;

        let Some(texture) = material.texture else {
            continue;
        };
        let next_file = format!("texture{}.png", image_files.len());
        let file = image_files.entry(texture.id()).or_insert(next_file);
        let path = folder.join(&file);
        if !path.exists() {
            let pixels = texture.to_rgba(0);
            let format = image::ColorType::Rgba8;
            image::save_buffer(path, &pixels, texture.width(), texture.height(), format)?;
        }
        writeln!(out, "map_Kd {file}")?;
        if material.alpha_mode != AlphaMode::Opaque {
            writeln!(out, "map_d {file}")?;
        }
    }
    Ok(out.flush()?)
}

fn write_geometry(model: &Model, folder: &Path) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(folder.join("model.obj"))?);
    writeln!(out, "mtllib model.mtl")?;

    // OBJ has no hierarchy, so each node is written in the model's space. Instances build their meshes once.
    let mut meshes_by_id = HashMap::new();
    let mut first_number = 1;
    for (node, matrix) in model.nodes().zip(model.node_matrices(None)) {
        let meshes = meshes_by_id
            .entry(node.mesh_id())
            .or_insert_with(|| node.meshes());
        if !meshes.is_empty() {
            let name = node.name().unwrap_or("clump");
            let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
            writeln!(out, "o {name}_{}", node.index())?;
        }
        for mesh in meshes {
            write_vertices(&mut out, mesh, Mat4::from_cols_array_2d(&matrix))?;
            write_elements(&mut out, mesh, first_number)?;
            first_number += mesh.vertices.len();
        }
    }
    out.flush()
}

fn write_vertices(out: &mut impl Write, mesh: &Mesh, model_from_node: Mat4) -> io::Result<()> {
    let normal_matrix = Mat3::from_mat4(model_from_node).inverse().transpose();
    for vertex in &mesh.vertices {
        let position = model_from_node.transform_point3(vertex.position.into());
        let normal = (normal_matrix * Vec3::from(vertex.normal)).normalize_or(Vec3::Y);
        let [u, v] = vertex.uv;
        writeln!(out, "v {} {} {}", position.x, position.y, position.z)?;
        // OBJ counts v from the bottom of the image.
        writeln!(out, "vt {u} {}", 1.0 - v)?;
        writeln!(out, "vn {} {} {}", normal.x, normal.y, normal.z)?;
    }
    Ok(())
}

fn write_elements(out: &mut impl Write, mesh: &Mesh, first_number: usize) -> io::Result<()> {
    writeln!(out, "usemtl material{}", mesh.material)?;
    let (keyword, corner_count) = match mesh.topology {
        Topology::Triangles => ("f", 3),
        Topology::Lines => ("l", 2),
        Topology::Points => ("p", 1),
    };
    for corners in mesh.indices.chunks(corner_count) {
        write!(out, "{keyword}")?;
        for &corner in corners {
            let number = first_number + corner as usize;
            match mesh.topology {
                Topology::Triangles => write!(out, " {number}/{number}/{number}")?,
                Topology::Lines | Topology::Points => write!(out, " {number}")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
