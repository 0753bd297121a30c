// Puts the picture under a coloured light, for dusk and night. Put it before a palette effect.
#pragma first
uniform vec3 color = vec3(1.0); // [color] The light's colour, which multiplies the picture's. White changes nothing.
uniform float temperature = 0.0; // [-1, 1] Below 0 is cooler and above is warmer, at the same brightness.
uniform float fading = 0.0; // [0, 1] How much things lose their own colours first, as they do by moonlight.
uniform float amount = 1.0; // [0, 1] How much of all this to apply.

vec4 effect(vec4 pixel) {
    vec3 warmth = exp2(temperature * vec3(0.35, 0.0, -0.55));
    vec3 faded = mix(pixel.rgb, vec3(luminance(pixel.rgb)), fading);
    return vec4(mix(pixel.rgb, min(faded * color * warmth / luminance(warmth), 1.0), amount), pixel.a);
}
