#include "runtime/models.h"

#include <stdlib.h>

static model_look find_shared_look(const cached_model *all, int index, model_source source)
{
    model_look look = {.roughness = -1, .metalness = -1};
    for (const cached_model *other = all; other < all + index; other++) {
        if (!other->source.mesh || other->source.mesh->file != source.mesh->file)
            continue;
        if (is_same_object(source.object, other->source.object))
            look.model = other->look.model;
        if (source.has_materials && other->look.pictures)
            look.pictures = other->look.pictures;
    }
    return look;
}

bool models_upload(struct effect *effect, cached_model *all, int index, model_source source,
                   problem *why)
{
    const triangle_mesh *whole = &source.mesh->file->mesh;
    cached_model *item = &all[index];
    item->source = source;
    item->look = find_shared_look(all, index, source);
    if (!item->look.model) {
        triangle_mesh chosen;
        bool ok = mesh_extract(whole, source.object->text, glms_mat4_identity(), &chosen, why);
        if (ok)
            item->model = model_upload(&effect->pictures, whole, &chosen);
        mesh_free(&chosen);
        if (!ok)
            return false;
        item->look.model = &item->model;
    }
    if (!item->look.pictures && source.has_materials)
        item->look.pictures = item->pictures = model_upload_pictures(&effect->pictures, whole);
    return succeeded(tarn_gpu_pool_check(&effect->pictures), effect->world->context, why);
}

void models_free(cached_model *all, int count)
{
    for (int i = 0; i < count; i++) {
        model_free(&all[i].model);
        free(all[i].pictures);
    }
}

void frame_add_model(frame_builder *builder, mat4s model, const float color[3], model_look look)
{
    render_frame *frame = &builder->frame;
    frame_add_prop(builder, PROP_MODEL, model, GLMS_VEC3_ZERO, GLMS_VEC3_ONE, color);
    if (builder->is_out_of_memory)
        return;
    frame->props[frame->prop_count - 1].look = look;
    frame->has_models = true;
}
