//! What is drawn with a model to help judge it: the axes, its box and a human figure. The grid is in the backdrop.

mod figure;
mod figure_shape;

pub use figure::ReferenceFigure;

use super::backdrop::Grid;
use super::device::Renderer;
use super::gpu_mesh::GpuMesh;
use super::gpu_model::GpuModel;
use super::packing::{Batch, Chunk, GpuVertex, Mesh, PackedMaterial};
use super::view::View;
use super::viewpoint::{Projection, Viewpoint};
use crate::images::AlphaMode;
use crate::math::Bounds;
use crate::tree::{GeometrySampling, Sides};
use glam::{DAffine3, DVec3};

pub const AXIS_COLORS: [[u8; 3]; 3] = [[226, 84, 92], [104, 182, 76], [74, 140, 232]];
/// In half heights of the picture.
const AXIS_LENGTH: f64 = 1.5;
const BOX_ALPHA: u8 = 150;
const GROUND_LINE_ALPHA: u8 = 110;
/// An orthographic view that is tilted by less than this sees the grid as one line.
const EDGE_ON_TILT: f64 = 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guides {
    pub grid: bool,
    pub axes: bool,
    pub bounds: Option<Bounds>,
    pub figure: Option<ReferenceFigure>,
    /// The colour of the grid and the box, which must show on the background.
    pub color: [u8; 3],
}

/// The guides of one picture.
pub struct GuideMeshes {
    pub figure: Option<GpuMesh>,
    /// The lines, and the figure's shadow.
    pub blended: Option<GpuMesh>,
}

impl GuideMeshes {
    pub fn new(renderer: &Renderer, model: &GpuModel, view: &View) -> GuideMeshes {
        let mut figure_mesh = Mesh::new();
        let mut blended_mesh = Mesh::new();
        if let Some(figure) = &view.guides.figure {
            let mut body = GuideBuilder::new(model);
            figure.add_body(&mut body, &view.viewpoint);
            let batch = Batch {
                alpha_mode: AlphaMode::Opaque,
                sides: Sides::Front,
                ..Batch::plain(GeometrySampling::Solid)
            };
            figure_mesh.add_chunk(batch, body.chunk);

            if view.settings.shadow {
                let mut shadow = GuideBuilder::new(model);
                figure.add_shadow(&mut shadow);
                let batch = Batch {
                    sides: Sides::Front,
                    ..Batch::plain(GeometrySampling::Solid)
                };
                blended_mesh.add_chunk(batch, shadow.chunk);
            }
        }

        let mut lines = GuideBuilder::new(model);
        view.guides.add_lines(&mut lines, &view.viewpoint);
        if !lines.chunk.indices.is_empty() {
            blended_mesh.add_chunk(Batch::plain(GeometrySampling::Wireframe), lines.chunk);
        }

        let upload = |label, mesh: Mesh| {
            (!mesh.draws.is_empty()).then(|| GpuMesh::new(renderer, label, mesh))
        };
        GuideMeshes {
            figure: upload("reference figure", figure_mesh),
            blended: upload("guides", blended_mesh),
        }
    }
}

impl Guides {
    fn add_lines(&self, lines: &mut GuideBuilder, viewpoint: &Viewpoint) {
        let is_edge_on = viewpoint.projection == Projection::Orthographic
            && viewpoint.backward().y.abs() < EDGE_ON_TILT;
        if self.grid && is_edge_on {
            let centre = viewpoint.focus().with_y(0.0);
            let right = viewpoint.orientation * DVec3::X * Grid::seen_from(viewpoint).radius;
            lines.add_line([centre, centre + right], self.color, [GROUND_LINE_ALPHA, 0]);
            lines.add_line([centre, centre - right], self.color, [GROUND_LINE_ALPHA, 0]);
        }
        if self.axes {
            let length = viewpoint.half_height() * AXIS_LENGTH;
            for (axis, color) in DVec3::AXES.into_iter().zip(AXIS_COLORS) {
                lines.add_line([DVec3::ZERO, axis * length], color, [u8::MAX, 0]);
            }
        }
        if let Some(corners) = self.bounds.map(Bounds::corners) {
            // The indices of two corners on one edge differ in one bit.
            for from in 0..corners.len() {
                for axis_bit in [1, 2, 4] {
                    if from & axis_bit == 0 {
                        lines.add_line(
                            [corners[from], corners[from | axis_bit]],
                            self.color,
                            [BOX_ALPHA; 2],
                        );
                    }
                }
            }
        }
    }
}

/// Gathers vertices that are given in the model's space, in colours that no light changes.
struct GuideBuilder {
    unit_from_model: DAffine3,
    slot: u32,
    chunk: Chunk,
}

impl GuideBuilder {
    fn new(model: &GpuModel) -> GuideBuilder {
        GuideBuilder {
            unit_from_model: model.space.unit_from_model(),
            slot: model.guide_slot(),
            chunk: Chunk::default(),
        }
    }

    /// Returns the vertex's index.
    fn add_vertex(&mut self, position: DVec3, color: [u8; 4]) -> u32 {
        self.chunk.vertices.push(GpuVertex {
            position: self.unit_from_model.transform_point3(position).as_vec3(),
            slot: self.slot,
            material: PackedMaterial::unlit(color),
            ..GpuVertex::default()
        });
        (self.chunk.vertices.len() - 1) as u32
    }

    fn add_line(&mut self, ends: [DVec3; 2], [red, green, blue]: [u8; 3], alphas: [u8; 2]) {
        for (end, alpha) in ends.into_iter().zip(alphas) {
            let index = self.add_vertex(end, [red, green, blue, alpha]);
            self.chunk.indices.push(index);
        }
    }
}
