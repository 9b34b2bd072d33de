// Draws the model, its overlays and the guides. Colours are display-encoded throughout, and leave premultiplied by alpha.

// Whether it draws triangles, or else lines and points.
override IS_SOLID: bool;
override IS_TEXTURED: bool;
// Whether the texture has colours of its own, or else is only a mask.
override HAS_IMAGE: bool;
override IS_CUTOUT: bool;
override IS_BLENDED: bool;
override MARKS_BACK_FACES: bool;
// How many pixels each vertex moves toward the eye, so that it wins over a face in the same place.
override DEPTH_BIAS: f32;
override OPACITY: f32;

// The flags of a material, in `surface.w`. `src/render/packing/vertex.rs` has the same constants.
const UNLIT_TEXTURE = 1u;
const TINTS_TEXTURE = 2u;
const KEEPS_NORMAL = 4u;
const UNLIT = 8u;
const OVERRIDES = 16u;

// A vertex's role is in the top bits of its slot.
const ROLE_SHIFT = 29u;
const SLOT_MASK = (1u << ROLE_SHIFT) - 1u;
const FIRST_POINT_CORNER = 1u;
const NORMAL_TIP = 5u;

const SLOTS_PER_ROW = 1024u;
const TEXELS_PER_SLOT = 3u;

// The length of the line that shows a normal, in sides of a point's square.
const NORMAL_LENGTH = 5.0;
const ALPHA_CUTOFF = 0.5;
const BACK_FACE_COLOR = vec3(1.0, 0.16, 0.55);
// It keeps divisions finite.
const TINY = 1e-36;
const OUTSIDE_THE_FRUSTUM = vec4(0.0, 0.0, -1.0, 1.0);

// `src/render/uniforms.rs` fills these two, and explains their fields.
struct Lighting {
    prelight: f32,
    ambient: f32,
    diffuse: f32,
    specular: f32,
    normalizes: f32,
    unlit_texture: f32,
    full_light: f32,
    whitening: f32,
}

struct View {
    view_from_unit: mat4x4<f32>,
    clip_from_view: mat4x4<f32>,
    lighting: Lighting,
    toward_light: vec3<f32>,
    pixel_size: f32,
    point_size: f32,
    is_perspective: f32,
}

@group(0) @binding(0) var<uniform> view: View;
// The top three rows of each node's matrix. They are all zero for a hidden node.
@group(1) @binding(0) var node_matrices: texture_2d<f32>;
@group(2) @binding(0) var base_texture: texture_2d<f32>;
@group(2) @binding(1) var base_sampler: sampler;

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

// Single values share vectors with others, since each location costs time in software.
struct Varyings {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) color: vec4<f32>,
    @location(1) position_and_specular: vec4<f32>,
    // The normal is zero for a flat face. The sign is what it is multiplied by on the back.
    @location(2) normal_and_back_sign: vec4<f32>,
    @location(3) ambient_and_diffuse: vec4<f32>,
    @location(4) uv: vec2<f32>,
}

// How much of each kind of light a surface gives back under the view's lighting.
struct Response {
    // It includes the prelight.
    ambient: vec3<f32>,
    diffuse: f32,
    specular: f32,
}

@vertex
fn vertex_main(vertex: Vertex, instance: Instance) -> Varyings {
    let rows = node_matrix_rows((vertex.slot & SLOT_MASK) + instance.slot);
    let unit_position = vec4(vertex.position, 1.0) * rows;
    let unit_normal = transform_normal(rows, vertex.normal.xyz);
    var position = (view.view_from_unit * vec4(unit_position, 1.0)).xyz;
    var normal = normalize_or_zero((view.view_from_unit * vec4(unit_normal, 0.0)).xyz);

    let is_overridden = (u32(instance.surface.w) & OVERRIDES) != 0u;
    let surface = select(vertex.surface, instance.surface, is_overridden);
    let flags = u32(surface.w);
    var color = select(vertex.color, instance.color, is_overridden);
    if HAS_IMAGE && (flags & TINTS_TEXTURE) == 0u {
        color = vec4(1.0, 1.0, 1.0, color.a);
    }
    let response = respond_to_light(surface.xyz, vertex.prelight.rgb, flags);
    let back_sign = select(-1.0, 1.0, (flags & KEEPS_NORMAL) != 0u);

    // A step along `toward_eye` changes the depth by one, and keeps the position in the picture.
    let toward_eye = mix(vec3(0.0, 0.0, 1.0), position / min(position.z, -1e-6), view.is_perspective);
    let pixel_size = view.pixel_size * mix(1.0, -position.z, view.is_perspective);
    if !IS_SOLID {
        position += offset_of_role(vertex.slot >> ROLE_SHIFT, normal) * view.point_size * pixel_size;
        // A line has no sides, so it is lit as the side that is seen, or in full if it has no normal.
        if dot(normal, toward_eye) < 0.0 {
            normal *= back_sign;
        }
        if largest_magnitude(normal) == 0.0 {
            normal = view.toward_light;
        }
    }
    let is_behind_eye = position.z >= 0.0 && view.is_perspective != 0.0;
    if DEPTH_BIAS != 0.0 && !is_behind_eye {
        position += toward_eye * pixel_size * DEPTH_BIAS;
    }

    let is_hidden = all((abs(rows[0]) + abs(rows[1]) + abs(rows[2])) == vec4(0.0));
    var out: Varyings;
    out.clip_position = select(view.clip_from_view * vec4(position, 1.0), OUTSIDE_THE_FRUSTUM, is_hidden);
    out.color = color;
    out.position_and_specular = vec4(position, response.specular);
    out.normal_and_back_sign = vec4(normal, back_sign);
    out.ambient_and_diffuse = vec4(response.ambient, response.diffuse);
    out.uv = vertex.uv;
    return out;
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var base = in.color;
    if IS_TEXTURED {
        // The texture is premultiplied, so that filtering gives no halos.
        let texel = textureSample(base_texture, base_sampler, in.uv);
        base *= vec4(texel.rgb / max(texel.a, 1e-3), texel.a);
    }

    var normal = in.normal_and_back_sign.xyz;
    if IS_SOLID {
        let is_flat = dot(normal, normal) < 1e-8;
        let smooth_normal = normal * select(in.normal_and_back_sign.w, 1.0, is_front);
        normal = select(smooth_normal, flat_normal(in.position_and_specular.xyz), is_flat);
    }
    let lambert = max(0.0, dot(normalize_or_zero(normal), view.toward_light));
    let diffuse = in.ambient_and_diffuse.w * lambert;
    let specular = in.position_and_specular.w * sixteenth_power(lambert);
    var color = apply_light(base.rgb, saturate(in.ambient_and_diffuse.rgb + diffuse + specular));
    if MARKS_BACK_FACES && !is_front {
        color = BACK_FACE_COLOR * mix(0.55, 1.0, lambert);
    }

    if IS_CUTOUT && base.a < ALPHA_CUTOFF {
        discard;
    }
    let alpha = select(1.0, base.a * OPACITY, IS_BLENDED);
    return vec4(color * alpha, alpha);
}

