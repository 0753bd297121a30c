// Dark lines between the game's rows, evenly spaced at any window size.
#pragma size output
uniform float strength = 0.3; // [0, 1] How dark the lines are.
uniform float width = 0.4; // [0.1, 0.9] The part of each row that a line covers.
#include "stripes.glsl"

vec4 effect(vec4 color) {
    float scale = output_size.y / game_size.y, line = stripes(output_position.y + fx_shift.y * scale, scale, width);
    return vec4(color.rgb * (1.0 - strength * line), color.a);
}
