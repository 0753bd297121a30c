// Shows the picture as it looks with one kind of colour blindness, or corrects it for a player who has one. Put it last.
uniform int deficiency = 1; // {protanopia, deuteranopia, tritanopia} Which cones are missing: those for red, for green or for blue.
uniform float severity = 1.0; // [0, 1] Below 1 does less, as a rough match for the milder forms.
uniform int mode = 0; // {simulate, correct} correct turns differences that the player cannot see into ones that they can.

// Brettel, Vienot and Mollon (1997): a dichromat's colours lie on two half-planes that meet at the greys.
// The figures, for linear sRGB and Smith and Pokorny's cones, are from Nicolas Burrus's public-domain libDaltonLens.
vec3 seen(vec3 light) {
    if (deficiency == DEFICIENCY_PROTANOPIA) {
        return dot(light, vec3(0.00048, 0.00393, -0.00441)) >= 0.0
            ? light * mat3(0.14980, 1.19548, -0.34528, 0.10764, 0.84864, 0.04372, 0.00384, -0.00540, 1.00156)
            : light * mat3(0.14570, 1.16172, -0.30742, 0.10816, 0.85291, 0.03892, 0.00386, -0.00524, 1.00139);
    }
    if (deficiency == DEFICIENCY_DEUTERANOPIA) {
        return dot(light, vec3(-0.00281, -0.00611, 0.00892)) >= 0.0
            ? light * mat3(0.36477, 0.86381, -0.22858, 0.26294, 0.64245, 0.09462, -0.02006, 0.02728, 0.99278)
            : light * mat3(0.37298, 0.88166, -0.25464, 0.25954, 0.63506, 0.10540, -0.01980, 0.02784, 0.99196);
    }
    return dot(light, vec3(0.03901, -0.02788, -0.01113)) >= 0.0
        ? light * mat3(1.01277, 0.13548, -0.14826, -0.01243, 0.86812, 0.14431, 0.07589, 0.80500, 0.11911)
        : light * mat3(0.93678, 0.18979, -0.12657, 0.06154, 0.81526, 0.12320, -0.37562, 1.12767, 0.24796);
}

// Fidaner, Lin and Ozguven, "Analysis of Color Blindness" (2005): 0.7 of the red that is lost goes to green and to blue.
// That does nothing for tritanopia, so there blue takes red's part. For protanopia it turns reds pale, so we take half.
vec3 made_visible(vec3 lost) {
    if (deficiency == DEFICIENCY_TRITANOPIA) return vec3(lost.rg + 0.7 * lost.b, 0.0);
    return vec3(0.0, lost.gb + 0.7 * lost.r) * (deficiency == DEFICIENCY_PROTANOPIA ? 0.5 : 1.0);
}

vec4 effect(vec4 color) {
    vec3 light = to_linear(color.rgb), lost = (light - seen(light)) * severity;
    light += mode == MODE_CORRECT ? made_visible(lost) : -lost;
    return vec4(to_srgb(clamp(light, 0.0, 1.0)), color.a);
}
