//! The shape of the reference figure: a plain mannequin, lofted through level ellipses.

use glam::Vec3;
use std::f32::consts::TAU;
use std::sync::LazyLock;

/// The corners of each ring.
pub const SIDES: u32 = 16;
/// The rings from one cross-section to the next.
const RINGS_PER_SECTION: u32 = 3;

/// A level ellipse, in metres: its height, the X and Z of its centre, and its radii along X and Z.
type Section = [f32; 5];

#[rustfmt::skip]
const BODY: &[Section] = &[
    [0.835, 0.0,  0.000, 0.000, 0.000],
    [0.860, 0.0, -0.004, 0.090, 0.062],
    [0.925, 0.0, -0.010, 0.158, 0.100], // Hips
    [1.010, 0.0, -0.004, 0.156, 0.101],
    [1.120, 0.0,  0.006, 0.134, 0.090], // Waist
    [1.240, 0.0,  0.008, 0.149, 0.103],
    [1.350, 0.0,  0.006, 0.170, 0.113], // Chest
    [1.435, 0.0, -0.006, 0.188, 0.092],
    [1.478, 0.0, -0.012, 0.170, 0.068], // Shoulders
    [1.512, 0.0, -0.014, 0.082, 0.054],
    [1.548, 0.0, -0.008, 0.049, 0.050], // Neck
    [1.620, 0.0,  0.000, 0.046, 0.048],
];

#[rustfmt::skip]
const HEAD: &[Section] = &[
    [1.566, 0.0, 0.042, 0.000, 0.000], // Chin
    [1.578, 0.0, 0.036, 0.034, 0.042],
    [1.620, 0.0, 0.020, 0.061, 0.074],
    [1.680, 0.0, 0.008, 0.076, 0.094],
    [1.735, 0.0, 0.003, 0.076, 0.094], // Brow
    [1.776, 0.0, 0.000, 0.055, 0.069],
    [1.795, 0.0, 0.000, 0.026, 0.033],
    [1.800, 0.0, 0.000, 0.000, 0.000],
];

#[rustfmt::skip]
const LEFT_ARM: &[Section] = &[
    [0.700, 0.252,  0.036, 0.000, 0.000], // Fingertips
    [0.720, 0.256,  0.034, 0.010, 0.024],
    [0.795, 0.264,  0.028, 0.018, 0.042], // Palm
    [0.875, 0.259,  0.016, 0.019, 0.026], // Wrist
    [0.970, 0.254,  0.000, 0.028, 0.032],
    [1.075, 0.245, -0.016, 0.039, 0.042],
    [1.155, 0.234, -0.024, 0.037, 0.040], // Elbow
    [1.280, 0.216, -0.018, 0.045, 0.051],
    [1.400, 0.194, -0.012, 0.054, 0.058], // Shoulder
    [1.460, 0.172, -0.012, 0.050, 0.051],
    [1.486, 0.150, -0.012, 0.000, 0.000],
];

#[rustfmt::skip]
const LEFT_LEG: &[Section] = &[
    [0.000, 0.112,  0.040, 0.000, 0.000],
    [0.000, 0.112,  0.040, 0.040, 0.110], // Sole
    [0.024, 0.112,  0.040, 0.045, 0.120],
    [0.058, 0.108,  0.006, 0.038, 0.074],
    [0.110, 0.104, -0.020, 0.029, 0.038], // Ankle
    [0.220, 0.102, -0.022, 0.038, 0.043],
    [0.370, 0.100, -0.022, 0.055, 0.061], // Calf
    [0.500, 0.094,  0.000, 0.050, 0.054], // Knee
    [0.640, 0.091,  0.006, 0.066, 0.073],
    [0.810, 0.087,  0.000, 0.081, 0.089], // Thigh
    [0.930, 0.081, -0.008, 0.083, 0.090],
    [1.040, 0.070, -0.002, 0.074, 0.070],
];

/// It stands on y = 0, faces +Z and is 1.8 high.
pub static FIGURE: LazyLock<FigureShape> = LazyLock::new(|| {
    let mut shape = FigureShape::default();
    shape.loft(BODY);
    shape.loft(HEAD);
    for limb in [LEFT_ARM, LEFT_LEG] {
        shape.loft(limb);
        shape.loft(&mirrored(limb));
    }
    shape.smooth_normals();
    shape
});

#[derive(Default)]
pub struct FigureShape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl FigureShape {
    /// Adds a smooth tube through sections that go from the bottom up.
    fn loft(&mut self, sections: &[Section]) {
        let first_vertex = self.positions.len() as u32;
        let ring_count = (sections.len() as u32 - 1) * RINGS_PER_SECTION + 1;
        for ring in 0..ring_count {
            let [y, x, z, x_radius, z_radius] =
                section_at(sections, ring as f32 / RINGS_PER_SECTION as f32);
            for side in 0..SIDES {
                let (sine, cosine) = (TAU * side as f32 / SIDES as f32).sin_cos();
                // The spline dips a little below the sole.
                self.positions.push(Vec3::new(
                    x + x_radius * sine,
                    y.max(0.0),
                    z + z_radius * cosine,
                ));
            }
        }
        join_rings(first_vertex, ring_count, &mut self.indices);
    }

    fn smooth_normals(&mut self) {
        self.normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| self.positions[index as usize]);
            for &index in triangle {
                self.normals[index as usize] += (b - a).cross(c - a);
            }
        }
        for normal in &mut self.normals {
            *normal = normal.normalize_or(Vec3::Y);
        }
    }
}

/// Adds the triangles between rings of `SIDES` vertices, which follow one another from `first_vertex`.
pub fn join_rings(first_vertex: u32, ring_count: u32, indices: &mut Vec<u32>) {
    for ring in 0..ring_count - 1 {
        let ring_start = first_vertex + ring * SIDES;
        for side in 0..SIDES {
            let left = ring_start + side;
            let right = ring_start + (side + 1) % SIDES;
            indices.extend([left, right, right + SIDES]);
            indices.extend([left, right + SIDES, left + SIDES]);
        }
    }
}

fn mirrored(sections: &[Section]) -> Vec<Section> {
    let mirror = |&[y, x, z, x_radius, z_radius]: &Section| [y, -x, z, x_radius, z_radius];
    sections.iter().map(mirror).collect()
}

/// The section at a fractional index, on a Catmull-Rom spline through them all.
fn section_at(sections: &[Section], position: f32) -> Section {
    let last = sections.len() - 1;
    let index = position as usize;
    let before = sections[index.saturating_sub(1)];
    let from = sections[index];
    let to = sections[last.min(index + 1)];
    let after = sections[last.min(index + 2)];
    let t = position.fract();
    std::array::from_fn(|value| {
        let start_slope = (to[value] - before[value]) / 2.0;
        let end_slope = (after[value] - from[value]) / 2.0;
        let change = to[value] - from[value];
        let quadratic = 3.0 * change - 2.0 * start_slope - end_slope;
        let cubic = start_slope + end_slope - 2.0 * change;
        from[value] + t * (start_slope + t * (quadratic + t * cubic))
    })
}
