// Averages the four samples of each pixel.

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

// One triangle that covers the picture.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn average(@builtin(position) place: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<u32>(place.xy);
    return (textureLoad(samples, pixel, 0) + textureLoad(samples, pixel, 1)
        + textureLoad(samples, pixel, 2) + textureLoad(samples, pixel, 3)) / 4.0;
}
