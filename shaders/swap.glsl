// Replaces each colour of one palette with its partner in another, or as a table of pairs says.
uniform sampler2D from; // [palette] The colours that the picture has now.
uniform sampler2D to; // [palette] The colours that replace them.
uniform int pair = 0; // {auto, index, lightness, nearest} How partners are found; auto is by position for equal lengths, else by lightness.
uniform int metric = 0; // {oklab, cielab, hsl, rgb} How the distance between colours is measured.
uniform float tolerance; // [0, 500, optional] Pixels farther than this from every colour to match are left alone; in the metric's units.
uniform bool keep_shading = false; // Match lit and shaded pixels by their hue, whatever the metric, and shade the partner alike.
uniform sampler2D pairs; // [pairs] More colours to match, before those of `from`, each with its replacement. `palettefx fit` writes these.
uniform sampler2D pins; // [pairs] Pairs of your own, which come first and which a new fit keeps.
uniform bool fitted = false; // `pairs` came from `fit`: a new fit may rewrite them, and one that leads out of `to` gives the nearest colour there instead.
#include "nearest.glsl"
#include "metric.glsl"
#pragma prepare table(from, to, pair, pairs, pins, fitted)
#pragma prepare nearest(sources, metric, keep_shading)
uniform sampler2D sources; // [prepared]
uniform sampler2D targets; // [prepared]

bool is_within_tolerance(vec3 color, vec3 match) {
    int space = keep_shading ? UNSHADED : metric;
    ivec3 first = fx_to_bytes(color), second = fx_to_bytes(match);
    float gap = squared_distance(
        space, to_space(space, first, to_linear(color)), to_space(space, second, to_linear(match)));
    float limit = tolerance * (space == HSL ? HSL_UNIT : 1.0);
    return first == second || gap <= limit * limit;
}

// Shade scales the partner's light as it scaled the match's. Extra light moves it towards white.
vec3 shaded(vec3 partner, vec3 color, vec3 match) {
    float here = luminance(to_linear(color)), plain = luminance(to_linear(match));
    vec3 light = to_linear(partner);
    float headroom = 1.0 / max(max(light.r, light.g), max(light.b, 1e-4));
    float gain = min((here + 0.002) / (plain + 0.002), headroom);
    float excess = max(here + 0.002 - gain * (plain + 0.002), 0.0) / max(1.0 - gain * plain, 1e-4);
    return to_srgb(mix(max((light + 0.002) * gain - 0.002, 0.0), vec3(1.0), min(excess, 1.0)));
}

vec4 effect(vec4 color) {
    int index = nearest_index(color.rgb);
    vec4 partner = palette_color(targets, index);
    vec3 match = palette_color(sources, index).rgb;
    if (keep_shading) partner.rgb = shaded(partner.rgb, color.rgb, match);
    if (tolerance_given && !is_within_tolerance(color.rgb, match)) return color;
    return vec4(partner.rgb, color.a * partner.a);
}
