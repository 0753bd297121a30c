// Makes the colour key transparent, before a chain's first effect.
#pragma exact
uniform vec3 color = vec3(1.0, 0.0, 1.0); // [color]

vec4 effect(vec4 pixel) {
    return vec4(pixel.rgb, fx_to_bytes(pixel.rgb) == fx_to_bytes(color) ? 0.0 : pixel.a);
}
