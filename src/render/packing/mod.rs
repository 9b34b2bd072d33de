//! Turns a model into vertices and draw calls. This needs no GPU, so it can run while one starts.

mod bsp;
mod builder;
mod draft;
mod mesh;
mod overlay;
mod packer;
mod sorting;
mod vertex;

pub use draft::{DRAFT_TRIANGLES, Draft};
pub use mesh::{Batch, Chunk, Draw, Mesh};
pub use overlay::Overlay;
pub use sorting::{Order, Sorter};
pub use vertex::{GpuVertex, Instance, PackedMaterial, pack_color, unpack_color};

use crate::images::{AlphaMode, FilmStrips};
use crate::limits;
use crate::math::Bounds;
use crate::model::{Format, Model};
use crate::scene::{FaceSet, Scene};
use crate::tree::{AddressMode, MaterialId, TextureId, TexturePair};
use builder::{Instancing, MeshBuilder};
use index_vec::IndexVec;
use packer::{FaceStyle, Normals};

/// A model's vertices and draw calls, ready to upload.
pub struct PackedModel {
    /// All that can be drawn in any order: opaque faces, cut-outs, lines and points.
    pub(super) unsorted: Mesh,
    pub(super) translucent: Option<(Mesh, Sorter)>,
    /// The box around the model at rest.
    pub bounds: Option<Bounds>,
}

impl PackedModel {
    pub fn new(model: &Model) -> PackedModel {
        let scene = &model.scene;
        let faces = StyledFaces {
            scene,
            groups: scene.by_group(scene.nodes.indices()),
            styles: face_styles(model),
        };
        let (unsorted, bounds) = scene.both(
            || faces.pack(Instancing::WhereItPays, |batch| !batch.needs_sorting()),
            || scene.bounds(&scene.pose(None)),
        );
        PackedModel {
            unsorted,
            translucent: faces.pack_translucent(),
            bounds,
        }
    }
}

fn face_styles(model: &Model) -> IndexVec<MaterialId, FaceStyle> {
    let materials = model.scene.tree.materials.indices();
    materials.map(|id| face_style(model, id)).collect()
}

fn face_style(model: &Model, id: MaterialId) -> FaceStyle {
    let material = model.shown_material(id);
    let is_found = |texture: &TextureId| model.textures[*texture].image().is_some();
    let textures = TexturePair {
        image: material.textures.image.filter(is_found),
        mask: material.textures.mask.filter(is_found),
    };
    let texture = model.masked_texture(textures, FilmStrips::Off);
    // Untextured faces all get one address mode, so that they share a batch.
    let address = if texture.is_some() {
        material.address
    } else {
        AddressMode::Wrap
    };
    let normals = if material.is_smooth() {
        Normals::Smooth
    } else {
        Normals::Facet
    };
    let color_tints_texture = match model.format {
        Format::Rwx => false,
        Format::Xpgl(_) => true,
    };
    FaceStyle {
        batch: Batch {
            alpha_mode: AlphaMode::of_material(&material, texture),
            sampling: material.sampling,
            sides: material.shown_sides(),
            textures,
            address,
        },
        material: PackedMaterial::new(&material, color_tints_texture),
        normals,
    }
}

/// All faces of a scene, with the style of each material.
struct StyledFaces<'a> {
    scene: &'a Scene,
    groups: Vec<FaceSet>,
    styles: IndexVec<MaterialId, FaceStyle>,
}

impl StyledFaces<'_> {
    /// Packs the faces whose batches `includes` accepts.
    fn pack(&self, instancing: Instancing, includes: impl Fn(&Batch) -> bool) -> Mesh {
        let scene = self.scene;
        let mut builder = MeshBuilder::new(scene, instancing);
        for FaceSet { nodes, faces } in &self.groups {
            let mut plain_nodes = Vec::new();
            let mut restyled_nodes = Vec::new();
            for &node in nodes {
                match scene.nodes[node]
                    .forced
                    .map(|material| &self.styles[material])
                {
                    None => plain_nodes.push(node),
                    Some(style) if includes(&style.batch) => restyled_nodes.push((node, style)),
                    Some(_) => {}
                }
            }
            builder.add(&plain_nodes, faces, |packer, face| {
                let style = &self.styles[scene.geometry().faces[face].material];
                if includes(&style.batch) {
                    packer.add_face(face, style);
                }
            });
            builder.add_restyled(restyled_nodes, faces);
        }
        builder.finish()
    }

    fn pack_translucent(&self) -> Option<(Mesh, Sorter)> {
        if !self.styles.iter().any(|style| style.batch.needs_sorting()) {
            return None;
        }
        if self.has_too_many_triangles_to_sort() {
            let mesh = self.pack(Instancing::Always, Batch::needs_sorting);
            let sorter = Sorter::for_instances(&mesh);
            return Some((mesh, sorter));
        }
        let mut mesh = self.pack(Instancing::Never, Batch::needs_sorting);
        let sorter = Sorter::for_triangles(&mut mesh, &self.scene.pose(None))?;
        Some((mesh, sorter))
    }

    fn has_too_many_triangles_to_sort(&self) -> bool {
        let scene = self.scene;
        let mut count = 0;
        for node in scene.nodes.indices() {
            for face in scene.group(node).faces.iter() {
                if self.styles[scene.material_of(node, face)]
                    .batch
                    .needs_sorting()
                {
                    count += scene.geometry().corners(face).len().saturating_sub(2);
                }
            }
            if count > limits::SORTED_TRIANGLES {
                return true;
            }
        }
        false
    }
}
