// The game's overlay, to be blended over a finished frame.
uniform sampler2D overlay;
uniform float opacity;
noperspective in vec2 fx_source_here;
out vec4 result;

void main() {
    result = textureLod(overlay, fx_source_here, 0.0) * vec4(1.0, 1.0, 1.0, opacity);
}
