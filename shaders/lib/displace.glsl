// displaced(uv, shift): where to read so that the picture moves by whole game pixels. It stops at the border.
vec2 displaced(vec2 uv, vec2 shift) {
    vec2 here = vec2(game_pixel);
    return uv + (clamp(here - round(shift), vec2(0.0), ceil(game_size) - 1.0) - here) / game_size;
}
