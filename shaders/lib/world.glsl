// world_pixel(): this game pixel's place in the world, so that a pattern can scroll with `display.camera`.
ivec2 world_pixel() {
    return game_pixel + fx_camera;
}
