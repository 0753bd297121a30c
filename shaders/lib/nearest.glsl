// nearest_index(color): the nearest entry of the effect's first palette. Call it once a pixel.
#pragma prepare nearest
uniform usampler2D nearest_answers; // [prepared]
uniform usampler2D nearest_directory; // [prepared]
uniform int nearest_mode; // [prepared]
uniform int nearest_depth; // [prepared]

int nearest_index(vec3 color) {
    int bits = nearest_bits_given ? nearest_depth : 8; // a constant where it can be, which is quicker
    return int(fx_look_up(nearest_answers, nearest_directory, nearest_mode, fx_to_bytes(color) >> 8 - bits, bits).r);
}
