// region_at(mask, uv): the region number that is painted there, as a grey from 0 to 255.
int region_at(sampler2D numbers, vec2 uv) {
    ivec3 painted = fx_to_bytes(textureLod(numbers, uv, 0.0).rgb);
    return max(painted.r, max(painted.g, painted.b));
}
