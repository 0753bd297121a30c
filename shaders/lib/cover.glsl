// The vertex shader of every pass: a strip of four vertices that covers the viewport.
// It works out what it can, because a software driver pays for each uniform that each pixel reads.
uniform vec4 fx_source_map;
uniform vec4 fx_area; // the corner and size of what is drawn, in a picture that may be larger
uniform bool fx_bottom_up;
noperspective out vec2 fx_rough_position;
noperspective out vec2 fx_target_position;
noperspective out vec2 fx_source_here;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 uv = fx_bottom_up ? vec2(corner.x, 1.0 - corner.y) : corner;
    fx_target_position = uv * fx_area.zw;
    fx_rough_position = fx_area.xy + fx_target_position;
    fx_source_here = uv * fx_source_map.xy + fx_source_map.zw;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
