// One direction of a Gaussian blur that reaches `reach` game pixels, on a buffer of sqrt(light).
vec4 blurred(sampler2D picture, vec2 uv, vec2 reach) {
    const float WEIGHTS[5] = float[5](0.2042, 0.1802, 0.1238, 0.0663, 0.0276);
    vec3 sum = vec3(0.0);
    for (int tap = -4; tap <= 4; tap++) {
        vec3 root = read_buffer(picture, uv + reach * (float(tap) / 4.0) / game_size).rgb;
        sum += root * root * WEIGHTS[abs(tap)];
    }
    return vec4(sqrt(sum), 1.0);
}
