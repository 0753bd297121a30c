// Fades towards black, white or any colour without leaving the palette.
#pragma exact
uniform float amount = 0.5; // [0, 1] 0 is the picture and 1 is all one colour.
uniform vec3 color = vec3(0.0); // [color] What to fade towards.
uniform sampler2D palette; // [palette] The colours to fade through.
#include "choose.glsl"

vec4 effect(vec4 pixel) {
    return vec4(choose(palette, fx_to_8_bits(vec4(mix(pixel.rgb, color, amount), 1.0)).rgb), pixel.a);
}
