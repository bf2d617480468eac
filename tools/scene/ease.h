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

/* The share of the way, after that share of the time. */
static inline double ease_share(int ease, double share)
{
    return ease == EASE_SMOOTH ? share * (share * (3 - 2 * share))
           : ease == EASE_IN   ? share * share
           : ease == EASE_OUT  ? share * (2 - share)
                               : share;
}

#endif
