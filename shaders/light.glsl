// Lights the picture by stepping each colour down its ramp in the palette, so that shadows look drawn.
#pragma exact
uniform float ambient = 0.5; // [0, 1] The light that is everywhere. At 1 nothing changes, and 0 is the palette's darkest colour.
uniform vec3 ambient_color = vec3(1.0); // [color] Its tint, such as 6080ff for moonlight.
uniform vec3 points[64]; // [x=80, y=60, radius=56, color] Round lights, in game pixels from the top left. One with no colour is white.
uniform sampler2D map; // [image, optional] More light, as a picture that is stretched over the game's. Black adds none.
uniform int bands = 4; // [1, 16] How many steps lead from the ambient light to full light.
uniform float seam = 4.0; // [0, 16] The width of the dither where two bands meet, in game pixels.
uniform sampler2D palette; // [palette] The colours whose ramps are followed. Pixels snap to it first.
#pragma prepare lighting(palette)
#pragma prepare nearest(unlit)
#pragma buffer nearby 0.125 nearest
#include "nearest.glsl"
#include "bayer.glsl"
#include "world.glsl"
uniform sampler2D lit; // [prepared]

const float LEVELS = 16.0, TINT_STEPS = 4.0; // as in palette/lighting.py
const float TINTS_A_SIDE = 2.0 * TINT_STEPS + 1.0;
const float TILE_REACH = 6.0; // no pixel is farther from the middle of its texel of `nearby`

// The light at this pixel. Only the two strongest sources colour it, so that overlaps have three clean zones.
float level = 0.0, slope = 0.0;
vec4 strongest = vec4(0.0), runner_up = vec4(0.0);

float brightest(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

void rank(vec3 light, float share) {
    vec4 source = vec4(light, share);
    runner_up = share > strongest.a ? strongest : share > runner_up.a ? source : runner_up;
    strongest = share > strongest.a ? source : strongest;
}

// Which points can reach a tile, so that no pixel tries them all. Points 32 apart share a bit.
vec4 draw_nearby(vec2 uv) {
    int bits = 0;
    for (int index = 0; index < points_size; index++) {
        vec3 point = points[index];
        bits |= int(length(max(abs(uv * game_size - point.xy) - TILE_REACH, 0.0)) < point.z) << (index & 31);
    }
    return vec4(ivec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255) / 255.0;
}

void add_points() {
    uvec4 bytes = uvec4(ivec4(read_buffer(nearby, screen_uv) * 255.0 + 0.5));
    uint bits = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    float sum = 0.0, steepness = 0.0;
    int later = 0, paired = points_size - 32;
    do {
        uint lowest = bits & -bits; // its exponent as a float tells which bit it is
        int index = ((floatBitsToInt(float(int(lowest))) >> 23) + 1 & 31) + later;
        vec3 point = points[index], light = points_color[index];
        float inverse = 1.0 / max(point.z, 1e-3);
        vec2 gap = (game_position - point.xy) * inverse;
        float share = max(sign(point.z) - dot(gap, gap), 0.0);
        share *= share * brightest(light);
        sum += share;
        steepness += share * inverse;
        rank(light, share);
        later = index < paired ? 32 : 0;
        bits ^= later == 0 ? lowest : 0u;
    } while (bits != 0u);
    // The sum joins neighbouring pools smoothly, and this curve spaces one pool's bands evenly.
    level = (sum + sqrt(sum)) * 0.5;
    slope = steepness / max(sum, 1e-9);
}

vec3 map_texel(ivec2 texel) {
    vec4 painted = texelFetch(map, clamp(texel, ivec2(0), textureSize(map, 0) - 1), 0);
    return painted.rgb * painted.a;
}

void add_map(float gain, float nudge) {
    vec2 scale = vec2(textureSize(map, 0)) / game_size, place = game_position * scale - 0.5, part = fract(place);
    ivec2 corner = ivec2(floor(place));
    vec3 top = map_texel(corner), top_right = map_texel(corner + ivec2(1, 0));
    vec3 bottom = map_texel(corner + ivec2(0, 1)), bottom_right = map_texel(corner + 1);
    vec3 across = mix(top_right - top, bottom_right - bottom, part.y) * scale.x;
    top = mix(top, top_right, part.x);
    bottom = mix(bottom, bottom_right, part.x);
    vec3 light = mix(top, bottom, part.y), down = (bottom - top) * scale.y;
    vec3 filled = min(light * gain, 1.0);
    float share = (brightest(filled) - brightest(-filled)) * 0.5; // so a painted colour shows, short of full light
    level += share;
    slope += length(vec2(brightest(abs(across)), brightest(abs(down)))) * gain;
    vec3 change = dot(across, across) > dot(down, down) ? across : down;
    // Where it gives full light, as on something that glows, no point tints that.
    rank(max(light + nudge * clamp(change, -0.02, 0.02), 0.0), share < 1.0 ? share * share : 100.0);
}

vec4 under(int entry, vec3 light, float amount) {
    float vividness = TINT_STEPS * min(2.5 - 2.5 * ambient, 1.0); // daylight washes colours out, so dawn has no jump
    vec2 tint = floor((light.rb - light.g) * vividness / max(brightest(light), 1e-6) + TINT_STEPS + 0.5);
    float ramp = (float(entry) * TINTS_A_SIDE + tint.x) * TINTS_A_SIDE + tint.y;
    return palette_color(lit, int(ramp * (LEVELS + 1.0) + floor(amount * LEVELS + 0.5)));
}

vec4 effect(vec4 color) {
    float nudge = (bayer(world_pixel(), 1) - 0.5) * seam; // in pixels, so that even light is never dithered
    float count = float(bands);
    add_points();
    if (map_given) add_map(1.0 / max(1.0 - ambient, 1e-3), nudge);
    float shift = clamp(nudge * slope * count, -0.45, 0.45);
    float band = min(floor(level * count + shift + 0.5) * (1.0 / count), 1.0);
    // The weaker source counts from 0.3 of the stronger, and the shift gives that border a seam too.
    bool is_shared = runner_up.a > strongest.a * (0.3 + shift * (1.25 + 1.5 * shift));
    int entry = nearest_index(color.rgb);
    // A tint may not make a pixel darker than the shadow round it. Alpha ranks their lightness.
    vec4 shadow = under(entry, ambient_color, ambient);
    vec4 shone = under(entry, strongest.rgb + (is_shared ? runner_up.rgb : vec3(0.0)), mix(ambient, 1.0, band));
    vec3 result = mix(shadow.rgb, shone.rgb, bvec3(all(bvec2(band > 0.0, shone.a >= shadow.a))));
    return vec4(mix(result, color.rgb, bvec3(ambient == 1.0)), color.a);
}
