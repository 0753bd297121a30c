// Up to four palette colours, and their shares, whose mean in linear light looks like a colour.
//
// It minimises |mean - target|^2 + mean penalty in Oklab, where the penalty keeps out ingredients that
// would show as specks. Oklab is linearised at the target, which makes this a small convex problem:
// each round adds the entry that helps most, then trades shares between the four. The shares are
// then made whole against the true error.
#include "solver.glsl"

// How many thresholds the pattern has. Shares are whole multiples of one over this.
uniform float levels;
// Counts as uniforms keep the loops rolled up, and so quick to compile.
uniform int rounds;
uniform int trades;
uniform int tweaks;
// Each is a colour in the low 24 bits, under the threshold (of 255) where the next takes over.
out uvec4 answer;

// Weights against the error: of an ingredient's squared offset in L, a and b, and then of grain and
// coloured grain. They trade error for calm; the dither benchmark shows all three.
const vec3 PENALTY = vec3(0.012, 0.65, 0.65);
const vec2 ROUGHNESS = vec2(0.1, 0.24);
// An ingredient this many times as far as the second nearest entry would be a lone speck.
const float SPECKS = 3.1;

vec3 target, target_cones, slope;
mat4x3 cones, labs;
float squared_reach;

// How far the candidate pulls the mean from the target, and its penalty.
vec4 ingredient(vec3 lab) {
    vec3 gap = lab - target;
    float penalty = dot(gap * gap, PENALTY) + 0.3 * max(dot(gap, gap) - squared_reach, 0.0);
    return vec4(roots_to_oklab((oklab_to_cones(lab) - target_cones) * slope), penalty);
}

// 1 in the place of the least value, 0 in the others.
vec4 least_of(vec4 values) {
    float least = min(min(values.x, values.y), min(values.z, values.w));
    int place = values.x == least ? 0 : values.y == least ? 1 : values.z == least ? 2 : 3;
    return vec4(equal(ivec4(place), ivec4(0, 1, 2, 3)));
}

vec4 traded(mat4 held, vec4 shares) {
    for (int trade = 0; trade < trades; trade++) {
        vec4 cost = vec4(2.0 * (held * shares).xyz, 1.0) * held;
        vec4 taker = least_of(cost), giver = least_of(mix(vec4(1e30), -cost, greaterThan(shares, vec4(0.0))));
        vec3 pull = (held * (taker - giver)).xyz;
        float amount = dot(cost, giver - taker) / (2.0 * dot(pull, pull) + 1e-12);
        shares += (taker - giver) * min(amount, dot(shares, giver));
    }
    return shares;
}

// With no linearising: how far the mix is from the target, plus its grain and its coloured grain.
float error_of(vec4 shares) {
    vec3 mean = roots_to_oklab(pow(max(cones * shares, 1e-9), vec3(1.0 / 3.0)));
    mat3x4 gaps = transpose(labs - outerProduct(mean, vec4(1.0)));
    vec4 colored = gaps[1] * gaps[1] + gaps[2] * gaps[2];
    return distance(mean, target) + dot(shares, mat2x4(sqrt(gaps[0] * gaps[0] + colored), sqrt(colored)) * ROUGHNESS);
}

// Whole shares, improved by trying to move one from each ingredient to each other.
vec4 whole(vec4 shares) {
    vec4 ends = floor(vec4(shares.x, shares.x + shares.y, 1.0 - shares.w, 1.0) * levels + 0.5) / levels;
    shares = ends - vec4(0.0, ends.xyz);
    float least = error_of(shares);
    for (int tweak = 0; tweak < tweaks; tweak++) {
        vec4 move = vec4(equal(ivec4(tweak & 3), ivec4(0, 1, 2, 3)));
        move -= vec4(equal(ivec4(tweak + 1 + (tweak >> 2) % 3 & 3), ivec4(0, 1, 2, 3)));
        vec4 tried = shares + move / levels;
        float error = error_of(tried);
        if (error < least && all(greaterThanEqual(tried, vec4(0.0)))) {
            least = error;
            shares = tried;
        }
    }
    return shares;
}

void main() {
    target_cones = linear_to_cones(to_linear(vec3(asked_node()) / float((1 << BITS) - 1)));
    vec3 roots = cube_root(target_cones);
    target = roots_to_oklab(roots);
    slope = 1.0 / (3.0 * max(roots * roots, 0.003));
    ivec2 span = candidate_span(target);

    vec4 nearest = nearest_candidate(target, span, squared_reach);
    squared_reach *= SPECKS * SPECKS;
    vec4 first = ingredient(nearest.xyz);
    mat4 held = mat4(first, first, first, first);
    labs = outerProduct(nearest.xyz, vec4(1.0));
    vec4 colors = vec4(nearest.w), shares = vec4(1.0, 0.0, 0.0, 0.0);

    for (int turn = 0; turn < rounds; turn++) {
        vec4 mean = held * shares, best = nearest;
        float best_gain = 0.0, best_share = 0.0;
        for (int index = span.x; index < span.y; index++) {
            vec4 candidate = texelFetch(candidates, fx_slot(index), 0);
            vec4 pull = ingredient(candidate.xyz) - mean;
            float fall = -2.0 * dot(mean.xyz, pull.xyz) - pull.w, bend = dot(pull.xyz, pull.xyz) + 1e-12;
            float share = floor(clamp(0.5 * fall / bend, 0.0, 1.0) * levels + 0.5) / levels;
            float gain = share * (fall - share * bend);
            if (gain > best_gain) {
                best_gain = gain;
                best_share = share;
                best = candidate;
            }
        }
        vec4 place = least_of(shares);
        if (best_gain > 0.0 && dot(place, shares) == 0.0) {
            held += outerProduct(ingredient(best.xyz) - held * place, place);
            colors = mix(colors, vec4(best.w), bvec4(place));
            labs += outerProduct(best.xyz - labs * place, place);
            shares = mix(shares, place, best_share);
        }
        shares = traded(held, shares);
    }

    for (int place = 0; place < 4; place++) {
        cones[place] = oklab_to_cones(labs[place]);
    }
    shares = whole(shares);

    // Dark to light, so that neighbouring colours' patterns line up.
    vec4 lightness = transpose(labs)[0];
    float total = 0.0;
    answer = uvec4(0u);
    for (int place = 0; place < 4; place++) {
        vec4 darkest = least_of(lightness);
        lightness += darkest * 10.0;
        total += dot(shares, darkest);
        uint end = uint(total * 255.0 + 0.5);
        answer = uvec4(answer.yzw, end << 24 | uint(int(dot(colors, darkest))));
    }
}
