//! A binary space partition (BSP tree) of translucent triangles.
//!
//! No order of whole triangles is right when they cross, as the quads of a tree or a flame do, and an order by centres
//! is often wrong between a large triangle and a small one. So the planes of the largest triangles cut the others,
//! after which the order is exact from every side. The work is bounded, and what is left in one cell is sorted by centres.

use super::vertex::GpuVertex;
use crate::math::Bounds;
use crate::scene::Pose;
use crate::tree::NodeId;
use glam::{DVec3, DVec4};
use std::collections::VecDeque;
use std::ops::Range;

/// How many times triangles may be tested against planes: for each triangle, and in all.
const TESTS_PER_TRIANGLE: usize = 64;
const MAX_TESTS: usize = 250_000;
/// A corner this near to a plane lies in it. It is a fraction of the radius of all the triangles.
const PLANE_TOLERANCE: f64 = 1e-5;

#[derive(Clone, Copy)]
pub struct Triangle {
    pub indices: [u32; 3],
    /// The index of the draw that it belongs to.
    pub draw: u32,
}

/// Its ranges are ranges of the list of triangles that `Bsp::build` returns.
enum Cell {
    Leaf(Range<usize>),
    Split {
        /// Its dot product with a point (x, y, z, 1) is that point's distance in front of it.
        plane: DVec4,
        coplanar: Range<usize>,
        /// The index of the cell in front. The cell behind comes next.
        front: usize,
    },
}

/// Triangles that are drawn one after another.
pub enum Run {
    /// They lie in one plane, and keep the order of the script.
    Coplanar(Range<usize>),
    /// They are yet to be sorted among themselves.
    Unordered(Range<usize>),
}

pub struct Bsp {
    /// The first is the root.
    cells: Vec<Cell>,
}

impl Bsp {
    /// Returns the tree and the triangles after cutting. The vertices that cuts make are added to `vertices`.
    pub fn build(
        triangles: Vec<Triangle>,
        vertices: &mut Vec<GpuVertex>,
        pose: &Pose,
    ) -> (Bsp, Vec<Triangle>) {
        let mut tests_left = MAX_TESTS.min(triangles.len() * TESTS_PER_TRIANGLE);
        let mut cutter = Cutter::new(vertices, pose);
        let mut cells = Vec::new();
        let mut placed = Vec::new();
        // Breadth first, so that the budget is spent on the largest triangles.
        let mut waiting = VecDeque::from([triangles]);
        while let Some(triangles) = waiting.pop_front() {
            let start = placed.len();
            let can_split = (2..=tests_left).contains(&triangles.len());
            let plane = if can_split {
                cutter.largest_plane(&triangles)
            } else {
                None
            };
            let Some(plane) = plane else {
                placed.extend(triangles);
                cells.push(Cell::Leaf(start..placed.len()));
                continue;
            };

            tests_left -= triangles.len();
            let sides = cutter.partition(triangles, plane);
            placed.extend(sides.coplanar);
            cells.push(Cell::Split {
                plane,
                coplanar: start..placed.len(),
                front: cells.len() + waiting.len() + 1,
            });
            waiting.push_back(sides.front);
            waiting.push_back(sides.back);
        }
        (Bsp { cells }, placed)
    }

    /// The triangles from back to front. `eye` is homogeneous: its W is 0 for an eye that is infinitely far away.
    pub fn back_to_front(&self, eye: DVec4) -> Vec<Run> {
        enum Step {
            Visit(usize),
            Emit(Range<usize>),
        }

        let mut runs = Vec::new();
        let mut stack = vec![Step::Visit(0)];
        while let Some(step) = stack.pop() {
            let cell = match step {
                Step::Visit(index) => &self.cells[index],
                Step::Emit(coplanar) => {
                    runs.push(Run::Coplanar(coplanar));
                    continue;
                }
            };
            match cell {
                Cell::Leaf(triangles) => runs.push(Run::Unordered(triangles.clone())),
                Cell::Split {
                    plane,
                    coplanar,
                    front,
                } => {
                    let back = front + 1;
                    let (near, far) = if plane.dot(eye) > 0.0 {
                        (*front, back)
                    } else {
                        (back, *front)
                    };
                    stack.push(Step::Visit(near));
                    stack.push(Step::Emit(coplanar.clone()));
                    stack.push(Step::Visit(far));
                }
            }
        }
        runs
    }
}

#[derive(Default)]
struct PlaneSides {
    front: Vec<Triangle>,
    coplanar: Vec<Triangle>,
    back: Vec<Triangle>,
}

struct Cutter<'a> {
    vertices: &'a mut Vec<GpuVertex>,
    /// Where each vertex is in the model's space.
    positions: Vec<DVec3>,
    tolerance: f64,
}

impl<'a> Cutter<'a> {
    fn new(vertices: &'a mut Vec<GpuVertex>, pose: &Pose) -> Self {
        let mut positions = Vec::with_capacity(vertices.len());
        for vertex in vertices.iter() {
            let matrix = pose[NodeId::from_raw(vertex.slot)].as_daffine3();
            positions.push(matrix.transform_point3(vertex.position.as_dvec3()));
        }
        let radius = Bounds::around(positions.iter().copied()).map_or(0.0, Bounds::radius);
        Cutter {
            vertices,
            positions,
            tolerance: radius * PLANE_TOLERANCE,
        }
    }

    fn corners(&self, triangle: &Triangle) -> [DVec3; 3] {
        triangle.indices.map(|index| self.positions[index as usize])
    }

