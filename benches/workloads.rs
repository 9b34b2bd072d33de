//! Seeded scripts of every shape that has its own way of being slow.

use fastrand::Rng;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// Triangles, as an exporter writes them.
    Mesh(usize),
    /// Quads and polygons, some concave.
    Polygons(usize),
    /// Triangles with a new Color each.
    Colours(usize),
    /// Clumps that are each a box.
    Clumps(usize),
    /// Instances of one box.
    Instances(usize),
    /// Prototypes that are each placed once.
    Prototypes(usize),
    /// One concave polygon with this many corners.
    Outline(usize),
    Problems(usize),
    Textures(usize),
    /// Triangles.
    Xpgl(usize),
}

impl Workload {
    pub fn large() -> [Workload; 11] {
        use Workload::*;
        [
            Mesh(100_000),
            Mesh(1_000_000),
            Polygons(200_000),
            Colours(50_000),
            Clumps(20_000),
            Instances(20_000),
            Prototypes(5_000),
            Outline(10_000),
            Problems(100_000),
            Textures(500),
            Xpgl(300_000),
        ]
    }

    /// Writes its files into a folder, and gives the model's path.
    pub fn write(self, folder: &Path) -> io::Result<PathBuf> {
        let extension = if matches!(self, Workload::Xpgl(_)) {
            "xpgl"
        } else {
            "rwx"
        };
        let path = folder.join(format!("{self:?}.{extension}").replace(['(', ')'], ""));
        std::fs::write(&path, self.text(1))?;
        if let Workload::Textures(count) = self {
            write_textures(folder, count)?;
        }
        Ok(path)
    }

    pub fn text(self, seed: u64) -> String {
        let mut script = Script {
            text: String::new(),
            random: Rng::with_seed(seed),
        };
        if let Workload::Xpgl(triangles) = self {
            script.xpgl(triangles);
            return script.text;
        }
        script.line("ModelBegin\nSurface 0.4 0.6 0.1\nColor 0.8 0.7 0.5");
        match self {
            Workload::Instances(_) => script.prototype("p0"),
            Workload::Prototypes(count) => {
                (0..count).for_each(|index| script.prototype(&format!("p{index}")))
            }
            _ => {}
        }
        script.line("ClumpBegin");
        match self {
            Workload::Mesh(triangles) => {
                script.line("LightSampling Vertex");
                script.triangles(triangles, |_, _| {});
            }
            Workload::Colours(triangles) => script.triangles(triangles, |script, _| script.color()),
            Workload::Textures(count) => {
                script.triangles(count * 40, |script, index| script.texture(index, 40, 0))
            }
            Workload::Polygons(faces) => script.polygons(faces),
            Workload::Clumps(count) => {
                script.scatter(count, |script, _| script.block("ClumpBegin", "ClumpEnd"))
            }
            Workload::Instances(count) => {
                script.scatter(count, |script, _| script.line("ProtoInstance p0"))
            }
            Workload::Prototypes(count) => script.scatter(count, |script, at| {
                script.line(format!("ProtoInstance p{at}"))
            }),
            Workload::Outline(corners) => script.star(corners),
            Workload::Problems(count) => script.problems(count),
            Workload::Xpgl(_) => {}
        }
        script.line("ClumpEnd\nModelEnd");
        script.text
    }
}

/// Fills an object path with zipped models of 100 to 1,500 triangles, each with three of 200 textures. The same
/// scripts go unzipped into `plain`.
pub fn write_collection(folder: &Path, count: usize) -> io::Result<()> {
    ["models", "plain"]
        .iter()
        .try_for_each(|name| std::fs::create_dir_all(folder.join(name)))?;
    write_textures(folder, 200)?;
    for index in 0..count {
        let mut script = Script {
            text: String::new(),
            random: Rng::with_seed(index as u64),
        };
        let (triangles, first) = (
            100 + (script.random.f32().powi(2) * 1400.0) as usize,
            script.random.usize(..190),
        );
        script.line("ModelBegin\nClumpBegin\nSurface 0.4 0.6 0.1\nLightSampling Vertex");
        script.triangles(triangles, |script, at| {
            script.texture(at, triangles / 3 + 1, first)
        });
        script.line("ClumpEnd\nModelEnd");
        let name = format!("model{index:05}");
        std::fs::write(folder.join(format!("plain/{name}.rwx")), &script.text)?;
        let mut zip = zip::ZipWriter::new(std::fs::File::create(
            folder.join(format!("models/{name}.zip")),
        )?);
        zip.start_file(
            format!("{name}.rwx"),
            zip::write::SimpleFileOptions::default(),
        )?;
        zip.write_all(script.text.as_bytes())?;
        zip.finish()?;
    }
    Ok(())
}

fn write_textures(folder: &Path, count: usize) -> io::Result<()> {
    std::fs::create_dir_all(folder.join("textures"))?;
    (0..count).try_for_each(|index| {
        let mut random = Rng::with_seed(index as u64);
        let texel =
            |x: u32, y: u32| image::Rgb([x as u8, (y as usize + index) as u8, random.u8(100..140)]);
        let path = folder.join(format!("textures/t{index}.jpg"));
        image::RgbImage::from_fn(256, 256, texel)
            .save(path)
            .map_err(io::Error::other)
    })
}

struct Script {
    text: String,
    random: Rng,
}

