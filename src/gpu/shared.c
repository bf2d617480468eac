#include "gpu/shared.h"

#include "core/random.h"
#include "gpu/device.h"

#include <string.h>

uint64_t tarn_gpu_hash(uint64_t key, const void *bytes, size_t count)
{
    for (size_t at = 0; at < count; at += sizeof key) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at,
               count - at < sizeof word ? count - at : sizeof word);
        key = random_bits(&(random_stream){key ^ word});
    }
    return key;
}

gpu_shared *tarn_gpu_acquire(tarn_context *context, uint64_t key)
{
    gpu_shared *shared = context->shared;
    while (shared && shared->key != key)
        shared = shared->next;
    if (shared)
        shared->users++;
    return shared;
}

void tarn_gpu_share(gpu_shared *shared, uint64_t key)
{
    *shared = (gpu_shared){shared->pool, key, 1, shared->pool.context->shared};
    shared->pool.context->shared = shared;
}

bool tarn_gpu_release(gpu_shared *shared)
{
    if (--shared->users > 0)
        return false;
    gpu_shared **link = &shared->pool.context->shared;
    while (*link != shared)
        link = &(*link)->next;
    *link = shared->next;
    tarn_gpu_pool_release(&shared->pool);
    return true;
}
