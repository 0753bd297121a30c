// Gives each pixel the nearest colour of the palette, or mixes palette colours with a dither.
#pragma exact
uniform sampler2D palette; // [palette] The colours to choose from.
uniform int metric = 0; // {oklab, cielab, hsl, rgb} How the distance between colours is measured.
#include "choose.glsl"
#pragma prepare nearest(palette, metric)

vec4 effect(vec4 color) {
    return vec4(choose(palette, color.rgb), color.a);
}