fn node_matrix_rows(slot: u32) -> mat3x4<f32> {
    let first_texel = vec2((slot % SLOTS_PER_ROW) * TEXELS_PER_SLOT, slot / SLOTS_PER_ROW);
    return mat3x4(
        textureLoad(node_matrices, first_texel, 0),
        textureLoad(node_matrices, first_texel + vec2(1u, 0u), 0),
        textureLoad(node_matrices, first_texel + vec2(2u, 0u), 0),
    );
}

// The cofactor matrix keeps normals right under mirrors and under scales of zero.
fn transform_normal(rows: mat3x4<f32>, normal: vec3<f32>) -> vec3<f32> {
    // The rows are scaled to about 1 first, so that their products neither overflow nor vanish.
    let largest = largest_magnitude(max(abs(rows[0].xyz), max(abs(rows[1].xyz), abs(rows[2].xyz))));
    let scale = 1.0 / max(largest, TINY);
    let x = rows[0].xyz * scale;
    let y = rows[1].xyz * scale;
    let z = rows[2].xyz * scale;
    return normalize_or_zero(normal * mat3x3(cross(y, z), cross(z, x), cross(x, y)));
}

// Where a vertex of a point or of a normal's line moves to, in sides of a point's square.
fn offset_of_role(role: u32, normal: vec3<f32>) -> vec3<f32> {
    if role == 0u {
        return vec3(0.0);
    }
    if role == NORMAL_TIP {
        return normal * NORMAL_LENGTH;
    }
    let corner = role - FIRST_POINT_CORNER;
    return vec3(f32(corner & 1u) - 0.5, f32(corner >> 1u) - 0.5, 0.0);
}

// `levels` are the surface's ambient, diffuse and specular.
fn respond_to_light(levels: vec3<f32>, prelight: vec3<f32>, flags: u32) -> Response {
    let lighting = view.lighting;
    if (flags & UNLIT) != 0u {
        return Response(vec3(lighting.full_light), 0.0, 0.0);
    }
    if HAS_IMAGE && (flags & UNLIT_TEXTURE) != 0u {
        return Response(vec3(lighting.full_light * lighting.unlit_texture), 0.0, 0.0);
    }
    let scale = 1.0 / max(1.0, (levels.x + levels.y) * lighting.normalizes);
    return Response(
        prelight * lighting.prelight + levels.x * scale * lighting.ambient,
        levels.y * scale * lighting.diffuse,
        levels.z * lighting.specular,
    );
}

fn apply_light(base: vec3<f32>, light: vec3<f32>) -> vec3<f32> {
    let lighting = view.lighting;
    let lit = base * min(light * (1.0 / lighting.full_light), vec3(1.0));
    let whiteness = max(light.r - lighting.full_light, 0.0) * lighting.whitening;
    return mix(lit, vec3(1.0), whiteness);
}

// The normal of the triangle that is being drawn, on the side that is seen.
fn flat_normal(position: vec3<f32>) -> vec3<f32> {
    let normal = cross(normalize_or_zero(dpdx(position)), normalize_or_zero(dpdy(position)));
    // Backends differ in which way the screen's Y runs, so the cross product may point to either side.
    let toward_eye = mix(vec3(0.0, 0.0, 1.0), -position, view.is_perspective);
    return normal * sign(dot(normal, toward_eye));
}

// This is far quicker than `pow` in software.
fn sixteenth_power(x: f32) -> f32 {
    let fourth_power = x * x * x * x;
    return fourth_power * fourth_power * fourth_power * fourth_power;
}

fn largest_magnitude(v: vec3<f32>) -> f32 {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

fn normalize_or_zero(v: vec3<f32>) -> vec3<f32> {
    return v * inverseSqrt(max(dot(v, v), TINY));
}
