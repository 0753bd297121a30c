// Rotates ranges of palette entries over time, for water and fire. Pixels snap to the palette first.
uniform sampler2D ranges; // [ranges] Pairs of first and last entry, from 0, such as [[8, 10]]; last before first runs backwards. Default: the whole palette.
uniform float speed = 6.0; // [-60, 60] Steps a second.
uniform sampler2D palette; // [palette] The entries to rotate.
#pragma clock steps rate=speed
#include "nearest.glsl"
#pragma prepare orbits(palette, ranges)
// For each entry: the start of its range, the range's length, and its direction.
uniform sampler2D orbits; // [prepared]

vec4 effect(vec4 color) {
    int index = nearest_index(color.rgb);
    vec3 orbit = palette_color(orbits, index).xyz;
    int count = steps + int(steps_fraction >= 0.999);
    // Whole turns come off in integers, to leave a number that a float holds. % would be slower.
    float moved = float(count - int(float(count) / orbit.y) * int(orbit.y));
    vec4 entry = palette_color(palette, int(orbit.x + mod(float(index) - orbit.x - orbit.z * moved + 0.5, orbit.y)));
    return vec4(entry.rgb, color.a * entry.a);
}
