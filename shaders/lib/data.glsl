// How prepared data is laid out in textures.

// A list, in rows of 1,024.
ivec2 fx_slot(int index) {
    return ivec2(index & 1023, index >> 10);
}

// A cube of 2^bits levels a side, as a square of its blue slices.
ivec2 fx_cube_texel(ivec3 node, int bits) {
    return node.rg + (ivec2(node.b & ((1 << bits / 2) - 1), node.b >> bits / 2) << bits);
}

ivec3 fx_cube_node(ivec2 texel, int bits) {
    ivec2 slice = texel >> bits;
    return ivec3(texel & ((1 << bits) - 1), slice.x + (slice.y << bits / 2));
}

ivec3 fx_to_bytes(vec3 color) {
    return ivec3(clamp(color, 0.0, 1.0) * 255.0 + 0.5);
}

vec3 fx_unpack(int rgb) {
    return vec3(ivec3(rgb, rgb >> 8, rgb >> 16) & 255) * (1.0 / 255.0);
}
