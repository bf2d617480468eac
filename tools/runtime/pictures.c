#include "runtime/pictures.h"

static bool report(const struct effect *effect, const section_text *key, tarn_status status,
                   problem *why)
{
    if (succeeded(status, effect->world->context, why))
        return true;
    problem_place(why, "%s", key->text);
    return false;
}

bool effect_upload_picture(struct effect *effect, const section_text *key, picture_use use,
                           uint32_t *texture, problem *why)
{
    *texture = key->file ? picture_upload(&effect->pictures, text_picture(key), use, 0).texture : 0;
    return report(effect, key, tarn_gpu_pool_check(&effect->pictures), why);
}

bool effect_send_picture(struct effect *effect, const section_text *key, picture_use use,
                         float aspect, picture_setter set, void *user, problem *why)
{
    if (!key->file)
        return true;
    gpu_pool pool = tarn_gpu_pool(effect->world->context);
    gpu_field picture = picture_upload(&pool, text_picture(key), use, aspect);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status)
        status = set(user, &picture);
    tarn_gpu_pool_release(&pool);
    return report(effect, key, status, why);
}
