// nearest_index(color): the nearest entry of the effect's first palette. Call it once a pixel.
#pragma prepare nearest
uniform usampler2D nearest_answers; // [prepared]
uniform usampler2D nearest_directory; // [prepared]
uniform int nearest_mode; // [prepared]
// An effect that gives the provider `nearest_bits`, for a smaller table, defines this as the same.
#ifndef NEAREST_BITS
#define NEAREST_BITS 8
#endif

int nearest_index(vec3 color) {
    ivec3 node = fx_to_bytes(color) >> (8 - NEAREST_BITS);
    return int(fx_look_up(nearest_answers, nearest_directory, nearest_mode, node, NEAREST_BITS).r);
}
