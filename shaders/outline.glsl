// Draws a line one pixel wide round sprites and along the dark side of strong edges.
uniform vec4 color = vec4(0.06, 0.05, 0.1, 1.0); // [color] The line's colour; with alpha, edges show through.
uniform int around = 0; // {both, sprites, edges} sprites outlines what is opaque; edges finds changes of lightness.
uniform float threshold = 0.2; // [0.01, 1] The step in lightness that counts as an edge.
uniform bool corners = false; // Count diagonal neighbours too, for a heavier line.

vec4 effect(vec2 uv) {
    const ivec2 NEIGHBOURS[8] = ivec2[8](
        ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(1, -1), ivec2(-1, -1));
    vec4 here = source(uv);
    float most_opaque = 0.0, lightest = 0.0;
    for (int index = 0; index < (corners ? 8 : 4); index++) {
        vec4 neighbour = source_pixel(game_pixel + NEIGHBOURS[index]);
        most_opaque = max(most_opaque, neighbour.a);
        lightest = max(lightest, neighbour.a < 0.5 ? 0.0 : luminance(neighbour.rgb));
    }
    if (here.a < 0.5) return around != AROUND_EDGES && most_opaque >= 0.5 ? color : here;
    bool on_edge = around != AROUND_SPRITES && lightest - luminance(here.rgb) > threshold;
    return on_edge ? vec4(mix(here.rgb, color.rgb, color.a), here.a) : here;
}
