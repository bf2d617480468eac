/* Seeded random numbers: SplitMix64, of Steele, Lea and Flood (2014). */
#ifndef TARN_CORE_RANDOM_H
#define TARN_CORE_RANDOM_H

#include <stdint.h>

typedef struct random_stream {
    uint64_t state;
} random_stream;

/* Streams of one seed with different `purpose` are unrelated. */
static inline random_stream random_start(int32_t seed, uint32_t purpose)
{
    return (random_stream){(uint64_t)(uint32_t)seed << 32 | purpose};
}

static inline uint64_t random_bits(random_stream *stream)
{
    uint64_t bits = stream->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Uniform from `low` to `high`. Draw one to a statement: C leaves the order of arguments open. */
static inline float random_between(random_stream *stream, float low, float high)
{
    return low + (high - low) * ((float)(random_bits(stream) >> 40) * 0x1p-24f);
}

#endif
