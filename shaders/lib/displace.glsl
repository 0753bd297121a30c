// displaced(uv, shift): where to read so that the picture moves by whole game pixels.
// Past the border the picture is mirrored, since a repeated last pixel would make streaks.
vec2 displaced(vec2 uv, vec2 shift) {
    vec2 here = vec2(game_pixel), last = ceil(game_size) - 1.0;
    vec2 there = max(last - abs(last - abs(here - roundEven(shift))), 0.0);
    return uv + (there - here) / game_size;
}
