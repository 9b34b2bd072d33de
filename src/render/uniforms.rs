//! The numbers that a view comes to, as `shaders/model.wgsl` reads them.

use super::unit_space::UnitSpace;
use super::view::{LightAnchor, Lighting, RenderSettings, View};
use super::viewpoint::Projection;
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat4, Mat4, Vec3};

/// The side of a point's square, in points of the user interface.
const POINT_SIZE: f32 = 3.0;
/// An orthographic view holds this many times the distance from its focus to the far side of the model, which leaves
/// room for a pose and for the guides.
const DEPTH_MARGIN: f64 = 4.0;

/// The ambient light under which the Active Worlds wiki recommends `Surface 1 1 0`.
const ACTIVE_WORLDS_AMBIENT: f32 = 0.5;
const NIGHT_AMBIENT: f32 = 0.15;
/// RenderWare 2 shows a colour in full at this much light, and blends it to white above.
const WORLDS_COM_FULL_LIGHT: f32 = 0.75;

/// How a view maps the model's space to the pixels of one picture.
pub struct Frustum {
    pub view_from_model: DAffine3,
    pub clip_from_view: DMat4,
    /// The height of a pixel at the focus, in view space.
    pub pixel_size: f64,
}

impl Frustum {
    pub fn new(view: &View, [width, height]: [u32; 2], space: UnitSpace) -> Frustum {
        let viewpoint = &view.viewpoint;
        let mut reach = viewpoint.focus().distance(space.centre) + space.radius;
        if let Some(figure) = view.guides.figure {
            reach = reach.max(viewpoint.focus().distance(figure.position) + figure.height);
        }
        let aspect = f64::from(width) / f64::from(height);
        Frustum {
            view_from_model: viewpoint.view_from_model(),
            clip_from_view: viewpoint.clip_from_view(aspect, reach * DEPTH_MARGIN),
            pixel_size: 2.0 * viewpoint.slope() / f64::from(height),
        }
    }

    pub fn clip_from_model(&self) -> DMat4 {
        self.clip_from_view * DMat4::from(self.view_from_model)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ViewUniforms {
    view_from_unit: Mat4,
    clip_from_view: Mat4,
    lighting: LightingUniforms,
    toward_light: Vec3,
    pixel_size: f32,
    point_size: f32,
    is_perspective: f32,
    padding: [f32; 2],
}

impl ViewUniforms {
    pub fn new(view: &View, frustum: &Frustum, model_from_unit: DAffine3) -> ViewUniforms {
        let light = view.settings.light.normalize_or(Vec3::Z);
        let toward_light = match view.settings.light_anchor {
            LightAnchor::Camera => light,
            LightAnchor::World => view.viewpoint.orientation.inverse().as_quat() * light,
        };
        ViewUniforms {
            view_from_unit: DMat4::from(frustum.view_from_model * model_from_unit).as_mat4(),
            clip_from_view: frustum.clip_from_view.as_mat4(),
            lighting: LightingUniforms::new(&view.settings),
            toward_light,
            pixel_size: frustum.pixel_size as f32,
            point_size: POINT_SIZE * view.settings.pixels_per_point,
            is_perspective: f32::from(view.viewpoint.projection == Projection::Perspective),
            padding: [0.0; 2],
        }
    }
}

/// All kinds of lighting are one formula with different factors, so changing the kind compiles no shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LightingUniforms {
    prelight: f32,
    ambient: f32,
    diffuse: f32,
    specular: f32,
    /// 1 if ambient and diffuse are scaled down where their sum is over 1, or else 0.
    normalizes: f32,
    /// What a texture without `Lit` is multiplied by.
    unlit_texture: f32,
    /// The amount of light at which a colour shows in full.
    full_light: f32,
    /// How quickly light beyond that blends the colour to white.
    whitening: f32,
}

impl LightingUniforms {
    fn new(settings: &RenderSettings) -> LightingUniforms {
        let plain = LightingUniforms {
            prelight: 1.0,
            ambient: settings.ambient,
            diffuse: 1.0,
            specular: 1.0,
            normalizes: 0.0,
            unlit_texture: 1.0,
            full_light: 1.0,
            whitening: 0.0,
        };
        let active_worlds = |world_ambient: f32, sun: f32| LightingUniforms {
            ambient: settings.ambient * world_ambient,
            diffuse: sun,
            specular: 0.0,
            unlit_texture: world_ambient,
            ..plain
        };
        match settings.lighting {
            Lighting::Studio => LightingUniforms {
                normalizes: 1.0,
                ..plain
            },
            Lighting::ActiveWorlds => active_worlds(ACTIVE_WORLDS_AMBIENT, 1.0),
            Lighting::Night => active_worlds(NIGHT_AMBIENT, 0.0),
            Lighting::WorldsCom => LightingUniforms {
                prelight: 0.0,
                full_light: WORLDS_COM_FULL_LIGHT,
                whitening: 1.0 / (1.0 - WORLDS_COM_FULL_LIGHT),
                ..plain
            },
        }
    }
}
