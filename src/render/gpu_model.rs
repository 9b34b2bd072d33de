//! One model's buffers and textures on the GPU.

use super::backdrop::GroundShadow;
use super::device::Renderer;
use super::device::resources::{
    create_bind_group, create_texture, texture_descriptor, write_level,
};
use super::gpu_mesh::GpuMesh;
use super::packing::{Batch, DRAFT_TRIANGLES, Draft, Overlay, PackedModel, Sorter};
use super::unit_space::UnitSpace;
use super::view::{Detail, View};
use super::viewpoint::Viewpoint;
use crate::images::{FilmFrame, FilmStrips, MaskedTexture};
use crate::math::Bounds;
use crate::model::Model;
use crate::scene::{FaceSet, Pose};
use crate::tree::{AddressMode, NodeId, TexturePair};
use foldhash::HashMap;
use glam::{DAffine3, DMat4, Vec4};
use index_vec::IndexVec;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The width of the matrix texture, in matrices. `shaders/model.wgsl` has the same constant.
const SLOTS_PER_ROW: usize = 1024;
const TEXELS_PER_SLOT: usize = 3;

const FEWEST_TRIANGLES_FOR_DRAFT: u64 = 4 * DRAFT_TRIANGLES;
/// How many of a draft's cells must fit between the top of the picture and its bottom.
const FEWEST_DRAFT_CELLS_IN_VIEW: f64 = 30.0;

/// The top three rows of a matrix.
type Slot = [Vec4; TEXELS_PER_SLOT];
/// The shader draws nothing for a node that has this matrix.
const HIDDEN: Slot = [Vec4::ZERO; TEXELS_PER_SLOT];

type TextureKey = (TexturePair, AddressMode);

struct BoundTexture {
    films: FilmStrips,
    frame: FilmFrame,
    bind_group: wgpu::BindGroup,
}

struct Translucent {
    mesh: GpuMesh,
    sorter: Sorter,
    sorted_for: Option<Viewpoint>,
}

struct GpuDraft {
    mesh: GpuMesh,
    /// In the model's units.
    cell_size: f64,
}

pub struct GpuModel {
    pub(super) space: UnitSpace,
    rest_bounds: Option<Bounds>,
    unsorted: GpuMesh,
    draft: Option<GpuDraft>,
    translucent: Option<Translucent>,
    pub(super) overlays: BTreeMap<Overlay, GpuMesh>,
    textures: HashMap<TextureKey, BoundTexture>,
    pose: Pose,
    is_shown: IndexVec<NodeId, bool>,
    matrices: wgpu::TextureView,
    pub(super) pose_bind_group: wgpu::BindGroup,
    /// These two are worked out for each pose, when a view first needs them.
    pub(super) posed_bounds: Option<Bounds>,
    pub(super) shadow: Option<GroundShadow>,
}

impl GpuModel {
    /// It shows nothing until it has a pose.
    pub fn new(renderer: &Renderer, model: &Model, packed: PackedModel) -> GpuModel {
        // One more slot is for the guides.
        let slot_count = model.scene.nodes.len() + 1;
        let width = slot_count.min(SLOTS_PER_ROW) * TEXELS_PER_SLOT;
        let height = slot_count.div_ceil(SLOTS_PER_ROW);
        let descriptor = texture_descriptor(
            "node matrices",
            [width as u32, height as u32],
            wgpu::TextureFormat::Rgba32Float,
        );
        let matrices = create_texture(&renderer.device, &descriptor);
        let pose_bind_group = create_bind_group(
            &renderer.device,
            "pose",
            &renderer.model_pipelines.pose_layout,
            [wgpu::BindingResource::TextureView(&matrices)],
        );

        let translucent = packed.translucent.map(|(mesh, sorter)| Translucent {
            mesh: GpuMesh::new(renderer, "translucent", mesh),
            sorter,
            sorted_for: None,
        });
        GpuModel {
            space: UnitSpace::around(packed.bounds),
            rest_bounds: packed.bounds,
            unsorted: GpuMesh::new(renderer, "model", packed.unsorted),
            draft: None,
            translucent,
            overlays: BTreeMap::new(),
            textures: HashMap::default(),
            pose: Pose::default(),
            is_shown: IndexVec::new(),
            matrices,
            pose_bind_group,
            posed_bounds: None,
            shadow: None,
        }
    }

    /// Moves and hides nodes. This rewrites only the matrix texture.
    pub fn set_pose(
        &mut self,
        renderer: &Renderer,
        pose: &Pose,
        is_shown: impl Fn(NodeId) -> bool,
    ) {
        let unit_from_model = self.space.unit_from_model();
        let mut slots = Vec::with_capacity(pose.len() + SLOTS_PER_ROW);
        self.pose.clone_from(pose);
        self.is_shown = pose.indices().map(is_shown).collect();
        for (node, matrix) in pose.iter_enumerated() {
            if self.is_shown[node] {
                slots.push(slot_of(unit_from_model * matrix.as_daffine3()));
            } else {
                slots.push(HIDDEN);
            }
        }
        // The guides are given in unit space.
        slots.push(slot_of(DAffine3::IDENTITY));
        let texture = self.matrices.texture();
        slots.resize(
            (texture.width() * texture.height()) as usize / TEXELS_PER_SLOT,
            HIDDEN,
        );
        write_level(
            &renderer.queue,
            &self.matrices,
            0,
            bytemuck::cast_slice(&slots),
        );

        self.posed_bounds = None;
        self.shadow = None;
        if let Some(translucent) = &mut self.translucent {
            translucent.sorted_for = None;
        }
    }

