// A handheld's screen: a grid between the pixels, and ghosts of earlier frames.
#pragma size upscale
#pragma buffer trail 1
uniform float grid = 0.3; // [0, 1] How strongly the grid shows.
uniform vec3 grid_color = vec3(0.0); // [color] The colour between the pixels.
uniform float ghosting = 0.4; // [0, 0.95] How much of the previous frame remains.
#include "bleed.glsl"
#include "stripes.glsl"

vec4 draw_trail(vec2 uv) {
    vec4 now = bled_source(uv);
    if (first_frame) return now;
    vec4 before = read_buffer(previous_trail, uv);
    // A transparent pixel has no colour of its own to mix in.
    if (before.a == 0.0) before.rgb = now.rgb;
    if (now.a == 0.0) now.rgb = before.rgb;
    // Rounded towards the present, so that a ghost always dies away.
    return now + trunc((before - now) * 255.0 * ghosting) / 255.0;
}

vec4 effect(vec2 uv) {
    vec4 color = read_buffer(trail, sharp_uv(uv));
    vec2 scale = output_size / game_size, position = output_position + fx_shift * scale;
    float cell = (1.0 - stripes(position.x, scale.x, 0.2)) * (1.0 - stripes(position.y, scale.y, 0.2));
    // Under two output pixels a cell there is no room for a line.
    float room = step(1.999, min(scale.x, scale.y));
    return vec4(mix(color.rgb, grid_color, grid * (1.0 - cell) * room), color.a);
}
