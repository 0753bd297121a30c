// A cell's place, between 0 and 1, in an ordered dither of 2^bits cells a side.
float bayer(ivec2 cell, int bits) {
    int rank = 0, crossed = cell.x ^ cell.y;
    for (int bit = 0; bit < bits; bit++) {
        rank = rank << 2 | (crossed >> bit & 1) << 1 | (cell.y >> bit & 1);
    }
    return (float(rank) + 0.5) / float(1 << 2 * bits);
}
