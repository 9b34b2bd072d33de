//! The soft shadow on the ground, as under an overcast sky: ambient occlusion, baked into a small texture.
//!
//! Points are scattered over the model's faces, and each darkens the ground beneath it with a blur that widens with
//! its height. So the shadow is crisp where the model touches the ground, and a thin wall casts one too. The number
//! of points is bounded, so baking takes about the same time for any model, and it does not depend on the view.

use crate::images::{AlphaMode, FilmStrips};
use crate::math::Bounds;
use crate::model::Model;
use crate::render::device::Renderer;
use crate::render::device::resources::{create_texture, texture_descriptor, write_level};
use crate::scene::Pose;
use crate::tree::{GeometrySampling, MaterialId, NodeId};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use index_vec::IndexVec;

/// The side of the texture. Each further level of the blur pyramid has half as many texels a side.
const SIDE: usize = 128;
const LEVELS: usize = 5;
const MAX_FACES: u64 = 12_000;
const MAX_POINTS: f32 = 30_000.0;
/// The room around the model's footprint, as a fraction of the model's longest side.
const MARGIN: f64 = 0.35;
/// The radius of a point's blur, as a fraction of its height.
const BLUR_PER_HEIGHT: f32 = 0.4;
/// The height, in texels, at which a face casts half as much shadow as it does near the ground.
const HALF_SHADOW_HEIGHT: f32 = 48.0;
/// How much sky an upright face hides, compared with a level one.
const UPRIGHT_OCCLUSION: f32 = 0.55;
/// How much of a face with a mask is taken to be solid.
const MASKED_OPACITY: f32 = 0.4;
/// The width of the border in which the shadow fades to nothing, in texels.
const BORDER: f32 = 18.0;
/// A model that floats higher above y = 0 than this many of its radii gets a ground of its own, just beneath it.
const MAX_FLOAT: f64 = 0.5;
/// The steps of the R2 sequence, whose points are spread evenly however many are taken.
const R2_STEP: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);

/// A square on the ground, and how dark each part of it is.
pub struct GroundShadow {
    /// The corner with the lowest X and Z.
    pub(super) corner: DVec3,
    pub(super) side: f64,
    /// Points on the ground, between which lies all that is dark.
    pub(super) outline: Vec<DVec3>,
    pub(super) texture: wgpu::TextureView,
}

impl GroundShadow {
    /// There is none for a model that shows no solid faces.
    pub fn new(
        renderer: &Renderer,
        model: &Model,
        pose: &Pose,
        is_shown: &IndexVec<NodeId, bool>,
        rest_bounds: Bounds,
    ) -> Option<GroundShadow> {
        let casters = shadow_casters(model, pose, is_shown);
        let bounds = Bounds::around(casters.iter().flat_map(|caster| caster.corners))?;
        let size = bounds.size();
        let side = size.x.max(size.z) + 2.0 * MARGIN * size.max_element();
        if side <= 0.0 {
            return None;
        }
        let corner = (bounds.centre() - side / 2.0).with_y(ground_height(rest_bounds));

        let mut triangles = Vec::with_capacity(casters.len());
        for caster in casters {
            let in_texels = |point: DVec3| ((point - corner) * (SIDE as f64 / side)).as_vec3();
            triangles.push(Occluder::new(caster.corners.map(in_texels), caster.opacity));
        }
        let descriptor = texture_descriptor(
            "ground shadow",
            [SIDE as u32; 2],
            wgpu::TextureFormat::R8Unorm,
        );
        let texture = create_texture(&renderer.device, &descriptor);
        let darkness = bake(&triangles);
        write_level(&renderer.queue, &texture, 0, &darkness);
        let on_ground = |texel: Vec2| {
            corner + DVec3::new(texel.x.into(), 0.0, texel.y.into()) * (side / SIDE as f64)
        };
        Some(GroundShadow {
            corner,
            side,
            outline: outline(&darkness).into_iter().map(on_ground).collect(),
            texture,
        })
    }
}

