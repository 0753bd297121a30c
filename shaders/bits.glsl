// Cuts each channel to fewer bits, as older hardware did.
#pragma exact
uniform ivec4 bits = ivec4(5, 5, 5, 0); // [bits] Bits a channel, 1 to 8: one number, three for red, green and blue, or four to include alpha.
uniform int rounding = 0; // {nearest, floor} nearest gives exactly 2^bits levels; floor is the classic floor(c * 2^bits) / 2^bits.
#include "dither.glsl"

vec4 effect(vec4 color) {
    vec4 steps = max(vec4(ivec4(1) << bits) - (rounding == ROUNDING_FLOOR ? 0.0 : 1.0), 1.0);
    vec4 size = 255.0 / steps, bytes = floor(color * 255.0 + 0.5);
    vec4 level = floor(color * steps + (rounding == ROUNDING_FLOOR ? 0.001 : 0.5));
    if (fx_dithers()) {
        // The share of the upper level is found in linear light, where the eye mixes the two.
        vec4 under = min(floor(color * steps), steps - 1.0);
        vec4 low = floor(under * size + 0.5), high = floor((under + 1.0) * size + 0.5);
        vec4 wanted = mix(floor(level * size + 0.5), bytes, strength);
        vec3 low_light = roughly_linear(low.rgb / 255.0), high_light = roughly_linear(high.rgb / 255.0);
        vec4 reached = vec4(roughly_linear(wanted.rgb / 255.0) - low_light, wanted.a - low.a);
        level = under + vec4(greaterThan(reached, fx_pattern() * vec4(high_light - low_light, high.a - low.a)));
    }
    vec4 result = floor(level * size + 0.5) / 255.0;
    return vec4(result.rgb, bits.a == 0 ? color.a : result.a);
}
