//! glTF materials, as far as a script can hold them.

use super::Reader;
use super::document::{Resource, resource};
use super::extras::{self, Extras};
use crate::import::colors::linear_to_srgb;
use crate::import::description::{
    AlphaUse, ImageIndex, ImageSource, Material, MaterialIndex, Texture,
};
use crate::import::joints::without_copy_number;
use crate::limits;
use crate::problem::Problem;
use crate::text::{Quoted, listed};
use crate::tree::{AddressMode, GeometrySampling, Sides, Surface};
use glam::{Affine2, DVec3, DVec4, Vec2, Vec3, Vec4};
use gltf_json::Index;
use gltf_json::material::AlphaMode;
use gltf_json::texture::{Info, WrappingMode};
use gltf_json::validation::Checked::Valid;

pub const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const DEFAULT_CUTOFF: f32 = 0.5;
/// It shows the colour unchanged.
const FULL_BRIGHT: Surface = Surface {
    ambient: 1.0,
    diffuse: 0.0,
    specular: 0.0,
};

/// A material of the description, with what it means for the faces that have it.
#[derive(Clone, Copy)]
pub struct UsedMaterial {
    pub index: MaterialIndex,
    pub tag: Option<i32>,
    pub uv_set: u32,
    pub uv_transform: Affine2,
    /// Whether its surface is the one that it had in a script.
    pub is_from_script: bool,
    /// The prelight that all its vertices had in a script.
    pub prelight: Option<Vec3>,
}

impl Reader<'_> {
    pub(super) fn material(
        &mut self,
        index: Option<Index<gltf_json::Material>>,
        sampling: GeometrySampling,
        is_smooth: bool,
    ) -> Result<UsedMaterial, Problem> {
        let key = (index.map(|index| index.value()), sampling, is_smooth);
        if let Some(&used) = self.materials.get(&key) {
            return Ok(used);
        }
        let mut material = Material {
            sampling,
            is_smooth,
            ..Material::default()
        };
        let mut used = UsedMaterial {
            index: self.description.materials.next_idx(),
            tag: None,
            uv_set: 0,
            uv_transform: Affine2::IDENTITY,
            is_from_script: false,
            prelight: None,
        };
        if let Some(index) = index {
            let source = self.document.get(index)?;
            self.fill(source, &mut material, &mut used)?;
            self.warn_of_dropped_maps(source);
        }
        self.description.materials.push(material);
        self.materials.insert(key, used);
        Ok(used)
    }

    fn fill(
        &mut self,
        source: &gltf_json::Material,
        material: &mut Material,
        used: &mut UsedMaterial,
    ) -> Result<(), Problem> {
        let (mut factor, mut info) = base_color(source);
        let only_emits = only_emits(source);
        if only_emits {
            factor = Vec3::from(source.emissive_factor.0).extend(factor.w);
            info.clone_from(&source.emissive_texture);
        }
        material.color = linear_to_srgb(factor.truncate());
        if source.double_sided {
            material.sides = Sides::Both;
        }
        let alpha = match source.alpha_mode {
            Valid(AlphaMode::Blend) => {
                material.opacity = factor.w;
                AlphaUse::Blended
            }
            Valid(AlphaMode::Mask) => {
                let cutoff = source
                    .alpha_cutoff
                    .map_or(DEFAULT_CUTOFF, |cutoff| cutoff.0);
                if factor.w < cutoff {
                    material.opacity = 0.0;
                }
                AlphaUse::Cutout((cutoff / factor.w * f32::from(u8::MAX)).ceil() as u8)
            }
            _ => AlphaUse::Ignored,
        };
        if let Some(info) = info {
            material.texture = self.texture(&info, material.color, alpha)?;
            place_texture(&info, used);
        }

        let gloss = 1.0
            - source
                .pbr_metallic_roughness
                .roughness_factor
                .0
                .clamp(0.0, 1.0);
        material.surface.specular = gloss * gloss;
        let is_unlit = source
            .extensions
            .as_ref()
            .is_some_and(|all| all.unlit.is_some());
        let is_unlit = is_unlit || only_emits;
        if is_unlit {
            material.surface = FULL_BRIGHT;
        }

        let extras = Extras::new(&source.extras);
        used.tag = extras
            .tag()
            .or_else(|| tag_in_name(source.name.as_deref()?));
        used.prelight = extras
            .numbers("prelight")
            .map(|light| DVec3::from(light).as_vec3());
        self.name_missing_images(&extras, material);
        let mut is_lit = !is_unlit;
        if let Some([ambient, diffuse, specular]) = extras.numbers("surface") {
            material.surface = Surface {
                ambient: ambient as f32,
                diffuse: diffuse as f32,
                specular: specular as f32,
            };
            used.is_from_script = true;
            is_lit = extras.text("textureModes") != Some("unlit");
        }
        if let Some(texture) = &mut material.texture {
            texture.is_lit = is_lit;
        }
        Ok(())
    }

    /// An export keeps the names of the images that it did not find.
    fn name_missing_images(&mut self, extras: &Extras, material: &mut Material) {
        let has_alpha = material
            .texture
            .as_ref()
            .is_some_and(|texture| texture.alpha != AlphaUse::Ignored);
        if material.texture.is_none()
            && let Some(name) = extras.text("texture")
        {
            let mut texture = Texture::new(self.description.image_file(name));
            texture.address = match extras.text("textureAddressMode") {
                Some("clamp") => AddressMode::Clamp,
                Some("mirror") => AddressMode::Mirror,
                _ => AddressMode::Wrap,
            };
            material.texture = Some(texture);
        }
        if !has_alpha
            && let Some(texture) = &mut material.texture
            && let Some(name) = extras.text("mask")
        {
            texture.mask = Some(self.description.image_file(name));
        }
    }

    fn texture(
        &mut self,
        info: &Info,
        tint: Vec3,
        alpha: AlphaUse,
    ) -> Result<Option<Texture>, Problem> {
        let source = self.document.get(info.index)?;
        let Ok(image) = self.document.get(source.source) else {
            self.description.warn("a texture that is only there as WebP or KTX2 is left out; export images as PNG or JPEG");
            return Ok(None);
        };
        let known = self.images.get(&source.source.value()).copied();
        let image = match known {
            Some(known) => known,
            None => self.add_image(image)?,
        };
        self.images.insert(source.source.value(), image);

        let mut address = AddressMode::Wrap;
        if let Some(sampler) = source.sampler {
            let sampler = self.document.get(sampler)?;
            address = match (sampler.wrap_s, sampler.wrap_t) {
                (Valid(WrappingMode::ClampToEdge), Valid(WrappingMode::ClampToEdge)) => {
                    AddressMode::Clamp
                }
                (Valid(WrappingMode::MirroredRepeat), _)
                | (_, Valid(WrappingMode::MirroredRepeat)) => AddressMode::Mirror,
                _ => AddressMode::Wrap,
            };
            if sampler.wrap_s != sampler.wrap_t {
                self.description.warn("a texture repeats differently across and down, while a script has one mode for both");
            }
        }
        Ok(Some(Texture {
            alpha,
            tint,
            address,
            ..Texture::new(image)
        }))
    }

    fn add_image(&mut self, image: &gltf_json::Image) -> Result<ImageIndex, Problem> {
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.document.view_bytes(self.document.get(view)?)?.to_vec(),
            (None, uri) => match resource(uri.as_deref().unwrap_or_default())? {
                Resource::Data(bytes) => bytes,
                Resource::Path(path) => return Ok(self.description.image_file(&path)),
            },
        };
        // Any number of images may claim the same bytes.
        self.image_bytes += bytes.len() as u64;
        if self.image_bytes > limits::FILE_BYTES {
            return Err(Problem::past_limit(
                limits::FILE_BYTES,
                "bytes in its images",
            ));
        }
        Ok(self.description.images.push(ImageSource::Embedded {
            name: image.name.clone().unwrap_or_default(),
            bytes: bytes.into(),
        }))
    }

    fn warn_of_dropped_maps(&mut self, source: &gltf_json::Material) {
        let pbr = &source.pbr_metallic_roughness;
        let features = [
            (source.normal_texture.is_some(), "its normal map"),
            (source.occlusion_texture.is_some(), "its occlusion map"),
            (
                pbr.metallic_roughness_texture.is_some(),
                "its metal and roughness map",
            ),
            (emits(source) && !only_emits(source), "its emission"),
            (
                specular_glossiness(source)
                    .is_some_and(|values| values["specularGlossinessTexture"].is_object()),
                "its specular and glossiness map",
            ),
        ];
        let dropped: Vec<_> = features
            .iter()
            .filter(|(has, _)| *has)
            .map(|(_, name)| *name)
            .collect();
        if !dropped.is_empty() {
            self.description.warn(format!(
                "material {} loses {}, which a script cannot hold",
                Quoted(source.name.as_deref().unwrap_or("unnamed")),
                listed(&dropped, "and")
            ));
        }
    }
}

