// Snaps each numbered region of a mask to its own small palette, for cel shading.
uniform sampler2D palettes; // [regions] A palette for each region number, such as {1: gameboy}. Other regions are left alone.
uniform sampler2D mask; // [image, mask] Region numbers as greys. Default: the game's `display.mask`.
uniform float amount = 1.0; // [0, 1] 0 is the picture, so that a flash can ease out. In between it blends, or with a dither changes some of the pixels.
#include "dither.glsl"
#include "region.glsl"
#pragma prepare regions(palettes)
// Each region's entries in Oklab, with the colour, or -1 for a region that has no palette.
uniform sampler2D entries; // [prepared]
uniform int entry_count; // [prepared]

vec4 effect(vec4 color) {
    int first = region_at(mask, screen_uv) * entry_count;
    vec3 lab = to_oklab(color.rgb);
    float least = 1e30, chosen = -1.0;
    for (int index = 0; index < entry_count; index++) {
        vec4 entry = palette_color(entries, first + index);
        float gap = dot(entry.xyz - lab, entry.xyz - lab);
        if (gap < least) {
            least = gap;
            chosen = entry.w;
        }
    }
    float share = fx_dithers() ? mix(amount, step(fx_pattern(), amount), strength) : amount;
    return chosen < 0.0 ? color : vec4(mix(color.rgb, fx_unpack(int(chosen)), share), color.a);
}
