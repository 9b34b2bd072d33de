//! A mesh on the GPU.

use super::gpu::Renderer;
use super::pack::{Batch, Draw, Mesh};
use super::sorted::Order;
use wgpu::BufferUsages;

struct Chunk {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

pub struct Layer {
    /// `None` for one with nothing in it.
    chunks: Vec<Option<Chunk>>,
    instances: wgpu::Buffer,
    pub draws: Vec<Draw>,
}

impl Layer {
    pub fn new(gpu: &Renderer, mesh: &Mesh) -> Layer {
        let chunks = mesh.chunks.iter().map(|chunk| {
            (!chunk.indices.is_empty()).then(|| Chunk {
                vertices: gpu.buffer(BufferUsages::VERTEX, &chunk.vertices),
                indices: gpu.buffer(BufferUsages::INDEX, &chunk.indices),
            })
        });
        let instances = gpu.buffer(BufferUsages::VERTEX, &mesh.instances);
        Layer {
            chunks: chunks.collect(),
            instances,
            draws: mesh.draws.clone(),
        }
    }

    pub fn reorder(&mut self, gpu: &Renderer, order: Order) {
        match (order, self.chunks.iter().flatten().next()) {
            (Order::Indices(indices), Some(chunk)) => {
                gpu.queue
                    .write_buffer(&chunk.indices, 0, bytemuck::cast_slice(&indices));
            }
            (Order::Indices(_), None) => {}
            (Order::Instances(instances), _) => {
                self.instances = gpu.buffer(BufferUsages::VERTEX, &instances)
            }
        }
    }

    /// `bind` sets the pipeline and the texture of a batch.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        draws: &[Draw],
        mut bind: impl FnMut(&mut wgpu::RenderPass, Batch),
    ) {
        let (mut bound_batch, mut bound_chunk) = (None, None);
        for draw in draws {
            let Some(chunk) = &self.chunks[draw.chunk] else {
                continue;
            };
            if bound_batch.replace(draw.batch) != Some(draw.batch) {
                bind(pass, draw.batch);
            }
            if bound_chunk.replace(draw.chunk) != Some(draw.chunk) {
                pass.set_vertex_buffer(0, chunk.vertices.slice(..));
                pass.set_vertex_buffer(1, self.instances.slice(..));
                pass.set_index_buffer(chunk.indices.slice(..), wgpu::IndexFormat::Uint32);
            }
            pass.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
        }
    }
}
