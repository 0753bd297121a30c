// The mean of a picture's pixels under each pixel of a thumbnail, weighted as fx_average weights them.
uniform sampler2D picture;
uniform vec2 start; // where the first pixel's corner lies in the picture
uniform vec2 span; // how much of the picture lies under one pixel
out vec4 result;

void main() {
    vec2 low = start + floor(gl_FragCoord.xy) * span;
    vec2 high = min(low + span, vec2(textureSize(picture, 0)));
    vec4 sum = vec4(0.0);
    for (float y = floor(low.y); y < high.y; y++) {
        float height = min(y + 1.0, high.y) - max(y, low.y);
        for (float x = floor(low.x); x < high.x; x++) {
            vec4 color = texelFetch(picture, ivec2(x, y), 0);
            sum += vec4(color.rgb * color.rgb, 1.0) * (color.a * height * (min(x + 1.0, high.x) - max(x, low.x)));
        }
    }
    result = vec4(sqrt(sum.rgb / max(sum.a, 1e-9)), sum.a / (span.x * span.y));
}
