// One pixel from each block of a picture: its first, or else any whose colour is not among those known.
#include "data.glsl"

uniform sampler2D picture;
uniform int stride;
uniform bool wants_unknown;
uniform usampler2D known; // in rising order
uniform int known_count;
out vec4 result;

bool is_known(ivec3 bytes) {
    int wanted = bytes.r | bytes.g << 8 | bytes.b << 16, low = 0, high = known_count;
    while (low < high) {
        int middle = (low + high) >> 1, found = int(texelFetch(known, fx_slot(middle), 0).r);
        if (found == wanted) return true;
        low = found < wanted ? middle + 1 : low;
        high = found < wanted ? high : middle;
    }
    return false;
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * stride;
    ivec2 end = wants_unknown ? min(corner + stride, textureSize(picture, 0)) : corner;
    result = wants_unknown ? vec4(0.0) : texelFetch(picture, corner, 0);
    for (int y = corner.y; y < end.y; y++) {
        for (int x = corner.x; x < end.x; x++) {
            vec4 pixel = texelFetch(picture, ivec2(x, y), 0);
            if (pixel.a > 0.0 && !is_known(fx_to_bytes(pixel.rgb))) result = pixel;
        }
    }
}
