// Draws everything in the 3D view. Colours are display-encoded throughout, and leave premultiplied by alpha.

// What is drawn: solid triangles, or else lines and points.
override SOLID: bool;
// Whether a texture is sampled, and whether it has colours of its own or is only a mask.
override SAMPLES: bool;
override HAS_IMAGE: bool;
// What alpha does: cut holes, blend, or nothing.
override CUTS: bool;
override BLENDS: bool;
override MARKS_BACKS: bool;
// How many pixels toward the camera it is moved, so that it wins over a face in the same place.
override PULL: f32;
override FADE: f32;

// The bits of `surface.w`. `render/vertex.rs` has the same.
const UNLIT_TEXTURE = 1u;
const TINTS_TEXTURE = 2u;
const KEEPS_NORMAL = 4u;
const UNLIT = 8u;
const OVERRIDES = 16u;
// The top bits of `slot`: 1 to 4 are the corners of a point, and this is the far end of a normal.
const NORMAL_TIP = 5u;
const ROLE_SHIFT = 29u;
const SLOTS_PER_ROW = 1024u;

const WARNING_COLOR = vec3(1.0, 0.16, 0.55);

struct Shot {
    view_from_stage: mat4x4<f32>,
    clip_from_view: mat4x4<f32>,
    light: vec3<f32>,
    ambient: f32,
    // The height of a pixel at distance 1.
    pixel: f32,
    point_size: f32,
    // 1 in perspective, 0 in an orthographic view.
    perspective: f32,
}

@group(0) @binding(0) var<uniform> shot: Shot;
// Three rows of a matrix for each node. All zeros hide it.
@group(0) @binding(1) var matrices: texture_2d<f32>;
@group(1) @binding(0) var skin: texture_2d<f32>;
@group(1) @binding(1) var skin_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) normal: vec4<f32>,
    @location(3) prelight: vec4<f32>,
    @location(4) slot: u32,
    @location(5) color: vec4<f32>,
    @location(6) surface: vec4<f32>,
}

struct Instance {
    @location(7) slot: u32,
    @location(8) color: vec4<f32>,
    @location(9) surface: vec4<f32>,
}

struct Varyings {
    @builtin(position) clip: vec4<f32>,
    @location(0) color: vec4<f32>,
    // The position in view space, and the specular level.
    @location(1) place: vec4<f32>,
    // Zero for a facet. `w` is what the normal is multiplied by on a back.
    @location(2) normal: vec4<f32>,
    // Prelight and ambient together, and the diffuse level.
    @location(3) light: vec4<f32>,
    @location(4) uv: vec2<f32>,
}

fn largest(v: vec3<f32>) -> f32 {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

fn unit_or_zero(v: vec3<f32>) -> vec3<f32> {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

// The cofactor matrix keeps normals right under mirrors and under scales of zero.
fn turn_normal(x: vec3<f32>, y: vec3<f32>, z: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let scale = 1.0 / max(max(largest(x), largest(y)), max(largest(z), 1e-36));
    let a = x * scale;
    let b = y * scale;
    let c = z * scale;
    return unit_or_zero(normal * mat3x3(cross(b, c), cross(c, a), cross(a, b)));
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Varyings {
    let role = vertex.slot >> ROLE_SHIFT;
    let slot = (vertex.slot & ((1u << ROLE_SHIFT) - 1u)) + instance.slot;
    let texel = vec2(slot % SLOTS_PER_ROW * 3u, slot / SLOTS_PER_ROW);
    let x = textureLoad(matrices, texel, 0);
    let y = textureLoad(matrices, texel + vec2(1u, 0u), 0);
    let z = textureLoad(matrices, texel + vec2(2u, 0u), 0);

    var position = (shot.view_from_stage * vec4(vec4(vertex.position, 1.0) * mat3x4(x, y, z), 1.0)).xyz;
    let turned = turn_normal(x.xyz, y.xyz, z.xyz, vertex.normal.xyz);
    var normal = unit_or_zero((shot.view_from_stage * vec4(turned, 0.0)).xyz);

    let overrides = (u32(instance.surface.w) & OVERRIDES) != 0u;
    var color = select(vertex.color, instance.color, overrides);
    var surface = select(vertex.surface, instance.surface, overrides);
    let flags = u32(surface.w);
    surface.x *= shot.ambient;
    if HAS_IMAGE {
        color = select(vec4(1.0, 1.0, 1.0, color.a), color, (flags & TINTS_TEXTURE) != 0u);
    }
    if (flags & UNLIT) != 0u || (HAS_IMAGE && (flags & UNLIT_TEXTURE) != 0u) {
        surface = vec4(1e4, 0.0, 0.0, 0.0);
    }
    let back = select(-1.0, 1.0, (flags & KEEPS_NORMAL) != 0u);

    let pixel = shot.pixel * mix(1.0, -position.z, shot.perspective);
    let toward_eye = mix(vec3(0.0, 0.0, 1.0), position / min(position.z, -1e-6), shot.perspective);
    if !SOLID {
        if role == NORMAL_TIP {
            position += normal * pixel * shot.point_size * 5.0;
        } else if role != 0u {
            let corner = vec2(f32(role & 1u), f32(role >> 1u & 1u)) - 0.5;
            position += vec3(corner * pixel * shot.point_size, 0.0);
        }
        // A line has no sides, so it is lit as the side that is seen.
        normal *= select(1.0, back, dot(normal, toward_eye) < 0.0);
        normal = select(normal, shot.light, largest(normal) == 0.0);
    }
    if PULL != 0.0 && (position.z < 0.0 || shot.perspective == 0.0) {
        position += toward_eye * pixel * PULL;
    }

    var out: Varyings;
    let is_hidden = all((abs(x) + abs(y) + abs(z)) == vec4(0.0));
    out.clip = select(shot.clip_from_view * vec4(position, 1.0), vec4(0.0, 0.0, -1.0, 1.0), is_hidden);
    out.color = color;
    out.place = vec4(position, surface.z);
    out.normal = vec4(normal, back);
    out.light = vec4(vertex.prelight.rgb + surface.x, surface.y);
    out.uv = vertex.uv;
    return out;
}

@fragment
fn paint(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var base = in.color;
    if SAMPLES {
        let texel = textureSample(skin, skin_sampler, in.uv);
        base *= vec4(texel.rgb / max(texel.a, 1e-3), texel.a);
    }

    var normal = in.normal.xyz;
    if SOLID {
        // Which way the screen's Y runs differs between back ends, so the facet is turned to the eye by hand.
        var facet = cross(unit_or_zero(dpdx(in.place.xyz)), unit_or_zero(dpdy(in.place.xyz)));
        facet *= sign(dot(facet, mix(vec3(0.0, 0.0, 1.0), -in.place.xyz, shot.perspective)));
        normal = select(normal * select(in.normal.w, 1.0, is_front), facet, dot(normal, normal) < 1e-8);
    }
    let k = max(0.0, dot(unit_or_zero(normal), shot.light));
    let k4 = k * k * k * k;
    var color = base.rgb * saturate(in.light.rgb + in.light.w * k + in.place.w * k4 * k4 * k4 * k4);
    if MARKS_BACKS && !is_front {
        color = WARNING_COLOR * (0.55 + 0.45 * k);
    }

    if CUTS && base.a < 0.5 {
        discard;
    }
    let alpha = select(1.0, base.a * FADE, BLENDS);
    return vec4(color * alpha, alpha);
}
