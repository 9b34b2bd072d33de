//! One model on the GPU, and the drawing of a picture of it.

use super::gpu::{Renderer, texture_descriptor, write_level};
use super::layer::Layer;
use super::pack::{Batch, Chunk, Draw, FaceStyle, Mesh, Normals};
use super::pipelines::{Backs, Depth, Texturing, Variant};
use super::plan::{Builder, PackedModel, Sharing};
use super::sorted::Pieces;
use super::target::RenderTarget;
use super::vertex::{Instance, PackedMaterial, Vertex};
use super::view::{RenderSettings, View};
use super::viewpoint::Projection;
use crate::images::{AlphaMode, FilmFrame, FilmStrips};
use crate::model::Model;
use crate::scene::{FaceSet, Pose};
use crate::tree::{AddressMode, GeometrySampling, NodeId, Sides, TexturePair};
use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use glam::{DAffine3, DMat4, DVec3, Mat4, Vec3, Vec4};
use rayon::prelude::*;

/// The shader has the same.
const SLOTS_PER_ROW: usize = 1024;

/// What can be laid over faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Edges,
    Normals,
    Selection,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    view_from_stage: Mat4,
    clip_from_view: Mat4,
    light_and_ambient: Vec4,
    pixel_point_and_perspective: Vec4,
}

