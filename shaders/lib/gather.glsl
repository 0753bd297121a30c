// One pixel from each block of a picture: its first, or else any whose colour is not in a directory.
#include "data.glsl"

uniform sampler2D picture;
uniform usampler2D known;
uniform int stride;
uniform bool wants_unknown;
out vec4 result;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * stride;
    ivec2 end = wants_unknown ? min(corner + stride, textureSize(picture, 0)) : corner;
    result = wants_unknown ? vec4(0.0) : texelFetch(picture, corner, 0);
    for (int y = corner.y; y < end.y; y++) {
        for (int x = corner.x; x < end.x; x++) {
            vec4 pixel = texelFetch(picture, ivec2(x, y), 0);
            if (pixel.a > 0.0 && fx_number(known, fx_to_bytes(pixel.rgb), 8) == 0) result = pixel;
        }
    }
}
