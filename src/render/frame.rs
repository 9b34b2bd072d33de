//! Records one picture: what is drawn, and in which order.

use super::backdrop::Backdrop;
use super::device::Renderer;
use super::device::resources::create_bind_group;
use super::gpu_mesh::GpuMesh;
use super::gpu_model::GpuModel;
use super::guides::GuideMeshes;
use super::packing::{Batch, Draw, Overlay};
use super::pipelines::{
    BackFaces, Layer, POSE_GROUP, PipelineKey, TEXTURE_GROUP, Texturing, VIEW_GROUP,
};
use super::target::RenderTarget;
use super::uniforms::{Frustum, ViewUniforms};
use super::view::{Detail, RenderSettings, View};
use crate::images::AlphaMode;
use crate::model::Model;
use crate::tree::{GeometrySampling, Sides};
use wgpu::{LoadOp, Operations, RenderPass, StoreOp};

/// With reversed-Z, this is infinitely far away.
const FAR_DEPTH: f32 = 0.0;
/// Lavapipe sets up a pass's triangles ahead of shading them, at some 300 bytes each, so a large model is drawn there
/// in several passes. This is a whole number of triangles, and of lines.
const INDICES_PER_PASS: u32 = 6 << 14;

impl Renderer {
    /// Draws a picture of a model. `gpu_model` must have been made from `model`, which still holds the images.
    pub fn draw(
        &self,
        gpu_model: &mut GpuModel,
        model: &Model,
        view: &View,
        target: &RenderTarget,
    ) {
        self.draw_in_detail(gpu_model, model, view, target, Detail::Full);
    }

    pub fn draw_in_detail(
        &self,
        gpu_model: &mut GpuModel,
        model: &Model,
        view: &View,
        target: &RenderTarget,
        detail: Detail,
    ) {
        gpu_model.prepare(self, model, view);
        let frustum = Frustum::new(view, target.size, gpu_model.space);
        let uniforms = ViewUniforms::new(view, &frustum, gpu_model.space.model_from_unit());
        let uniforms = self.create_buffer("view", wgpu::BufferUsages::UNIFORM, &[uniforms]);
        let layout = &self.model_pipelines.view_layout;
        let frame = Frame {
            renderer: self,
            model: gpu_model,
            detail,
            settings: &view.settings,
            view_bind_group: create_bind_group(
                &self.device,
                "view",
                layout,
                [uniforms.as_entire_binding()],
            ),
            guides: GuideMeshes::new(self, gpu_model, view),
            backdrop: Backdrop::new(self, gpu_model, view, &frustum, target),
        };

        let descriptor = wgpu::CommandEncoderDescriptor {
            label: Some("frame"),
        };
        let mut encoder = self.device.create_command_encoder(&descriptor);
        frame.draw_model(&mut encoder, target);
        frame.backdrop.finish_picture(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }
}

/// What a pass does with what is in its target already.
#[derive(Clone, Copy)]
enum PassStart {
    Clear,
    Continue,
}

impl PassStart {
    fn load_op<V>(self, clear_value: V) -> LoadOp<V> {
        match self {
            PassStart::Clear => LoadOp::Clear(clear_value),
            PassStart::Continue => LoadOp::Load,
        }
    }
}

/// Divides draws among passes of about `INDICES_PER_PASS` each.
fn split_into_passes(draws: &[Draw]) -> Vec<Vec<Draw>> {
    let mut passes = Vec::new();
    let mut pass = Vec::new();
    let mut index_count = 0;
    for draw in draws {
        for start in draw.indices.clone().step_by(INDICES_PER_PASS as usize) {
            let indices = start..draw.indices.end.min(start + INDICES_PER_PASS);
            let most_instances = INDICES_PER_PASS / indices.len() as u32;
            for first in draw.instances.clone().step_by(most_instances as usize) {
                let part = Draw {
                    indices: indices.clone(),
                    instances: first..draw.instances.end.min(first + most_instances),
                    ..draw.clone()
                };
                index_count += part.indices.len() * part.instances.len();
                pass.push(part);
                if index_count >= INDICES_PER_PASS as usize {
                    passes.push(std::mem::take(&mut pass));
                    index_count = 0;
                }
            }
        }
    }
    if !pass.is_empty() {
        passes.push(pass);
    }
    passes
}

struct Frame<'a> {
    renderer: &'a Renderer,
    model: &'a GpuModel,
    detail: Detail,
    settings: &'a RenderSettings,
    view_bind_group: wgpu::BindGroup,
    guides: GuideMeshes,
    backdrop: Backdrop<'a>,
}

