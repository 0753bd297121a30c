// Brightness, contrast, saturation, hue and gamma, in that order. Put it before a palette effect.
#pragma first
uniform float brightness = 0.0; // [-1, 1] Added to every channel.
uniform float contrast = 1.0; // [0, 4] Spreads values away from mid grey.
uniform float saturation = 1.0; // [0, 4] 0 is grey; above 1 is more vivid.
uniform float hue = 0.0; // [-360, 360] Turns the colour wheel, in degrees.
uniform float gamma = 1.0; // [0.1, 5] Above 1 lightens the mid-tones and keeps black and white.

vec3 turned(vec3 color, float turns) {
    vec3 grey = vec3((color.r + color.g + color.b) / 3.0);
    return grey + (color - grey) * wave(turns) + (color.brg - color.gbr) * (wave(turns - 0.25) * 0.57735027);
}

vec4 effect(vec4 color) {
    vec3 rgb = (color.rgb + brightness - 0.5) * contrast + 0.5;
    rgb = turned(mix(vec3(luminance(rgb)), rgb, saturation), hue / 360.0);
    return vec4(mix(vec3(0.0), pow(clamp(rgb, 1e-6, 1.0), vec3(1.0 / gamma)), greaterThan(rgb, vec3(0.001))), color.a);
}
