//! Leaves out the triangles that fall between all samples of a picture, and those that show only their backs.
//!
//! Most triangles of a large model are smaller than a pixel and colour nothing. A software adapter takes far
//! longer to find that out than this does. The picture is the same either way.

use super::device::Renderer;
use super::packing::{Draw, Mesh};
use super::uniforms::Frustum;
use super::unit_space::UnitSpace;
use super::view::View;
use crate::scene::Pose;
use crate::tree::{GeometrySampling, Sides};
use glam::{DMat4, Mat4, Vec2, Vec3, Vec4Swizzles};
use rayon::prelude::*;

/// Vulkan and Direct3D put a pixel's four samples in four evenly spaced rows. This is how far across each one lies.
const SAMPLE_COLUMNS: [f32; 4] = [0.375, 0.875, 0.125, 0.625];
const ROWS_PER_PIXEL: f32 = SAMPLE_COLUMNS.len() as f32;
/// A triangle that comes within this many pixels of a sample is kept, since the adapter rounds its corners.
const TOLERANCE: f32 = 1.0 / 128.0;
/// A triangle that is wider or higher than this many pixels is kept without a test.
const LARGEST_TESTED: f32 = 2.0;
/// A node whose origin is more than this many radii from the model's centre is drawn with rounding errors beyond the
/// tolerance, so all its triangles are kept.
const FARTHEST_ORIGIN: f64 = 8.0;
/// How many indices one thread takes on at a time.
const INDICES_PER_TASK: usize = 3 << 14;

/// A graphics card does this more quickly by itself, and OpenGL does not say where its samples are.
pub fn suits(renderer: &Renderer) -> bool {
    renderer.is_software && renderer.adapter.get_info().backend != wgpu::Backend::Gl
}

/// Where the vertices of a posed model fall in one picture.
pub struct SampleCuller {
    /// For each node, unless it is too far off.
    clip_from_node: Vec<Option<Mat4>>,
    size: Vec2,
    shows_all_backs: bool,
}

impl SampleCuller {
    pub fn new(pose: &Pose, space: UnitSpace, view: &View, size: [u32; 2]) -> Self {
        let frustum = Frustum::new(view, size, space);
        let unit_from_model = space.unit_from_model();
        let clip_from_model = frustum.clip_from_model();
        let mut clip_from_node = Vec::with_capacity(pose.len());
        for matrix in pose {
            let model_from_node = matrix.as_daffine3();
            let origin = unit_from_model.transform_point3(model_from_node.translation);
            let matrix = clip_from_model * DMat4::from(model_from_node);
            clip_from_node.push((origin.length() <= FARTHEST_ORIGIN).then(|| matrix.as_mat4()));
        }
        SampleCuller {
            clip_from_node,
            size: size.map(|side| side as f32).into(),
            shows_all_backs: view.settings.marks_backs,
        }
    }

    /// Takes the unseen triangles out of a mesh. Instances, lines and points all stay.
    pub fn cull(&self, mesh: &mut Mesh) {
        let is_cullable = |draw: &Draw| {
            draw.instances == Mesh::NOT_INSTANCED && draw.batch.sampling == GeometrySampling::Solid
        };
        let mut draws_by_chunk: Vec<Vec<&mut Draw>> = Vec::new();
        draws_by_chunk.resize_with(mesh.chunks.len(), Vec::new);
        for draw in &mut mesh.draws {
            draws_by_chunk[draw.chunk].push(draw);
        }

        for (chunk, draws) in mesh.chunks.iter_mut().zip(draws_by_chunk) {
            if !draws.iter().any(|draw| is_cullable(draw)) {
                continue;
            }
            let vertices = chunk.vertices.par_iter();
            let pixels: Vec<Vec2> = vertices
                .map(|vertex| self.project(vertex.position, vertex.slot))
                .collect();
            let mut kept = Vec::new();
            for draw in draws {
                let start = kept.len() as u32;
                let indices = chunk.indices_of(draw);
                if is_cullable(draw) {
                    let sides = if self.shows_all_backs {
                        Sides::Both
                    } else {
                        draw.batch.sides
                    };
                    let tasks = indices.par_chunks(INDICES_PER_TASK);
                    let seen = tasks.map(|indices| seen_triangles(indices, &pixels, sides));
                    for part in seen.collect::<Vec<_>>() {
                        kept.extend(part);
                    }
                } else {
                    kept.extend_from_slice(indices);
                }
                draw.indices = start..kept.len() as u32;
            }
            chunk.indices = kept;
            chunk.drop_unused_vertices();
        }
        mesh.draws.retain(|draw| !draw.indices.is_empty());
    }