    /// The plane of the largest triangle, unless none has an area.
    fn largest_plane(&self, triangles: &[Triangle]) -> Option<DVec4> {
        let mut largest_normal = DVec3::ZERO;
        let mut point = DVec3::ZERO;
        for triangle in triangles {
            let [a, b, c] = self.corners(triangle);
            let area_normal = (b - a).cross(c - a);
            if area_normal.length_squared() > largest_normal.length_squared() {
                largest_normal = area_normal;
                point = a;
            }
        }
        let normal = largest_normal.try_normalize()?;
        Some(normal.extend(-normal.dot(point)))
    }

    fn partition(&mut self, triangles: Vec<Triangle>, plane: DVec4) -> PlaneSides {
        let mut sides = PlaneSides::default();
        for triangle in triangles {
            let distances = self
                .corners(&triangle)
                .map(|corner| self.distance(corner, plane));
            let reaches_front = distances.iter().any(|&distance| distance > 0.0);
            let reaches_back = distances.iter().any(|&distance| distance < 0.0);
            match (reaches_front, reaches_back) {
                (false, false) => sides.coplanar.push(triangle),
                (true, false) => sides.front.push(triangle),
                (false, true) => sides.back.push(triangle),
                (true, true) => self.cut(triangle, distances, &mut sides),
            }
        }
        sides
    }

    fn distance(&self, point: DVec3, plane: DVec4) -> f64 {
        let distance = plane.dot(point.extend(1.0));
        if distance.abs() <= self.tolerance {
            0.0
        } else {
            distance
        }
    }

    /// Cuts a triangle whose corners lie at these distances from a plane.
    fn cut(&mut self, triangle: Triangle, distances: [f64; 3], sides: &mut PlaneSides) {
        let mut front_corners = Vec::new();
        let mut back_corners = Vec::new();
        for from in 0..3 {
            let to = (from + 1) % 3;
            if distances[from] >= 0.0 {
                front_corners.push(triangle.indices[from]);
            }
            if distances[from] <= 0.0 {
                back_corners.push(triangle.indices[from]);
            }
            if distances[from] * distances[to] < 0.0 {
                // Both triangles on an edge measure from its front end, so they agree on the new vertex exactly.
                let (front, back) = if distances[from] > 0.0 {
                    (from, to)
                } else {
                    (to, from)
                };
                let fraction = distances[front] / (distances[front] - distances[back]);
                let crossing =
                    self.add_between(triangle.indices[front], triangle.indices[back], fraction);
                front_corners.push(crossing);
                back_corners.push(crossing);
            }
        }
        add_fan(&front_corners, triangle.draw, &mut sides.front);
        add_fan(&back_corners, triangle.draw, &mut sides.back);
    }

    fn add_between(&mut self, from: u32, to: u32, fraction: f64) -> u32 {
        let from = from as usize;
        let to = to as usize;
        let vertex = self.vertices[from].lerp(&self.vertices[to], fraction as f32);
        let position = self.positions[from].lerp(self.positions[to], fraction);
        self.vertices.push(vertex);
        self.positions.push(position);
        (self.vertices.len() - 1) as u32
    }
}

fn add_fan(corners: &[u32], draw: u32, triangles: &mut Vec<Triangle>) {
    for pair in corners[1..].windows(2) {
        triangles.push(Triangle {
            indices: [corners[0], pair[0], pair[1]],
            draw,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{Affine3, DMat3, Vec3};

    /// How far along a ray it meets a triangle, if it does.
    fn depth_of_hit(origin: DVec3, direction: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
        let solution = DMat3::from_cols(b - a, c - a, -direction).inverse() * (origin - a);
        let is_inside = solution.x > 0.0 && solution.y > 0.0 && solution.x + solution.y < 1.0;
        (is_inside && solution.z > 0.0).then_some(solution.z)
    }

    #[test]
    fn every_ray_meets_random_crossing_triangles_from_back_to_front() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_point = || Vec3::new(random.f32(), random.f32(), random.f32());
        let mut vertices = Vec::new();
        let mut whole = Vec::new();
        for _ in 0..12 {
            let first = vertices.len() as u32;
            whole.push(Triangle {
                indices: [first, first + 1, first + 2],
                draw: 0,
            });
            for _ in 0..3 {
                vertices.push(GpuVertex {
                    position: random_point(),
                    ..GpuVertex::default()
                });
            }
        }
        let pose = Pose::from_vec(vec![Affine3::IDENTITY]);
        let (bsp, cut) = Bsp::build(whole.clone(), &mut vertices, &pose);
        let corners = |triangle: &Triangle| {
            triangle
                .indices
                .map(|index| vertices[index as usize].position.as_dvec3())
        };

        let mut overlaps = 0;
        for _ in 0..200 {
            let eye = random_point().as_dvec3() * 4.0 - 1.5;
            let direction = random_point().as_dvec3() - eye;
            let hit = |triangle: &Triangle| depth_of_hit(eye, direction, corners(triangle));
            let mut depths = Vec::new();
            for Run::Coplanar(range) | Run::Unordered(range) in bsp.back_to_front(eye.extend(1.0)) {
                depths.extend(cut[range].iter().filter_map(hit));
            }
            assert_eq!(depths.len(), whole.iter().filter_map(hit).count());
            assert!(depths.is_sorted_by(|far, near| far >= near), "{depths:?}");
            overlaps += depths.len().saturating_sub(1);
        }
        assert!(overlaps > 50, "only {overlaps} overlaps were tried");
    }
}
