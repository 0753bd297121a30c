// Lights the picture by stepping each colour down its ramp in the palette, so that shadows look drawn.
#pragma exact
uniform float ambient = 0.5; // [0, 1] The light that is everywhere. At 1 nothing changes, and 0 is the palette's darkest colour.
uniform vec3 ambient_color = vec3(1.0); // [color] Its colour, such as a blue for moonlight.
uniform vec3 points[64]; // [x=80, y=60, radius=56, color] Round lights, in game pixels from the top left. One with no colour is white.
uniform sampler2D map; // [image, optional] More light, as a picture that is stretched over the game's. Black adds none.
uniform int bands = 4; // [1, 16] How many steps lead from the ambient light to full light.
uniform float seam = 3.0; // [0, 16] The width of the dither where two bands meet, in game pixels.
uniform sampler2D palette; // [palette] The colours whose ramps are followed. Pixels snap to it first.
#pragma prepare lighting(palette)
#pragma prepare nearest(unlit)
#include "nearest.glsl"
#include "world.glsl"
uniform sampler2D lit; // [prepared]

const float LEVELS = 16.0, TINT_STEPS = 4.0; // as in palette/lighting.py

float brightest(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

vec4 under(int entry, vec3 light, float level) {
    vec2 tint = floor((light.rb - light.g) * TINT_STEPS / max(brightest(light), 1e-6) + TINT_STEPS + 0.5);
    return palette_color(lit, int(((float(entry) * 9.0 + tint.x) * 9.0 + tint.y) * (LEVELS + 1.0) + floor(level * LEVELS + 0.5)));
}

vec4 effect(vec4 color) {
    ivec2 cell = world_pixel() & 1;
    float nudge = (float((cell.x ^ cell.y) * 2 + cell.y) - 1.5) / 3.0 * seam;
    float base = ambient * brightest(ambient_color);
    vec3 light = vec3(0.0);
    for (int index = 0; index < points_size; index++) {
        vec3 point = points[index];
        float way = (distance(game_position, point.xy) + nudge) / max(point.z, 1e-6);
        light += points_color[index] * clamp(1.125 - way, 0.0, 1.0);
    }
    if (map_given) light += texture(map, screen_uv).rgb / max(1.0 - base, 1e-6);
    float band = floor(min(brightest(light), 1.0) * float(bands) + 0.5) / float(bands);
    int entry = nearest_index(color.rgb);
    vec4 shadow = under(entry, ambient_color, base), shone = under(entry, light, mix(base, 1.0, band));
    return ambient == 1.0 ? color : vec4(band > 0.0 && shone.a >= shadow.a ? shone.rgb : shadow.rgb, color.a);
}
