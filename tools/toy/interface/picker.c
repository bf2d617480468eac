/* The shipped scenes, each with its picture. */
#include "toy/interface/parts.h"
#include "toy/scenes.h"

#include <stdlib.h>

/* Widgets are drawn with no decoding, so the file's values go up as they are. Returns 0 if there is
 * no picture, and the card then has only its name. */
static uint32_t load_thumbnail(gpu_pool *pool, const char *scene)
{
    char name[64];
    snprintf(name, sizeof name, "thumbnails/%s.jpg", scene);
    char *path = shipped_path(name);
    image picture = {0};
    problem unused;
    float *texels = path && image_load(path, &picture, &unused)
                        ? malloc(4 * image_area(&picture) * sizeof *texels)
                        : NULL;
    gpu_field field = {0};
    if (texels) {
        for (size_t i = 0; i < 4 * image_area(&picture); i++)
            texels[i] = image_sample(&picture, i / 4, (int)(i % 4));
        field = tarn_gpu_field(pool, "thumbnail", picture.width, picture.height, GPU_RGBA16F);
        if (tarn_gpu_pool_check(pool) || tarn_gpu_upload(pool->context, &field, texels))
            field.texture = 0;
    }
    free(texels);
    free(picture.pixels);
    free(path);
    return field.texture;
}

void toy_draw_picker(struct toy *toy)
{
    if (!toy->thumbnail_pool.context) {
        toy->thumbnail_pool = tarn_gpu_pool(toy->host.context);
        tarn_context_begin(toy->host.context);
        for (int i = 0; i < toy_scene_count(); i++)
            toy->thumbnails[i] = load_thumbnail(&toy->thumbnail_pool, TOY_SCENES[i].name);
        tarn_context_end(toy->host.context);
    }
    if (!ui_begin_dialog("Choose a scene, or drop a file on the window", toy_scene_count()))
        return;
    for (int i = 0; i < toy_scene_count(); i++) {
        if (ui_card(TOY_SCENES[i].name, TOY_SCENES[i].summary, toy->thumbnails[i],
                    i == toy->picked))
            toy_choose_scene(toy, TOY_SCENES[i].name);
    }
    ui_end_dialog();
}