    /// Lays an overlay over the marked faces, and takes it off all others.
    pub fn set_overlay(
        &mut self,
        renderer: &Renderer,
        model: &Model,
        overlay: Overlay,
        marked: &[FaceSet],
    ) {
        self.overlays.remove(&overlay);
        if !marked.is_empty() {
            let mesh = overlay.pack(&model.scene, marked);
            self.overlays
                .insert(overlay, GpuMesh::new(renderer, "overlay", mesh));
        }
    }

    /// Whether a draft could be much quicker than a full picture. With a graphics card there is no need for one.
    pub fn may_need_draft(renderer: &Renderer, model: &Model) -> bool {
        renderer.is_software && model.scene.counts.triangles >= FEWEST_TRIANGLES_FOR_DRAFT
    }

    /// Makes the model's draft, unless it has one. Returns whether the draft resembles the model in this view, which
    /// it does not from close up.
    pub fn prepare_draft(&mut self, renderer: &Renderer, model: &Model, view: &View) -> bool {
        let draft = self.draft.get_or_insert_with(|| {
            let draft = Draft::new(model, &self.pose, self.space.unit_from_model());
            GpuDraft {
                mesh: GpuMesh::new(renderer, "draft", draft.mesh),
                cell_size: draft.cell_size * self.space.radius,
            }
        });
        2.0 * view.viewpoint.half_height() / draft.cell_size >= FEWEST_DRAFT_CELLS_IN_VIEW
    }

    /// All that can be drawn in any order.
    pub(super) fn unsorted(&self, detail: Detail) -> &GpuMesh {
        match (detail, &self.draft) {
            (Detail::Draft, Some(draft)) => &draft.mesh,
            _ => &self.unsorted,
        }
    }

    pub(super) fn guide_slot(&self) -> u32 {
        self.pose.len() as u32
    }

    pub(super) fn translucent(&self) -> Option<&GpuMesh> {
        Some(&self.translucent.as_ref()?.mesh)
    }

    pub(super) fn texture(&self, batch: &Batch) -> Option<&wgpu::BindGroup> {
        Some(
            &self
                .textures
                .get(&(batch.textures, batch.address))?
                .bind_group,
        )
    }

    /// Brings all that depends on the view up to date.
    pub(super) fn prepare(&mut self, renderer: &Renderer, model: &Model, view: &View) {
        self.update_textures(renderer, model, view.settings.films, view.seconds);
        if self.pose.is_empty() {
            return;
        }
        if let Some(translucent) = &mut self.translucent
            && translucent.sorted_for != Some(view.viewpoint)
        {
            let order = translucent.sorter.sort(&self.pose, &view.viewpoint);
            translucent.mesh.reorder(renderer, order);
            translucent.sorted_for = Some(view.viewpoint);
        }
        if view.guides.grid && self.posed_bounds.is_none() {
            self.posed_bounds = if self.pose == model.scene.pose(None) {
                self.rest_bounds
            } else {
                model.scene.bounds(&self.pose)
            };
        }
        if view.settings.shadow
            && self.shadow.is_none()
            && let Some(rest_bounds) = self.rest_bounds
        {
            self.shadow =
                GroundShadow::new(renderer, model, &self.pose, &self.is_shown, rest_bounds);
        }
    }

    /// Binds the textures that are new, and those film strips that have gone on to another frame.
    fn update_textures(
        &mut self,
        renderer: &Renderer,
        model: &Model,
        films: FilmStrips,
        seconds: f64,
    ) {
        let mut stale = HashMap::default();
        let meshes = [Some(&self.unsorted), self.translucent()];
        for draw in meshes.into_iter().flatten().flat_map(|mesh| &mesh.draws) {
            let Some(texture) = model.masked_texture(draw.batch.textures, films) else {
                continue;
            };
            let key = (draw.batch.textures, draw.batch.address);
            let is_current = |bound: &BoundTexture| {
                bound.films == films && bound.frame == texture.frame_at(seconds)
            };
            if !self.textures.get(&key).is_some_and(is_current) {
                stale.insert(key, texture);
            }
        }

        let bind = |(key, texture): (TextureKey, MaskedTexture<'_>)| {
            let (_, address) = key;
            let frame = texture.frame_at(seconds);
            let bind_group = renderer.textures.bind_group(&texture, frame, address);
            (
                key,
                BoundTexture {
                    films,
                    frame,
                    bind_group,
                },
            )
        };
        let stale: Vec<_> = stale.into_iter().collect();
        if renderer.needs_one_thread {
            self.textures.extend(stale.into_iter().map(bind));
        } else {
            self.textures.par_extend(stale.into_par_iter().map(bind));
        }
    }
}

fn slot_of(matrix: DAffine3) -> Slot {
    let matrix = DMat4::from(matrix).as_mat4();
    if !matrix.is_finite() {
        return HIDDEN;
    }
    [matrix.row(0), matrix.row(1), matrix.row(2)]
}
