// Places the panel's triangles, which are given in window pixels from the top left.
uniform vec2 window_size;
in vec2 position;
in vec2 texel;
in vec4 color;
out vec2 uv;
out vec4 tint;

void main() {
    uv = texel;
    tint = color;
    gl_Position = vec4((position / window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
