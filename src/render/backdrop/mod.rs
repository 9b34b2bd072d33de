//! What lies behind the model: the background, the shadow and the ground grid.
//!
//! Shading the whole picture with multisampling is slow in software. So the model is drawn on a clear picture, and
//! the backdrop is put behind it afterwards, once for each pixel.

mod grid;
mod pipelines;
mod region;
mod shadow;

pub use grid::Grid;
pub use pipelines::BackdropPipelines;
pub use shadow::GroundShadow;

use super::device::Renderer;
use super::device::resources::create_bind_group;
use super::gpu_model::GpuModel;
use super::packing::unpack_color;
use super::target::RenderTarget;
use super::uniforms::Frustum;
use super::view::{RenderSettings, View};
use crate::math::Bounds;
use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec3, FloatExt, Vec2, Vec3, Vec4, Vec4Swizzles};
use pipelines::{Parts, Step};
use region::Region;
use wgpu::BindingResource;

/// The weights of red, green and blue in a colour's lightness.
const LUMA: Vec3 = Vec3::new(0.299, 0.587, 0.114);

/// A value that suits a black background, and one that suits a white one.
struct ByLightness {
    on_black: f32,
    on_white: f32,
}

/// How far the middle of the gradient is blended toward white, and its corners toward black.
const GRADIENT_GLOW: ByLightness = ByLightness {
    on_black: 0.0,
    on_white: 0.68,
};
const GRADIENT_SHADE: ByLightness = ByLightness {
    on_black: 0.3,
    on_white: 0.06,
};
const SHADOW_OPACITY: ByLightness = ByLightness {
    on_black: 0.68,
    on_white: 0.5,
};
const GRID_OPACITY: ByLightness = ByLightness {
    on_black: 0.24,
    on_white: 0.3,
};
/// The grid gives way to a floor that lies up to this many pixels beyond it.
const GRID_DEPTH_BIAS: f64 = 2.0;

impl ByLightness {
    fn on(&self, background: Vec4) -> f32 {
        FloatExt::lerp(self.on_black, self.on_white, background.xyz().dot(LUMA))
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct BackdropUniforms {
    /// Homographies from normalised device coordinates to the grid's cells, and to the shadow's texture.
    grid_from_screen: [Vec4; 3],
    shadow_from_screen: [Vec4; 3],
    /// Its dot product with (x, y, 1) is the depth of the grid there.
    grid_depth: Vec4,
    centre_color: Vec4,
    edge_color: Vec4,
    grid_color: Vec4,
    /// The grid fades out within a circle, which is measured in cells.
    grid_centre: Vec2,
    grid_inverse_radius: f32,
    grid_minor_opacity: f32,
    grid_line_width: f32,
    shadow_opacity: f32,
    padding: [f32; 2],
}

/// The backdrop of one picture.
pub struct Backdrop<'a> {
    renderer: &'a Renderer,
    target: &'a RenderTarget,
    parts: Parts,
    bind_group: wgpu::BindGroup,
    /// What the model is to be drawn on.
    pub clear_color: wgpu::Color,
    shadow_region: Option<Region>,
    /// The pixels in which the grid may lie in front of the model.
    grid_overlap: Option<Region>,
}

impl<'a> Backdrop<'a> {
    pub fn new(
        renderer: &'a Renderer,
        model: &GpuModel,
        view: &View,
        frustum: &Frustum,
        target: &'a RenderTarget,
    ) -> Self {
        let settings = &view.settings;
        let background = unpack_color(settings.background);
        let pipelines = &renderer.backdrop_pipelines;
        let mut uniforms = BackdropUniforms::default();
        let mut parts = Parts {
            gradient: settings.gradient,
            ..Parts::default()
        };
        uniforms.set_background(settings);

        let mut shadow_texture = &pipelines.no_shadow;
        let mut shadow_region = None;
        if let Some(shadow) = &model.shadow
            && settings.shadow
            && view.viewpoint.is_above(shadow.corner.y)
            && let Some(plane) = GroundPlane::new(frustum, shadow.corner, shadow.side)
        {
            shadow_region = Region::around(&shadow.outline, &view.viewpoint, target.size);
            parts.shadow = shadow_region.is_some();
            shadow_texture = &shadow.texture;
            uniforms.shadow_from_screen = plane.padded_columns();
            uniforms.shadow_opacity = SHADOW_OPACITY.on(background);
        }

        let mut grid_overlap = None;
        if view.guides.grid {
            parts.grid = uniforms.set_grid(view, frustum);
            if let Some(bounds) = model.posed_bounds.filter(|_| parts.grid) {
                grid_overlap = region_beyond_ground(bounds, view, frustum, target.size);
            }
        }

        let buffer = renderer.create_buffer("backdrop", wgpu::BufferUsages::UNIFORM, &[uniforms]);
        let resources = [
            buffer.as_entire_binding(),
            BindingResource::TextureView(shadow_texture),
            BindingResource::Sampler(&pipelines.shadow_sampler),
        ];
        parts.background = parts.gradient || parts.shadow || parts.grid;
        let clear_color = if parts.background {
            Vec4::ZERO
        } else {
            premultiplied(background)
        };
        let [r, g, b, a] = clear_color.as_dvec4().to_array();
        Backdrop {
            renderer,
            target,
            parts,
            bind_group: create_bind_group(
                &renderer.device,
                "backdrop",
                &pipelines.backdrop_layout,
                resources,
            ),
            clear_color: wgpu::Color { r, g, b, a },
            shadow_region,
            grid_overlap,
        }
    }

