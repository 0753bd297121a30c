// Reading the answer about a colour, wherever render/lookup/answering.py has put it.
const int FX_TABLE = 0, FX_BY_PIXEL = 1, FX_TAP = 2, FX_BY_COLOR = 3;

// A lookup that has no answer yet hands over its question, and the pass shows that instead of its colour.
vec4 fx_question = vec4(0.0);

uvec4 fx_look_up(usampler2D answers, usampler2D directory, int mode, ivec3 node, int bits) {
    ivec2 texel = fx_cube_texel(node, bits);
    if (mode != FX_TABLE) {
        int number = fx_number(directory, mode >= FX_BY_COLOR ? node : ivec3(0), mode >= FX_BY_COLOR ? bits : 2);
        texel = mode >= FX_BY_COLOR ? fx_listed_texel(number) : ivec2(fx_target_position);
        if (mode != FX_BY_PIXEL && number == 0 && fx_question.a == 0.0) fx_question = vec4(node, mode) * (1.0 / 255.0);
    }
    return texelFetch(answers, texel, 0);
}
