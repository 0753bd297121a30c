// The viewer's own drawing: a texture, pixel for pixel, with row 0 at the top.
uniform sampler2D picture;
uniform vec2 top_left;
uniform bool on_checks;
out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.x - top_left.x, top_left.y - gl_FragCoord.y);
    vec4 color = texelFetch(picture, pixel, 0);
    float check = ((pixel.x ^ pixel.y) & 8) == 0 ? 0.2 : 0.26;
    result = on_checks ? vec4(mix(vec3(check), color.rgb, color.a), 1.0) : color;
}