    /// Draws the grid where it is in front of the model. This belongs in the model's pass, after the opaque faces.
    pub fn draw_grid_over_model(&self, pass: &mut wgpu::RenderPass) {
        if let Some(region) = self.grid_overlap {
            self.cover(pass, region, Step::GridOverModel);
            Region::whole(self.target.size).set_as_scissor(pass);
        }
    }

    /// Puts the backdrop behind the model, and resolves the picture if the adapter has not.
    pub fn finish_picture(&self, encoder: &mut wgpu::CommandEncoder) {
        let renderer = self.renderer;
        if renderer.resolves_in_shader {
            let samples = create_bind_group(
                &renderer.device,
                "model samples",
                &renderer.backdrop_pipelines.samples_layout,
                [BindingResource::TextureView(&self.target.multisampled)],
            );
            let mut pass = self.begin_pass(encoder, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
            pass.set_bind_group(1, &samples, &[]);
            self.cover_picture(&mut pass, Step::Resolve);
        } else if self.parts.background {
            let mut pass = self.begin_pass(encoder, wgpu::LoadOp::Load);
            self.cover_picture(&mut pass, Step::Behind);
        }
    }

    fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> wgpu::RenderPass<'e> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("backdrop"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target.picture,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load,
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        })
    }

    /// Only the region of the shadow pays for sampling it. In software a branch in the shader would save nothing.
    fn cover_picture(&self, pass: &mut wgpu::RenderPass, step: fn(Parts) -> Step) {
        let size = self.target.size;
        let Some(shadow_region) = self.shadow_region else {
            self.cover(pass, Region::whole(size), step(self.parts));
            return;
        };
        self.cover(pass, shadow_region, step(self.parts));
        let without_shadow = Parts {
            shadow: false,
            ..self.parts
        };
        for region in shadow_region.surroundings(size) {
            self.cover(pass, region, step(without_shadow));
        }
    }

    fn cover(&self, pass: &mut wgpu::RenderPass, region: Region, step: Step) {
        region.set_as_scissor(pass);
        let renderer = self.renderer;
        pass.set_pipeline(&renderer.backdrop_pipelines.get(&renderer.device, step));
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}

impl BackdropUniforms {
    fn set_background(&mut self, settings: &RenderSettings) {
        let background = unpack_color(settings.background);
        self.centre_color = premultiplied(background);
        if settings.gradient {
            let white = Vec3::ONE.extend(background.w);
            let black = Vec3::ZERO.extend(background.w);
            self.centre_color = premultiplied(background.lerp(white, GRADIENT_GLOW.on(background)));
            self.edge_color = premultiplied(background.lerp(black, GRADIENT_SHADE.on(background)));
        }
    }