impl Frame<'_> {
    fn draw_model(&self, encoder: &mut wgpu::CommandEncoder, target: &RenderTarget) {
        // What writes depth comes first, and what blends over it comes after.
        let mesh = self.model.unsorted(self.detail);
        let mut pass = self.begin_model_pass(encoder, target, PassStart::Clear);
        let keeps_samples_between_passes = self.renderer.resolves_in_shader;
        if keeps_samples_between_passes {
            for (index, draws) in split_into_passes(&mesh.draws).iter().enumerate() {
                if index > 0 {
                    drop(pass);
                    pass = self.begin_model_pass(encoder, target, PassStart::Continue);
                }
                self.draw_part(&mut pass, mesh, draws, Layer::Model);
            }
        } else {
            self.draw_mesh(&mut pass, mesh, Layer::Model);
        }
        self.draw_guides_and_blends(&mut pass);
    }

    fn begin_model_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        target: &RenderTarget,
        start: PassStart,
    ) -> RenderPass<'e> {
        let (resolve_target, store) = if self.renderer.resolves_in_shader {
            (None, StoreOp::Store)
        } else {
            (Some(&target.picture), StoreOp::Discard)
        };
        let color = wgpu::RenderPassColorAttachment {
            view: &target.multisampled,
            depth_slice: None,
            resolve_target,
            ops: Operations {
                load: start.load_op(self.backdrop.clear_color),
                store,
            },
        };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &target.depth,
            depth_ops: Some(Operations {
                load: start.load_op(FAR_DEPTH),
                store,
            }),
            stencil_ops: None,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("model"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }

    fn draw_guides_and_blends(&self, pass: &mut RenderPass) {
        if let Some(figure) = &self.guides.figure {
            self.draw_mesh(pass, figure, Layer::Model);
        }
        self.backdrop.draw_grid_over_model(pass);
        if let Some(blended) = &self.guides.blended {
            self.draw_mesh(pass, blended, Layer::Guide);
        }
        if let Some(translucent) = self.model.translucent() {
            self.draw_mesh(pass, translucent, Layer::Model);
        }

        for (&overlay, mesh) in &self.model.overlays {
            if self.detail == Detail::Full || overlay == Overlay::Selection {
                self.draw_mesh(pass, mesh, Layer::Overlay);
            }
        }
        if let Some(selection) = self.model.overlays.get(&Overlay::Selection) {
            let is_fill = |draw: &Draw| draw.batch.sampling == GeometrySampling::Solid;
            let outlines = &selection.draws[selection.draws.partition_point(is_fill)..];
            self.draw_part(pass, selection, outlines, Layer::Occluded);
        }
    }

    fn draw_mesh(&self, pass: &mut RenderPass, mesh: &GpuMesh, layer: Layer) {
        self.draw_part(pass, mesh, &mesh.draws, layer);
    }

    fn draw_part(&self, pass: &mut RenderPass, mesh: &GpuMesh, draws: &[Draw], layer: Layer) {
        pass.set_bind_group(VIEW_GROUP, &self.view_bind_group, &[]);
        pass.set_bind_group(POSE_GROUP, &self.model.pose_bind_group, &[]);
        mesh.draw(pass, draws, |pass, batch| {
            self.bind_batch(pass, batch, layer)
        });
    }

    fn bind_batch(&self, pass: &mut RenderPass, batch: Batch, layer: Layer) {
        let texture = self
            .model
            .texture(&batch)
            .filter(|_| self.settings.textures);
        let texturing = match (texture, batch.textures.image) {
            (None, _) => Texturing::None,
            (Some(_), None) => Texturing::MaskOnly,
            (Some(_), Some(_)) => Texturing::Image,
        };
        let back_faces = match batch.sides {
            Sides::Both => BackFaces::Shown,
            Sides::Front if self.settings.marks_backs => BackFaces::Marked,
            Sides::Front => BackFaces::Culled,
        };
        let mut alpha_mode = batch.alpha_mode;
        if alpha_mode == AlphaMode::Cutout && texture.is_none() {
            alpha_mode = AlphaMode::Opaque;
        }
        let key = PipelineKey {
            sampling: batch.sampling,
            alpha_mode,
            texturing,
            back_faces,
            layer,
        };

        let renderer = self.renderer;
        pass.set_pipeline(&renderer.model_pipelines.get(&renderer.device, key));
        pass.set_bind_group(
            TEXTURE_GROUP,
            texture.unwrap_or(&renderer.textures.blank),
            &[],
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_are_bounded_and_draw_everything_once() {
        let draw = |index_count: u32, instance_count: u32| Draw {
            batch: Batch::plain(GeometrySampling::Solid),
            chunk: 0,
            indices: 6..6 + index_count,
            instances: 1..1 + instance_count,
        };
        let total = |draws: &[Draw]| -> usize {
            let counts = draws
                .iter()
                .map(|draw| draw.indices.len() * draw.instances.len());
            counts.sum()
        };
        let draws = [draw(36, 50_000), draw(600_000, 3), draw(3, 1)];
        let passes = split_into_passes(&draws);
        assert_eq!(total(&passes.concat()), total(&draws));
        for pass in passes {
            assert!(total(&pass) < 2 * INDICES_PER_PASS as usize);
        }
    }
}
