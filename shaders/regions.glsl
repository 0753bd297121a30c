// Snaps each numbered region of a mask to its own small palette, for cel shading.
#pragma exact
uniform sampler2D palettes; // [regions] A palette for each region number, such as {1: gameboy}. Other regions are left alone.
uniform sampler2D mask; // [image, mask] Region numbers as greys. Default: the game's `display.mask`.
#pragma prepare regions(palettes)
// Each region's entries in Oklab, with the colour, or -1 for a region that has no palette.
uniform sampler2D entries; // [prepared]
uniform int entry_count; // [prepared]

vec4 effect(vec4 color) {
    ivec3 painted = fx_to_bytes(texture(mask, screen_uv).rgb);
    int first = max(painted.r, max(painted.g, painted.b)) * entry_count;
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
    return chosen < 0.0 ? color : vec4(fx_unpack(int(chosen)), color.a);
}
