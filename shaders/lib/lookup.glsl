// Reading the answer about a colour, wherever render/lookup/resolver.py has put it.
const int FX_TABLE = 0, FX_BY_PIXEL = 1, FX_ASK = 2, FX_BY_COLOR = 3;

// A lookup that has no answer yet hands over its question, and the pass shows that instead of its colour.
vec4 fx_question = vec4(0.0);

uvec4 fx_look_up(usampler2D answers, usampler2D directory, int mode, ivec3 node, int bits) {
#ifdef FX_TABLES_ONLY
    return texelFetch(answers, fx_cube_texel(node, bits), 0);
#else
    ivec3 cell = bits > 6 ? node >> 2 : node, within = node & 3;
    int number = int(texelFetch(directory, fx_slot(mode < FX_BY_COLOR ? 0 : cell.r | cell.g << 6 | cell.b << 12), 0).r);
    if (mode >= FX_ASK && number == 0 && fx_question.a == 0.0) fx_question = vec4(node, mode) * (1.0 / 255.0);
    ivec2 listed = fx_listed_texel(bits > 6 ? number << 6 | within.r | within.g << 2 | within.b << 4 : number);
    return texelFetch(answers, mode == FX_TABLE ? fx_cube_texel(node, bits) : mode < FX_BY_COLOR ? ivec2(fx_target_position) : listed, 0);
#endif
}
