// Keeps the best few colours for the running picture, as a console with a small colour table did.
#pragma exact
uniform int colors = 16; // [1, 512] The most colours shown at once.
uniform ivec4 bits = ivec4(8, 8, 8, 0); // [bits] The depth that the colours come from: one number, or three for red, green and blue.
#pragma prepare reduce
uniform sampler2D chosen; // [prepared]
uniform int reduce_mode; // [prepared]
uniform int table_bits; // [prepared]
#define NEAREST_BITS table_bits
#include "choose.glsl"

vec4 effect(vec4 color) {
    vec3 steps = vec3((ivec3(1) << bits.rgb) - 1);
    vec3 cut = floor(floor(color.rgb * steps + 0.5) * 255.0 / steps + 0.5) / 255.0;
    fx_tap(reduce_mode == FX_TAP, vec4(cut, color.a));
    return vec4(choose(chosen, dither == DITHER_NONE ? cut : mix(cut, color.rgb, strength)), color.a);
}
