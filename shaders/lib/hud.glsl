// Lays the game's HUD over the picture.
uniform sampler2D layer; // [image, hud]

vec4 effect(vec4 color) {
    // Bent as the picture has been, so that the mouse finds its buttons.
    vec2 uv = bent(screen_uv, fx_curvature);
    vec4 over = texture(layer, uv) * float(uv == clamp(uv, 0.0, 1.0));
    float alpha = over.a + color.a * (1.0 - over.a);
    return vec4(mix(color.rgb, over.rgb, over.a / max(alpha, 1e-6)), alpha);
}
