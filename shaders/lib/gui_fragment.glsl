// Fills the panel's triangles.
uniform sampler2D atlas;
in vec2 uv;
in vec4 tint;
out vec4 result;

void main() {
    result = tint * texture(atlas, uv);
}
