//! Generated models, one for each way in which a model can be slow. The same seed always gives the same files.

mod script;

use fastrand::Rng;
use script::Script;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The width and height of every texture, in pixels.
const TEXTURE_SIDE: u32 = 256;
const TRIANGLES_PER_TEXTURE: usize = 40;
const COLLECTION_TEXTURES: usize = 200;
const TEXTURES_PER_MODEL: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// This many triangles, as an exporter writes them.
    Mesh(usize),
    /// This many quads, of which some pairs are joined into polygons.
    Polygons(usize),
    /// This many triangles, with a new Color for each.
    Colours(usize),
    /// This many clumps, each of them a box.
    Clumps(usize),
    /// This many instances of one box.
    Instances(usize),
    /// This many prototypes, each placed once.
    Prototypes(usize),
    /// One concave polygon with this many corners.
    Outline(usize),
    /// This many bad lines.
    Problems(usize),
    /// A mesh with this many textures.
    Textures(usize),
    /// An XPGL file of this many triangles.
    Xpgl(usize),
}

impl Workload {
    pub const LARGE: [Workload; 11] = [
        Workload::Mesh(100_000),
        Workload::Mesh(1_000_000),
        Workload::Polygons(200_000),
        Workload::Colours(50_000),
        Workload::Clumps(20_000),
        Workload::Instances(20_000),
        Workload::Prototypes(5_000),
        Workload::Outline(10_000),
        Workload::Problems(100_000),
        Workload::Textures(500),
        Workload::Xpgl(300_000),
    ];

    /// Writes the model and its textures into a folder, and returns the model's path.
    pub fn write(self, folder: &Path) -> io::Result<PathBuf> {
        let stem = format!("{self:?}").replace(['(', ')'], "");
        let extension = match self {
            Workload::Xpgl(_) => "xpgl",
            _ => "rwx",
        };
        let path = folder.join(stem).with_extension(extension);
        fs::write(&path, self.text())?;
        if let Workload::Textures(count) = self {
            write_textures(folder, count)?;
        }
        Ok(path)
    }

    fn text(self) -> String {
        let mut script = Script::new(Rng::with_seed(1));
        if let Workload::Xpgl(triangles) = self {
            script.add_xpgl_terrain(triangles);
        } else {
            script.add_line("ModelBegin\nSurface 0.4 0.6 0.1\nColor 0.8 0.7 0.5");
            self.add_prototypes(&mut script);
            script.add_line("ClumpBegin");
            self.add_body(&mut script);
            script.add_line("ClumpEnd\nModelEnd");
        }
        script.into_text()
    }

    fn add_prototypes(self, script: &mut Script) {
        let count = match self {
            Workload::Instances(_) => 1,
            Workload::Prototypes(count) => count,
            _ => 0,
        };
        for index in 0..count {
            script.add_box(&format!("ProtoBegin p{index}"), "ProtoEnd");
        }
    }

    fn add_body(self, script: &mut Script) {
        match self {
            Workload::Mesh(count) => {
                script.add_line("LightSampling Vertex");
                script.add_triangles(count, |_, _| {});
            }
            Workload::Colours(count) => {
                script.add_triangles(count, |script, _| script.add_random_color());
            }
            Workload::Textures(count) => {
                let triangles = count * TRIANGLES_PER_TEXTURE;
                script.add_textured_triangles(triangles, TRIANGLES_PER_TEXTURE, 0);
            }
            Workload::Polygons(count) => script.add_polygons(count),
            Workload::Clumps(count) => {
                script.scatter(count, |script, _| script.add_box("ClumpBegin", "ClumpEnd"));
            }
            Workload::Instances(count) => {
                script.scatter(count, |script, _| script.add_line("ProtoInstance p0"));
            }
            Workload::Prototypes(count) => script.scatter(count, |script, index| {
                script.add_line(format_args!("ProtoInstance p{index}"));
            }),
            Workload::Outline(corners) => script.add_star(corners),
            Workload::Problems(count) => script.add_bad_lines(count),
            Workload::Xpgl(_) => {}
        }
    }
}

/// Fills an object path: zipped models in `models`, the same scripts unzipped in `plain`, and their `textures`.
pub fn write_collection(folder: &Path, count: usize) -> io::Result<()> {
    fs::create_dir_all(folder.join("models"))?;
    fs::create_dir_all(folder.join("plain"))?;
    write_textures(folder, COLLECTION_TEXTURES)?;
    for index in 0..count {
        let text = collection_model(index as u64);
        let stem = format!("model{index:05}");
        fs::write(folder.join(format!("plain/{stem}.rwx")), &text)?;

        let file = File::create(folder.join(format!("models/{stem}.zip")))?;
        let mut zip = zip::ZipWriter::new(file);
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(format!("{stem}.rwx"), options)?;
        zip.write_all(text.as_bytes())?;
        zip.finish()?;
    }
    Ok(())
}

/// A model of 100 to 1,500 triangles, more often small than large, with three textures.
fn collection_model(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let triangles = 100 + (random.f32().powi(2) * 1400.0) as usize;
    let first_texture = random.usize(..COLLECTION_TEXTURES - 10);
    let mut script = Script::new(random);
    script.add_line("ModelBegin\nClumpBegin\nSurface 0.4 0.6 0.1\nLightSampling Vertex");
    script.add_textured_triangles(triangles, triangles / TEXTURES_PER_MODEL + 1, first_texture);
    script.add_line("ClumpEnd\nModelEnd");
    script.into_text()
}

/// Writes gradients with some noise, as `textures/t0.jpg` and so on.
fn write_textures(folder: &Path, count: usize) -> io::Result<()> {
    fs::create_dir_all(folder.join("textures"))?;
    for index in 0..count {
        let mut random = Rng::with_seed(index as u64);
        let image = image::RgbImage::from_fn(TEXTURE_SIDE, TEXTURE_SIDE, |x, y| {
            image::Rgb([x as u8, (y as usize + index) as u8, random.u8(100..140)])
        });
        let path = folder.join(format!("textures/t{index}.jpg"));
        image.save(path).map_err(io::Error::other)?;
    }
    Ok(())
}