impl Script {
    fn line(&mut self, line: impl std::fmt::Display) {
        _ = writeln!(self.text, "{line}");
    }

    /// A point of rolling land that is `side` cells across.
    fn land(&mut self, column: usize, row: usize, side: usize) -> [f32; 5] {
        let (u, v) = (column as f32 / side as f32, row as f32 / side as f32);
        [
            u - 0.5,
            0.08 * (u * 9.0).sin() * (v * 7.0).cos() + self.random.f32() * 0.2 / side as f32,
            0.5 - v,
            u,
            v,
        ]
    }

    /// Adds the vertices of a grid with at least so many cells, and gives each cell's four vertex numbers.
    fn grid(&mut self, cells: usize) -> impl Iterator<Item = [usize; 4]> + use<> {
        let side = (cells as f64).sqrt().ceil() as usize;
        for index in 0..(side + 1).pow(2) {
            let [x, y, z, u, v] = self.land(index % (side + 1), index / (side + 1), side);
            self.line(format_args!(
                "  Vertex {x:.6} {y:.6} {z:.6} UV {u:.6} {v:.6}"
            ));
        }
        (0..cells)
            .map(move |cell| cell + cell / side + 1)
            .map(move |at| [at, at + 1, at + side + 2, at + side + 1])
    }

    fn triangles(&mut self, count: usize, before_each: impl Fn(&mut Script, usize)) {
        for (index, [a, b, c]) in self
            .grid(count / 2)
            .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
            .enumerate()
        {
            before_each(self, index);
            self.line(format_args!("  Triangle {a} {b} {c}"));
        }
    }

    fn polygons(&mut self, count: usize) {
        let cells: Vec<_> = self.grid(count).collect();
        for pair in cells.chunks_exact(2) {
            let ([a, b, c, d], [e, f, g, h]) = (pair[0], pair[1]);
            match self.random.u8(..3) {
                0 if b == e => self.line(format_args!("  Polygon 6 {a} {b} {f} {g} {c} {d}")),
                _ => self.line(format_args!(
                    "  Quad {a} {b} {c} {d}\n  Quad {e} {f} {g} {h}"
                )),
            }
        }
    }

    fn color(&mut self) {
        let [red, green, blue] = [(); 3].map(|()| self.random.f32());
        self.line(format_args!("  Color {red:.4} {green:.4} {blue:.4}"));
    }

    fn texture(&mut self, face: usize, faces_each: usize, first: usize) {
        if face.is_multiple_of(faces_each) {
            self.line(format_args!("  Texture t{}", first + face / faces_each));
        }
    }

    fn prototype(&mut self, name: &str) {
        self.block(&format!("ProtoBegin {name}"), "ProtoEnd");
    }

    fn block(&mut self, begin: &str, end: &str) {
        self.line(begin);
        let size = 0.3 + self.random.f32() * 0.1;
        for corner in 0..8 {
            let [x, y, z] = [1, 2, 4].map(|bit| if corner & bit == 0 { -size } else { size });
            self.line(format_args!("  Vertex {x:.4} {y:.4} {z:.4}"));
        }
        self.line("  Quad 1 3 4 2\n  Quad 5 6 8 7\n  Quad 1 2 6 5\n  Quad 3 7 8 4\n  Quad 1 5 7 3\n  Quad 2 4 8 6");
        self.line(end);
    }

    fn scatter(&mut self, count: usize, place: impl Fn(&mut Script, usize)) {
        let side = count.isqrt();
        for index in 0..count {
            let (height, turn) = (self.random.f32(), self.random.f32() * 90.0);
            self.line(format_args!(
                "TransformBegin\nTranslate {} {height:.3} {}",
                index % side,
                index / side
            ));
            self.line(format_args!("Rotate 0 1 0 {turn:.1}"));
            place(self, index);
            self.line("TransformEnd");
        }
    }

    fn star(&mut self, corners: usize) {
        for corner in 0..corners {
            let (sine, cosine) = (std::f32::consts::TAU * corner as f32 / corners as f32).sin_cos();
            let radius = 0.9 + self.random.f32() * 0.1;
            self.line(format_args!(
                "  Vertex {:.6} {:.6} 0",
                cosine * radius,
                sine * radius
            ));
        }
        let numbers: Vec<_> = (1..=corners).map(|number| number.to_string()).collect();
        self.line(format_args!("  Polygon {corners} {}", numbers.join(" ")));
    }

    fn problems(&mut self, count: usize) {
        self.triangles(2, |_, _| {});
        for index in 0..count {
            match self.random.u8(..4) {
                0 => self.line(format_args!("  Vertx {index} 0 0")),
                1 => self.line(format_args!("  Vertex 0,{index} 0 0")),
                2 => self.line(format_args!("  Triangle 1 2 {}", count + index)),
                _ => self.line(format_args!("  Color {} 0 0", index + 2)),
            }
        }
    }

    fn xpgl(&mut self, triangles: usize) {
        self.line(format_args!("T;VTN;{triangles}"));
        let side = (triangles / 2).isqrt();
        for cell in 0..triangles / 2 {
            for (across, down) in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)] {
                let [x, y, z, u, v] = self.land(cell % side + across, cell / side + down, side);
                self.line(format_args!(
                    "{x:.5}, {y:.5}, {z:.5}; {u:.4}, {v:.4}; 0, 1, 0"
                ));
            }
        }
    }
}
