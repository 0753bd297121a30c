// The spaces that distances are measured in, numbered as in palettefx.color.METRICS.
const int OKLAB = 0, CIELAB = 1, HSL = 2, RGB = 3, UNSHADED = 4;
const float HSL_UNIT = 510.0;

vec3 linear_to_cielab(vec3 light) {
    vec3 xyz = light * mat3(
        0.4124564, 0.3575761, 0.1804375,
        0.2126729, 0.7151522, 0.0721750,
        0.0193339, 0.1191920, 0.9503041) / vec3(0.95047, 1.0, 1.08883);
    vec3 f = mix(xyz * (841.0 / 108.0) + 4.0 / 29.0, cube_root(xyz), greaterThan(xyz, vec3(216.0 / 24389.0)));
    return vec3(116.0 * f.y - 16.0, 500.0 * (f.x - f.y), 200.0 * (f.y - f.z));
}

vec3 bytes_to_hsl(vec3 c) {
    float high = max(c.r, max(c.g, c.b)), low = min(c.r, min(c.g, c.b)), chroma = high - low;
    float sixths = high == c.r ? c.g - c.b : high == c.g ? c.b - c.r + 2.0 * chroma : c.r - c.g + 4.0 * chroma;
    sixths += sixths < 0.0 ? 6.0 * chroma : 0.0;
    float widest = max(255.0 - abs(high + low - 255.0), 1.0);
    return vec3(sixths * (HSL_UNIT / 6.0) / max(chroma, 1.0), chroma * HSL_UNIT / widest, high + low);
}

vec3 to_space(int space, ivec3 bytes, vec3 light) {
    if (space == RGB) return vec3(bytes);
    if (space == HSL) return bytes_to_hsl(vec3(bytes));
    if (space == CIELAB) return linear_to_cielab(light);
    vec3 lab = linear_to_oklab(light);
    return space == OKLAB ? lab : vec3(lab.x * 0.25, lab.yz / (lab.x + 0.02));
}

float squared_distance(int space, vec3 first, vec3 second) {
    vec3 gap = first - second;
    if (space == HSL) gap.x = min(abs(gap.x), HSL_UNIT - abs(gap.x));
    return dot(gap, gap);
}