/// The older workflow, in which many downloaded models still come.
fn specular_glossiness(source: &gltf_json::Material) -> Option<&serde_json::Value> {
    source.extensions.as_ref()?.others.get(SPECULAR_GLOSSINESS)
}

fn emits(source: &gltf_json::Material) -> bool {
    source.emissive_factor.0 != [0.0; 3]
}

/// This is how Blender exports its Emission shader, which is what a full-bright surface is.
fn only_emits(source: &gltf_json::Material) -> bool {
    let (factor, _) = base_color(source);
    emits(source) && factor.truncate() == Vec3::ZERO
}

/// The linear colour with its alpha, and the texture.
fn base_color(source: &gltf_json::Material) -> (Vec4, Option<Info>) {
    let Some(values) = specular_glossiness(source) else {
        let pbr = &source.pbr_metallic_roughness;
        return (
            pbr.base_color_factor.0.into(),
            pbr.base_color_texture.clone(),
        );
    };
    let factor = extras::numbers(&values["diffuseFactor"]).map_or(DVec4::ONE, DVec4::from);
    let texture = serde_json::from_str(&values["diffuseTexture"].to_string()).ok();
    (factor.as_vec4(), texture)
}

fn place_texture(info: &Info, used: &mut UsedMaterial) {
    used.uv_set = info.tex_coord;
    let transform = info
        .extensions
        .as_ref()
        .and_then(|all| all.texture_transform.as_ref());
    if let Some(transform) = transform {
        used.uv_set = transform.tex_coord.unwrap_or(info.tex_coord);
        // The angle is counter-clockwise on the image, whose v runs downward.
        used.uv_transform = Affine2::from_scale_angle_translation(
            Vec2::from(transform.scale.0),
            -transform.rotation.0,
            Vec2::from(transform.offset.0),
        );
    }
}

/// Blender drops `extras` unless it is told to keep them, so an export has the tag in the name too: `wood tag 100`.
fn tag_in_name(name: &str) -> Option<i32> {
    let (_, rest) = without_copy_number(name).rsplit_once(" tag ")?;
    rest.split(' ').next()?.parse().ok()
}
