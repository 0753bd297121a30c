// Covers a frame with what is left of an earlier one. Each game pixel is wholly one or the other.
#include "bayer.glsl"

uniform sampler2D earlier;
uniform int kind; // as KINDS in render/transition.py
uniform float progress;
uniform vec2 cells; // the game's size
uniform vec2 centre; // of the iris, in game pixels
noperspective in vec2 fx_source_here;
noperspective in vec2 fx_target_position; // in game pixels
out vec4 result;

float scattered(uvec2 cell) {
    uint bits = cell.x * 0x9e3779b1u ^ cell.y * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return float((bits ^ bits >> 13) * 0x2c1b3c6du >> 16) / 65536.0;
}

// The progress at which a game pixel changes.
float turn(vec2 cell) {
    if (kind == 0) return scattered(uvec2(cell));
    if (kind == 1) return cell.x / cells.x;
    if (kind == 2) return distance(cell, centre) / length(max(centre, cells - centre));
    return bayer(ivec2(cell), 3);
}

void main() {
    if (turn(floor(fx_target_position) + 0.5) < progress) discard;
    result = vec4(textureLod(earlier, fx_source_here, 0.0).rgb, 1.0);
}
