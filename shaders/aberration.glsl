// Pulls red and blue apart, like a cheap lens or a badly converged tube.
#pragma screen
uniform float amount = 1.0; // [0, 16] How far red and blue each move, in game pixels.
uniform int direction = 0; // {radial, horizontal} radial grows from the centre to the sides; horizontal is the same everywhere.

vec4 effect(vec2 uv) {
    vec2 shift = direction == DIRECTION_RADIAL ? (uv * 2.0 - 1.0) / game_size.x : vec2(1.0 / game_size.x, 0.0);
    vec4 here = source(uv), red = source_smooth(uv - shift * amount), blue = source_smooth(uv + shift * amount);
    return vec4(mix(here.r, red.r, red.a), here.g, mix(here.b, blue.b, blue.a), here.a);
}
