//! MTL files.

use super::outline::{Part, for_each_statement, without_comment};
use crate::import::Input;
use crate::import::colors::linear_to_srgb;
use crate::import::description::{Description, Material, MaterialIndex, Texture};
use crate::text::{self, Quoted};
use crate::tree::AddressMode;
use foldhash::{HashMap, HashSet};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

/// The highest `Ns`. Only a highlight that is both bright and tight is kept, since a script's is always tight.
const FULL_SHININESS: f32 = 1000.0;
/// The options of a map that take one word. The others take up to three numbers.
const WORD_OPTIONS: &[&str] = &[
    "-blendu",
    "-blendv",
    "-cc",
    "-clamp",
    "-imfchan",
    "-type",
    "-colorspace",
];
const NUMBER_OPTIONS: &[&str] = &["-o", "-s", "-t", "-mm", "-bm", "-boost", "-texres"];

#[derive(Clone, Copy)]
pub struct UsedMaterial {
    pub index: MaterialIndex,
    pub uv_scale: Vec2,
    pub uv_offset: Vec2,
}

#[derive(Default)]
pub struct MaterialLibrary {
    /// Each material's statements, by its name.
    definitions: HashMap<String, Definition>,
    /// Whether the model names MTL files and all were read, so that each material should be defined.
    has_all_files: bool,
    /// By name, and by whether the faces are smooth.
    used: HashMap<(Option<String>, bool), UsedMaterial>,
}

#[derive(Clone, Default)]
struct Definition {
    /// What follows each keyword.
    values: BTreeMap<String, String>,
    /// Blender writes linear colours, where other programs write them as they are displayed.
    is_linear: bool,
}

impl MaterialLibrary {
    pub fn read(names: &[String], input: &Input<'_>, description: &mut Description) -> Self {
        let mut library = MaterialLibrary {
            has_all_files: !names.is_empty(),
            ..MaterialLibrary::default()
        };
        let mut seen = HashSet::default();
        for name in names.iter().filter(|name| seen.insert(*name)) {
            let whole_name = name.trim_matches('"');
            let mut files = (input.read_file)(whole_name).map(|bytes| vec![bytes]);
            // Spaces part several files by the specification, but most programs write them within one name.
            if files.is_err()
                && let Ok(several) = name.split_whitespace().map(input.read_file).collect()
            {
                files = Ok(several);
            }
            match files {
                Ok(files) => {
                    for bytes in files {
                        library.add_definitions(&input.encoding.decode(bytes));
                    }
                }
                Err(cause) => {
                    library.has_all_files = false;
                    description.warn(format!("the materials are left out, since {cause}"));
                }
            }
        }
        library
    }

    fn add_definitions(&mut self, text: &str) {
        let blank = Definition {
            is_linear: text.starts_with("# Blender"),
            ..Definition::default()
        };
        let mut name = None;
        for_each_statement(text, |keyword, rest| {
            let value = without_comment(rest).to_owned();
            if keyword == "newmtl" {
                self.definitions.insert(value.clone(), blank.clone());
                name = Some(value);
            } else if let Some(definition) = name
                .as_ref()
                .and_then(|name| self.definitions.get_mut(name))
            {
                definition.values.insert(keyword.to_owned(), value);
            }
        });
    }

    pub fn material(&mut self, part: &Part, description: &mut Description) -> UsedMaterial {
        let is_smooth = part.has_normals || part.smoothing_group.is_some();
        let key = (part.material.clone(), is_smooth);
        if let Some(&used) = self.used.get(&key) {
            return used;
        }
        let definition = self.definition(part.material.as_deref(), description);
        let mut material = definition.plain_material();
        material.is_smooth = is_smooth;

        let map = definition.map("map_kd");
        if let Some(map) = &map {
            let mut texture = Texture::new(description.image_file(&map.file));
            texture.address = map.address;
            let mask = definition.map("map_d").filter(|mask| mask.file != map.file);
            texture.mask = mask.map(|mask| description.image_file(&mask.file));
            material.texture = Some(texture);
        }
        let used = UsedMaterial {
            index: description.materials.push(material),
            uv_scale: map.as_ref().map_or(Vec2::ONE, |map| map.scale),
            uv_offset: map.as_ref().map_or(Vec2::ZERO, |map| map.offset),
        };
        self.used.insert(key, used);
        used
    }

