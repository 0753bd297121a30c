// Shifts each row sideways, like heat or water.
uniform float amount = 2.0; // [0, 16] How far rows move, in game pixels.
uniform float speed = 1.0; // [0, 10] Waves a second.
#pragma clock waves rate=speed

vec4 effect(vec2 uv) {
    float shift = amount * sin(game_position.y * 0.3 + waves_fraction * 6.2832);
    return source(uv + vec2(round(shift) / game_size.x, 0.0));
}
