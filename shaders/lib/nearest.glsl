// nearest_index(color): the nearest entry of the effect's first palette. Call it once a pixel.
#pragma prepare nearest
uniform usampler2D nearest_answers; // [prepared]
uniform bool nearest_by_pixel; // [prepared]
uniform bool nearest_tap; // [prepared]

int nearest_index(vec3 color) {
    ivec3 bytes = fx_to_bytes(color);
    if (nearest_tap) fx_tapped = vec4(vec3(bytes) * (1.0 / 255.0), 1.0);
    ivec2 texel = nearest_by_pixel ? ivec2(output_position) : fx_cube_texel(bytes, 8);
    return int(texelFetch(nearest_answers, texel, 0).r);
}