    /// Returns whether the grid shows, which it does not when it is seen edge on.
    fn set_grid(&mut self, view: &View, frustum: &Frustum) -> bool {
        let grid = Grid::seen_from(&view.viewpoint);
        let origin = grid.origin();
        let Some(plane) = GroundPlane::new(frustum, origin, grid.spacing) else {
            return false;
        };
        let biased_origin = origin + DVec3::Y * grid_bias(view, frustum);
        let biased_plane = GroundPlane::new(frustum, biased_origin, grid.spacing);
        let [red, green, blue] = view.guides.color;
        let opacity = GRID_OPACITY.on(unpack_color(view.settings.background));

        self.grid_from_screen = plane.padded_columns();
        self.grid_depth = biased_plane.unwrap_or(plane).depth.as_vec3().extend(0.0);
        self.grid_color = unpack_color([red, green, blue, u8::MAX]) * opacity;
        self.grid_centre = grid.centre_in_cells().as_vec2();
        self.grid_inverse_radius = (grid.spacing / grid.radius) as f32;
        self.grid_minor_opacity = grid.minor_opacity() as f32;
        self.grid_line_width = view.settings.pixels_per_point.max(1.0);
        true
    }
}

fn premultiplied(color: Vec4) -> Vec4 {
    (color.xyz() * color.w).extend(color.w)
}

/// The height at which the grid is tested for depth. It lies a little beyond the ground, as seen from the eye.
fn grid_bias(view: &View, frustum: &Frustum) -> f64 {
    let distance = GRID_DEPTH_BIAS * frustum.pixel_size * view.viewpoint.focus_distance;
    if view.viewpoint.is_above(0.0) {
        -distance
    } else {
        distance
    }
}

/// How a level plane lies in the picture.
#[derive(Clone, Copy)]
struct GroundPlane {
    plane_from_screen: DMat3,
    depth: DVec3,
}

impl GroundPlane {
    /// The plane's coordinates start at `origin` and run along X and Z, in steps of `unit`. There is none if it is
    /// seen edge on.
    fn new(frustum: &Frustum, origin: DVec3, unit: f64) -> Option<GroundPlane> {
        const MIN_TILT: f64 = 1e-6;
        let clip_from_model = frustum.clip_from_model();
        let u_axis = clip_from_model.x_axis * unit;
        let v_axis = clip_from_model.z_axis * unit;
        let origin = clip_from_model * origin.extend(1.0);

        let screen_from_plane = DMat3::from_cols(u_axis.xyw(), v_axis.xyw(), origin.xyw());
        let cell_size = u_axis.xyw().length().max(v_axis.xyw().length());
        let tilt = screen_from_plane.determinant().abs() / (cell_size * cell_size);
        if tilt.is_nan() || tilt < MIN_TILT {
            return None;
        }
        let plane_from_screen = screen_from_plane.inverse();
        Some(GroundPlane {
            plane_from_screen,
            depth: plane_from_screen.transpose() * DVec3::new(u_axis.z, v_axis.z, origin.z),
        })
    }

    /// The homography as a shader's `mat3x3`.
    fn padded_columns(&self) -> [Vec4; 3] {
        [0, 1, 2].map(|column| self.plane_from_screen.col(column).as_vec3().extend(0.0))
    }
}

/// The pixels that hold the part of a box which lies on the far side of the grid, if there are any.
fn region_beyond_ground(
    mut bounds: Bounds,
    view: &View,
    frustum: &Frustum,
    size: [u32; 2],
) -> Option<Region> {
    let ground = grid_bias(view, frustum);
    if view.viewpoint.is_above(0.0) {
        bounds.max.y = bounds.max.y.min(ground);
    } else {
        bounds.min.y = bounds.min.y.max(ground);
    }
    if bounds.min.y > bounds.max.y {
        return None;
    }

    Region::around(&bounds.corners(), &view.viewpoint, size)
}
