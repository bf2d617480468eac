// The air that a fall drives under comes up a little downstream.
#include "water/patch.glsl"

const float AERATION_TIME = 0.4; // seconds
const float LEAST_DRIFT = 0.5;   // m/s: the air spreads this fast even through slow water

// From 1 at the foot of a fall, to 0 where its air has left.
float churn_upstream(vec2 point)
{
    vec2 current = current_at(point);
    vec2 travel = AERATION_TIME * current * max(LEAST_DRIFT / (length(current) + 0.05), 1.0);
    return min(0.8 * churn_at(point - 0.2 * travel) + 0.6 * churn_at(point - 0.5 * travel) +
                   0.4 * churn_at(point - travel),
               1.0);
}
