// Where this pixel is, and the picture that the pass reads. Every effect starts with these.
uniform sampler2D fx_source;
uniform sampler2D fx_source_smooth;
uniform vec4 fx_source_map;
uniform vec4 fx_per_pixel;
uniform vec2 fx_game_size;
uniform vec2 fx_output_size;
uniform float fx_time;
uniform int fx_frame;
noperspective in vec2 fx_rough_position;
noperspective in vec2 fx_target_position;
noperspective in vec2 fx_source_here;
out vec4 fx_color;

vec2 fx_position;
vec2 fx_uv;

// Rounded to the pixel's centre, so that the result is the same whichever way up the target is.
void fx_locate() {
    fx_position = floor(fx_rough_position) + 0.5;
    fx_uv = fx_position * fx_per_pixel.xy;
}

// As in a window of the picture's size, whichever way up and wherever in its target the pass is drawn.
#define gl_FragCoord vec4(fx_position.x, fx_output_size.y - fx_position.y, 0.5, 1.0)
#define dFdy(value) (dFdy(value) * sign(-dFdy(fx_rough_position.y)))

vec2 fx_source_uv(vec2 uv) {
    return uv * fx_source_map.xy + fx_source_map.zw;
}

// Effects that share a pass hand on the same 8 bits as they would through a texture.
vec4 fx_to_8_bits(vec4 color) {
    return floor(clamp(color, 0.0, 1.0) * 255.0 + 0.5) * (1.0 / 255.0);
}

vec4 fx_copy() {
    return textureLod(fx_source, fx_source_here, 0.0);
}
