// choose(palette, color): the nearest palette colour or, with a dither, this pixel's part of a mix.
#include "nearest.glsl"
#include "dither.glsl"
#pragma prepare mixing
uniform usampler2D mixing_answers; // [prepared]
uniform usampler2D mixing_directory; // [prepared]
uniform int mixing_mode; // [prepared]

vec3 mixed(vec3 color) {
    ivec3 node = ivec3(clamp(color, 0.0, 1.0) * 63.0 + 0.5);
    uvec4 plan = fx_look_up(mixing_answers, mixing_directory, mixing_mode, node, 6);
    uint here = uint(int(fx_pattern() * 255.0)) << 24 | 0xffffffu;
    return fx_unpack(int(here < plan.x ? plan.x : here < plan.y ? plan.y : here < plan.z ? plan.z : plan.w));
}

vec3 choose(sampler2D colors, vec3 color) {
    vec3 nearest = palette_color(colors, nearest_index(color)).rgb;
    if (dither == DITHER_NONE) return nearest;
    vec3 gap = (color - nearest) * strength, part = mixed(nearest + gap);
    // A palette colour stays as it is, though the plans are on a coarser grid.
    return dot(gap, gap) < 1e-6 || !fx_dithers() ? nearest : part;
}