    /// A position in pixels from the picture's top left corner. It is NaN where that cannot be told.
    #[inline]
    fn project(&self, position: Vec3, slot: u32) -> Vec2 {
        let Some(Some(clip_from_node)) = self.clip_from_node.get(slot as usize) else {
            return Vec2::NAN;
        };
        let clip = *clip_from_node * position.extend(1.0);
        if clip.w <= 0.0 {
            return Vec2::NAN;
        }
        (clip.xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5) * self.size
    }
}

/// The indices of those triangles that may cover a sample with a side that is drawn.
fn seen_triangles(indices: &[u32], pixels: &[Vec2], sides: Sides) -> Vec<u32> {
    let (triangles, _) = indices.as_chunks::<3>();
    let mut seen = Vec::new();
    for triangle in triangles {
        let corners = triangle.map(|index| pixels[index as usize]);
        if sides == Sides::Front && clearly_faces_away(corners) {
            continue;
        }
        if may_cover_a_sample(corners) {
            seen.extend_from_slice(triangle);
        }
    }
    seen
}

/// Whether the corners run clockwise, however the adapter rounds them. Y runs downward here.
#[inline]
fn clearly_faces_away([a, b, c]: [Vec2; 3]) -> bool {
    let first_edge = b - a;
    let second_edge = c - a;
    let margin = 2.0 * TOLERANCE * (first_edge.abs() + second_edge.abs()).element_sum();
    first_edge.perp_dot(second_edge) > margin
}

#[inline]
fn may_cover_a_sample([a, b, c]: [Vec2; 3]) -> bool {
    let min = a.min(b).min(c) - TOLERANCE;
    let max = a.max(b).max(c) + TOLERANCE;
    let is_in_picture = (a + b + c).is_finite() && min.min_element() >= 1.0;
    if !is_in_picture || (max - min).max_element() > LARGEST_TESTED {
        return true;
    }

    // All coordinates are positive here, so a conversion to an integer rounds down, and is quicker than `floor`.
    let first_row = (min.y * ROWS_PER_PIXEL + 0.5) as u32;
    let last_row = (max.y * ROWS_PER_PIXEL - 0.5) as u32;
    for row in first_row..=last_row {
        let offset = SAMPLE_COLUMNS[row as usize % SAMPLE_COLUMNS.len()];
        let y = (row as f32 + 0.5) / ROWS_PER_PIXEL;
        let first_column = (min.x - offset + 1.0) as u32;
        let last_column = (max.x - offset) as u32;
        for column in first_column..=last_column {
            let sample = Vec2::new(column as f32 + offset, y);
            if is_near_triangle(sample, [a, b, c]) {
                return true;
            }
        }
    }
    false
}

/// Whether a point is on the same side of all three edges, to within the tolerance.
#[inline]
fn is_near_triangle(point: Vec2, [a, b, c]: [Vec2; 3]) -> bool {
    let mut is_left_of_all = true;
    let mut is_right_of_all = true;
    for (start, end) in [(a, b), (b, c), (c, a)] {
        let edge = end - start;
        let side = edge.perp_dot(point - start);
        let margin = TOLERANCE * edge.abs().element_sum();
        is_left_of_all &= side >= -margin;
        is_right_of_all &= side <= margin;
    }
    is_left_of_all || is_right_of_all
}
