// Where this pixel is, and the picture that the pass reads. Every effect starts with these.
uniform sampler2D fx_source;
uniform sampler2D fx_source_smooth;
uniform vec4 fx_source_map;
uniform vec3 fx_origin;
uniform vec4 fx_per_pixel;
uniform vec2 fx_game_size;
uniform vec2 fx_output_size;
uniform float fx_time;
uniform int fx_frame;
uniform bool fx_tapping;
out vec4 fx_color;

vec2 fx_position;
vec2 fx_uv;
vec4 fx_tapped = vec4(0.0);

// From gl_FragCoord and not a varying, so that the result is the same whichever way up the target is.
void fx_locate() {
    fx_position = (gl_FragCoord.xy - fx_origin.xy) * vec2(1.0, fx_origin.z);
    fx_uv = fx_position * fx_per_pixel.xy;
}

vec2 fx_source_uv(vec2 uv) {
    return uv * fx_source_map.xy + fx_source_map.zw;
}

// Effects that share a pass hand on the same 8 bits as they would through a texture.
vec4 fx_to_8_bits(vec4 color) {
    return floor(clamp(color, 0.0, 1.0) * 255.0 + 0.5) * (1.0 / 255.0);
}

vec4 fx_copy() {
    return texture(fx_source, fx_source_uv(fx_uv));
}
