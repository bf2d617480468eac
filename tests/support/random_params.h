/* Seeded parameters from all over their valid ranges, for property tests. */
#ifndef TARN_TESTS_RANDOM_PARAMS_H
#define TARN_TESTS_RANDOM_PARAMS_H

#include "core/random.h"
#include "support/check.h"

#include <tarn/tarn.h>

/* An end of the range, the default, or anywhere on the slider or in the range. */
static inline void randomize_row(const tarn_param *row, void *params, random_stream *random)
{
    for (uint32_t i = 0; i < row->count; i++) {
        double share = random_between(random, 0, 1);
        const double *span = random_bits(random) % 3 || row->choices ? row->range : row->slider;
        const double choices[] = {
            span[0], span[1], row->initial[i], span[0] + share * (span[1] - span[0]),
            span[0] + share * (span[1] - span[0] + (row->choices ? 0.99 : 0))};
        tarn_param_set(row, params, i, choices[random_bits(random) % COUNT_OF(choices)]);
    }
}

#endif
