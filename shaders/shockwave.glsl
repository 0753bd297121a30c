// A ring that bends the picture, for a blast or a heavy landing. It moves whole pixels, so it adds no colours.
uniform float radius = 16.0; // [0, 16384] From the centre to the middle of the ring, in game pixels. Raise it on each frame, or give `speed`.
uniform vec2 center; // [-65536, 65536, optional] Where it spreads from, in game pixels. Default: the middle of the picture.
uniform float width = 20.0; // [1, 1024] How thick the ring is, in game pixels.
uniform float strength = 4.0; // [0, 64] How far pixels move, in game pixels. 0 is off.
uniform float speed = 0.0; // [0, 4096] Game pixels a second by which the ring grows by itself.
uniform float start = 0.0; // With `speed`, the time at which it appears, in seconds.
#pragma clock grown rate=speed start=start
#include "displace.glsl"

vec4 effect(vec2 uv) {
    vec2 outwards = vec2(game_pixel) - (center_given ? center : (game_size - 1.0) * 0.5);
    float away = length(outwards);
    float across = clamp((away - radius - float(grown) - grown_fraction) * 2.0 / width, -1.0, 1.0);
    // One smooth hump outwards: art on its crest moves in one piece, where a lens would smear it.
    float hump = (1.0 - across * across) * (1.0 - across * across);
    // A young ring at most doubles the size of what is at the centre.
    float push = grown < 0 ? 0.0 : min(strength * hump / max(away, 1e-3), 0.5);
    return source(displaced(uv, outwards * push));
}
