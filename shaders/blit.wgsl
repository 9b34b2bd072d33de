// Copies the 3D view's picture into the viewport, pixel for pixel.

// Whether the window encodes what is written to it, although the picture is display-encoded already.
override IS_SRGB: bool;

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Varyings {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) texel: vec2<f32>,
}

// One triangle that covers the viewport.
@vertex
fn vertex_main(@builtin(vertex_index) corner: u32) -> Varyings {
    let uv = vec2(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    let clip_position = vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    return Varyings(clip_position, uv * vec2<f32>(textureDimensions(picture)));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4<f32> {
    let color = textureLoad(picture, vec2<u32>(in.texel), 0);
    if IS_SRGB {
        let linear = select(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92, color.rgb <= vec3(0.04045));
        return vec4(linear, color.a);
    }
    return color;
}