    /// A material's statements. What a script cannot hold of them is reported.
    fn definition(&self, name: Option<&str>, description: &mut Description) -> Definition {
        /// What Blender writes for faces without a material.
        const NO_MATERIAL: [&str; 3] = ["(null)", "None", ""];

        let Some(name) = name else {
            return Definition::default();
        };
        let Some(definition) = self.definitions.get(name) else {
            if self.has_all_files && !NO_MATERIAL.contains(&name) {
                let name = Quoted(name);
                description.warn(format!(
                    "no MTL file defines the material {name}, so it is grey"
                ));
            }
            return Definition::default();
        };
        let mut dropped = definition.dropped_maps();
        if definition
            .color("ke")
            .is_some_and(|color| color != Vec3::ZERO)
        {
            dropped.push("its emission".to_owned());
        }
        if !dropped.is_empty() {
            description.warn(format!(
                "material {} loses {}, which a script cannot hold",
                Quoted(name),
                text::listed(&dropped, "and")
            ));
        }
        definition.clone()
    }
}

impl Definition {
    fn plain_material(&self) -> Material {
        let mut material = Material::default();
        if let Some(color) = self.color("kd") {
            material.color = if self.is_linear {
                linear_to_srgb(color)
            } else {
                color
            };
        }
        let transparency = self.number("tr").map(|transparency| 1.0 - transparency);
        material.opacity = self.number("d").or(transparency).unwrap_or(1.0);
        let brightness = self.color("ks").map_or(0.0, Vec3::max_element);
        let tightness = self.number("ns").unwrap_or(0.0) / FULL_SHININESS;
        material.surface.specular = (brightness * tightness).clamp(0.0, 1.0);
        material
    }

    fn number(&self, keyword: &str) -> Option<f32> {
        self.values
            .get(keyword)?
            .split_whitespace()
            .find_map(text::number)
    }

    /// One number stands for all three.
    fn color(&self, keyword: &str) -> Option<Vec3> {
        let mut numbers = self
            .values
            .get(keyword)?
            .split_whitespace()
            .map_while(text::number);
        let red = numbers.next()?;
        Some(Vec3::new(
            red,
            numbers.next().unwrap_or(red),
            numbers.next().unwrap_or(red),
        ))
    }

    fn map(&self, keyword: &str) -> Option<Map> {
        Map::parse(self.values.get(keyword)?)
    }

    fn dropped_maps(&self) -> Vec<String> {
        let color_file = self.map("map_kd").map(|map| map.file);
        let mut dropped = Vec::new();
        for keyword in self.values.keys() {
            let is_kept = match keyword.as_str() {
                "map_kd" => true,
                "map_d" => color_file.is_some(),
                "map_ka" => self.map(keyword).map(|map| map.file) == color_file,
                "bump" | "disp" | "decal" | "norm" | "refl" => false,
                other => !other.starts_with("map_"),
            };
            if !is_kept && self.map(keyword).is_some() {
                dropped.push(format!("its {}", Quoted(keyword)));
            }
        }
        dropped
    }
}

/// An image with the options before its name, as in `-s 2 2 1 red brick.png`.
struct Map {
    file: String,
    scale: Vec2,
    offset: Vec2,
    address: AddressMode,
}

impl Map {
    fn parse(mut rest: &str) -> Option<Map> {
        let mut map = Map {
            file: String::new(),
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            address: AddressMode::Wrap,
        };
        while let Some((option, after)) = first_word(rest) {
            if WORD_OPTIONS.contains(&option) {
                let (value, after) = first_word(after)?;
                if option == "-clamp" && value == "on" {
                    map.address = AddressMode::Clamp;
                }
                rest = after;
            } else if NUMBER_OPTIONS.contains(&option) {
                rest = after;
                let mut numbers = Vec::new();
                while let Some((word, after)) = first_word(rest)
                    && let Some(number) = text::number(word)
                {
                    numbers.push(number);
                    rest = after;
                }
                let pair =
                    |unset: f32| Vec2::from([0, 1].map(|at| *numbers.get(at).unwrap_or(&unset)));
                match option {
                    "-s" => map.scale = pair(1.0),
                    "-o" => map.offset = pair(0.0),
                    _ => {}
                }
            } else {
                break;
            }
        }
        map.file = rest.trim_matches('"').to_owned();
        (!map.file.is_empty()).then_some(map)
    }
}

/// The first word and what follows it, unless nothing does.
fn first_word(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.split_once(text::is_blank)?;
    Some((word, text::trim(rest)))
}