/// The ends of the dark part of each row, in texels. One step of darkness is too faint to count.
fn outline(darkness: &[u8]) -> Vec<Vec2> {
    let is_dark = |darkness: &u8| *darkness > 1;
    let mut ends = Vec::new();
    for (y, row) in darkness.chunks(SIDE).enumerate() {
        let columns = [row.iter().position(is_dark), row.iter().rposition(is_dark)];
        for x in columns.into_iter().flatten() {
            ends.push(Vec2::new(x as f32, y as f32) + 0.5);
        }
    }
    ends
}

fn ground_height(bounds: Bounds) -> f64 {
    let stands_near_zero = (0.0..MAX_FLOAT * bounds.radius()).contains(&bounds.min.y);
    if stands_near_zero { 0.0 } else { bounds.min.y }
}

/// A triangle in the model's space.
struct Caster {
    corners: [DVec3; 3],
    /// It is over 1 for a triangle that also stands in for others that were passed over.
    opacity: f32,
}

fn shadow_casters(model: &Model, pose: &Pose, is_shown: &IndexVec<NodeId, bool>) -> Vec<Caster> {
    let scene = &model.scene;
    let materials = scene.tree.materials.indices();
    let opacities: IndexVec<MaterialId, f32> = materials.map(|id| opacity(model, id)).collect();
    let stride = scene.sampling_stride(MAX_FACES);
    let mut casters = Vec::new();
    for (node, face) in scene.sampled_faces(stride) {
        let opacity = opacities[scene.material_of(node, face)];
        if opacity == 0.0 || !is_shown[node] {
            continue;
        }
        let matrix = pose[node].as_daffine3();
        let position =
            |vertex| matrix.transform_point3(scene.geometry().position(vertex).as_dvec3());
        for corners in scene.triangles(face) {
            casters.push(Caster {
                corners: corners.map(position),
                opacity: opacity * stride as f32,
            });
        }
    }
    casters
}

fn opacity(model: &Model, id: MaterialId) -> f32 {
    let material = &model.scene.tree.materials[id];
    if material.sampling != GeometrySampling::Solid {
        return 0.0;
    }
    match model.masked_texture(material.textures, FilmStrips::Off) {
        Some(texture) if texture.coverage() != AlphaMode::Opaque => {
            material.opacity * MASKED_OPACITY
        }
        _ => material.opacity,
    }
}

/// A triangle that is measured in texels, from the corner of the shadow's square.
struct Occluder {
    corners: [Vec3; 3],
    /// How many texels' worth of sky it hides.
    occlusion: f32,
    /// How many points it takes for their blurs to run together.
    points: f32,
}

impl Occluder {
    fn new(corners: [Vec3; 3], opacity: f32) -> Occluder {
        let [a, b, c] = corners;
        let area_normal = (b - a).cross(c - a) / 2.0;
        let seen_area = area_normal.y.abs() + UPRIGHT_OCCLUSION * area_normal.xz().length();

        let low_height = a.y.min(b.y).min(c.y).midpoint((a.y + b.y + c.y) / 3.0);
        let spacing = blur_radius(low_height) / 2.0;
        let longest_edge = a.distance(b).max(b.distance(c)).max(c.distance(a));
        Occluder {
            corners,
            occlusion: seen_area * opacity,
            points: (area_normal.length() / spacing).max(longest_edge) / spacing,
        }
    }

    fn point(&self, index: u32) -> Vec3 {
        let [a, b, c] = self.corners;
        // The first point is the centroid, and points in the far half of the unit square fold back into the triangle.
        let mut weights = (Vec2::splat(1.0 / 3.0) + R2_STEP * index as f32).fract();
        if weights.element_sum() > 1.0 {
            weights = Vec2::ONE - weights;
        }
        a + (b - a) * weights.x + (c - a) * weights.y
    }
}

/// In texels.
fn blur_radius(height: f32) -> f32 {
    const WIDEST: f32 = (1 << (LEVELS - 1)) as f32;
    (height * BLUR_PER_HEIGHT).clamp(1.0, WIDEST)
}

