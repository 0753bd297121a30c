// Paints the colour key back after a chain's last effect, where it was, and wherever an opaque picture has turned transparent.
#pragma exact
#pragma screen
uniform vec3 color = vec3(1.0, 0.0, 1.0); // [color]
uniform bool is_opaque = true;
uniform sampler2D original; // [image, source]

vec4 effect(vec4 pixel) {
    vec4 before = textureLod(original, fx_target_position * fx_original_map.xy + fx_original_map.zw, 0.0);
    ivec3 key = fx_to_bytes(color), bytes = fx_to_bytes(pixel.rgb);
    if (pixel.a < 0.5 && (is_opaque || fx_to_bytes(before.rgb) == key)) return vec4(color, before.a);
    // An effect may land on the key by chance, which would leave a hole in the art.
    bytes.g ^= int(bytes == key);
    return vec4(vec3(bytes) / 255.0, is_opaque ? 1.0 : pixel.a);
}
