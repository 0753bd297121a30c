// Blends from one palette to another, by hand or over time. Pixels snap to `from` first.
uniform sampler2D from; // [palette] The colours at the start.
uniform sampler2D to; // [palette] The colours at the end.
uniform float amount; // [0, 1, optional] How far it has gone. Give this to drive it yourself, or leave it out to use the clock.
uniform float duration = 2.0; // [0.01, 3600] Seconds from start to end.
uniform float start = 0.0; // The time at which it begins, in seconds.
uniform int repeat = 0; // {once, loop, bounce} What happens at the end.
uniform int pair = 0; // {auto, index, lightness, nearest} How partners are found, as in swap.
#pragma clock laps period=duration start=start
#include "nearest.glsl"
#pragma prepare nearest(from)
#pragma prepare partners(from, to, pair)
uniform sampler2D partners; // [prepared]

float progress() {
    if (amount_given) return amount;
    if (laps < 0) return 0.0;
    if (repeat == REPEAT_LOOP) return laps_fraction;
    if (repeat == REPEAT_BOUNCE) return (laps & 1) == 0 ? laps_fraction : 1.0 - laps_fraction;
    return laps == 0 ? laps_fraction : 1.0;
}

vec4 effect(vec4 color) {
    int index = nearest_index(color.rgb);
    vec4 entry = mix(vec4(palette_color(from, index).rgb, 1.0), palette_color(partners, index), progress());
    return vec4(entry.rgb, color.a * entry.a);
}
