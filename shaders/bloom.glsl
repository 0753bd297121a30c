// Lets bright parts glow onto their surroundings.
#pragma screen
#pragma buffer bright 0.5
#pragma buffer across 0.5
#pragma buffer glow 0.5
uniform float strength = 0.6; // [0, 4] How strong the glow is.
uniform float threshold = 0.7; // [0, 1] How bright a pixel must be to glow.
uniform float radius = 8.0; // [1, 16] How far the glow reaches, in game pixels.
#include "blur.glsl"

vec4 draw_bright(vec2 uv) {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec4 color = source(uv + (vec2(corner & 1, corner >> 1) - 0.5) / game_size);
        float level = mix(luminance(color.rgb), max(color.r, max(color.g, color.b)), 0.5);
        sum += roughly_linear(color.rgb) * color.a * smoothstep(threshold, threshold * 0.5 + 0.501, level);
    }
    return vec4(sqrt(sum / 4.0), 1.0);
}

vec4 draw_across(vec2 uv) {
    return blurred(bright, uv, vec2(radius, 0.0));
}

vec4 draw_glow(vec2 uv) {
    return blurred(across, uv, vec2(0.0, radius));
}

// A screen blend in light taken as the square, which adds to the dark and never clips.
vec4 effect(vec4 color) {
    vec3 root = read_buffer(glow, screen_uv).rgb, light = color.rgb * color.rgb;
    return vec4(sqrt(mix(light, vec3(1.0), min(root * root * strength, 1.0))), color.a);
}
