// Colour spaces. A plain `color` is sRGB from 0 to 1, and `light` is the same in linear light.

vec3 to_linear(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

// Within two 8-bit steps of to_linear and much cheaper: for weights, not for colours that are shown.
vec3 roughly_linear(vec3 color) {
    return color * (0.0456664 + color * (0.4864077 + color * (0.6371053 - color * 0.1691794)));
}

float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// One Newton step brings any driver's pow to full float32 precision.
vec3 cube_root(vec3 value) {
    vec3 guess = pow(max(value, 1e-30), vec3(1.0 / 3.0));
    return guess + (value / (guess * guess) - guess) / 3.0;
}

vec3 linear_to_cones(vec3 light) {
    return light * mat3(
        0.4122214708, 0.5363325363, 0.0514459929,
        0.2119034982, 0.6806995451, 0.1073969566,
        0.0883024619, 0.2817188376, 0.6299787005);
}

vec3 roots_to_oklab(vec3 roots) {
    return roots * mat3(
        0.2104542553, 0.7936177850, -0.0040720468,
        1.9779984951, -2.4285922050, 0.4505937099,
        0.0259040371, 0.7827717662, -0.8086757660);
}

vec3 oklab_to_cones(vec3 lab) {
    vec3 roots = lab * mat3(
        1.0, 0.3963377922, 0.2158037581,
        1.0, -0.1055613423, -0.0638541748,
        1.0, -0.0894841821, -1.2914855379);
    return roots * roots * roots;
}

vec3 linear_to_oklab(vec3 light) {
    return roots_to_oklab(cube_root(linear_to_cones(light)));
}

vec3 to_oklab(vec3 color) {
    return linear_to_oklab(to_linear(color));
}

vec3 from_oklab(vec3 lab) {
    return to_srgb(oklab_to_cones(lab) * mat3(
        4.0767416613, -3.3077115904, 0.2309699287,
        -1.2684380041, 2.6097574007, -0.3413193963,
        -0.0041960865, -0.7034186145, 1.7076147009));
}
