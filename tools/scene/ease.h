/* How a keyframe or a pose is reached from the one before it. */
#ifndef TARN_SCENE_EASE_H
#define TARN_SCENE_EASE_H

typedef enum ease_kind {
    EASE_LINEAR,
    EASE_SMOOTH,
    EASE_IN,
    EASE_OUT
} ease_kind;

#define EASE_NAMES "linear", "smooth", "in", "out", NULL
#define EASE_HELP " `in` starts from rest, `out` ends at rest, and `smooth` does both."

/* The fraction of the way, after that fraction of the time. */
static inline double ease_fraction(int ease, double fraction)
{
    return ease == EASE_SMOOTH ? fraction * (fraction * (3 - 2 * fraction))
           : ease == EASE_IN   ? fraction * fraction
           : ease == EASE_OUT  ? fraction * (2 - fraction)
                               : fraction;
}

#endif
