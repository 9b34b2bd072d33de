//! A mesh on the GPU.

use super::device::Renderer;
use super::packing::{Batch, Draw, Mesh, Order};
use wgpu::BufferUsages;

struct GpuChunk {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

pub struct GpuMesh {
    /// An empty chunk has no buffers.
    chunks: Vec<Option<GpuChunk>>,
    instances: wgpu::Buffer,
    pub draws: Vec<Draw>,
}

impl GpuMesh {
    pub fn new(renderer: &Renderer, label: &str, mesh: Mesh) -> GpuMesh {
        let vertex_label = format!("{label} vertices");
        let index_label = format!("{label} indices");
        let instance_label = format!("{label} instances");
        let mut chunks = Vec::new();
        for chunk in mesh.chunks {
            if chunk.indices.is_empty() {
                chunks.push(None);
                continue;
            }
            chunks.push(Some(GpuChunk {
                vertices: renderer.create_buffer(
                    &vertex_label,
                    BufferUsages::VERTEX,
                    &chunk.vertices,
                ),
                indices: renderer.create_buffer(&index_label, BufferUsages::INDEX, &chunk.indices),
            }));
        }
        GpuMesh {
            chunks,
            instances: renderer.create_buffer(
                &instance_label,
                BufferUsages::VERTEX,
                &mesh.instances,
            ),
            draws: mesh.draws,
        }
    }

    /// Takes on the order that a `Sorter` found.
    pub fn reorder(&mut self, renderer: &Renderer, order: Order) {
        for (chunk, indices) in order.indices {
            if let Some(chunk) = &self.chunks[chunk] {
                renderer
                    .queue
                    .write_buffer(&chunk.indices, 0, bytemuck::cast_slice(&indices));
            }
        }
        if !order.instances.is_empty() {
            self.instances =
                renderer.create_buffer("sorted instances", BufferUsages::VERTEX, &order.instances);
        }
        self.draws = order.draws;
    }

    /// Records some of its draws. `bind_batch` sets the pipeline and the texture of a batch.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        draws: &[Draw],
        bind_batch: impl Fn(&mut wgpu::RenderPass, Batch),
    ) {
        let mut bound_batch = None;
        let mut bound_chunk = None;
        for draw in draws {
            let Some(chunk) = &self.chunks[draw.chunk] else {
                continue;
            };
            if bound_batch != Some(draw.batch) {
                bound_batch = Some(draw.batch);
                bind_batch(pass, draw.batch);
            }
            if bound_chunk != Some(draw.chunk) {
                bound_chunk = Some(draw.chunk);
                pass.set_vertex_buffer(0, chunk.vertices.slice(..));
                pass.set_vertex_buffer(1, self.instances.slice(..));
                pass.set_index_buffer(chunk.indices.slice(..), wgpu::IndexFormat::Uint32);
            }
            pass.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
        }
    }
}
