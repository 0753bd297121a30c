// What both solvers share. The host defines SPACE, BITS, GRID_LOW and GRID_HIGH.
#include "data.glsl"
#include "color.glsl"
#include "metric.glsl"

// Each texel answers for its own place in a table, for that texel of `questions`, or for one colour of a
// 4x4x4 block that `questions` lists.
uniform bool is_table;
uniform bool in_blocks;
uniform sampler2D questions;
uniform usampler2D cells;
uniform sampler2D candidates;
uniform int grid_depth;

ivec3 asked_node() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int number = fx_listed_number(texel);
    ivec3 asked = fx_to_bytes(texelFetch(questions, is_table ? ivec2(0) : in_blocks ? fx_listed_texel(number >> 6) : texel, 0).rgb);
    if (in_blocks) asked = asked << 2 | ivec3(number, number >> 2, number >> 4) & 3;
    return is_table ? fx_cube_node(texel, BITS) : asked;
}

// The first and one past the last of the candidates that can matter at this point.
ivec2 candidate_span(vec3 point) {
    ivec3 cell = ivec3(clamp((point - GRID_LOW) * (64.0 / (GRID_HIGH - GRID_LOW)), 0.0, 63.0)) >> 6 - grid_depth;
    return ivec2(texelFetch(cells, fx_slot(((cell.x << grid_depth) + cell.y << grid_depth) + cell.z), 0).xy);
}

// A candidate is its place in the space, and what to answer with. The earlier one wins a tie.
vec4 nearest_candidate(vec3 point, ivec2 span, out float second_least) {
    vec4 best = vec4(0.0);
    float least = second_least = 1e30;
    for (int index = span.x; index < span.y; index++) {
        vec4 candidate = texelFetch(candidates, fx_slot(index), 0);
        float gap = squared_distance(SPACE, point, candidate.xyz);
        second_least = min(second_least, max(gap, least));
        if (gap < least) {
            least = gap;
            best = candidate;
        }
    }
    return best;
}