/// The GPU works in the stage's space, in which the model at rest fills the unit sphere, whatever its size.
pub struct GpuModel {
    model_from_stage: DAffine3,
    opaque: Layer,
    translucent: Layer,
    pieces: Pieces,
    pose: Pose,
    /// The translucent draws in order, and the direction that they were sorted for.
    sorted: Option<(DVec3, Vec<Draw>)>,
    overlays: [Option<Layer>; 3],
    skins: HashMap<(TexturePair, AddressMode), ((FilmStrips, FilmFrame), wgpu::BindGroup)>,
    matrices: wgpu::Texture,
    uniforms: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

impl Renderer {
    /// Draws a picture of a model. `gpu_model` must have been made from `model`, which still holds the images.
    pub fn draw(
        &self,
        gpu_model: &mut GpuModel,
        model: &Model,
        view: &View,
        target: &RenderTarget,
    ) {
        gpu_model.draw(self, model, view, target);
    }
}

impl GpuModel {
    /// It shows nothing until it has a pose.
    pub fn new(gpu: &Renderer, model: &Model, plan: PackedModel) -> GpuModel {
        let (centre, radius) = plan.bounds.map_or((DVec3::ZERO, 0.0), |bounds| {
            (bounds.centre(), bounds.radius())
        });
        let radius = if radius > 0.0 {
            radius
        } else {
            centre.length().max(1.0)
        };
        // The slot after the last node is the guides'.
        let slots = model.scene.nodes.len() + 1;
        let size = [
            slots.min(SLOTS_PER_ROW) as u32 * 3,
            slots.div_ceil(SLOTS_PER_ROW) as u32,
        ];
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let matrices = gpu.device.create_texture(&texture_descriptor(
            size,
            wgpu::TextureFormat::Rgba32Float,
            usage,
        ));
        let uniforms = gpu.empty_buffer(wgpu::BufferUsages::UNIFORM, size_of::<Uniforms>());
        let view = matrices.create_view(&Default::default());
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &gpu.pipelines.stage_layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: uniforms.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
            ],
        });
        GpuModel {
            model_from_stage: DAffine3::from_translation(centre)
                * DAffine3::from_scale(DVec3::splat(radius)),
            opaque: Layer::new(gpu, &plan.opaque),
            translucent: Layer::new(gpu, &plan.translucent),
            pieces: plan.pieces,
            sorted: None,
            pose: Pose::default(),
            overlays: Default::default(),
            skins: HashMap::default(),
            matrices,
            uniforms,
            bindings,
        }
    }

    /// Moves and hides nodes. No vertex is touched.
    pub fn set_pose(&mut self, gpu: &Renderer, pose: &Pose, is_shown: impl Fn(NodeId) -> bool) {
        let stage_from_model = self.model_from_stage.inverse();
        let rows = |matrix: DAffine3| {
            let matrix = DMat4::from(matrix).as_mat4();
            if matrix.is_finite() {
                [0, 1, 2].map(|row| matrix.row(row))
            } else {
                [Vec4::ZERO; 3]
            }
        };
        let slot = |(node, matrix): (NodeId, &glam::Affine3)| match is_shown(node) {
            true => rows(stage_from_model * matrix.as_daffine3()),
            false => [Vec4::ZERO; 3],
        };
        let mut slots: Vec<_> = pose
            .iter_enumerated()
            .map(slot)
            .chain([rows(DAffine3::IDENTITY)])
            .collect();
        slots.resize(
            (self.matrices.width() / 3 * self.matrices.height()) as usize,
            [Vec4::ZERO; 3],
        );
        write_level(&gpu.queue, &self.matrices, 0, bytemuck::cast_slice(&slots));
        self.sorted = None;
        self.pose.clone_from(pose);
    }

    /// Lays an overlay over the marked faces, and takes it off all others.
    pub fn set_overlay(
        &mut self,
        gpu: &Renderer,
        model: &Model,
        overlay: Overlay,
        marked: &[FaceSet],
    ) {
        let plain = |sampling, color| FaceStyle {
            batch: Batch::plain(sampling),
            paint: PackedMaterial::plain(color),
            normals: Normals::None,
        };
        let edge = plain(GeometrySampling::Wireframe, [12, 14, 18, 170]);
        let selected = [
            plain(GeometrySampling::Solid, [255, 160, 50, 70]),
            plain(GeometrySampling::Wireframe, [255, 176, 60, 255]),
        ];
        let (normal, dot) = (
            PackedMaterial::plain([40, 200, 235, 255]),
            plain(GeometrySampling::Pointcloud, [255, 176, 60, 255]),
        );
        let mut builder = Builder::new(&model.scene, Sharing::WhereItPays);
        for FaceSet { nodes, faces } in marked {
            builder.alike(nodes, faces, |packer, face| match overlay {
                Overlay::Edges => packer.face(face, &edge),
                Overlay::Normals => packer.normal_of(face, normal),
                Overlay::Selection if model.scene.geometry().corners(face).len() == 1 => {
                    packer.face(face, &dot)
                }
                Overlay::Selection => selected.iter().for_each(|finish| packer.face(face, finish)),
            });
        }
        self.overlays[overlay as usize] =
            (!marked.is_empty()).then(|| Layer::new(gpu, &builder.finish()));
    }

    fn draw(&mut self, gpu: &Renderer, model: &Model, shot: &View, target: &RenderTarget) {
        gpu.queue.write_buffer(
            &self.uniforms,
            0,
            bytemuck::bytes_of(&self.uniforms_for(shot, target)),
        );
        self.update_skins(gpu, model, shot.settings.films, shot.seconds);
        self.update_order(gpu, shot.viewpoint.backward());
        let guides = self.guide_layer(gpu, shot, self.pose.next_idx());

        target.draw(gpu, shot.settings.background, |pass| {
            self.draw_layers(gpu, pass, guides.as_ref(), &shot.settings)
        });
    }

    fn draw_layers(
        &self,
        gpu: &Renderer,
        pass: &mut wgpu::RenderPass,
        guides: Option<&Layer>,
        look: &RenderSettings,
    ) {
        pass.set_bind_group(0, &self.bindings, &[]);
        let mut draw = |layer: &Layer, draws: &[Draw], depth: Depth| {
            layer.draw(pass, draws, |pass, batch| {
                self.bind(gpu, pass, batch, depth, look)
            });
        };
        draw(&self.opaque, &self.opaque.draws, Depth::Own);
        guides
            .iter()
            .for_each(|guides| draw(guides, &guides.draws, Depth::Under));
        draw(
            &self.translucent,
            self.sorted.as_ref().map_or(&[], |(_, draws)| draws),
            Depth::Own,
        );
        self.overlays
            .iter()
            .flatten()
            .for_each(|overlay| draw(overlay, &overlay.draws, Depth::Over));
        if let Some(selection) = &self.overlays[Overlay::Selection as usize] {
            let outlines = selection
                .draws
                .partition_point(|draw| draw.batch.sampling == GeometrySampling::Solid);
            draw(selection, &selection.draws[outlines..], Depth::Hidden);
        }
    }

    fn uniforms_for(
        &self,
        View {
            viewpoint: camera,
            settings: look,
            ..
        }: &View,
        target: &RenderTarget,
    ) -> Uniforms {
        let (centre, radius) = (
            self.model_from_stage.translation,
            self.model_from_stage.matrix3.x_axis.x,
        );
        let reach = (camera.focus().distance(centre) + radius) * 4.0;
        let pixel = 2.0 * camera.half_height() / camera.focus_distance / f64::from(target.size[1]);
        let perspective = f32::from(camera.projection == Projection::Perspective);
        Uniforms {
            view_from_stage: DMat4::from(camera.view_from_model() * self.model_from_stage)
                .as_mat4(),
            clip_from_view: camera.clip_from_view(target.aspect(), reach).as_mat4(),
            light_and_ambient: look.light.normalize_or(Vec3::Z).extend(look.ambient),
            pixel_point_and_perspective: Vec4::new(
                pixel as f32,
                3.0 * look.pixels_per_point,
                perspective,
                0.0,
            ),
        }
    }

    fn update_skins(&mut self, gpu: &Renderer, model: &Model, films: FilmStrips, seconds: f64) {
        let mut stale = HashMap::default();
        for Draw { batch, .. } in self.opaque.draws.iter().chain(&self.translucent.draws) {
            let Some(skin) = model.masked_texture(batch.textures, films) else {
                continue;
            };
            let (key, frame) = ((batch.textures, batch.address), skin.frame_at(seconds));
            if self
                .skins
                .get(&key)
                .is_none_or(|(shown, _)| *shown != (films, frame))
            {
                stale.insert(key, (skin, frame));
            }
        }
        let stale: Vec<_> = stale.into_iter().collect();
        let bind = |(key, (skin, frame)): ((_, AddressMode), (_, FilmFrame))| {
            (
                key,
                ((films, frame), gpu.textures.bind(&skin, frame, key.1)),
            )
        };
        self.skins
            .extend(stale.into_par_iter().map(bind).collect::<Vec<_>>());
    }

    fn update_order(&mut self, gpu: &Renderer, toward_eye: DVec3) {
        if self
            .sorted
            .as_ref()
            .is_none_or(|(direction, _)| *direction != toward_eye)
            && let Some((order, draws)) =
                self.pieces
                    .sort(&self.translucent.draws, &self.pose, toward_eye)
        {
            self.translucent.reorder(gpu, order);
            self.sorted = Some((toward_eye, draws));
        }
    }

    fn guide_layer(&self, gpu: &Renderer, shot: &View, node: NodeId) -> Option<Layer> {
        let (stage_from_model, mut vertices) = (self.model_from_stage.inverse(), Vec::new());
        shot.guides.lines(&shot.viewpoint, |ends| {
            vertices.extend(ends.map(|(point, color)| {
                let position = stage_from_model.transform_point3(point).as_vec3();
                Vertex {
                    position,
                    slot: node.raw(),
                    paint: PackedMaterial::plain(color),
                    ..Vertex::default()
                }
            }));
        });
        let indices = 0..vertices.len() as u32;
        let chunks = vec![Chunk {
            vertices,
            indices: indices.clone().collect(),
        }];
        (!indices.is_empty()).then(|| {
            let draws = vec![Draw {
                batch: Batch::plain(GeometrySampling::Wireframe),
                chunk: 0,
                indices,
                instances: 0..1,
            }];
            Layer::new(
                gpu,
                &Mesh {
                    chunks,
                    instances: vec![Instance::default()],
                    draws,
                },
            )
        })
    }

    fn bind(
        &self,
        gpu: &Renderer,
        pass: &mut wgpu::RenderPass,
        batch: Batch,
        depth: Depth,
        look: &RenderSettings,
    ) {
        let skin = self
            .skins
            .get(&(batch.textures, batch.address))
            .filter(|_| look.textures);
        let texturing = match (skin, batch.textures.image) {
            (None, _) => Texturing::None,
            (Some(_), None) => Texturing::MaskOnly,
            (Some(_), Some(_)) => Texturing::Image,
        };
        let backs = match batch.sides {
            Sides::Both => Backs::Shown,
            Sides::Front if look.marks_backs => Backs::Marked,
            Sides::Front => Backs::Culled,
        };
        let coverage = if skin.is_none() && batch.coverage == AlphaMode::Cutout {
            AlphaMode::Opaque
        } else {
            batch.coverage
        };
        let variant = Variant {
            sampling: batch.sampling,
            coverage,
            texturing,
            backs,
            depth,
        };
        pass.set_pipeline(&gpu.pipelines.get(&gpu.device, variant));
        pass.set_bind_group(
            1,
            skin.map_or(&gpu.textures.blank, |(_, bindings)| bindings),
            &[],
        );
    }
}
