// Lays the game's HUD over the picture.
#pragma prepare hud
uniform float curvature = 0.0; // That of the effects before it, so that the mouse finds its buttons.
uniform sampler2D layer; // [prepared]

vec4 effect(vec4 color) {
    vec2 uv = bent(screen_uv, curvature);
    vec4 over = texture(layer, uv) * float(uv == clamp(uv, 0.0, 1.0));
    float alpha = over.a + color.a * (1.0 - over.a);
    return vec4(mix(color.rgb, over.rgb, over.a / max(alpha, 1e-6)), alpha);
}
