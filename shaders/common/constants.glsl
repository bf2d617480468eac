// Constants of mathematics and of formats.
const float PI = 3.14159265, TAU = 6.2831853, GOLDEN_ANGLE = 2.3999632;
const float MAX_HALF = 6e4; // a little under the largest half float

// The R2 low-discrepancy sequence (Roberts 2018) is fract(dot(index, R2_STEP)).
const vec2 R2_STEP = vec2(0.7548777, 0.5698403);
