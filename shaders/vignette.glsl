// Darkens the corners. Before a palette effect, the shading stays within the palette.
#pragma screen
uniform float strength = 0.35; // [0, 1] How dark the corners get.
uniform float radius = 0.45; // [0, 1] Where the darkening starts, from the centre (0) to a corner (1).
uniform vec3 color = vec3(0.0); // [color] What the corners turn towards.

vec4 effect(vec4 pixel) {
    float reach = length(screen_uv - 0.5) * 1.41421356;
    return vec4(mix(pixel.rgb, color, strength * smoothstep(radius, 1.001, reach)), pixel.a);
}
