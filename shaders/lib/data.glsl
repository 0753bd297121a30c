// How prepared data is laid out in textures.

// A list, in rows of 1,024.
ivec2 fx_slot(int index) {
    return ivec2(index & 1023, index >> 10);
}

// A cube of 2^bits levels a side. Each run of 64 texels is a block of 4x4x4, so that similar colours
// share a cache line.
ivec2 fx_cube_texel(ivec3 node, int bits) {
    return ivec2(node.r << 4 | (node.g & 3) << 2 | node.b & 3, (node.g >> 2) << bits - 2 | node.b >> 2);
}

ivec3 fx_cube_node(ivec2 texel, int bits) {
    ivec2 block = ivec2(texel.y >> bits - 2, texel.y & (1 << bits - 2) - 1);
    return ivec3(texel.x >> 4, block << 2 | ivec2(texel.x >> 2, texel.x) & 3);
}

// A list in bands of 256x4, as render/lookup/directory.py keeps them.
ivec2 fx_listed_texel(int number) {
    return ivec2(number >> 2 & 255, number >> 10 << 2 | number & 3);
}

int fx_listed_number(ivec2 texel) {
    return texel.y >> 2 << 10 | texel.x << 2 | texel.y & 3;
}

ivec3 fx_to_bytes(vec3 color) {
    return ivec3(clamp(color, 0.0, 1.0) * 255.0 + 0.5);
}

vec3 fx_unpack(int rgb) {
    return vec3(ivec3(rgb, rgb >> 8, rgb >> 16) & 255) * (1.0 / 255.0);
}
