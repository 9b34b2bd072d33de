//! Builds the text of a workload, piece by piece.

use fastrand::Rng;
use std::f32::consts::TAU;
use std::fmt::{Display, Write};

const BOX_FACES: [&str; 6] = [
    "1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6",
];
/// The corners of a grid cell's two triangles, as steps across and down.
const CELL_TRIANGLES: [(usize, usize); 6] = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];

pub struct Script {
    text: String,
    random: Rng,
}

impl Script {
    pub fn new(random: Rng) -> Script {
        Script {
            text: String::new(),
            random,
        }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn add_line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        _ = writeln!(self.text, "{line}");
    }

    /// Adds a terrain of triangles. `before_triangle` gets each one's index, and may change the material.
    pub fn add_triangles(&mut self, count: usize, before_triangle: impl Fn(&mut Script, usize)) {
        let mut index = 0;
        for [a, b, c, d] in self.add_grid(count / 2) {
            for [first, second, third] in [[a, b, c], [a, c, d]] {
                before_triangle(self, index);
                self.add_line(format_args!("  Triangle {first} {second} {third}"));
                index += 1;
            }
        }
    }

    /// Adds a terrain that changes to the next texture after each `per_texture` triangles.
    pub fn add_textured_triangles(
        &mut self,
        count: usize,
        per_texture: usize,
        first_texture: usize,
    ) {
        self.add_triangles(count, |script, index| {
            if index.is_multiple_of(per_texture) {
                let texture = first_texture + index / per_texture;
                script.add_line(format_args!("  Texture t{texture}"));
            }
        });
    }

    /// Adds a terrain of quads, in which a third of the neighbouring pairs are joined into one polygon.
    pub fn add_polygons(&mut self, count: usize) {
        let cells = self.add_grid(count);
        for pair in cells.chunks_exact(2) {
            let [a, b, c, d] = pair[0];
            let [e, f, g, h] = pair[1];
            let share_an_edge = b == e;
            if self.random.u8(..3) == 0 && share_an_edge {
                self.add_line(format_args!("  Polygon 6 {a} {b} {f} {g} {c} {d}"));
            } else {
                self.add_line(format_args!("  Quad {a} {b} {c} {d}"));
                self.add_line(format_args!("  Quad {e} {f} {g} {h}"));
            }
        }
    }

    pub fn add_random_color(&mut self) {
        let red = self.random.f32();
        let green = self.random.f32();
        let blue = self.random.f32();
        self.add_line(format_args!("  Color {red:.4} {green:.4} {blue:.4}"));
    }

    /// Adds a cube between the lines that begin and end a clump or a prototype.
    pub fn add_box(&mut self, begin: &str, end: &str) {
        self.add_line(begin);
        let half_side = 0.3 + self.random.f32() * 0.1;
        let sides = [-half_side, half_side];
        for z in sides {
            for y in sides {
                for x in sides {
                    self.add_line(format_args!("  Vertex {x:.4} {y:.4} {z:.4}"));
                }
            }
        }
        for face in BOX_FACES {
            self.add_line(format_args!("  Quad {face}"));
        }
        self.add_line(end);
    }

    /// Spreads objects over a square, each raised and rotated at random. `add_object` gets each one's index.
    pub fn scatter(&mut self, count: usize, add_object: impl Fn(&mut Script, usize)) {
        let side = count.isqrt();
        for index in 0..count {
            let x = index % side;
            let y = self.random.f32();
            let z = index / side;
            let degrees = self.random.f32() * 90.0;
            self.add_line("TransformBegin");
            self.add_line(format_args!("Translate {x} {y:.3} {z}"));
            self.add_line(format_args!("Rotate 0 1 0 {degrees:.1}"));
            add_object(self, index);
            self.add_line("TransformEnd");
        }
    }

    /// Adds one round polygon with a jagged edge.
    pub fn add_star(&mut self, corners: usize) {
        for corner in 0..corners {
            let angle = TAU * corner as f32 / corners as f32;
            let radius = 0.9 + self.random.f32() * 0.1;
            let x = angle.cos() * radius;
            let y = angle.sin() * radius;
            self.add_line(format_args!("  Vertex {x:.6} {y:.6} 0"));
        }
        let numbers: Vec<_> = (1..=corners).map(|number| number.to_string()).collect();
        self.add_line(format_args!("  Polygon {corners} {}", numbers.join(" ")));
    }

    /// Adds a small mesh, then misspelt commands, bad numbers, undefined vertices and colours out of range.
    pub fn add_bad_lines(&mut self, count: usize) {
        self.add_triangles(2, |_, _| {});
        for index in 0..count {
            match self.random.u8(..4) {
                0 => self.add_line(format_args!("  Vertx {index} 0 0")),
                1 => self.add_line(format_args!("  Vertex 0,{index} 0 0")),
                2 => self.add_line(format_args!("  Triangle 1 2 {}", count + index)),
                _ => self.add_line(format_args!("  Color {} 0 0", index + 2)),
            }
        }
    }

    /// Adds a whole XPGL file.
    pub fn add_xpgl_terrain(&mut self, triangles: usize) {
        self.add_line(format_args!("T;VTN;{triangles}"));
        let cells = triangles / 2;
        let side = cells.isqrt();
        for cell in 0..cells {
            for (across, down) in CELL_TRIANGLES {
                let column = cell % side + across;
                let row = cell / side + down;
                let [x, y, z, u, v] = self.terrain_vertex(column, row, side);
                self.add_line(format_args!(
                    "{x:.5}, {y:.5}, {z:.5}; {u:.4}, {v:.4}; 0, 1, 0"
                ));
            }
        }
    }

    /// Adds the vertices of a square grid that has room for `cells`, and returns each cell's four vertex numbers.
    fn add_grid(&mut self, cells: usize) -> Vec<[usize; 4]> {
        let side = (cells as f64).sqrt().ceil() as usize;
        for row in 0..=side {
            for column in 0..=side {
                let [x, y, z, u, v] = self.terrain_vertex(column, row, side);
                self.add_line(format_args!(
                    "  Vertex {x:.6} {y:.6} {z:.6} UV {u:.6} {v:.6}"
                ));
            }
        }
        let row_length = side + 1;
        let mut corners = Vec::with_capacity(cells);
        for cell in 0..cells {
            let first = cell / side * row_length + cell % side + 1;
            let below = first + row_length;
            corners.push([first, first + 1, below + 1, below]);
        }
        corners
    }

    /// The position and UV of a vertex on rolling, slightly rough land that is `side` cells across.
    fn terrain_vertex(&mut self, column: usize, row: usize, side: usize) -> [f32; 5] {
        let u = column as f32 / side as f32;
        let v = row as f32 / side as f32;
        let hills = 0.08 * (u * 9.0).sin() * (v * 7.0).cos();
        let roughness = self.random.f32() * 0.2 / side as f32;
        [u - 0.5, hills + roughness, 0.5 - v, u, v]
    }
}
