// The viewer's own drawing: a texture, enlarged by a whole number, with row 0 at the top.
uniform sampler2D picture;
uniform vec2 top_left;
uniform float shrinking;
uniform bool on_checks;
out vec4 result;

void main() {
    vec2 place = vec2(gl_FragCoord.x - top_left.x, top_left.y - gl_FragCoord.y);
    vec4 color = texelFetch(picture, ivec2(place * shrinking), 0);
    float check = ((int(place.x) ^ int(place.y)) & 8) == 0 ? 0.21 : 0.245;
    result = on_checks ? vec4(mix(vec3(check), color.rgb, color.a), 1.0) : color;
}
