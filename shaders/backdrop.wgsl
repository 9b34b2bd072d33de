// Draws what lies behind the model: the background, the shadow and the ground grid. Each entry point shades one
// triangle that covers the picture. Colours are premultiplied by alpha.

override HAS_BACKGROUND: bool;
override HAS_GRADIENT: bool;
override HAS_SHADOW: bool;
override HAS_GRID: bool;

// The middle of the gradient in normalised device coordinates, and the inverse of its radii.
const GRADIENT_CENTRE = vec2(0.0, -0.12);
const GRADIENT_SCALE = vec2(0.62, 0.66);
const CELLS_PER_MAJOR_LINE = 10.0;
// The grid's lines fade out as their spacing shrinks between these numbers of pixels, which prevents moiré.
const CROWDED_SPACING = 3.0;
const CLEAR_SPACING = 14.0;

// `src/render/backdrop/mod.rs` fills this, and explains its fields.
struct Backdrop {
    grid_from_screen: mat3x3<f32>,
    shadow_from_screen: mat3x3<f32>,
    grid_depth: vec4<f32>,
    centre_color: vec4<f32>,
    edge_color: vec4<f32>,
    grid_color: vec4<f32>,
    grid_centre: vec2<f32>,
    grid_inverse_radius: f32,
    grid_minor_opacity: f32,
    grid_line_width: f32,
    shadow_opacity: f32,
}

@group(0) @binding(0) var<uniform> backdrop: Backdrop;
@group(0) @binding(1) var shadow_texture: texture_2d<f32>;
@group(0) @binding(2) var shadow_sampler: sampler;
@group(1) @binding(0) var model_samples: texture_multisampled_2d<f32>;

struct Varyings {
    @builtin(position) pixel: vec4<f32>,
    @location(0) screen: vec2<f32>,
    // Homogeneous coordinates on the ground. Z is positive where the ground is ahead of the eye.
    @location(1) on_grid: vec3<f32>,
    @location(2) on_shadow: vec3<f32>,
    // In software these are quicker to read from here than from the uniforms.
    @location(3) @interpolate(flat, either) centre_color: vec4<f32>,
    @location(4) @interpolate(flat, either) edge_color: vec4<f32>,
    @location(5) @interpolate(flat, either) grid_color: vec4<f32>,
    @location(6) @interpolate(flat, either) grid_circle: vec3<f32>,
    @location(7) @interpolate(flat, either) grid_lines: vec2<f32>,
}

@vertex
fn cover_picture(@builtin(vertex_index) corner: u32) -> Varyings {
    return varyings_at(corner);
}

// The same triangle at the depth of the ground, which is linear across the picture.
@vertex
fn cover_picture_at_ground(@builtin(vertex_index) corner: u32) -> Varyings {
    var out = varyings_at(corner);
    out.pixel.z = dot(backdrop.grid_depth.xyz, vec3(out.screen, 1.0));
    return out;
}

@fragment
fn backdrop_only(in: Varyings) -> @location(0) vec4<f32> {
    return backdrop_color(in);
}

@fragment
fn grid_only(in: Varyings) -> @location(0) vec4<f32> {
    return grid_at(in);
}

// Averages the four samples of each pixel, and lays the result over the backdrop.
@fragment
fn resolve(in: Varyings) -> @location(0) vec4<f32> {
    let pixel = vec2<u32>(in.pixel.xy);
    let sum = textureLoad(model_samples, pixel, 0) + textureLoad(model_samples, pixel, 1)
        + textureLoad(model_samples, pixel, 2) + textureLoad(model_samples, pixel, 3);
    let model = sum / 4.0;
    if HAS_BACKGROUND {
        return over(model, backdrop_color(in));
    }
    return model;
}

fn varyings_at(corner: u32) -> Varyings {
    let screen = vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    var out: Varyings;
    out.pixel = vec4(screen, 0.0, 1.0);
    out.screen = screen;
    out.on_grid = backdrop.grid_from_screen * vec3(screen, 1.0);
    out.on_shadow = backdrop.shadow_from_screen * vec3(screen, 1.0);
    out.centre_color = backdrop.centre_color;
    out.edge_color = backdrop.edge_color;
    out.grid_color = backdrop.grid_color;
    out.grid_circle = vec3(backdrop.grid_centre, backdrop.grid_inverse_radius);
    out.grid_lines = vec2(backdrop.grid_minor_opacity, backdrop.grid_line_width);
    return out;
}

fn over(top: vec4<f32>, bottom: vec4<f32>) -> vec4<f32> {
    return top + bottom * (1.0 - top.a);
}

fn backdrop_color(in: Varyings) -> vec4<f32> {
    var color = in.centre_color;
    if HAS_GRADIENT {
        let offset = (in.screen - GRADIENT_CENTRE) * GRADIENT_SCALE;
        let nearness = saturate(1.0 - dot(offset, offset));
        color = mix(in.edge_color, in.centre_color, nearness * nearness);
        color += vec4(vec3(dither(in.pixel.xy) * color.a), 0.0);
    }
    if HAS_GRID {
        color = over(grid_at(in), color);
    }
    if HAS_SHADOW {
        color = over(vec4(0.0, 0.0, 0.0, shadow_alpha(in.on_shadow)), color);
    }
    return color;
}

// Interleaved gradient noise of one 8-bit step, which hides the bands of a slow gradient.
fn dither(pixel: vec2<f32>) -> f32 {
    let noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    return (noise - 0.5) / 255.0;
}

fn shadow_alpha(on_shadow: vec3<f32>) -> f32 {
    // The texture's border is clear, and the sampler repeats it outward.
    let uv = on_shadow.xy / max(on_shadow.z, 1e-12);
    let darkness = textureSampleLevel(shadow_texture, shadow_sampler, uv, 0.0).r;
    return darkness * backdrop.shadow_opacity;
}

fn grid_at(in: Varyings) -> vec4<f32> {
    let centre = in.grid_circle.xy;
    let inverse_radius = in.grid_circle.z;
    let minor_opacity = in.grid_lines.x;
    let line_width = in.grid_lines.y;

    let cells = in.on_grid.xy * (1.0 / max(in.on_grid.z, 1e-12));
    let across = dpdx(cells);
    let down = dpdy(cells);
    let pixels_per_cell = inverseSqrt(across * across + down * down + 1e-12);
    let minor = line_coverage(cells, pixels_per_cell, line_width) * minor_opacity;
    let major = line_coverage(cells * (1.0 / CELLS_PER_MAJOR_LINE), pixels_per_cell * CELLS_PER_MAJOR_LINE, line_width);

    let offset = (cells - centre) * inverse_radius;
    let nearness = 1.0 - dot(offset, offset);
    let opacity = max(minor, major) * nearness * nearness * nearness;
    return in.grid_color * select(0.0, opacity, in.on_grid.z > 0.0 && nearness > 0.0);
}

// How much of a pixel is covered by the lines at whole coordinates.
fn line_coverage(cells: vec2<f32>, pixels_per_cell: vec2<f32>, line_width: f32) -> f32 {
    let pixels_from_line = abs(cells - round(cells)) * pixels_per_cell;
    let coverage = saturate((line_width + 1.0) * 0.5 - pixels_from_line);
    let spacing = pixels_per_cell * (1.0 / line_width);
    let clearness = saturate((spacing - CROWDED_SPACING) * (1.0 / (CLEAR_SPACING - CROWDED_SPACING)));
    let faded = coverage * clearness;
    return max(faded.x, faded.y);
}
