// Shimmers like hot air or water. It moves whole pixels sideways, so it adds no colours.
uniform float strength = 1.0; // [0, 16] How far pixels move, in game pixels. 0 is off.
uniform float speed = 1.0; // [-10, 10] Waves a second. They rise, or below 0 they sink.
uniform float wavelength = 16.0; // [2, 256] From one wave to the next, in game pixels.
uniform float top = 0.0; // The first row that moves, such as a water line.
uniform float bottom = 16384.0; // The last row that moves.
uniform int region; // [0, 255, optional] Only where the mask has this region number, as in `regions`.
uniform sampler2D mask; // [image, mask] Only where this image is not black. Without it, `region` reads the game's `display.mask`.
#pragma clock waves rate=speed
#include "displace.glsl"
#include "region.glsl"
#include "world.glsl"

bool is_hazy(vec2 uv) {
    if (region_given) return region_at(mask, uv) == region;
    return !mask_given || region_at(mask, uv) > 0;
}

// A wave with so many crests to a wavelength, across and down, that runs at so many eighths of `speed`.
// Its phase is kept in integers, which wrap once a turn, so it is as exact far from the origin as near it.
float ripple(vec2 crests, int eighths) {
    uvec2 turned = uvec2(world_pixel()) * uvec2(ivec2(round(crests * 4096.0 / wavelength)));
    float place = float(int(turned.x + turned.y) & 4095) / 4096.0;
    return wave(place + (float(waves & 7) + waves_fraction) * float(eighths) / 8.0);
}

vec4 effect(vec2 uv) {
    float sway = 0.7 * ripple(vec2(0.125, 1.0), 8) + 0.3 * ripple(vec2(-0.25, 1.625), 5);
    vec2 moved = displaced(uv, vec2(strength * sway, 0.0));
    bool is_in_band = float(game_pixel.y) >= top && float(game_pixel.y) <= bottom;
    // Both ends must be inside, or the shore would be dragged into the water.
    return source(is_in_band && is_hazy(uv) && is_hazy(moved) ? moved : uv);
}
