// Maps lightness onto the whole palette from dark to light, as a four-green screen needs.
#pragma exact
uniform sampler2D palette; // [palette] The colours to use, in any order.
uniform float black = 0.0; // [0, 1] The lightness that gets the darkest colour.
uniform float white = 1.0; // [0, 1] The lightness that gets the lightest colour.
#include "dither.glsl"
#pragma prepare shades(palette)
uniform sampler2D shades; // [prepared]
uniform int shade_count; // [prepared]

vec4 effect(vec4 color) {
    // The grey that is as bright, taking light as the square.
    float lightness = sqrt(luminance(color.rgb * color.rgb));
    float place = clamp((lightness - black) / max(white - black, 0.001), 0.0, 1.0) * float(shade_count - 1);
    int index = int(place + mix(0.5, 1.0 - threshold(), strength));
    return vec4(palette_color(shades, min(index, shade_count - 1)).rgb, color.a);
}
