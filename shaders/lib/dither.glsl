// The dither parameters, and threshold(): this game pixel's place in the pattern, between 0 and 1.
uniform int dither = 0; // {none, bayer2, bayer4, bayer8, blue-noise, checker, lines} The pattern that mixes colours.
uniform float strength = 1.0; // [0, 1] How much to mix; at 0 there is no dither.
uniform vec2 offset = vec2(0.0); // The camera's position in game pixels, so that the pattern moves with the world.
#pragma group dither strength offset
#pragma prepare noise(dither)
uniform sampler2D blue_noise; // [prepared]

float bayer(ivec2 cell, int bits) {
    int rank = 0, crossed = cell.x ^ cell.y;
    for (int bit = 0; bit < bits; bit++) {
        rank = rank << 2 | (crossed >> bit & 1) << 1 | (cell.y >> bit & 1);
    }
    return (float(rank) + 0.5) / float(1 << 2 * bits);
}

float threshold() {
    ivec2 cell = game_pixel + ivec2(floor(offset));
    if (dither == DITHER_BAYER2) return bayer(cell, 1);
    if (dither == DITHER_BAYER4) return bayer(cell, 2);
    if (dither == DITHER_BAYER8) return bayer(cell, 3);
    if (dither == DITHER_BLUE_NOISE) return (palette_color(blue_noise, (cell.y & 63) << 6 | cell.x & 63).r * 255.0 + 0.5) / 256.0;
    if (dither == DITHER_CHECKER) return float((cell.x ^ cell.y) & 1) * 0.5 + 0.25;
    if (dither == DITHER_LINES) return float((cell.y & 1) << 1 | (cell.y >> 1 & 1)) * 0.25 + 0.125;
    return 0.5;
}
