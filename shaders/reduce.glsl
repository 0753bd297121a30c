// Keeps the best few colours for the running picture, as a console with a small colour table did.
#pragma exact
uniform int colors = 16; // [1, 512] The most colours shown at once.
uniform ivec4 bits = ivec4(8, 8, 8, 0); // [bits] The depth that the colours come from: one number, or three for red, green and blue.
#pragma prepare reduce(cut, colors, bits, dither)
#pragma prepare nearest(chosen, nearest_bits=nearest_bits)
#pragma prepare mixing(chosen, dither)
uniform sampler2D chosen; // [prepared]
#include "choose.glsl"

vec3 at_depth(vec3 color) {
    vec3 steps = vec3((ivec3(1) << bits.rgb) - 1);
    return floor(floor(color * steps + 0.5) * 255.0 / steps + 0.5) / 255.0;
}

vec4 draw_cut(vec2 uv) {
    vec4 color = fx_to_8_bits(source(uv));
    return vec4(at_depth(color.rgb), color.a);
}

vec4 effect(vec4 color) {
    vec3 cut = at_depth(color.rgb);
    return vec4(choose(chosen, dither == DITHER_NONE ? cut : mix(cut, color.rgb, strength)), color.a);
}
