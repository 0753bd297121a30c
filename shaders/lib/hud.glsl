// Lays the game's HUD over the picture.
#pragma prepare hud
uniform sampler2D layer; // [prepared]

vec4 effect(vec4 color) {
    vec4 over = texture(layer, screen_uv);
    float alpha = over.a + color.a * (1.0 - over.a);
    return vec4(mix(color.rgb, over.rgb, over.a / max(alpha, 1e-6)), alpha);
}
