/* Data that several effects of one context share, with a count of its users. */
#ifndef TARN_GPU_SHARED_H
#define TARN_GPU_SHARED_H

#include "gpu/gpu.h"

/* The first member of whatever is shared. */
typedef struct gpu_shared {
    gpu_pool pool;
    uint64_t key;
    int users;
    struct gpu_shared *next;
} gpu_shared;

/* A key is a hash of all that the data is made from. Start from 0, with the kind of data. */
uint64_t tarn_gpu_hash(uint64_t key, const void *bytes, size_t count);

/* Returns what has that key, with one more user, or NULL. */
gpu_shared *tarn_gpu_acquire(tarn_context *context, uint64_t key);

/* Lists it in its pool's context, with one user. */
void tarn_gpu_share(gpu_shared *shared, uint64_t key);

/* After the last user, releases the pool and returns true, for the caller to free the rest. */
bool tarn_gpu_release(gpu_shared *shared);

#endif
