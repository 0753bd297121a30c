// The index of the palette entry nearest to an 8-bit colour.
#include "solver.glsl"

// sRGB decoded in float64, which no driver's pow can match.
uniform sampler2D decoded;
out uint answer;

float decode(int code) {
    return texelFetch(decoded, ivec2(code, 0), 0).r;
}

void main() {
    ivec3 bytes = ivec3(vec3(asked_node() & (1 << BITS) - 1) * (255.0 / float((1 << BITS) - 1)) + 0.5);
    vec3 point = to_space(SPACE, bytes, vec3(decode(bytes.r), decode(bytes.g), decode(bytes.b)));
    float unused;
    answer = uint(int(nearest_candidate(point, candidate_span(point), unused).w));
}
