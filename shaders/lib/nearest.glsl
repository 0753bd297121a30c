// nearest_index(color): the nearest entry of the effect's first palette. Call it once a pixel.
#pragma prepare nearest
uniform usampler2D nearest_answers; // [prepared]
uniform int nearest_mode; // [prepared]
// An effect whose colours are cut to fewer bits can ask for a smaller table.
#ifndef NEAREST_BITS
#define NEAREST_BITS 8
#endif

int nearest_index(vec3 color) {
    ivec3 node = fx_to_bytes(color) >> (8 - NEAREST_BITS);
    fx_tap(nearest_mode == FX_TAP, vec4(vec3(node) * (1.0 / 255.0), 1.0));
    ivec2 texel = nearest_mode != FX_TABLE ? ivec2(fx_target_position) : fx_cube_texel(node, NEAREST_BITS);
    return int(texelFetch(nearest_answers, texel, 0).r);
}
