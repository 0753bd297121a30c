// A picture tube: curved glass, beams, a phosphor mask and glow, at the picture's own brightness.
#pragma size upscale
#pragma curvature curvature
#pragma buffer small 0.25
#pragma buffer halo 0.25
#pragma buffer lit 1
uniform float curvature = 0.05; // [0, 0.5] How much the glass bulges.
uniform float scanlines = 0.7; // [0, 1] How dark it gets between the beams.
uniform int mask = 0; // {aperture, slot, shadow, none} The pattern of the phosphors.
uniform float mask_strength = 0.25; // [0, 1] How strongly the phosphors show.
uniform float glow = 0.25; // [0, 1] How much light scatters in the glass.
uniform float softness = 0.4; // [0, 1] How much each pixel bleeds along its row.
#include "bleed.glsl"

// The buffers hold the square root of linear light.
vec4 draw_small(vec2 uv) {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec4 color = source_smooth(uv + (vec2(corner & 1, corner >> 1) * 2.0 - 1.0) / game_size);
        sum += roughly_linear(color.rgb) * color.a;
    }
    return vec4(sqrt(sum / 4.0), 1.0);
}

vec4 draw_halo(vec2 uv) {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec3 root = read_buffer(small, uv + (vec2(corner & 1, corner >> 1) * 6.0 - 3.0) / game_size).rgb;
        sum += root * root;
    }
    return vec4(sqrt(sum / 4.0), 1.0);
}

vec4 draw_lit(vec2 uv) {
    vec4 color = bled_source(uv);
    vec3 root = read_buffer(halo, uv).rgb;
    return vec4(sqrt(mix(to_linear(color.rgb), root * root, glow * 0.35)), color.a);
}

// Each channel's light here over its mean, less one. Whole output pixels, so it cannot beat.
vec3 phosphors() {
    if (mask == MASK_NONE) return vec3(0.0);
    vec2 pixel = floor(output_position);
    float across = pixel.x + (mask == MASK_SHADOW ? 1.5 * mod(pixel.y, 2.0) : 0.0);
    vec3 stripe = 1.0 - 4.0 * abs(fract((across - vec3(0.0, 1.0, 2.0)) / 3.0 + 0.5) - 0.5);
    stripe = (stripe - (mask == MASK_SHADOW ? 0.0 : 1.0 / 9.0)) * (mask == MASK_SHADOW ? 1.0 : 1.125);
    if (mask != MASK_SLOT) return stripe;
    float bridge = step(mod(pixel.y + 2.0 * floor((pixel.x + 0.5) / 3.0), 4.0), 0.5);
    return (1.0 + stripe) * (1.125 - 0.5 * bridge) - 1.0;
}

// Within a third of an 8-bit step of to_srgb(root * root), without a pow.
vec3 encoded(vec3 root) {
    vec3 curve = -0.036995 + root * (1.447763 + root * (-0.944354 + root * (0.842131 + root * -0.309295)));
    return mix(curve, root * root * 12.92, lessThan(root, vec3(0.056)));
}

vec4 effect(vec2 uv) {
    uv = bent(uv, curvature);
    vec2 position = uv * game_size + fx_shift, scale = output_size / game_size;

    vec2 edge = floor(position + 0.5);
    vec2 sharpness = vec2(scale.x / (1.0 + softness * max(scale.x - 1.0, 0.0)), scale.y);
    vec4 color = read_buffer(lit, (edge - fx_shift + clamp((position - edge) * sharpness, -0.5, 0.5)) / game_size);
    vec3 light = color.rgb * color.rgb;

    // The beam is a pure wave, which fades out before the output's pixels are too few to carry it.
    float depth = scanlines * (curvature == 0.0 && abs(scale.y - 2.0) < 0.001 ? 1.0 : clamp(scale.y - 2.0, 0.0, 1.0));
    float beam = depth * wave(position.y - 0.5 + 0.5 / scale.y);
    vec3 swing = (1.0 + beam) * (1.0 + mask_strength * phosphors()) - 1.0;
    float peak = (1.0 + depth) * (1.0 + (mask == MASK_NONE ? 0.0 : mask_strength)) - 0.999;
    // The swing averages zero, and shrinks where it would clip: bright beams grow wider, as on a tube.
    light += swing * min(light, (1.12 - light) / peak);

    vec2 inside = clamp(min(uv, 1.0 - uv) * output_size + 0.5, 0.0, 1.0);
    return vec4(encoded(sqrt(clamp(light, 0.0, 1.0) * inside.x * inside.y)), color.a);
}
