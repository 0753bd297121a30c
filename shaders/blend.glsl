// Blends from one palette to another, by hand or over time. Pixels snap to `from` first.
uniform sampler2D from; // [palette] The colours at the start.
uniform sampler2D to; // [palette] The colours at the end.
uniform float amount; // [0, 1, optional] How far it has gone. Give this to drive it yourself, or leave it out to use the clock.
uniform float duration = 2.0; // [0.01, 3600] Seconds from start to end.
uniform float start = 0.0; // The time at which it begins, in seconds.
uniform int repeat = 0; // {once, loop, bounce} What happens at the end.
uniform int pair = 0; // {auto, index, lightness, nearest} How partners are found, as in swap.
#include "nearest.glsl"
#pragma prepare partners
uniform sampler2D partners; // [prepared]

float progress() {
    float laps = max(time - start, 0.0) / duration;
    if (amount_given) return amount;
    if (repeat == REPEAT_LOOP) return fract(laps);
    return repeat == REPEAT_BOUNCE ? 1.0 - abs(1.0 - mod(laps, 2.0)) : min(laps, 1.0);
}

vec4 effect(vec4 color) {
    int index = nearest_index(color.rgb);
    vec4 entry = mix(vec4(palette_color(from, index).rgb, 1.0), palette_color(partners, index), progress());
    return vec4(entry.rgb, color.a * entry.a);
}