/// The darkness of each texel.
fn bake(occluders: &[Occluder]) -> Vec<u8> {
    let mut levels: Vec<Level> = (0..LEVELS).map(|level| Level::new(SIDE >> level)).collect();
    let points_wanted: f32 = occluders.iter().map(|occluder| occluder.points).sum();
    let point_share = (MAX_POINTS / points_wanted).min(1.0);
    for occluder in occluders {
        let count = (occluder.points * point_share).ceil().max(1.0);
        for index in 0..count as u32 {
            let point = occluder.point(index);
            let height = point.y.max(0.0);
            let occlusion =
                occluder.occlusion / count / (1.0 + (height / HALF_SHADOW_HEIGHT).powi(2));
            // A point is shared between the two levels whose texels are nearest in size to its blur.
            let level = blur_radius(height).log2();
            let finer = (level as usize).min(LEVELS - 2);
            let coarser_share = level - finer as f32;
            levels[finer].splat(point.xz(), occlusion * (1.0 - coarser_share));
            levels[finer + 1].splat(point.xz(), occlusion * coarser_share);
        }
    }

    let mut sum = Level::new(SIDE >> LEVELS);
    while let Some(mut finer) = levels.pop() {
        finer.add_enlarged(&sum);
        finer.blur();
        sum = finer;
    }

    let mut darkness = Vec::with_capacity(SIDE * SIDE);
    for (index, density) in sum.density.iter().enumerate() {
        let fade = border_fade(index % SIDE) * border_fade(index / SIDE);
        // Layers of faces hide the sky as layers of smoke do, by the Beer-Lambert law.
        darkness.push(((1.0 - (-density).exp()) * fade * 255.0 + 0.5) as u8);
    }
    darkness
}

fn border_fade(coordinate: usize) -> f32 {
    let inside = (coordinate.min(SIDE - 1 - coordinate) as f32 / BORDER).min(1.0);
    inside * inside * (3.0 - 2.0 * inside)
}

/// One level of the blur pyramid. It holds how many layers of faces lie above each of its texels.
struct Level {
    side: usize,
    density: Vec<f32>,
}

impl Level {
    fn new(side: usize) -> Level {
        Level {
            side,
            density: vec![0.0; side * side],
        }
    }

    /// The four texels around a position, with their bilinear weights.
    #[inline]
    fn texels_around(&self, position: Vec2) -> [(usize, f32); 4] {
        let position = (position - 0.5).clamp(Vec2::ZERO, Vec2::splat(self.side as f32 - 1.001));
        let column = position.x as usize;
        let row = position.y as usize;
        let right = position.x - column as f32;
        let below = position.y - row as f32;
        let first = row * self.side + column;
        [
            (first, (1.0 - right) * (1.0 - below)),
            (first + 1, right * (1.0 - below)),
            (first + self.side, (1.0 - right) * below),
            (first + self.side + 1, right * below),
        ]
    }

    /// The position and the area are in texels of the finest level.
    #[inline]
    fn splat(&mut self, position: Vec2, area: f32) {
        let scale = self.side as f32 / SIDE as f32;
        for (texel, weight) in self.texels_around(position * scale) {
            self.density[texel] += area * scale * scale * weight;
        }
    }

    fn add_enlarged(&mut self, coarser: &Level) {
        for (row, texels) in self.density.chunks_mut(self.side).enumerate() {
            for (column, density) in texels.iter_mut().enumerate() {
                let position = (Vec2::new(column as f32, row as f32) + 0.5) / 2.0;
                for (texel, weight) in coarser.texels_around(position) {
                    *density += coarser.density[texel] * weight;
                }
            }
        }
    }

    /// A binomial blur along the rows, and then along the columns.
    fn blur(&mut self) {
        for step in [1, self.side] {
            let sharp = self.density.clone();
            for index in step..sharp.len() - step {
                self.density[index] =
                    (sharp[index - step] + 2.0 * sharp[index] + sharp[index + step]) / 4.0;
            }
        }
    }
}
