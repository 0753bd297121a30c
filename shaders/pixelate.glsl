// Makes the pixels bigger. The blocks scroll with `display.camera`.
uniform int size = 4; // [1, 256] The side of a block, in game pixels.
uniform bool average = false; // Blend each block, instead of keeping the colour at its centre.
#include "world.glsl"

vec4 effect(vec2 uv) {
    // Whole blocks come off in integers, to leave a number that a float holds. % would be slower.
    ivec2 place = world_pixel();
    place -= ivec2(vec2(place) / float(size)) * size;
    ivec2 corner = game_pixel - place + ivec2(floor((vec2(place) + 0.5) / float(size))) * size;
    if (!average) return source_pixel(corner + size / 2);
    // Sixteen samples, which for blocks of 2 and 4 is every pixel.
    vec4 sum = vec4(0.0);
    for (int index = 0; index < 16; index++) {
        vec4 color = source_pixel(corner + ivec2((vec2(index & 3, index >> 2) + 0.5) * float(size) / 4.0));
        sum += vec4(color.rgb * color.rgb, 1.0) * (color.a + 1e-6);
    }
    return vec4(sqrt(sum.rgb / sum.a), sum.a / 16.0);
}
